//! This module holds what the hosts' `testing` modules share.

use crate::{Error, Registry, Statistics, Warning};

/// What came of running a pipeline on IR text.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Outcome {
    /// Whether the pipeline and the IR were read, and every pass succeeded.
    pub succeeded: bool,
    /// The IR after the run. It is empty after a failure.
    pub ir: String,
    /// Each error, warning and note in order, such as `2:3: warning: this is slow`.
    pub diagnostics: Vec<String>,
    /// The counters of each Rust pass that has any, in the order of the pipeline.
    pub statistics: Vec<Statistics>,
}

impl Outcome {
    /// The statistic `flag` of `pass`, summed over each place where the pipeline has that pass.
    /// `None` if the pipeline has no such counter.
    #[must_use]
    pub fn statistic(&self, pass: &str, flag: &str) -> Option<u64> {
        let of_pass = self.statistics.iter().filter(|counters| counters.pass().flag == pass);
        of_pass.filter_map(|counters| counters.get(flag)).reduce(|sum, count| sum + count)
    }
}

/// The outcome of a pipeline that has been read, and has not run yet.
#[must_use]
pub fn prepared(warnings: &[Warning], statistics: Vec<Statistics>) -> Outcome {
    let diagnostics = warnings.iter().map(|warning| format!("warning: {warning}")).collect();
    Outcome { diagnostics, statistics, ..Outcome::default() }
}

/// The outcome of a pipeline that could not be built.
#[must_use]
pub fn refused(error: &Error) -> Outcome {
    Outcome { diagnostics: vec![format!("error: {error}")], ..Outcome::default() }
}

/// The registry that `register` fills.
pub fn registry<P: 'static>(
    register: impl FnOnce(&mut Registry<P>) -> Result<(), Error>,
) -> Result<Registry<P>, Error> {
    let mut registry = Registry::new();
    register(&mut registry).map(|()| registry)
}

/// Gives the pipeline and the input of each example to `run`, and panics with all that went wrong.
#[track_caller]
pub fn check_examples<P: 'static>(
    register: impl FnOnce(&mut Registry<P>) -> Result<(), Error>,
    run: impl Fn(&Registry<P>, &str, &str) -> Outcome,
) {
    let registry = registry(register).expect("the passes can be registered");
    let examples =
        registry.iter().flat_map(|entry| entry.descriptor().examples).collect::<Vec<_>>();
    assert!(!examples.is_empty(), "no registered pass or pipeline has an example");

    let mut faults = Vec::new();
    for example in examples {
        let pipeline = example.pipeline;
        let Outcome { succeeded, ir, diagnostics, .. } = run(&registry, pipeline, example.input);
        if succeeded {
            let missing = example.expect.iter().filter(|text| !ir.contains(**text));
            faults.extend(
                missing.map(|text| format!("the output of `{pipeline}` lacks `{text}`:\n{ir}")),
            );
        } else {
            faults.push(format!("the example `{pipeline}` fails:\n{}", diagnostics.join("\n")));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
}

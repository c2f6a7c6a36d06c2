//! Has a tool run many pipelines in one process, and tells apart what it prints for each.
//!
//! A command line holds one pipeline, and a tool may need a third of a second to start. But with
//! `--run-reproducer` the pipeline comes from the input, and with `--split-input-file` there are any
//! number of inputs, each of which may fail by itself.

use std::mem::take;

use super::{Failure, Limits, Run, Tool};

/// With a number, this follows each job as a pass that no tool has. Its error ends the job's text.
const END: &str = "passgen-end-of-answer";

/// The flag that sets the printed IR of the jobs apart. MLIR has it since release 19.
pub const SPLIT_OUTPUT: &str = "--output-split-marker=// passgen-end-of-output";

#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub pipeline: &'a str,
    pub ir: &'a str,
}

impl Job<'_> {
    fn input(self) -> String {
        let pipeline =
            self.pipeline.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n");
        let resource = format!("mlir_reproducer: {{ pipeline: \"{pipeline}\" }}");
        format!("{}\n{{-# external_resources: {{ {resource} }} #-}}\n", self.ir)
    }
}

pub struct Batch {
    /// The standard error of each job that was finished. These are the first ones.
    pub finished: Vec<String>,
    /// That of the job in which the tool crashed or was stopped. It is `None` if all were finished,
    /// or if the tool does not take jobs in this way.
    pub unfinished: Option<String>,
    /// With [`SPLIT_OUTPUT`], the printed IR of the first jobs. A crash loses what was in a buffer.
    pub outputs: Vec<String>,
    pub end: super::End,
}

/// Runs `jobs` in `tool`, which gets the further `flags`.
pub fn run(tool: &Tool, flags: &[&str], jobs: &[Job], limits: Limits) -> Result<Batch, Failure> {
    let end = |number: usize| Job { pipeline: &format!("no.op({END}-{number})"), ir: "" }.input();
    let asked = jobs.iter().zip(1..).flat_map(|(job, number)| [job.input(), end(number)]);
    // The input starts with an end too, which shows whether the tool understands it.
    let inputs: Vec<_> = [end(0)].into_iter().chain(asked).collect();
    let mut command = tool.command();
    command.args(["--split-input-file", "--run-reproducer"]).args(flags).arg("-");
    let Run { end, stdout, stderr } =
        super::capture(&mut command, inputs.join("// -----\n").as_bytes(), limits, None)?;

    let mut finished: Vec<_> = split(&stderr).into_iter().skip(1).collect();
    let unfinished = finished.pop().filter(|_| finished.len() < jobs.len());
    finished.truncate(jobs.len());
    let marker = SPLIT_OUTPUT.split_once('=').unwrap_or_default().1;
    let whole = stdout.rsplit_once(marker).unwrap_or_default().0;
    let outputs = whole.split(marker).skip(1).step_by(2).map(str::to_owned).collect();
    Ok(Batch { finished, unfinished, outputs, end })
}

/// The texts between the errors about [`END`], each of which has the name on a line of its own.
fn split(stderr: &str) -> Vec<String> {
    let (mut texts, mut text) = (Vec::new(), String::new());
    for line in stderr.lines() {
        if !line.contains(END) {
            text.extend([line, "\n"]);
        } else if line == format!("{END}-{}", texts.len()) {
            texts.push(take(&mut text));
        }
    }
    texts.push(text);
    texts
}

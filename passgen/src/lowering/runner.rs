//! Runs plans on the user's IR in the user's tool.

use std::process::ExitStatus;
use std::thread;
use std::time::{Duration, Instant};

use super::messages;
use super::outline::{self, Outline};
use super::plan::Plan;
use super::trace::{self, Follower, Trace};
use crate::programs::batch::{self, Batch, Job};
use crate::programs::{self, Excess, Limits, Listener, Run, Tool, joined};

/// What a tool calls the input, which it reads from a copy.
const STDIN: &str = "<stdin>";
const MOST_OUTPUT_BYTES: u64 = 8 << 30;
/// Without these, the weights of a model would be most of what is printed.
const WITHOUT_DATA: [&str; 2] =
    ["--mlir-elide-elementsattrs-if-larger=16", "--mlir-elide-resource-strings-if-larger=16"];
const ONE_THREAD: &str = "--mlir-disable-threading";
/// A batch of trials holds the input once for each, up to this size.
const MOST_BATCH_BYTES: usize = 4 << 20;
/// Fewer trials than this are not worth starting another process.
const FEWEST_SHARED_TRIALS: usize = 24;

pub struct Runner<'a> {
    pub tool: &'a Tool,
    /// Text or bytecode.
    pub input: &'a [u8],
    /// What messages call the input.
    pub name: &'a str,
    /// Hears what is going on.
    pub progress: fn(&str),
}

pub struct Outcome {
    pub trace: Trace,
    pub output: Result<Outline, Failure>,
}

pub struct Failure {
    pub how: How,
    pub step: Option<usize>,
    /// The tool's own words.
    pub message: String,
    /// What the tool printed all the same.
    pub output: Option<Outline>,
}

#[derive(Clone, Copy)]
pub enum How {
    /// The tool fails on the input alone.
    BadInput,
    Fails,
    /// It printed an error, and exited with 0.
    HidesError,
    Crashes(ExitStatus),
    Stopped(Excess),
}

/// The input as a tool prints it, which any number of trials can follow in one file.
pub struct Sample {
    pub ir: String,
    pub outline: Outline,
}

/// Why the tool could not be run at all.
pub type Error = String;

impl Runner<'_> {
    /// Runs `text` as a user would, for the verdict, and beside it `plan` with probes, for the story.
    pub fn watch(&self, text: &str, plan: &Plan) -> Result<Outcome, Error> {
        let (output, probed) = thread::scope(|scope| {
            let probed = scope.spawn(|| self.run_probed(plan));
            (self.outline(text), joined(probed))
        });
        let (mut output, trace) = (output?, Trace::read(plan, &probed?.stderr));
        if let Err(failure) = &mut output {
            failure.step = trace.failed_step();
            if trace.censuses.is_empty()
                && let Err(alone) = self.outline(&format!("{}()", plan.root))?
            {
                *failure = Failure { how: How::BadInput, ..alone };
            }
        }
        Ok(Outcome { trace, output })
    }

    fn run_probed(&self, plan: &Plan) -> Result<Run, Error> {
        (self.progress)(&format!("Reading {}", self.name));
        let (mut follower, count) = (Follower::default(), plan.steps.len());
        let mut listener = |piece: &[u8]| {
            if let Some(at) = follower.hear(piece).filter(|&at| at < count) {
                (self.progress)(&format!("Step {} of {count}: {}", at + 1, plan.steps[at]));
            }
        };
        let flags = [&trace::CHANGE_FLAGS[..], &WITHOUT_DATA, &[ONE_THREAD]].concat();
        self.run(&trace::probed(plan), &flags, Some(&mut listener))
    }

    fn outline(&self, text: &str) -> Result<Result<Outline, Failure>, Error> {
        let with_locations = ["--mlir-print-debuginfo", "--mlir-print-local-scope"];
        let flags = [&outline::FLAGS[..], &with_locations, &WITHOUT_DATA].concat();
        let run = self.run(text, &flags, None)?;
        let mut outline = Outline::read(&run.stdout);
        for location in outline.kinds.iter_mut().filter_map(|kind| kind.location.as_mut()) {
            *location = location.replace(STDIN, self.name);
        }
        match (self.failure(&run), Some(outline).filter(|it| !it.kinds.is_empty())) {
            (Some(failure), output) => Ok(Err(Failure { output, ..failure })),
            (None, Some(outline)) => Ok(Ok(outline)),
            // Nothing would seem to be left.
            (None, None) => {
                Err(format!("`{}` printed no IR as text on standard output", self.tool))
            }
        }
    }

    /// The IR that the tool prints for the pipeline `text`, given the further `flags`.
    pub fn print(&self, text: &str, flags: &[&str]) -> Result<Result<String, Failure>, Error> {
        let run = self.run(text, flags, None)?;
        Ok(self.failure(&run).map_or(Ok(run.stdout), Err))
    }

    fn failure(&self, Run { end, stderr, .. }: &Run) -> Option<Failure> {
        let how = match *end {
            Ok(status) if status.success() && !messages::has_error(stderr) => return None,
            Ok(status) if status.success() => How::HidesError,
            Ok(status) if status.code() == Some(1) => How::Fails,
            Ok(status) => How::Crashes(status),
            Err(excess) => How::Stopped(excess),
        };
        Some(Failure { how, step: None, message: stderr.replace(STDIN, self.name), output: None })
    }

    fn run(&self, text: &str, flags: &[&str], listener: Option<Listener>) -> Result<Run, Error> {
        let mut command = self.tool.command();
        command.arg(format!("--pass-pipeline={text}")).args(flags).arg("-");
        let limits = Limits { time: self.tool.time_limit, bytes: MOST_OUTPUT_BYTES };
        programs::capture(&mut command, self.input, limits, listener)
            .map_err(|failure| self.said(&failure))
    }

    fn said(&self, failure: &programs::Failure) -> Error {
        format!("`{}` {failure}", self.tool)
    }

    /// `None` if the tool cannot read the input.
    pub fn sample(&self, root: &str) -> Result<Option<Sample>, Error> {
        let ir = self.print(&format!("{root}()"), &outline::FLAGS)?.ok();
        Ok(ir.map(|ir| Sample { outline: Outline::read(&ir), ir }))
    }

    /// Tries each of `plans`, in few processes. It gives no outcome for one that crashes or hangs, or
    /// that was not started by the `deadline`.
    pub fn try_all(
        &self,
        sample: &Sample,
        plans: &[Plan],
        deadline: Instant,
    ) -> Result<Vec<Option<Outcome>>, Error> {
        let fitting = (MOST_BATCH_BYTES / sample.ir.len().max(1)).max(1);
        let shares = programs::in_shares(plans, FEWEST_SHARED_TRIALS.min(fitting), |share| {
            self.try_in_turn(sample, share, fitting, deadline)
        });
        Ok(shares.into_iter().collect::<Result<Vec<_>, _>>()?.into_iter().flatten().collect())
    }

    fn try_in_turn(
        &self,
        sample: &Sample,
        plans: &[Plan],
        fitting: usize,
        deadline: Instant,
    ) -> Result<Vec<Option<Outcome>>, Error> {
        let texts: Vec<_> = plans.iter().map(trace::probed).collect();
        let flags =
            [&outline::FLAGS[..], &WITHOUT_DATA, &[ONE_THREAD, batch::SPLIT_OUTPUT]].concat();
        let mut outcomes: Vec<_> = plans.iter().map(|_| None).collect();
        let mut open: Vec<_> = (0..plans.len()).collect();
        while let Some(rest) = deadline.checked_duration_since(Instant::now())
            && !open.is_empty()
        {
            let jobs =
                open.iter().take(fitting).map(|&at| Job { pipeline: &texts[at], ir: &sample.ir });
            // A pass that never ends must leave time for the other trials.
            let time = self.tool.time_limit.min((rest / 2).max(Duration::from_secs(1)));
            let limits = Limits { time, bytes: MOST_OUTPUT_BYTES };
            let batch = batch::run(self.tool, &flags, &jobs.collect::<Vec<_>>(), limits);
            let Batch { finished, unfinished, outputs, .. } = batch.map_err(|it| self.said(&it))?;
            let whole = finished.len().min(outputs.len());
            if unfinished.is_some() {
                open.remove(finished.len());
            } else if whole == 0 {
                break;
            }
            for ((at, stderr), ir) in open.drain(..whole).zip(&finished).zip(&outputs) {
                outcomes[at] = Some(Outcome::of_trial(&plans[at], stderr, ir));
            }
        }
        Ok(outcomes)
    }
}

impl Outcome {
    fn of_trial(plan: &Plan, stderr: &str, ir: &str) -> Self {
        let (trace, outline) = (Trace::read(plan, stderr), Outline::read(ir));
        let output = if outline.kinds.is_empty() || messages::has_error(stderr) {
            let (step, message) = (trace.failed_step(), trace::first_error(stderr));
            Err(Failure { how: How::Fails, step, message, output: None })
        } else {
            Ok(outline)
        };
        Self { trace, output }
    }
}

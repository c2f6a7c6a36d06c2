//! Has a tool build many pipelines, and gives what it says of each. After a crash, the next run
//! takes up the rest.

use std::collections::HashMap;

use crate::programs::batch::{self, Batch, Job};
use crate::programs::{Excess, Limits, Tool};

/// No IR has this operation, so a pipeline for it is built and then refused before any pass runs.
const NO_OPERATION: &str = "no.op";

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Question {
    pipeline: String,
    ir: &'static str,
}

impl Question {
    /// `steps` directly under an operation that suits only the passes with no anchor.
    pub fn unnested(steps: &str) -> Self {
        Self { pipeline: format!("{NO_OPERATION}({steps})"), ir: "" }
    }

    /// `steps` where every pass is accepted.
    pub fn anywhere(steps: &str) -> Self {
        Self::unnested(&format!("any({steps})"))
    }

    /// `steps` under an inner module, of which `ir` has none. MLIR checks that they could run there.
    pub fn in_inner_module(steps: &str, ir: &'static str) -> Self {
        Self { pipeline: format!("builtin.module(builtin.module({steps}))"), ir }
    }
}

/// What the tool wrote to standard error for one question.
pub struct Answer {
    pub text: String,
    pub has_crashed: bool,
}

/// Has no answer at all from a tool that cannot be asked in this way.
pub struct Answers(HashMap<Question, Answer>);

impl Answers {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn get(&self, question: &Question) -> Option<&Answer> {
        self.0.get(question)
    }

    /// The answer's text, if the tool lived to finish it.
    pub fn whole(&self, question: &Question) -> Option<&str> {
        self.get(question).filter(|answer| !answer.has_crashed).map(|answer| answer.text.as_str())
    }

    /// The steps of a question [`Question::anywhere`], as `--dump-pass-pipeline` printed them.
    pub fn dumped(&self, question: &Question) -> Option<&str> {
        let (_, rest) = self.whole(question)?.split_once(&format!("\n{NO_OPERATION}("))?;
        // Later releases print a step on each line, and earlier ones all in one.
        let inside = match rest.split_once('\n')? {
            ("", lines) => lines.split_once("\n)\n")?.0,
            (line, _) => line.strip_suffix(')')?,
        };
        let is_garbled = inside.contains(['\0', char::REPLACEMENT_CHARACTER]);
        Some(inside.trim().strip_prefix("any(")?.strip_suffix(')')?.trim()).filter(|_| !is_garbled)
    }
}

/// Asks `tool`, which gets the further `flags`. Fails with the rest of a sentence about the tool.
pub fn ask(tool: &Tool, flags: &[&str], questions: &[Question]) -> Result<Answers, String> {
    let (mut answers, mut open) = (HashMap::new(), questions);
    while let Some(first) = open.first() {
        let jobs: Vec<_> =
            open.iter().map(|it| Job { pipeline: &it.pipeline, ir: it.ir }).collect();
        let batch = batch::run(tool, flags, &jobs, Limits::of_answer(tool.time_limit));
        // An option that was never set may print the memory behind it, instead of crashing.
        let Batch { finished, unfinished, end, .. } = batch.map_err(|it| it.to_string())?;
        let answered = finished.len();
        for (question, text) in open.iter().zip(finished) {
            answers.insert(question.clone(), Answer { text, has_crashed: false });
        }
        open = &open[answered..];
        match (end, unfinished, open.split_first()) {
            (Err(excess @ Excess::Time(_)), ..) if answered == 0 => {
                return Err(format!("was to build `{}`, and {excess}", first.pipeline));
            }
            // A debug build may need several runs for all the answers.
            (Err(Excess::Time(_)), ..) => {}
            (_, Some(text), Some((fatal, rest))) => {
                answers.insert(fatal.clone(), Answer { text, has_crashed: true });
                open = rest;
            }
            _ => break,
        }
    }
    Ok(Answers(answers))
}

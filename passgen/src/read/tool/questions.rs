//! Has a tool build many pipelines in one run, and gives what it says of each.
//!
//! A command line holds one pipeline, and a tool may need a third of a second to start. But with
//! `--run-reproducer` the pipeline comes from the input, and with `--split-input-file` there are any
//! number of inputs, each of which may fail by itself. After a crash, the next run takes up the rest.

use std::collections::HashMap;

use crate::programs::{self, Excess, Failure, Printed, Tool};

/// No IR has this operation, so a pipeline for it is built and then refused before any pass runs.
const NO_OPERATION: &str = "no.op";

/// With a number, this follows each question as a pass that no tool has. Its error ends the answer.
const END: &str = "passgen-end-of-answer";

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

    fn input(&self) -> String {
        let pipeline = self.pipeline.replace('\\', "\\\\").replace('"', "\\\"");
        let resource = format!("mlir_reproducer: {{ pipeline: \"{pipeline}\" }}");
        format!("{}\n{{-# external_resources: {{ {resource} }} #-}}\n", self.ir)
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
        let outcome = run(tool, flags, open);
        let stderr = match &outcome {
            // An option that was never set may print the memory behind it, instead of crashing.
            Ok(Printed { stderr, .. })
            | Err(Failure::Ended(_, stderr) | Failure::Stopped(_, stderr)) => stderr,
            Err(failure) => return Err(failure.to_string()),
        };
        let mut texts = split(stderr).into_iter().skip(1);
        let unfinished = texts.next_back();
        let answered = texts.len().min(open.len());
        for (question, text) in open.iter().zip(texts) {
            answers.insert(question.clone(), Answer { text, has_crashed: false });
        }
        open = &open[answered..];
        match (&outcome, unfinished, open.split_first()) {
            (Err(failure @ Failure::Stopped(Excess::Time(_), _)), ..) if answered == 0 => {
                return Err(format!("was to build `{}`, and {failure}", first.pipeline));
            }
            // A debug build may need several runs for all the answers.
            (Err(Failure::Stopped(Excess::Time(_), _)), ..) => {}
            (_, Some(text), Some((fatal, rest))) => {
                answers.insert(fatal.clone(), Answer { text, has_crashed: true });
                open = rest;
            }
            _ => break,
        }
    }
    Ok(Answers(answers))
}

/// The input starts with an [`END`] too, which shows whether the tool understands it.
fn run(tool: &Tool, flags: &[&str], questions: &[Question]) -> Result<Printed, Failure> {
    let end = |number: usize| Question::unnested(&format!("{END}-{number}")).input();
    let asked =
        questions.iter().zip(1..).flat_map(|(question, number)| [question.input(), end(number)]);
    let inputs: Vec<_> = [end(0)].into_iter().chain(asked).collect();
    let mut command = tool.command();
    command.args(["--split-input-file", "--run-reproducer"]).args(flags).arg("-");
    programs::run(&mut command, &inputs.join("// -----\n"), tool.time_limit)
}

/// The texts between the errors about [`END`], each of which has the name on a line of its own.
fn split(stderr: &str) -> Vec<String> {
    let (mut texts, mut text) = (Vec::new(), String::new());
    for line in stderr.lines() {
        if !line.contains(END) {
            text.extend([line, "\n"]);
        } else if line == format!("{END}-{}", texts.len()) {
            texts.push(std::mem::take(&mut text));
        }
    }
    texts.push(text);
    texts
}

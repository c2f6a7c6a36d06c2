//! Replaces a declared pipeline by the steps that it takes for given options.

use passgen_runtime::{Error, Settings};

use super::frame::Frame;
use super::options::Signature;
use super::{Checker, Hooks, in_tool, nesting};
use crate::limits::{EXPANSION, EXPANSION_SIZE, PIPELINE_DEPTH};
use crate::model::{Call, Callee, Step};
use crate::upstream::passes::{self, InnerPipeline};

/// How far expansion has come. The check of definitions bounds the steps of each pipeline, but does
/// not follow those that are known, and knows neither how often text names one nor with what values.
#[derive(Default)]
pub struct Progress {
    steps: usize,
    bytes: usize,
    depth: usize,
}

impl<'a> Checker<'a> {
    /// Plain text for a step of the text that is being checked, with the options `given`.
    pub(super) fn expanded_whole(
        &mut self,
        signature: &Signature<'a>,
        given: &Settings,
    ) -> Result<String, Error> {
        let options = signature.found.entry().options.iter().zip(signature.descriptor.options);
        let values = options.filter_map(|(option, descriptor)| {
            let restated = || signature.found.restated_default(option);
            descriptor.assignment(&given.get(&option.flag).cloned().or_else(restated)?)
        });
        self.expanded(signature, &values.collect::<Vec<_>>().join(" "))
    }

    /// Plain text for the callee of `signature`, with the option text `options`. Reading that holds
    /// each forwarded value against the callee's own range and constraint.
    fn expanded(&mut self, signature: &Signature<'a>, options: &str) -> Result<String, Error> {
        let Progress { steps, mut bytes, depth } = self.expansion;
        let declared = self.model.with_steps(signature.found);
        if declared.is_none() {
            bytes += signature.descriptor.flag.len() + options.len();
        }
        let bounds = [(&EXPANSION, steps), (&EXPANSION_SIZE, bytes), (&PIPELINE_DEPTH, depth)];
        if let Some((limit, _)) = bounds.into_iter().find(|(limit, found)| *found > limit.most) {
            return Err(Error::new(limit.message()).with_help(limit.advice));
        }
        let given = Settings::parse(signature.descriptor, options, &mut Vec::new())?;
        self.expansion = Progress { steps: steps + 1, bytes, depth: depth + 1 };
        let frame = Frame::new(self.model, signature, &given);
        let text = frame.check_rules(&[]).and_then(|()| match declared {
            Some(pipeline) => {
                frame.check_defaults(pipeline)?;
                let text = self.expanded_steps(&frame, &pipeline.steps)?;
                let is_left = self.style.hooks == Hooks::LeftToTool
                    && text.contains('@')
                    && self.model.opt_without(pipeline).is_none();
                if is_left { self.expanded_leaf(signature, &given) } else { Ok(text) }
            }
            None => self.expanded_leaf(signature, &given),
        });
        self.expansion.depth = depth;
        text
    }

    /// Plain text for what has no steps.
    fn expanded_leaf(
        &mut self,
        signature: &Signature<'a>,
        given: &Settings,
    ) -> Result<String, Error> {
        let entry = signature.found.entry();
        let flag = &entry.flag;
        if let Some(opt) = self.model.opt_without(entry) {
            return Err(in_tool::lacks(opt, signature.found));
        }
        if matches!(signature.found.callee, Callee::Pipeline(_)) && !self.model.is_registered(entry)
        {
            return Err(Error::new(format!("`{flag}` has no steps to expand to")).with_help(
                "its author's code builds it, so only a tool that has that code can run it",
            ));
        }
        let given = self.with_inner_pipelines_expanded(signature, given)?;
        let options =
            signature.respell(&given, self.style.shows_defaults, "").ok_or_else(|| {
                let lost = signature.first_lost(&given);
                let (option, value) =
                    lost.map(|(lost, value)| (lost.flag, value)).unwrap_or_default();
                Error::new(format!(
                    "option `{option}` of `{flag}`: MLIR's parser cannot carry {value}"
                ))
            })?;
        Ok(nesting::call(entry, &options))
    }

    /// Expands the pipelines that stand in options, as in `inline{default-pipeline=tidy}`.
    fn with_inner_pipelines_expanded(
        &mut self,
        signature: &Signature<'a>,
        given: &Settings,
    ) -> Result<Settings, Error> {
        let entry = signature.found.entry();
        let mut assignments = Vec::new();
        for (descriptor, value) in given.iter() {
            let mut value = value.clone();
            if let Some(option) = entry.option(descriptor.flag)
                && let Some(kind) = passes::inner_pipeline(entry, option)
            {
                for text in option.ty.without_keys(&mut value.items) {
                    // Text that does not parse has a warning, and MLIR may never come to read it.
                    if let Ok(inner) = text.parse() {
                        *text = self.expanded_inner(&inner, kind)?;
                    }
                }
            }
            assignments.extend(descriptor.assignment(&value));
        }
        Settings::parse(signature.descriptor, &assignments.join(" "), &mut Vec::new())
    }

    fn expanded_inner(
        &mut self,
        inner: &passgen_runtime::Pipeline,
        kind: InnerPipeline,
    ) -> Result<String, Error> {
        match inner.steps.as_slice() {
            // A wrapper is no nest, and stays even with no step in it.
            [passgen_runtime::Step::Nest(whole)] if kind == InnerPipeline::Wrapped => {
                Ok(format!("{}({})", whole.anchor, self.expanded_text(&whole.pipeline)?))
            }
            _ => self.expanded_text(inner),
        }
    }

    fn expanded_text(&mut self, pipeline: &passgen_runtime::Pipeline) -> Result<String, Error> {
        let texts = pipeline.steps.iter().map(|step| match step {
            passgen_runtime::Step::Nest(nest) => {
                Ok(nesting::nested(&nest.anchor, &self.expanded_text(&nest.pipeline)?))
            }
            passgen_runtime::Step::Pass(hook)
                if hook.flag.starts_with('@') && self.style.hooks != Hooks::Refused =>
            {
                Ok(hook.flag.clone())
            }
            passgen_runtime::Step::Pass(call) => {
                let signature = self.signature(&call.flag);
                let signature = signature.ok_or_else(|| self.unknown(&call.flag))?;
                if signature.found.callee.is_private() {
                    return Err(super::private(&call.flag));
                }
                self.expanded(&signature, &call.options)
            }
        });
        texts.collect::<Result<_, _>>().map(joined)
    }

    fn expanded_steps(&mut self, frame: &Frame, steps: &[Step]) -> Result<String, Error> {
        let mut texts = Vec::new();
        for step in steps {
            texts.push(match step {
                Step::Call(call) => self.expanded_call(frame, call)?,
                Step::Nest { anchor, steps } => {
                    nesting::nested(anchor, &self.expanded_steps(frame, steps)?)
                }
                Step::If { test, then, otherwise } => {
                    let taken = if frame.holds(&test.condition) { then } else { otherwise };
                    self.expanded_steps(frame, taken)?
                }
                Step::Hook(name) if self.style.hooks != Hooks::Refused => format!("@{name}"),
                Step::Hook(name) => {
                    let message = format!("`{}` reaches the hook `@{name}`", frame.owner.flag);
                    let help = "a hook is code: name a tool that has it with `--opt`, or print its \
                                name with `--keep-hooks`";
                    return Err(Error::new(message).with_help(help));
                }
            });
        }
        Ok(joined(texts))
    }

    fn expanded_call(&mut self, frame: &Frame, call: &Call) -> Result<String, Error> {
        let signature = self.signature_of(self.model.callee(call));
        let options =
            frame.options_of(call, &signature, &mut |held| self.expanded_steps(frame, held))?;
        self.expanded(&signature, &options)
    }
}

fn joined(mut steps: Vec<String>) -> String {
    steps.retain(|step| !step.is_empty());
    steps.join(",")
}

//! Replaces a declared pipeline by the steps that it takes for given options.

use std::cmp::Ordering;
use std::collections::HashMap;

use passgen_runtime::{Error, Scalar, Settings, Value};

use super::options::Signature;
use super::{Checker, nesting};
use crate::limits::{EXPANSION, PIPELINE_DEPTH};
use crate::model::{self, Call, Callee, Condition, Kind, Pipeline, Source, Step};
use crate::upstream;

/// How far expansion has come. The check of definitions bounds each pipeline by itself, but does
/// not follow those that are known, or that stand in the text of an option.
#[derive(Default)]
pub struct Progress {
    steps: usize,
    depth: usize,
}

/// A pipeline, with the value of each of its options that has one.
struct Frame<'a> {
    pipeline: &'a Pipeline,
    values: HashMap<&'static str, Value>,
}

impl<'a> Checker<'a> {
    /// Plain text for the callee of `signature`, with the options `given`.
    pub(super) fn expanded(
        &mut self,
        signature: &Signature<'a>,
        given: &Settings,
    ) -> Result<String, Error> {
        let Progress { steps, depth } = self.expansion;
        for (limit, found) in [(&EXPANSION, steps), (&PIPELINE_DEPTH, depth)] {
            if found > limit.most {
                return Err(Error::new(limit.message()).with_help(limit.advice));
            }
        }
        self.expansion = Progress { steps: steps + 1, depth: depth + 1 };
        let text = self.expanded_callee(signature, given);
        self.expansion.depth = depth;
        text
    }

    fn expanded_callee(
        &mut self,
        signature: &Signature<'a>,
        given: &Settings,
    ) -> Result<String, Error> {
        let entry = signature.callee.entry();
        let flag = &entry.flag;
        match signature.callee {
            Callee::Pipeline(pipeline) if pipeline.written.is_some() => {
                let frame = Frame { pipeline, values: signature.values(given) };
                self.expanded_steps(&frame, &pipeline.steps)
            }
            Callee::Pipeline(_) if upstream::passes::find(flag).is_none() => {
                Err(Error::new(format!("`{flag}` has no steps to expand to")).with_help(
                    "its author's code builds it, so only a tool that has that code can run it",
                ))
            }
            _ => {
                let given = self.with_inner_pipelines_expanded(signature, given)?;
                let options =
                    signature.respell(&given, self.style.shows_defaults).ok_or_else(|| {
                        Error::new(format!(
                            "MLIR's parser cannot carry the options of `{flag}{{{given}}}`"
                        ))
                    })?;
                Ok(nesting::call(entry, &options))
            }
        }
    }

    /// Expands the pipelines that stand in options, as in `inline{default-pipeline=tidy}`.
    fn with_inner_pipelines_expanded(
        &mut self,
        signature: &Signature<'a>,
        given: &Settings,
    ) -> Result<Settings, Error> {
        let entry = signature.callee.entry();
        let mut assignments = Vec::new();
        for (descriptor, value) in given.iter() {
            let option = entry.options.iter().find(|known| known.flag.value == descriptor.flag);
            let holds_steps = matches!(descriptor.scalar, Scalar::Pipeline)
                || option.is_some_and(|option| {
                    upstream::passes::inner_pipeline(entry, option).is_some()
                });
            let mut value = value.clone();
            for text in value.items.iter_mut().filter(|_| holds_steps) {
                // Text that does not parse has a warning, and MLIR may never come to read it.
                if let Ok(inner) = text.parse() {
                    *text = self.expanded_text(&inner)?;
                }
            }
            assignments.extend(descriptor.assignment(&value));
        }
        Settings::parse(signature.descriptor, &assignments.join(" "), &mut Vec::new())
    }

    fn expanded_text(&mut self, pipeline: &passgen_runtime::Pipeline) -> Result<String, Error> {
        let texts = pipeline.steps.iter().map(|step| match step {
            passgen_runtime::Step::Nest(nest) => {
                Ok(nesting::nested(&nest.anchor, &self.expanded_text(&nest.pipeline)?))
            }
            passgen_runtime::Step::Pass(call) => self.expanded_by_flag(&call.flag, &call.options),
        });
        texts.collect::<Result<_, _>>().map(joined)
    }

    fn expanded_by_flag(&mut self, flag: &str, options: &str) -> Result<String, Error> {
        let signature = self.signature(flag).ok_or_else(|| self.unknown(flag))?;
        let given = Settings::parse(signature.descriptor, options, &mut Vec::new())?;
        self.expanded(&signature, &given)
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
                    let taken = if self.holds(frame, &test.condition) { then } else { otherwise };
                    self.expanded_steps(frame, taken)?
                }
                Step::Hook(name) => {
                    let message = format!("`{}` reaches the hook `@{name}`", frame.pipeline.flag);
                    let help = "a hook is code, so only a tool that has that code can run it";
                    return Err(Error::new(message).with_help(help));
                }
            });
        }
        Ok(joined(texts))
    }

    fn expanded_call(&mut self, frame: &Frame, call: &Call) -> Result<String, Error> {
        let signature = self.signature(&call.flag).ok_or_else(|| self.unknown(&call.flag))?;
        let mut assignments = Vec::new();
        for argument in &call.arguments {
            let option =
                signature.descriptor.options.iter().find(|known| known.flag == argument.option);
            let value = match &argument.source {
                Source::Literal(value) => Some(value.clone()),
                Source::Test(test) => Some(Value::one(&self.holds(frame, &test.condition))),
                // An absent optional leaves the option unset. So does an empty list where the default
                // is empty too, since MLIR would otherwise count the list as given.
                Source::Forward(own) => frame.values.get(own.as_str()).cloned().filter(|value| {
                    !value.items.is_empty() || signature.has_items_by_default(&argument.option)
                }),
            };
            assignments
                .extend(option.zip(value).and_then(|(option, value)| option.assignment(&value)));
        }
        // Reading the values again holds each against the callee's own range and constraint.
        self.expanded_by_flag(&call.flag, &assignments.join(" "))
    }

    fn holds(&self, frame: &Frame, condition: &Condition) -> bool {
        let items = |flag: &str| frame.values.get(flag).map_or(&[][..], |value| &value.items);
        let declared =
            |flag: &str| frame.pipeline.options.iter().find(|own| own.flag.value == flag);
        let kind = |flag: &str| declared(flag).and_then(|option| self.model.item(option).kind());
        match condition {
            Condition::Holds { option } => {
                match (declared(option).map(|own| own.ty.shape), items(option)) {
                    (_, []) => false,
                    (Some(model::Shape::List), _) => true,
                    (_, [item, ..]) if kind(option) == Some(Kind::Bool) => item == "true",
                    (shape, [item, ..]) => {
                        shape == Some(model::Shape::Optional) || !item.is_empty()
                    }
                }
            }
            Condition::Compare { option, operator, literal } => {
                operator.holds(items(option).first().and_then(|item| order(item, literal)))
            }
            Condition::Among { option, flags } => {
                items(option).iter().any(|item| flags.contains(item))
            }
            Condition::Not(inner) => !self.holds(frame, inner),
            Condition::All(parts) => parts.iter().all(|part| self.holds(frame, part)),
            Condition::Any(parts) => parts.iter().any(|part| self.holds(frame, part)),
        }
    }
}

fn joined(mut steps: Vec<String>) -> String {
    steps.retain(|step| !step.is_empty());
    steps.join(",")
}

/// How an `item` of an option compares with a `literal` of the same type.
fn order(item: &str, literal: &model::Value) -> Option<Ordering> {
    match literal {
        model::Value::Integer(number) => item.parse::<i128>().ok()?.partial_cmp(number),
        model::Value::Float(number) => item.parse::<f64>().ok()?.partial_cmp(number),
        _ => item.partial_cmp(literal.to_string().as_str()),
    }
}

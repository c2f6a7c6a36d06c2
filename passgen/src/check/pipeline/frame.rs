//! The options of a pass or a pipeline with their values, and what conditions and steps make of them.

use std::cmp::Ordering;

use passgen_runtime::{Error, Settings, Value};

use super::options::Signature;
use crate::check::{Checked, Item};
use crate::model::{
    self, Builtin, Call, Condition, Empty, Entry, Forward, IfEmpty, Kind, OptionRef, Part, Piece,
    Pipeline, Predicate, Shape, Source, Step,
};

/// What a `char` with no default starts as.
const ZERO_CHAR: &str = "\0";

/// Makes text of the steps that stand in an option.
pub type Held<'h> = &'h mut dyn FnMut(&[Step]) -> Result<String, Error>;

pub struct Frame<'a> {
    model: &'a Checked,
    pub owner: &'a Entry,
    /// In the order of the options.
    values: Vec<Option<Value>>,
}

impl<'a> Frame<'a> {
    /// What has the `signature`, when it is `given` these options.
    pub fn new(model: &'a Checked, signature: &Signature<'a>, given: &Settings) -> Self {
        let (owner, mut values) = (signature.found.entry(), signature.values(given));
        for (option, value) in owner.options.iter().zip(&mut values) {
            if let (Shape::One, Item::Builtin(Builtin::Char)) =
                (&option.ty.shape, model.item(option))
            {
                value.get_or_insert_with(|| Value::one(&ZERO_CHAR));
            }
        }
        Self { model, owner, values }
    }

    /// Refuses steps that would read an option whose value only code knows.
    pub fn check_defaults(&self, pipeline: &Pipeline) -> Result<(), Error> {
        let mut in_code = pipeline.defaults_in_code.iter();
        let unknown = in_code.find(|option| self.values[option.position()].is_none());
        unknown
            .map_or(Ok(()), |option| Err(Error::new(pipeline.unknown_default(option.of(pipeline)))))
    }

    /// Refuses values that break a rule. One that reads an `unknown` option is not judged.
    pub fn check_rules(&self, unknown: &[&str]) -> Result<(), Error> {
        let unknown: Vec<_> = unknown.iter().filter_map(|flag| self.owner.option(flag)).collect();
        let broken = self.owner.rules.iter().find(|rule| {
            let condition = &rule.test.condition;
            !unknown.iter().any(|option| condition.reads(&option.flag)) && !self.holds(condition)
        });
        broken.map_or(Ok(()), |rule| {
            let help = format!("`{}` must hold", rule.test.written);
            Err(Error::new(self.owner.refusal(rule)).with_help(help))
        })
    }

    /// The option text that the step `call` gives to its `callee`.
    pub fn options_of(&self, call: &Call, callee: &Signature, held: Held) -> Result<String, Error> {
        let mut assignments = Vec::new();
        for argument in &call.arguments {
            let value = match &argument.source {
                Source::Literal(value) => Some(value.clone()),
                Source::Test(test) => Some(Value::one(&self.holds(&test.condition))),
                Source::Forward(forward) => self.forwarded(forward)?,
                Source::Parts(parts) => Some(self.joined(parts, held)?),
            };
            let option = &callee.descriptor.options[argument.option.position()];
            assignments.extend(value.and_then(|value| option.assignment(&value)));
        }
        Ok(assignments.join(" "))
    }

    fn joined(&self, parts: &[Part], held: Held) -> Result<Value, Error> {
        let mut items = Vec::new();
        for part in parts {
            match part {
                Part::Text(pieces) => items.push(pieces.iter().map(|it| self.text(it)).collect()),
                Part::Option(own, _) => items.extend_from_slice(self.items(own)),
                Part::Steps { wrapper: None, steps } => items.push(held(steps)?),
                Part::Steps { wrapper: Some(anchor), steps } => {
                    items.push(format!("{anchor}({})", held(steps)?));
                }
            }
        }
        Ok(Value { items })
    }

    fn text<'s>(&'s self, piece: &'s Piece) -> &'s str {
        match piece {
            Piece::Text(text) => text,
            Piece::Option(own) => self.items(own).first().map_or("", String::as_str),
        }
    }

    fn items(&self, option: &OptionRef) -> &[String] {
        self.values[option.position()].as_ref().map_or(&[], |value| &value.items)
    }

    /// What a step gets for `$flag`.
    fn forwarded(&self, forward: &Forward) -> Result<Option<Value>, Error> {
        let is = |empty: Empty| match self.items(&forward.option) {
            items if empty == Empty::ZeroChar => items == [ZERO_CHAR],
            items => items.is_empty(),
        };
        match forward.exception.as_ref().filter(|(empty, _)| is(*empty)) {
            None => Ok(self.values[forward.option.position()].clone()),
            Some((_, IfEmpty::Omit)) => Ok(None),
            Some((_, IfEmpty::Instead(default))) => Ok(Some(default.clone())),
            Some((_, IfEmpty::Refuse(reason))) => Err(Error::new(reason)),
        }
    }

    pub fn holds(&self, condition: &Condition) -> bool {
        condition.holds(&|option, predicate| {
            let item = self.items(option).first();
            match predicate {
                Predicate::IsTrue => item.is_some_and(|item| item == "true"),
                Predicate::IsPresent => item.is_some(),
                Predicate::HasNoItems => item.is_none(),
                Predicate::IsEmptyText => item.is_none_or(String::is_empty),
                Predicate::Compare(operator, literal) => {
                    operator.holds(item.and_then(|item| order(item, literal)))
                }
                Predicate::CompareWith(operator, other) => {
                    let kind = self.model.item(other.of(self.owner)).kind().unwrap_or(Kind::Text);
                    operator.holds(item.zip(self.items(other).first()).and_then(|(own, other)| {
                        match kind {
                            Kind::Integer => {
                                own.parse::<i128>().ok()?.partial_cmp(&other.parse().ok()?)
                            }
                            Kind::Float => {
                                own.parse::<f64>().ok()?.partial_cmp(&other.parse().ok()?)
                            }
                            _ => own.partial_cmp(other),
                        }
                    }))
                }
                Predicate::IsAmong(flags) => item.is_some_and(|item| flags.contains(item)),
            }
        })
    }
}

/// How an `item` of an option compares with a `literal` of the same type.
fn order(item: &str, literal: &model::Value) -> Option<Ordering> {
    match literal {
        model::Value::Integer(number) => item.parse::<i128>().ok()?.partial_cmp(number),
        model::Value::Float(number) => item.parse::<f64>().ok()?.partial_cmp(number),
        _ => item.partial_cmp(literal.to_string().as_str()),
    }
}

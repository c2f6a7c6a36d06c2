//! Resolves a step that names a pass or a pipeline: where each of its options gets its value.

use std::collections::BTreeMap;
use std::ops::Range;

use passgen_runtime::pipeline_text::Assignment;
use passgen_runtime::{Error, Settings, Warning};

use super::forwards::{conversion, exception};
use super::parts::{Target, has_dollar, is_one_option};
use super::steps::Resolver;
use super::syntax;
use crate::check::pipeline::options::Signature;
use crate::check::pipeline::placement::Place;
use crate::diagnostic::Lint;
use crate::model::{Argument, Call, Entry, Forward, Kind, OptionDef, OptionRef, Shape, Source};

/// Forwards every option that the callee has under the same flag.
const THE_REST: &str = "..";

/// By the position of an option of the callee. One that has an error has no source.
type Sources = BTreeMap<usize, Option<Source>>;

impl<'a> Resolver<'_, 'a> {
    pub(super) fn call(
        &mut self,
        call: &syntax::Call,
        place: Place,
        required: &mut Option<&'a str>,
    ) -> Option<Call> {
        let text = &self.prepared.text;
        let in_steps =
            |span: &Range<usize>| call.options_offset + span.start..call.options_offset + span.end;
        // The runtime's parser reads the literal values, from a text that has spaces for the rest.
        let assignments = Assignment::all(&call.flag, &call.options).map_while(Result::ok);
        let (rests, others): (Vec<_>, Vec<_>) =
            assignments.partition(|given| &call.options[given.span.clone()] == THE_REST);
        let computed: Vec<_> = others.iter().filter(|given| has_dollar(given.value)).collect();
        let mut literal = call.text.clone();
        for given in computed.iter().copied().chain(&rests) {
            literal.options.replace_range(given.span.clone(), &" ".repeat(given.span.len()));
        }
        let mut forwarded: Vec<_> = computed.iter().map(|given| given.flag).collect();
        forwarded.extend(call.held.iter().map(|held| &text[held.flag.clone()]));
        let beside: Vec<_> =
            others.iter().map(|given| given.flag).chain(forwarded.clone()).collect();
        let rest =
            if rests.is_empty() { Vec::new() } else { self.shared_flags(&call.flag, &beside) };
        forwarded.extend(rest.iter().map(|&(own, _)| self.owner.options[own].flag.as_str()));
        let (callee, given) = self.checker.check_call(&literal, &forwarded, place, required)?;

        let mut sources = literals(&given, callee.found.entry());
        for given in computed {
            let bytes = in_steps(&given.span);
            let flag = bytes.start..bytes.start + given.flag.len();
            let value = flag.end + 1..bytes.end;
            self.give(&mut sources, &callee, flag, |this, target| this.source(target, value));
        }
        for held in &call.held {
            self.give(&mut sources, &callee, held.flag.clone(), |this, it| {
                this.held(it, held, place)
            });
        }
        for (own, position) in rest {
            let (own, bytes) = (self.read(own), in_steps(&rests[0].span));
            sources
                .insert(position, self.forward(own, Target { callee: &callee, position }, bytes));
        }
        self.warn_of_unforwarded(call, callee.found.entry(), &beside, &sources);
        self.resolved(call, &callee, sources)
    }

    /// The position in the pipeline and in `callee` of each option that both have under one flag,
    /// apart from those given `beside`.
    fn shared_flags(&mut self, callee: &str, beside: &[&str]) -> Vec<(usize, usize)> {
        let options =
            self.checker.signature(callee).map_or(&[][..], |it| &it.found.entry().options);
        let is_open =
            |option: &OptionDef| option.flags().all(|flag| !beside.contains(&flag.as_str()));
        let pairs = options.iter().enumerate().filter(|(_, option)| is_open(option)).filter_map(
            |(at, option)| {
                Some((self.owner.options.iter().position(|own| own.flag == option.flag)?, at))
            },
        );
        pairs.collect()
    }

    /// Gives the option that is named at `flag` what `source` reads for it.
    fn give(
        &mut self,
        sources: &mut Sources,
        callee: &Signature,
        flag: Range<usize>,
        source: impl FnOnce(&mut Self, Target) -> Option<Source>,
    ) {
        let Some(position) = self.find_option(callee.found.entry(), flag.clone()) else { return };
        if sources.insert(position, source(self, Target { callee, position })).is_some() {
            let message = format!("option `{}` is given twice", &self.prepared.text[flag.clone()]);
            self.fail::<()>(&Error::new(message).with_help("remove one"), flag);
        }
    }

    /// Two options that one option set gave are meant to have one value.
    fn warn_of_unforwarded(
        &mut self,
        call: &syntax::Call,
        callee: &Entry,
        beside: &[&str],
        sources: &Sources,
    ) {
        for (position, option) in callee.options.iter().enumerate() {
            let flag = &option.flag;
            let is_shared = self
                .owner
                .options
                .iter()
                .any(|own| own.flag.span == flag.span && own.flag == *flag);
            if is_shared && !sources.contains_key(&position) && !beside.contains(&flag.as_str()) {
                let message = format!(
                    "`{}` and `{}` share the option `{flag}`, but this step does not get its value",
                    self.owner.flag, callee.flag
                );
                let help = format!("forward it with `{THE_REST}` or `{flag}=${flag}`, or set it");
                self.checker.warn(
                    Lint::UnforwardedOption,
                    &Warning::new(message).with_help(help),
                    call.span.clone(),
                );
            }
        }
    }

    fn resolved(
        &self,
        call: &syntax::Call,
        callee: &Signature,
        mut sources: Sources,
    ) -> Option<Call> {
        let (found, entry) = (callee.found, callee.found.entry());
        for (position, option) in entry.options.iter().enumerate() {
            if let Some(default) = found.restated_default(option) {
                sources.entry(position).or_insert(Some(Source::Literal(default)));
            }
        }
        let arguments = sources.into_iter().map(|(position, source)| {
            Some(Argument { option: OptionRef::new(entry, position), source: source? })
        });
        Some(Call {
            flag: self.checker.text.span(call.span.clone()).holding(entry.flag.value.clone()),
            written: call.flag.clone(),
            origin: found.origin.max(self.checker.model.origin),
            arguments: arguments.collect::<Option<_>>()?,
        })
    }

    /// Reads the value at `bytes`, which has a `$`.
    fn source(&mut self, target: Target, bytes: Range<usize>) -> Option<Source> {
        let (model, written) = (self.checker.model, &self.prepared.text[bytes.clone()]);
        if !is_one_option(written) {
            return self.parts(target, bytes);
        } else if !written.starts_with("$(") {
            let own = self.own_option(bytes.start + 1..bytes.end)?;
            let is_only_item =
                target.option().ty.shape == Shape::List && !own.1.ty.shape.is_collection();
            return if is_only_item {
                self.parts(target, bytes)
            } else {
                self.forward(own, target, bytes)
            };
        }
        let test = self.prepared.value_test(bytes.clone());
        let test = test.map_or_else(|error| self.fail(&error, bytes.clone()), Some)?;
        let (test, option) = (self.test(&test)?, target.option());
        if model.item(option).kind() == Some(Kind::Bool) && !option.ty.shape.is_collection() {
            return Some(Source::Test(test));
        }
        let (subject, wanted) = (target.subject(), model.type_name(option));
        let error = Error::new(format!("a condition is a `bool`, but {subject} is `{wanted}`"));
        self.fail(&error.with_help("choose between two values with `if`"), bytes)
    }

    /// Gives `target` the whole value of the pipeline's `own` option, as `bytes` ask.
    fn forward(
        &mut self,
        (option, own): (OptionRef, &OptionDef),
        target: Target,
        bytes: Range<usize>,
    ) -> Option<Source> {
        let (model, subject, taker) = (self.checker.model, target.subject(), target.option());
        let Some(conversion) = conversion(model, own, taker) else {
            let (found, wanted) = (model.type_name(own), model.type_name(taker));
            let error =
                Error::new(format!("`${option}` is `{found}`, but {subject} is `{wanted}`"))
                    .with_help(format!("give `{option}` the type `{wanted}`"));
            return self.fail(&error, bytes);
        };
        if taker.required && own.ty.shape == Shape::Optional && !own.required {
            let error = Error::new(format!("`${option}` may be absent, but {subject} is required"))
                .with_help(format!("make `{option}` required, or give it a plain type"));
            return self.fail(&error, bytes);
        }
        let exception = exception(model, (self.owner, own), (target.callee.found, taker));
        Some(Source::Forward(Forward { option, conversion, exception }))
    }
}

/// What the options of a step get from its literals.
fn literals(given: &Settings, callee: &Entry) -> Sources {
    // To clear an optional that is absent anyway would only make it count as given.
    let said = given.iter().filter(|(option, value)| option.assignment(value).is_some());
    let placed = said.filter_map(|(option, value)| {
        let position = callee.options.iter().position(|known| known.flag.value == option.flag)?;
        Some((position, Some(Source::Literal(value.clone()))))
    });
    placed.collect()
}

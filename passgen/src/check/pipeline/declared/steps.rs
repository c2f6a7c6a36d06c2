//! Holds the steps of one pipeline against the definitions. A step is checked as in any pipeline
//! text, and then for what only a declared pipeline has: forwarded options and hooks.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use passgen_runtime::pipeline_text::Assignment;
use passgen_runtime::{Error, PassCall, Settings, Warning, suggest};

use super::Parsed;
use super::forwards::{conversion, exception};
use super::syntax::{self, Prepared};
use crate::check::Found;
use crate::check::pipeline::placement::Place;
use crate::check::pipeline::{ANY, Checker};
use crate::check::values::has_default_in_code;
use crate::diagnostic::{Lint, Severity};
use crate::model::names::is_identifier;
use crate::model::{
    Anchor, Argument, Call, Entry, Forward, Kind, OptionDef, OptionRef, Pipeline, Shape, Source,
    Step,
};

pub(super) struct Resolver<'c, 'a> {
    pub checker: &'c mut Checker<'a>,
    pub pipeline: &'a Pipeline,
    pub prepared: &'c Prepared,
    /// The positions of the pipeline's options that some step reads.
    used: BTreeSet<usize>,
    /// A hook is given all options, and may read any.
    has_hook: bool,
}

/// The steps in the model's form and the pipeline's `defaults_in_code`, unless there is an error.
pub(super) fn check(checker: &mut Checker, parsed: &Parsed) -> Option<(Vec<Step>, Vec<OptionRef>)> {
    if parsed.is_refused {
        return None;
    }
    let pipeline = parsed.pipeline(checker.model);
    (checker.text, checker.errors) = (parsed.written(checker.model), 0);
    let anchor = if let Anchor::Operation(name) = &pipeline.anchor { name } else { ANY };
    let (prepared, used) = (&parsed.prepared, BTreeSet::new());
    let mut resolver = Resolver { checker, pipeline, prepared, used, has_hook: false };
    let steps = resolver.steps(&parsed.steps, Place::root(anchor), &mut None);
    let is_sound = resolver.checker.errors == 0;
    if is_sound && !resolver.has_hook {
        resolver.report_unused_options();
    }
    let read = resolver.used.iter().map(|&position| OptionRef::new(pipeline, position));
    let in_code = read.filter(|read| {
        let option = read.of(pipeline);
        !option.code_only && has_default_in_code(option)
    });
    is_sound.then(|| (steps, in_code.collect()))
}

impl<'a> Resolver<'_, 'a> {
    /// `required` is the anchor of an earlier pass that is added to the same pass manager.
    fn steps(
        &mut self,
        steps: &[syntax::Step],
        place: Place,
        required: &mut Option<&'a str>,
    ) -> Vec<Step> {
        steps.iter().filter_map(|step| self.step(step, place, required)).collect()
    }

    fn step(
        &mut self,
        step: &syntax::Step,
        place: Place,
        required: &mut Option<&'a str>,
    ) -> Option<Step> {
        match step {
            syntax::Step::Call(call) => self.call(call, place, required).map(Step::Call),
            syntax::Step::Nest { anchor: bytes, steps } => {
                let anchor = &self.prepared.text[bytes.clone()];
                self.checker.check_nest(anchor, bytes.clone(), place);
                let steps = self.steps(steps, place.within(anchor), &mut None);
                Some(Step::Nest { anchor: anchor.to_owned(), steps })
            }
            syntax::Step::If { test, then, otherwise } => {
                let test = self.test(test);
                let [then, otherwise] = [then, otherwise]
                    .map(|branch| self.steps(branch, place, &mut required.clone()));
                Some(Step::If { test: test?, then, otherwise })
            }
            syntax::Step::Hook(bytes) => self.hook(bytes.clone()),
        }
    }

    fn hook(&mut self, bytes: Range<usize>) -> Option<Step> {
        self.has_hook = true;
        let name = &self.prepared.text[bytes.clone()];
        if !is_identifier(&name.replace('-', "_")) {
            let error = Error::new(format!("`@{name}` is not the name of a hook"))
                .with_help("after the `@`, write a letter and then letters, digits, `_` or `-`");
            return self.fail(&error, bytes.start - 1..bytes.end);
        }
        Some(Step::Hook(self.checker.text.span(bytes).holding(name.to_owned())))
    }

    fn call(
        &mut self,
        call: &PassCall,
        place: Place,
        required: &mut Option<&'a str>,
    ) -> Option<Call> {
        // The runtime's parser reads the literal values, from a text that has spaces for the rest.
        let assignments = Assignment::all(&call.flag, &call.options).map_while(Result::ok);
        let computed: Vec<_> = assignments.filter(|given| is_computed(given.value)).collect();
        let mut literal = call.clone();
        for given in &computed {
            literal.options.replace_range(given.span.clone(), &" ".repeat(given.span.len()));
        }
        let forwarded: Vec<_> = computed.iter().map(|given| given.flag).collect();
        let (signature, given) = self.checker.check_call(&literal, &forwarded, place, required)?;
        let (found, callee) = (signature.found, signature.found.entry());

        let mut sources = literals(&given, callee);
        for given in &computed {
            let bytes =
                call.options_offset + given.span.start..call.options_offset + given.span.end;
            let flag = bytes.start..bytes.start + given.flag.len();
            let Some(position) = self.find_option(callee, flag.clone()) else { continue };
            let source = self.source(found, &callee.options[position], flag.end + 1..bytes.end);
            if sources.insert(position, source).is_some() {
                let error = Error::new(format!("option `{}` is given twice", given.flag));
                self.fail::<()>(&error.with_help("remove one"), flag);
            }
        }
        for (position, option) in callee.options.iter().enumerate() {
            if let Some(default) = found.restated_default(option) {
                sources.entry(position).or_insert(Some(Source::Literal(default)));
            }
        }

        let arguments = sources.into_iter().map(|(position, source)| {
            Some(Argument { option: OptionRef::new(callee, position), source: source? })
        });
        let flag = self.checker.text.span(call.span.clone()).holding(callee.flag.value.clone());
        let origin = found.origin.max(self.checker.model.origin);
        Some(Call {
            flag,
            written: call.flag.clone(),
            origin,
            arguments: arguments.collect::<Option<_>>()?,
        })
    }

    /// Reads the value at `bytes`, which starts with `$`, for the option `target` of `callee`.
    fn source(&mut self, callee: Found, target: &OptionDef, bytes: Range<usize>) -> Option<Source> {
        let model = self.checker.model;
        let subject = format!("option `{}` of `{}`", target.flag, callee.entry().flag);
        let wanted = model.type_name(target);
        if self.prepared.text[bytes.clone()].starts_with("$(") {
            let test = self.prepared.value_test(bytes.clone());
            let test = test.map_or_else(|error| self.fail(&error, bytes.clone()), Some)?;
            let test = self.test(&test)?;
            if model.item(target).kind() == Some(Kind::Bool) && !target.ty.shape.is_collection() {
                return Some(Source::Test(test));
            }
            let error = Error::new(format!("a condition is a `bool`, but {subject} is `{wanted}`"));
            return self.fail(&error.with_help("choose between two values with `if`"), bytes);
        }
        let (option, own) = self.own_option(bytes.start + 1..bytes.end)?;
        let Some(conversion) = conversion(model, own, target) else {
            let found = model.type_name(own);
            let error =
                Error::new(format!("`${option}` is `{found}`, but {subject} is `{wanted}`"))
                    .with_help(format!("give `{option}` the type `{wanted}`"));
            return self.fail(&error, bytes);
        };
        if target.required && own.ty.shape == Shape::Optional && !own.required {
            let error = Error::new(format!("`${option}` may be absent, but {subject} is required"))
                .with_help(format!("make `{option}` required, or give it a plain type"));
            return self.fail(&error, bytes);
        }
        let exception = exception(model, (self.pipeline, own), (callee, target));
        Some(Source::Forward(Forward { option, conversion, exception }))
    }

    /// The pipeline's own option that is named at `bytes`, which then counts as used.
    pub fn own_option(&mut self, bytes: Range<usize>) -> Option<(OptionRef, &'a OptionDef)> {
        let pipeline = self.pipeline;
        let position = self.find_option(pipeline, bytes)?;
        self.used.insert(position);
        Some((OptionRef::new(pipeline, position), &pipeline.options[position]))
    }

    /// The position of the option of `owner` that is, or was, called by the text at `bytes`.
    fn find_option(&mut self, owner: &Entry, bytes: Range<usize>) -> Option<usize> {
        let (written, options) = (&self.prepared.text[bytes.clone()], &owner.options);
        let answers = |option: &OptionDef| option.flags().any(|flag| flag.value == written);
        let Some(position) = options.iter().position(answers) else {
            let help = match options.removed.iter().find(|gone| gone.flag.value == written) {
                Some(gone) => format!("it was removed: {}", gone.advice),
                None => suggest::advice(
                    written,
                    "options",
                    options.iter().map(|known| known.flag.as_str()),
                ),
            };
            let error = Error::new(format!("`{}` has no option `{written}`", owner.flag));
            return self.fail(&error.with_help(help), bytes);
        };
        let OptionDef { flag, history, .. } = &options[position];
        // A pipeline must go on reading its own deprecated option for as long as it has it.
        let deprecated = history.deprecated.as_ref().filter(|_| owner.flag != self.pipeline.flag);
        let warning = match deprecated {
            _ if flag.value != written => Warning::new(format!("option `{written}` was renamed"))
                .with_help(format!("use `{flag}`")),
            Some(note) => Warning::new(format!("option `{flag}` is deprecated")).with_help(note),
            None => return Some(position),
        };
        self.checker.warn(Lint::Deprecated, &warning, bytes);
        Some(position)
    }

    fn report_unused_options(&mut self) {
        let Pipeline { entry, .. } = self.pipeline;
        for (position, OptionDef { flag, history, .. }) in entry.options.iter().enumerate() {
            if self.used.contains(&position) || history.deprecated.is_some() {
                continue;
            }
            let message = format!("no step of `{}` uses the option `{flag}`", entry.flag);
            self.checker
                .diagnostics
                .warning(Lint::UnusedOption, flag.span, message)
                .help(format!("forward it with `${flag}`, test it in an `if`, or remove it"));
        }
    }

    /// Reports `error` at its own place, or else at `bytes`.
    pub fn fail<T>(&mut self, error: &Error, bytes: Range<usize>) -> Option<T> {
        self.checker.report(Severity::Error, error, 0, bytes);
        None
    }
}

/// Whether `value` is `$flag` or `$(…)`. With more behind it, as in `$rows,$columns`, it is neither.
fn is_computed(value: &str) -> bool {
    value.strip_prefix('$').is_some_and(|rest| !rest.contains([',', '$', '{']))
}

/// What the options of a step get from its literals, by their position.
fn literals(given: &Settings, callee: &Entry) -> BTreeMap<usize, Option<Source>> {
    // To clear an optional that is absent anyway would only make it count as given.
    let said = given.iter().filter(|(option, value)| option.assignment(value).is_some());
    let placed = said.filter_map(|(option, value)| {
        let position = callee.options.iter().position(|known| known.flag.value == option.flag)?;
        Some((position, Some(Source::Literal(value.clone()))))
    });
    placed.collect()
}

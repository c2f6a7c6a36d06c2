//! Holds the steps of one pipeline against the definitions. A step is checked as in any pipeline
//! text, and then for what only a declared pipeline has: forwarded options and hooks.

use std::collections::BTreeSet;
use std::ops::Range;

use passgen_runtime::{Error, Warning, suggest};

use super::Parsed;
use super::syntax::{self, Prepared};
use crate::check::pipeline::placement::Place;
use crate::check::pipeline::{ANY, Checker};
use crate::check::values::has_default_in_code;
use crate::diagnostic::{Lint, Severity};
use crate::model::names::is_identifier;
use crate::model::{Anchor, Entry, OptionDef, OptionRef, Step};

pub(super) struct Resolver<'c, 'a> {
    pub checker: &'c mut Checker<'a>,
    /// What has the options that conditions and steps read.
    pub owner: &'a Entry,
    pub prepared: &'c Prepared,
    /// The positions of the pipeline's options that some step reads.
    used: BTreeSet<usize>,
    /// A hook is given all options, and may read any.
    has_hook: bool,
}

/// What the check fills in of a `Pipeline`.
pub(super) struct Resolved {
    pub steps: Vec<Step>,
    pub defaults_in_code: Vec<OptionRef>,
    pub unused: Vec<OptionRef>,
}

/// There is no result after an error.
pub(super) fn check(checker: &mut Checker, parsed: &Parsed) -> Option<Resolved> {
    if parsed.is_refused {
        return None;
    }
    let pipeline = parsed.pipeline(checker.model);
    (checker.text, checker.errors) = (parsed.written(checker.model), 0);
    let anchor = if let Anchor::Operation(name) = &pipeline.anchor { name } else { ANY };
    let mut resolver = Resolver::new(checker, pipeline, &parsed.prepared);
    let steps = resolver.steps(&parsed.steps, Place::root(anchor), &mut None);
    if resolver.checker.errors > 0 {
        return None;
    }
    let unused = resolver.unused_options();
    resolver.report_unused(&unused);
    Some(Resolved { steps, defaults_in_code: resolver.defaults_in_code(), unused })
}

impl<'c, 'a> Resolver<'c, 'a> {
    pub fn new(checker: &'c mut Checker<'a>, owner: &'a Entry, prepared: &'c Prepared) -> Self {
        Self { checker, owner, prepared, used: BTreeSet::new(), has_hook: false }
    }

    /// The options that were read so far, and whose default is code.
    pub fn defaults_in_code(&self) -> Vec<OptionRef> {
        let read = self.used.iter().map(|&position| OptionRef::new(self.owner, position));
        let is_in_code = |option: &OptionDef| !option.code_only && has_default_in_code(option);
        read.filter(|read| is_in_code(read.of(self.owner))).collect()
    }

    /// `required` is the anchor of an earlier pass that is added to the same pass manager.
    pub fn steps(
        &mut self,
        steps: &[syntax::Step],
        place: Place,
        required: &mut Option<&'a str>,
    ) -> Vec<Step> {
        steps.iter().flat_map(|step| self.step(step, place, required)).collect()
    }

    fn step(
        &mut self,
        step: &syntax::Step,
        place: Place,
        required: &mut Option<&'a str>,
    ) -> Vec<Step> {
        match step {
            syntax::Step::Call(call) => {
                Vec::from_iter(self.call(call, place, required).map(Step::Call))
            }
            syntax::Step::Nest { anchor, steps } => {
                let text = &self.prepared.text;
                let nests = syntax::anchors(text, anchor).map(|bytes| {
                    let anchor = &text[bytes.clone()];
                    self.checker.check_nest(anchor, bytes, place);
                    let steps = self.steps(steps, place.within(anchor), &mut None);
                    Step::Nest { anchor: anchor.to_owned(), steps }
                });
                nests.collect()
            }
            syntax::Step::If { test, then, otherwise } => {
                let test = self.test(test);
                let [then, otherwise] = [then, otherwise]
                    .map(|branch| self.steps(branch, place, &mut required.clone()));
                Vec::from_iter(test.map(|test| Step::If { test, then, otherwise }))
            }
            syntax::Step::Hook(bytes) => Vec::from_iter(self.hook(bytes.clone())),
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

    /// The pipeline's own option that is named at `bytes`, which then counts as used.
    pub fn own_option(&mut self, bytes: Range<usize>) -> Option<(OptionRef, &'a OptionDef)> {
        self.find_option(self.owner, bytes).map(|position| self.read(position))
    }

    /// The pipeline's own option at `position`, which then counts as used.
    pub fn read(&mut self, position: usize) -> (OptionRef, &'a OptionDef) {
        self.used.insert(position);
        (OptionRef::new(self.owner, position), &self.owner.options[position])
    }

    /// The position of the option of `owner` that is, or was, called by the text at `bytes`.
    pub fn find_option(&mut self, owner: &Entry, bytes: Range<usize>) -> Option<usize> {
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
        let deprecated = history.deprecated.as_ref().filter(|_| owner.flag != self.owner.flag);
        let warning = match deprecated {
            _ if flag.value != written => Warning::new(format!("option `{written}` was renamed"))
                .with_help(format!("use `{flag}`")),
            Some(note) => Warning::new(format!("option `{flag}` is deprecated")).with_help(note),
            None => return Some(position),
        };
        self.checker.warn(Lint::Deprecated, &warning, bytes);
        Some(position)
    }

    fn unused_options(&self) -> Vec<OptionRef> {
        let unread = (0..self.owner.options.len()).filter(|at| !self.used.contains(at));
        unread.filter(|_| !self.has_hook).map(|at| OptionRef::new(self.owner, at)).collect()
    }

    fn report_unused(&mut self, unused: &[OptionRef]) {
        let entry = self.owner;
        let unused = unused.iter().map(|option| option.of(entry));
        for OptionDef { flag, .. } in unused.filter(|it| it.history.deprecated.is_none()) {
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

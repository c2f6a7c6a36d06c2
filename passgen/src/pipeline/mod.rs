//! Checks pipeline text against definitions, with no compiler built.

pub mod descriptors;
pub mod nesting;
mod placement;

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

use passgen_runtime::{
    Error, Nest, PassCall, PassDescriptor, Pipeline, Settings, Step, Warning, suggest,
};

use self::placement::Place;
use crate::check::{Checked, anchors};
use crate::diagnostic::{Diagnostic, Diagnostics, Severity};
use crate::model::{Anchor, Pass};
use crate::names::cpp_classes::Classes;
use crate::source::{FileId, Span};

const ANY: &str = "any";

pub struct Checker<'a> {
    model: &'a Checked,
    /// The text's place among the sources.
    file: FileId,
    /// Whether the normal form names options that have their default.
    shows_defaults: bool,
    diagnostics: &'a mut Diagnostics,
    /// By current and former flag, with the descriptor once it was needed.
    passes: HashMap<&'a str, (&'a Pass, Option<&'static PassDescriptor>)>,
    /// What a pipeline can be nested under.
    operations: BTreeSet<&'a str>,
}

impl<'a> Checker<'a> {
    pub fn new(
        model: &'a Checked,
        file: FileId,
        shows_defaults: bool,
        diagnostics: &'a mut Diagnostics,
    ) -> Self {
        let mut passes = HashMap::new();
        let mut operations: BTreeSet<_> = Classes::of_anchors(model).names().collect();
        operations.retain(|name| name.contains('.') && !anchors::is_unfit(model, name));
        for (_, pass) in model.passes() {
            passes.extend(pass.flags().map(|flag| (flag.as_str(), (pass, None))));
            if let Anchor::Operation(name) = &pass.anchor
                && (!anchors::is_unfit(model, name) || anchors::may_be_for_pliron(pass))
            {
                operations.insert(name);
            }
        }
        Self { model, file, shows_defaults, diagnostics, passes, operations }
    }

    /// Reports every mistake in `text`, which is to run on a `root`, and returns its normal form.
    pub fn pipeline(&mut self, text: &str, root: &'a str) -> String {
        self.operations.insert(root);
        let pipeline: Pipeline = match text.parse() {
            Ok(pipeline) => pipeline,
            Err(error) => return self.report(Severity::Error, &error, 0, 0..0),
        };
        let (message, span) = match pipeline.steps.as_slice() {
            [Step::Nest(whole)] if [root, ANY].contains(&&*whole.anchor) => {
                return format!(
                    "{}({})",
                    whole.anchor,
                    self.steps(&whole.pipeline, Place::root(root))
                );
            }
            [Step::Nest(whole)] => (
                format!("a pipeline starts at `{root}`, not at `{}`", whole.anchor),
                whole.span.clone(),
            ),
            _ => (format!("a pipeline is wrapped in `{root}(…)`"), 0..text.len()),
        };
        self.steps(&pipeline, Place::root(root));
        let error = Error::new(message).with_help(format!("write `{root}({pipeline})`"));
        self.report(Severity::Error, &error, 0, span)
    }

    fn steps(&mut self, pipeline: &Pipeline, place: Place) -> String {
        let mut required = None;
        let steps = pipeline.steps.iter().map(|step| match step {
            Step::Nest(nest) => self.nest(nest, place),
            Step::Pass(call) => self.call(call, place, &mut required),
        });
        steps.collect::<Vec<_>>().join(",")
    }

    fn nest(&mut self, nest: &Nest, place: Place) -> String {
        let Nest { anchor, span, pipeline, .. } = nest;
        if let Some(warning) = self.check_operation(anchor).or_else(|| place.check_nest(nest)) {
            self.report(Severity::Warning, &warning, 0, span.clone());
        }
        format!("{anchor}({})", self.steps(pipeline, place.within(anchor)))
    }

    /// Notices a name that no pipeline can be nested under.
    fn check_operation(&self, name: &str) -> Option<Warning> {
        if name == ANY || self.operations.contains(name) {
            return None;
        }
        let is_unfit = anchors::is_unfit(self.model, name);
        let help = match suggest::nearest(name, self.operations.iter().copied()) {
            _ if self.passes.contains_key(name) => {
                format!("`{name}` is a pass, whose options go in braces")
            }
            Some(nearest) => format!("did you mean `{nearest}`?"),
            None if is_unfit => "nest under a function or a module".to_owned(),
            None => format!("if it exists, declare it in `[anchor.\"{name}\"]`"),
        };
        let message = if is_unfit {
            format!("MLIR has no `{name}` that is isolated from above, so this can run nothing")
        } else {
            format!("no known operation is called `{name}`, so this may run nothing")
        };
        Some(Warning::new(message).with_help(help))
    }

    /// `required` is the anchor of an earlier pass in the same list.
    fn call(&mut self, call: &PassCall, place: Place, required: &mut Option<&'a str>) -> String {
        let Some((pass, descriptor)) = self.passes.get_mut(call.flag.as_str()) else {
            return self.report(Severity::Error, &self.unknown(&call.flag), 0, call.span.clone());
        };
        let (pass, descriptor) =
            (*pass, *descriptor.get_or_insert_with(|| descriptors::pass(self.model, pass)));

        let mut errors = Vec::from_iter(place.check_pass(pass, descriptor).err());
        let mut warnings =
            Vec::from_iter(descriptor.history.warning("pass", descriptor.flag, &call.flag));
        warnings.extend(place.check_under_any(pass, required));
        let given = Settings::parse_all(descriptor, &call.options, &mut errors, &mut warnings);
        for (severity, found) in [(Severity::Error, errors), (Severity::Warning, warnings)] {
            for error in found {
                self.report(severity, &error, call.options_offset, call.span.clone());
            }
        }

        match self.options(&given).as_str() {
            "" => descriptor.flag.to_owned(),
            options => format!("{}{{{options}}}", descriptor.flag),
        }
    }

    /// In declared order, each in its plain spelling.
    fn options(&self, given: &Settings) -> String {
        let pass = given.pass();
        let defaults =
            pass.options.iter().filter_map(|it| Some(format!("{}={}", it.flag, it.default?)));
        let defaults = defaults.collect::<Vec<_>>().join(" ");
        let defaults = Settings::parse_all(pass, &defaults, &mut Vec::new(), &mut Vec::new());
        let assignments = pass.options.iter().filter_map(|option| {
            let [given, default] = [given, &defaults].map(|settings| {
                settings.iter().find(|(it, _)| it.flag == option.flag).map(|(_, value)| value)
            });
            let value =
                given.or(default).filter(|it| self.shows_defaults || Some(*it) != default)?;
            option.assignment(value)
        });
        assignments.collect::<Vec<_>>().join(" ")
    }

    fn unknown(&self, flag: &str) -> Error {
        let mut removed = self.model.groups.iter().flat_map(|group| &group.removed_passes);
        if let Some(removed) = removed.find(|it| it.flag.value == flag) {
            return descriptors::removed(removed).error("pass");
        }
        let help = if self.operations.contains(flag) {
            format!("`{flag}` is an operation; nest passes under it: `{flag}(…)`")
        } else {
            suggest::advice(flag, "passes", self.model.passes().map(|(_, it)| it.flag.as_str()))
        };
        Error::new(format!("no pass is called `{flag}`")).with_help(help)
    }

    /// Places `error` in the whole text, given the `offset` of the part that it came from, or else
    /// at `fallback`. Returns the empty normal form of what it is about.
    fn report(
        &mut self,
        severity: Severity,
        error: &Error,
        offset: usize,
        fallback: Range<usize>,
    ) -> String {
        let bytes = error.span().map_or(fallback, |it| it.start + offset..it.end + offset);
        let diagnostic =
            Diagnostic::new(severity, Some(Span::new(self.file, bytes)), error.message());
        self.diagnostics.push(diagnostic).help = error.help().map(str::to_owned);
        String::new()
    }
}

//! Checks pipeline text against definitions, with no compiler built.

pub mod descriptors;
pub mod nesting;
mod options;
mod placement;

use std::collections::{BTreeSet, HashMap};
use std::mem;
use std::ops::Range;
use std::rc::Rc;

use passgen_runtime::{Error, Nest, PassCall, Pipeline, Settings, Step, Warning, suggest};

use self::options::Signature;
use self::placement::Place;
use crate::check::{Checked, Found, Origin, anchors};
use crate::diagnostic::{Diagnostic, Diagnostics, Lint, Severity};
use crate::model::{Anchor, Builtin, Removed, Scalar};
use crate::source::{FileId, Span};
use crate::upstream::classes::Classes;
use crate::upstream::passes::{self, InnerPipeline};

const ANY: &str = "any";
/// How deep pipelines within options are followed. Each level reads its text again.
const MOST_INNER_PIPELINES: usize = 4;

pub struct Checker<'a> {
    model: &'a Checked,
    /// The text's place among the sources.
    file: FileId,
    /// Whether the normal form names options that have their default.
    shows_defaults: bool,
    diagnostics: &'a mut Diagnostics,
    /// By current flag, for each pass that was named so far.
    signatures: HashMap<&'a str, Rc<Signature<'a>>>,
    removed: HashMap<&'a str, &'a Removed>,
    /// What a pipeline can be nested under.
    operations: BTreeSet<&'a str>,
    /// The place of each option text that holds the pipeline being checked, outermost first.
    holders: Vec<Range<usize>>,
    /// Whether the pipeline being checked is in a string that one of MLIR's passes may never read.
    is_read_by_mlir: bool,
}

impl<'a> Checker<'a> {
    pub fn new(
        model: &'a Checked,
        file: FileId,
        shows_defaults: bool,
        diagnostics: &'a mut Diagnostics,
    ) -> Self {
        let mut operations: BTreeSet<_> = Classes::of_anchors(model).names().collect();
        operations.retain(|name| name.contains('.') && !anchors::is_unfit(model, name));
        for (_, pass) in model.passes() {
            if let Anchor::Operation(name) = &pass.anchor
                && (!anchors::is_unfit(model, name) || anchors::may_be_for_pliron(pass))
            {
                operations.insert(name);
            }
        }
        let removed = model.groups.iter().flat_map(|group| &group.removed_passes);
        let removed = removed.map(|pass| (pass.flag.as_str(), pass)).collect();
        let (signatures, holders) = Default::default();
        Self {
            model,
            file,
            shows_defaults,
            diagnostics,
            signatures,
            removed,
            operations,
            holders,
            is_read_by_mlir: false,
        }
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
                if whole.pipeline.steps.is_empty() && !text.contains("()") {
                    let warning = Warning::new("MLIR refuses white space as a pipeline")
                        .with_help(format!("write `{}()`", whole.anchor));
                    self.warn(Lint::EmptyPipeline, &warning, whole.span.clone());
                }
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
        steps.filter(|step| !step.is_empty()).collect::<Vec<_>>().join(",")
    }

    fn nest(&mut self, nest: &Nest, place: Place) -> String {
        let Nest { anchor, span, pipeline, .. } = nest;
        if let Some(warning) = self.check_operation(anchor) {
            self.warn(Lint::UnknownOperation, &warning, span.clone());
        } else if let Some(warning) = place.check_nest(nest) {
            self.warn(Lint::RunsNothing, &warning, span.clone());
        }
        if pipeline.steps.is_empty() {
            let warning = Warning::new(format!("MLIR refuses `{anchor}()` with no pass in it"))
                .with_help("leave it out");
            self.warn(Lint::EmptyPipeline, &warning, span.clone());
        }
        match self.steps(pipeline, place.within(anchor)).as_str() {
            "" => String::new(),
            steps => format!("{anchor}({steps})"),
        }
    }

    /// Warns of a name that no pipeline can be nested under.
    fn check_operation(&mut self, name: &str) -> Option<Warning> {
        if name == ANY || self.operations.contains(name) {
            return None;
        }
        let is_unfit = anchors::is_unfit(self.model, name);
        let known = self.diagnostics.may_search().then(|| self.operations.iter().copied());
        let help = match known.and_then(|known| suggest::nearest(name, known)) {
            _ if self.model.find(name).is_some() => {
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
        // A flag that the project has removed stays removed, even if MLIR has it too.
        let found = self.model.find(&call.flag).filter(|found| {
            matches!(found.origin, Origin::Own) || !self.removed.contains_key(call.flag.as_str())
        });
        let Some(Found { pass, .. }) = found else {
            let error = self.unknown(&call.flag);
            return self.report(Severity::Error, &error, 0, call.span.clone());
        };
        let signature = self.signatures.entry(&pass.flag);
        let signature =
            signature.or_insert_with(|| Signature::new(self.model, pass).into()).clone();
        let descriptor = signature.descriptor;

        let mut warnings =
            Vec::from_iter(descriptor.history.warning("pass", descriptor.flag, &call.flag));
        if let Some(warning) = place.check_under_any(pass, required) {
            self.warn(Lint::RunsNothing, &warning, call.span.clone());
        }
        let (mut errors, mut normal) = (Vec::new(), String::new());
        let given = Settings::parse_all(descriptor, &call.options, &mut errors, &mut warnings);
        if errors.is_empty() {
            errors.extend(given.missing().map(|option| option.missing(descriptor.flag)));
        }
        if errors.is_empty() {
            normal =
                signature.normal_form(&call.options, &given, self.shows_defaults, &mut warnings);
        }
        errors.extend(place.check_pass(pass, descriptor).err());
        let warnings =
            warnings.iter().map(|found| (Severity::Warning(Lint::of_text(found)), found));
        for (severity, found) in errors.iter().map(|found| (Severity::Error, found)).chain(warnings)
        {
            self.report(severity, found, call.options_offset, call.span.clone());
        }

        self.holders.push(call.options_offset..call.options_offset + call.options.len());
        for (_, text) in given.pipelines() {
            // Reading the option has parsed the text once already.
            self.steps(&text.parse().unwrap_or_default(), Place::root(ANY));
        }
        let was_read_by_mlir = mem::replace(&mut self.is_read_by_mlir, true);
        for option in pass
            .options
            .iter()
            .filter(|option| option.ty.scalar != Scalar::Builtin(Builtin::Pipeline))
        {
            let Some(kind) = passes::inner_pipeline(pass, option) else { continue };
            let values = given.iter().filter(|(given, _)| given.flag == *option.flag);
            for text in values.flat_map(|(_, value)| &value.items) {
                self.inner_pipeline(text, kind, place);
            }
        }
        self.is_read_by_mlir = was_read_by_mlir;
        self.holders.pop();
        normal
    }

    /// Checks the `text` of an option, for a pass that stands at `place`.
    fn inner_pipeline(&mut self, text: &str, kind: InnerPipeline, place: Place) {
        let parsed = if self.holders.len() > MOST_INNER_PIPELINES {
            Err(Error::new(format!(
                "pipelines are checked only {MOST_INNER_PIPELINES} options deep"
            )))
        } else {
            text.parse::<Pipeline>()
        };
        match (parsed, kind) {
            (Err(error), _) => self.report(Severity::Warning(Lint::InnerPipeline), &error, 0, 0..0),
            (Ok(pipeline), InnerPipeline::Here) => self.steps(&pipeline, place),
            (Ok(pipeline), InnerPipeline::Anywhere) => self.steps(&pipeline, Place::root(ANY)),
            (Ok(pipeline), InnerPipeline::Wrapped) => {
                let [Step::Nest(whole)] = pipeline.steps.as_slice() else {
                    let warning = Warning::new(format!("MLIR refuses `{text}` without an anchor"))
                        .with_help(format!("wrap it, as in `func.func({text})`"));
                    self.warn(Lint::InnerPipeline, &warning, 0..0);
                    return;
                };
                if let Some(warning) = self.check_operation(&whole.anchor) {
                    self.warn(Lint::UnknownOperation, &warning, 0..0);
                }
                self.steps(&whole.pipeline, Place::root(&whole.anchor))
            }
        };
    }

    fn unknown(&mut self, flag: &str) -> Error {
        if let Some(removed) = self.removed.get(flag) {
            return descriptors::removed(removed).error("pass");
        }
        let error = Error::new(format!("no pass is called `{flag}`"));
        if self.operations.contains(flag) {
            error.with_help(format!("`{flag}` is an operation; nest passes under it: `{flag}(…)`"))
        } else if self.diagnostics.may_search() {
            error.with_help(suggest::advice(flag, "passes", self.model.flags()))
        } else {
            error
        }
    }

    fn warn(&mut self, lint: Lint, warning: &Warning, bytes: Range<usize>) {
        self.report(Severity::Warning(lint), warning, 0, bytes);
    }

    /// Places `error` in the whole text, given the `offset` of the part that it came from, or else
    /// at `fallback`. Returns an empty text, to stand for the faulty part in the normal form.
    fn report(
        &mut self,
        severity: Severity,
        error: &Error,
        offset: usize,
        fallback: Range<usize>,
    ) -> String {
        let bytes = error.span().map_or(fallback, |part| part.start + offset..part.end + offset);
        // Unquoting moved the text of an inner pipeline, and MLIR may never come to run it.
        let (severity, bytes) = match self.holders.first() {
            Some(holder) if severity == Severity::Error && self.is_read_by_mlir => {
                (Severity::Warning(Lint::InnerPipeline), holder.clone())
            }
            Some(holder) => (severity, holder.clone()),
            None => (severity, bytes),
        };
        let diagnostic =
            Diagnostic::new(severity, Some(Span::new(self.file, bytes)), error.message());
        self.diagnostics.push(diagnostic).help = error.help().map(str::to_owned);
        String::new()
    }
}

//! Checks pipeline text against definitions, with no compiler built.

pub mod declared;
pub mod descriptors;
mod expand;
pub mod flags;
mod frame;
mod in_tool;
pub mod nesting;
mod options;
pub mod order;
pub mod placement;
pub mod samples;

use std::collections::{BTreeSet, HashMap};
use std::mem;
use std::ops::Range;
use std::rc::Rc;

use passgen_runtime::{
    Error, Nest, OptionDescriptor, PassCall, Pipeline, Settings, Step, Warning, suggest,
};

use self::frame::Frame;
use self::options::Signature;
use self::placement::Place;
use crate::check::{Checked, Found, Origin, anchors};
use crate::diagnostic::{Diagnostics, Lint, Severity};
use crate::model::{Builtin, Removed, Scalar};
use crate::source::Excerpt;
use crate::upstream::passes::{self, InnerPipeline};

pub const ANY: &str = "any";

/// How deep pipelines within options are followed. Each level reads its text again.
const MOST_INNER_PIPELINES: usize = 4;

/// How a normal form is written.
#[derive(Clone, Copy, Default)]
pub struct Style {
    /// Whether it names the options that have their default.
    pub shows_defaults: bool,
    /// Whether it has the steps of each declared pipeline in place of that pipeline.
    pub expands: bool,
    pub hooks: Hooks,
}

/// What an expansion makes of a hook.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Hooks {
    #[default]
    Refused,
    /// It is `@name`.
    Named,
    /// Likewise, but a pipeline that the tool of `--opt` has stays whole if it reaches one.
    LeftToTool,
}

pub struct Checker<'a> {
    model: &'a Checked,
    /// The text that is being checked.
    text: &'a Excerpt,
    style: Style,
    /// How many errors the text has so far.
    errors: usize,
    expansion: expand::Progress,
    diagnostics: &'a mut Diagnostics,
    /// By current flag, for each pass that was named so far.
    signatures: HashMap<(Origin, &'a str), Rc<Signature<'a>>>,
    removed: HashMap<&'a str, &'a Removed>,
    /// What a pipeline can be nested under.
    operations: BTreeSet<&'a str>,
    /// The place of each option text that holds the pipeline being checked, outermost first.
    holders: Vec<Range<usize>>,
    /// Whether the pipeline being checked is in a string that one of MLIR's passes may never read.
    is_read_by_mlir: bool,
    /// Whether the text is the steps of a declared pipeline, and not what a tool is given.
    is_declared: bool,
}

impl<'a> Checker<'a> {
    pub fn new(model: &'a Checked, text: &'a Excerpt, diagnostics: &'a mut Diagnostics) -> Self {
        let removed = model.groups.iter().flat_map(|group| &group.removed_passes);
        let removed = removed.map(|pass| (pass.flag.as_str(), pass)).collect();
        let (signatures, holders) = Default::default();
        let (style, errors, expansion) = Default::default();
        Self {
            model,
            text,
            style,
            errors,
            expansion,
            diagnostics,
            signatures,
            removed,
            operations: nesting::operation_names(model),
            holders,
            is_read_by_mlir: false,
            is_declared: false,
        }
    }

    /// Reports every mistake in the text, which is to run on a `root`, and returns its normal form.
    pub fn pipeline(&mut self, root: &'a str, style: Style) -> String {
        let text: &str = self.text;
        self.style = style;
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
        self.check_nest(anchor, span.clone(), place);
        if pipeline.steps.is_empty() {
            let warning = Warning::new(format!("MLIR refuses `{anchor}()` with no pass in it"))
                .with_help("leave it out");
            self.warn(Lint::EmptyPipeline, &warning, span.clone());
        }
        nesting::nested(anchor, &self.steps(pipeline, place.within(anchor)))
    }

    /// Warns of a nest under `anchor`, which is written at `bytes`, if it may run nothing.
    fn check_nest(&mut self, anchor: &str, bytes: Range<usize>, place: Place) {
        if let Some(warning) = self.check_operation(anchor) {
            self.warn(Lint::UnknownOperation, &warning, bytes);
        } else if let Some(warning) = place.check_nest(self.model, anchor) {
            self.warn(Lint::RunsNothing, &warning, bytes);
        }
    }

    /// Warns of a name that no pipeline can be nested under.
    fn check_operation(&mut self, name: &str) -> Option<Warning> {
        if name == ANY
            || self.operations.contains(name)
            || nesting::is_in_open_dialect(self.model, name)
        {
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
            None => format!(
                "if it exists, give its ODS file with `--known`, or declare it in `[anchor.\"{name}\"]`"
            ),
        };
        let message = if self.model.catalog.operations.contains_key(name) {
            format!("`{name}` is not isolated from above, so this can run nothing")
        } else if is_unfit {
            format!("MLIR has no `{name}` that is isolated from above, so this can run nothing")
        } else {
            format!("no known operation is called `{name}`, so this may run nothing")
        };
        Some(Warning::new(message).with_help(help))
    }

    /// Checks one step of plain pipeline text, and returns its normal form.
    fn call(&mut self, call: &PassCall, place: Place, required: &mut Option<&'a str>) -> String {
        let earlier_errors = self.errors;
        let Some((signature, given)) = self.check_call(call, &[], place, required) else {
            return String::new();
        };
        if self.errors > earlier_errors {
            return String::new();
        }
        if signature.unsure_repeat(&call.options).is_some() {
            return nesting::call(signature.found.entry(), &call.options);
        }
        if self.style.expands && self.holders.is_empty() {
            let expanded = self.expanded_whole(&signature, &given);
            // The error may be about any of the steps, none of which is in this text.
            return expanded.unwrap_or_else(|error| {
                self.report(Severity::Error, &error.at(call.span.clone()), 0, 0..0)
            });
        }
        let mut warnings = Vec::new();
        let normal =
            signature.normal_form(&call.options, &given, self.style.shows_defaults, &mut warnings);
        self.report_all(call, &[], &warnings);
        normal
    }

    /// What is known of the pass or pipeline that `flag` means.
    fn signature(&mut self, flag: &str) -> Option<Rc<Signature<'a>>> {
        // A flag that the project has removed stays removed, even if MLIR has it too.
        let is_removed = self.removed.contains_key(flag);
        let found =
            self.model.find(flag).filter(|found| found.origin == Origin::Own || !is_removed);
        found.map(|found| self.signature_of(found))
    }

    fn signature_of(&mut self, found: Found<'a>) -> Rc<Signature<'a>> {
        let signature = self.signatures.entry((found.origin, &found.entry().flag));
        signature.or_insert_with(|| Signature::new(self.model, found).into()).clone()
    }

    /// Checks what `call` names, where it stands and its options, which it returns as far as they
    /// could be read. A declared pipeline has `forwarded` a value to further options. `required` is
    /// the anchor of an earlier pass in the same list.
    fn check_call(
        &mut self,
        call: &PassCall,
        forwarded: &[&str],
        place: Place,
        required: &mut Option<&'a str>,
    ) -> Option<(Rc<Signature<'a>>, Settings)> {
        let Some(signature) = self.signature(&call.flag) else {
            let error = self.unknown(&call.flag);
            self.report(Severity::Error, &error, 0, call.span.clone());
            return None;
        };
        let span = self.text.span(self.holders.first().unwrap_or(&call.span).clone());
        if self.model.is_ambiguous(&call.flag, span, self.diagnostics) {
            self.errors += 1;
            return None;
        }
        let is_a_step = self.is_declared && self.holders.is_empty();
        if signature.found.callee.is_private()
            && !(is_a_step && signature.found.origin == Origin::Own)
        {
            self.report(Severity::Error, &private(&call.flag), 0, call.span.clone());
            return None;
        }
        self.check_in_tool(call, signature.found, forwarded);
        let (entry, descriptor) = (signature.found.entry(), signature.descriptor);
        let renamed =
            descriptor.history.warning(signature.found.callee.noun(), descriptor.flag, &call.flag);
        let (mut errors, mut warnings) = (Vec::new(), Vec::from_iter(renamed));
        if let Some(warning) = place.check_under_any(self.model, entry, required) {
            self.warn(Lint::RunsNothing, &warning, call.span.clone());
        }
        let given = Settings::parse_all(descriptor, &call.options, &mut errors, &mut warnings);
        if self.is_declared {
            // In steps, a value that swallows the next option is never what was meant.
            errors.extend(warnings.extract_if(.., |warning| !warning.is_deprecation()));
            errors.extend(signature.unsure_repeat(&call.options));
        }
        let is_forwarded = |option: &OptionDescriptor| {
            forwarded
                .iter()
                .any(|flag| option.flag == *flag || option.history.former_flags.contains(flag))
        };
        if errors.is_empty() {
            // Text cannot give a code-only option, so the tool that registers the pass does.
            let is_for_here = |option: &&OptionDescriptor| is_a_step || !option.code_only;
            let missing =
                given.missing().filter(is_for_here).filter(|option| !is_forwarded(option));
            errors.extend(missing.map(|option| option.missing(descriptor.flag)));
        }
        if errors.is_empty() && !signature.found.entry().rules.is_empty() {
            errors.extend(Frame::new(self.model, &signature, &given).check_rules(forwarded).err());
        }
        let is_unset = |option: &&OptionDescriptor| {
            given.get(option.flag).is_none() && option.default.is_none() && !is_forwarded(option)
        };
        let unset = descriptor.options.iter().filter(is_unset);
        for option in unset.filter(|option| passes::is_unprintable(descriptor.flag, option.flag)) {
            let (pass, option) = (descriptor.flag, option.flag);
            let warning =
                Warning::new(format!("MLIR may crash when it prints `{pass}` with no `{option}`"))
                    .with_help(format!(
                        "give `{option}` a value, since its default is not in its enum"
                    ));
            self.warn(Lint::DefaultNotInEnum, &warning, call.span.clone());
        }
        errors.extend(place.check_pass(self.model, entry, descriptor).err());
        self.report_all(call, &errors, &warnings);

        self.holders.push(call.options_offset..call.options_offset + call.options.len());
        for (_, text) in given.pipelines() {
            // Reading the option has parsed the text once already.
            self.steps(&text.parse().unwrap_or_default(), Place::root(ANY));
        }
        let was_read_by_mlir = mem::replace(&mut self.is_read_by_mlir, true);
        for option in entry
            .options
            .iter()
            .filter(|option| option.ty.scalar != Scalar::Builtin(Builtin::Pipeline))
        {
            let Some(kind) = passes::inner_pipeline(entry, option) else { continue };
            let values = given.iter().filter(|(given, _)| given.flag == *option.flag);
            for text in values.flat_map(|(_, value)| &value.items) {
                self.inner_pipeline(text, kind, place);
            }
        }
        self.is_read_by_mlir = was_read_by_mlir;
        self.holders.pop();
        Some((signature, given))
    }

    /// Reports what the runtime found in the option text of `call`.
    fn report_all(&mut self, call: &PassCall, errors: &[Error], warnings: &[Warning]) {
        let errors = errors.iter().map(|error| (Severity::Error, error));
        let warnings =
            warnings.iter().map(|found| (Severity::Warning(Lint::of_text(found)), found));
        for (severity, found) in errors.chain(warnings) {
            self.report(severity, found, call.options_offset, call.span.clone());
        }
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
        if self.operations.contains(flag) {
            return Error::new(format!("no pass is called `{flag}`"))
                .with_help(format!("`{flag}` is an operation; nest passes under it: `{flag}(…)`"));
        }
        self.model.unknown_flag(flag, self.diagnostics.may_search())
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
        self.errors += usize::from(severity == Severity::Error);
        self.diagnostics.report(severity, Some(self.text.span(bytes)), error);
        String::new()
    }
}

/// Reports `error` at its place in `written`, or at the whole if it has none.
fn report_in(written: &Excerpt, error: &Error, diagnostics: &mut Diagnostics) {
    let span = error.span().map_or(written.text.span, |bytes| written.span(bytes));
    diagnostics.report(Severity::Error, Some(span), error);
}

fn private(flag: &str) -> Error {
    Error::new(format!("the pipeline `{flag}` is private"))
        .with_help("only a step of another pipeline in its project can name it, and not in quotes")
}

/// The error of the first rule of `found` that the options `given` break.
pub fn check_rules(model: &Checked, found: Found, given: &Settings) -> Result<(), Error> {
    Frame::new(model, &Signature::new(model, found), given).check_rules(&[])
}

//! Finds what C++ cannot honour: names that it cannot use, fragments of C++ that are wrong, and
//! anchors or dialects that have no class.

mod fragments;
mod names;
mod steps;

use passgen_runtime::suggest;

pub use self::steps::check as steps;
use super::names::{dialect_classes, parent_class};
use crate::check::Checked;
use crate::diagnostic::{Diagnostics, Lint};
use crate::model::{Entry, Group, Implementation, OptionDef, Pass};
use crate::source::Text;
use crate::targets::Job;
use crate::upstream::classes::Classes;

/// Reports the definitions that are wrong in C++.
pub fn definitions(model: &Checked, diagnostics: &mut Diagnostics) {
    for (_, pass) in model.passes() {
        fragments::pass(model, pass, diagnostics);
        check_constructor(pass, diagnostics);
    }
    for option in model.option_lists().flatten() {
        fragments::option(model, option, diagnostics);
    }
    model.enums.iter().for_each(|declared| fragments::enumeration(declared, diagnostics));
    names::check(model, diagnostics);
}

fn check_constructor(pass: &Pass, diagnostics: &mut Diagnostics) {
    if let (Some(constructor), Some(option)) =
        (&pass.cpp.constructor, pass.options.iter().find(|it| !it.code_only))
    {
        let message = format!("this constructor hides the options of `{}`", pass.flag);
        diagnostics
            .warning(Lint::ConstructorHidesOptions, constructor.span, message)
            .related(option.flag.span, "no generated C++ create function can set this")
            .help("remove it, and create functions with and without options are generated");
    }
}

/// Whether the run fails without C++ for `entry`. What is written in Rust or read from a tool needs
/// none, unless C++ was asked for by name.
pub fn is_required(job: Job, entry: &Entry) -> bool {
    job.settings.targets.is_named
        || (entry.implementation != Implementation::Rust && !entry.is_from_tool)
}

/// Whether the run writes C++ for `group`.
pub fn is_written(job: Job, group: &Group) -> bool {
    // A tool may have added an option to a file's pass.
    let mut options = group.entries().flat_map(|entry| &entry.options);
    group.tool.is_none()
        && !options.any(OptionDef::has_unknown_default)
        // C++ brings a header, whose functions the crate of a Rust pass must then define.
        && group.entries().all(|entry| is_required(job, entry) || job.model.has_c_api(group))
        && group.passes.iter().all(|pass| is_required(job, pass) || has_classes(job.model, pass))
        && (group.pipelines.iter())
            .all(|found| is_required(job, found) || steps::unknown_defaults(found).next().is_none())
}

/// Reports each tool among the inputs, for a run that asks for C++ by name.
pub fn tools(model: &Checked, diagnostics: &mut Diagnostics) {
    for tool in model.groups.iter().filter_map(|group| group.tool.as_ref()) {
        let message = format!("`{}` does not tell the C++ names of its passes", tool.program);
        let help = "to name them in the steps of your own pipelines, give the tool to `--known`";
        diagnostics.error_near(None, message).help(help);
    }
}

/// Whether [`classes`] would report nothing.
pub fn has_classes(model: &Checked, pass: &Pass) -> bool {
    parent_class(model, pass).is_ok() && dialect_classes(model, pass).iter().all(Result::is_ok)
}

/// Reports the anchor and each dialect of `pass` for which no C++ class is known.
pub fn classes(model: &Checked, pass: &Pass, diagnostics: &mut Diagnostics) {
    if let Err(anchor) = parent_class(model, pass) {
        report_no_class("anchor", anchor, Classes::of_anchors(model), diagnostics);
    }
    for dialect in dialect_classes(model, pass).into_iter().filter_map(Result::err) {
        report_no_class("dialect", &dialect, Classes::of_dialects(model), diagnostics);
    }
}

fn report_no_class(table: &str, name: &Text, known: Classes, diagnostics: &mut Diagnostics) {
    let key = format!("add `[{table}.{:?}]` with `cpp.type = \"::your::Class\"`", name.value);
    let help = match suggest::nearest(name, known.names()) {
        Some(meant) => format!("did you mean `{meant}`? If not, {key}"),
        None => key,
    };
    diagnostics
        .error(name.span, format!("no C++ class is known for the {table} `{name}`"))
        .help(help);
}

//! Finds what is a sound definition, but cannot be said in C++.

use passgen_runtime::suggest;

use super::Checked;
use crate::diagnostic::Diagnostics;
use crate::model::{Group, Implementation, Pass};
use crate::names::cpp;
use crate::names::cpp_classes::Classes;
use crate::source::Text;

/// Reports what C++ cannot honour, and returns the groups that it can. Unless C++ `is_requested` by
/// name, a pass that is written in Rust need have no C++ spelling, and its group is then left out.
pub fn groups<'a>(
    model: &'a Checked,
    is_requested: bool,
    diagnostics: &mut Diagnostics,
) -> Vec<&'a Group> {
    let mut groups = Vec::new();
    for group in &model.groups {
        let mut is_spelled = true;
        for pass in &group.passes {
            let is_required = is_requested || pass.implementation != Implementation::Rust;
            let report = if is_required { &mut *diagnostics } else { &mut Diagnostics::default() };
            is_spelled &= check(model, pass, report);
            // C++ brings a header, whose functions the crate of a Rust pass must then define.
            is_spelled &= is_required || model.has_c_api(group);
        }
        groups.extend(is_spelled.then_some(group));
    }
    groups
}

/// Whether C++ can honour all of `pass`.
pub fn check(model: &Checked, pass: &Pass, diagnostics: &mut Diagnostics) -> bool {
    let mut is_spelled = true;
    if let Err(anchor) = cpp::parent_class(model, pass) {
        no_class("anchor", anchor, Classes::of_anchors(model), diagnostics);
        is_spelled = false;
    }
    for dialect in cpp::dialect_classes(model, pass).into_iter().filter_map(Result::err) {
        no_class("dialect", dialect, Classes::of_dialects(model), diagnostics);
        is_spelled = false;
    }
    is_spelled
}

fn no_class(table: &str, name: &Text, known: Classes, diagnostics: &mut Diagnostics) {
    let key = format!("add `[{table}.{:?}]` with `cpp.type = \"::your::Class\"`", name.value);
    let help = match suggest::nearest(name, known.names()) {
        Some(meant) => format!("did you mean `{meant}`? If not, {key}"),
        None => key,
    };
    diagnostics
        .error(name.span, format!("no C++ class is known for the {table} `{name}`"))
        .help(help);
}

//! Finds passes that MLIR can never run, because their anchor is not isolated from above. MLIR
//! itself says so only when a pipeline meets such an operation.

use passgen_runtime::suggest;

use crate::cpp_text;
use crate::diagnostic::{Diagnostics, Lint};
use crate::model::{Anchor, Entry, Implementation, Model, Pass};
use crate::source::Text;
use crate::upstream::classes::{self, Classes};
use crate::upstream::operations;

/// The dialects that pliron has too, but with other operations than MLIR's.
const SHARED_WITH_PLIRON: [&str; 2] = ["builtin.", "llvm."];

/// Warns of each unfit anchor. It is no error, since a later MLIR or a fork may differ.
pub fn check(model: &Model, diagnostics: &mut Diagnostics) {
    for (_, pass) in model.passes().filter(|(_, pass)| !pass.is_from_tool) {
        check_name(model, pass, diagnostics);
        let Some(anchor) = unfit_anchor(model, pass) else { continue };
        let has_record = model.catalog.operations.contains_key(anchor.as_str());
        let reason = if has_record {
            "it is not isolated from above"
        } else {
            "MLIR has no such operation that is isolated from above"
        };
        let message = format!("`{}` cannot run on `{anchor}`: {reason}", pass.flag);
        let isolated = operations::isolated(model).map(|operation| operation.name.as_str());
        let help = match suggest::nearest(&anchor, isolated).filter(|_| !has_record) {
            Some(meant) => format!("did you mean `{meant}`?"),
            None => format!("run on a function or a module, and walk to each `{anchor}` in it"),
        };
        diagnostics.warning(Lint::AnchorNotIsolated, anchor.span, message).help(help);
    }
}

/// Warns of an anchor that is missing from a dialect whose ODS records are known.
fn check_name(model: &Model, pass: &Pass, diagnostics: &mut Diagnostics) {
    let Anchor::Operation(name) = &pass.anchor else { return };
    let is_declared = Classes::of_anchors(model).class(name).is_some();
    if is_declared || is_unfit(model, name) || may_be_for_pliron(pass) {
        return;
    }
    let dialect = name.split('.').next();
    let recorded = model.catalog.operations.values();
    let siblings: Vec<_> =
        recorded.filter(|known| known.name.split('.').next() == dialect).collect();
    if !siblings.is_empty() {
        let isolated = siblings.iter().filter(|known| known.is_isolated);
        let help = suggest::advice(name, "anchors", isolated.map(|known| known.name.as_str()));
        let message = format!("no known operation is called `{name}`");
        diagnostics.warning(Lint::UnknownOperation, name.span, message).help(help);
    }
}

/// Whether `operation` is known to be unfit as an anchor. A project's operation with no ODS record
/// is trusted.
pub fn is_unfit(model: &Model, operation: &str) -> bool {
    match operations::named(model, operation) {
        Some(known) => !known.is_isolated,
        None => classes::is_in_mlir_dialect(model, operation),
    }
}

/// Whether `pass` has an anchor that pliron may know, whatever MLIR says of that name.
pub fn may_be_for_pliron(pass: &Entry) -> bool {
    let Anchor::Operation(name) = &pass.anchor else { return false };
    pass.implementation == Implementation::Rust
        && SHARED_WITH_PLIRON.iter().any(|dialect| name.starts_with(dialect))
}

/// The operation's name or, where the definition gives only that, its C++ class.
fn unfit_anchor(model: &Model, pass: &Pass) -> Option<Text> {
    if let Anchor::Operation(name) = &pass.anchor {
        return (!may_be_for_pliron(pass) && is_unfit(model, name)).then(|| name.clone());
    }
    let base = pass.cpp.base.as_ref()?;
    let ("OperationPass", class) = cpp_text::base_class(base)? else { return None };
    let is_unfit = Classes::of_anchors(model).name(class).is_none()
        && classes::is_in_mlir_namespace(model, class);
    is_unfit.then(|| base.span.holding(class.to_owned()))
}

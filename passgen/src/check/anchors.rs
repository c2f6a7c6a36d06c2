//! Finds passes that MLIR can never run, because their anchor is not isolated from above. MLIR
//! itself says so only when a pipeline meets such an operation.

use passgen_runtime::suggest;

use crate::cpp_text;
use crate::diagnostic::{Diagnostics, Lint};
use crate::model::{Anchor, Entry, Implementation, Model, Pass};
use crate::source::Text;
use crate::upstream::classes::{self, Classes};
use crate::upstream::operations::Operation;

/// The dialects that pliron has too, but with other operations than MLIR's.
const SHARED_WITH_PLIRON: [&str; 2] = ["builtin.", "llvm."];

/// Warns of each unfit anchor. It is no error, since a later MLIR or a fork may differ.
pub fn check(model: &Model, diagnostics: &mut Diagnostics) {
    for (_, pass) in model.passes() {
        let Some(anchor) = unfit_anchor(model, pass) else { continue };
        let message = format!(
            "`{}` cannot run on `{anchor}`: MLIR has no such operation that is isolated from above",
            pass.flag
        );
        let isolated = Operation::all().map(|operation| operation.name);
        let help = match suggest::nearest(&anchor, isolated) {
            Some(meant) => format!("did you mean `{meant}`?"),
            None => format!("run on a function or a module, and walk to each `{anchor}` in it"),
        };
        diagnostics.warning(Lint::AnchorNotIsolated, anchor.span, message).help(help);
    }
}

/// Whether `operation` is known to be unfit as an anchor. A project's own operations are trusted.
pub fn is_unfit(model: &Model, operation: &str) -> bool {
    Operation::named(operation).is_none() && classes::is_in_mlir_dialect(model, operation)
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

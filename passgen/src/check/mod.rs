//! Finds the mistakes that hold in every language, whichever reader a model came from. What only
//! one language cannot honour is for that language's target to report.

pub mod anchors;
mod checked;
mod compiler;
mod definitions;
mod duplicates;
mod levels;
mod limits;
mod lookup;
pub mod pipeline;
mod runs;
mod scope;
mod spelling;
mod types;
mod unknown;
mod values;

pub use checked::Checked;
pub use duplicates::check_group_names;
pub use lookup::Found;
pub use scope::Scope;
pub use spelling::is_dialect_or_operation;
use types::Declared;
pub use types::Item;
pub use values::misfit;

use crate::diagnostic::Diagnostics;
pub use crate::model::Origin;
use crate::model::{Host, Model};
use crate::upstream::pliron;

/// Reports every mistake, and fills in the defaults that were left out.
///
/// The result is fit for the targets' checks, and for their emitters if nobody reported an error.
/// It is `None` only for a model past a limit, on which further checks might not end.
pub fn check(mut model: Model, host: Host, diagnostics: &mut Diagnostics) -> Option<Checked> {
    let declared = Declared::new(&model);
    limits::check(&model, diagnostics)?;
    levels::apply(&model, &mut diagnostics.policy);
    values::check(&mut model, &declared, diagnostics);
    definitions::check(&model, diagnostics);
    duplicates::check(&model, diagnostics);
    if host == Host::Mlir {
        anchors::check(&model, diagnostics);
    } else if model.pipelines().next().is_some() {
        model.known.get_or_insert_default().groups.push(pliron::group());
    }
    let mut checked = Checked::new(model, declared, Origin::Own);
    pipeline::declared::check(&mut checked, diagnostics);
    runs::check(&mut checked, diagnostics);
    pipeline::order::check(&checked, diagnostics);
    Some(checked)
}

/// Only fills in defaults, for a model that must be emitted whatever its mistakes.
pub fn accept(model: Model) -> Checked {
    accept_from(Origin::Own, model)
}

fn accept_from(origin: Origin, mut model: Model) -> Checked {
    let declared = Declared::new(&model);
    values::check(&mut model, &declared, &mut Diagnostics::default());
    let mut checked = Checked::new(model, declared, origin);
    pipeline::declared::check(&mut checked, &mut Diagnostics::default());
    checked
}

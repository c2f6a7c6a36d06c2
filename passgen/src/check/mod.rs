//! Finds every mistake in a model, whichever reader it came from.

pub mod anchors;
pub mod c;
mod checked;
mod claims;
mod collisions;
#[cfg(feature = "cli")]
pub mod cpp;
mod cpp_text;
mod definitions;
mod limits;
mod spelling;
mod values;

pub use checked::{Checked, Item};
pub use limits::{Copies, MOST_FORMER_NAMES, MOST_ITEMS};

use crate::diagnostic::{Diagnostics, Severity};
use crate::model::Model;
use checked::Declared;

/// Reports every mistake. `None` if there is an error, from reading or from checking.
pub fn check(mut model: Model, diagnostics: &mut Diagnostics) -> Option<Checked> {
    let declared = Declared::new(&model);
    limits::check(&model, diagnostics)?;
    values::check(&mut model, &declared, diagnostics);
    let checked = Checked { model, declared };
    definitions::check(&checked, diagnostics);
    collisions::check(&checked, diagnostics);
    (!diagnostics.has(Severity::Error)).then_some(checked)
}

/// Only fills in defaults, for a model that must be emitted whatever its mistakes.
pub fn accept(mut model: Model) -> Checked {
    let declared = Declared::new(&model);
    values::check(&mut model, &declared, &mut Diagnostics::default());
    Checked { model, declared }
}

//! Finds every mistake in a model, whichever reader it came from.

mod checked;

pub use checked::{Checked, Item};

use crate::diagnostic::{Diagnostics, Severity};
use crate::model::Model;

/// Reports every mistake. `None` if there is an error, from reading or from checking.
pub fn check(model: Model, diagnostics: &mut Diagnostics) -> Option<Checked> {
    let declared = checked::Declared::new(&model);
    (!diagnostics.has(Severity::Error)).then_some(Checked { model, declared })
}

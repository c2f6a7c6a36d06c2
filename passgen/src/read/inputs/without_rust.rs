//! Takes the place of the reader of `.rs` files where the feature `attributes` is off.

use super::Input;
use crate::diagnostic::Diagnostics;
use crate::model::Model;
use crate::read::document::Document;
use crate::source::Sources;

/// The Rust files that were asked for.
pub struct Crates(Vec<Input>);

impl Crates {
    pub fn new(_features: Option<Vec<String>>) -> Self {
        Self(Vec::new())
    }

    pub fn add(&mut self, input: &Input, _: Option<usize>, _: &mut Sources) {
        self.0.push(input.clone());
    }

    pub fn read_into(
        self,
        _: &mut Vec<Document>,
        model: &mut Model,
        sources: &mut Sources,
        diagnostics: &mut Diagnostics,
    ) {
        for Input { path, .. } in self.0 {
            model.incomplete = true;
            sources.add_watched(&path);
            diagnostics.cannot_read(&path, None, "it needs passgen's feature `attributes`");
        }
    }
}

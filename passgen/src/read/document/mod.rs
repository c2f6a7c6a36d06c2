//! The tree that TOML, snapshots and attributes are all parsed to, so that they have the same keys
//! and the same diagnostics, and its way into the model.

mod declarations;
mod groups;
mod node;
mod options;
mod passes;
mod sets;
mod validate;

use std::collections::HashMap;

pub use node::{Data, Fields, Node};
pub use validate::{Syntax, validate};

use crate::diagnostic::Diagnostics;
use crate::limits::Copies;
use crate::model::{Group, Model};
use crate::source::Spanned;

/// One file, after [`validate`].
pub struct Document {
    pub root: Fields,
    /// The positions of earlier documents.
    pub includes: Vec<Spanned<usize>>,
    pub extends: Option<Spanned<usize>>,
    /// Whether the user named it, rather than only another file.
    pub is_input: bool,
    /// The passes of a TableGen file that another file extends.
    pub lifted: Option<Group>,
}

impl Document {
    /// One that names no other file.
    pub fn alone(root: Fields, is_input: bool) -> Self {
        Self { root, includes: Vec::new(), extends: None, is_input, lifted: None }
    }
}

/// Adds `documents`, each after those that it includes, to `model`.
pub fn lower(mut documents: Vec<Document>, model: &mut Model, diagnostics: &mut Diagnostics) {
    let mut lowering =
        Lowering { model, diagnostics, sets: HashMap::new(), copies: Copies::default() };
    for document in &mut documents {
        lowering.declarations(&mut document.root);
    }
    lowering.option_sets(&mut documents);
    lowering.groups(documents);
    if lowering.copies.is_spent() {
        // Checking so much would be slow, and would find what follows from the missing copies.
        *model = Model { incomplete: true, ..Model::default() };
    }
}

struct Lowering<'a> {
    model: &'a mut Model,
    diagnostics: &'a mut Diagnostics,
    /// The position of each option set in the model, by name.
    sets: HashMap<String, usize>,
    copies: Copies,
}

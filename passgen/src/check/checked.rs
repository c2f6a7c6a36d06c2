//! The model that emitters take, and what they may ask of it.

use std::ops::Deref;
use std::sync::OnceLock;

use super::lookup::Positions;
use super::types::{Declared, KNOWN_QUALIFIER};
use crate::model::{Enum, Group, Model, Origin, Scalar, Summary};

/// A model that has been through the shared check, and so has its defaults filled in.
#[derive(Debug)]
pub struct Checked {
    pub(super) model: Model,
    pub(super) declared: Declared,
    /// What the model is to the project whose steps are followed.
    pub(super) origin: Origin,
    /// What was in [`Model::known`].
    pub(super) known: Option<Box<Checked>>,
    /// Whether a group of either is from a tool.
    pub(super) has_tool: bool,
    pub(super) positions: OnceLock<Positions>,
}

impl Deref for Checked {
    type Target = Model;

    fn deref(&self) -> &Model {
        &self.model
    }
}

impl Checked {
    pub(super) fn new(mut model: Model, declared: Declared, origin: Origin) -> Self {
        let known = model.known.take().map(|known| Box::new(Self::of_known(*known)));
        let has_tool = model.groups.iter().any(|group| group.tool.is_some())
            || known.as_ref().is_some_and(|known| known.has_tool);
        Self { model, declared, origin, known, has_tool, positions: OnceLock::new() }
    }

    /// The mistakes of known definitions are for the project that generates them to hear of.
    fn of_known(known: Model) -> Self {
        let mut checked = super::accept_from(Origin::Known, known);
        let entries = checked.model.groups.iter_mut().flat_map(Group::entries_mut);
        for option in entries.flat_map(|entry| &mut entry.options.current) {
            for scalar in option.ty.value.scalars_mut() {
                if let Scalar::Named(name) = scalar {
                    name.insert_str(0, KNOWN_QUALIFIER);
                }
            }
        }
        checked
    }

    /// A model of `group` alone, with none of the help of its passes and enums.
    pub fn without_help(&self, group: &Group) -> Self {
        let enums = self.enums_of(group).into_iter().cloned().collect();
        let (groups, types) = (vec![group.clone()], self.types.clone());
        let mut model = Model { groups, enums, types, ..Model::default() };
        for entry in model.groups.iter_mut().flat_map(Group::entries_mut) {
            entry.summary = Summary::default();
            entry.options.current.iter_mut().for_each(|option| option.help.clear());
        }
        for declared in &mut model.enums {
            declared.help.clear();
            declared.values.iter_mut().for_each(|value| value.help.clear());
        }
        let declared = Declared::new(&model);
        Self::new(model, declared, self.origin)
    }

    /// The enums that the options of `group` use, in declared order.
    pub fn enums_of(&self, group: &Group) -> Vec<&Enum> {
        self.declared.enums_of(&self.enums, group)
    }
}

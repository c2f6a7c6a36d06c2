//! Writes the generated items for a macro, which puts them among the user's own code.

use super::field::Field;
use super::paths::{Paths, host_crate};
use super::{Context, UserTypes, c_stubs, enums, pass, pipeline};
use crate::check::Checked;
use crate::model::Host;
use crate::model::{Enum, Group, OptionDef, Pass, Pipeline};
use crate::targets::writer::Writer;

pub struct Inline<'a> {
    model: &'a Checked,
    paths: Paths,
}

impl<'a> Inline<'a> {
    pub fn new(model: &'a Checked, host: Host) -> Self {
        Self { model, paths: Paths::absolute(&format!("::{}", host_crate(host))) }
    }

    pub fn enumeration(&self, declared: &Enum) -> String {
        self.write(&UserTypes::default(), |out, cx| enums::implementations(out, cx, declared))
    }

    pub fn pass(&self, pass: &Pass, user: &UserTypes) -> String {
        self.write(user, |out, cx| pass::interface(out, cx, pass))
    }

    pub fn pipeline(&self, pipeline: &Pipeline, user: &UserTypes) -> String {
        self.write(user, |out, cx| pipeline::interface(out, cx, pipeline))
    }

    /// The value for the field of `option` that the expression `constant` gives.
    pub fn constant(&self, option: &OptionDef, constant: &str) -> String {
        self.write(&UserTypes::default(), |out, cx| {
            out.line(Field::new(cx, option).constant(constant));
        })
    }

    /// `register` gives the call that adds the pass or pipeline at a position to the registry `group`.
    pub fn group(&self, group: &Group, register: impl Fn(usize) -> String) -> String {
        self.write(&UserTypes::default(), |out, cx| pass::group(out, cx, group, register))
    }

    pub fn c_stubs(&self, group: &Group, prefix: &str) -> String {
        self.write(&UserTypes::default(), |out, cx| c_stubs::group(out, cx, group, prefix, ""))
    }

    fn write(&self, user: &UserTypes, items: impl FnOnce(&mut Writer, Context)) -> String {
        let mut out = Writer::new("    ");
        items(&mut out, Context { model: self.model, paths: &self.paths, user });
        out.finish()
    }
}

//! The enums of options.

use std::collections::HashSet;

use super::descriptor::{self, OF_ENUM};
use super::syntax::{self, literal};
use super::{Context, docs};
use crate::model::Enum;
use crate::model::names::type_name;
use crate::targets::facts;
use crate::targets::rust::names::former_value;
use crate::targets::writer::{Writer, emit};

/// The enum itself, for a definition that is not already Rust.
pub fn declaration(out: &mut Writer, cx: Context, declared: &Enum) {
    out.blank();
    docs::plain(out, &[docs::help_or(&declared.help, &declared.name)]);
    let mut keys = cx.model.option_lists().flatten().filter_map(|option| option.ty.shape.key());
    let order = if keys.any(|key| key.name() == *declared.name) { ", PartialOrd, Ord" } else { "" };
    emit!(out, "#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash{order})]");
    out.line("#[non_exhaustive]");
    out.block(format_args!("pub enum {} {{", type_name(&declared.name)), "}", |out| {
        for (position, value) in declared.values.iter().enumerate() {
            docs::plain(out, &[&value.help, &format!("In option text: {}.", *value.flag)]);
            syntax::deprecated(out, value.history.deprecated.as_deref());
            if position == 0 {
                out.line("#[default]");
            }
            emit!(out, "{},", type_name(&value.name));
        }
    });
}

/// Its descriptor, former names, parsing and printing.
pub fn implementations(out: &mut Writer, cx: Context, declared: &Enum) {
    let name = type_name(&declared.name);
    let variants: Vec<_> = declared.values.iter().map(|value| type_name(&value.name)).collect();

    syntax::implement(out, &name, |out| {
        descriptor::enumeration(out, cx.paths, declared);
        let mut taken: HashSet<_> = variants.iter().cloned().collect();
        for (value, variant) in declared.values.iter().zip(&variants) {
            for former in value.history.former_flags.iter().map(|flag| former_value(flag)) {
                if taken.insert(former.clone()) {
                    out.blank();
                    docs::own(out, &format!("A former name of [`Self::{variant}`]."));
                    syntax::deprecated(out, Some(&facts::renamed(variant)));
                    emit!(out, "pub const {former}: Self = Self::{variant};");
                }
            }
        }
    });

    let paths: Vec<_> = variants.iter().map(|variant| format!("Self::{variant}")).collect();
    syntax::from_str(out, cx.paths, &name, |out| {
        out.list("let values = [", &paths, "];");
        emit!(out, "Self::{OF_ENUM}.index_of(text).map(|index| values[index])");
    });
    syntax::display(out, cx.paths, &name, |out| {
        out.block("f.pad(match self {", "})", |out| {
            for (value, path) in declared.values.iter().zip(&paths) {
                emit!(out, "{path} => {},", literal(&value.flag));
            }
        });
    });
}

//! The member of a base class that holds an option.

use super::option::CppOption;
use crate::check::Item;
use crate::emit::c_header::literal;
use crate::emit::writer::{Writer, emit};
use crate::model::{Enum, Shape};

pub fn write(out: &mut Writer, it: CppOption) {
    emit!(out, "{} {}{{", member_type(it).0, it.option.name);
    emit!(out, "    *this, {},", literal(&it.option.flag));
    // The user's C++ may span lines within a raw string, so only its first line is indented.
    emit!(out, "    {}}};", it.modifiers().join(",\n      "));
}

/// What the members for `options` need where MLIR's own types fall short.
pub fn support(out: &mut Writer, options: &[CppOption]) {
    let mut written = Vec::new();
    for &it in options {
        if let (_, Some(code)) = member_type(it)
            && !written.contains(&code)
        {
            written.push(code);
            out.lines(code);
            out.blank();
        }
        if let (Shape::Optional, Item::Enum(declared)) = (it.option.ty.shape, it.item) {
            flag_function(out, it, declared);
        }
    }
}

/// With the code that defines it, unless it is MLIR's.
fn member_type(it: CppOption) -> (String, Option<&'static str>) {
    let (ty, name) = (it.item_type(), &it.option.name);
    let optional = Some(include_str!("support/optional.h"));
    match (it.option.ty.shape, it.item) {
        (Shape::One, _) => (format!("::mlir::Pass::Option<{ty}>"), None),
        (Shape::Optional, Item::Enum(_)) => {
            (format!("PassgenOptionalOption<{ty}, passgenFlagOf_{name}>"), optional)
        }
        (Shape::Optional, _) => (format!("PassgenOptionalOption<{ty}>"), optional),
        (Shape::List, Item::Enum(_)) => {
            (format!("PassgenEnumList<{ty}>"), Some(include_str!("support/enum_list.h")))
        }
        (Shape::List, _) if it.is_bool_list() => (
            "::mlir::Pass::ListOption<PassgenBool, ::llvm::cl::parser<bool>>".to_owned(),
            Some(include_str!("support/bool_item.h")),
        ),
        (Shape::List, _) => (format!("::mlir::Pass::ListOption<{ty}>"), None),
    }
}

/// An optional prints without its parser, so it cannot ask that for an enum value's flag.
fn flag_function(out: &mut Writer, it: CppOption, declared: &Enum) {
    let (name, ty) = (&it.option.name, it.item_type());
    out.block(format_args!("static const char *passgenFlagOf_{name}({ty} value) {{"), "}", |out| {
        for value in &declared.values {
            emit!(out, "if (value == {}) return {};", it.enumerator(value), literal(&value.flag));
        }
        out.line("return \"\";");
    });
}

//! The member of a base class that holds an option.

use super::option::CppOption;
use crate::check::Item;
use crate::model::{Enum, Shape};
use crate::targets::c::syntax::literal;
use crate::targets::writer::{Writer, emit};

pub fn write(out: &mut Writer, member: CppOption) {
    emit!(out, "{} {}{{", member_type(member).0, member.option.name);
    emit!(out, "    *this, {},", literal(&member.option.flag));
    // The user's C++ may span lines within a raw string, so only its first line is indented.
    emit!(out, "    {}}};", member.modifiers().join(",\n      "));
}

/// What the members for `options` need where MLIR's own types fall short.
pub fn support(out: &mut Writer, options: &[CppOption]) {
    let mut written = Vec::new();
    for &member in options {
        if let (_, Some(code)) = member_type(member)
            && !written.contains(&code)
        {
            written.push(code);
            out.lines(code);
            out.blank();
        }
        if let (Shape::Optional, Item::Enum(declared)) = (member.option.ty.shape, member.item) {
            flag_function(out, member, declared);
        }
    }
}

/// With the code that defines it, unless it is MLIR's.
fn member_type(member: CppOption) -> (String, Option<&'static str>) {
    let (ty, name) = (member.item_type(), &member.option.name);
    let optional = Some(include_str!("support/optional.h"));
    match (member.option.ty.shape, member.item) {
        (Shape::One, _) => (format!("::mlir::Pass::Option<{ty}>"), None),
        (Shape::Optional, Item::Enum(_)) => {
            (format!("PassgenOptionalOption<{ty}, passgenFlagOf_{name}>"), optional)
        }
        (Shape::Optional, _) => (format!("PassgenOptionalOption<{ty}>"), optional),
        (Shape::List, Item::Enum(_)) => {
            (format!("PassgenEnumList<{ty}>"), Some(include_str!("support/enum_list.h")))
        }
        (Shape::List, _) if member.is_bool_list() => (
            "::mlir::Pass::ListOption<PassgenBool, ::llvm::cl::parser<bool>>".to_owned(),
            Some(include_str!("support/bool_item.h")),
        ),
        (Shape::List, _) => (format!("::mlir::Pass::ListOption<{ty}>"), None),
    }
}

/// An optional prints without its parser, so it cannot ask that for an enum value's flag.
fn flag_function(out: &mut Writer, member: CppOption, declared: &Enum) {
    let (name, ty) = (&member.option.name, member.item_type());
    out.block(format_args!("static const char *passgenFlagOf_{name}({ty} value) {{"), "}", |out| {
        for value in &declared.values {
            emit!(
                out,
                "if (value == {}) return {};",
                member.enumerator(value),
                literal(&value.flag)
            );
        }
        out.line("return \"\";");
    });
}

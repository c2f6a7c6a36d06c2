//! The member of a base class that holds an option.

use std::fmt;

use super::option::CppOption;
use super::{Interface, string};
use crate::check::Item;
use crate::model::{Builtin, Kind, Shape};
use crate::targets::c::syntax::literal;
use crate::targets::writer::{Writer, emit};

/// Writes the member for each of `options`, and the proxies that print some of them.
pub fn write(out: &mut Writer, options: &[CppOption], interface: Interface) {
    let is_full = interface == Interface::Full;
    for &member in options {
        if member.option.code_only {
            out.line(member.field());
            continue;
        }
        let owner = if is_full && has_proxy(member) {
            "passgenUnprinted".to_owned()
        } else if is_full && may_be_unprinted(member) {
            format!("PASSGEN_SUPPORT::ownerOf<{}>(*this, passgenUnprinted)", member.item_type())
        } else {
            "*this".to_owned()
        };
        emit!(out, "{} {}{{", member_type(member, interface), member.option.name);
        emit!(out, "    {owner}, {},", literal(&member.option.flag));
        let modifiers =
            fmt::from_fn(|f| member.modifiers().try_for_each(|more| write!(f, ",\n      {more}")));
        // The user's C++ may span lines within a raw string, so only its first line is indented.
        emit!(out, "    ::llvm::cl::desc({}){modifiers}}};", string(&member.option.help));
    }
    let proxied = options.iter().filter(|member| is_full && has_proxy(**member));
    for (position, member) in proxied.enumerate() {
        let name = &member.option.name;
        let copied = if position == 0 { ", &passgenUnprinted" } else { "" };
        let arguments = format!("*this, this->{name}, passgenPrint{copied}");
        emit!(out, "PASSGEN_SUPPORT::Proxy<> passgenProxy{position}{{{arguments}}};");
    }
}

/// Whether MLIR would print some value of the option so that it does not read back.
pub fn has_proxy(member: CppOption) -> bool {
    // MLIR has no way to print an enum whose default, a C++ expression, is not among its values.
    let may_be_unlisted = matches!(member.item, Item::Enum(_))
        && member.option.default.is_none()
        && member.option.cpp.default.is_some();
    let is_lossy = may_be_unlisted || matches!(member.item.kind(), Some(Kind::Float | Kind::Text));
    !member.option.code_only && !member.is_foreign() && (is_lossy || lacks_parser(member))
}

/// Whether the member may belong to `passgenUnprinted`. MLIR aborts on printing a type that has
/// neither a parser nor a table of values, and only the compiler knows of a parser.
pub fn may_be_unprinted(member: CppOption) -> bool {
    let is_bare = member.is_foreign()
        && !matches!(member.item, Item::Enum(_))
        && !member.may_list_values()
        && !member.option.code_only;
    is_bare || has_proxy(member)
}

/// Whether LLVM has no parser that fits the option.
pub fn lacks_parser(member: CppOption) -> bool {
    use Builtin::{I8, I16, Pipeline, U8, U16};
    member.keys().is_some() || matches!(member.item, Item::Builtin(I8 | I16 | U8 | U16 | Pipeline))
}

fn member_type(member: CppOption, interface: Interface) -> String {
    let (ty, name) = (member.item_type(), &member.option.name);
    match (member.shape, member.item) {
        _ if interface == Interface::Full && lacks_parser(member) && !member.is_list() => {
            format!("PASSGEN_SUPPORT::Unparsed<{}>", member.value_type())
        }
        (Shape::One, _) => format!("::mlir::Pass::Option<{ty}>"),
        (Shape::Optional, Item::Enum(_)) => {
            format!("PASSGEN_SUPPORT::OptionalOption<{ty}, passgenFlagOf_{name}>")
        }
        (Shape::Optional, _) => format!("PASSGEN_SUPPORT::OptionalOption<{ty}>"),
        (Shape::List, Item::Enum(_)) => format!("PASSGEN_SUPPORT::EnumList<{ty}>"),
        (Shape::List, _) if member.is_bool_list() => {
            "::mlir::Pass::ListOption<PASSGEN_SUPPORT::BoolItem, ::llvm::cl::parser<bool>>"
                .to_owned()
        }
        (Shape::List | Shape::Map(_), _) => format!("::mlir::Pass::ListOption<{ty}>"),
    }
}

/// Writes a function for each optional enum, which prints without its parser and so cannot ask that
/// for a value's flag.
pub fn flag_functions(out: &mut Writer, options: &[CppOption]) {
    for member in options.iter().filter(|member| !member.option.code_only) {
        let (Shape::Optional, Item::Enum(declared)) = (member.shape, member.item) else {
            continue;
        };
        let (name, ty) = (&member.option.name, member.item_type());
        emit!(out, "static const char *passgenFlagOf_{name}({ty} value) {{");
        for value in &declared.values {
            let (enumerator, flag) = (member.enumerator(value), literal(&value.flag));
            emit!(out, "  if (value == {enumerator}) return {flag};");
        }
        out.line("  return \"\";");
        out.line("}");
    }
}

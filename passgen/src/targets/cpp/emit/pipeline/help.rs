//! Shows the options of a pipeline to `--help`, which takes them only as MLIR's own kind of option.

use crate::check::Item;
use crate::model::Kind;
use crate::targets::c::syntax::literal;
use crate::targets::cpp::emit::option::{CppOption, values_modifier};
use crate::targets::cpp::emit::string;
use crate::targets::writer::{Writer, emit};

/// Writes statements that end with a call of `show`. Nothing is ever parsed into these options.
pub fn write(out: &mut Writer, options: &[CppOption]) {
    out.line("::mlir::detail::PassOptions shown;");
    for (at, member) in options.iter().filter(|member| !member.option.code_only).enumerate() {
        let option = member.option;
        let mut modifiers = vec![format!("::llvm::cl::desc({})", string(&option.help))];
        let ty = match member.item {
            Item::Enum(declared) if member.keys().is_none() => {
                emit!(out, "enum class Values{at} {{}};");
                modifiers.push(values_modifier(declared, |number, _| number.to_string()));
                format!("Values{at}")
            }
            item if item.kind() == Some(Kind::Bool) && !member.shape.is_collection() => {
                "bool".to_owned()
            }
            _ => {
                modifiers
                    .push(format!("::llvm::cl::value_desc({})", literal(&option.ty.to_string())));
                "std::string".to_owned()
            }
        };
        let flag = literal(&option.flag);
        emit!(out, "::mlir::detail::PassOptions::Option<{ty}> option{at}(shown, {flag},");
        emit!(out, "    {});", modifiers.join(", "));
    }
    out.line("show(shown);");
}

//! Shows the options of a pipeline to `--help`, which takes them only as MLIR's own kind of option.

use crate::check::Item;
use crate::model::{Kind, Shape};
use crate::targets::c::syntax::literal;
use crate::targets::cpp::emit::option::CppOption;
use crate::targets::cpp::emit::string;
use crate::targets::writer::{Writer, emit};

/// Writes statements that end with a call of `show`. Nothing is ever parsed into these options.
pub fn write(out: &mut Writer, options: &[CppOption]) {
    out.line("using Shown = ::mlir::detail::PassOptions;");
    out.line("Shown shown;");
    for (at, member) in options.iter().filter(|member| !member.option.code_only).enumerate() {
        let option = member.option;
        let (ty, more) = match member.item {
            Item::Enum(declared) if member.key.is_none() => {
                emit!(out, "enum class Values{at} {{}};");
                let values = declared.values.iter().enumerate().map(|(number, value)| {
                    let (flag, help) = (literal(&value.flag), string(&value.help));
                    format!("clEnumValN({number}, {flag}, {help})")
                });
                let values = values.collect::<Vec<_>>().join(", ");
                (format!("Values{at}"), format!(", ::llvm::cl::values({values})"))
            }
            item if item.kind() == Some(Kind::Bool) && option.ty.shape != Shape::List => {
                ("bool".to_owned(), String::new())
            }
            _ => {
                let ty = literal(&option.ty.to_string());
                ("std::string".to_owned(), format!(", ::llvm::cl::value_desc({ty})"))
            }
        };
        let (flag, help) = (literal(&option.flag), string(&option.help));
        emit!(
            out,
            "Shown::Option<{ty}> option{at}(shown, {flag}, ::llvm::cl::desc({help}){more});"
        );
    }
    out.line("show(shown);");
}

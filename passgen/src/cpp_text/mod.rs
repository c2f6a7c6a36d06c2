//! Understands the small pieces of C++ that definitions hold. Whatever is in doubt gives `None`.

mod constant;
mod flags;
mod tokens;

pub use constant::{Constant, builtin_type, exact_type, is_canonical_type};
pub use flags::{Flag, Row};
pub use tokens::{Code, unescape};

use crate::model::{Enum, EnumValue};

/// Whether `short` is `long`, perhaps without its outer namespaces.
pub fn abbreviates(short: &str, long: &str) -> bool {
    let outer = long.strip_suffix(short.trim_start_matches("::"));
    outer.is_some_and(|outer| outer.is_empty() || outer.ends_with("::"))
}

/// What follows the last `::`.
pub fn last_name(path: &str) -> &str {
    path.rsplit_once([':', ' ']).map_or(path, |(_, last)| last)
}

/// The C++ expression for `value`, where the enum has a C++ type.
pub fn enumerator(enumeration: &Enum, value: &EnumValue) -> String {
    let owner = enumeration.cpp_type.as_ref().unwrap_or(&enumeration.name);
    value.cpp_value.as_ref().map_or_else(|| format!("{owner}::{}", value.name), ToString::to_string)
}

/// The template and the argument of a base class such as `::mlir::OperationPass<ModuleOp>`.
pub fn base_class(base: &str) -> Option<(&str, &str)> {
    let (template, argument) = base.trim().strip_suffix('>')?.split_once('<')?;
    let known = ["::mlir::OperationPass", "::mlir::InterfacePass"];
    let template = known.into_iter().find(|known| abbreviates(template.trim(), known))?;
    Some((last_name(template), argument.trim()))
}

/// The classes in one entry of a list of dialects, which may hold several.
pub fn classes(entry: &str) -> impl Iterator<Item = &str> {
    entry.split(',').map(str::trim)
}

/// `text` without the spaces and namespaces that may or may not be written, for comparing.
pub fn bare(text: &str) -> String {
    let optional = ["::mlir::", "mlir::", "::llvm::", "llvm::", "::std::", "std::", " "];
    optional.iter().fold(text.to_owned(), |text, part| text.replace(part, ""))
}

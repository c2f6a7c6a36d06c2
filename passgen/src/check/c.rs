//! Finds what is a sound definition, but does not fit the C API of this run.

use crate::diagnostic::Diagnostics;
use crate::model::Model;

/// Reports each C API that a macro compiles with another prefix than the header would have.
pub fn check(model: &Model, prefix: &str, diagnostics: &mut Diagnostics) {
    for compiled in model.compiled_prefixes.iter().filter(|compiled| compiled.value != prefix) {
        diagnostics
            .error(compiled.span, format!("this C API has the prefix `{compiled}`, not `{prefix}`"))
            .help(format!("pass `--prefix {compiled}`"));
    }
}

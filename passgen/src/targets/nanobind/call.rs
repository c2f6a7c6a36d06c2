//! The call of a bound function, for the site.

use super::names;
use crate::targets::markdown::text::code;
use crate::targets::{Call, Usage, python};

pub fn call(usage: Usage) -> Call {
    let mut arguments = vec!["manager".to_owned()];
    arguments.extend(python::call::arguments(usage, names::keyword));
    let function = names::function(&usage.callee.entry().flag);
    let note = format!(
        "The names are in the module that was given to {}. `manager` is a bound `mlir::PassManager`.",
        code(&names::bind(&usage.group.name)),
    );
    // `py` is the highlighter's other name for Python, and each tab needs its own.
    let code = format!("{function}({})", arguments.join(", "));
    Call { title: "nanobind", language: "py", code, note }
}

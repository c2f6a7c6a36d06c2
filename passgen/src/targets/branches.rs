//! Writes the `if` of a pipeline, in a language that has braces and `else if`.

use super::writer::{Writer, emit};
use crate::model::{Condition, Connectives, Step};

/// Those of Rust and C++.
pub const CONNECTIVES: Connectives = Connectives(["!", " && ", " || "]);

/// Writes the `if` that `step` is, with each `else if` that follows on the same level.
pub fn write(
    out: &mut Writer,
    step: &Step,
    condition: impl Fn(&Condition) -> String,
    steps: impl Fn(&mut Writer, &[Step]),
) {
    let (mut keyword, mut rest) = ("if", std::slice::from_ref(step));
    while let [Step::If { test, then, otherwise }] = rest {
        emit!(out, "{keyword} {} {{", condition(&test.condition));
        out.indented(|out| steps(out, then));
        (keyword, rest) = ("} else if", otherwise);
    }
    if !rest.is_empty() {
        out.line("} else {");
        out.indented(|out| steps(out, rest));
    }
    out.line("}");
}

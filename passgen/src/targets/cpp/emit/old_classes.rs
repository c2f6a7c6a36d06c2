//! What `GEN_PASS_CLASSES` gives up to MLIR 21: a base class for every pass, outside `impl`, with no
//! options struct and no create functions.

use super::option::CppOption;
use super::{Layout, definition, member, parsing};
use crate::check::Checked;
use crate::model::{Group, Pass};
use crate::targets::writer::{Writer, emit};

const ADVICE: &str = "define GEN_PASS_DEF_<NAME> for each pass";

pub fn write(out: &mut Writer, model: &Checked, group: &Group, layout: Layout) {
    if layout == Layout::PerPass {
        return emit!(out, "#error \"GEN_PASS_CLASSES does not go with --split: {ADVICE}\"");
    }
    emit!(out, "#if LLVM_VERSION_MAJOR >= 22\n#error \"GEN_PASS_CLASSES is gone: {ADVICE}\"");
    if !group.passes.is_empty() {
        out.line("#else");
    }
    for pass in &group.passes {
        if fits(model, pass) {
            definition::old_class(out, model, pass);
        } else {
            emit!(out, "// {} needs its GEN_PASS_DEF_ macro, to check its options.", pass.name);
        }
    }
    out.line("#endif");
}

/// Whether MLIR's own parsing, which is all that such a class has, honours the options of `pass`.
fn fits(model: &Checked, pass: &Pass) -> bool {
    // What TableGen declares carries its C++ type, and means what it does to mlir-tblgen.
    let plain = pass.options.iter().filter(|option| option.cpp.ty.is_none());
    let mut options = plain.map(|option| CppOption::new(model, option));
    !options.any(|option| parsing::is_checked(option) || member::lacks_parser(option))
}

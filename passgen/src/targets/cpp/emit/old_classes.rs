//! What `GEN_PASS_CLASSES` gives up to MLIR 21: a base class for every pass, outside `impl`, with no
//! options struct and no create functions.

use super::pass::CppPass;
use super::{Layout, definition, member, parsing};
use crate::targets::writer::{Writer, emit};

const ADVICE: &str = "define GEN_PASS_DEF_<NAME> for each pass";

pub fn write(out: &mut Writer, passes: &[CppPass], layout: Layout) {
    if layout == Layout::PerPass {
        return emit!(out, "#error \"GEN_PASS_CLASSES does not go with --split: {ADVICE}\"");
    }
    emit!(out, "#if LLVM_VERSION_MAJOR >= 22\n#error \"GEN_PASS_CLASSES is gone: {ADVICE}\"");
    if !passes.is_empty() {
        out.line("#else");
    }
    for own in passes {
        if fits(own) {
            definition::old_class(out, own);
        } else {
            emit!(out, "// {} needs its GEN_PASS_DEF_ macro, to check its options.", own.pass.name);
        }
    }
    out.line("#endif");
}

/// Whether MLIR's own parsing, which is all that such a class has, honours the options of `pass`.
fn fits(pass: &CppPass) -> bool {
    // What TableGen declares carries its C++ type, and means what it does to mlir-tblgen.
    let mut plain = pass.options.iter().filter(|member| member.option.cpp.ty.is_none());
    pass.pass.rules.is_empty()
        && !plain.any(|&member| parsing::is_checked(member) || member::lacks_parser(member))
}

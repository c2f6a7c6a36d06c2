//! How generated C++ comes by the code in `support/passgen-support.h`.
//!
//! The preprocessor cannot tell which namespace an inclusion stands in. So each inclusion gets the
//! support code anew, in a namespace that the macro `PASSGEN_SUPPORT` names.

use rustc_hash::FxHashSet;

use super::{Interface, Layout, pass_options};
use crate::model::Group;
use crate::targets::cpp::names::Section;
use crate::targets::template::template;
use crate::targets::writer::{Writer, emit};
use crate::targets::{Draft, NOTICE};

const FILE: &str = "passgen-support.h";
const HEADER: &str = include_str!("support/passgen-support.h");

/// The whole header.
pub fn file() -> Draft<'static> {
    fixed(FILE, HEADER)
}

/// A header that is the same in every run.
pub fn fixed(path: &str, code: &'static str) -> Draft<'static> {
    Draft::new(path.to_owned(), move || format!("// {NOTICE}\n\n{code}"))
}

/// Writes what gives the support code to the `sections` of `group`.
pub fn bring(out: &mut Writer, group: &Group, sections: &str, layout: Layout, with: Interface) {
    let is_needed = match with {
        Interface::Tblgen => sections.contains("PASSGEN_SUPPORT::"),
        Interface::Full => {
            !group.pipelines.is_empty() || group.passes.iter().any(pass_options::needs_support)
        }
    };
    if !is_needed {
        return;
    }
    name_namespace(out, group, layout, with);
    out.line("#ifdef PASSGEN_SUPPORT\nnamespace PASSGEN_SUPPORT {");
    match layout {
        Layout::Alone => out.line(parts_used_by(sections)),
        Layout::Together | Layout::PerPass => emit!(out, "#include \"{FILE}\""),
    }
    out.line("} // namespace PASSGEN_SUPPORT\n#endif");
}

/// Writes what keeps the next inclusion from seeing the macros of this one.
pub fn leave(out: &mut Writer) {
    out.line("\n#undef PASSGEN_SUPPORT\n#undef PASSGEN_WITH_STEPS");
}

/// Defines `PASSGEN_SUPPORT` if a section that needs it is asked for. The name is that of the
/// section, which a namespace can have only once.
fn name_namespace(out: &mut Writer, group: &Group, layout: Layout, with: Interface) {
    let case = |out: &mut Writer, selector: &str, kind: &str, name: &str| {
        emit!(out, "#elif defined({selector})\n#define PASSGEN_SUPPORT passgen_{kind}_{name}");
    };
    out.blank();
    template! {out, "
        // Each inclusion has the support code in a namespace of its own.
        #if !defined(MLIR_PASS_PASS_H)
        // A header may declare passes before it includes MLIR's."}
    for pipeline in group.pipelines.iter().filter(|pipeline| pipeline.written.is_some()) {
        case(out, &Section::Definition.of(&pipeline.name), "def", &pipeline.name);
        out.line("#define PASSGEN_WITH_STEPS");
    }
    let passes = || group.passes.iter().filter(|pass| pass_options::needs_support(pass));
    for pass in passes() {
        case(out, &Section::Definition.of(&pass.name), "def", &pass.name);
    }
    if let Some(first) = passes().next() {
        case(out, "GEN_PASS_CLASSES", "classes", &first.name);
    }
    if with == Interface::Full {
        if layout != Layout::Alone {
            emit!(out, "#elif !__has_include(\"{FILE}\")");
            out.line("// An installed file still declares all but the functions of option text.");
        }
        let passes = passes().filter(|pass| !pass.options.is_empty()).map(|pass| &pass.name);
        for name in passes.chain(group.pipelines.iter().map(|pipeline| &pipeline.name)) {
            case(out, &Section::Declaration.of(name), "decl", name);
        }
    }
    out.line("#endif\n");
}

/// One paragraph of the header.
struct Part<'a> {
    lines: &'a [&'a str],
    /// What it declares at the top level, or else the struct that it stands in.
    owner: &'a str,
    /// What it declares in that struct, unless the struct always needs it.
    member: Option<&'a str>,
    is_used: bool,
}

/// The paragraphs of the header that `code` names, and those that they name in turn.
fn parts_used_by(code: &str) -> String {
    let lines: Vec<_> = HEADER.lines().collect();
    let mut parts = parts(&lines);
    // Generated code reaches a name only after `::` or `.`, so its help text adds next to nothing.
    let mut named: FxHashSet<_> =
        code.split([':', '.']).filter_map(|rest| words(rest).next()).collect();
    while let Some(part) = parts.iter_mut().find(|part| {
        !part.is_used
            && named.contains(part.owner)
            && part.member.is_none_or(|member| named.contains(member))
    }) {
        part.is_used = true;
        let code = part.lines.iter().filter(|line| !line.trim_start().starts_with("//"));
        named.extend(code.flat_map(|line| words(line)));
    }
    let used = parts.iter().filter(|part| part.is_used).map(|part| part.lines.join("\n"));
    used.collect::<Vec<_>>().join("\n\n")
}

/// The paragraphs that declare something, by the rule at the top of the header.
fn parts<'a>(lines: &'a [&'a str]) -> Vec<Part<'a>> {
    let (mut parts, mut owner) = (Vec::new(), None);
    for paragraph in lines.split(|line| line.is_empty()) {
        let Some(first) = paragraph.first() else { continue };
        let name = first.trim_start().strip_prefix("/// `").and_then(|rest| words(rest).next());
        let is_member = first.starts_with(' ');
        if !is_member {
            owner = name;
        }
        if let Some(owner) = owner {
            let member = name.filter(|_| is_member);
            parts.push(Part { lines: paragraph, owner, member, is_used: false });
        }
    }
    parts
}

/// The identifiers in `code`. The first is empty unless `code` starts with one.
fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|next: char| !next.is_ascii_alphanumeric() && next != '_')
}

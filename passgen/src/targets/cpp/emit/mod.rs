//! Writes the C++ of passes and pipelines, and the functions behind their C header.
//!
//! Users include this text inside their own namespaces, several times over, so it includes none
//! of MLIR's headers. [`support`] says how it reaches the code that all groups share.

mod c_functions;
mod conditions;
mod declaration;
mod definition;
mod member;
mod old_classes;
pub mod option;
mod parsing;
mod pass;
mod pass_options;
mod pipeline;
mod registration;
pub mod support;

pub use c_functions::{untyped_header, untyped_source};

use self::pass::CppPass;
use super::check;
use crate::check::Checked;
use crate::model::{Entry, Group, Pass};
use crate::targets::c::syntax::{literal, note_literal};
use crate::targets::cpp::names::{self as cpp, Section};
use crate::targets::writer::{Writer, emit};
use crate::targets::{Draft, Job, NOTICE, c};

/// How the C++ of a group is spread over files.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    /// One file, which carries the support code that it uses.
    Alone,
    /// One file beside the support header.
    Together,
    /// Each base class, with its help text, in a file that only the source of its pass includes.
    PerPass,
}

/// What the C++ offers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Interface {
    /// What mlir-tblgen's does, with MLIR's own parsing and printing.
    Tblgen,
    Full,
}

/// The C++ of each group that can have it, and the C header of each group whose functions either
/// C++ or Rust defines.
pub fn files(job: Job) -> Vec<Draft> {
    let (model, prefix) = (job.model, &job.settings.prefix);
    let layout = if job.settings.split { Layout::PerPass } else { Layout::Together };
    let (groups, others): (Vec<_>, _) =
        model.groups.iter().partition(|group| check::is_written(job, group));
    let mut files = Vec::new();
    for &group in &groups {
        let names = cpp::FileNames { group: &group.name };
        files.push(Draft::new(names.passes(), move || {
            passes(model, group, &group.name, layout, Interface::Full)
        }));
        files.push(Draft::new(names.c_api(), || c_functions::source(model, group, prefix)));
        for pass in group.passes.iter().filter(|_| layout == Layout::PerPass) {
            files.push(Draft::new(names.definition(&pass.name), || {
                let mut out = new_file();
                definition::write(&mut out, &CppPass::new(model, pass), Interface::Full);
                out.finish()
            }));
        }
    }
    if !groups.is_empty() {
        files.push(support::file());
        files.push(support::fixed(cpp::C_API_SUPPORT, include_str!("support/passgen-c-api.h")));
    }
    let in_rust = others.into_iter().filter(|group| model.has_c_api(group));
    files.extend(groups.into_iter().chain(in_rust).map(|group| c::emit::file(job, group)));
    files
}

/// The sections that the `GEN_PASS_` macros choose from, for `group` under the name `name`.
pub fn passes(
    model: &Checked,
    group: &Group,
    name: &str,
    layout: Layout,
    interface: Interface,
) -> String {
    let mut out = Writer::new("  ");
    let passes: Vec<_> = group.passes.iter().map(|pass| CppPass::new(model, pass)).collect();
    for own @ CppPass { pass, .. } in &passes {
        section(&mut out, &Section::Declaration.of(&pass.name), |out| {
            declaration::write(out, own, interface);
        });
        section(&mut out, &Section::Definition.of(&pass.name), |out| {
            if layout == Layout::PerPass {
                let file = cpp::FileNames { group: name }.definition(&pass.name);
                emit!(out, "#include \"{file}\"");
            } else {
                definition::write(out, own, interface);
            }
        });
    }
    pipeline::sections(&mut out, model, group);
    // After all declarations, because a hand-written constructor may call any create function.
    for own in &passes {
        section(&mut out, &Section::Registration.of(&own.pass.name), |out| {
            registration::pass(out, model, own);
        });
    }
    for pipeline in group.pipelines.iter().filter(|pipeline| !pipeline.is_private) {
        section(&mut out, &Section::Registration.of(&pipeline.name), |out| {
            registration::pipeline(out, model, pipeline);
        });
    }
    section(&mut out, Section::Registration.of_group(), |out| {
        registration::group(out, group, name);
    });
    section(&mut out, "GEN_PASS_CLASSES", |out| old_classes::write(out, &passes, layout));
    support::leave(&mut out);

    // What stands before the sections depends on what they use.
    let (mut head, mut text) = (new_file(), out.finish());
    select_all(&mut head, group, Section::Declaration);
    emit!(head, "#undef {}", Section::Declaration.of_group());
    select_all(&mut head, group, Section::Registration);
    pipeline::select_all_bodies(&mut head, group);
    group.entries().for_each(|entry| select_by_former_names(&mut head, entry));
    declaration::enums(&mut head, model, group);
    support::bring(&mut head, group, &text, layout, interface);
    text.insert_str(0, &head.finish());
    text
}

fn new_file() -> Writer {
    let mut out = Writer::new("  ");
    emit!(out, "// {NOTICE}\n");
    out
}

/// Lets the macro of the whole group stand for that of each pass and pipeline.
fn select_all(out: &mut Writer, group: &Group, section: Section) {
    out.blank();
    emit!(out, "#ifdef {}", section.of_group());
    for callee in
        group.callees().filter(|it| !(matches!(section, Section::Registration) && it.is_private()))
    {
        emit!(out, "#define {}", section.of(&callee.entry().name));
    }
    out.line("#endif");
}

fn select_by_former_names(out: &mut Writer, entry: &Entry) {
    for name in &entry.former_names {
        for section in [Section::Declaration, Section::Definition, Section::Registration] {
            let (former, current) = (section.of(name), section.of(&entry.name));
            if former != current {
                emit!(out, "\n#ifdef {former}\n#undef {former}\n#define {current}\n#endif");
            }
        }
    }
}

/// Writes `body` for the one inclusion at which `selector` is defined.
fn section(out: &mut Writer, selector: &str, body: impl FnOnce(&mut Writer)) {
    emit!(out, "\n#ifdef {selector}\n#undef {selector}");
    body(out);
    emit!(out, "#endif // {selector}");
}

/// The type that create functions return.
const OWNED_PASS: &str = "std::unique_ptr<::mlir::Pass>";

/// The parameter that takes the reason why option text is not allowed.
const REFUSE: &str = "PASSGEN_SUPPORT::Refuse refuse";

/// The expression that creates `pass` with its defaults.
fn constructor(model: &Checked, pass: &Pass) -> String {
    match &pass.cpp.constructor {
        Some(call) => filled_constructor(model, pass, call, |_| None),
        None => format!("{}()", cpp::create(&pass.name)),
    }
}

fn deprecated(note: &str) -> String {
    format!("[[deprecated({})]]", note_literal(note))
}

/// Writes `body` with warnings of deprecation off, if it `is_needed`.
fn allow_deprecated(out: &mut Writer, is_needed: bool, body: impl FnOnce(&mut Writer)) {
    if is_needed {
        out.line("LLVM_SUPPRESS_DEPRECATED_DECLARATIONS_PUSH");
    }
    body(out);
    if is_needed {
        out.line("LLVM_SUPPRESS_DEPRECATED_DECLARATIONS_POP");
    }
}

/// An expression that converts to `text` as a `std::string`, NUL included.
fn owned_string(text: &str) -> String {
    if text.contains('\0') { format!("{}.str()", string(text)) } else { literal(text) }
}

/// An expression that converts to `text` as a `StringRef`, NUL included.
fn string(text: &str) -> String {
    let literal = literal(text);
    if text.contains('\0') {
        format!("::llvm::StringRef({literal}, {})", text.len())
    } else {
        literal
    }
}

/// `call` with what is `given` for each code-only option of `owner`, or else its default.
fn filled_constructor(
    model: &Checked,
    owner: &Entry,
    call: &str,
    given: impl Fn(&str) -> Option<String>,
) -> String {
    let mut parts = call.split('$');
    let mut filled = parts.next().unwrap_or_default().to_owned();
    for rest in parts {
        let flag = super::constructor::flag_at(rest);
        match owner.options.iter().find(|option| option.code_only && option.flag.value == flag) {
            Some(option) => {
                let value = given(flag)
                    .unwrap_or_else(|| option::CppOption::new(model, option).starting_value());
                filled.extend([&value, &rest[flag.len()..]]);
            }
            None => filled.extend(["$", rest]),
        }
    }
    filled
}

//! Writes the C++ of passes and pipelines, and the functions behind their C header.
//!
//! Users include this text inside their own namespaces, several times over, so it includes no
//! header, and it brings its support code along.

mod c_functions;
mod declaration;
mod definition;
mod member;
mod old_classes;
pub mod option;
mod parsing;
mod pass_options;
mod pipeline;
mod registration;

pub use c_functions::{untyped_header, untyped_source};

use super::check;
use crate::check::Checked;
use crate::model::{Entry, Group, Pass};
use crate::targets::c::syntax::{literal, note_literal};
use crate::targets::cpp::names::{self as cpp, Section};
use crate::targets::writer::{Writer, emit};
use crate::targets::{Draft, Job, NOTICE, c};

/// Where the base classes go, which hold all help text.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    Together,
    /// Each in a file that only the source of its pass ends up including.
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
                definition::write(&mut out, model, pass, Interface::Full);
                out.finish()
            }));
        }
    }
    if !groups.is_empty() {
        let text = || format!("// {NOTICE}\n\n{}", include_str!("support/c_api.h"));
        files.push(Draft::new(cpp::C_API_SUPPORT.to_owned(), text));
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
    let mut out = new_file();
    select_all(&mut out, group, Section::Declaration);
    emit!(out, "#undef {}", Section::Declaration.of_group());
    select_all(&mut out, group, Section::Registration);
    group.entries().for_each(|entry| select_by_former_names(&mut out, entry));
    declaration::enums(&mut out, model, group);
    let has_support = interface == Interface::Full && !needing_support(group).is_empty();
    if has_support {
        support(&mut out, group);
    }

    for pass in &group.passes {
        section(&mut out, &Section::Declaration.of(&pass.name), |out| {
            declaration::write(out, model, pass, interface);
        });
        section(&mut out, &Section::Definition.of(&pass.name), |out| match layout {
            Layout::Together => definition::write(out, model, pass, interface),
            Layout::PerPass => {
                emit!(
                    out,
                    "#include \"{}\"",
                    cpp::FileNames { group: name }.definition(&pass.name)
                );
            }
        });
    }
    pipeline::sections(&mut out, model, group);
    if has_support {
        out.line("\n#undef PASSGEN_TEXT\n#undef PASSGEN_PASS\n#undef PASSGEN_COLD");
    }
    // After all declarations, because a hand-written constructor may call any create function.
    for pass in &group.passes {
        section(&mut out, &Section::Registration.of(&pass.name), |out| {
            registration::pass(out, pass);
        });
    }
    for pipeline in &group.pipelines {
        section(&mut out, &Section::Registration.of(&pipeline.name), |out| {
            registration::pipeline(out, model, pipeline);
        });
    }
    section(&mut out, Section::Registration.of_group(), |out| {
        registration::group(out, group, name);
    });
    section(&mut out, "GEN_PASS_CLASSES", |out| old_classes::write(out, model, group, layout));
    out.finish()
}

/// Writes the support code for an inclusion that needs it. A guard would keep it from a second
/// namespace, so it is named after the first section that is asked for, which a namespace can
/// have only once.
fn support(out: &mut Writer, group: &Group) {
    out.line("\n#if !defined(MLIR_PASS_PASS_H)");
    out.line("// A header may declare passes before it includes MLIR's.");
    for (entry, has_struct) in needing_support(group) {
        let declared = has_struct.then_some((Section::Declaration, "Decl"));
        for (section, kind) in declared.into_iter().chain([(Section::Definition, "Def")]) {
            emit!(out, "#elif defined({})", section.of(&entry.name));
            emit!(out, "#define PASSGEN_TEXT PassgenTextFor{kind}{}", entry.name);
            emit!(out, "#define PASSGEN_PASS PassgenPassFor{kind}{}", entry.name);
        }
    }
    out.line("#endif\n\n#ifdef PASSGEN_TEXT");
    out.lines(concat!(include_str!("support/text.h"), "\n", include_str!("support/pass.h")));
    out.line("#endif // PASSGEN_TEXT");
}

/// Each entry whose C++ calls the support code, and whether it has an options struct.
fn needing_support(group: &Group) -> Vec<(&Entry, bool)> {
    let passes = group.passes.iter().filter(|pass| pass_options::needs_support(pass));
    let pipelines = group.pipelines.iter().map(|pipeline| (&pipeline.entry, true));
    passes.map(|pass| (&pass.entry, !pass.options.is_empty())).chain(pipelines).collect()
}

fn new_file() -> Writer {
    let mut out = Writer::new("  ");
    emit!(out, "// {NOTICE}\n");
    out
}

/// Lets the macro of the whole group stand for that of each pass and pipeline.
fn select_all(out: &mut Writer, group: &Group, section: Section) {
    emit!(out, "\n#ifdef {}", section.of_group());
    for entry in group.entries() {
        emit!(out, "#define {}", section.of(&entry.name));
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

/// The expression that creates `pass` with its defaults.
fn constructor(pass: &Pass) -> String {
    match &pass.cpp.constructor {
        Some(call) => call.value.clone(),
        None => format!("{}()", cpp::create(&pass.name)),
    }
}

/// The parameters and the arguments of each create function, given the name of the options.
fn create_signatures(pass: &Pass, options: &str) -> Vec<(String, &'static str)> {
    let mut signatures = Vec::new();
    if pass.cpp.constructor.is_none() {
        signatures.push((String::new(), ""));
        if !pass.options.is_empty() {
            signatures.push((format!("{options} options"), "std::move(options)"));
        }
    }
    signatures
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

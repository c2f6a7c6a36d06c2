//! Writes Rust: options, enums, create and register functions, and the stubs behind the C header.
//!
//! This file lays out the modules. The others write items, which name everything through
//! [`Paths`], so that they can also stand in the middle of a user's code.

mod c_stubs;
mod conditions;
mod descriptor;
mod docs;
mod enums;
mod field;
#[cfg(feature = "attributes")]
mod inline;
mod options;
mod pass;
mod paths;
mod pipeline;
mod steps;
mod syntax;

use std::collections::{BTreeMap, HashMap};

use paths::Paths;
pub use paths::host_crate;
#[cfg(feature = "attributes")]
pub use {field::ALLOW_CONVERSIONS, inline::Inline};

use crate::check::Checked;
use crate::model::names::type_name;
use crate::model::{Entry, Enum, Group};
use crate::targets::rust::names::{ENUMS_MODULE, GroupNames, PassNames};
use crate::targets::writer::{Writer, emit};
use crate::targets::{Draft, Job, NOTICE, kind};

/// Lints that judge the names, values and prose of a definition, or which items a crate uses.
pub const ALLOWED_LINTS: &str = "dead_code deprecated non_upper_case_globals rustdoc::all \
    clippy::approx_constant clippy::derivable_impls clippy::doc_lazy_continuation \
    clippy::doc_link_with_quotes clippy::doc_markdown clippy::doc_nested_refdefs \
    clippy::doc_broken_link clippy::doc_overindented_list_items clippy::doc_suspicious_footnotes \
    clippy::enum_variant_names clippy::should_implement_trait clippy::struct_excessive_bools \
    clippy::struct_field_names clippy::tabs_in_doc_comments clippy::too_many_lines \
    clippy::unreadable_literal clippy::upper_case_acronyms clippy::wrong_self_convention";

/// What every item is written from.
#[derive(Clone, Copy)]
struct Context<'a> {
    model: &'a Checked,
    paths: &'a Paths,
    user: &'a UserTypes,
}

/// How to write the types that the user declared in Rust, in place of their generated names.
#[derive(Default)]
pub struct UserTypes {
    /// The struct of the pass.
    pub pass: Option<String>,
    /// By flag.
    pub options: HashMap<String, UserOption>,
    /// The struct of each pass and pipeline that a pipeline's steps name, by flag.
    pub callees: HashMap<String, String>,
    /// The module of each known pass and pipeline that steps create directly, by flag.
    pub extern_paths: BTreeMap<String, String>,
}

/// How to write the types of one option that the user declared in Rust.
pub struct UserOption {
    pub field: String,
    /// The enum or custom type of each item.
    pub item: String,
    /// The enum of a map's keys.
    pub key: String,
    /// The call that gives the default, if that is a constant.
    pub default: String,
}

/// `mod.rs`, and the modules that it declares.
pub fn files<'a>(job: Job<'a>) -> Vec<Draft<'a>> {
    let Job { model, settings } = job;
    let host = host_crate(settings.host);
    // No inner attributes here: `include!` does not take them.
    let mut root = Writer::new("    ");
    emit!(root, "// {NOTICE}");
    let mut files = Vec::new();
    let mut add = |name: &str, text: Box<dyn FnOnce(Context) -> String + 'a>| {
        root.blank();
        emit!(root, "#[rustfmt::skip]\nmod {name};\n#[allow(unused_imports)]\npub use {name}::*;");
        files.push(Draft::new(format!("{name}.rs"), move || {
            let extern_paths = settings.extern_paths.clone();
            let user = UserTypes { extern_paths, ..UserTypes::default() };
            text(Context { model, paths: &Paths::imported(), user: &user })
        }));
    };
    if generated_enums(model).next().is_some() {
        add(ENUMS_MODULE, Box::new(|cx| enums_module(cx, host)));
    }
    for group in model.groups.iter().filter(|group| !model.expanded.groups.contains(&group.name)) {
        let names = GroupNames::of(&group.name);
        add(&names.module, Box::new(|cx| passes_module(cx, host, group)));
        if job.emits(kind::C) && model.has_c_api(group) {
            add(&names.c_module, Box::new(|cx| c_module(cx, host, group, &settings.prefix)));
        }
    }
    files.insert(0, Draft::new("mod.rs".to_owned(), || root.finish()));
    files
}

/// The enums that no macro has been given.
fn generated_enums(model: &Checked) -> impl Iterator<Item = &Enum> {
    model.enums.iter().filter(|declared| !model.expanded.enums.contains_key(&*declared.name))
}

/// What to write before the name of an item of `entry`, if a macro generates those items.
fn expanded_in(model: &Checked, entry: &Entry) -> Option<String> {
    model.expanded.entries.get(&*entry.flag).map(|module| format!("{module}::"))
}

fn enums_module(cx: Context, host: &str) -> String {
    let mut out = module(&[]);
    emit!(out, "use std::{{fmt, str}};\n\nuse {host}::runtime;");
    for declared in generated_enums(cx.model) {
        enums::declaration(&mut out, cx, declared);
        enums::implementations(&mut out, cx, declared);
    }
    out.finish()
}

fn passes_module(cx: Context, host: &str, group: &Group) -> String {
    let mut out = module(&[]);
    let entries: Vec<_> = group.entries().collect();
    let is_generated = |entry: &Entry| expanded_in(cx.model, entry).is_none();
    if entries.iter().any(|entry| is_generated(entry)) {
        out.line("use std::{fmt, str};\n");
    }
    emit!(out, "use {host}::{{self as host, runtime}};");
    out.blank();
    let mut enums = Vec::new();
    for declared in cx.model.enums_of(group) {
        let name = type_name(&declared.name);
        match cx.model.expanded.enums.get(&*declared.name) {
            Some(module) => emit!(out, "#[allow(unused_imports)]\nuse {module}::{name};"),
            None => enums.push(name),
        }
    }
    enums.sort();
    match enums.as_slice() {
        [] => {}
        [name] => emit!(out, "use super::{ENUMS_MODULE}::{name};"),
        names => out.list(format_args!("use super::{ENUMS_MODULE}::{{"), names, "};"),
    }
    pass::group(&mut out, cx, group, |at| {
        let module = expanded_in(cx.model, entries[at]).unwrap_or_default();
        format!("{module}{}(group)", PassNames::of(&entries[at].flag).register)
    });
    for pass in group.passes.iter().filter(|pass| is_generated(pass)) {
        pass::interface(&mut out, cx, pass);
        pass::structure(&mut out, cx, pass);
    }
    for pipeline in group.pipelines.iter().filter(|pipeline| is_generated(pipeline)) {
        pipeline::interface(&mut out, cx, pipeline);
    }
    out.finish()
}

fn c_module(cx: Context, host: &str, group: &Group, prefix: &str) -> String {
    let mut out = module(&["unsafe_code"]);
    emit!(out, "use std::ffi;\n\nuse {host}::{{self as host, runtime}};\n");
    emit!(out, "use super::{} as passes;", GroupNames::of(&group.name).module);
    c_stubs::group(&mut out, cx, group, prefix, "passes::");
    out.finish()
}

/// The start of a module, which allows `lints` as well.
fn module(lints: &[&str]) -> Writer {
    let mut out = Writer::new("    ");
    emit!(out, "// {NOTICE}\n");
    out.line(
        "// These lints judge a definition's names, values and prose, or which items are used.",
    );
    let lints: Vec<_> = lints.iter().copied().chain(ALLOWED_LINTS.split(' ')).collect();
    out.block("#![allow(", ")]", |out| {
        lints.chunks(3).for_each(|lints| emit!(out, "{},", lints.join(", ")));
    });
    out.blank();
    out
}

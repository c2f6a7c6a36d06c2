//! A group that was read from TableGen, as TOML for a person to maintain.

mod classes;
pub mod classes_file;
mod options;
mod sets;
mod syntax;
mod taken;

use std::collections::{BTreeSet, HashMap};

use heck::ToKebabCase as _;

use crate::check::Checked;
use crate::model::names;
use crate::model::{CppSpelling, FORMAT, Group, Model, Pass};
use crate::source::{FileId, Text};
use classes::Naming;
use options::Enums;
use sets::{Entry, Sets};
use syntax::Toml;

/// The file, within the folder, that declares the project's own dialects and anchors.
pub const CLASSES_FILE: &str = "shared/classes.toml";

/// What the folder that the group moves into holds already.
pub struct Folder {
    pub model: Model,
    /// Each file as an `include` would name it.
    pub paths: HashMap<FileId, String>,
}

pub struct Import {
    pub text: String,
    /// What to add to [`CLASSES_FILE`], each after the name of its table.
    pub classes: Vec<(&'static str, CppSpelling)>,
    /// The classes of dialects and operations whose names in IR are not known.
    pub unnamed: Vec<Text>,
}

pub fn file_name(group: &Group) -> String {
    format!("{}.toml", group.name.to_kebab_case())
}

pub fn import(model: &Checked, group: &Group, folder: &Folder) -> Import {
    let naming = Naming::new(model, group, &folder.model);
    let enums = Enums::new(model, group, &folder.model);
    let sets = Sets::new(group, &folder.model);

    let mut out = Toml::default();
    out.raw("format", FORMAT);
    let files =
        naming.declared_earlier().filter_map(|spelling| folder.paths.get(&spelling.name.span.file));
    let files = files.map(String::as_str).chain(naming.declares_more().then_some(CLASSES_FILE));
    out.texts("include", files.collect::<BTreeSet<_>>());
    out.header("[group]");
    out.text("name", &group.name);
    enums.declare(&mut out);
    for set in sets.iter() {
        for option in &set.options {
            out.header(format_args!("[[option-set.{}.option]]", set.name));
            options::option(&mut out, option, &enums);
        }
    }
    for pass in &group.passes {
        self::pass(&mut out, pass, &naming);
        for entry in sets.entries(pass) {
            out.header("[[pass.option]]");
            match entry {
                Entry::Own(option) => options::option(&mut out, option, &enums),
                Entry::Shared(set, own) => set.write_use(&mut out, own),
            }
        }
        for statistic in &pass.statistics {
            out.header("[[pass.statistic]]");
            flag_and_name(&mut out, &statistic.flag, &statistic.name, names::member_name);
            out.text("help", &statistic.help);
        }
    }
    Import { text: out.finish(), classes: naming.declarations(), unnamed: naming.unnamed() }
}

fn pass(out: &mut Toml, pass: &Pass, naming: &Naming) {
    out.header("[[pass]]");
    flag_and_name(out, &pass.flag, &pass.name, names::pass_name);
    let anchor = naming.anchor(pass);
    if let Some(name) = anchor {
        out.text(if name.contains('.') { "anchor" } else { "interface" }, name);
    }
    out.text("summary", &pass.summary);
    if pass.summary.has_code() {
        out.raw("summary-has-code", true);
    }
    out.prose("description", &pass.description);
    let (dialects, are_all_named) = naming.dialects(pass);
    out.texts("dialects", dialects);
    out.texts("runs", pass.runs.iter().map(|flag| flag.as_str()));
    out.levels(&pass.levels);

    out.cpp("constructor", pass.cpp.constructor.as_ref());
    out.cpp("base", pass.cpp.base.as_ref().filter(|_| anchor.is_none()));
    if !are_all_named {
        out.texts("cpp.dialects", pass.cpp.dialects.iter().flatten().map(|class| class.as_str()));
    }
}

fn flag_and_name(out: &mut Toml, flag: &Text, name: &Text, derive: fn(&str) -> String) {
    out.text("flag", flag);
    if name.value != derive(flag) {
        out.text("name", name);
    }
}

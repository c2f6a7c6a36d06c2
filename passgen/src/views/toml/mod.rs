//! A group that was read from TableGen, as TOML for a person to maintain.

mod classes;
pub mod classes_file;
mod options;
mod pipeline;
mod sets;
mod syntax;
mod taken;

use std::collections::{BTreeSet, HashMap};

use heck::ToKebabCase as _;
use toml_edit::{DocumentMut, Table};

pub use self::pipeline::pipeline;
use crate::check::Checked;
use crate::model::names;
use crate::model::{CppSpelling, FORMAT, Group, Model, Pass, Statistic, Value};
use crate::source::{FileId, Text};
use classes::Naming;
use options::Enums;
use sets::Sets;
use syntax::Keys;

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
    let classes = naming.declarations();
    let enums = Enums::new(model, group, &folder.model);
    let sets = Sets::new(group, &folder.model);

    let mut file = Keys::default();
    file.set("format", syntax::value(&Value::Integer(FORMAT)));
    let files =
        naming.declared_earlier().filter_map(|spelling| folder.paths.get(&spelling.name.span.file));
    let files = files.map(String::as_str).chain((!classes.is_empty()).then_some(CLASSES_FILE));
    file.texts("include", files.collect::<BTreeSet<_>>());
    file.set("group", Table::from_iter([("name", group.name.as_str())]));
    file.set("enum", enums.declarations());
    file.set("option-set", sets.declarations(&enums));
    let passes = group.passes.iter().map(|found| pass(found, &naming, sets.options(found, &enums)));
    file.set("pass", syntax::tables(passes));

    let text = DocumentMut::from(file.0).to_string();
    Import { text, classes, unnamed: naming.unnamed() }
}

fn pass(pass: &Pass, naming: &Naming, options: Vec<Keys>) -> Keys {
    let mut keys = named(&pass.flag, &pass.name, names::pass_name);
    let anchor = naming.anchor(pass);
    if let Some(name) = anchor {
        keys.text(if name.contains('.') { "anchor" } else { "interface" }, name);
    }
    keys.text("summary", &pass.summary);
    if pass.summary.has_code() {
        keys.set("summary-has-code", true);
    }
    if !pass.description.is_empty() {
        // The line end puts the closing quotes on a line of their own. A reader drops it.
        keys.set("description", format!("{}\n", pass.description));
    }
    let (dialects, are_all_named) = naming.dialects(pass);
    keys.texts("dialects", dialects);
    keys.texts("runs", pass.runs.iter().map(|flag| flag.as_str()));
    keys.levels(&pass.levels);

    keys.cpp("constructor", pass.cpp.constructor.as_ref());
    keys.cpp("base", pass.cpp.base.as_ref().filter(|_| anchor.is_none()));
    if !are_all_named {
        let classes = pass.cpp.dialects.iter().flatten().map(|class| class.as_str());
        keys.set_within("cpp", "dialects", syntax::list("cpp.dialects", classes));
    }
    keys.set("option", syntax::tables(options));
    keys.set("statistic", syntax::tables(pass.statistics.iter().map(statistic)));
    keys
}

fn statistic(statistic: &Statistic) -> Keys {
    let mut keys = named(&statistic.flag, &statistic.name, names::member_name);
    keys.text("help", &statistic.help);
    keys
}

/// A table with `flag` and, unless it is what `derive` makes of the flag, `name`.
fn named(flag: &Text, name: &Text, derive: fn(&str) -> String) -> Keys {
    let mut keys = Keys::default();
    keys.text("flag", flag);
    if name.value != derive(flag) {
        keys.text("name", name);
    }
    keys
}

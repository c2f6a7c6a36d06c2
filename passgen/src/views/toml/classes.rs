//! Gives names to the C++ classes of dialects and anchors, and declares the project's own.
//!
//! A class does not tell its name in IR. One whose name nothing else tells stays a class.

use std::cmp::Reverse;
use std::collections::HashSet;

use crate::cpp_text::{self, Code, abbreviates};
use crate::model::{CppSpelling, Group, Model, Pass};
use crate::source::Text;
use crate::upstream::classes::Classes;

pub struct Naming<'a> {
    group: &'a Group,
    folder: &'a Model,
    /// The declarations of the folder, then the new ones.
    known: Model,
}

impl<'a> Naming<'a> {
    pub fn new(model: &Model, group: &'a Group, folder: &'a Model) -> Self {
        let (dialects, anchors) = (folder.dialects.clone(), folder.anchors.clone());
        let mut known = Model { dialects, anchors, ..Model::default() };

        // The fullest spelling of a class goes first, because it serves for the shorter ones.
        let mut dialects: Vec<_> = group.passes.iter().flat_map(dialect_classes).collect();
        dialects.sort_by_key(|class| Reverse(class.len()));
        for class in dialects {
            let name = Classes::of_dialects(model).name(&class).map(str::to_owned);
            let new = declaration(&known.dialects, Classes::of_dialects(&known), class, name);
            known.dialects.extend(new);
        }
        let mut anchors: Vec<_> = group.passes.iter().filter_map(anchor_class).collect();
        anchors.sort_by_key(|(_, class)| Reverse(class.len()));
        for (is_operation, class) in anchors {
            // An interface is named after its class.
            let interface = || (!is_operation).then(|| cpp_text::last_name(&class));
            let name =
                Classes::of_anchors(model).name(&class).or_else(interface).map(str::to_owned);
            let new = declaration(&known.anchors, Classes::of_anchors(&known), class, name);
            known.anchors.extend(new);
        }
        Self { group, folder, known }
    }

    /// The operation or interface from which the pass's base class follows; empty for any.
    pub fn anchor(&self, pass: &Pass) -> Option<&str> {
        let (is_operation, class) = anchor_class(pass)?;
        if is_operation && class.is_empty() {
            return Some("");
        }
        let name = name(&self.known.anchors, Classes::of_anchors(&self.known), &class)?;
        (name.contains('.') == is_operation).then_some(name)
    }

    /// The names of the pass's dialects, and whether each has one.
    pub fn dialects(&self, pass: &Pass) -> (Vec<&str>, bool) {
        let (mut names, mut are_all_named) = (Vec::new(), true);
        for class in dialect_classes(pass) {
            let name = self.dialect(&class);
            are_all_named &= name.is_some();
            names.extend(name.filter(|name| !names.contains(name)));
        }
        (names, are_all_named)
    }

    /// The declarations of the folder that the group uses.
    pub fn declared_earlier(&self) -> impl Iterator<Item = &CppSpelling> {
        let passes = &self.group.passes;
        let dialects: HashSet<_> = passes.iter().flat_map(|pass| self.dialects(pass).0).collect();
        let anchors: HashSet<_> = passes.iter().filter_map(|pass| self.anchor(pass)).collect();
        let dialects =
            self.folder.dialects.iter().filter(move |own| dialects.contains(own.name.as_str()));
        let anchors =
            self.folder.anchors.iter().filter(move |own| anchors.contains(own.name.as_str()));
        dialects.chain(anchors)
    }

    /// The new declarations, each after the name of its table.
    pub fn declarations(&self) -> Vec<(&'static str, CppSpelling)> {
        let dialects = self.known.dialects[self.folder.dialects.len()..].iter();
        let anchors = self.known.anchors[self.folder.anchors.len()..].iter();
        let dialects = dialects.map(|own| ("dialect", own.clone()));
        dialects.chain(anchors.map(|own| ("anchor", own.clone()))).collect()
    }

    /// Each class of a dialect or an operation that has no name, once.
    pub fn unnamed(&self) -> Vec<Text> {
        let passes = self.group.passes.iter();
        let dialects = passes.clone().flat_map(dialect_classes);
        let dialects = dialects.filter(|class| self.dialect(class).is_none());
        let anchors = passes.filter(|pass| self.anchor(pass).is_none()).filter_map(anchor_class);
        let mut seen = HashSet::new();
        let classes = anchors.map(|(_, class)| class).chain(dialects);
        classes.filter(|class| !class.is_empty() && seen.insert(class.clone())).collect()
    }

    fn dialect(&self, class: &str) -> Option<&str> {
        name(&self.known.dialects, Classes::of_dialects(&self.known), class)
    }
}

fn dialect_classes(pass: &Pass) -> impl Iterator<Item = Text> {
    let entries = pass.cpp.dialects.iter().flatten();
    entries.flat_map(|entry| {
        cpp_text::classes(entry).map(|class| entry.span.holding(class.to_owned()))
    })
}

/// Whether the pass runs on an operation rather than an interface, and its class.
fn anchor_class(pass: &Pass) -> Option<(bool, Text)> {
    let base = pass.cpp.base.as_ref()?;
    let (template, class) = cpp_text::base_class(base)?;
    Some((template == "OperationPass", base.span.holding(class.to_owned())))
}

/// The name of `class`, which may be declared with more of its namespaces.
fn name<'a>(own: &'a [CppSpelling], classes: Classes<'a>, class: &str) -> Option<&'a str> {
    let is_partial = class.contains("::") && !class.starts_with("::");
    let mut fuller = own.iter().filter(|known| is_partial && abbreviates(class, &known.class));
    let sole = fuller.next().filter(|_| fuller.next().is_none());
    classes.name(class).or(sole.map(|known| known.name.as_str()))
}

/// A declaration for `class` under its `name`, if it needs one and can have one.
fn declaration(
    own: &[CppSpelling],
    classes: Classes,
    class: Text,
    name: Option<String>,
) -> Option<CppSpelling> {
    let path = Code::new(&class)?.path()?;
    // A second name for what may be the same class would be worse than none.
    let is_related =
        |known: &CppSpelling| abbreviates(&known.class, &path) || abbreviates(&path, &known.class);
    if classes.name(&class).is_some() || own.iter().any(is_related) {
        return None;
    }
    let name = name.filter(|name| !name.is_empty() && classes.class(name).is_none())?;
    Some(CppSpelling { name: class.span.holding(name), class })
}

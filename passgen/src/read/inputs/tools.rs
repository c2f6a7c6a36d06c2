//! Joins what a tool has told with what files say of the same passes.
//!
//! The tool decides which options and values exist, and what they start as. A file adds what no tool
//! tells, such as constraints, former flags and C++ names.

use std::collections::{HashMap, HashSet};
use std::mem::take;

use super::OptScope;
use crate::model::{
    Anchor, Builtin, Entry, Enum, EnumValue, Group, Kind, Model, Opt, OptionDef, Scalar, Shape,
    Value, names,
};
use crate::source::Text;
use crate::upstream::passes;

/// The passes and pipelines of one tool, with the enums of their options.
#[derive(Clone, Debug)]
pub struct Told {
    group: Group,
    enums: Vec<Enum>,
}

impl Told {
    /// Takes each group that is from a tool out of `model`.
    pub fn take_all(model: &mut Model) -> Vec<Self> {
        let groups = model.groups.extract_if(.., |group| group.tool.is_some());
        let with_enums = |group: Group| {
            let options = group.entries().flat_map(|entry| &entry.options);
            let used: HashSet<_> = options.map(|option| option.ty.scalar.name()).collect();
            // Another file may have an enum of the same name.
            let is_used = |declared: &mut Enum| {
                declared.name.span.file == group.name.span.file && used.contains(&**declared.name)
            };
            Self { enums: model.enums.extract_if(.., is_used).collect(), group }
        };
        groups.map(with_enums).collect()
    }

    pub fn as_opt(&self) -> Opt {
        let program = self.group.tool.iter().map(|tool| tool.program.as_str()).collect();
        let flags =
            |entry: &Entry| entry.options.iter().map(|option| option.flag.to_string()).collect();
        let entries = self.group.entries().map(|entry| (entry.flag.to_string(), flags(entry)));
        Opt { program, options: entries.collect() }
    }

    /// Corrects the definitions in `model`, and adds those that it lacks.
    pub fn add_to(&self, model: &mut Model, scope: OptScope) {
        self.correct(model, scope);
        let described: HashSet<_> = model.entries().flat_map(|(_, entry)| entry.flags()).collect();
        let mut group = self.group.clone();
        group.passes.retain(|pass| !described.contains(&pass.flag));
        group.pipelines.retain(|pipeline| !described.contains(&pipeline.flag));
        for entry in group.entries_mut() {
            let options = take(&mut entry.options.current).into_iter();
            entry.options.current =
                options.map(|option| self.adopted(option, &mut model.enums)).collect();
        }
        for Group { removed_passes, .. } in &mut model.groups {
            removed_passes.retain(|gone| self.group.entries().all(|entry| entry.flag != gone.flag));
        }
        model.groups.push(group);
    }

    /// Corrects each definition in `model` that describes something of the tool's.
    pub fn correct(&self, model: &mut Model, scope: OptScope) {
        let told: HashMap<_, _> = self.group.entries().map(|entry| (&entry.flag, entry)).collect();
        let Model { groups, enums, .. } = model;
        for Group { passes, pipelines, has_own_namespace, .. } in groups {
            for pipeline in pipelines.iter_mut().filter(|_| scope == OptScope::All) {
                pipeline.written.take_if(|_| told.contains_key(&pipeline.entry.flag));
            }
            // Steps read the options as their definition has them.
            let pipelines = pipelines.iter_mut().filter(|pipeline| pipeline.written.is_none());
            let passes = passes.iter_mut().map(|pass| &mut pass.entry);
            for entry in passes.chain(pipelines.map(|pipeline| &mut pipeline.entry)) {
                if let Some(told) = told.get(&entry.flag) {
                    self.correct_entry(entry, told, *has_own_namespace, enums);
                }
            }
        }
    }

    fn correct_entry(
        &self,
        entry: &mut Entry,
        told: &Entry,
        is_tablegen: bool,
        enums: &mut Vec<Enum>,
    ) {
        let has_better_name =
            matches!((&entry.anchor, &told.anchor), (Anchor::Interface(_), Anchor::Interface(_)));
        if told.anchor != Anchor::Unknown && !has_better_name {
            entry.anchor = told.anchor.clone();
        }
        if entry.summary.is_empty() {
            entry.summary = told.summary.clone();
        }
        if !told.description.is_empty() {
            let gap = if entry.description.is_empty() { "" } else { "\n\n" };
            entry.description.extend([gap, &told.description]);
        }
        let mut options = take(&mut entry.options.current);
        options.retain(|option| option.code_only || told.option(&option.flag).is_some());
        for told in &told.options {
            match options.iter_mut().find(|option| option.flags().any(|flag| *flag == told.flag)) {
                // A generated tool lists former flags too.
                Some(option) if option.flag != told.flag => {}
                Some(option) if self.has_same_type(option, told, enums) => {
                    take_width(option, told);
                    if is_tablegen || !restates_default(entry, option) {
                        take_default(option, told);
                    }
                }
                Some(option) => *option = self.adopted(told.clone(), enums),
                None => options.push(self.adopted(told.clone(), enums)),
            }
        }
        entry.options.current = options;
        entry.options.removed.retain(|gone| told.option(&gone.flag).is_none());
    }

    /// Whether the type that a file gives `option` may be the one that the tool has `told`.
    fn has_same_type(&self, option: &OptionDef, told: &OptionDef, enums: &[Enum]) -> bool {
        let is_same_item = match (&option.ty.scalar, &told.ty.scalar) {
            (_, Scalar::Cpp) => return true,
            (Scalar::Builtin(own), Scalar::Builtin(told)) => own.kind() == told.kind(),
            (Scalar::Named(own), Scalar::Named(told)) => {
                value_flags(enums, own) == value_flags(&self.enums, told)
            }
            // The file gives only a C++ type, or a type of the user's, which the tool shows as text.
            (_, told) => matches!(told, Scalar::Builtin(told) if told.kind() == Kind::Text),
        };
        is_same_item
            && (told.may_be_a_list()
                || option.ty.shape.is_collection() == told.ty.shape.is_collection())
    }

    /// An `option` of the tool's for a model with these `enums`, to which its own enum is added.
    fn adopted(&self, mut option: OptionDef, enums: &mut Vec<Enum>) -> OptionDef {
        if let Scalar::Named(name) = &mut option.ty.value.scalar
            && let Some(declared) = self.enums.iter().find(|declared| declared.name.value == *name)
        {
            *name =
                names::first_free(name, |name| enums.iter().all(|other| other.name.value != name));
            enums.push(Enum { name: declared.name.span.holding(name.clone()), ..declared.clone() });
        }
        option
    }
}

/// Leaves one definition in `model` for each flag that a tool in it has.
pub fn join(model: &mut Model) {
    for told in Told::take_all(model) {
        told.add_to(model, OptScope::Passes);
    }
}

fn value_flags<'e>(enums: &'e [Enum], name: &str) -> Option<HashSet<&'e Text>> {
    let declared = enums.iter().find(|declared| declared.name.value == name)?;
    Some(declared.values.iter().flat_map(EnumValue::flags).collect())
}

/// Gives `option` the width that the tool has `told`, unless its own is one that no tool shows.
fn take_width(option: &mut OptionDef, told: &OptionDef) {
    use Builtin::{I32, I64, U32, U64};
    let is_shown =
        |option: &OptionDef| matches!(option.ty.scalar, Scalar::Builtin(I32 | I64 | U32 | U64));
    if is_shown(option) && is_shown(told) && option.ty.scalar != told.ty.scalar {
        (option.ty.value.scalar, option.cpp.ty) = (told.ty.scalar.clone(), None);
    }
}

/// Whether a definition of one of MLIR's passes gives `option` another default on purpose.
fn restates_default(entry: &Entry, option: &OptionDef) -> bool {
    let original = passes::find(&entry.flag).and_then(|row| row.pass.option(&option.flag));
    option.default.is_some() && original.is_some_and(|original| original.default != option.default)
}

fn take_default(option: &mut OptionDef, told: &OptionDef) {
    let is_rounded = match (option.default.as_deref(), told.default.as_deref()) {
        // A tool prints seven digits.
        (Some(Value::Float(own)), Some(Value::Float(told))) => {
            format!("{own:.6e}") == format!("{told:.6e}")
        }
        _ => false,
    };
    // A file's optional or required option starts with no value, whatever its field holds.
    let has_value = matches!(option.ty.shape, Shape::One | Shape::List) && !option.required;
    if told.default.is_some() && has_value && !is_rounded {
        option.default.clone_from(&told.default);
    }
}

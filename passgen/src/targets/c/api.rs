//! The functions of a group's C API, which the header declares and the stubs define.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use crate::check::{Checked, Item};
use crate::model::{Builtin, Callee, Entry, Enum, Group, OptionDef, Pass, Pipeline, Shape};
use crate::source::Text;
use crate::targets::c::names::{GroupNames, PassNames};
use crate::targets::facts;

pub struct Function<'a> {
    pub name: String,
    /// The current or former group that its name, and those of its enums, come from.
    pub group: &'a str,
    pub role: Role<'a>,
    /// Why it should no longer be called.
    pub deprecated: Option<String>,
    /// Whether this is an earlier name of another function.
    pub is_former: bool,
}

/// What a function does, from which its signature follows.
#[derive(Clone, Copy)]
pub enum Role<'a> {
    RegisterGroup,
    LastError,
    Create(&'a Pass),
    Register(&'a Entry),
    CreateOptions(&'a Entry),
    DestroyOptions(&'a Entry),
    Set(&'a Entry, &'a OptionDef, Argument<'a>),
    CreateWithOptions(&'a Entry),
    Add(&'a Pipeline),
    AddWithOptions(&'a Pipeline),
}

/// How a setter takes its value.
#[derive(Clone, Copy)]
pub enum Argument<'a> {
    Value(Primitive<'a>),
    /// Null clears the option. An optional string is a [`Self::Value`], being a pointer already.
    Pointer(Primitive<'a>),
    /// A pointer and a count.
    Array(Primitive<'a>),
    /// A pointer to the keys, a pointer to the values, and a count.
    Map(Primitive<'a>, Primitive<'a>),
}

/// One item of an option in C. A user's type travels as its text.
#[derive(Clone, Copy)]
pub enum Primitive<'a> {
    Builtin(Builtin),
    /// The position of a value.
    Enum(&'a Enum),
}

#[derive(Clone, Copy)]
pub enum CType<'a> {
    Bool,
    Size,
    Pass,
    Manager,
    /// A string that the caller does not own.
    Message,
    Item(Primitive<'a>),
    /// A pointer to one constant item, or null.
    OptionalItem(Primitive<'a>),
    /// A pointer to constant items.
    Items(Primitive<'a>),
    Options(&'a Entry, Access),
}

/// What a function may do with the options behind a pointer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Access {
    Read,
    Write,
    Own,
}

impl<'a> Role<'a> {
    pub fn parameters(self) -> Vec<(&'static str, CType<'a>)> {
        let options = |pass, access| ("options", CType::Options(pass, access));
        match self {
            Self::DestroyOptions(pass) => vec![options(pass, Access::Own)],
            Self::CreateWithOptions(pass) => vec![options(pass, Access::Read)],
            Self::Add(_) => vec![("manager", CType::Manager)],
            Self::AddWithOptions(pipeline) => {
                vec![("manager", CType::Manager), options(pipeline, Access::Read)]
            }
            Self::Set(pass, _, argument) => {
                let options = options(pass, Access::Write);
                match argument {
                    Argument::Value(item) => vec![options, ("value", CType::Item(item))],
                    Argument::Pointer(item) => vec![options, ("value", CType::OptionalItem(item))],
                    Argument::Array(item) => {
                        vec![options, ("values", CType::Items(item)), ("count", CType::Size)]
                    }
                    Argument::Map(key, value) => vec![
                        options,
                        ("keys", CType::Items(key)),
                        ("values", CType::Items(value)),
                        ("count", CType::Size),
                    ],
                }
            }
            _ => Vec::new(),
        }
    }

    pub fn result(self) -> Option<CType<'a>> {
        match self {
            Self::RegisterGroup | Self::Register(_) | Self::DestroyOptions(_) => None,
            Self::LastError => Some(CType::Message),
            Self::Create(_) | Self::CreateWithOptions(_) => Some(CType::Pass),
            Self::CreateOptions(pass) => Some(CType::Options(pass, Access::Own)),
            Self::Set(..) | Self::Add(_) | Self::AddWithOptions(_) => Some(CType::Bool),
        }
    }

    /// What it does, in one sentence of plain text.
    pub fn summary(self) -> String {
        match self {
            Self::RegisterGroup => "Registers every pass of the group with MLIR.".to_owned(),
            Self::LastError => "Why this thread's latest call failed, or null.".to_owned(),
            Self::Create(pass) => format!("Creates {} with default options.", *pass.flag),
            Self::Register(pass) => format!("Registers {} with MLIR.", *pass.flag),
            Self::CreateOptions(pass) => format!("Creates the default options of {}.", *pass.flag),
            Self::DestroyOptions(pass) => format!("Frees options of {}.", *pass.flag),
            Self::Set(_, option, _) => format!("Sets {}.", *option.flag),
            Self::CreateWithOptions(pass) => {
                format!("Creates {} with a copy of the options.", *pass.flag)
            }
            Self::Add(pipeline) => {
                format!("Appends {} to the manager, with default options.", *pipeline.flag)
            }
            Self::AddWithOptions(pipeline) => {
                format!("Appends {} to the manager, with the options.", *pipeline.flag)
            }
        }
    }
}

impl<'a> Argument<'a> {
    pub fn of(model: &'a Checked, option: &OptionDef) -> Self {
        let primitive = |item| match item {
            Item::Enum(declared) => Primitive::Enum(declared),
            item => Primitive::Builtin(item.in_text()),
        };
        let (shape, item) = model.storage(option);
        let item = primitive(item);
        match shape {
            Shape::Map(key) => Self::Map(primitive(key), item),
            Shape::List => Self::Array(item),
            Shape::Optional if !item.is_string() => Self::Pointer(item),
            Shape::Optional | Shape::One => Self::Value(item),
        }
    }
}

impl Primitive<'_> {
    pub fn is_string(self) -> bool {
        matches!(self, Self::Builtin(builtin) if builtin.row().c == Builtin::String.row().c)
    }
}

/// The API of one group.
#[derive(Clone, Copy)]
pub struct Api<'a> {
    pub model: &'a Checked,
    pub names: GroupNames<'a>,
}

impl<'a> Api<'a> {
    pub fn new(model: &'a Checked, group: &'a Group, prefix: &'a str) -> Self {
        Self { model, names: GroupNames { prefix, group: &group.name } }
    }

    /// The API as it was named in `group`.
    pub fn in_group(self, group: &'a str) -> Self {
        Self { names: GroupNames { group, ..self.names }, ..self }
    }

    /// The functions of `group` itself, then those of each of its passes and pipelines.
    pub fn all_functions(self, group: &'a Group) -> impl Iterator<Item = Function<'a>> {
        let of_callees = group.public().flat_map(move |callee| self.functions(callee));
        self.group_functions(group).into_iter().chain(of_callees)
    }

    /// The functions that belong to no one pass, then their former names.
    pub fn group_functions(self, group: &'a Group) -> Vec<Function<'a>> {
        let named = |names: GroupNames| {
            [(names.register(), Role::RegisterGroup), (names.last_error(), Role::LastError)]
        };
        let former = group.former_names.iter().map(|name| name.as_str());
        let mut functions = Vec::new();
        for group in [self.names.group].into_iter().chain(former) {
            for ((name, role), (current, _)) in
                named(self.in_group(group).names).into_iter().zip(named(self.names))
            {
                let is_former = name != current;
                let deprecated = is_former.then(|| facts::renamed(&current));
                functions.push(Function { name, group, role, deprecated, is_former });
            }
        }
        functions
    }

    /// The functions of `callee`: the current ones, then each of their former names.
    pub fn functions(self, callee: Callee<'a>) -> Vec<Function<'a>> {
        let entry = callee.entry();
        let (plain, with_options) = match callee {
            Callee::Pass(pass) => (Role::Create(pass), Role::CreateWithOptions(pass)),
            Callee::Pipeline(pipeline) => (Role::Add(pipeline), Role::AddWithOptions(pipeline)),
        };
        // Each role comes with a former flag of its option, or with none.
        let mut roles = vec![(plain, None), (Role::Register(entry), None)];
        if !entry.options.is_empty() {
            roles.extend([(Role::CreateOptions(entry), None), (Role::DestroyOptions(entry), None)]);
            for option in entry.options.iter().filter(|option| !option.code_only) {
                let role = Role::Set(entry, option, Argument::of(self.model, option));
                roles.push((role, None));
                roles.extend(option.history.former_flags.iter().map(|flag| (role, Some(flag))));
            }
            roles.push((with_options, None));
        }
        let (group, current) = (self.names.group, self.names.pass(&entry.name));
        let mut functions = Vec::new();
        for &(role, _) in roles.iter().filter(|(_, former_flag)| former_flag.is_none()) {
            let deprecated = match role {
                Role::Create(_)
                | Role::CreateWithOptions(_)
                | Role::Add(_)
                | Role::AddWithOptions(_) => entry.history.deprecated.clone(),
                Role::Set(_, option, _) => option.history.deprecated.clone(),
                _ => None,
            };
            let name = function_name(current, role, None);
            functions.push(Function { name, group, role, deprecated, is_former: false });
        }

        // Flags that differ only in punctuation give the same name.
        let mut seen: FxHashSet<_> = functions.iter().map(|known| known.name.clone()).collect();
        for (position, (names, name)) in self.spellings(entry).enumerate() {
            for &(role, flag) in roles.iter().filter(|(_, flag)| position > 0 || flag.is_some()) {
                let (group, name) = (names.group, function_name(names.pass(name), role, flag));
                if seen.insert(name.clone()) {
                    let deprecated = Some(facts::renamed(&function_name(current, role, None)));
                    functions.push(Function { name, group, role, deprecated, is_former: true });
                }
            }
        }
        functions
    }

    /// The group and the name of `pass`, then each pair that has a former group or a former name.
    pub fn spellings(self, pass: &'a Entry) -> impl Iterator<Item = (GroupNames<'a>, &'a str)> {
        let former = pass.former_groups.iter().map(move |group| self.in_group(group).names);
        let groups = [self.names].into_iter().chain(former);
        groups.flat_map(|group| pass.names().map(move |name| (group, name.as_str())))
    }
}

/// Each enum that a pass or pipeline of `group` uses, with each former group of its user.
pub fn former_enums<'a>(model: &'a Checked, group: &'a Group) -> Vec<(&'a str, &'a Enum)> {
    let mut pairs = BTreeMap::new();
    for pass in group.entries() {
        for former in &pass.former_groups {
            for option in &pass.options {
                for item in [model.shape(option).key().copied(), Some(model.item(option))] {
                    if let Some(Item::Enum(declared)) = item {
                        pairs.insert((former.as_str(), declared.name.as_str()), declared);
                    }
                }
            }
        }
    }
    pairs.into_iter().map(|((former, _), declared)| (former, declared)).collect()
}

/// A setter is named after `flag`, or else after its option's current flag.
fn function_name(names: PassNames, role: Role, flag: Option<&Text>) -> String {
    match role {
        Role::Set(_, option, _) => names.setter(flag.unwrap_or(&option.flag)),
        Role::Register(_) => names.register(),
        Role::CreateOptions(_) => names.options_create(),
        Role::DestroyOptions(_) => names.options_destroy(),
        Role::CreateWithOptions(_) => names.create_with_options(),
        Role::Add(_) => names.add(),
        Role::AddWithOptions(_) => names.add_with_options(),
        _ => names.create(),
    }
}

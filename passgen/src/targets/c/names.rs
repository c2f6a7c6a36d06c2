//! C names, which follow MLIR's: `mlirCreate<Group><Name>`.

use crate::model::names::{pascal, value_name};

/// The names within one group.
#[derive(Clone, Copy)]
pub struct GroupNames<'a> {
    pub prefix: &'a str,
    pub group: &'a str,
}

impl<'a> GroupNames<'a> {
    pub fn header(self) -> String {
        format!("{}.h", self.group)
    }

    /// Keeps the name's case, because two groups may differ in nothing else.
    pub fn include_guard(self) -> String {
        format!("PASSGEN_{}_{}_H", self.prefix, self.group)
    }

    pub fn register(self) -> String {
        format!("{}Register{}Passes", self.prefix, self.group)
    }

    pub fn last_error(self) -> String {
        format!("{}{}LastError", self.prefix, self.group)
    }

    /// Each header declares the enums that it uses, so that any two can be included together.
    pub fn enumeration(self, name: &str) -> String {
        format!("{}{}{name}", capitalized(self.prefix), self.group)
    }

    pub fn enum_value(self, enumeration: &str, value: &str) -> String {
        self.enumeration(enumeration) + &capitalized(value)
    }

    /// The deprecated constant for a former flag of an enum value.
    pub fn former_enum_value(self, enumeration: &str, flag: &str) -> String {
        self.enum_value(enumeration, &value_name(flag))
    }

    /// The names of the pass that is, or was, called `name`.
    pub fn pass(self, name: &'a str) -> PassNames<'a> {
        PassNames { prefix: self.prefix, group: self.group, name }
    }

    /// The opaque type of the options of the pass or pipeline called `name`.
    pub fn options_type(self, name: &str) -> String {
        self.pass(name).options_type()
    }
}

/// A pass is created, and a pipeline is added. Only one with options has the names that mention them.
#[derive(Clone, Copy)]
pub struct PassNames<'a> {
    prefix: &'a str,
    group: &'a str,
    name: &'a str,
}

impl PassNames<'_> {
    pub fn create(self) -> String {
        self.function("Create", "")
    }

    pub fn create_with_options(self) -> String {
        self.function("Create", "WithOptions")
    }

    pub fn add(self) -> String {
        self.function("Add", "")
    }

    pub fn add_with_options(self) -> String {
        self.function("Add", "WithOptions")
    }

    pub fn register(self) -> String {
        self.function("Register", "")
    }

    pub fn options_type(self) -> String {
        capitalized(self.of_options(""))
    }

    pub fn options_create(self) -> String {
        self.of_options("Create")
    }

    pub fn options_destroy(self) -> String {
        self.of_options("Destroy")
    }

    /// The setter of the option that is, or was, called `flag`.
    pub fn setter(self, flag: &str) -> String {
        self.of_options("Set") + &pascal(flag)
    }

    fn function(self, verb: &str, ending: &str) -> String {
        [self.prefix, verb, self.group, self.name, ending].concat()
    }

    fn of_options(self, verb: &str) -> String {
        [self.prefix, self.group, self.name, "Options", verb].concat()
    }
}

fn capitalized(name: impl Into<String>) -> String {
    let mut name = name.into();
    name.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
    name
}

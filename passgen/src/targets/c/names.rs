//! C names, which follow MLIR's: `mlirCreate<Group><Name>`.

use crate::model::names::{pascal, value_name};

/// The names within one group.
#[derive(Clone, Copy)]
pub struct GroupNames<'a> {
    pub prefix: &'a str,
    pub group: &'a str,
}

impl GroupNames<'_> {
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
    pub fn pass(self, name: &str) -> PassNames {
        let Self { prefix, group } = self;
        let options = format!("{prefix}{group}{name}Options");
        PassNames {
            create: format!("{prefix}Create{group}{name}"),
            register: format!("{prefix}Register{group}{name}"),
            create_with_options: format!("{prefix}Create{group}{name}WithOptions"),
            add: format!("{prefix}Add{group}{name}"),
            add_with_options: format!("{prefix}Add{group}{name}WithOptions"),
            options_type: self.options_type(name),
            options_create: format!("{options}Create"),
            options_destroy: format!("{options}Destroy"),
            options,
        }
    }

    /// The one of [`Self::pass`]'s names that most signatures hold.
    pub fn options_type(self, name: &str) -> String {
        capitalized(format!("{}{}{name}Options", self.prefix, self.group))
    }
}

/// A pass is created, and a pipeline is added. Only one with options has the names that mention them.
pub struct PassNames {
    pub create: String,
    pub register: String,
    pub create_with_options: String,
    pub add: String,
    pub add_with_options: String,
    pub options_type: String,
    pub options_create: String,
    pub options_destroy: String,
    options: String,
}

impl PassNames {
    /// The setter of the option that is, or was, called `flag`.
    pub fn setter(&self, flag: &str) -> String {
        format!("{}Set{}", self.options, setter_suffix(flag))
    }
}

/// What tells the setters of one pass apart.
pub fn setter_suffix(flag: &str) -> String {
    pascal(flag)
}

fn capitalized(name: impl Into<String>) -> String {
    let mut name = name.into();
    name.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
    name
}

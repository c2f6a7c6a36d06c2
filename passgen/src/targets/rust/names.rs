//! Rust names, which come from flags because those are what users know.

use crate::model::names::{
    options_type, pass_name, snake, starting_with_letter, type_name, value_name,
};
use crate::model::reserved::{Words, words};

static KEYWORDS: Words = words!(
    "abstract as async await become box break const continue do dyn else enum \
    extern false final fn for gen if impl in let loop macro match mod move mut override priv pub \
    ref return static struct trait true try type typeof unsafe unsized use virtual where while yield"
);

/// Keywords that cannot be raw identifiers, and methods that a setter must not hide.
static TAKEN_MEMBERS: Words =
    words!("self super crate default clone check descriptor to_string from_str");

/// The module of all enums.
pub const ENUMS_MODULE: &str = "enums";

/// The items of one pass or pipeline, or of one of its former flags. A pass is created, and a
/// pipeline is added.
pub struct PassNames {
    pub options: String,
    pub create: String,
    pub create_with: String,
    pub add: String,
    pub add_with: String,
    pub register: String,
    pub descriptor: String,
    pub pipeline_descriptor: String,
    /// The trait of what the author of a pipeline writes in Rust.
    pub hooks: String,
    /// The struct of a pass that is declared in a file and implemented in Rust.
    pub pass: String,
}

impl PassNames {
    pub fn of(flag: &str) -> Self {
        let (pass, snake) = (pass_name(flag), snake(flag));
        Self {
            options: options_type(&pass),
            create: format!("create_{snake}"),
            create_with: format!("create_{snake}_with"),
            add: format!("add_{snake}"),
            add_with: format!("add_{snake}_with"),
            register: format!("register_{snake}"),
            descriptor: starting_with_letter("PASS_", snake.to_ascii_uppercase()) + "_PASS",
            pipeline_descriptor: starting_with_letter("PIPELINE_", snake.to_ascii_uppercase())
                + "_PIPELINE",
            hooks: format!("{pass}Hooks"),
            pass,
        }
    }
}

pub struct GroupNames {
    pub register: String,
    /// The module of its passes.
    pub module: String,
    /// The module of its C stubs.
    pub c_module: String,
}

impl GroupNames {
    pub fn of(group: &str) -> Self {
        let snake = starting_with_letter("group_", snake(group));
        Self {
            register: format!("register_{snake}_passes"),
            module: format!("{snake}_passes"),
            c_module: format!("{snake}_c_api"),
        }
    }
}

/// The field and setter of an option.
pub fn member(flag: &str) -> String {
    match starting_with_letter("value_", snake(flag)) {
        name if TAKEN_MEMBERS.contains(name.as_str()) => name + "_",
        name if KEYWORDS.contains(name.as_str()) => format!("r#{name}"),
        name => name,
    }
}

/// The field of a statistic, which sits beside `options` and `state` in the struct of its pass.
pub fn statistic(flag: &str) -> String {
    match member(flag) {
        name if ["options", "state"].contains(&name.as_str()) => name + "_",
        name => name,
    }
}

/// The deprecated constant for a former flag of an enum value.
pub fn former_value(flag: &str) -> String {
    type_name(&value_name(flag))
}

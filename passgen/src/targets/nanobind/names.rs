//! The names of the files, and of the functions in C++ and in Python.

use crate::model::names::snake;
use crate::targets::python;

/// The header that all groups share. No group's own has a `-` in its name.
pub const SUPPORT: &str = "passgen-nanobind.h";

/// The first parameter of every Python function.
pub const MANAGER: &str = "pm";

pub fn file(group: &str) -> String {
    format!("{group}Passes.nanobind.h")
}

/// The C++ function that adds the Python functions of `group` to a module.
pub fn bind(group: &str) -> String {
    format!("bind{group}Passes")
}

/// The Python function of the pass or pipeline that has this `flag`.
pub fn function(flag: &str) -> String {
    format!("add_{}", snake(flag))
}

/// The keyword of the option that has this `flag`.
pub fn keyword(flag: &str) -> String {
    match python::names::keyword(flag) {
        name if name == MANAGER => name + "_",
        name => name,
    }
}

//! What all the sections of one pass know about it.

use super::option::CppOption;
use super::{OWNED_PASS, parsing};
use crate::check::Checked;
use crate::model::Pass;
use crate::targets::cpp::names::{self as cpp, PassNames};

pub struct CppPass<'a> {
    pub pass: &'a Pass,
    pub names: PassNames,
    pub options: Vec<CppOption<'a>>,
    /// The class from which its base class derives.
    pub parent: String,
    /// The classes of the dialects that it loads.
    pub dialects: Vec<String>,
    /// The parameters and the arguments of each create function.
    pub signatures: Vec<(String, &'static str)>,
    /// Whether some value of its options must be refused.
    pub is_checked: bool,
    /// The head of the function by which a step hands it values in place of their text, if it has
    /// options that need that. `given` has the flags of the objects that were set, between spaces.
    pub step_function: Option<String>,
}

impl<'a> CppPass<'a> {
    pub fn new(model: &'a Checked, pass: &'a Pass) -> Self {
        let (names, options) = (PassNames::of(&pass.name), CppOption::all(model, pass));
        let (mut signatures, mut step_function) = (Vec::new(), None);
        if pass.cpp.constructor.is_none() {
            let ty = &names.options;
            signatures.push((String::new(), ""));
            if !options.is_empty() {
                signatures.push((format!("{ty} options"), "std::move(options)"));
            }
            if options.iter().any(|member| member.option.code_only || member.is_object()) {
                let name = cpp::create_step(&pass.name);
                step_function =
                    Some(format!("{OWNED_PASS} {name}({ty} options, const char *given)"));
            }
        }
        Self {
            parent: cpp::parent_class(model, pass).unwrap_or_default(),
            dialects: cpp::dialect_classes(model, pass).into_iter().flatten().collect(),
            is_checked: parsing::has_checks(pass, &options),
            pass,
            names,
            options,
            signatures,
            step_function,
        }
    }
}

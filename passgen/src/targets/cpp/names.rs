//! C++ names, which are those that mlir-tblgen gives.

use crate::check::Checked;
use crate::model::names::{is_identifier, member_name, options_type};
use crate::model::{Anchor, Callee, Model, Pass, reserved};
use crate::source::Text;
use crate::upstream::classes::Classes;

/// The header that the C functions of all groups share. No group's own has a `-` in its name.
pub const C_API_SUPPORT: &str = "passgen-c-api.h";

/// The types that a pass's class or the C functions see in place of an enum with the same name.
const TAKEN_TYPES: [&str; 4] = ["Pass", "OperationPass", "InterfacePass", "FILE"];

/// The items of one pass, or of one of its former names.
pub struct PassNames {
    pub options: String,
    pub parse: String,
    pub print: String,
    pub configure: String,
    pub create: String,
    /// In the namespace `impl`.
    pub base: String,
    pub register: String,
    /// MLIR keeps this older spelling beside `register`.
    pub register_pass: String,
}

impl PassNames {
    pub fn of(name: &str) -> Self {
        Self {
            options: options_type(name),
            parse: ["parse", name, "Options"].concat(),
            print: ["print", name, "Options"].concat(),
            configure: ["configure", name].concat(),
            create: create(name),
            base: [name, "Base"].concat(),
            register: register(name),
            register_pass: ["register", name, "Pass"].concat(),
        }
    }
}

/// The items of one pipeline, beside those that it has in common with a pass.
pub struct PipelineNames {
    pub options: String,
    pub build: String,
    pub plan: String,
    pub add: String,
}

impl PipelineNames {
    pub fn of(name: &str) -> Self {
        let [build, plan, add] =
            ["build", "passgenPlan", "passgenAdd"].map(|verb| [verb, name].concat());
        Self { options: options_type(name), build, plan, add }
    }
}

/// The function for the step `@name`.
pub fn hook(name: &str) -> String {
    /// The variables of the function that calls a hook.
    const VARIABLES: [&str; 4] = ["options", "plan", "reason", "steps"];
    let function = if is_identifier(name) { name.to_owned() } else { member_name(name) };
    let is_taken = reserved::is_keyword(&function) || VARIABLES.contains(&function.as_str());
    if is_taken { function + "_" } else { function }
}

/// The function that creates `pass` for a step which gives it values that have no text.
pub fn create_step(pass: &str) -> String {
    ["passgenStep", pass].concat()
}

/// The struct that describes the text of the options of `owner`.
pub fn text_of(owner: &str) -> String {
    ["PassgenTextOf", owner].concat()
}

pub fn create(pass: &str) -> String {
    ["create", pass].concat()
}

pub fn register(pass: &str) -> String {
    ["register", pass].concat()
}

/// A part of the generated file, which a source asks for by defining a macro.
#[derive(Clone, Copy)]
pub enum Section {
    Declaration,
    Definition,
    Registration,
}

impl Section {
    /// The macro for all passes at once. Definitions have none.
    pub fn of_group(self) -> &'static str {
        match self {
            Self::Declaration => "GEN_PASS_DECL",
            Self::Definition => "GEN_PASS_DEF",
            Self::Registration => "GEN_PASS_REGISTRATION",
        }
    }

    /// The macro for the pass called `name`.
    pub fn of(self, name: &str) -> String {
        let mut selector = [self.of_group(), "_", name].concat();
        selector.make_ascii_uppercase();
        selector
    }
}

/// The files of one group.
#[derive(Clone, Copy)]
pub struct FileNames<'a> {
    pub group: &'a str,
}

impl FileNames<'_> {
    pub fn passes(self) -> String {
        format!("{}Passes.h.inc", self.group)
    }

    pub fn c_api(self) -> String {
        format!("{}Passes.capi.cpp.inc", self.group)
    }

    /// The base class of the pass called `name`, where each has a file.
    pub fn definition(self, name: &str) -> String {
        format!("{}Passes/{name}.h.inc", self.group)
    }
}

/// Names the values too, so that two projects can each have a `Mode`.
pub fn enum_guard<'a>(name: &str, values: impl Iterator<Item = &'a str>) -> String {
    values.fold(format!("PASSGEN_ENUM_{name}"), |guard, value| guard + "_" + value)
}

/// The class from which the base class of `pass` derives. Fails with an anchor that has no class.
pub fn parent_class<'a>(model: &Model, pass: &'a Pass) -> Result<String, &'a Text> {
    let class = |name: &'a Text| Classes::of_anchors(model).class(name).ok_or(name);
    Ok(match (&pass.cpp.base, &pass.anchor) {
        (Some(written), _) => written.value.clone(),
        (None, Anchor::Any | Anchor::Unknown) => "::mlir::OperationPass<>".to_owned(),
        (None, Anchor::Operation(name)) => format!("::mlir::OperationPass<{}>", class(name)?),
        (None, Anchor::Interface(name)) => format!("::mlir::InterfacePass<{}>", class(name)?),
    })
}

/// The class of each dialect that `pass` or a pass inside it may create, or else the dialect that
/// has none.
pub fn dialect_classes(model: &Checked, pass: &Pass) -> Vec<Result<String, Text>> {
    let known = Classes::of_dialects(model);
    let declared = |pass: &Pass| -> Vec<_> {
        match &pass.cpp.dialects {
            Some(written) => written.iter().map(|class| Ok(class.value.clone())).collect(),
            None => (pass.dialects.iter())
                .map(|name| known.class(name).ok_or_else(|| name.clone()))
                .collect(),
        }
    };
    // Another pass may have spelled a class as seen from its own namespace.
    let in_full =
        |class: String| known.name(&class).and_then(|name| known.class(name)).unwrap_or(class);
    let mut classes = declared(pass);
    for flag in &pass.inherited.passes {
        let Some(Callee::Pass(inner)) = model.find(flag).map(|found| found.callee) else {
            continue;
        };
        for class in declared(inner) {
            let class = class.map(in_full).map_err(|name| flag.span.holding(name.value));
            if !classes.contains(&class) {
                classes.push(class);
            }
        }
    }
    classes
}

pub fn register_group(group: &str) -> String {
    format!("register{group}Passes")
}

/// Whether an enum that generated code declares cannot be called `name`.
pub fn is_taken_type(name: &str) -> bool {
    // MLIR's C types are global, and the C functions see them beside the enum.
    reserved::is_member(name) || TAKEN_TYPES.contains(&name) || name.starts_with("Mlir")
}

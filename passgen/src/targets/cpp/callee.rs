//! Decides by which C++ function a step reaches its pass or pipeline.

use super::{constructor, names as cpp};
use crate::check::{Checked, Found, Origin};
use crate::model::{Callee, Entry, Group, Implementation, OptionDef, Pass};
use crate::upstream::passes::{self, BuiltIn};

pub enum Route {
    /// An expression that creates the pass with no option given, as MLIR's registry would.
    Create(String),
    /// A declared pipeline.
    Plan,
    /// The build function of one of MLIR's pipelines.
    Builder(String),
    /// MLIR's registry, for what has no C++ function.
    Registry,
}

pub struct Target<'a> {
    pub entry: &'a Entry,
    pub route: Route,
    /// What MLIR has of it, if the step runs MLIR's code.
    pub built_in: Option<&'static BuiltIn>,
    /// Whether this run writes its C++, which then reads and checks options by passgen's rules.
    pub is_generated: bool,
    /// Whether its options struct can be handed values in place of their text.
    pub takes_fields: bool,
    /// What stands before each of its names: `::mlir::`, or nothing.
    pub qualifier: String,
    constructor: Option<&'a str>,
}

impl<'a> Target<'a> {
    /// How a step of a pipeline in `group` reaches `found`.
    pub fn of(model: &Checked, group: &Group, found: Found<'a>) -> Self {
        let (entry, flag) = (found.entry(), &found.entry().flag);
        let is_here = model.group_of(flag).is_some_and(|own| std::ptr::eq(own, group));
        let built_in = found.original().filter(|_| !is_here);
        // A project's own names have none: the user includes the code where they are visible.
        let known = model.known_group(found);
        let stated = known.and_then(|group| group.cpp_namespace.as_deref());
        let of_mlir = known.filter(|group| group.is_of_mlir).and_then(mlir_namespace);
        let namespace = stated
            .or(of_mlir.map(|it| namespace_in(it, flag)))
            .or(built_in.and_then(|row| row.namespace));
        let qualifier =
            namespace.map(|it| format!("::{}::", it.trim_start_matches("::"))).unwrap_or_default();
        let route = match (built_in, found.callee) {
            (Some(BuiltIn { builder: Some(builder), .. }), _) => {
                Route::Builder(format!("{qualifier}{builder}"))
            }
            (Some(BuiltIn { namespace: None, .. }), _) => Route::Registry,
            // The file is of the release that is built with, which the table need not be.
            (_, Callee::Pass(pass)) if of_mlir.is_some() => {
                Route::Create(creation(pass, &qualifier, stated.is_some()))
            }
            (_, Callee::Pipeline(pipeline)) if is_here && pipeline.written.is_some() => Route::Plan,
            _ if entry.is_from_tool || entry.implementation == Implementation::Rust => {
                Route::Registry
            }
            (_, Callee::Pipeline(_)) => Route::Plan,
            (Some(row), Callee::Pass(_)) => Route::Create(creation(&row.pass, &qualifier, false)),
            (None, Callee::Pass(pass)) => {
                Route::Create(creation(pass, &qualifier, stated.is_some()))
            }
        };
        let is_generated = found.origin == Origin::Own && built_in.is_none();
        let takes_fields = match (&route, found.callee) {
            (Route::Plan, _) => true,
            (Route::Create(_), Callee::Pass(pass)) => {
                pass.cpp.constructor.is_none()
                    && (is_generated || (built_in.is_none() && !found.is_from_tablegen))
            }
            _ => false,
        };
        let constructor = found.callee.as_pass().and_then(|pass| pass.cpp.constructor.as_deref());
        let constructor = constructor.map(String::as_str);
        Self { entry, route, built_in, is_generated, takes_fields, qualifier, constructor }
    }

    /// Whether `option` reaches the pass as an argument of its hand-written constructor.
    pub fn constructor_takes(&self, option: &OptionDef) -> bool {
        option.code_only
            && self
                .constructor
                .is_some_and(|call| constructor::flags(call).any(|flag| option.flag.value == flag))
    }
}

/// The namespace of most passes of `group`, which is read from one of MLIR's own files.
fn mlir_namespace(group: &Group) -> Option<&'static str> {
    let rows = group.passes.iter().filter_map(|pass| passes::find(&pass.flag)?.namespace);
    let all: Vec<_> = rows.collect();
    all.iter().copied().max_by_key(|one| all.iter().filter(|other| *other == one).count())
}

/// That of the pass `flag`. One that MLIR 22 does not have is taken to be in the `usual` one.
fn namespace_in(usual: &'static str, flag: &str) -> &'static str {
    passes::find(flag).and_then(|row| row.namespace).unwrap_or(usual)
}

/// If it `keeps_path`, a constructor that starts at the outermost namespace is taken at its word.
fn creation(pass: &Pass, qualifier: &str, keeps_path: bool) -> String {
    match &pass.cpp.constructor {
        Some(call) if keeps_path && call.starts_with("::") => call.value.clone(),
        // A call is written as seen from inside its namespaces, so only a whole path stays.
        Some(call) if !qualifier.is_empty() => {
            let path = call.split('(').next().unwrap_or_default();
            let function = path.rfind("::").map_or(0, |at| at + "::".len());
            let is_whole = call.split("::").next() == qualifier.split("::").nth(1) && function > 0;
            if is_whole && keeps_path {
                format!("::{call}")
            } else {
                format!("{qualifier}{}", &call[function..])
            }
        }
        Some(call) => call.value.clone(),
        None => format!("{qualifier}{}()", cpp::create(&pass.name)),
    }
}

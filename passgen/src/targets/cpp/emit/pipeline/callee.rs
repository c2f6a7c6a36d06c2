//! Decides by which C++ function a step reaches its pass or pipeline.

use crate::check::{Checked, Origin};
use crate::model::{Callee, Entry, Group, Implementation, Pass};
use crate::targets::cpp::names as cpp;
use crate::upstream::passes::{self, BuiltIn};

pub enum Route {
    /// A generated create function, which takes the options struct.
    Create(String),
    /// An expression that takes no struct, so that options reach the pass as text.
    Constructor(String),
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
    /// Such as `::mlir::affine::`. A project's own names have none, since the user includes the
    /// generated code where they are visible.
    pub qualifier: String,
    /// Whether its option text may be read by MLIR's parser, which changes some strings.
    pub may_parse_as_mlir: bool,
}

impl<'a> Target<'a> {
    /// What a checked step of a pipeline in `group` means by `flag`.
    pub fn of(model: &'a Checked, group: &Group, flag: &str) -> Self {
        let found = model.find(flag).expect("a checked step names something that exists");
        let entry = found.entry();
        let is_here = group.entries().any(|own| std::ptr::eq(own, entry));
        // A project's copy of one of MLIR's definitions stands for MLIR's code.
        let built_in = passes::find(flag)
            .filter(|row| !is_here && (row.is_pipeline || row.pass.name == entry.name));
        let qualifier = built_in.and_then(|row| row.namespace);
        let qualifier = qualifier.map(|namespace| format!("::{namespace}::")).unwrap_or_default();
        let route = match (built_in, found.callee) {
            (Some(BuiltIn { builder: Some(builder), .. }), _) => {
                Route::Builder(format!("{qualifier}{builder}"))
            }
            (Some(BuiltIn { namespace: None, .. }), _) => Route::Registry,
            (_, Callee::Pipeline(pipeline)) if is_here && pipeline.written.is_some() => Route::Plan,
            _ if entry.implementation == Implementation::Rust => Route::Registry,
            (_, Callee::Pipeline(_)) => Route::Plan,
            (_, Callee::Pass(pass)) => route_to(pass, &qualifier),
        };
        let is_generated = matches!(found.origin, Origin::Own) && built_in.is_none();
        let is_ours = is_generated
            || matches!(route, Route::Plan)
            || entry.implementation == Implementation::Rust;
        Self { entry, route, qualifier, may_parse_as_mlir: !is_ours }
    }
}

fn route_to(pass: &Pass, qualifier: &str) -> Route {
    let create = format!("{qualifier}{}", cpp::create(&pass.name));
    let asks_if_given =
        pass.options.iter().any(|option| passes::asks_if_given(&pass.flag, &option.flag));
    match &pass.cpp.constructor {
        // MLIR's own calls are written as seen from inside its namespaces.
        Some(call) if !qualifier.is_empty() => {
            let path = call.split('(').next().unwrap_or_default();
            let function = path.rfind("::").map_or(0, |at| at + "::".len());
            Route::Constructor(format!("{qualifier}{}", &call[function..]))
        }
        Some(call) => Route::Constructor(call.value.clone()),
        // A struct would make every option count as given.
        None if asks_if_given => Route::Constructor(create + "()"),
        None => Route::Create(create),
    }
}

//! Decides by which C++ function a step reaches its pass or pipeline.

use super::names as cpp;
use crate::check::{Checked, Found, Origin};
use crate::model::{Callee, Entry, Group, Implementation, Pass};
use crate::upstream::passes::BuiltIn;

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
}

impl<'a> Target<'a> {
    /// How a step of a pipeline in `group` reaches `found`.
    pub fn of(model: &Checked, group: &Group, found: Found<'a>) -> Self {
        let (entry, flag) = (found.entry(), &found.entry().flag);
        let is_here = model.group_of(flag).is_some_and(|own| std::ptr::eq(own, group));
        let built_in = found.original().filter(|_| !is_here);
        // A project's own names have none: the user includes the code where they are visible.
        let qualifier = built_in.and_then(|row| row.namespace);
        let qualifier = qualifier.map(|namespace| format!("::{namespace}::")).unwrap_or_default();
        let route = match (built_in, found.callee) {
            (Some(BuiltIn { builder: Some(builder), .. }), _) => {
                Route::Builder(format!("{qualifier}{builder}"))
            }
            (Some(BuiltIn { namespace: None, .. }), _) => Route::Registry,
            (_, Callee::Pipeline(pipeline)) if is_here && pipeline.written.is_some() => Route::Plan,
            _ if entry.is_from_tool || entry.implementation == Implementation::Rust => {
                Route::Registry
            }
            (_, Callee::Pipeline(_)) => Route::Plan,
            (Some(row), Callee::Pass(_)) => Route::Create(creation(&row.pass, &qualifier)),
            (None, Callee::Pass(pass)) => Route::Create(creation(pass, &qualifier)),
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
        Self { entry, route, built_in, is_generated, takes_fields }
    }
}

fn creation(pass: &Pass, qualifier: &str) -> String {
    match &pass.cpp.constructor {
        // MLIR's own calls are written as seen from inside its namespaces.
        Some(call) if !qualifier.is_empty() => {
            let path = call.split('(').next().unwrap_or_default();
            let function = path.rfind("::").map_or(0, |at| at + "::".len());
            format!("{qualifier}{}", &call[function..])
        }
        Some(call) => call.value.clone(),
        None => format!("{qualifier}{}()", cpp::create(&pass.name)),
    }
}

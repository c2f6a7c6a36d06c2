//! Finds the steps that C++ would build otherwise than their text says.

use std::collections::HashMap;

use crate::check::Checked;
use crate::diagnostic::Diagnostics;
use crate::model::{Call, Entry, Group, OptionDef, Pipeline, Source};
use crate::targets::cpp::callee::{Route, Target};
use crate::targets::cpp::names::PipelineNames;

/// Reports what keeps C++ from following the pipelines of `group`.
pub fn check(model: &Checked, group: &Group, diagnostics: &mut Diagnostics) {
    if group.pipelines.is_empty() {
        return;
    }
    // The group's own functions are visible wherever its pipelines are defined.
    let own = group.entries().filter_map(|entry| model.find(&entry.flag));
    let own = own.map(|found| Target::of(model, group, found));
    let mut owners: HashMap<_, _> =
        own.filter_map(|target| Some((function(&target)?, target.entry))).collect();
    for pipeline in &group.pipelines {
        for option in unknown_defaults(pipeline) {
            let message = format!("C++ does not know the default of `{}`", option.flag);
            diagnostics.error(option.flag.span, message).help("add `default` or `cpp.default`");
        }
        for call in pipeline.calls() {
            let target = Target::of(model, group, model.callee(call));
            check_function(call, &target, &mut owners, diagnostics);
            check_code_only(call, &target, diagnostics);
            check_rules(call, &target, diagnostics);
        }
    }
}

/// The options that the steps read, and whose field would start from another value than the default.
pub fn unknown_defaults(pipeline: &Pipeline) -> impl Iterator<Item = &OptionDef> {
    pipeline.options_with_default_in_code().filter(|option| option.cpp.default.is_none())
}

fn function(target: &Target) -> Option<String> {
    match &target.route {
        Route::Create(call) => Some(call.clone()),
        Route::Plan => {
            Some(target.qualifier.clone() + &PipelineNames::of(&target.entry.name).build)
        }
        Route::Builder(_) | Route::Registry => None,
    }
}

/// One spelling reaches one function, though the two may stand in different namespaces.
fn check_function<'a>(
    call: &Call,
    target: &Target<'a>,
    owners: &mut HashMap<String, &'a Entry>,
    diagnostics: &mut Diagnostics,
) {
    let Some(function) = function(target) else { return };
    let (flag, first) = (&call.flag, *owners.entry(function.clone()).or_insert(target.entry));
    if first.flag != target.entry.flag {
        let message = format!("C++ would reach both `{}` and `{flag}` by `{function}`", first.flag);
        diagnostics
            .error(flag.span, message)
            .related(first.name.span, "this has the C++ name")
            .related(target.entry.name.span, "so has this")
            .help("rename one of the two in C++, or add one of them in a hook");
    }
}

/// A rule is checked by generated code, which MLIR's own pass does not run.
fn check_rules(call: &Call, target: &Target, diagnostics: &mut Diagnostics) {
    let computed =
        call.arguments.iter().filter(|given| !matches!(given.source, Source::Literal(_)));
    let is_read =
        |flag: &str| target.entry.rules.iter().any(|rule| rule.test.condition.reads(flag));
    if let Some(given) =
        computed.filter(|_| target.built_in.is_some()).find(|it| is_read(&it.option))
    {
        let message = format!("C++ cannot hold `{}` of `{}` to its rule", given.option, call.flag);
        diagnostics
            .error(call.flag.span, message)
            .help("the pass is MLIR's, so move the rule to this pipeline");
    }
}

fn check_code_only(call: &Call, target: &Target, diagnostics: &mut Diagnostics) {
    // What is written in Rust is reached through text, and refuses such an option by name.
    if target.takes_fields || matches!(target.route, Route::Registry) {
        return;
    }
    let given = call.arguments.iter().map(|given| given.option.of(target.entry));
    for option in given.filter(|option| option.code_only && !target.constructor_takes(option)) {
        let message =
            format!("C++ cannot set the code-only option `{}` of `{}`", option.flag, call.flag);
        diagnostics.error(call.flag.span, message).help(format!(
            "no generated function takes its options struct; name the option in its \
                 `cpp.constructor`, as in `createPass(${})`",
            option.flag
        ));
    }
}

//! Finds what C cannot honour: names that collide, and headers whose functions nothing defines.

use super::api;
use super::names::GroupNames;
use crate::check::{Checked, Scope};
use crate::diagnostic::{Diagnostics, Lint};
use crate::model::names::{DEFAULT_PREFIX, pascal};
use crate::model::{Callee, Enum, Group, Host};
use crate::targets::Job;

pub fn host(job: Job, diagnostics: &mut Diagnostics) {
    for group in job.model.groups.iter().filter(|_| job.settings.host == Host::Pliron) {
        let message = format!("the group `{}` can have no C API in pliron", group.name);
        diagnostics
            .error(group.name.span, message)
            .help("the C API hands out MLIR passes: leave it out, or use the MLIR host");
    }
}

/// Holds the headers against the functions that macros compile in the user's crate.
pub fn compiled_functions(Job { model, settings }: Job, diagnostics: &mut Diagnostics) {
    let prefix = &settings.prefix;
    for compiled in model.compiled_prefixes.iter().filter(|compiled| compiled.value != *prefix) {
        diagnostics
            .error(compiled.span, format!("this C API has the prefix `{compiled}`, not `{prefix}`"))
            .help(format!("pass `--prefix {compiled}`"));
    }

    // Whoever asks for C by name is told of each missing header, with an error if all are missing.
    let has_any = model.groups.iter().any(|group| model.has_c_api(group));
    for group in &model.groups {
        if !settings.targets.is_named || model.has_c_api(group) {
            continue;
        }
        let name = &group.name;
        let message = format!("nothing defines the C functions of `{name}`, so it gets no header");
        let report = if has_any {
            diagnostics.warning(Lint::MissingCApi, name.span, message)
        } else {
            diagnostics.error(name.span, message)
        };
        report.help(
            "list its passes in a `pass_group!` that has `c_api`, and give that file as the input",
        );
    }
}

/// Reports two definitions that give one name. All of C's names share one scope.
pub fn names(model: &Checked, diagnostics: &mut Diagnostics) {
    for options in model.option_lists() {
        let mut setters = Scope::new("C setter");
        for option in options {
            for flag in option.flags() {
                setters.generated(&option.flag, flag.span, [pascal(flag)], diagnostics);
            }
        }
    }

    let (mut all, mut files) = (Scope::new("C name"), Scope::new("file name"));
    for group in &model.groups {
        let current = &group.name;
        // In lower case, because macOS and Windows do not tell the two cases apart.
        let header = in_group(current).header().to_lowercase();
        files.generated(current, current.span, [header], diagnostics);
        for name in group.names() {
            let functions = [in_group(name).register(), in_group(name).last_error()];
            all.generated(current, name.span, functions, diagnostics);
        }
        for (former, declared) in api::former_enums(model, group) {
            claim_enum(in_group(former), declared, &mut all, diagnostics);
        }
        for declared in model.enums_of(group) {
            claim_enum(in_group(current), declared, &mut all, diagnostics);
        }
        group.public().for_each(|callee| claim_entry(group, callee, &mut all, diagnostics));
    }
}

fn claim_enum<'m>(
    names: GroupNames,
    declared: &'m Enum,
    scope: &mut Scope<'m>,
    diagnostics: &mut Diagnostics,
) {
    let name = &declared.name;
    scope.generated(name, name.span, [names.enumeration(name)], diagnostics);
    for (flag, value) in declared.value_names() {
        scope.generated(flag, value.span, [names.enum_value(name, &value)], diagnostics);
    }
}

fn claim_entry<'m>(
    group: &Group,
    callee: Callee<'m>,
    scope: &mut Scope<'m>,
    diagnostics: &mut Diagnostics,
) {
    let entry = callee.entry();
    for group_name in [&group.name].into_iter().chain(&entry.former_groups) {
        for name in entry.names() {
            let is_former_group = group_name.span != group.name.span;
            let span = if is_former_group { group_name.span } else { name.span };
            let names = in_group(group_name).pass(name);
            let (plain, with_options) = match callee {
                Callee::Pass(_) => (names.create(), names.create_with_options()),
                Callee::Pipeline(_) => (names.add(), names.add_with_options()),
            };
            let mut claimed = vec![plain, names.register()];
            if !entry.options.is_empty() {
                claimed.extend([with_options, names.options_type()]);
                claimed.extend([names.options_create(), names.options_destroy()]);
            }
            scope.generated(&entry.flag, span, claimed, diagnostics);
        }
    }
}

/// The prefix is the same for all groups, so it takes no part in a collision.
fn in_group(group: &str) -> GroupNames<'_> {
    GroupNames { prefix: DEFAULT_PREFIX, group }
}

//! Checks each group, pass, enum and type on its own, for the mistakes that hold in every language.

use std::collections::HashSet;

use super::spelling;
use crate::diagnostic::{Diagnostics, Lint};
use crate::model::{Anchor, Callee, Enum, Model, Options, Pass, Scalar};
use crate::source::Text;

pub fn check(model: &Model, diagnostics: &mut Diagnostics) {
    for group in &model.groups {
        group.names().for_each(|name| spelling::identifier(name, diagnostics));
        for removed in &group.removed_passes {
            spelling::flag("a pass", &removed.flag, diagnostics);
        }
        group.callees().for_each(|callee| check_entry(callee, diagnostics));
        group.passes.iter().for_each(|pass| check_pass(pass, diagnostics));
    }
    model.option_lists().for_each(|options| check_options(options, diagnostics));
    model.enums.iter().for_each(|declared| check_enum(declared, diagnostics));
    for custom in &model.types {
        check_type_name(&custom.name, diagnostics);
        if custom.rust_type.is_none() && custom.cpp_type.is_none() {
            diagnostics
                .error(custom.name.span, format!("`{}` is a type in no language", custom.name))
                .help("add `rust.type` or `cpp.type`")
                .attribute_help("give the field its type, or add `cpp(type = \"…\")`");
        }
    }
    for set in model.option_sets.iter().filter(|set| set.name.contains('.')) {
        diagnostics
            .error(set.name.span, "the name of an option set cannot hold a dot")
            .help("in `use`, a dot comes before the flag of one option");
    }
    model.dialects.iter().for_each(|dialect| spelling::dialect(&dialect.name, diagnostics));
}

fn check_entry(callee: Callee, diagnostics: &mut Diagnostics) {
    let (entry, what) = (callee.entry(), format!("a {}", callee.noun()));
    entry.flags().for_each(|flag| spelling::flag(&what, flag, diagnostics));
    for name in entry.names().chain(&entry.former_groups) {
        spelling::identifier(name, diagnostics);
    }
    for name in callee.removes().iter().chain(callee.leaves()) {
        spelling::dialect_or_operation(name, diagnostics);
    }
    for rule in entry.rules.iter().filter(|rule| rule.message.trim().is_empty()) {
        diagnostics
            .error(rule.holds.text.span, "this rule has no message")
            .help("say what must hold");
    }
    match &entry.anchor {
        Anchor::Any | Anchor::Unknown => {}
        Anchor::Operation(name) => spelling::operation(name, diagnostics),
        Anchor::Interface(name) => spelling::identifier(name, diagnostics),
    }
}

fn check_pass(pass: &Pass, diagnostics: &mut Diagnostics) {
    let mut listed = HashSet::new();
    for dialect in &pass.dialects {
        spelling::dialect(dialect, diagnostics);
        if !listed.insert(dialect) {
            diagnostics
                .warning(
                    Lint::DuplicateDialect,
                    dialect.span,
                    format!("`{dialect}` is listed twice"),
                )
                .help("remove one");
        }
    }
    for statistic in &pass.statistics {
        if statistic.flag.trim().is_empty() {
            diagnostics
                .error(statistic.flag.span, "the flag of a statistic is empty")
                .help("give it the name that reports should show");
        }
        spelling::identifier(&statistic.name, diagnostics);
    }
}

fn check_options(options: &Options, diagnostics: &mut Diagnostics) {
    for option in options {
        option.flags().for_each(|flag| spelling::flag("an option", flag, diagnostics));
        spelling::identifier(&option.name, diagnostics);
    }
    for removed in &options.removed {
        spelling::flag("an option", &removed.flag, diagnostics);
    }
}

fn check_enum(declared: &Enum, diagnostics: &mut Diagnostics) {
    let name = &declared.name;
    check_type_name(name, diagnostics);
    if declared.values.is_empty() && !declared.incomplete {
        diagnostics
            .error(name.span, format!("the enum `{name}` has no values"))
            .help("list them in `values`")
            .attribute_help("add a variant");
    }
    for value in &declared.values {
        value.flags().for_each(|flag| spelling::value_flag(flag, diagnostics));
        spelling::identifier(&value.name, diagnostics);
    }
    for removed in &declared.removed_values {
        spelling::value_flag(&removed.flag, diagnostics);
    }
}

fn check_type_name(name: &Text, diagnostics: &mut Diagnostics) {
    if Scalar::is_free_name(name) {
        spelling::identifier(name, diagnostics);
    } else {
        diagnostics
            .error(name.span, format!("`{name}` is a built-in type"))
            .help("choose another name");
    }
}

//! Checks each definition on its own.

use std::collections::HashSet;

use super::{Checked, Item, cpp_text, spelling};
use crate::diagnostic::Diagnostics;
use crate::model::{Anchor, Enum, Implementation, Pass, PassOption, Scalar, is_derived};
use crate::source::Text;

pub fn check(model: &Checked, diagnostics: &mut Diagnostics) {
    for group in &model.groups {
        for name in group.names() {
            spelling::identifier(name, diagnostics);
        }
        group.removed_passes.iter().for_each(|it| spelling::flag("a pass", &it.flag, diagnostics));
        for pass in &group.passes {
            check_pass(model, pass, diagnostics);
            check_implementation(model, pass, diagnostics);
        }
    }
    model.enums.iter().for_each(|it| check_enum(it, diagnostics));
    for custom in &model.types {
        check_type_name(&custom.name, diagnostics);
        if custom.rust_type.is_none() && custom.cpp_type.is_none() {
            diagnostics
                .error(custom.name.span, format!("`{}` is a type in no language", custom.name))
                .help("add `rust.type` or `cpp.type`");
        }
    }
    for set in &model.option_sets {
        if set.name.contains('.') {
            diagnostics
                .error(set.name.span, "the name of an option set cannot hold a dot")
                .help("in `use`, a dot comes before the flag of one option");
        }
        set.options.iter().for_each(|option| check_option(model, option, diagnostics));
    }
    model.dialects.iter().for_each(|it| spelling::dialect(&it.name, diagnostics));
}

fn check_pass(model: &Checked, pass: &Pass, diagnostics: &mut Diagnostics) {
    cpp_text::pass(model, pass, diagnostics);
    pass.flags().for_each(|flag| spelling::flag("a pass", flag, diagnostics));
    for name in pass.names().chain(&pass.former_groups) {
        spelling::identifier(name, diagnostics);
    }
    match &pass.anchor {
        Anchor::Any => {}
        Anchor::Operation(name) => spelling::operation(name, diagnostics),
        Anchor::Interface(name) => drop(spelling::identifier(name, diagnostics)),
    }
    let mut listed = HashSet::new();
    for dialect in &pass.dialects {
        spelling::dialect(dialect, diagnostics);
        if !listed.insert(dialect) {
            diagnostics
                .warning(dialect.span, format!("`{dialect}` is listed twice"))
                .help("remove one");
        }
    }
    pass.options.iter().for_each(|option| check_option(model, option, diagnostics));
    pass.removed_options.iter().for_each(|it| spelling::flag("an option", &it.flag, diagnostics));
    for statistic in &pass.statistics {
        if statistic.flag.trim().is_empty() {
            diagnostics
                .error(statistic.flag.span, "the flag of a statistic is empty")
                .help("give it the name that reports should show");
        }
        spelling::member(&statistic.name, diagnostics);
    }
    if let (Some(constructor), Some(option)) = (&pass.cpp.constructor, pass.options.first()) {
        diagnostics
            .warning(
                constructor.span,
                format!("this constructor hides the options of `{}`", pass.flag),
            )
            .related(option.flag.span, "no generated C++ create function can set this")
            .help("remove it, and create functions with and without options are generated");
    }
}

fn check_option(model: &Checked, option: &PassOption, diagnostics: &mut Diagnostics) {
    cpp_text::option(model, option, diagnostics);
    option.flags().for_each(|flag| spelling::flag("an option", flag, diagnostics));
    spelling::member(&option.name, diagnostics);
}

/// A pass written in Rust cannot depend on what only C++ knows.
fn check_implementation(model: &Checked, pass: &Pass, diagnostics: &mut Diagnostics) {
    if pass.implementation != Implementation::Rust {
        if let Some(state) = &pass.rust_state {
            diagnostics
                .error(state.span, "only a pass implemented in Rust has a Rust state")
                .help("add `implementation = \"rust\"`");
        }
        return;
    }
    let mut refuse = |span, what: &str, help: &str| {
        diagnostics.error(span, format!("a pass implemented in Rust cannot {what}")).help(help);
    };
    if let Anchor::Interface(name) = &pass.anchor {
        refuse(name.span, "run on an interface", "name an operation in `anchor`, or leave it out");
    }
    for option in &pass.options {
        let item = model.item(option);
        // An unknown name also reads as a C++ type, and has its own error.
        if item.is_foreign() && (option.ty.scalar == Scalar::Cpp || matches!(item, Item::Custom(_)))
        {
            let help = "declare the type in `[type.Name]`, with a `rust.type`";
            refuse(option.ty.span, "have an option whose type only C++ knows", help);
        } else if let (None, Some(default)) = (&option.default, &option.cpp.default) {
            refuse(default.span, "have a default that only C++ knows", "add `default`");
        }
    }
}

fn check_enum(enumeration: &Enum, diagnostics: &mut Diagnostics) {
    let name = &enumeration.name;
    check_type_name(name, diagnostics);
    if enumeration.cpp_type.is_none() {
        spelling::declared_enum(name, diagnostics);
    }
    cpp_text::enumeration(enumeration, diagnostics);
    if enumeration.values.is_empty() && !enumeration.incomplete {
        diagnostics
            .error(name.span, format!("the enum `{name}` has no values"))
            .help("list them in `values`");
    }
    for value in &enumeration.values {
        value.flags().for_each(|flag| spelling::value_flag(flag, diagnostics));
        if value.cpp_value.is_some() {
            spelling::identifier(&value.name, diagnostics);
        } else if !is_derived(&value.name, value.flag.span) {
            spelling::cpp_identifier(&value.name, diagnostics);
        }
    }
    enumeration.removed_values.iter().for_each(|it| spelling::value_flag(&it.flag, diagnostics));
}

fn check_type_name(name: &Text, diagnostics: &mut Diagnostics) {
    if matches!(Scalar::from_name(name), Scalar::Named(_)) {
        spelling::cpp_identifier(name, diagnostics);
    } else {
        diagnostics
            .error(name.span, format!("`{name}` is a built-in type"))
            .help("choose another name");
    }
}

//! Finds names that C++ has another use for, and two definitions that give one name.

use crate::check::{Checked, Item, Scope};
use crate::diagnostic::Diagnostics;
use crate::model::names::{is_identifier, type_name};
use crate::model::{Enum, Group, Options, Pass, Scalar, is_derived, reserved};
use crate::source::Text;
use crate::targets::cpp::names::{self, PassNames, PipelineNames, Section};

pub fn check(model: &Checked, diagnostics: &mut Diagnostics) {
    model.enums.iter().for_each(|declared| check_enum(declared, diagnostics));
    model.types.iter().for_each(|custom| check_type_name(&custom.name, diagnostics));
    for set in &model.option_sets {
        claim_options(&set.options, &mut Scope::new("C++ member"), diagnostics);
    }
    // Two groups may be included in different namespaces, so a collision between them may work.
    let mut in_all_groups = Scope::advisory("C++ name");
    for group in &model.groups {
        let mut alone = Scope::advisory("C++ name");
        let neighbours = if group.has_own_namespace { &mut alone } else { &mut in_all_groups };
        claim_group(model, group, neighbours, diagnostics);
    }
}

fn claim_group<'m>(
    model: &'m Checked,
    group: &'m Group,
    in_all_groups: &mut Scope<'m>,
    diagnostics: &mut Diagnostics,
) {
    let mut in_group = Scope::new("C++ name");
    for name in group.names() {
        in_group.generated(&group.name, name.span, [names::register_group(name)], diagnostics);
    }
    for declared in model.enums_of(group).into_iter().filter(|used| used.cpp_type.is_none()) {
        for scope in [&mut in_group, &mut *in_all_groups] {
            claim_as_written(&declared.name, &declared.name, scope, diagnostics);
        }
    }
    for pass in &group.passes {
        for name in pass.names() {
            let PassNames { options, create, base, register, register_pass, .. } =
                PassNames::of(name);
            let items =
                [create, base].into_iter().chain((!pass.options.is_empty()).then_some(options));
            let selector = Section::Definition.of(name);
            for (scope, selector) in [(&mut in_group, Some(selector)), (&mut *in_all_groups, None)]
            {
                scope.generated(&pass.flag, name.span, items.clone().chain(selector), diagnostics);
                // Both functions do the same, so `Foo` may be a former name of `FooPass`.
                for function in [&register, &register_pass] {
                    scope.generated(&pass.flag, name.span, [function.clone()], diagnostics);
                }
            }
        }
        claim_members(model, pass, diagnostics);
    }
    for pipeline in &group.pipelines {
        for name in pipeline.names() {
            let PipelineNames { options, build, .. } = PipelineNames::of(name);
            let items = [build, options, names::register(name)];
            in_all_groups.generated(&pipeline.flag, name.span, items.clone(), diagnostics);
            let items = items.into_iter().chain([Section::Definition.of(name)]);
            in_group.generated(&pipeline.flag, name.span, items, diagnostics);
        }
        let mut members = Scope::new("C++ member");
        claim_enums(model, &pipeline.options, &mut members, diagnostics);
        claim_options(&pipeline.options, &mut members, diagnostics);
    }
}

fn claim_members(model: &Checked, pass: &Pass, diagnostics: &mut Diagnostics) {
    let mut members = Scope::new("C++ member");
    // A member would hide a type that the class names, so those types come first.
    let PassNames { options, base, .. } = PassNames::of(&pass.name);
    members.generated(&pass.flag, pass.name.span, [options, base], diagnostics);
    claim_enums(model, &pass.options, &mut members, diagnostics);
    claim_options(&pass.options, &mut members, diagnostics);
    for statistic in &pass.statistics {
        check_member(&statistic.name, diagnostics);
        claim_as_written(&statistic.flag, &statistic.name, &mut members, diagnostics);
    }
}

fn claim_enums<'m>(
    model: &'m Checked,
    options: &Options,
    members: &mut Scope<'m>,
    diagnostics: &mut Diagnostics,
) {
    for option in options {
        if let Item::Enum(Enum { name, cpp_type: None, .. }) = model.item(option) {
            claim_as_written(name, name, members, diagnostics);
        }
    }
}

fn claim_options<'m>(options: &'m Options, members: &mut Scope<'m>, diagnostics: &mut Diagnostics) {
    for option in options {
        check_member(&option.name, diagnostics);
        claim_as_written(&option.flag, &option.name, members, diagnostics);
    }
}

fn claim_as_written<'m>(
    owner: &'m Text,
    name: &Text,
    scope: &mut Scope<'m>,
    diagnostics: &mut Diagnostics,
) {
    scope.generated(owner, name.span, [name.value.clone()], diagnostics);
}

fn check_member(name: &Text, diagnostics: &mut Diagnostics) {
    check_not_keyword(name, diagnostics);
    if reserved::is_member(name) {
        diagnostics
            .error(name.span, format!("the generated C++ class already uses the name `{name}`"))
            .help(format!("choose another, such as `{name}_`; a flag may be any word"));
    }
}

fn check_not_keyword(name: &Text, diagnostics: &mut Diagnostics) {
    // The shared check has reported a name that is no identifier.
    if is_identifier(name) && reserved::is_keyword(name) {
        diagnostics
            .error(name.span, format!("the name `{name}` is reserved in C++"))
            .help(format!("choose another, such as `{name}_`; a flag may be any word"));
    }
}

fn check_type_name(name: &Text, diagnostics: &mut Diagnostics) {
    // The shared check has reported the name of a built-in type, such as `bool`.
    if Scalar::is_free_name(name) {
        check_not_keyword(name, diagnostics);
    }
}

fn check_enum(declared: &Enum, diagnostics: &mut Diagnostics) {
    let name = &declared.name;
    check_type_name(name, diagnostics);
    for value in &declared.values {
        if value.cpp_value.is_none() && !is_derived(&value.name, value.flag.span) {
            check_not_keyword(&value.name, diagnostics);
        }
    }
    if declared.cpp_type.is_some() {
        return;
    }
    // Generated code declares this enum, and names it among the members and variables of a pass.
    let (message, help) = if !name.starts_with(|c: char| c.is_ascii_uppercase()) {
        let help = format!("in C++ a variable could hide it; write `{}`", type_name(name));
        (format!("the enum `{name}` does not start with a capital letter"), help)
    } else if names::is_taken_type(name) {
        let help = "choose another name, or name an enum of your own in `cpp.type`".to_owned();
        (format!("in a C++ pass, `{name}` already means something else"), help)
    } else {
        return;
    };
    if !diagnostics.has_error_at(name.span) {
        diagnostics.error(name.span, message).help(help);
    }
}

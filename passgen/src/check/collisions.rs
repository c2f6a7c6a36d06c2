//! Finds definitions with the same flag, or the same generated name in any language.

use super::claims::{Claims, Scope};
use super::{Checked, Item};
use crate::diagnostic::Diagnostics;
use crate::model::{Enum, Group, Implementation, Pass, PassOption};
use crate::names::{self, c, cpp, rust};
use crate::source::Text;

/// About as many as a pass has in one language.
const NAMES_PER_PASS: usize = 5;

/// The scopes that span all inputs.
struct Collisions<'a, 'm> {
    claims: Claims<'a>,
    flags: Scope<'m>,
    rust: Scope<'m>,
    c: Scope<'m>,
    /// Two groups may be included in different C++ namespaces.
    cpp: Scope<'m>,
    files: Scope<'m>,
}

pub fn check(model: &Checked, diagnostics: &mut Diagnostics) {
    let mut claims = Claims::new(diagnostics);
    let types = model.enums.iter().map(|it| &it.name).chain(model.types.iter().map(|it| &it.name));
    claims.written(&mut Scope::new("type"), types);
    claims.written(&mut Scope::new("group"), model.groups.iter().flat_map(Group::names));
    claims.written(&mut Scope::new("option set"), model.option_sets.iter().map(|it| &it.name));
    claims.written(&mut Scope::new("dialect"), model.dialects.iter().map(|it| &it.name));
    claims.written(&mut Scope::new("anchor"), model.anchors.iter().map(|it| &it.name));

    let room = NAMES_PER_PASS * model.passes().count();
    let mut all = Collisions {
        claims,
        flags: Scope::new("pass flag"),
        rust: Scope::new("Rust name").with_room_for(room),
        c: Scope::new("C name").with_room_for(room),
        cpp: Scope::advisory("C++ name").with_room_for(room),
        files: Scope::new("file name"),
    };
    model.enums.iter().for_each(|it| all.enumeration(it));
    for set in &model.option_sets {
        all.options(&set.options, &mut Scope::new("C++ member"));
    }
    model.groups.iter().for_each(|group| all.group(model, group));
}

impl<'m> Collisions<'_, 'm> {
    fn group(&mut self, model: &'m Checked, group: &'m Group) {
        let name = &group.name;
        let c = c_names(name);
        // In lower case, because macOS and Windows do not tell the two apart.
        let files = [rust::GroupNames::of(name).module + ".rs", c.header().to_lowercase()];
        self.claims.generated(&mut self.files, name, name.span, files);
        let mut cpp = Scope::new("C++ name").with_room_for(NAMES_PER_PASS * group.passes.len());
        for it in group.names() {
            let (rust, c) = (rust::GroupNames::of(it), c_names(it));
            self.claims.generated(&mut self.rust, name, it.span, [rust.register]);
            self.claims.generated(&mut self.c, name, it.span, [c.register(), c.last_error()]);
            self.claims.generated(&mut cpp, name, it.span, [cpp::register_group(it)]);
        }
        for (former, enumeration) in model.former_enums_of(group) {
            self.enum_in_c(c_names(former), enumeration);
        }

        for enumeration in model.enums_of(group) {
            self.enum_in_c(c, enumeration);
            if enumeration.cpp_type.is_none() {
                let name = &enumeration.name;
                for scope in [&mut cpp, &mut self.cpp] {
                    self.claims.generated(scope, name, name.span, [name.value.clone()]);
                }
            }
        }
        for pass in &group.passes {
            self.claims.written(&mut self.flags, pass.flags());
            self.pass_in_rust(pass);
            self.pass_in_cpp(pass, &mut cpp);
            self.pass_in_c(group, pass);
            self.members(model, pass);
        }
        self.claims.written(&mut self.flags, group.removed_passes.iter().map(|it| &it.flag));
    }

    fn pass_in_rust(&mut self, pass: &'m Pass) {
        let has_struct = pass.implementation == Implementation::Rust;
        for flag in pass.flags() {
            let it = rust::PassNames::of(flag);
            if has_struct {
                self.rust_type(flag, &it.pass);
            }
            let names = [it.create, it.create_with, it.register, it.options, it.descriptor];
            let names = names.into_iter().chain(has_struct.then_some(it.pass));
            self.claims.generated(&mut self.rust, &pass.flag, flag.span, names);
        }
    }

    fn pass_in_cpp(&mut self, pass: &'m Pass, in_group: &mut Scope<'m>) {
        for name in pass.names() {
            let it = cpp::PassNames::of(name);
            let guard = cpp::Section::Definition.of(name);
            let names = [it.create, it.base].into_iter();
            let names = names.chain((!pass.options.is_empty()).then_some(it.options));
            for (scope, guard) in [(&mut *in_group, Some(guard)), (&mut self.cpp, None)] {
                self.claims.generated(scope, &pass.flag, name.span, names.clone().chain(guard));
                // Both do the same, so `Foo` may be a former name of `FooPass`.
                for register in [&it.register, &it.register_pass] {
                    self.claims.generated(scope, &pass.flag, name.span, [register.clone()]);
                }
            }
        }
    }

    fn pass_in_c(&mut self, group: &'m Group, pass: &'m Pass) {
        for group_name in [&group.name].into_iter().chain(&pass.former_groups) {
            for name in pass.names() {
                let span =
                    if group_name.span == group.name.span { name.span } else { group_name.span };
                let it = c_names(group_name).pass(name);
                let mut names = vec![it.create, it.register];
                if !pass.options.is_empty() {
                    names.extend([it.create_with_options, it.options_type]);
                    names.extend([it.options_create, it.options_destroy]);
                }
                self.claims.generated(&mut self.c, &pass.flag, span, names);
            }
        }
    }

    fn members(&mut self, model: &'m Checked, pass: &'m Pass) {
        let mut cpp = Scope::new("C++ member");
        // A member would hide a type that its class names.
        let it = cpp::PassNames::of(&pass.name);
        self.claims.generated(&mut cpp, &pass.flag, pass.name.span, [it.options, it.base]);
        for option in &pass.options {
            if let Item::Enum(Enum { name, cpp_type: None, .. }) = model.item(option) {
                self.claims.generated(&mut cpp, name, name.span, [name.value.clone()]);
            }
        }
        let mut flags = self.options(&pass.options, &mut cpp);
        self.claims.written(&mut flags, pass.removed_options.iter().map(|it| &it.flag));

        let mut rust = Scope::new("Rust field");
        self.claims
            .written(&mut Scope::new("statistic"), pass.statistics.iter().map(|it| &it.flag));
        for statistic in &pass.statistics {
            let (flag, name) = (&statistic.flag, &statistic.name);
            self.claims.generated(&mut cpp, flag, name.span, [name.value.clone()]);
            if pass.implementation == Implementation::Rust {
                self.claims.generated(&mut rust, flag, flag.span, [rust::statistic(flag)]);
            }
        }
    }

    /// Returns the scope of their flags.
    fn options(&mut self, options: &'m [PassOption], cpp: &mut Scope<'m>) -> Scope<'m> {
        let mut flags = Scope::new("option flag");
        let (mut rust, mut c) = (Scope::new("Rust field"), Scope::new("C setter"));
        for option in options {
            let (owner, name) = (&option.flag, &option.name);
            self.claims.written(&mut flags, option.flags());
            for flag in option.flags() {
                self.claims.generated(&mut rust, owner, flag.span, [rust::member(flag)]);
                self.claims.generated(&mut c, owner, flag.span, [c::setter_suffix(flag)]);
            }
            self.claims.generated(cpp, owner, name.span, [name.value.clone()]);
        }
        flags
    }

    fn enumeration(&mut self, enumeration: &'m Enum) {
        let name = &enumeration.name;
        self.rust_type(name, &rust::type_name(name));
        self.claims.generated(&mut self.rust, name, name.span, [rust::type_name(name)]);

        let (mut flags, mut variants) = (Scope::new("value flag"), Scope::new("Rust variant"));
        for value in &enumeration.values {
            self.claims.written(&mut flags, value.flags());
        }
        self.claims.written(&mut flags, enumeration.removed_values.iter().map(|it| &it.flag));
        for (owner, name) in value_names(enumeration) {
            self.claims.generated(&mut variants, owner, name.span, [rust::type_name(&name)]);
        }
    }

    fn enum_in_c(&mut self, c: c::GroupNames, enumeration: &'m Enum) {
        let name = &enumeration.name;
        self.claims.generated(&mut self.c, name, name.span, [c.enumeration(name)]);
        for (owner, value) in value_names(enumeration) {
            self.claims.generated(&mut self.c, owner, value.span, [c.enum_value(name, &value)]);
        }
    }

    fn rust_type(&mut self, source: &Text, name: &str) {
        if rust::TAKEN_TYPES.contains(&name) {
            self.claims
                .diagnostics
                .error(
                    source.span,
                    format!("this gives the Rust type `{name}`, which hides Rust's own"),
                )
                .help("choose another name");
        }
    }
}

/// Each name of each value, current or from a former flag, after the value's flag.
fn value_names(enumeration: &Enum) -> impl Iterator<Item = (&Text, Text)> {
    enumeration.values.iter().flat_map(|value| {
        let former =
            value.history.former_flags.iter().map(|it| it.span.holding(names::value_name(it)));
        [value.name.clone()].into_iter().chain(former).map(|name| (&value.flag, name))
    })
}

/// The prefix is the same for all groups, so it takes no part in a collision.
fn c_names(group: &str) -> c::GroupNames<'_> {
    c::GroupNames { prefix: c::DEFAULT_PREFIX, group }
}

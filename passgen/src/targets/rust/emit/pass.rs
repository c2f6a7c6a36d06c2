//! The functions that create and register passes, and the struct of a pass written in Rust.

use std::collections::HashSet;

use super::{Context, Paths, descriptor, docs, options, syntax};
use crate::model::{Callee, Entry, Group, Implementation, Pass};
use crate::targets::facts;
use crate::targets::rust::names::{GroupNames, PassNames, statistic};
use crate::targets::writer::{Writer, emit};

pub const TAKEN: &str =
    "\n# Errors\n\nIf a flag is already registered. The registry is then unchanged.";

/// The function that registers all of `group`, with the `call` for the pass or pipeline at each
/// position.
pub fn group(out: &mut Writer, cx: Context, group: &Group, call: impl Fn(usize) -> String) {
    out.blank();
    docs::summary(out, &format!("Registers the {} passes.", *group.name), &group.summary, "");
    docs::description(out, &group.description);
    docs::own(out, TAKEN);
    let current = GroupNames::of(&group.name).register;
    register(out, cx.paths, &current, |out| {
        let passes = group.callees().enumerate().filter(|(_, it)| !it.is_private());
        let passes = passes.map(|(at, _)| call(at));
        let removed = (group.removed_passes.iter())
            .map(|gone| format!("group.register_removed({})", descriptor::removed(cx.paths, gone)));
        match passes.chain(removed).collect::<Vec<_>>().as_slice() {
            [] => emit!(out, "registry.register_all(|_| {}(()))", cx.paths.ok),
            calls => out.block("registry.register_all(|group| {", "})", |out| {
                for call in calls {
                    emit!(out, "{call}?;");
                }
                emit!(out, "{}(())", cx.paths.ok);
            }),
        }
    });
    let mut taken = HashSet::from([current.clone()]);
    for former in group.former_names.iter().map(|name| GroupNames::of(name).register) {
        if taken.insert(former.clone()) {
            introduce_function(out, &current);
            register(out, cx.paths, &former, |out| emit!(out, "{current}(registry)"));
        }
    }
}

/// All that callers of `pass` use: options, descriptor and functions, under each of its flags.
pub fn interface(out: &mut Writer, cx: Context, pass: &Pass) {
    let (paths, flag) = (cx.paths, &pass.flag.value);
    let names = PassNames::of(flag);
    let PassNames { options, create_with, .. } = &names;
    let structure = cx.user.pass.as_ref().unwrap_or(&names.pass);
    let (lacks, host_function) = match pass.implementation {
        Implementation::Mlir => ("MLIR lacks the pass or rejects it", "existing_pass".to_owned()),
        Implementation::Rust => ("the host rejects it", format!("rust_pass::<{structure}>")),
    };

    options::write(out, cx, pass, create_with, &names.descriptor);
    descriptor::pass(out, cx, pass);

    out.blank();
    let anchor = facts::anchor(Callee::Pass(pass));
    docs::summary(
        out,
        "",
        &pass.summary,
        &format!("Creates {flag} with default options. {anchor}"),
    );
    docs::description(out, &pass.description);
    docs::own(out, &format!("\n# Errors\n\nIf {lacks}."));
    syntax::deprecated(out, pass.history.deprecated.as_deref());
    let defaults = defaults(cx, pass);
    create(out, paths, &names.create, &[], &format!("{create_with}({defaults})"));

    out.blank();
    docs::own(out, &format!("Creates `{flag}` with `options`. See [`{}`].", names.create));
    docs::own(out, &format!("\n# Errors\n\nIf a value is not allowed, or {lacks}."));
    syntax::deprecated(out, pass.history.deprecated.as_deref());
    let parameter = format!("options: {options}");
    let call = format!("{}::{host_function}(options)", paths.host);
    create(out, paths, create_with, &[&parameter], &call);

    out.blank();
    docs::own(out, &format!("Registers `{flag}`, so that pipeline text can name it.\n{TAKEN}"));
    register(out, paths, &names.register, |out| emit!(out, "registry.register({create_with})"));

    let mut taken = HashSet::from([names.create.clone()]);
    for former in pass.history.former_flags.iter().map(|flag| PassNames::of(flag)) {
        if taken.insert(former.create.clone()) {
            former_interface(out, cx, pass, &names, &former);
        }
    }
}

/// The expression for the default options of `entry`.
pub fn defaults(cx: Context, entry: &Entry) -> String {
    if options::has_custom_default(cx, entry) {
        format!("{}::Options::try_default()?", cx.paths.runtime)
    } else {
        format!("{}::default()", PassNames::of(&entry.flag).options)
    }
}

/// The former names that a pass and a pipeline both have: options, descriptor and registration.
pub fn former_names(
    out: &mut Writer,
    paths: &Paths,
    new: &PassNames,
    old: &PassNames,
    descriptor: fn(&PassNames) -> &String,
) {
    // `a-1` and `a1` differ in snake case only.
    if old.options != new.options {
        introduce(out, &new.options);
        emit!(out, "pub type {} = {};", old.options, new.options);
    }
    introduce(out, descriptor(new));
    let ty = format!("&{}::PassDescriptor", paths.runtime);
    emit!(out, "pub static {}: {ty} = &{};", descriptor(old), descriptor(new));
    introduce_function(out, &new.register);
    register(out, paths, &old.register, |out| emit!(out, "{}(registry)", new.register));
}

fn former_interface(out: &mut Writer, cx: Context, pass: &Pass, new: &PassNames, old: &PassNames) {
    let paths = cx.paths;
    former_names(out, paths, new, old, |names| &names.descriptor);
    // The user's own struct keeps its name when its flag changes.
    if old.pass != new.pass && pass.implementation == Implementation::Rust && cx.user.pass.is_none()
    {
        introduce(out, &new.pass);
        emit!(out, "pub type {} = {};", old.pass, new.pass);
    }
    introduce_function(out, &new.create);
    create(out, paths, &old.create, &[], &format!("{}()", new.create));
    introduce_function(out, &new.create_with);
    let parameter = format!("options: {}", new.options);
    create(out, paths, &old.create_with, &[&parameter], &format!("{}(options)", new.create_with));
}

/// Writes the doc comment and attributes that open a deprecated alias of `current`.
fn introduce(out: &mut Writer, current: &str) {
    out.blank();
    docs::own(out, &format!("A former name of [`{current}`]."));
    syntax::deprecated(out, Some(&facts::renamed(current)));
}

pub fn introduce_function(out: &mut Writer, current: &str) {
    introduce(out, current);
    out.line("#[allow(clippy::missing_errors_doc)]");
}

fn create(out: &mut Writer, paths: &Paths, name: &str, parameters: &[&str], body: &str) {
    let result = paths.fallible(&format!("{}::CreatedPass", paths.host));
    syntax::function(out, &format!("pub fn {name}"), parameters, &result, |out| out.line(body));
}

pub fn register(out: &mut Writer, paths: &Paths, name: &str, body: impl FnOnce(&mut Writer)) {
    let registry = format!("registry: &mut {}::Registry", paths.host);
    syntax::function(out, &format!("pub fn {name}"), &[&registry], &paths.fallible("()"), body);
}

/// The struct of a pass that is declared in a file and implemented in Rust.
pub fn structure(out: &mut Writer, cx: Context, pass: &Pass) {
    if pass.implementation != Implementation::Rust {
        return;
    }
    let Paths { runtime, default, .. } = cx.paths;
    let PassNames { pass: name, options, .. } = PassNames::of(&pass.flag);
    let state = pass.rust_state.as_deref();

    out.blank();
    docs::own(
        out,
        &format!("One instance of `{}`, which implements the host's `Pass`.", *pass.flag),
    );
    if state.is_none() {
        out.line("#[derive(Debug)]");
    }
    out.block(format_args!("pub struct {name} {{"), "}", |out| {
        emit!(out, "pub(crate) options: {options},");
        for counter in &pass.statistics {
            docs::plain(out, &[&counter.help]);
            emit!(out, "pub(crate) {}: {runtime}::Statistic,", statistic(&counter.flag));
        }
        if let Some(state) = state {
            emit!(out, "pub(crate) state: {state},");
        }
    });

    syntax::implement(out, &format!("{runtime}::Definition for {name}"), |out| {
        emit!(out, "type Options = {options};\n");
        let statistics = if pass.statistics.is_empty() { "_" } else { "statistics" };
        let parameters =
            ["options: Self::Options", &format!("{statistics}: &{runtime}::Statistics")];
        syntax::function(out, "fn build", &parameters, "Self", |out| {
            out.block("Self {", "}", |out| {
                out.line("options,");
                for (index, counter) in pass.statistics.iter().enumerate() {
                    emit!(out, "{}: statistics.counter({index}),", statistic(&counter.flag));
                }
                if let Some(state) = state {
                    emit!(out, "state: <{state} as {default}>::default(),");
                }
            });
        });
    });
}

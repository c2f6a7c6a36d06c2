//! Writes the options struct of an entry, with its defaults, setters, parsing and printing.

use std::collections::HashSet;

use super::field::{ALLOW_CONVERSIONS, Field};
use super::syntax::{self, literal};
use super::{Context, Paths, conditions, docs};
use crate::model::{Entry, Implementation};
use crate::targets::facts;
use crate::targets::rust::names::{PassNames, member};
use crate::targets::template::template;
use crate::targets::writer::{Writer, emit};

/// The hidden field that holds the runtime's `Given`. No flag gives a name like it.
const GIVEN: &str = "__given";

/// `function` takes the struct, and the static called `descriptor` describes it.
pub fn write(out: &mut Writer, cx: Context, owner: &Entry, function: &str, descriptor: &str) {
    let paths = cx.paths;
    let names = PassNames::of(&owner.flag);
    let name = &names.options;
    let is_in_mlir = owner.implementation == Implementation::Mlir;
    // Rust hands options to MLIR as text.
    let reachable = owner.options.iter().filter(|option| !(is_in_mlir && option.code_only));
    let fields: Vec<_> = reachable.map(|option| Field::new(cx, option)).collect();
    let in_text: Vec<_> = fields.iter().filter(|field| !field.option.code_only).collect();
    let has_code_only = in_text.len() < fields.len();
    let tracks_given = has_code_only
        || !owner.rules.is_empty()
        || fields.iter().any(|field| is_in_mlir || field.option.required);

    out.blank();
    docs::own(out, &format!("The options of `{}`, for [`{function}`].", *owner.flag));
    out.line(match (has_code_only, tracks_given) {
        _ if fields.is_empty() => "#[derive(Clone, Debug, Default, PartialEq)]",
        (true, _) => "#[derive(Clone)]",
        (_, true) => "#[derive(Clone, PartialEq)]",
        _ => "#[derive(Clone, Debug, PartialEq)]",
    });
    out.line("#[non_exhaustive]");
    if fields.is_empty() {
        emit!(out, "pub struct {name} {{}}");
    } else {
        out.block(format_args!("pub struct {name} {{"), "}", |out| {
            for field in &fields {
                declaration(out, cx, field);
            }
            if tracks_given {
                emit!(out, "#[doc(hidden)]\npub {GIVEN}: {}::Given,", paths.runtime);
            }
        });
        syntax::implement(out, &format!("{} for {name}", paths.default), |out| {
            if fields.iter().any(|field| field.option.rust_default.is_some()) {
                out.line(ALLOW_CONVERSIONS);
            }
            syntax::function(out, "fn default", &[], "Self", |out| {
                out.block("Self {", "}", |out| {
                    for field in &fields {
                        default(out, field);
                    }
                    if tracks_given {
                        emit!(out, "{GIVEN}: {}::Given::default(),", paths.runtime);
                    }
                });
            });
        });
        syntax::implement(out, name, |out| setters(out, &fields, tracks_given));
    }
    if has_code_only {
        debug(out, paths, name, &in_text, "finish_non_exhaustive");
        equality(out, name, &in_text);
    } else if tracks_given {
        debug(out, paths, name, &in_text, "finish");
    }

    let runtime = &paths.runtime;
    syntax::implement(out, &format!("{runtime}::Options for {name}"), |out| {
        let result = format!("&'static {runtime}::PassDescriptor");
        syntax::function(out, "fn descriptor", &[], &result, |out| {
            emit!(out, "&{descriptor}");
        });
        try_default(out, paths, &fields);
        if !in_text.is_empty() {
            values(out, paths, &in_text);
            assign(out, paths, &in_text);
        }
        if !owner.rules.is_empty() {
            rules(out, cx, owner);
        }
        if has_code_only {
            with_provided(out, paths, &fields);
        }
        if tracks_given {
            given(out, paths);
        }
    });
    syntax::from_str(out, paths, name, |out| emit!(out, "{runtime}::Options::from_text(text)"));
    syntax::display(out, paths, name, |out| emit!(out, "{runtime}::Options::write_text(self, f)"));
}

fn declaration(out: &mut Writer, cx: Context, field: &Field) {
    let Field { option, name, .. } = field;
    docs::plain(
        out,
        &[docs::help_or(&option.help, &option.flag), &facts::values(cx.model, option)],
    );
    syntax::deprecated(out, option.history.deprecated.as_deref());
    emit!(out, "pub {name}: {},", field.ty());
}

fn default(out: &mut Writer, field: &Field) {
    match field.default() {
        (whole, items, _) if items.is_empty() => emit!(out, "{}: {whole},", field.name),
        (open, items, close) => {
            out.list(format_args!("{}: {open}", field.name), &items, &format!("{close},"));
        }
    }
}

/// `Debug` for a struct of which only the fields `in_text` are shown.
fn debug(out: &mut Writer, paths: &Paths, name: &str, in_text: &[&Field], end: &str) {
    let fmt = paths.fmt;
    out.blank();
    out.line("#[allow(clippy::missing_fields_in_debug)]");
    out.block(format_args!("impl {fmt}::Debug for {name} {{"), "}", |out| {
        let formatter = format!("f: &mut {fmt}::Formatter<'_>");
        syntax::function(out, "fn fmt", &["&self", &formatter], &format!("{fmt}::Result"), |out| {
            emit!(out, "f.debug_struct({})", literal(name));
            out.indented(|out| {
                for Field { name, .. } in in_text {
                    emit!(out, ".field({}, &self.{name})", literal(name.trim_start_matches("r#")));
                }
                emit!(out, ".{end}()");
            });
        });
    });
}

/// `PartialEq` for a struct of which only the fields `in_text` can be compared.
fn equality(out: &mut Writer, name: &str, in_text: &[&Field]) {
    syntax::implement(out, &format!("::std::cmp::PartialEq for {name}"), |out| {
        let other = if in_text.is_empty() { "_: &Self" } else { "other: &Self" };
        syntax::function(out, "fn eq", &["&self", other], "bool", |out| {
            let same =
                in_text.iter().map(|Field { name, .. }| format!("self.{name} == other.{name}"));
            let same: Vec<_> = same.collect();
            out.line(if same.is_empty() { true.to_string() } else { same.join("\n    && ") });
        });
    });
}

fn rules(out: &mut Writer, cx: Context, owner: &Entry) {
    let Paths { runtime, ok, err, .. } = cx.paths;
    out.blank();
    out.line(conditions::ALLOWANCE);
    syntax::function(out, "fn check_rules", &["&self"], &cx.paths.fallible("()"), |out| {
        for rule in &owner.rules {
            let holds = conditions::expression(cx, owner, &rule.test.condition);
            out.block(format_args!("if !({holds}) {{"), "}", |out| {
                emit!(
                    out,
                    "return {err}({runtime}::Error::new({}));",
                    literal(&owner.refusal(rule))
                );
            });
        }
        emit!(out, "{ok}(())");
    });
}

/// Lets a registry set the options that only code sets.
fn with_provided(out: &mut Writer, paths: &Paths, fields: &[Field]) {
    let provided = format!("provided: &{}::Provided", paths.runtime);
    out.blank();
    syntax::function(out, "fn with_provided", &["mut self", &provided], "Self", |out| {
        for field in fields.iter().filter(|field| field.option.code_only) {
            let (ty, flag, setter) = (field.value_type(), literal(&field.option.flag), &field.name);
            emit!(out, "self = provided.fill::<{ty}, _>(self, {flag}, Self::{setter});");
        }
        out.line("self");
    });
}

/// Lends the hidden field to the runtime.
fn given(out: &mut Writer, Paths { runtime, option, some, .. }: &Paths) {
    out.blank();
    template!(
        out,
        "
        fn given_options(&self) -> {option}<&{runtime}::Given> {{
            {some}(&self.{GIVEN})
        }}

        fn given_options_mut(&mut self) -> {option}<&mut {runtime}::Given> {{
            {some}(&mut self.{GIVEN})
        }}"
    );
}

/// Whether an option of `owner` has a declared default that only the user's own type can judge.
pub fn has_custom_default(cx: Context, owner: &Entry) -> bool {
    owner.options.iter().any(|option| Field::new(cx, option).custom_defaults().next().is_some())
}

fn try_default(out: &mut Writer, paths: &Paths, fields: &[Field]) {
    if fields.iter().flat_map(Field::custom_defaults).next().is_none() {
        return;
    }
    let Paths { runtime, ok, default, .. } = paths;
    out.blank();
    syntax::function(out, "fn try_default", &[], &paths.fallible("Self"), |out| {
        for field in fields {
            let check = format!("<Self as {runtime}::Options>::check_default::<{}>", field.item.ty);
            for value in field.custom_defaults() {
                let (flag, text) = (literal(&field.option.flag), literal(&value.to_string()));
                emit!(out, "{check}({flag}, {text})?;");
            }
        }
        emit!(out, "{ok}(<Self as {default}>::default())");
    });
}

fn setters(out: &mut Writer, fields: &[Field], tracks_given: bool) {
    let mut taken: HashSet<_> = fields.iter().map(|field| field.name.clone()).collect();
    for field @ Field { option, name, .. } in fields {
        let (parameter, ty, stored) = field.setter();
        let typed = format!("{parameter}: {ty}");

        out.blank();
        docs::plain(out, &[format!("Sets {}. {}", *option.flag, option.help).as_str()]);
        syntax::deprecated(out, option.history.deprecated.as_deref());
        out.line("#[must_use]");
        syntax::function(out, &format!("pub fn {name}"), &["mut self", &typed], "Self", |out| {
            emit!(out, "self.{name} = {stored};");
            if tracks_given {
                emit!(out, "self.{GIVEN}.mark({});", literal(&option.flag));
            }
            out.line("self");
        });

        for former in option.history.former_flags.iter().map(|flag| member(flag)) {
            if taken.insert(former.clone()) {
                out.blank();
                docs::own(out, &format!("A former name of `{name}`."));
                syntax::deprecated(out, Some(&facts::renamed(name)));
                out.line("#[must_use]");
                let start = format!("pub fn {former}");
                syntax::function(out, &start, &["self", &typed], "Self", |out| {
                    emit!(out, "self.{name}({parameter})");
                });
            }
        }
    }
}

fn values(out: &mut Writer, paths: &Paths, fields: &[&Field]) {
    let Paths { runtime, vec, vec_macro, .. } = paths;
    let values: Vec<_> = fields.iter().map(|field| field.value()).collect();
    out.blank();
    syntax::function(out, "fn values", &["&self"], &format!("{vec}<{runtime}::Value>"), |out| {
        out.list(format_args!("{vec_macro}["), &values, "]");
    });
}

fn assign(out: &mut Writer, paths: &Paths, fields: &[&Field]) {
    let store = |field: &&Field| (literal(&field.option.flag), field.assignment());
    let parameters = ["&mut self", "flag: &str", &format!("value: &{}::Value", paths.runtime)];
    out.blank();
    syntax::function(out, "fn assign", &parameters, &paths.fallible("()"), |out| {
        if let [field] = fields {
            let (flag, store) = store(field);
            out.block(format_args!("if flag == {flag} {{"), "}", |out| emit!(out, "{store};"));
        } else {
            out.block("match flag {", "}", |out| {
                for (flag, store) in fields.iter().map(store) {
                    emit!(out, "{flag} => {store},");
                }
                out.line("_ => {}");
            });
        }
        emit!(out, "{}(())", paths.ok);
    });
}

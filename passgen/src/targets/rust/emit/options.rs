//! Writes the options struct of an entry, with its defaults, setters, parsing and printing.

use std::collections::HashSet;

use super::syntax::{self, literal};
use super::{Context, Paths, docs};
use crate::check::Item;
use crate::model::names::type_name;
use crate::model::{Builtin, CustomType, Entry, OptionDef, Shape, Value};
use crate::targets::facts;
use crate::targets::rust::names::{PassNames, member};
use crate::targets::writer::{Writer, emit};

/// An option as Rust sees it.
struct Field<'a> {
    option: &'a OptionDef,
    name: String,
    shape: Shape,
    /// The type of one item. A type that only C++ knows is a string here.
    item: Item<'a>,
    item_type: String,
}

impl<'a> Field<'a> {
    fn new(cx: Context<'a>, option: &'a OptionDef) -> Self {
        let item = match cx.model.item(option) {
            item if item.is_foreign() => Item::Builtin(Builtin::String),
            item => item,
        };
        let item_type = match item {
            Item::Enum(declared) => cx.item_type(option, type_name(&declared.name)),
            Item::Custom(CustomType { rust_type: Some(path), .. }) => {
                cx.item_type(option, path.value.clone())
            }
            Item::Builtin(builtin) if builtin != Builtin::String => builtin.row().rust.to_owned(),
            _ => cx.paths.string.to_owned(),
        };
        let shape = cx.model.portable_shape(option);
        Self { option, name: member(&option.flag), shape, item, item_type }
    }

    /// The items of the declared default, if they are of the user's own type.
    fn custom_defaults(&self) -> impl Iterator<Item = &Value> {
        let default = self.option.default.iter().filter(|_| matches!(self.item, Item::Custom(_)));
        default.flat_map(|value| value.items())
    }

    /// The expression for one item of the declared default.
    fn expression(&self, paths: &Paths, value: &Value) -> String {
        let Self { option, item_type, .. } = self;
        let text = value.to_string();
        match (self.item, value) {
            (Item::Builtin(Builtin::String), _) if text.is_empty() => format!("{item_type}::new()"),
            (Item::Builtin(Builtin::String), _) => format!("{item_type}::from({})", literal(&text)),
            (Item::Builtin(_), _) => text,
            (Item::Enum(declared), _)
                if let Some(value) = declared
                    .values
                    .iter()
                    .find(|known| known.flags().any(|flag| **flag == text)) =>
            {
                format!("{item_type}::{}", type_name(&value.name))
            }
            _ => {
                let (flag, text) = (literal(&option.flag), literal(&text));
                format!("{}::custom_default({flag}, {text})", paths.runtime)
            }
        }
    }
}

pub fn write(out: &mut Writer, cx: Context, owner: &Entry) {
    let paths = cx.paths;
    let names = PassNames::of(&owner.flag);
    let name = &names.options;
    let fields: Vec<_> = owner.options.iter().map(|option| Field::new(cx, option)).collect();

    out.blank();
    docs::own(out, &format!("The options of `{}`, for [`{}`].", *owner.flag, names.create_with));
    let derived_default = if fields.is_empty() { "Default, " } else { "" };
    emit!(out, "#[derive(Clone, Debug, {derived_default}PartialEq)]");
    out.line("#[non_exhaustive]");
    if fields.is_empty() {
        emit!(out, "pub struct {name} {{}}");
    } else {
        out.block(format_args!("pub struct {name} {{"), "}", |out| {
            for field in &fields {
                declaration(out, cx, field);
            }
        });
        syntax::implement(out, &format!("{} for {name}", paths.default), |out| {
            syntax::function(out, "fn default", &[], "Self", |out| {
                out.block("Self {", "}", |out| {
                    for field in &fields {
                        default(out, paths, field);
                    }
                });
            });
        });
        syntax::implement(out, name, |out| setters(out, paths, &fields));
    }

    let runtime = &paths.runtime;
    syntax::implement(out, &format!("{runtime}::Options for {name}"), |out| {
        let descriptor = format!("&'static {runtime}::PassDescriptor");
        syntax::function(out, "fn descriptor", &[], &descriptor, |out| {
            emit!(out, "&{}", names.descriptor);
        });
        if !fields.is_empty() {
            try_default(out, paths, &fields);
            values(out, paths, &fields);
            assign(out, paths, &fields);
        }
    });
    syntax::from_str(out, paths, name, |out| emit!(out, "{runtime}::Options::from_text(text)"));
    syntax::display(out, paths, name, |out| emit!(out, "{runtime}::Options::write_text(self, f)"));
}

fn declaration(out: &mut Writer, cx: Context, field: &Field) {
    let Field { option, name, item_type, .. } = field;
    docs::plain(
        out,
        &[docs::help_or(&option.help, &option.flag), &facts::values(cx.model, option)],
    );
    syntax::deprecated(out, option.history.deprecated.as_deref());
    match field.shape {
        Shape::One => emit!(out, "pub {name}: {item_type},"),
        Shape::Optional => emit!(out, "pub {name}: {}<{item_type}>,", cx.paths.option),
        Shape::List => emit!(out, "pub {name}: {}<{item_type}>,", cx.paths.vec),
    }
}

fn default(out: &mut Writer, paths: &Paths, field: &Field) {
    let Field { name, item_type, .. } = field;
    let items = field.option.default.iter().flat_map(|value| value.items());
    let items: Vec<_> = items.map(|item| field.expression(paths, item)).collect();
    match (field.shape, items.first()) {
        (Shape::One, Some(item)) => emit!(out, "{name}: {item},"),
        (Shape::One, None) => emit!(out, "{name}: <{item_type} as {}>::default(),", paths.default),
        (Shape::Optional, Some(item)) => emit!(out, "{name}: {}({item}),", paths.some),
        (Shape::Optional, None) => emit!(out, "{name}: {},", paths.none),
        (Shape::List, Some(_)) => {
            out.list(format_args!("{name}: {}[", paths.vec_macro), &items, "],");
        }
        (Shape::List, None) => emit!(out, "{name}: {}::new(),", paths.vec),
    }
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
            let check =
                format!("<Self as {runtime}::Options>::check_default::<{}>", field.item_type);
            for value in field.custom_defaults() {
                let (flag, text) = (literal(&field.option.flag), literal(&value.to_string()));
                emit!(out, "{check}({flag}, {text})?;");
            }
        }
        emit!(out, "{ok}(<Self as {default}>::default())");
    });
}

fn setters(out: &mut Writer, paths: &Paths, fields: &[Field]) {
    let Paths { into, into_iterator, some, .. } = paths;
    let mut taken: HashSet<_> = fields.iter().map(|field| field.name.clone()).collect();
    for Field { option, name, shape, item, item_type } in fields {
        let (item_type, value, each) = match item {
            Item::Builtin(Builtin::String) => {
                (format!("impl {into}<{item_type}>"), "value.into()", format!(".map({into}::into)"))
            }
            _ => (item_type.clone(), "value", String::new()),
        };
        let (parameter, ty, stored) = match shape {
            Shape::One => ("value", item_type, value.to_owned()),
            Shape::Optional => ("value", item_type, format!("{some}({value})")),
            Shape::List => (
                "values",
                format!("impl {into_iterator}<Item = {item_type}>"),
                format!("values.into_iter(){each}.collect()"),
            ),
        };
        let typed = format!("{parameter}: {ty}");

        out.blank();
        docs::plain(out, &[format!("Sets {}. {}", *option.flag, option.help).as_str()]);
        syntax::deprecated(out, option.history.deprecated.as_deref());
        out.line("#[must_use]");
        syntax::function(out, &format!("pub fn {name}"), &["mut self", &typed], "Self", |out| {
            emit!(out, "self.{name} = {stored};");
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

fn values(out: &mut Writer, paths: &Paths, fields: &[Field]) {
    let Paths { runtime, vec, vec_macro, .. } = paths;
    let value = |Field { name, shape, .. }: &Field| match shape {
        Shape::One => format!("{runtime}::Value::one(&self.{name})"),
        Shape::Optional => format!("{runtime}::Value::all(self.{name}.as_ref())"),
        Shape::List => format!("{runtime}::Value::all(&self.{name})"),
    };
    out.blank();
    syntax::function(out, "fn values", &["&self"], &format!("{vec}<{runtime}::Value>"), |out| {
        out.list(format_args!("{vec_macro}["), &fields.iter().map(value).collect::<Vec<_>>(), "]");
    });
}

fn assign(out: &mut Writer, paths: &Paths, fields: &[Field]) {
    let store = |field: &Field| {
        let conversion = match field.shape {
            Shape::One => "to_one",
            Shape::Optional => "to_optional",
            Shape::List => "to_list",
        };
        (literal(&field.option.flag), format!("self.{} = value.{conversion}()?", field.name))
    };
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

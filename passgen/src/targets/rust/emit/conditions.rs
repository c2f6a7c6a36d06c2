//! The conditions of a pipeline as Rust expressions on its options struct, which is `self`.

use super::Context;
use super::field::Field;
use super::syntax::literal;
use crate::check::Item;
use crate::model::{Builtin, Condition, Entry, Kind, Operator, Shape, Value};
use crate::targets::rust::option;

pub fn expression(cx: Context, owner: &Entry, condition: &Condition) -> String {
    let operand = |inner: &Condition| match inner {
        Condition::All(_) | Condition::Any(_) => format!("({})", expression(cx, owner, inner)),
        _ => expression(cx, owner, inner),
    };
    let joined =
        |parts: &[Condition], sign| parts.iter().map(operand).collect::<Vec<_>>().join(sign);
    let field = |flag| Field::new(cx, option(owner, flag));
    match condition {
        Condition::All(parts) => joined(parts, " && "),
        Condition::Any(parts) => joined(parts, " || "),
        Condition::Not(inner) => match expression(cx, owner, inner) {
            compound if compound.contains(' ') => format!("!({compound})"),
            simple => simple.strip_prefix('!').map_or_else(|| format!("!{simple}"), str::to_owned),
        },
        Condition::Holds { option } => holds(cx, &field(option)),
        Condition::Compare { option, operator, literal: value } => {
            let (field, sign) = (field(option), operator.sign());
            let item = cx.model.item(field.option);
            on_item(cx, &field, *operator == Operator::Unequal, |own| match value {
                Value::Text(text) => format!("{} {sign} {}", as_str(item, own), literal(text)),
                _ => format!("{own} {sign} {value}"),
            })
        }
        Condition::Among { option, flags } => {
            let field = field(option);
            let values =
                flags.iter().map(|flag| field.item.literal(option, &Value::Text(flag.clone())));
            let values: Vec<_> = values.collect();
            on_item(cx, &field, false, |own| match values.as_slice() {
                [] => false.to_string(),
                [value] => format!("{own} == {value}"),
                _ => format!("[{}].contains(&{own})", values.join(", ")),
            })
        }
    }
}

fn holds(cx: Context, field: &Field) -> String {
    let (item, name) = (cx.model.item(field.option), &field.name);
    match field.option.ty.shape {
        Shape::List => format!("!self.{name}.is_empty()"),
        _ if item.kind() == Some(Kind::Bool) => on_item(cx, field, false, str::to_owned),
        Shape::Optional => format!("self.{name}.is_some()"),
        Shape::One => on_item(cx, field, false, |own| match item {
            Item::Builtin(Builtin::Path) => format!("!{own}.as_os_str().is_empty()"),
            _ => format!("!{own}.is_empty()"),
        }),
    }
}

/// Applies `test` to the one item of `field`. An absent optional gives `if_absent`.
fn on_item(cx: Context, field: &Field, if_absent: bool, test: impl Fn(&str) -> String) -> String {
    let own = format!("self.{}", field.name);
    if cx.model.portable_shape(field.option) != Shape::Optional {
        return test(&own);
    }
    let method = if if_absent { "is_none_or" } else { "is_some_and" };
    let is_text =
        matches!(cx.model.item(field.option), Item::Builtin(Builtin::String | Builtin::Path));
    let borrow = if is_text { ".as_ref()" } else { "" };
    format!("{own}{borrow}.{method}(|value| {})", test("value"))
}

/// The text of `value`, as a `&str`.
fn as_str(item: Item, value: &str) -> String {
    match item {
        Item::Builtin(Builtin::String) => format!("{value}.as_str()"),
        Item::Builtin(Builtin::Path) => format!("{value}.display().to_string().as_str()"),
        _ => format!("{value}.to_string().as_str()"),
    }
}

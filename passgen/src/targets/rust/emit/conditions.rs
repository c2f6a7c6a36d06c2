//! The conditions of a pipeline as Rust expressions on its options struct, which is `self`.

use super::Context;
use super::field::Field;
use super::syntax::literal;
use crate::check::Item;
use crate::model::{Builtin, Condition, Entry, Kind, Operator, Predicate, Shape, Value};
use crate::targets::branches::CONNECTIVES;

/// The conditions and the nesting are the user's, and are written as they stand.
pub const ALLOWANCE: &str =
    "#[allow(unused_comparisons, unused_variables, clippy::all, clippy::pedantic)]";

pub fn expression(cx: Context, owner: &Entry, condition: &Condition) -> String {
    condition.print(&CONNECTIVES, &|option, asked| {
        predicate(cx, owner, &Field::new(cx, option.of(owner)), asked)
    })
}

fn predicate(cx: Context, owner: &Entry, field: &Field, predicate: &Predicate) -> String {
    let (item, name) = (cx.model.item(field.option), &field.name);
    match predicate {
        Predicate::IsTrue => on_item(cx, field, false, str::to_owned),
        Predicate::IsPresent => format!("self.{name}.is_some()"),
        Predicate::HasNoItems => format!("self.{name}.is_empty()"),
        Predicate::IsEmptyText => on_item(cx, field, true, |own| match item {
            Item::Builtin(Builtin::Path) => format!("{own}.as_os_str().is_empty()"),
            _ => format!("{own}.is_empty()"),
        }),
        Predicate::Compare(operator, value) => {
            let sign = operator.sign();
            on_item(cx, field, *operator == Operator::Unequal, |own| match value {
                Value::Text(text) => format!("{} {sign} {}", as_str(item, own), literal(text)),
                _ => format!("{own} {sign} {value}"),
            })
        }
        Predicate::CompareWith(operator, other) => {
            let (other, if_absent) =
                (Field::new(cx, other.of(owner)), *operator == Operator::Unequal);
            let operand = |value: &str| match item.kind() {
                _ if cx.model.storage(field.option).1 == cx.model.storage(other.option).1
                    && item.kind() != Some(Kind::Text) =>
                {
                    value.to_owned()
                }
                Some(Kind::Integer) => format!("({value} as i128)"),
                Some(Kind::Float) => format!("({value} as f64)"),
                _ => as_str(item, value),
            };
            on_item(cx, field, if_absent, |own| {
                on_item_as(cx, &other, "other", if_absent, |other| {
                    format!("{} {} {}", operand(own), operator.sign(), operand(other))
                })
            })
        }
        Predicate::IsAmong(flags) => {
            let value =
                |flag: &String| field.item.literal(&field.option.flag, &Value::Text(flag.clone()));
            let values: Vec<_> = flags.iter().map(value).collect();
            on_item(cx, field, false, |own| match values.as_slice() {
                [] => false.to_string(),
                [value] => format!("{own} == {value}"),
                _ => format!("[{}].contains(&{own})", values.join(", ")),
            })
        }
    }
}

/// Applies `test` to the one item of `field`. An absent optional gives `if_absent`.
fn on_item(cx: Context, field: &Field, if_absent: bool, test: impl Fn(&str) -> String) -> String {
    on_item_as(cx, field, "value", if_absent, test)
}

/// The same, where a closure calls the item `name`.
fn on_item_as(
    cx: Context,
    field: &Field,
    name: &str,
    if_absent: bool,
    test: impl Fn(&str) -> String,
) -> String {
    let own = format!("self.{}", field.name);
    if cx.model.storage(field.option).0 != Shape::Optional {
        return test(&own);
    }
    let method = if if_absent { "is_none_or" } else { "is_some_and" };
    let is_text =
        matches!(cx.model.item(field.option), Item::Builtin(Builtin::String | Builtin::Path));
    let borrow = if is_text { ".as_ref()" } else { "" };
    format!("{own}{borrow}.{method}(|{name}| {})", test(name))
}

/// The text of `value`, as a `&str`.
fn as_str(item: Item, value: &str) -> String {
    match item {
        Item::Builtin(Builtin::String) => format!("{value}.as_str()"),
        Item::Builtin(Builtin::Path) => format!("{value}.display().to_string().as_str()"),
        _ => format!("{value}.to_string().as_str()"),
    }
}

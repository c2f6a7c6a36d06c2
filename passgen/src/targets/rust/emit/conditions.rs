//! The conditions of a pipeline as Rust expressions on its options struct, which is `self`.

use super::Context;
use super::field::Field;
use super::syntax::literal;
use crate::check::Item;
use crate::model::{Builtin, Condition, Entry, Operator, Predicate, Shape, Value};
use crate::targets::branches::CONNECTIVES;

pub fn expression(cx: Context, owner: &Entry, condition: &Condition) -> String {
    condition.print(&CONNECTIVES, &|option, asked| {
        predicate(cx, &Field::new(cx, option.of(owner)), asked)
    })
}

fn predicate(cx: Context, field: &Field, predicate: &Predicate) -> String {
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
    let own = format!("self.{}", field.name);
    if cx.model.storage(field.option).0 != Shape::Optional {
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

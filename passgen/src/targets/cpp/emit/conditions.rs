//! Conditions as C++ expressions on a struct that is called `options`.

use super::option::CppOption;
use crate::model::{Condition, OptionRef, Predicate, Shape};
use crate::targets::branches;

/// One of `options`, with the expression for its value.
pub fn own<'a>(options: &[CppOption<'a>], option: &OptionRef) -> (CppOption<'a>, String) {
    let member = options[option.position()];
    let field = format!("options.{}", member.option.name);
    (member, if member.is_wrapped() { format!("(*{field})") } else { field })
}

pub fn expression(options: &[CppOption], condition: &Condition) -> String {
    condition.print(&branches::CONNECTIVES, &|option, predicate| {
        let (member, value) = own(options, option);
        match predicate {
            Predicate::IsTrue if member.shape == Shape::Optional => {
                format!("{value}.value_or(false)")
            }
            Predicate::IsTrue => value,
            Predicate::IsPresent => format!("{value}.has_value()"),
            Predicate::HasNoItems | Predicate::IsEmptyText => format!("{value}.empty()"),
            Predicate::Compare(operator, literal) => {
                let literal = member.value(literal);
                format!("PASSGEN_SUPPORT::order({value}, {literal}) {} 0", operator.sign())
            }
            Predicate::CompareWith(operator, other) => {
                let other = own(options, other).1;
                format!("PASSGEN_SUPPORT::orderOfOptions({value}, {other}) {} 0", operator.sign())
            }
            Predicate::IsAmong(flags) if flags.len() > 1 => {
                format!("({})", member.is_among(&value, flags))
            }
            Predicate::IsAmong(flags) => member.is_among(&value, flags),
        }
    })
}

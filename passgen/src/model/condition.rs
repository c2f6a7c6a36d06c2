//! The conditions of a pipeline in resolved form. A language supplies only the [`Predicate`]s, and
//! the logic around them is evaluated and printed here.

use std::cmp::Ordering;

use super::{OptionRef, Value};

/// A condition on the pipeline's options, with its text on one line for the docs.
#[derive(Clone, Debug)]
pub struct Test {
    pub condition: Condition,
    pub written: String,
}

/// One that always holds.
impl Default for Test {
    fn default() -> Self {
        Self { condition: Condition::All(Vec::new()), written: String::new() }
    }
}

/// How a condition is spaced takes no part in comparisons.
impl PartialEq for Test {
    fn eq(&self, other: &Self) -> bool {
        self.condition == other.condition
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Condition {
    /// A fact about one of the pipeline's options.
    Of(OptionRef, Predicate),
    Not(Box<Condition>),
    All(Vec<Condition>),
    Any(Vec<Condition>),
}

/// What a condition asks of an option, which the check has chosen by the option's type.
#[derive(Clone, Debug, PartialEq)]
pub enum Predicate {
    /// Of a boolean. An absent optional is not true.
    IsTrue,
    /// Of any other optional.
    IsPresent,
    /// Of a list or a map.
    HasNoItems,
    /// Of a string or a path.
    IsEmptyText,
    /// Of a boolean, number or text, against a literal of its type. An absent optional is unequal to
    /// everything, and neither less nor greater. Texts are ordered by their bytes.
    Compare(Operator, Value),
    /// The same, against another option of the same kind. Either may be an absent optional.
    CompareWith(Operator, OptionRef),
    /// Of an enum: whether it has one of these flags. Every comparison of an enum becomes this, by
    /// the declared order of its values. An absent optional has none of them.
    IsAmong(Vec<String>),
}

/// How a language writes "not", "and" and "or", with the spaces around each.
pub struct Connectives(pub [&'static str; 3]);

impl Condition {
    /// The opposite condition. Two negations cancel out.
    pub fn negated(self) -> Self {
        if let Self::Not(inner) = self { *inner } else { Self::Not(self.into()) }
    }

    /// Whether the condition holds, given which of its predicates do.
    pub fn holds(&self, predicate: &impl Fn(&OptionRef, &Predicate) -> bool) -> bool {
        match self {
            Self::Of(option, asked) => predicate(option, asked),
            Self::Not(inner) => !inner.holds(predicate),
            Self::All(parts) => parts.iter().all(|part| part.holds(predicate)),
            Self::Any(parts) => parts.iter().any(|part| part.holds(predicate)),
        }
    }

    /// Whether the condition asks anything of the option `flag`.
    pub fn reads(&self, flag: &str) -> bool {
        self.predicates().iter().any(|(option, _)| ***option == *flag)
    }

    /// Everything that the condition asks, each with the option that it is asked of.
    pub fn predicates(&self) -> Vec<(&OptionRef, &Predicate)> {
        match self {
            Self::Of(option, asked @ Predicate::CompareWith(_, other)) => {
                vec![(option, asked), (other, asked)]
            }
            Self::Of(option, asked) => vec![(option, asked)],
            Self::Not(inner) => inner.predicates(),
            Self::All(parts) | Self::Any(parts) => {
                parts.iter().flat_map(Self::predicates).collect()
            }
        }
    }

    /// The condition as an expression, given one for each predicate. That of a comparison may bind
    /// as loosely as `==`, and any other must bind as tightly as a call.
    pub fn print(
        &self,
        connectives: &Connectives,
        predicate: &impl Fn(&OptionRef, &Predicate) -> String,
    ) -> String {
        let Connectives([not, and, or]) = connectives;
        let operand = |part: &Self| {
            let text = part.print(connectives, predicate);
            let needs_parentheses = match part {
                Self::All(_) | Self::Any(_) => true,
                Self::Of(
                    _,
                    Predicate::Compare(..) | Predicate::CompareWith(..) | Predicate::IsAmong(_),
                ) => {
                    matches!(self, Self::Not(_))
                }
                Self::Of(..) | Self::Not(_) => false,
            };
            if needs_parentheses { format!("({text})") } else { text }
        };
        match self {
            Self::Of(option, asked) => predicate(option, asked),
            Self::Not(inner) => format!("{not}{}", operand(inner)),
            Self::All(parts) => parts.iter().map(operand).collect::<Vec<_>>().join(and),
            Self::Any(parts) => parts.iter().map(operand).collect::<Vec<_>>().join(or),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Equal,
    Unequal,
    AtMost,
    AtLeast,
    Less,
    Greater,
}

impl Operator {
    /// `<=` comes before `<`, so that the first sign that fits a text is the right one.
    pub const ALL: [Self; 6] =
        [Self::Equal, Self::Unequal, Self::AtMost, Self::AtLeast, Self::Less, Self::Greater];

    /// The sign in `steps`, which is also that of Rust, C++ and Python.
    pub fn sign(self) -> &'static str {
        match self {
            Self::Equal => "==",
            Self::Unequal => "!=",
            Self::AtMost => "<=",
            Self::AtLeast => ">=",
            Self::Less => "<",
            Self::Greater => ">",
        }
    }

    /// Whether the comparison holds of two values in this `order`, or in none.
    pub fn holds(self, order: Option<Ordering>) -> bool {
        order.map_or(self == Self::Unequal, |order| match self {
            Self::Equal => order.is_eq(),
            Self::Unequal => order.is_ne(),
            Self::AtMost => order.is_le(),
            Self::AtLeast => order.is_ge(),
            Self::Less => order.is_lt(),
            Self::Greater => order.is_gt(),
        })
    }
}

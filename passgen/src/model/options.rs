//! Options and their values. Nothing here depends on what owns the options.

use std::ops::Deref;
use std::{fmt, slice};

use super::{Builtin, History, Kind, Removed, Scalar, Shape, Type, UNKNOWN};
use crate::diagnostic::Levels;
use crate::source::{Spanned, Text};

/// The options of one owner.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Options {
    /// In declared order, on which C++ initializers depend.
    pub current: Vec<OptionDef>,
    pub removed: Vec<Removed>,
}

impl Deref for Options {
    type Target = [OptionDef];

    fn deref(&self) -> &[OptionDef] {
        &self.current
    }
}

impl<'a> IntoIterator for &'a Options {
    type Item = &'a OptionDef;
    type IntoIter = slice::Iter<'a, OptionDef>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl From<Vec<OptionDef>> for Options {
    fn from(current: Vec<OptionDef>) -> Self {
        Self { current, removed: Vec::new() }
    }
}

/// The definition of one option.
#[derive(Clone, Debug, PartialEq)]
pub struct OptionDef {
    /// Its name in option text, from which the Rust and C names come.
    pub flag: Text,
    /// Its C++ field. One that was derived has the span of the flag.
    pub name: Text,
    pub ty: Spanned<Type>,
    /// Checking fills in what a definition leaves out: `false`, zero, empty or an enum's first
    /// value. It stays `None` for an optional, for a user's type, and where only C++ knows it,
    /// and for a required option.
    pub default: Option<Spanned<Value>>,
    /// Whether the owner is refused unless the option is given.
    pub required: bool,
    /// Whether only code can set the option, which is then never parsed or printed.
    pub code_only: bool,
    /// A Rust expression for the default, such as the name of a constant.
    pub rust_default: Option<Text>,
    /// Plain text.
    pub help: String,
    pub constraint: Constraint,
    pub history: History,
    /// The warnings that it allows or asks for.
    pub levels: Levels,
    pub cpp: OptionCpp,
}

impl OptionDef {
    pub fn new(flag: Text, name: Text, ty: Spanned<Type>) -> Self {
        let (default, help, constraint, history, cpp) = Default::default();
        let (required, code_only, rust_default) = Default::default();
        Self {
            flag,
            name,
            ty,
            default,
            required,
            code_only,
            rust_default,
            help,
            constraint,
            history,
            levels: Levels::default(),
            cpp,
        }
    }

    /// Its flag, then the former ones.
    pub fn flags(&self) -> impl Iterator<Item = &Text> {
        self.history.flags(&self.flag)
    }

    /// Whether it is from a tool that did not tell its type, so that any text may be a value.
    pub fn has_unknown_type(&self) -> bool {
        self.cpp.ty.as_ref().is_some_and(|ty| ty.value == UNKNOWN)
    }

    pub fn has_unknown_default(&self) -> bool {
        self.cpp.default.as_ref().is_some_and(|default| default.value == UNKNOWN)
    }

    /// Whether it may be a list, though it is read as one text. Only a printed value tells a string
    /// from a list of them.
    pub fn may_be_a_list(&self) -> bool {
        let is_string = self.ty.value == Type::new(Shape::One, Scalar::Builtin(Builtin::String));
        self.has_unknown_type() || (is_string && self.has_unknown_default())
    }
}

/// The C++ fragments of an option. Each overrides what passgen would otherwise generate.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct OptionCpp {
    /// The type of one item, so without the list or optional around it.
    pub ty: Option<Text>,
    /// An expression.
    pub default: Option<Text>,
    /// Further arguments of the option's constructor, such as `llvm::cl::Hidden`.
    pub flags: Option<Text>,
}

/// What each item of an option must satisfy. Bounds are inclusive.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Constraint {
    pub min: Option<Spanned<Value>>,
    pub max: Option<Spanned<Value>>,
    pub one_of: Vec<Spanned<Value>>,
}

impl Constraint {
    /// Calls `apply` with the runtime's form of this constraint, so that the checker and generated
    /// code judge a value alike.
    pub fn with_runtime<R>(&self, apply: impl FnOnce(passgen_runtime::Constraint) -> R) -> R {
        let [min, max] =
            [&self.min, &self.max].map(|bound| bound.as_ref().map(ToString::to_string));
        let one_of: Vec<_> = self.one_of.iter().map(ToString::to_string).collect();
        let one_of: Vec<_> = one_of.iter().map(String::as_str).collect();
        apply(passgen_runtime::Constraint::new(min.as_deref(), max.as_deref(), &one_of))
    }
}

/// Options that several passes share.
#[derive(Clone, Debug, PartialEq)]
pub struct OptionSet {
    pub name: Text,
    pub options: Options,
}

/// A default or a bound. Once checked, it fits its option's type, and a float is finite.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Bool(bool),
    Integer(i128),
    Float(f64),
    /// A string, the flag of an enum value, or what a user's type parses.
    Text(String),
    List(Vec<Spanned<Value>>),
    /// Keys with their values. Once checked, each key is of the key type, and the keys are in order.
    Map(Vec<(Spanned<Value>, Spanned<Value>)>),
}

impl Value {
    /// Reads one `item` of this `kind`, as its Rust type prints it. A float must be finite.
    pub fn parse(kind: Kind, item: String) -> Option<Self> {
        match kind {
            Kind::Bool => item.parse().ok().map(Self::Bool),
            Kind::Integer => item.parse().ok().map(Self::Integer),
            Kind::Float => {
                item.parse().ok().filter(|number: &f64| number.is_finite()).map(Self::Float)
            }
            Kind::Text => Some(Self::Text(item)),
        }
    }

    /// Its kind, as in "found a string".
    pub fn describe(&self) -> &'static str {
        match self {
            Self::Bool(_) => "a boolean",
            Self::Integer(_) => "an integer",
            Self::Float(_) => "a float",
            Self::Text(_) => "a string",
            Self::List(_) => "a list",
            Self::Map(_) => "a table",
        }
    }

    /// The items of a list, the keys and values of a map by turns, or else the value itself.
    pub fn items(&self) -> Vec<&Self> {
        match self {
            Self::List(items) => items.iter().map(|item| &item.value).collect(),
            Self::Map(entries) => {
                entries.iter().flat_map(|(key, value)| [&key.value, &value.value]).collect()
            }
            item => vec![item],
        }
    }
}

/// An item prints as its Rust type parses it, with no quotes.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bool(value) => value.fmt(f),
            Self::Integer(value) => value.fmt(f),
            Self::Float(value) => write!(f, "{value:?}"),
            Self::Text(value) => value.fmt(f),
            Self::List(items) => {
                let items: Vec<_> = items.iter().map(ToString::to_string).collect();
                write!(f, "[{}]", items.join(", "))
            }
            Self::Map(entries) => {
                let entries: Vec<_> =
                    entries.iter().map(|(key, value)| format!("{key} = {value}")).collect();
                write!(f, "{{{}}}", entries.join(", "))
            }
        }
    }
}

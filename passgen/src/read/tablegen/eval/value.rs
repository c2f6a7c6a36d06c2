//! These are the values that TableGen computes. Each is immutable and cheap to clone.

use std::hash::{Hash, Hasher};
use std::rc::Rc;
use std::sync::Arc;

use crate::read::tablegen::syntax::tree::Str;

/// Comparing or hashing this much text takes about as long as one item of a list.
pub const BYTES_PER_ITEM: usize = 16;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    Unset,
    /// An `int` or a `bit`.
    Int(i64),
    /// Each bit is 0, 1 or unset. The least significant comes first.
    Bits(Rc<Sequence>),
    String(Arc<Str>),
    List(Rc<Sequence>),
    /// The operator, then the arguments.
    Dag(Rc<Sequence>),
    Record(RecordId),
}

/// The `$name` of a part of a dag.
pub type Label = Option<Arc<Str>>;

#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Sequence {
    pub items: Box<[Value]>,
    /// A label for each item of a dag. Empty for a list or bits.
    pub labels: Box<[Label]>,
    pub depth: usize,
    weight: usize,
}

#[derive(Clone, Copy, Debug, Eq)]
pub struct RecordId {
    pub index: u32,
    /// The first of the equal records that were written in different places.
    pub original: u32,
}

impl Sequence {
    pub fn new(items: Vec<Value>, labels: Vec<Label>) -> Self {
        let mut depth = 1;
        let mut weight =
            labels.iter().flatten().map(|label| label.text.len() / BYTES_PER_ITEM).sum();
        for item in &items {
            weight = item.weight().saturating_add(weight);
            if let Value::List(inner) | Value::Dag(inner) = item {
                depth = depth.max(inner.depth + 1);
            }
        }
        Self { items: items.into(), labels: labels.into(), depth, weight }
    }
}

impl Value {
    /// How many items a full traversal visits. Parts are shared, so the count can far exceed the
    /// memory used.
    pub fn weight(&self) -> usize {
        match self {
            Self::Unset | Self::Int(_) | Self::Record(_) => 1,
            Self::String(string) => 1 + string.text.len() / BYTES_PER_ITEM,
            Self::Bits(sequence) | Self::List(sequence) | Self::Dag(sequence) => {
                sequence.weight.saturating_add(1)
            }
        }
    }

    pub fn is_code(&self) -> bool {
        matches!(self, Self::String(string) if string.is_code)
    }

    pub fn as_int(&self) -> Option<i64> {
        match self {
            Self::Int(value) => Some(*value),
            Self::Bits(bits) if bits.items.len() <= 64 => {
                bits.items.iter().rev().try_fold(0, |high, bit| Some(high << 1 | bit.as_int()?))
            }
            _ => None,
        }
    }
}

impl From<bool> for Value {
    fn from(value: bool) -> Self {
        Self::Int(value.into())
    }
}

impl From<usize> for Value {
    fn from(value: usize) -> Self {
        Self::Int(i64::try_from(value).unwrap_or(i64::MAX))
    }
}

impl PartialEq for RecordId {
    fn eq(&self, other: &Self) -> bool {
        self.original == other.original
    }
}

impl Hash for RecordId {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.original.hash(state);
    }
}

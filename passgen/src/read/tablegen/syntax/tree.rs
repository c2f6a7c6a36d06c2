//! These types form TableGen's syntax tree. Names are left unresolved, so that inputs can share the
//! tree of an included file.

pub use super::strings::{Literal, Str};
use super::{Name, Operator};
use crate::source::Spanned;

pub type Ident = Spanned<Name>;

#[derive(Debug)]
pub enum Statement {
    Class(Class),
    Def(Def),
    Multiclass(Multiclass),
    Defm(Def),
    Defvar(Defvar),
    Defset { ty: Type, name: Ident, body: Block },
    Deftype { name: Ident, ty: Type },
    Let { bindings: Box<[Let]>, body: Block },
    Foreach { variable: Ident, pieces: Box<[Piece]>, body: Block },
    If { condition: Expr, then: Block, otherwise: Block },
    Check(Check),
}

pub type Block = Box<[Spanned<Statement>]>;

#[derive(Debug)]
pub struct Class {
    pub name: Ident,
    pub parameters: Box<[Declaration]>,
    pub parents: Box<[Call]>,
    pub body: Box<[Item]>,
}

/// A `def`, or a `defm`, which has no body.
#[derive(Debug)]
pub struct Def {
    pub name: Option<Expr>,
    pub parents: Box<[Call]>,
    pub body: Box<[Item]>,
}

#[derive(Debug)]
pub struct Multiclass {
    pub name: Ident,
    pub parameters: Box<[Declaration]>,
    pub parents: Box<[Call]>,
    pub body: Block,
}

/// A statement in the body of a class or `def`.
#[derive(Debug)]
pub enum Item {
    Field(Declaration),
    Let(Let),
    Defvar(Defvar),
    Check(Check),
}

/// A field or a template parameter.
#[derive(Debug)]
pub struct Declaration {
    pub ty: Type,
    pub name: Ident,
    pub value: Option<Expr>,
    /// Whether the keyword `field` is written, which allows a value that cannot be computed.
    pub may_stay_open: bool,
}

#[derive(Debug)]
pub struct Let {
    pub name: Ident,
    /// The bits to set, or empty to set the whole field.
    pub bits: Box<[Piece]>,
    pub value: Expr,
}

#[derive(Debug)]
pub struct Defvar {
    pub name: Ident,
    pub value: Expr,
}

/// An `assert`, or without a condition a `dump`.
#[derive(Debug)]
pub struct Check {
    pub condition: Option<Expr>,
    pub message: Expr,
}

/// A class or multiclass with its arguments.
#[derive(Debug)]
pub struct Call {
    pub name: Ident,
    pub arguments: Box<[Argument]>,
}

#[derive(Debug)]
pub struct Argument {
    pub name: Option<Ident>,
    pub value: Expr,
}

#[derive(Debug)]
pub enum Type {
    Bit,
    Bits(usize),
    Int,
    String,
    Dag,
    List(Box<Type>),
    /// A class, or a name given by `deftype`.
    Named(Ident),
}

pub type Expr = Spanned<ExprKind>;

#[derive(Debug)]
pub enum ExprKind {
    Unset,
    Int(i64),
    String(Literal),
    Name(Name),
    Bits(Box<[Expr]>),
    List(Box<[Expr]>, Option<Box<Type>>),
    /// The operator, then the arguments.
    Dag(Box<[Labelled]>),
    Instance(Box<Call>),
    Field(Box<Expr>, Ident),
    Element(Box<Expr>, Box<Expr>),
    Slice(Box<Expr>, Box<[Piece]>),
    BitSlice(Box<Expr>, Box<[Piece]>),
    Paste(Box<[Expr]>),
    Operation(Box<Operation>),
}

#[derive(Debug)]
pub struct Operation {
    pub operator: Operator,
    pub ty: Option<Type>,
    /// The variables that the last operand sees.
    pub variables: Box<[Name]>,
    pub operands: Box<[Expr]>,
}

/// A part of a dag, with its `$name`.
pub type Labelled = (Expr, Option<Spanned<Literal>>);

/// One index, or a range that includes both ends.
#[derive(Debug)]
pub struct Piece {
    pub first: Expr,
    pub last: Option<Expr>,
}

impl ExprKind {
    /// The expressions directly inside this one.
    pub fn children(&self) -> Vec<&Expr> {
        match self {
            Self::Unset | Self::Int(_) | Self::String(_) | Self::Name(_) => Vec::new(),
            Self::Bits(items) | Self::List(items, _) | Self::Paste(items) => items.iter().collect(),
            Self::Dag(items) => items.iter().map(|(item, _)| item).collect(),
            Self::Instance(call) => call.arguments.iter().map(|argument| &argument.value).collect(),
            Self::Field(base, _) => vec![base],
            Self::Element(base, index) => vec![base, index],
            Self::Slice(base, pieces) | Self::BitSlice(base, pieces) => {
                let ends =
                    pieces.iter().flat_map(|piece| [&piece.first].into_iter().chain(&piece.last));
                ends.chain([&**base]).collect()
            }
            Self::Operation(operation) => operation.operands.iter().collect(),
        }
    }
}

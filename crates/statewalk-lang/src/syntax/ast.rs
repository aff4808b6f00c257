//! A model as it is written.

use crate::diagnostic::Span;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Name<'s> {
    pub text: &'s str,
    pub span: Span,
}

#[derive(Debug)]
pub(crate) enum Declaration<'s> {
    Param(Name<'s>, Expr<'s>),
    Const(Name<'s>, Expr<'s>),
    Enum(Name<'s>, Vec<Name<'s>>),
    Var(Var<'s>),
    Function(Function<'s>),
    Move(Move<'s>),
    Require(Expr<'s>),
    Goal(Expr<'s>),
    Estimate(Expr<'s>),
}

#[derive(Debug)]
pub(crate) struct Var<'s> {
    pub name: Name<'s>,
    pub domain: Domain<'s>,
    pub start: Expr<'s>,
    pub prefer: Option<(Prefer, Span)>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Prefer {
    Low,
    High,
}

/// The type of a variable.
#[derive(Debug)]
pub(crate) enum Domain<'s> {
    Bool,
    /// A range or an enum.
    Values(Expr<'s>),
    Set(Expr<'s>),
    Array(Box<Self>, Expr<'s>),
}

#[derive(Debug)]
pub(crate) struct Function<'s> {
    pub name: Name<'s>,
    pub parameters: Vec<Name<'s>>,
    pub body: Vec<Statement<'s>>,
}

#[derive(Debug)]
pub(crate) struct Move<'s> {
    pub name: Name<'s>,
    pub arguments: Vec<(Pattern<'s>, Expr<'s>)>,
    pub when: Option<Expr<'s>>,
    pub price: Option<Price<'s>>,
    pub body: Vec<Statement<'s>>,
}

#[derive(Debug)]
pub(crate) struct Price<'s> {
    pub is_gain: bool,
    pub keyword: Span,
    pub amount: Expr<'s>,
}

#[derive(Debug)]
pub(crate) enum Pattern<'s> {
    Name(Name<'s>),
    List(Vec<Self>, Span),
}

#[derive(Debug)]
pub(crate) enum Statement<'s> {
    Let(Pattern<'s>, Expr<'s>),
    Assign(Vec<Expr<'s>>, Vec<Expr<'s>>),
    Update(Expr<'s>, Binary, Expr<'s>),
    /// The conditions with their blocks, and the block after the last `else`.
    If(Vec<(Expr<'s>, Vec<Self>)>, Vec<Self>),
    For(Pattern<'s>, Expr<'s>, Vec<Self>),
    Break(Span),
    Continue(Span),
    Return(Expr<'s>),
    Require(Expr<'s>),
}

#[derive(Debug)]
pub(crate) struct Expr<'s> {
    pub kind: ExprKind<'s>,
    pub span: Span,
}

#[derive(Debug)]
pub(crate) enum ExprKind<'s> {
    Int(i64),
    Bool(bool),
    Text(&'s str),
    Name(&'s str),
    List(Vec<Expr<'s>>),
    Set(Vec<Expr<'s>>),
    /// `[e for ...]`
    ListOf(Box<Generator<'s>>),
    /// `{e for ...}`
    SetOf(Box<Generator<'s>>),
    /// `f(e for ...)`
    Reduce(Name<'s>, Box<Generator<'s>>),
    Call(Name<'s>, Vec<Expr<'s>>),
    Index(Box<[Expr<'s>; 2]>),
    Negate(Box<Expr<'s>>),
    Not(Box<Expr<'s>>),
    Binary(Binary, Box<[Expr<'s>; 2]>),
    And(Box<[Expr<'s>; 2]>),
    Or(Box<[Expr<'s>; 2]>),
    Compare(Box<Expr<'s>>, Vec<(Comparison, Expr<'s>)>),
    /// The condition, then the two values.
    Choose(Box<[Expr<'s>; 3]>),
}

#[derive(Debug)]
pub(crate) struct Generator<'s> {
    pub item: Expr<'s>,
    pub clauses: Vec<Clause<'s>>,
}

#[derive(Debug)]
pub(crate) enum Clause<'s> {
    For(Pattern<'s>, Expr<'s>),
    If(Expr<'s>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Binary {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    BitOr,
    BitXor,
    BitAnd,
    ShiftLeft,
    ShiftRight,
    Until,
    Through,
}

impl Binary {
    const SIGNS: [(Self, &str); 12] = [
        (Self::Add, "+"),
        (Self::Subtract, "-"),
        (Self::Multiply, "*"),
        (Self::Divide, "/"),
        (Self::Remainder, "%"),
        (Self::BitOr, "|"),
        (Self::BitXor, "^"),
        (Self::BitAnd, "&"),
        (Self::ShiftLeft, "<<"),
        (Self::ShiftRight, ">>"),
        (Self::Until, ".."),
        (Self::Through, "..="),
    ];

    pub fn from_sign(sign: &str) -> Option<Self> {
        Self::SIGNS.iter().find(|(_, known)| *known == sign).map(|&(operator, _)| operator)
    }

    pub fn sign(self) -> &'static str {
        Self::SIGNS[self as usize].1
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Comparison {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    In,
    NotIn,
}

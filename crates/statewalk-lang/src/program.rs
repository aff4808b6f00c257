//! A checked model: names resolved, types known, constants evaluated and sugar removed.

use std::sync::Arc;

use crate::diagnostic::Span;
use crate::evaluate::Value;
pub(crate) use crate::syntax::ast::{Binary, Prefer};

#[derive(Debug, Default)]
pub(crate) struct Program {
    pub variables: Vec<Variable>,
    pub moves: Vec<Move>,
    pub requirements: Vec<Expr>,
    pub goal: Option<Expr>,
    pub estimate: Option<Expr>,
    pub is_gain: bool,
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) struct Enum {
    pub name: String,
    pub values: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum Type {
    Int,
    Bool,
    Enum(Arc<Enum>),
    Set,
    Range,
    List(Arc<Type>),
    /// That of the items of `[]`, and of whatever had a mistake. It fits everywhere.
    Unknown,
}

#[derive(Debug)]
pub(crate) struct Variable {
    pub name: String,
    pub ty: Type,
    /// The lengths of an array, outermost first.
    pub lengths: Vec<usize>,
    /// For each of the lengths, the enum that gave it, or else the integer type.
    pub index_types: Vec<Type>,
    pub leaf: Leaf,
    pub start: Value,
    pub prefer: Option<Prefer>,
}

/// The values that a variable or an array's innermost items may have. Both ends are included.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Leaf {
    /// Integers, booleans as 0 and 1, or enum values by position.
    Scalar(i64, i64),
    Set(i64, i64),
}

#[derive(Debug)]
pub(crate) struct Move {
    pub name: String,
    pub span: Span,
    /// One `For` for each argument.
    pub arguments: Vec<Clause>,
    /// The locals that the arguments bind, which the move's name shows.
    pub shown: Vec<(Local, Type)>,
    pub when: Option<Expr>,
    pub price: Expr,
    pub body: Vec<Statement>,
}

/// A function for one list of argument types. Its arguments are its first locals.
#[derive(Debug)]
pub(crate) struct Function {
    pub body: Vec<Statement>,
    pub result: Type,
    pub reads_state: bool,
    pub height: usize,
}

/// A local's position among those in scope in its function.
pub(crate) type Local = usize;

#[derive(Debug)]
pub(crate) enum Pattern {
    Bind(Local),
    Unpack(Vec<Self>, Span),
}

#[derive(Debug)]
pub(crate) enum Clause {
    For(Pattern, Items),
    If(Expr),
}

#[derive(Debug)]
pub(crate) enum Items {
    /// A range, set or list.
    Of(Expr),
    /// A set, and the range of sizes.
    Subsets(Expr, Expr),
}

#[derive(Debug)]
pub(crate) enum Statement {
    /// With those of its locals that are assigned later.
    Let(Pattern, Expr, Vec<Local>),
    Assign(Vec<(Place, Expr)>),
    If(Vec<(Expr, Vec<Self>)>, Vec<Self>),
    /// The clause is a `For`.
    For(Clause, Vec<Self>),
    Break,
    Continue,
    Return(Expr),
    Require(Expr),
}

#[derive(Debug)]
pub(crate) struct Place {
    pub root: Root,
    pub indices: Vec<Expr>,
    pub span: Span,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Root {
    Variable(usize),
    Local(Local),
}

#[derive(Debug)]
pub(crate) struct Expr {
    pub kind: ExprKind,
    pub ty: Type,
    pub span: Span,
}

#[derive(Debug)]
pub(crate) enum ExprKind {
    Constant(Value),
    Read(Root),
    List(Vec<Expr>),
    Set(Vec<Expr>),
    Index(Box<[Expr; 2]>),
    Unary(Unary, Box<Expr>),
    Binary(Binary, Box<[Expr; 2]>),
    Test(Test, Box<[Expr; 2]>),
    /// `a and b` is `b if a else false`, and `a or b` is `true if a else b`.
    Choose(Box<[Expr; 3]>),
    /// The second value, with the first bound to a local.
    With(Local, Box<[Expr; 2]>),
    Reduce(Reduction, Vec<Clause>, Box<Expr>),
    Call(Arc<Function>, Vec<Expr>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Unary {
    Negate,
    Not,
    Abs,
    Len,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Test {
    Equal,
    /// On sets, a proper subset.
    Less,
    AtMost,
    /// Whether an integer is in a range or a set.
    In,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Reduction {
    All,
    Any,
    Sum,
    Min,
    Max,
    Count,
    List,
    Set,
}

impl Type {
    pub fn list_of(item: Self) -> Self {
        Self::List(Arc::new(item))
    }

    /// The type that values of both fit, if there is one.
    pub fn unify(&self, other: &Self) -> Option<Self> {
        match (self, other) {
            (Self::Unknown, known) | (known, Self::Unknown) => Some(known.clone()),
            (Self::List(one), Self::List(other)) => one.unify(other).map(Self::list_of),
            _ => (self == other).then(|| self.clone()),
        }
    }

    /// The type of what a loop over this gives.
    pub fn item(&self) -> Option<Self> {
        match self {
            Self::Range | Self::Set => Some(Self::Int),
            Self::List(item) => Some(Self::clone(item)),
            Self::Unknown => Some(Self::Unknown),
            _ => None,
        }
    }

    /// How many levels of lists it has.
    pub fn depth(&self) -> usize {
        if let Self::List(item) = self { 1 + item.depth() } else { 0 }
    }

    fn plural(&self) -> String {
        match self {
            Self::Int => "integers".into(),
            Self::Bool => "booleans".into(),
            Self::Enum(of) => format!("`{}` values", of.name),
            Self::Set => "sets".into(),
            Self::Range => "ranges".into(),
            Self::List(item) => format!("lists of {}", item.plural()),
            Self::Unknown => "anything".into(),
        }
    }
}

impl std::fmt::Display for Type {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Int => f.write_str("an integer"),
            Self::Bool => f.write_str("a boolean"),
            Self::Enum(of) => write!(f, "a `{}`", of.name),
            Self::Set => f.write_str("a set"),
            Self::Range => f.write_str("a range"),
            Self::List(item) => write!(f, "a list of {}", item.plural()),
            Self::Unknown => f.write_str("anything"),
        }
    }
}

impl Expr {
    pub fn constant(&self) -> Option<&Value> {
        if let ExprKind::Constant(value) = &self.kind { Some(value) } else { None }
    }

    /// The conditions that `and` joins, in order.
    pub fn conjuncts(&self) -> Vec<&Self> {
        match &self.kind {
            ExprKind::Choose(parts) if parts[2].constant() == Some(&false.into()) => {
                parts[..2].iter().flat_map(Self::conjuncts).collect()
            }
            _ => vec![self],
        }
    }
}

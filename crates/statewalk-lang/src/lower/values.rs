//! Values as lowering holds them: partly known, and partly in registers or memory.

use std::rc::Rc;
use std::sync::Arc;

use super::Lowerer;
use super::ir::{Operand, Reg};
use super::shape::{Bounds, Shape, set_words};
use super::state::Side;
use crate::evaluate::{Set, Value};

/// An integer, a boolean or an enum value.
#[derive(Debug, Clone, Copy)]
pub(super) struct Num {
    pub at: Operand,
    pub bounds: Bounds,
}

impl Num {
    pub const fn exactly(value: i64) -> Self {
        Self { at: Operand::Imm(value), bounds: Bounds::exactly(value) }
    }

    pub fn new(at: impl Into<Operand>, bounds: Bounds) -> Self {
        match at.into() {
            Operand::Imm(value) => Self::exactly(value),
            _ if bounds.lo == bounds.hi => Self::exactly(bounds.lo),
            at => Self { at, bounds },
        }
    }

    pub fn truth(at: impl Into<Operand>) -> Self {
        Self::new(at, Bounds::TRUTH)
    }

    pub fn known(self) -> Option<i64> {
        if let Operand::Imm(value) = self.at { Some(value) } else { None }
    }
}

/// A set in registers. Its members are below `end`.
#[derive(Debug, Clone)]
pub(super) struct Members {
    pub words: Vec<Operand>,
    pub end: i64,
}

impl Members {
    pub fn new(mut words: Vec<Operand>, end: i64) -> Self {
        words.resize(set_words(end), 0.into());
        let mut members = Self { words, end };
        if let Some(set) = members.known() {
            members.end = set.end();
            members.words.truncate(set_words(set.end()));
        }
        members
    }

    pub fn word(&self, index: usize) -> Operand {
        self.words.get(index).copied().unwrap_or(0.into())
    }

    pub fn known(&self) -> Option<Set> {
        let known =
            |word: &Operand| if let Operand::Imm(bits) = word { Some(*bits as u64) } else { None };
        self.words.iter().map(known).collect::<Option<Vec<_>>>().map(Set::from_words)
    }
}

/// A value that is read only when its parts are needed.
#[derive(Debug, Clone)]
pub(super) struct View {
    pub shape: Shape,
    pub address: Address,
}

#[derive(Debug, Clone)]
pub(super) enum Address {
    Memory {
        base: Operand,
        index: Operand,
        life: Life,
    },
    Registers(Rc<[Reg]>),
    /// From an innermost item of a variable on.
    State {
        side: Side,
        variable: usize,
        item: Operand,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Life {
    /// A constant's table.
    Fixed,
    /// Written once before it is read.
    Temporary,
    /// An assigned local.
    Changing,
}

#[derive(Debug, Clone)]
pub(super) enum Val {
    Num(Num),
    Set(Members),
    /// The first and the last.
    Range(Num, Num),
    Items(Rc<[Self]>),
    Constants(Arc<Vec<Value>>),
    /// A list, or a set of several words.
    View(View),
}

impl From<Num> for Val {
    fn from(num: Num) -> Self {
        Self::Num(num)
    }
}

impl From<&Value> for Val {
    fn from(value: &Value) -> Self {
        match value {
            Value::Scalar(scalar) => Num::exactly(*scalar).into(),
            Value::Set(set) => Self::Set(Members::new(
                set.words().iter().map(|&word| (word as i64).into()).collect(),
                set.end(),
            )),
            Value::Range(first, last) => Self::Range(Num::exactly(*first), Num::exactly(*last)),
            Value::List(items) => Self::Constants(items.clone()),
        }
    }
}

impl Val {
    /// Stands for any value in code that is abandoned, so every accessor must put up with it.
    pub const NOTHING: Self = Self::Num(Num::exactly(0));

    pub fn num(&self) -> Num {
        if let Self::Num(num) = self { *num } else { Num::exactly(0) }
    }

    pub fn is_set(&self) -> bool {
        matches!(self, Self::Set(_) | Self::View(View { shape: Shape::Set(_), .. }))
    }

    pub fn known(&self) -> Option<Value> {
        match self {
            Self::Num(num) => num.known().map(Value::Scalar),
            Self::Set(members) => members.known().map(Value::Set),
            Self::Range(first, last) => Some(Value::Range(first.known()?, last.known()?)),
            Self::Items(items) => {
                items.iter().map(Self::known).collect::<Option<Vec<_>>>().map(Value::list)
            }
            Self::Constants(items) => Some(Value::List(items.clone())),
            Self::View(_) => None,
        }
    }

    /// A list, which is a constant if all its items are.
    pub fn list(items: Vec<Self>) -> Self {
        let list = Self::Items(items.into());
        list.known().as_ref().map_or(list, Self::from)
    }
}

impl Lowerer<'_> {
    pub(super) fn shape(&mut self, value: &Val) -> Shape {
        match value {
            Val::Num(num) => Shape::Scalar(num.bounds),
            Val::Set(members) => Shape::Set(members.end),
            Val::Range(first, last) => Shape::Range(first.bounds, last.bounds),
            Val::Items(items) => {
                self.effort += items.len();
                Shape::list(items.iter().map(|item| self.shape(item)))
            }
            Val::Constants(items) => self.constant_entry(items).shape.clone(),
            Val::View(view) => view.shape.clone(),
        }
    }
}

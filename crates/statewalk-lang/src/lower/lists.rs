//! The lengths and items of lists, and their equality.

use super::Lowerer;
use super::ir::{FAULT, Op};
use super::shape::{Bounds, Shape};
use super::values::{Address, Num, Val, View};
use crate::program::Test;

/// How many innermost items a part of a variable has.
fn leaves(shape: &Shape) -> i64 {
    if let Shape::List(len, item) = shape { len.hi * leaves(item) } else { 1 }
}

impl Lowerer<'_> {
    pub(super) fn list_len(&mut self, list: &Val) -> Num {
        match list {
            Val::Items(items) => Num::exactly(items.len() as i64),
            Val::Constants(items) => Num::exactly(items.len() as i64),
            Val::View(View { shape: Shape::List(len, _), .. }) if len.lo == len.hi => {
                Num::exactly(len.lo)
            }
            Val::View(view @ View { shape: Shape::List(len, _), .. }) => {
                Num::new(self.load(view, 0), *len)
            }
            _ => Num::exactly(0),
        }
    }

    /// Faults unless `list` has an item at `index`.
    pub(super) fn check_index(&mut self, list: &Val, index: Num) -> Num {
        let len = self.list_len(list);
        if len.known().is_some() || (index.bounds.lo >= 0 && index.bounds.hi < len.bounds.lo) {
            return self.within(index, 0, len.bounds.hi - 1);
        }
        self.code.jump_on(Op::UnsignedLess, index.at, len.at, false, FAULT);
        self.within(
            Num::new(
                index.at,
                Bounds::new(index.bounds.lo.max(0), index.bounds.hi.min(len.bounds.hi - 1)),
            ),
            0,
            len.bounds.hi - 1,
        )
    }

    /// The item at a position that the list is known to have.
    pub(super) fn item(&mut self, list: &Val, position: Num) -> Val {
        match (list, position.known()) {
            _ if self.is_abandoned() => Val::NOTHING,
            (Val::Items(items), Some(known)) => {
                items.get(known as usize).cloned().unwrap_or(Val::NOTHING)
            }
            (Val::Constants(items), Some(known)) => {
                items.get(known as usize).map_or(Val::NOTHING, Val::from)
            }
            _ => {
                let list = self.in_memory(list);
                let item = self.item_view(&list, position);
                self.read(item)
            }
        }
    }

    pub(super) fn item_view(&mut self, list: &View, position: Num) -> View {
        let Shape::List(len, shape) = &list.shape else {
            return View { shape: Shape::Nothing, ..list.clone() };
        };
        let mut address = list.address.clone();
        let (start, header, stride) = match &mut address {
            Address::Memory { index, .. } => {
                (index, i64::from(len.lo != len.hi), shape.words() as i64)
            }
            Address::State { item, .. } => (item, 0, leaves(shape)),
            Address::Registers(_) => unreachable!("a list is never in registers"),
        };
        let offset = self.code.op(Op::Mul, position.at, stride);
        *start = self.code.fold(Op::Add, *start, [offset, header.into()]);
        View { shape: Shape::clone(shape), address }
    }

    /// Whether two values of one type are equal.
    pub(super) fn equal(&mut self, left: &Val, right: &Val) -> Num {
        match (left, right) {
            (Val::Num(_), _) | (_, Val::Num(_)) => self.compare(Op::Equal, left.num(), right.num()),
            _ if left.is_set() => self.compare_sets(Test::Equal, left, right),
            _ => self.all(&mut |lowerer, require| {
                let (len, other_len) = (lowerer.list_len(left), lowerer.list_len(right));
                let is_as_long = lowerer.compare(Op::Equal, len, other_len);
                require(lowerer, is_as_long);
                // The shorter length is safe even where the verdict is only gathered, not acted on.
                let len = lowerer.extreme(Op::Min, len, other_len);
                lowerer.each_position(left, len, &mut |lowerer, position, item| {
                    let other = lowerer.item(right, position);
                    let is_equal = lowerer.equal(&item, &other);
                    require(lowerer, is_equal);
                });
            }),
        }
    }
}

//! The values that an integer argument can take, as the bits of one word, and tests of all at once.

use super::ir::{Op, Operand};
use super::shape::{Bounds, Shape};
use super::state::Side;
use super::values::{Address, Num, Val, View};
use super::{Binding, Lowerer};
use crate::program::{Binary, Local};

pub(super) const MOST_LANES: i64 = 64;

/// Each of `count` lanes is a value of `local`, from `first` up.
#[derive(Clone, Copy)]
pub(super) struct Lanes {
    pub local: Local,
    pub first: i64,
    pub count: i64,
    /// Those that this state has.
    pub present: Operand,
}

/// An integer that is `first` in the first lane, and one more in each next or, if it `falls`, one less.
///
/// Invariant: `first` is modest, so no sum here overflows.
#[derive(Clone, Copy)]
pub(super) struct Ramp {
    pub first: Num,
    pub falls: bool,
}

impl Lowerer<'_> {
    /// The lanes of `local` as it goes through `whole`, if that is a short range or a narrow set.
    pub(super) fn lanes(&mut self, local: Local, whole: &Val) -> Option<Lanes> {
        let (first, count, present) = match *whole {
            Val::Set(ref members) => (0, members.end, members.word(0)),
            Val::Range(first, last) if first.bounds.is_modest() && last.bounds.is_modest() => {
                let least = first.bounds.lo;
                let argument = Ramp { first: Num::exactly(least), falls: false };
                (least, last.bounds.hi - least + 1, self.lanes_within(argument, first, last))
            }
            _ => return None,
        };
        (2..=MOST_LANES).contains(&count).then_some(Lanes { local, first, count, present })
    }

    /// Binds the argument to its value in the lane at `position`.
    pub(super) fn bind_lane(&mut self, lanes: Lanes, position: Operand) {
        let position = Num::new(position, Bounds::new(0, lanes.count - 1));
        let value = self.exact(Op::Add, position, Num::exactly(lanes.first));
        *self.binding(lanes.local) = Binding::Value(value.into());
    }

    /// Where `ramp` would reach `value`, which may be outside the lanes.
    fn position_of(&mut self, ramp: Ramp, value: Num) -> Num {
        let (from, to) = if ramp.falls { (value, ramp.first) } else { (ramp.first, value) };
        self.exact(Op::Sub, to, from)
    }

    /// The lane at `position`, if there is one.
    fn lane_at(&mut self, position: Num) -> Operand {
        let is_lane = match position.bounds {
            Bounds { lo: 0.., hi: ..MOST_LANES } => 1.into(),
            _ => self.code.op(Op::UnsignedLess, position.at, MOST_LANES),
        };
        self.code.op(Op::ShiftLeft, is_lane, position.at)
    }

    fn lanes_before(&mut self, position: Num) -> Operand {
        let position = self.extreme(Op::Max, position, Num::exactly(0));
        let lane = self.lane_at(position);
        self.code.op(Op::Sub, lane, 1)
    }

    pub(super) fn lanes_equal(&mut self, ramp: Ramp, value: Num) -> Operand {
        let position = self.position_of(ramp, value);
        self.lane_at(position)
    }

    pub(super) fn lanes_below(&mut self, ramp: Ramp, value: Num) -> Operand {
        let position = self.position_of(ramp, value);
        let position = self.exact(Op::Add, position, Num::exactly(ramp.falls.into()));
        let before = self.lanes_before(position);
        self.code.op(Op::Xor, before, -i64::from(ramp.falls))
    }

    pub(super) fn lanes_through(&mut self, ramp: Ramp, value: Num) -> Operand {
        let next = self.exact(Op::Add, value, Num::exactly(1));
        self.lanes_below(ramp, next)
    }

    pub(super) fn lanes_within(&mut self, ramp: Ramp, least: Num, most: Num) -> Operand {
        let (through, below) = (self.lanes_through(ramp, most), self.lanes_below(ramp, least));
        self.code.op(Op::AndNot, through, below)
    }

    pub(super) fn lanes_in_set(&mut self, lanes: Lanes, ramp: Ramp, set: &Val) -> Operand {
        self.lanes_of_bits(lanes, ramp, |lowerer, from| {
            lowerer.set_operator(Binary::ShiftRight, set, &from.into()).word(0)
        })
    }

    /// If `list` is a boolean array of the state: the lanes whose item at `ramp` is true, and those
    /// that have an item.
    pub(super) fn lanes_in_array(
        &mut self,
        lanes: Lanes,
        ramp: Ramp,
        list: &Val,
    ) -> Option<(Operand, Operand)> {
        let &Val::View(View {
            shape: Shape::List(Bounds { hi: len @ 1.., .. }, _),
            address: Address::State { side: Side::Parent, variable, item },
        }) = list
        else {
            return None;
        };
        let last = Num::exactly(len - 1);
        let are_true = self.lanes_of_bits(lanes, ramp, |lowerer, from| {
            let from = lowerer.extreme(Op::Min, from, last);
            let item = lowerer.code.op(Op::Add, item, from.at);
            lowerer.load_bits(variable, item)
        });
        Some((are_true, self.lanes_within(ramp, Num::exactly(0), last)))
    }

    /// The lanes whose `ramp` is the position of a one in a row of bits, which `read` gives from any
    /// natural number on.
    fn lanes_of_bits(
        &mut self,
        lanes: Lanes,
        ramp: Ramp,
        read: impl FnOnce(&mut Self, Num) -> Operand,
    ) -> Operand {
        let drop = if ramp.falls { lanes.count - 1 } else { 0 };
        let least = self.exact(Op::Sub, ramp.first, Num::exactly(drop));
        let from = self.extreme(Op::Max, least, Num::exactly(0));
        let mut bits = read(self, from);
        if least.bounds.lo < 0 {
            let missing = self.code.op(Op::Sub, from.at, least.at);
            let factor = self.lane_at(Num::new(missing, Bounds::new(0, -least.bounds.lo)));
            bits = self.code.op(Op::Mul, bits, factor);
        }
        if ramp.falls {
            let reversed = self.code.op(Op::Reverse, bits, 0);
            bits = self.code.op(Op::ShiftRight, reversed, MOST_LANES - lanes.count);
        }
        bits
    }
}

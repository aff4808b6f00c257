//! Operators on integers, with the checks that their bounds leave necessary.

use super::Lowerer;
use super::ir::{FAULT, Op};
use super::shape::Bounds;
use super::values::{Num, Val};
use crate::evaluate::value::divide_down;
use crate::layout::low_bits;
use crate::program::Binary;

/// The bounds of `exact` on any two such numbers, if it is monotonic in each, and whether they fit.
fn corners(a: Bounds, b: Bounds, exact: impl Fn(i128, i128) -> i128) -> (Bounds, bool) {
    Bounds::around(
        [(a.lo, b.lo), (a.lo, b.hi), (a.hi, b.lo), (a.hi, b.hi)]
            .map(|(a, b)| exact(a.into(), b.into())),
    )
}

impl Lowerer<'_> {
    /// Faults unless `num` is from `least` to `most`.
    pub(super) fn within(&mut self, num: Num, least: i64, most: i64) -> Num {
        let Bounds { lo, hi } = num.bounds;
        let is_outside = match (lo < least, hi > most) {
            _ if least > most || hi < least || lo > most => 1.into(),
            (false, false) => return num,
            (true, false) => self.code.op(Op::Less, num.at, least),
            (false, true) => self.code.op(Op::Less, most, num.at),
            (true, true) => {
                let offset = self.code.op(Op::Sub, num.at, least);
                self.code.op(Op::UnsignedLess, most.wrapping_sub(least), offset)
            }
        };
        let bounds = Bounds::new(lo.max(least), hi.min(most));
        if let Some(failed) = self.failed_checks.as_mut().filter(|_| least <= most) {
            failed.push(is_outside);
            return Num::new(self.code.select(is_outside, bounds.lo.min(most), num.at), bounds);
        }
        self.code.jump_if(is_outside, true, FAULT);
        Num::new(num.at, bounds)
    }

    /// `Add`, `Sub` or `Mul`.
    pub(super) fn exact(&mut self, op: Op, a: Num, b: Num) -> Num {
        let (bounds, fits) = corners(a.bounds, b.bounds, |a, b| match op {
            Op::Add => a + b,
            Op::Sub => a - b,
            _ => a * b,
        });
        Num::new(
            if fits { self.code.op(op, a.at, b.at) } else { self.code.checked(op, a.at, b.at) },
            bounds,
        )
    }

    /// `Min` or `Max`.
    pub(super) fn extreme(&mut self, op: Op, a: Num, b: Num) -> Num {
        if a.bounds.hi <= b.bounds.lo || b.bounds.hi <= a.bounds.lo {
            return if (a.bounds.hi <= b.bounds.lo) == (op == Op::Min) { a } else { b };
        }
        Num::new(
            self.code.op(op, a.at, b.at),
            Bounds::new(op.fold(a.bounds.lo, b.bounds.lo), op.fold(a.bounds.hi, b.bounds.hi)),
        )
    }

    pub(super) fn abs(&mut self, a: Num) -> Num {
        let negated = self.exact(Op::Sub, Num::exactly(0), a);
        let larger = self.extreme(Op::Max, a, negated);
        Num::new(larger.at, Bounds::new(larger.bounds.lo.max(0), larger.bounds.hi))
    }

    /// `Equal`, `Less` or `AtMost`.
    pub(super) fn compare(&mut self, op: Op, a: Num, b: Num) -> Num {
        let (one, other) = (a.bounds, b.bounds);
        match op {
            Op::Equal if one.hi < other.lo || other.hi < one.lo => Num::exactly(0),
            Op::Less | Op::AtMost if op.fold(one.hi, other.lo) == 1 => Num::exactly(1),
            Op::Less | Op::AtMost if op.fold(one.lo, other.hi) == 0 => Num::exactly(0),
            _ => Num::truth(self.code.op(op, a.at, b.at)),
        }
    }

    pub(super) fn both(&mut self, a: Num, b: Num) -> Num {
        match (a.known(), b.known()) {
            (Some(1), _) => b,
            (_, Some(1)) => a,
            _ => Num::truth(self.code.op(Op::And, a.at, b.at)),
        }
    }

    pub(super) fn not(&mut self, a: Num) -> Num {
        Num::truth(self.code.negate(a.at))
    }

    pub(super) fn arithmetic(&mut self, operator: Binary, a: Num, b: Num) -> Val {
        Val::Num(match operator {
            Binary::Add => self.exact(Op::Add, a, b),
            Binary::Subtract => self.exact(Op::Sub, a, b),
            Binary::Multiply => self.exact(Op::Mul, a, b),
            Binary::Divide | Binary::Remainder => self.divide(operator, a, b),
            Binary::BitAnd => self.bitwise(Op::And, a, b),
            Binary::BitOr => self.bitwise(Op::Or, a, b),
            Binary::BitXor => self.bitwise(Op::Xor, a, b),
            Binary::ShiftLeft | Binary::ShiftRight => self.shift(operator, a, b),
            Binary::Through => return Val::Range(a, b),
            Binary::Until if b.bounds.lo > i64::MIN => {
                return Val::Range(a, self.exact(Op::Sub, b, Num::exactly(1)));
            }
            Binary::Until => {
                let (is_least, last) =
                    (self.code.op(Op::Equal, b.at, i64::MIN), self.code.op(Op::Sub, b.at, 1));
                let first = Num::new(
                    self.code.select(is_least, 0, a.at),
                    a.bounds.join(Bounds::exactly(0)),
                );
                return Val::Range(
                    first,
                    Num::new(
                        self.code.select(is_least, -1, last),
                        Bounds::new(i64::MIN, b.bounds.hi.max(0) - 1),
                    ),
                );
            }
        })
    }

    fn bitwise(&mut self, op: Op, a: Num, b: Num) -> Num {
        let (one, other) = (a.bounds, b.bounds);
        let magnitude = [one.lo, one.hi, other.lo, other.hi]
            .map(|end| end.max(!end))
            .into_iter()
            .max()
            .unwrap_or(0);
        let ones = low_bits(64 - magnitude.leading_zeros() as usize) as i64;
        let bounds = match (one.lo >= 0, other.lo >= 0) {
            (true, true) if op == Op::And => Bounds::new(0, one.hi.min(other.hi)),
            (true, _) if op == Op::And => Bounds::new(0, one.hi),
            (_, true) if op == Op::And => Bounds::new(0, other.hi),
            (true, true) => Bounds::new(0, ones),
            _ => Bounds::new(!ones, ones),
        };
        Num::new(self.code.op(op, a.at, b.at), bounds)
    }

    fn shift(&mut self, operator: Binary, a: Num, by: Num) -> Num {
        let by = self.within(by, 0, i64::MAX);
        let short =
            if by.bounds.hi > 63 { self.extreme(Op::Min, by, Num::exactly(63)) } else { by };
        if operator == Binary::ShiftRight {
            let (bounds, _) = corners(a.bounds, short.bounds, |a, by| a >> by.clamp(0, 63));
            return Num::new(self.code.op(Op::SignedShiftRight, a.at, short.at), bounds);
        }
        let (bounds, fits) = corners(a.bounds, by.bounds, |a, by| a << by.clamp(0, 64));
        let shifted = self.code.op(Op::ShiftLeft, a.at, short.at);
        if !fits {
            let restored = self.code.op(Op::SignedShiftRight, shifted, short.at);
            self.code.jump_on(Op::Equal, restored, a.at, false, FAULT);
            let (is_long, is_nonzero) =
                (self.code.op(Op::Less, 63, by.at), self.code.op(Op::Unequal, a.at, 0));
            self.code.jump_on(Op::And, is_long, is_nonzero, true, FAULT);
        }
        Num::new(shifted, bounds)
    }

    fn divide(&mut self, operator: Binary, a: Num, b: Num) -> Num {
        if b.bounds.contains(0) {
            self.code.jump_if(b.at, false, FAULT);
        }
        let (one, other) = (a.bounds, b.bounds);
        let is_natural = one.lo >= 0 && other.lo >= 0;
        if operator == Binary::Remainder {
            let bounds = Bounds::new(other.lo.min(-1) + 1, other.hi.max(1) - 1);
            if is_natural {
                return Num::new(
                    self.code.op(Op::UnsignedRem, a.at, b.at),
                    Bounds::new(0, bounds.hi.min(one.hi)),
                );
            }
            let (remainder, is_off) = self.truncated_remainder(a, b);
            let correction = self.code.select(is_off.at, b.at, 0);
            return Num::new(self.code.op(Op::Add, remainder.at, correction), bounds);
        }
        let divisors = [other.lo, other.hi, -1, 1]
            .into_iter()
            .filter(|&divisor| divisor != 0 && other.contains(divisor));
        let (bounds, fits) = Bounds::around(divisors.flat_map(|divisor| {
            [one.lo, one.hi].map(|end| divide_down(end.into(), divisor.into()))
        }));
        if is_natural {
            return Num::new(self.code.op(Op::UnsignedDiv, a.at, b.at), bounds);
        }
        if !fits {
            let (is_least, is_minus_one) =
                (self.code.op(Op::Equal, a.at, i64::MIN), self.code.op(Op::Equal, b.at, -1));
            self.code.jump_on(Op::And, is_least, is_minus_one, true, FAULT);
        }
        let (quotient, (_, is_off)) =
            (self.code.op(Op::Div, a.at, b.at), self.truncated_remainder(a, b));
        Num::new(self.code.op(Op::Sub, quotient, is_off.at), bounds)
    }

    /// The remainder of dividing toward zero, and whether that differs from dividing downward.
    fn truncated_remainder(&mut self, a: Num, b: Num) -> (Num, Num) {
        let remainder = self.code.op(Op::Rem, a.at, b.at);
        let signs = self.code.op(Op::Xor, remainder, b.at);
        let (is_inexact, differs) =
            (self.code.op(Op::Unequal, remainder, 0), self.code.op(Op::Less, signs, 0));
        (Num::new(remainder, Bounds::ANY), Num::truth(self.code.op(Op::And, is_inexact, differs)))
    }
}

//! Operators on sets.

use super::Lowerer;
use super::ir::{FAULT, Op, Operand};
use super::shape::{Bounds, Shape, set_words};
use super::values::{Members, Num, Val};
use crate::limits::SET_MEMBERS;
use crate::program::{Binary, Test};

impl Lowerer<'_> {
    pub(super) fn singleton(&mut self, member: Num) -> Members {
        let member = self.within(member, 0, SET_MEMBERS - 1);
        let Bounds { lo, hi } = Bounds::new(
            member.bounds.lo.clamp(0, SET_MEMBERS - 1),
            member.bounds.hi.min(SET_MEMBERS - 1),
        );
        let (bit, position) =
            (self.code.op(Op::ShiftLeft, 1, member.at), self.code.op(Op::ShiftRight, member.at, 6));
        let word = |word: i64| match word {
            _ if word < lo / 64 => 0.into(),
            _ if lo / 64 == hi / 64 => bit,
            _ => {
                let is_it = self.code.op(Op::Equal, position, word);
                self.code.select(is_it, bit, 0)
            }
        };
        Members::new((0..=hi / 64).map(word).collect(), hi + 1)
    }

    /// `Or`, `Xor`, `And` or `AndNot`.
    pub(super) fn combine(&mut self, op: Op, a: &Members, b: &Members) -> Members {
        let end = match op {
            Op::And => a.end.min(b.end),
            Op::AndNot => a.end,
            _ => a.end.max(b.end),
        };
        Members::new(
            (0..set_words(end)).map(|word| self.code.op(op, a.word(word), b.word(word))).collect(),
            end,
        )
    }

    pub(super) fn set_operator(&mut self, operator: Binary, left: &Val, right: &Val) -> Members {
        let op = match operator {
            Binary::ShiftLeft | Binary::ShiftRight => {
                let set = self.members(left);
                return self.shift_set(operator == Binary::ShiftLeft, &set, right.num());
            }
            Binary::BitOr => Op::Or,
            Binary::BitXor => Op::Xor,
            Binary::BitAnd => Op::And,
            _ => Op::AndNot,
        };
        let (left, right) = (self.members(left), self.members(right));
        self.combine(op, &left, &right)
    }

    fn shift_set(&mut self, is_upward: bool, set: &Members, by: Num) -> Members {
        let by = self.within(by, 0, i64::MAX);
        let farthest = if is_upward { SET_MEMBERS } else { set.end };
        let by = if by.bounds.hi > farthest {
            self.extreme(Op::Min, by, Num::exactly(farthest))
        } else {
            by
        };
        let end = if is_upward {
            set.end + by.bounds.hi.max(0)
        } else {
            (set.end - by.bounds.lo.max(0)).max(0)
        };
        if end > SET_MEMBERS {
            let actual_end = self.end_of(set);
            let new_end = self.code.op(Op::Add, actual_end, by.at);
            self.code.jump_on(Op::Less, SET_MEMBERS, new_end, true, FAULT);
        }
        let end = end.min(SET_MEMBERS);
        let mut words: Vec<_> =
            (0..set_words(end.max(set.end))).map(|word| set.word(word)).collect();
        let neighbor = |words: &[Operand], word: usize, distance: usize| {
            let source = if is_upward { word.wrapping_sub(distance) } else { word + distance };
            words.get(source).copied().unwrap_or(0.into())
        };
        // Whole words move by each power of two in the amount, and then bits by the rest.
        for distance in (0..7)
            .map(|power| 1 << power)
            .take_while(|distance| 64 * *distance as i64 <= by.bounds.hi)
        {
            let is_taken = self.code.op(Op::And, by.at, 64 * distance as i64);
            words = (0..words.len())
                .map(|word| {
                    self.code.select(is_taken, neighbor(&words, word, distance), words[word])
                })
                .collect();
        }
        let (along, against) = if is_upward {
            (Op::ShiftLeft, Op::ShiftRight)
        } else {
            (Op::ShiftRight, Op::ShiftLeft)
        };
        let rest = self.code.op(Op::Xor, by.at, 63);
        let shift = |word: usize| {
            let own = self.code.op(along, words[word], by.at);
            // Two steps, since a shift by 64 would be one by 0.
            let carried = self.code.fold(against, neighbor(&words, word, 1), [1.into(), rest]);
            self.code.op(Op::Or, own, carried)
        };
        Members::new((0..set_words(end)).map(shift).collect(), end)
    }

    /// One more than the highest member.
    fn end_of(&mut self, set: &Members) -> Operand {
        (1..).zip(&set.words).fold(0.into(), |end, (count, &word)| {
            let zeros = self.code.op(Op::LeadingZeros, word, 0);
            let own_end = self.code.op(Op::Sub, 64 * count, zeros);
            self.code.select(word, own_end, end)
        })
    }

    pub(super) fn set_len(&mut self, set: &Members) -> Num {
        let counts: Vec<_> =
            set.words.iter().map(|&word| self.code.op(Op::CountOnes, word, 0)).collect();
        Num::new(self.code.fold(Op::Add, 0, counts), Bounds::new(0, set.end))
    }

    pub(super) fn contains(&mut self, set: &Val, member: Num) -> Num {
        let Shape::Set(end) = self.shape(set) else { return Num::exactly(0) };
        let room = 64 * set_words(end) as i64;
        let is_inside = member.bounds.lo >= 0 && member.bounds.hi < room;
        let is_inside = Num::truth(if is_inside {
            1.into()
        } else {
            self.code.op(Op::UnsignedLess, member.at, room)
        });
        let position = self.code.op(Op::ShiftRight, member.at, 6);
        let position = self.code.select(is_inside.at, position, 0);
        let word = match set {
            Val::Set(set) if set.words.len() == 1 => set.words[0],
            Val::Set(set) => self.code.pick(&set.words, position),
            _ => {
                let view = self.in_memory(set);
                self.load(&view, position)
            }
        };
        let shifted = self.code.op(Op::ShiftRight, word, member.at);
        let bit = Num::truth(self.code.op(Op::And, shifted, 1));
        self.both(is_inside, bit)
    }

    /// `Equal`, `Less` or `AtMost`.
    pub(super) fn compare_sets(&mut self, test: Test, left: &Val, right: &Val) -> Num {
        let (left, right) = (self.members(left), self.members(right));
        let is_empty = |lowerer: &mut Self, op| {
            let words = lowerer.combine(op, &left, &right).words;
            let any = lowerer.code.fold(Op::Or, 0, words);
            Num::truth(lowerer.code.op(Op::Equal, any, 0))
        };
        match test {
            Test::Equal => is_empty(self, Op::Xor),
            Test::AtMost => is_empty(self, Op::AndNot),
            _ => {
                let (is_subset, is_equal) = (is_empty(self, Op::AndNot), is_empty(self, Op::Xor));
                let differs = self.not(is_equal);
                self.both(is_subset, differs)
            }
        }
    }
}

//! Reads and writes the packed state.
//!
//! A state of a few words is held in registers. A larger one is copied to where the child will be
//! kept, and changed there. A wide one is changed in a working copy, and each word that is stored to
//! is listed once, so that the move can be recorded and taken back.

use super::Lowerer;
use super::ir::{EXTRA, FAULT, Op, Operand, Reg, STATE};
use super::shape::Shape;
use super::values::{Address, Val, View};
use crate::layout::low_bits;
use crate::program::Leaf;

/// The most words that are held in registers.
const REGISTER_WORDS: usize = 4;
/// The most words of a state that is not wide.
pub(super) const NARROW_WORDS: usize = 8;
/// The most words that are copied for each child where children are only counted.
pub(super) const COPIED_WORDS: usize = 64;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Side {
    /// The state before the move. It never changes.
    Parent,
    Child,
}

pub(super) enum StateWords {
    Registers {
        address: Operand,
        parent: Vec<Operand>,
        child: Vec<Reg>,
    },
    /// The working copy, its flags and its list of changed words are the extra arguments.
    Wide {
        changed: Reg,
    },
    /// The addresses of the two.
    Copied {
        parent: Operand,
        child: Reg,
    },
}

impl Default for StateWords {
    fn default() -> Self {
        Self::Registers { address: 0.into(), parent: Vec::new(), child: Vec::new() }
    }
}

impl Lowerer<'_> {
    /// Makes the state that the function was given the parent.
    pub(super) fn enter_state(&mut self, child: Reg) {
        if self.layout.words <= NARROW_WORDS {
            return self.enter_copied_state(STATE.into(), child);
        }
        self.state = StateWords::Wide { changed: self.code.register() };
    }

    /// Makes the state at `address` the parent, for a function that writes out whole children at the
    /// address in `child`.
    pub(super) fn enter_copied_state(&mut self, address: Operand, child: Reg) {
        let words = 0..self.layout.words as i64;
        self.state = if self.layout.words <= REGISTER_WORDS {
            let parent = words.clone().map(|word| self.code.load(address, word, false)).collect();
            let child = words.map(|_| self.code.register()).collect();
            StateWords::Registers { address, parent, child }
        } else {
            StateWords::Copied { parent: address, child }
        };
    }

    /// Makes the child a copy of the parent, and the state that is read.
    pub(super) fn begin_child(&mut self) {
        match &self.state {
            StateWords::Registers { parent, child, .. } => {
                child.iter().zip(parent).for_each(|(&child, &parent)| self.code.set(child, parent))
            }
            StateWords::Wide { changed } => self.code.set(*changed, 0),
            StateWords::Copied { parent, child } => {
                self.code.copy_words(*child, *parent, self.layout.words)
            }
        }
        self.side = Side::Child;
    }

    pub(super) fn variable_view(&self, variable: usize) -> View {
        let declared = &self.program.variables[variable];
        let address = Address::State { side: self.side, variable, item: 0.into() };
        View { shape: Shape::of_variable(&declared.lengths, declared.leaf), address }
    }

    /// The word and the bit at which the word `offset` of an innermost item begins.
    fn locate(&mut self, variable: usize, item: Operand, offset: Operand) -> (Operand, Operand) {
        let field = &self.layout.fields[variable];
        let bit = self.code.op(Op::Mul, item, field.stride as i64);
        if field.bits() <= 64 {
            return ((field.word as i64).into(), self.code.op(Op::Add, bit, field.shift as i64));
        }
        let word = self.code.op(Op::ShiftRight, bit, 6);
        let shift = if field.stride >= 64 { 0.into() } else { bit };
        (self.code.fold(Op::Add, word, [offset, (field.word as i64).into()]), shift)
    }

    /// The words that `variable` has a part of.
    fn words_of(&self, variable: usize) -> std::ops::Range<usize> {
        let field = &self.layout.fields[variable];
        field.word..field.word + field.bits().div_ceil(64).max(1)
    }

    fn load_word(&mut self, side: Side, variable: usize, word: Operand) -> Operand {
        let candidates = self.words_of(variable);
        let words: Vec<_> = match (&self.state, side) {
            (StateWords::Wide { .. }, Side::Parent) => return self.code.load(STATE, word, true),
            (&StateWords::Copied { parent, .. }, Side::Parent) => {
                return self.code.load(parent, word, true);
            }
            (StateWords::Wide { .. }, Side::Child) => return self.code.load(EXTRA[0], word, false),
            (&StateWords::Copied { child, .. }, Side::Child) => {
                return self.code.load(child, word, false);
            }
            (StateWords::Registers { address, parent, .. }, Side::Parent) => {
                return match word {
                    Operand::Imm(word) => parent.get(word as usize).copied().unwrap_or(0.into()),
                    Operand::Reg(_) => self.code.load(*address, word, true),
                };
            }
            (StateWords::Registers { child, .. }, Side::Child) => {
                child[candidates.clone()].iter().map(|&word| self.code.get(word)).collect()
            }
        };
        (candidates.start as i64..).zip(&words).skip(1).fold(
            words[0],
            |picked, (position, &option)| {
                let is_it = self.code.op(Op::Equal, word, position);
                self.code.select(is_it, option, picked)
            },
        )
    }

    fn store_word(&mut self, variable: usize, word: Operand, bits: Operand) {
        let candidates = self.words_of(variable);
        match &self.state {
            StateWords::Registers { child, .. } => {
                for position in candidates {
                    let is_it = self.code.op(Op::Equal, word, position as i64);
                    let chosen = self.code.select(is_it, bits, child[position]);
                    self.code.set(child[position], chosen);
                }
            }
            &StateWords::Copied { child, .. } => self.code.store(child, word, bits),
            &StateWords::Wide { changed } => {
                let [work, flags, list] = EXTRA;
                self.code.store(work, word, bits);
                self.code.store(list, changed, word);
                let was_listed = self.code.load(flags, word, false);
                let is_new = self.code.op(Op::Xor, was_listed, 1);
                self.code.update(changed, Op::Add, is_new);
                self.code.store(flags, word, 1);
            }
        }
    }

    pub(super) fn load_item(
        &mut self,
        side: Side,
        variable: usize,
        item: Operand,
        offset: Operand,
    ) -> Operand {
        let field = &self.layout.fields[variable];
        let (word, shift) = self.locate(variable, item, offset);
        let bits = self.load_word(side, variable, word);
        let bits = self.code.op(Op::ShiftRight, bits, shift);
        let raw = self.code.op(Op::And, bits, low_bits(field.stride) as i64);
        match field.leaf {
            Leaf::Scalar(least, _) => self.code.op(Op::Add, raw, least),
            Leaf::Set(..) => self.code.op(Op::ShiftLeft, raw, field.set_shift()),
        }
    }

    /// The items of the parent's boolean array from `item` on, as bits. Any bits may follow its last.
    pub(super) fn load_bits(&mut self, variable: usize, item: Operand) -> Operand {
        let ((word, shift), words) =
            (self.locate(variable, item, 0.into()), self.words_of(variable));
        let own = self.load_word(Side::Parent, variable, word);
        let own = self.code.op(Op::ShiftRight, own, shift);
        if words.len() == 1 {
            return own;
        }
        let next = self.code.op(Op::Add, word, 1);
        let next = self.code.op(Op::Min, next, words.end as i64 - 1);
        let (next, rest) =
            (self.load_word(Side::Parent, variable, next), self.code.op(Op::Xor, shift, 63));
        // Two steps, since a shift by 64 would be one by 0.
        let carried = self.code.fold(Op::ShiftLeft, next, [1.into(), rest]);
        self.code.op(Op::Or, own, carried)
    }

    pub(super) fn store_item(
        &mut self,
        variable: usize,
        item: Operand,
        offset: Operand,
        value: Operand,
    ) {
        let field = &self.layout.fields[variable];
        let raw = match field.leaf {
            _ if field.stride == 0 => return,
            Leaf::Scalar(least, _) => self.code.op(Op::Sub, value, least),
            Leaf::Set(..) => self.code.op(Op::ShiftRight, value, field.set_shift()),
        };
        let (word, shift) = self.locate(variable, item, offset);
        let mut bits = self.code.op(Op::ShiftLeft, raw, shift);
        if field.stride < 64 {
            let old = self.load_word(Side::Child, variable, word);
            let mask = self.code.op(Op::ShiftLeft, low_bits(field.stride) as i64, shift);
            let others = self.code.op(Op::AndNot, old, mask);
            bits = self.code.op(Op::Or, others, bits);
        }
        self.store_word(variable, word, bits);
    }

    /// Faults unless `value` is one that a part of `variable` with this `shape` may have. Of a list,
    /// only the length is checked.
    pub(super) fn check_fits(&mut self, variable: usize, shape: &Shape, value: &Val) {
        match (shape, self.program.variables[variable].leaf) {
            (Shape::List(room, _), _) => {
                let len = self.list_len(value);
                self.within(len, room.lo, room.hi);
            }
            (_, Leaf::Scalar(least, most)) => _ = self.within(value.num(), least, most),
            (_, Leaf::Set(least, most)) => {
                let members = self.members(value);
                let below = |end: i64, word: i64| low_bits((end - 64 * word).max(0) as usize);
                let outside = |(word, &bits): (i64, &Operand)| {
                    let forbidden =
                        below(members.end, word) & (below(least, word) | !below(most + 1, word));
                    self.code.op(Op::And, bits, forbidden as i64)
                };
                let outside: Vec<_> = (0..).zip(&members.words).map(outside).collect();
                let any_outside = self.code.fold(Op::Or, 0, outside);
                self.code.jump_if(any_outside, true, FAULT);
            }
        }
    }
}

//! A move's label: one word that says its family and arguments, for when it is printed.
//!
//! The family is in the low bits. Arguments that fit are packed above it. Others are interned, and
//! their number is there instead.

use super::ir::{CONTEXT, Helper, Op, Operand};
use super::shape::{Bounds, Shape};
use super::values::{Life, Num, Val};
use super::{Binding, Lowerer};
use crate::evaluate::Value;
use crate::layout::{leaf_bits, low_bits};
use crate::program::{Leaf, Move};

#[derive(Debug, Clone)]
pub(crate) struct Naming {
    pub(super) family_bits: usize,
    pub(super) shapes: Vec<Shape>,
    /// If the arguments are packed: for each word of their memory, its least value and its bits.
    packing: Option<Vec<(i64, usize)>>,
}

fn add_packing(shape: &Shape, packing: &mut Vec<(i64, usize)>) -> Option<()> {
    let scalar = |Bounds { lo, hi }: Bounds| (lo, leaf_bits(Leaf::Scalar(lo, hi)));
    match shape {
        Shape::Scalar(bounds) => packing.push(scalar(*bounds)),
        Shape::Set(end @ ..64) => packing.push((0, *end as usize)),
        Shape::List(len, item) if len.lo == len.hi && shape.words() <= 64 => {
            (0..len.hi.min(64)).try_for_each(|_| add_packing(item, packing))?
        }
        _ => return None,
    }
    Some(())
}

impl Naming {
    pub(super) fn new(families: usize, shapes: Vec<Shape>) -> Self {
        let (family_bits, mut packing) =
            (families.next_power_of_two().ilog2() as usize, Vec::new());
        let is_flat = shapes.iter().all(|shape| add_packing(shape, &mut packing).is_some());
        let fits =
            is_flat && family_bits + packing.iter().map(|(_, bits)| bits).sum::<usize>() < 64;
        Self { family_bits, shapes, packing: fits.then_some(packing) }
    }

    pub fn family(namings: &[Self], label: u64) -> usize {
        (label & low_bits(namings[0].family_bits)) as usize
    }

    /// The arguments of the move with this label. `interned` finds memory by its number.
    pub fn arguments(
        &self,
        label: u64,
        interned: impl FnOnce(usize) -> Vec<u64>,
    ) -> impl Iterator<Item = Value> {
        let mut rest = label >> self.family_bits;
        let words: smallvec::SmallVec<[u64; 8]> = match &self.packing {
            None => interned(rest as usize).into(),
            Some(packing) => {
                let unpack = |&(least, bits): &(i64, usize)| {
                    let raw = rest & low_bits(bits);
                    rest >>= bits;
                    raw.wrapping_add_signed(least)
                };
                packing.iter().map(unpack).collect()
            }
        };
        self.shapes.iter().scan(0, move |start, shape| {
            Some(shape.decode(&words[std::mem::replace(start, *start + shape.words())..]))
        })
    }
}

impl Lowerer<'_> {
    pub(super) fn arguments(&mut self, family: &Move) -> Vec<Val> {
        let value = |(local, _): &(usize, _)| {
            if let Binding::Value(value) = self.binding(*local) {
                value.clone()
            } else {
                Val::NOTHING
            }
        };
        family.shown.iter().map(value).collect()
    }

    pub(super) fn move_label(&mut self, index: usize, naming: &Naming) -> Operand {
        let arguments = self.arguments(&self.program.moves[index]);
        let Some(packing) = &naming.packing else {
            let number = self.intern(&arguments, &naming.shapes);
            let shifted = self.code.op(Op::ShiftLeft, number, naming.family_bits as i64);
            return self.code.op(Op::Or, shifted, index as i64);
        };
        let mut words = Vec::new();
        arguments
            .iter()
            .zip(&naming.shapes)
            .for_each(|(argument, shape)| self.flatten(argument, shape, &mut words));
        let (mut label, mut shift) = ((index as i64).into(), naming.family_bits);
        for (word, &(least, bits)) in words.into_iter().zip(packing) {
            let raw = self.code.op(Op::Sub, word, least);
            let shifted = self.code.op(Op::ShiftLeft, raw, shift as i64);
            (label, shift) = (self.code.op(Op::Or, label, shifted), shift + bits);
        }
        label
    }

    fn flatten(&mut self, value: &Val, shape: &Shape, words: &mut Vec<Operand>) {
        match shape {
            Shape::List(len, item) => (0..len.hi.min(64)).for_each(|position| {
                let part = self.item(value, Num::exactly(position));
                self.flatten(&part, item, words);
            }),
            Shape::Set(_) => words.push(self.members(value).word(0)),
            _ => words.push(value.num().at),
        }
    }

    fn intern(&mut self, arguments: &[Val], shapes: &[Shape]) -> Operand {
        let words = shapes.iter().fold(0usize, |sum, shape| sum.saturating_add(shape.words()));
        let first = self.in_scratch(Shape::Nothing, Life::Temporary);
        let slots: Vec<_> =
            shapes.iter().map(|shape| self.in_scratch(shape.clone(), Life::Temporary)).collect();
        let start = self.address_of(&first);
        // The padding of short lists must not tell equal arguments apart.
        let every_word = Val::Range(Num::exactly(0), Num::exactly(words as i64 - 1));
        self.each_item(&every_word, None, &mut |lowerer, word| {
            lowerer.code.store(start, word.num().at, 0)
        });
        slots.iter().zip(arguments).for_each(|(slot, argument)| self.write(slot, argument));
        self.code.call(Helper::Intern, vec![CONTEXT.into(), start, (words as i64).into()])
    }
}

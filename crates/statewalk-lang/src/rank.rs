//! Numbers that increase with every move, read straight from a packed state.

use crate::layout::{Field, Layout, low_bits};
use crate::program::Leaf;

/// A sum of measures of variables.
#[derive(Debug, Clone, Default)]
pub(crate) struct Rank {
    /// The variables that it is made of, each with whether it grows.
    pub variables: Vec<(usize, bool)>,
    terms: Vec<Term>,
}

/// Some bits of a word of the state, as a number or as the count of those that are set.
#[derive(Debug, Clone)]
struct Term {
    word: usize,
    mask: u64,
    /// The bits to invert first, so that the term grows.
    flip: u64,
    is_count: bool,
    /// How far a count is shifted up, or a number down.
    shift: usize,
}

impl Term {
    #[inline(always)]
    fn of(&self, state: &[u64]) -> u64 {
        let bits = (state[self.word] ^ self.flip) & self.mask;
        if self.is_count { u64::from(bits.count_ones()) << self.shift } else { bits >> self.shift }
    }
}

impl Rank {
    /// Grows with the value of a variable, or as it falls. An array's value is the sum of its items,
    /// and a set's is its size.
    pub fn size(layout: &Layout, variable: usize, grows: bool) -> Self {
        let (field, flip) = (&layout.fields[variable], if grows { 0 } else { u64::MAX });
        let terms = |(word, mask): (usize, u64)| {
            let term = Term { word, mask, flip, is_count: true, shift: 0 };
            // Each bit of the items is counted with its own weight.
            let plane = |bit: usize| {
                let items = (field.shift + bit..64).step_by(field.stride).map(|at| 1 << at);
                Term { mask: mask & items.sum::<u64>(), shift: bit, ..term }
            };
            match field.leaf {
                Leaf::Set(..) => vec![term],
                _ if field.items == 1 => vec![Term { is_count: false, shift: field.shift, ..term }],
                _ => (0..field.stride).map(plane).collect(),
            }
        };
        Self { variables: vec![(variable, grows)], terms: words(field).flat_map(terms).collect() }
    }

    /// The number of a variable's bits that are no longer as in `start`, which grows as it is filled in.
    pub fn change(layout: &Layout, variable: usize, start: &[u64]) -> Self {
        let term = |(word, mask)| Term { word, mask, flip: start[word], is_count: true, shift: 0 };
        let terms = words(&layout.fields[variable]).map(term).collect();
        Self { variables: vec![(variable, true)], terms }
    }

    pub fn sum(ranks: impl IntoIterator<Item = Self>) -> Self {
        ranks.into_iter().fold(Self::default(), |mut sum, rank| {
            sum.variables.extend(rank.variables);
            sum.terms.extend(rank.terms);
            sum
        })
    }

    #[inline(always)]
    pub fn of(&self, state: &[u64]) -> u64 {
        match &*self.terms {
            [only] => only.of(state),
            terms => terms.iter().map(|term| term.of(state)).sum(),
        }
    }

    /// Whether a variable's values are close enough together that no sum of sizes can overflow.
    pub fn suits(field: &Field) -> bool {
        matches!(field.leaf, Leaf::Set(..)) || field.stride <= 40
    }
}

/// The words that a variable has a part of, each with its bits there.
fn words(field: &Field) -> impl Iterator<Item = (usize, u64)> {
    let part = |done: usize| (field.word + done / 64, low_bits(field.bits() - done) << field.shift);
    (0..field.bits()).step_by(64).map(part)
}

//! The third stage: gives each variable its bits of the state.
//!
//! A variable of at most 64 bits lies within one word. A larger one begins a word, and its items'
//! width is rounded up to a power of two, or for sets to whole words, so that none straddles two.

use crate::evaluate::{Set, Value};
use crate::program::{Leaf, Variable};

/// Where the items of one variable are.
#[derive(Debug, Clone)]
pub(crate) struct Field {
    pub word: usize,
    pub shift: usize,
    /// The bits from one innermost item to the next.
    pub stride: usize,
    pub items: usize,
    pub leaf: Leaf,
}

#[derive(Debug)]
pub(crate) struct Layout {
    pub fields: Vec<Field>,
    pub words: usize,
    /// The bits up to the last one used.
    pub bits: usize,
}

pub(crate) fn leaf_bits(leaf: Leaf) -> usize {
    match leaf {
        Leaf::Scalar(least, most) => (u64::BITS - most.abs_diff(least).leading_zeros()) as usize,
        Leaf::Set(least, most) if most < 64 => (most + 1 - least) as usize,
        Leaf::Set(_, most) => (most as usize + 1).next_multiple_of(64),
    }
}

pub(crate) fn low_bits(bits: usize) -> u64 {
    if bits >= 64 { u64::MAX } else { (1 << bits) - 1 }
}

impl Layout {
    pub fn new(variables: &[Variable]) -> Self {
        let field = |variable: &Variable| {
            let (bits, items) =
                (leaf_bits(variable.leaf), variable.lengths.iter().product::<usize>());
            let stride =
                if bits * items > 64 && bits < 64 { bits.next_power_of_two() } else { bits };
            Field { word: 0, shift: 0, stride, items, leaf: variable.leaf }
        };
        let mut fields: Vec<_> = variables.iter().map(field).collect();
        let mut largest_first: Vec<_> =
            fields.iter_mut().filter(|field| field.bits() > 0).collect();
        largest_first.sort_by_key(|field| std::cmp::Reverse(field.bits()));
        // The bits used in each word.
        let mut used: Vec<usize> = Vec::new();
        for field in largest_first {
            let bits = field.bits();
            let recent = used.len().saturating_sub(64);
            field.word =
                (recent..used.len()).find(|&word| used[word] + bits <= 64).unwrap_or(used.len());
            if field.word < used.len() {
                field.shift = used[field.word];
                used[field.word] += bits;
            } else {
                used.extend((0..bits).step_by(64).map(|done| (bits - done).min(64)));
            }
        }
        let words = used.len().max(1);
        Self { fields, words, bits: 64 * (words - 1) + used.last().unwrap_or(&0) }
    }

    pub fn pack(&self, values: &[Value]) -> Vec<u64> {
        let mut state = vec![0; self.words];
        for (field, value) in self.fields.iter().zip(values) {
            field.write(&mut state, &mut 0, value);
        }
        state
    }

    pub fn unpack(&self, variables: &[Variable], state: &[u64]) -> Vec<Value> {
        self.fields
            .iter()
            .zip(variables)
            .map(|(field, variable)| field.read_array(state, &mut 0, &variable.lengths))
            .collect()
    }
}

impl Field {
    pub fn bits(&self) -> usize {
        self.stride * self.items
    }

    /// A narrow set is stored from its least member on.
    pub fn set_shift(&self) -> i64 {
        if let Leaf::Set(least, 0..64) = self.leaf { least } else { 0 }
    }

    fn place(&self, item: usize) -> (usize, usize) {
        let bit = self.shift + item * self.stride;
        (self.word + bit / 64, bit % 64)
    }

    /// The bits of an item of at most one word.
    #[inline]
    pub fn raw(&self, state: &[u64], item: usize) -> u64 {
        let (word, shift) = self.place(item);
        state[word] >> shift & low_bits(self.stride)
    }

    pub fn read(&self, state: &[u64], item: usize) -> Value {
        match self.leaf {
            Leaf::Scalar(least, _) => {
                Value::Scalar(least.wrapping_add_unsigned(self.raw(state, item)))
            }
            Leaf::Set(..) if self.stride <= 64 => {
                Value::Set(Set::from_words([self.raw(state, item) << self.set_shift()]))
            }
            Leaf::Set(..) => Value::Set(Set::from_words(
                state[self.place(item).0..][..self.stride / 64].iter().copied(),
            )),
        }
    }

    fn read_array(&self, state: &[u64], next: &mut usize, lengths: &[usize]) -> Value {
        if let [length, inner @ ..] = lengths {
            return Value::list((0..*length).map(|_| self.read_array(state, next, inner)));
        }
        *next += 1;
        self.read(state, *next - 1)
    }

    /// Adds `value` to a state whose bits for it are zero.
    pub fn write(&self, state: &mut [u64], next: &mut usize, value: &Value) {
        let (word, shift) = self.place(*next);
        match (value, self.leaf) {
            (Value::List(items), _) => {
                return items.iter().for_each(|item| self.write(state, next, item));
            }
            (Value::Set(set), _) => (word..)
                .zip(set.words())
                .for_each(|(word, bits)| state[word] |= bits >> self.set_shift() << shift),
            (_, Leaf::Scalar(least, _) | Leaf::Set(least, _)) => {
                state[word] |= value.scalar().abs_diff(least) << shift
            }
        }
        *next += 1;
    }
}

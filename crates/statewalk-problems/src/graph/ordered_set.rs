//! A set of numbers that finds its next member quickly, however sparse it is.

/// A bit set under layers of summaries: a bit of one layer says that a word below is not zero.
///
/// Its order does not depend on its history, so undoing a move restores it exactly.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct OrderedSet {
    layers: Vec<Vec<u64>>,
}

impl OrderedSet {
    /// An empty set for numbers below `range`.
    pub fn new(range: usize) -> Self {
        let above = |&words: &usize| (words > 16).then(|| words.div_ceil(64));
        let sizes = std::iter::successors(Some(range.div_ceil(64)), above);
        Self { layers: sizes.map(|words| vec![0; words]).collect() }
    }

    #[inline]
    pub fn insert(&mut self, mut number: usize) {
        for layer in &mut self.layers {
            layer[number / 64] |= 1 << (number % 64);
            number /= 64;
        }
    }

    #[inline]
    pub fn remove(&mut self, mut number: usize) {
        let mut is_gone = true;
        for layer in &mut self.layers {
            layer[number / 64] &= !(u64::from(is_gone) << (number % 64));
            is_gone = layer[number / 64] == 0;
            number /= 64;
        }
    }

    /// The members that are at least `least`, in ascending order.
    #[inline]
    pub fn members_from(&self, mut least: usize) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let member = self.next_in_layer(0, least)?;
            least = member + 1;
            Some(member)
        })
    }

    fn next_in_layer(&self, layer: usize, least: usize) -> Option<usize> {
        let (words, index) = (&self.layers[layer], least / 64);
        let rest = words.get(index)? >> (least % 64);
        if rest != 0 {
            return Some(least + rest.trailing_zeros() as usize);
        }
        let index = if layer + 1 < self.layers.len() {
            self.next_in_layer(layer + 1, index + 1)?
        } else {
            (index + 1..words.len()).find(|&index| words[index] != 0)?
        };
        Some(index * 64 + words[index].trailing_zeros() as usize)
    }
}

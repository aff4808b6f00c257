//! The levels of all jugs, packed into words.

use std::borrow::Cow;

use statewalk::keys::Keys;

/// How much water is in each jug. [`Jugs::amounts`](super::Jugs::amounts) reads it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Levels<const WORDS: usize>([u64; WORDS]);

/// A jug, and the bits that hold its level.
#[derive(Debug, Clone)]
pub(super) struct Jug {
    pub capacity: u64,
    pub word: usize,
    shift: u32,
    mask: u64,
}

impl Jug {
    /// Gives each jug the next bits that lie within one word.
    pub fn pack(capacities: &[u64]) -> impl Iterator<Item = Self> {
        capacities.iter().scan((0, 0), |(word, used), &capacity| {
            let mask = u64::MAX >> capacity.max(1).leading_zeros();
            if *used + mask.count_ones() > u64::BITS {
                (*word, *used) = (*word + 1, 0);
            }
            let jug = Self { capacity, word: *word, shift: *used, mask };
            *used += mask.count_ones();
            Some(jug)
        })
    }
}

// Taking a word's number modulo `WORDS` changes nothing, but lets one word stay in a register.
impl<const WORDS: usize> Levels<WORDS> {
    pub(super) const EMPTY: Self = Self([0; WORDS]);

    #[inline]
    pub(super) fn of(&self, jug: &Jug) -> u64 {
        self.0[jug.word % WORDS] >> jug.shift & jug.mask
    }

    #[inline]
    pub(super) fn room_in(&self, jug: &Jug) -> u64 {
        jug.capacity - self.of(jug)
    }

    #[inline]
    pub(super) fn add(&mut self, jug: &Jug, amount: u64) {
        self.0[jug.word % WORDS] += amount << jug.shift;
    }

    #[inline]
    pub(super) fn take(&mut self, jug: &Jug, amount: u64) {
        self.0[jug.word % WORDS] -= amount << jug.shift;
    }
}

/// The levels are their own key, which is dense if they take less than a word.
pub(super) struct LevelKeys {
    range: Option<u64>,
}

impl LevelKeys {
    pub fn new(jugs: &[Jug]) -> Self {
        Self { range: 1u64.checked_shl(jugs.iter().map(|jug| jug.mask.count_ones()).sum()) }
    }
}

impl<const WORDS: usize> Keys<Levels<WORDS>> for LevelKeys {
    type Key = Levels<WORDS>;
    const DENSE: bool = true;

    #[inline]
    fn key<'s>(&self, levels: &'s Levels<WORDS>) -> Cow<'s, Self::Key> {
        Cow::Borrowed(levels)
    }

    fn range(&self) -> Option<u64> {
        self.range
    }

    #[inline]
    fn index(levels: &Self::Key) -> u64 {
        levels.0[0]
    }
}

//! One bit for each dense key.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::pages::Pages;

/// A set of the numbers below a fixed range.
pub(crate) struct BitSet(Pages<AtomicU64>);

impl BitSet {
    /// Up to this range, a bit set is cheap even if a search touches few of its bits.
    pub const CHEAP_RANGE: u64 = 1 << 27;

    /// `None` if the system has no such memory to give.
    pub fn new(range: u64) -> Option<Self> {
        Pages::zeroed(Self::bytes_for(range) / 8).map(Self)
    }

    pub fn bytes_for(range: u64) -> usize {
        usize::try_from(range.div_ceil(64) * 8).unwrap_or(usize::MAX)
    }

    pub fn bytes(&self) -> usize {
        self.0.len() * 8
    }

    #[inline(always)]
    pub fn view(&self) -> BitView<'_> {
        BitView(&self.0)
    }
}

/// A [`BitSet`] as a value that a hot loop can hold in registers. The default is empty.
#[derive(Clone, Copy, Default)]
pub(crate) struct BitView<'a>(&'a [AtomicU64]);

impl BitView<'_> {
    #[inline(always)]
    fn locate(&self, index: u64) -> (&AtomicU64, u64) {
        let word = self.0.get((index / 64) as usize).unwrap_or_else(|| outside_range(index));
        (word, 1 << (index % 64))
    }

    #[inline(always)]
    pub fn contains(&self, index: u64) -> bool {
        self.0
            .get((index / 64) as usize)
            .is_some_and(|word| word.load(Relaxed) >> (index % 64) & 1 != 0)
    }

    /// Adds `index` and says whether it is new, while no other thread changes the set.
    #[inline(always)]
    pub fn insert(&self, index: u64) -> bool {
        let (word, bit) = self.locate(index);
        let before = word.load(Relaxed);
        word.store(before | bit, Relaxed);
        before & bit == 0
    }

    /// Like [`insert`](Self::insert), among other threads. Only one of them is told it is new.
    #[inline(always)]
    pub fn insert_shared(&self, index: u64) -> bool {
        let (word, bit) = self.locate(index);
        word.load(Relaxed) & bit == 0 && word.fetch_or(bit, Relaxed) & bit == 0
    }

    #[inline(always)]
    pub fn remove(&self, index: u64) {
        let (word, bit) = self.locate(index);
        word.store(word.load(Relaxed) & !bit, Relaxed);
    }
}

#[cold]
pub(crate) fn outside_range(index: u64) -> ! {
    crate::fail(format!("the dense key {index} is outside the range that the problem gave"))
}

//! Permutation trees.

use super::{Bits, Problem};

/// The orders of the items `0..n` in which every item is accepted after those before it.
///
/// The engine owns the permutation and changes it in place. A move is the next item, and
/// solutions come in dictionary order.
///
/// ```
/// use statewalk::{Permutations, Search};
///
/// let derangements = Permutations::new(6, |placed, item| item != placed.len());
/// assert_eq!(Search::new(&derangements).count()?.proved()?, 265u32.into());
/// # Ok::<(), statewalk::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Permutations<A> {
    size: usize,
    accepts: A,
}

impl<A: Fn(&[usize], usize) -> bool> Permutations<A> {
    /// `accepts(placed, item)` says whether `item`, not yet used, may follow the items `placed`.
    pub fn new(size: usize, accepts: A) -> Self {
        Self { size, accepts }
    }
}

/// The state of [`Permutations`]: the items placed so far.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Arrangement {
    placed: Vec<usize>,
    /// One bit for each item.
    unused: Vec<u64>,
}

impl Arrangement {
    /// The items placed so far, in order.
    pub fn items(&self) -> &[usize] {
        &self.placed
    }
}

impl<A: Fn(&[usize], usize) -> bool> Problem for Permutations<A> {
    type State = Arrangement;
    type Move = usize;
    const IN_PLACE: bool = true;

    fn start(&self) -> Arrangement {
        let mut unused = vec![u64::MAX; self.size / 64];
        unused.push((1 << (self.size % 64)) - 1);
        Arrangement { placed: Vec::with_capacity(self.size), unused }
    }

    /// The unused items of the first word, then all later ones, for `apply` to sort out.
    #[inline]
    fn moves<'p>(&'p self, state: &Arrangement) -> impl Iterator<Item = usize> + use<'p, A> {
        Bits(state.unused[0]).map(|item| item as usize).chain(64..self.size)
    }

    #[inline]
    fn apply(&self, state: &mut Arrangement, &item: &usize) -> bool {
        let (word, bit) = (&mut state.unused[item / 64], 1 << (item % 64));
        if *word & bit == 0 || !(self.accepts)(&state.placed, item) {
            return false;
        }
        *word ^= bit;
        state.placed.push(item);
        true
    }

    #[inline]
    fn undo(&self, state: &mut Arrangement, &item: &usize) {
        state.placed.pop();
        state.unused[item / 64] |= 1 << (item % 64);
    }

    fn is_goal(&self, state: &Arrangement) -> bool {
        state.placed.len() == self.size
    }

    fn has_fixed_length(&self) -> bool {
        true
    }
}

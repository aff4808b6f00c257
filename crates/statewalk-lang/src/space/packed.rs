//! The two forms of a packed state: a few words that are copied, or many that change in place.

use std::cell::RefCell;
use std::fmt::Debug;
use std::hash::Hash;

use super::moves::Buffer;
use crate::deadline::Deadline;
use crate::native::{Compiled, Narrow, NarrowMove, Trouble, WideMove};

type Spares<S> = Vec<Box<Buffer<S>>>;

/// A state as the engines hold it.
pub(crate) trait Packed: Clone + Eq + Hash + Send + Sync + 'static {
    type Move: Clone + Debug + Send + Sync;
    const IS_WIDE: bool;

    fn new(words: &[u64]) -> Self;
    fn words(&self) -> &[u64];
    fn words_mut(&mut self) -> &mut [u64];
    /// Makes a move or, in a wide state, takes it back.
    fn change(&mut self, step: &Self::Move);
    fn price(step: &Self::Move) -> i64;
    fn label(step: &Self::Move) -> u64;
    /// Fills `moves` with the accepted moves after the first `skip`, as far as its capacity goes.
    fn moves(
        &self,
        compiled: &Compiled,
        skip: usize,
        moves: &mut Vec<Self::Move>,
        deadline: &Deadline,
    ) -> Result<(), Trouble>;
    /// This thread's spare buffers, unless the thread is ending.
    fn with_spares<T>(work: impl FnOnce(&mut Spares<Self>) -> T) -> Option<T>;
}

macro_rules! spares {
    ($state:ty) => {
        #[inline(always)]
        fn with_spares<T>(work: impl FnOnce(&mut Spares<Self>) -> T) -> Option<T> {
            thread_local!(static SPARES: RefCell<Spares<$state>> = const { RefCell::new(Vec::new()) });
            SPARES.try_with(|spares| work(&mut spares.borrow_mut())).ok()
        }
    };
}

macro_rules! narrow {
    ($($words:literal),*) => {$(
        impl Packed for Narrow<$words> {
            type Move = NarrowMove<$words>;
            const IS_WIDE: bool = false;

            fn new(words: &[u64]) -> Self {
                Self(std::array::from_fn(|word| words.get(word).copied().unwrap_or(0)))
            }

            #[inline(always)]
            fn words(&self) -> &[u64] {
                &self.0
            }

            #[inline(always)]
            fn words_mut(&mut self) -> &mut [u64] {
                &mut self.0
            }

            #[inline(always)]
            fn change(&mut self, step: &Self::Move) {
                self.0 = step.child;
            }

            #[inline(always)]
            fn price(step: &Self::Move) -> i64 {
                step.price
            }

            fn label(step: &Self::Move) -> u64 {
                step.label
            }

            #[inline(always)]
            fn moves(&self, compiled: &Compiled, skip: usize, moves: &mut Vec<Self::Move>, deadline: &Deadline) -> Result<(), Trouble> {
                compiled.narrow_moves(self, skip, moves, deadline)
            }

            spares!(Narrow<$words>);
        }
    )*};
}

narrow!(1, 2, 4, 8);

impl Packed for Box<[u64]> {
    type Move = WideMove;
    const IS_WIDE: bool = true;

    fn new(words: &[u64]) -> Self {
        words.into()
    }

    fn words(&self) -> &[u64] {
        self
    }

    fn words_mut(&mut self) -> &mut [u64] {
        self
    }

    #[inline]
    fn change(&mut self, step: &WideMove) {
        step.apply(self);
    }

    fn price(step: &WideMove) -> i64 {
        step.price
    }

    fn label(step: &WideMove) -> u64 {
        step.label
    }

    fn moves(
        &self,
        compiled: &Compiled,
        skip: usize,
        moves: &mut Vec<WideMove>,
        deadline: &Deadline,
    ) -> Result<(), Trouble> {
        compiled.wide_moves(self, skip, moves, deadline)
    }

    spares!(Box<[u64]>);
}

//! Uniformly random solutions: random ranks below the count, found by counting again in move order.
//!
//! The second count skips each subtree whose count is known and holds no rank, so with remembered
//! counts it goes almost straight to the solutions.

use std::cell::RefCell;
use std::ops::ControlFlow;

use fastrand::Rng;

use crate::runtime::Watch;
use crate::{BigUint, Problem};

/// A solution's moves and last state.
type Drawn<P> = (Vec<<P as Problem>::Move>, <P as Problem>::State);

/// A number of random ranks, and the solutions met at them so far.
pub(super) struct Draw<'w, P: Problem> {
    watch: &'w Watch,
    progress: RefCell<Progress<P>>,
}

struct Progress<P: Problem> {
    /// Those not reached yet, the highest first.
    ranks: Vec<BigUint>,
    passed: BigUint,
    drawn: Vec<Drawn<P>>,
    bytes: usize,
}

impl<'w, P: Problem> Draw<'w, P> {
    pub fn new(size: usize, total: &BigUint, random: &mut Rng, watch: &'w Watch) -> Self {
        let mut ranks: Vec<_> = (0..size).map(|_| random_below(total, random)).collect();
        ranks.sort_unstable_by(|one, other| other.cmp(one));
        Self {
            watch,
            progress: RefCell::new(Progress {
                ranks,
                passed: BigUint::ZERO,
                drawn: Vec::new(),
                bytes: 0,
            }),
        }
    }

    /// Passes the next `count` solutions, unless one of them is drawn.
    pub fn skips(&self, count: &BigUint) -> bool {
        let mut progress = self.progress.borrow_mut();
        let after = &progress.passed + count;
        let skips = progress.ranks.last().is_none_or(|rank| *rank >= after);
        if skips {
            progress.passed = after;
        }
        skips
    }

    /// Passes one solution. Breaks when the draw is complete.
    pub fn pass<'a>(
        &self,
        moves: impl Iterator<Item = &'a P::Move>,
        end: &P::State,
    ) -> ControlFlow<()>
    where
        P::Move: 'a,
    {
        let Progress { ranks, passed, drawn, bytes } = &mut *self.progress.borrow_mut();
        let times = std::iter::from_fn(|| ranks.pop_if(|rank| rank == passed)).count();
        if times > 0 {
            let moves: Vec<_> = moves.cloned().collect();
            let size = times * (size_of_val::<[_]>(&moves) + size_of::<Drawn<P>>());
            if !self.watch.reserve(size) {
                return ControlFlow::Break(());
            }
            *bytes += size;
            drawn.extend(std::iter::repeat_n((moves, end.clone()), times));
        }
        *passed += 1u32;
        if ranks.is_empty() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    /// The solutions in random order. An incomplete draw would favor the first ones, so it gives none.
    pub fn finish(&self, random: &mut Rng) -> Vec<Drawn<P>> {
        let Progress { ranks, drawn, bytes, .. } = &mut *self.progress.borrow_mut();
        self.watch.release(*bytes);
        random.shuffle(drawn);
        if ranks.is_empty() { std::mem::take(drawn) } else { Vec::new() }
    }
}

fn random_below(limit: &BigUint, random: &mut Rng) -> BigUint {
    let words = limit.bits().div_ceil(32);
    loop {
        let number = BigUint::new((0..words).map(|_| random.u32(..)).collect())
            >> (32 * words - limit.bits());
        if number < *limit {
            return number;
        }
    }
}

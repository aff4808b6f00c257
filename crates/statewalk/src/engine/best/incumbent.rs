//! The best solution so far and the bound proved so far, shared by threads and strategies.

use std::sync::Mutex;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::problem::Total;
use crate::runtime::{Watch, lock};
use crate::{Improvement, Objective, Observer};

pub(in crate::engine) struct Incumbent<'a, M, T> {
    /// The ordered bits of the best total, for reading without the lock.
    best: AtomicU64,
    standing: Mutex<Standing<M, T>>,
    is_gain: bool,
    watch: &'a Watch,
    observer: Option<&'a dyn Observer>,
}

struct Standing<M, T> {
    bound: T,
    moves: Vec<M>,
}

impl<'a, M, T: Total> Incumbent<'a, M, T> {
    pub fn new(is_gain: bool, watch: &'a Watch, observer: Option<&'a dyn Observer>) -> Self {
        let standing = Mutex::new(Standing { bound: T::LEAST, moves: Vec::new() });
        Self { best: T::MOST.to_ordered().into(), standing, is_gain, watch, observer }
    }

    /// The best total so far, or `MOST`.
    #[inline]
    pub fn best(&self) -> T {
        T::from_ordered(self.best.load(Relaxed))
    }

    pub fn is_found(&self) -> bool {
        self.best() != T::MOST
    }

    /// Only a path whose outlook is below this is worth following.
    #[inline]
    pub fn cutoff(&self, keeps_ties: bool) -> T {
        if keeps_ties { self.best().above_ties() } else { self.best().below_ties() }
    }

    /// A total that no solution beats, or `LEAST`.
    pub fn bound(&self) -> T {
        lock(&self.standing).bound.lesser(self.best())
    }

    /// Whether nothing better than the best so far can exist.
    pub fn is_proved(&self) -> bool {
        self.bound() >= self.cutoff(false)
    }

    /// Takes a solution if it is better, and then lets `write` set its moves. An engine that writes
    /// none must call [`set_moves`](Self::set_moves) before it returns.
    pub fn offer(&self, total: T, write: impl FnOnce(&mut Vec<M>)) -> bool {
        if total >= self.best() {
            return false;
        }
        let mut standing = lock(&self.standing);
        let is_better = total < self.best();
        if is_better {
            standing.moves.clear();
            write(&mut standing.moves);
            self.best.store(total.to_ordered(), Relaxed);
            self.announce(standing.bound);
        }
        is_better
    }

    pub fn set_moves(&self, moves: Vec<M>) {
        lock(&self.standing).moves = moves;
    }

    pub fn take_moves(&self) -> Vec<M> {
        std::mem::take(&mut lock(&self.standing).moves)
    }

    /// Records that every solution better than the best so far has at least this total.
    pub fn prove(&self, bound: T) {
        let mut standing = lock(&self.standing);
        let before = standing.bound.lesser(self.best());
        standing.bound = standing.bound.greater(bound);
        if bound.lesser(self.best()) > before {
            self.announce(bound);
        }
    }

    /// A total in the problem's own terms, unless it stands for none.
    pub fn objective(&self, total: T) -> Option<Objective> {
        let is_real = total != T::LEAST && total != T::MOST;
        is_real.then(|| if self.is_gain { total.negated() } else { total }.objective())
    }

    /// The reverse of [`objective`](Self::objective), where none is `MOST`.
    pub fn total(&self, objective: Option<Objective>) -> T {
        objective
            .map(T::from_objective)
            .map_or(T::MOST, |total| if self.is_gain { total.negated() } else { total })
    }

    pub fn with_moves<R>(&self, read: impl FnOnce(&[M]) -> R) -> R {
        read(&lock(&self.standing).moves)
    }

    fn announce(&self, bound: T) {
        if let Some(observer) = self.observer {
            let (objective, bound) =
                (self.objective(self.best()), self.objective(bound.lesser(self.best())));
            self.watch.update_progress(|progress| {
                (progress.objective, progress.bound) = (objective, bound)
            });
            observer.improved(&Improvement { objective, bound, elapsed: self.watch.elapsed() });
        }
    }
}

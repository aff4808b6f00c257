//! Where the threads of a search bring what they find.

use std::ops::ControlFlow;
use std::sync::Mutex;

use super::unit_cost;
use crate::runtime::{Watch, lock};
use crate::{Amount, BigUint, Problem, Reason, Solution, Summary};

/// The caller's function that takes solutions.
pub(crate) type Receiver<'a, P> = dyn FnMut(&Solution<'_, P>) -> ControlFlow<()> + 'a;

/// Passes on no more solutions than were asked for, one at a time, and keeps the summary.
pub(super) struct Output<'a, P: Problem> {
    pub amount: Amount,
    problem: &'a P,
    watch: &'a Watch,
    collected: Mutex<Collected<'a, P>>,
}

struct Collected<'a, P: Problem> {
    receiver: &'a mut Receiver<'a, P>,
    delivered: u64,
    /// The receiver wants no more.
    is_closed: bool,
    summary: Summary,
}

impl<'a, P: Problem> Output<'a, P> {
    pub fn new(
        problem: &'a P,
        amount: Amount,
        watch: &'a Watch,
        receiver: &'a mut Receiver<'a, P>,
    ) -> Self {
        let collected =
            Collected { receiver, delivered: 0, is_closed: false, summary: Summary::default() };
        Self { amount, problem, watch, collected: Mutex::new(collected) }
    }

    /// Hands over one solution. Breaks if no more are wanted.
    pub fn deliver(&self, moves: &[P::Move], end: &P::State) -> ControlFlow<()> {
        let mut collected = lock(&self.collected);
        if collected.is_closed {
            return ControlFlow::Break(());
        }
        collected.delivered += 1;
        if self.amount == Amount::ONE {
            collected.summary.length = Some(moves.len());
            collected.summary.objective = Some(unit_cost(moves.len()));
        }
        // Stays closed if the receiver panics.
        collected.is_closed = true;
        if (collected.receiver)(&Solution::borrowed(self.problem, moves, end)).is_break() {
            self.watch.stop(Reason::Interrupt);
        } else {
            collected.is_closed = self.amount == Amount::UpTo(collected.delivered);
        }
        if collected.is_closed { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    /// Counts solutions that are not delivered.
    pub fn add(&self, count: &BigUint) {
        lock(&self.collected).summary.count += count;
    }

    /// Records that no solution has fewer moves than this.
    pub fn prove_at_least(&self, length: usize) {
        lock(&self.collected).summary.bound = Some(unit_cost(length));
    }

    /// Records the length of the shortest solutions.
    pub fn prove_shortest(&self, length: usize) {
        let summary = &mut lock(&self.collected).summary;
        summary.length = Some(length);
        summary.objective = Some(unit_cost(length));
        summary.bound = summary.objective;
    }

    /// Whether as many solutions were delivered as were asked for.
    pub fn is_satisfied(&self) -> bool {
        self.amount == Amount::UpTo(lock(&self.collected).delivered)
    }

    pub fn into_summary(self) -> Summary {
        let mut collected = lock(&self.collected);
        let mut summary = std::mem::take(&mut collected.summary);
        summary.count += collected.delivered;
        if summary.length.is_none() && !self.watch.is_over() {
            // Nothing was found and nothing is left to bound.
            summary.bound = None;
        }
        summary
    }
}

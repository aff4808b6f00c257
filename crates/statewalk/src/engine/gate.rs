//! Keeps depth-first search to the solutions that a question is about.
//!
//! The shortest or best solutions are listed, counted and sampled in two stages. One engine finds
//! the optimum and makes a gate of what it learned. Depth-first search behind the gate does the rest.

use std::sync::Arc;

use super::Run;
use super::depth_first::Rules;
use crate::Problem;
use crate::plan::Memo;

/// Says which paths can be part of a wanted solution. Totals are passed as their ordered bits.
pub(super) trait Gate<P: Problem> {
    /// What the empty path has spent.
    fn nothing(&self) -> u64 {
        0
    }

    fn price(&self, _state: &P::State, _step: &P::Move) -> u64 {
        0
    }

    /// What has been spent at `state`, after a last move of this `price`, if the path may go on.
    fn admit(&self, spent: u64, price: u64, state: &P::State, depth: usize) -> Option<u64>;

    /// An admitted state was neither a repeat nor too deep, and the path goes on from it.
    fn note_entered(&self, _depth: usize) {}

    /// Whether a solution that has spent this is wanted.
    fn accepts(&self, _spent: u64) -> bool {
        true
    }
}

/// The solutions that a question is about, as depth-first search can walk them.
pub(super) struct Scope<'p, P: Problem> {
    pub rules: Rules,
    pub gate: Option<Arc<dyn Gate<P> + 'p>>,
    pub memo: Memo,
}

impl<P: Problem> Scope<'_, P> {
    /// Every solution.
    pub fn whole(run: &Run<'_, P>, wants_one: bool) -> Self {
        Self {
            rules: Rules::new(run, wants_one),
            gate: None,
            memo: run.offers.memo(run.options.distinct),
        }
    }
}

/// What a path carries for a gate.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Fare {
    spent: u64,
    price: u64,
}

/// A gate that may be absent, with the calls that a policy makes.
pub(super) struct Turnstile<'p, P: Problem>(pub Option<Arc<dyn Gate<P> + 'p>>);

impl<P: Problem> Turnstile<'_, P> {
    pub fn at_start(&self) -> Fare {
        let nothing = self.0.as_ref().map_or(0, |gate| gate.nothing());
        Fare { spent: nothing, price: nothing }
    }

    #[inline(always)]
    pub fn follow(&self, fare: Fare, state: &P::State, step: &P::Move) -> Fare {
        self.0.as_ref().map_or(fare, |gate| Fare { price: gate.price(state, step), ..fare })
    }

    #[inline(always)]
    pub fn admit(&self, fare: Fare, state: &P::State, depth: usize) -> Option<Fare> {
        let Some(gate) = &self.0 else { return Some(fare) };
        Some(Fare { spent: gate.admit(fare.spent, fare.price, state, depth)?, ..fare })
    }

    #[inline(always)]
    pub fn accepts(&self, fare: Fare) -> bool {
        self.0.as_ref().is_none_or(|gate| gate.accepts(fare.spent))
    }
}

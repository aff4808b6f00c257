//! The policy that hands over solutions.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::Worker;
use super::policy::Policy;
use super::walker::{Rules, walker};
use crate::Problem;
use crate::engine::Taker;
use crate::engine::gate::{Fare, Gate, Turnstile};

struct Listing<'a, P: Problem> {
    turnstile: Turnstile<'a, P>,
    take: Box<Taker<'a, P>>,
    moves: Vec<P::Move>,
}

/// A depth-first search that gives `take` each solution that passes `gate`.
pub(in crate::engine) fn lister<'a, P: Problem, I: Iterator<Item = P::Move> + 'a>(
    problem: &'a P,
    moves_from: impl FnMut(&P::State) -> I + 'a,
    rules: Rules,
    gate: Option<Arc<dyn Gate<P> + 'a>>,
    take: Box<Taker<'a, P>>,
) -> Box<dyn Worker + 'a> {
    walker(
        problem,
        moves_from,
        rules,
        Listing { turnstile: Turnstile(gate), take, moves: Vec::new() },
    )
}

impl<P: Problem> Policy<P> for Listing<'_, P> {
    type Carried = Fare;
    const PAUSES: bool = true;

    fn at_start(&mut self) -> Fare {
        self.turnstile.at_start()
    }

    #[inline(always)]
    fn follow(&mut self, fare: Fare, state: &P::State, step: &P::Move) -> Option<Fare> {
        Some(self.turnstile.follow(fare, state, step))
    }

    #[inline(always)]
    fn admit(&mut self, fare: Fare, state: &P::State, depth: usize) -> Option<Fare> {
        self.turnstile.admit(fare, state, depth)
    }

    fn goal<'a>(
        &mut self,
        fare: Fare,
        moves: impl Iterator<Item = &'a P::Move>,
        state: &P::State,
    ) -> ControlFlow<()>
    where
        P::Move: 'a,
    {
        if !self.turnstile.accepts(fare) {
            return ControlFlow::Continue(());
        }
        self.moves.clear();
        self.moves.extend(moves.cloned());
        (self.take)(&self.moves, state)
    }
}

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
pub(in crate::engine) fn lister<'a, P: Problem>(
    problem: &'a P,
    rules: Rules,
    gate: Option<Arc<dyn Gate<P> + 'a>>,
    take: Box<Taker<'a, P>>,
) -> Box<dyn Worker + 'a> {
    walker(
        problem,
        |state| problem.moves(state),
        rules,
        Listing { turnstile: Turnstile(gate), take, moves: Vec::new() },
    )
}

/// One that tries the moves in an order varied by `seed`.
pub(super) fn varied_lister<'a, P: Problem>(
    problem: &'a P,
    rules: Rules,
    seed: u64,
    take: Box<Taker<'a, P>>,
) -> Box<dyn Worker + 'a> {
    let mut random = fastrand::Rng::with_seed(seed);
    let moves_from = move |state: &P::State| problem.varied_moves(state, random.u64(..));
    walker(
        problem,
        moves_from,
        rules,
        Listing { turnstile: Turnstile(None), take, moves: Vec::new() },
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

    #[inline(always)]
    fn shortcut(&mut self, _: Fare, _: &P::State, depth: usize, _: u64) -> Option<u64> {
        self.turnstile.0.as_ref()?.note_entered(depth);
        None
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

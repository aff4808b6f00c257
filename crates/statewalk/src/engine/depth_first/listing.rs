//! The policy that hands over solutions.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::Worker;
use super::arrivals::Arrivals;
use super::policy::Policy;
use super::walker::{Rules, walker};
use crate::Problem;
use crate::engine::Taker;
use crate::engine::gate::{Fare, Gate, Turnstile};
use crate::keys::{self, Keys};

struct Listing<'a, P: Problem, K: Keys<P::State>> {
    arrivals: Arrivals<'a, P::State, K>,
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
    skipping_lister(problem, rules, gate, Arrivals::new(None, problem.canonical_keys()), take)
}

/// One that may skip the states that it has been to, and so finds only some of the solutions.
pub(super) fn skipping_lister<'a, P: Problem, K: Keys<P::State> + 'a>(
    problem: &'a P,
    rules: Rules,
    gate: Option<Arc<dyn Gate<P> + 'a>>,
    arrivals: Arrivals<'a, P::State, K>,
    take: Box<Taker<'a, P>>,
) -> Box<dyn Worker + 'a> {
    let policy = Listing { arrivals, turnstile: Turnstile(gate), take, moves: Vec::new() };
    walker(problem, |state| problem.moves(state), rules, policy)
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
    let arrivals = Arrivals::new(None, keys::none());
    let policy = Listing { arrivals, turnstile: Turnstile(None), take, moves: Vec::new() };
    walker(problem, moves_from, rules, policy)
}

impl<P: Problem, K: Keys<P::State>> Policy<P> for Listing<'_, P, K> {
    type Carried = Fare;
    const PAUSES: bool = true;

    fn at_start(&mut self) -> Fare {
        self.arrivals.begin_job();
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
    fn shortcut(&mut self, _: Fare, state: &P::State, depth: usize, _: u64) -> Option<u64> {
        self.turnstile.0.iter().for_each(|gate| gate.note_entered(depth));
        (!self.arrivals.enter(0, state, depth)).then_some(0)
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

    #[inline(always)]
    fn leave(&mut self, _: &P::State, depth: usize) -> bool {
        self.arrivals.leave(depth);
        false
    }

    fn settle(&mut self, nodes: u64) {
        self.arrivals.settle(nodes);
    }

    fn bytes(&self) -> usize {
        self.arrivals.bytes()
    }
}

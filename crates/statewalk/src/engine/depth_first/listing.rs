//! The policy that hands over solutions.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::policy::Policy;
use super::walker::{Rules, walker};
use super::{Taker, Worker};
use crate::Problem;

/// Says whether a wanted solution can pass through a state at a depth.
pub(in crate::engine) type Filter<'a, P> = Arc<dyn Fn(&<P as Problem>::State, usize) -> bool + 'a>;

struct Listing<'a, P: Problem> {
    filter: Option<Filter<'a, P>>,
    take: Box<Taker<'a, P>>,
    moves: Vec<P::Move>,
}

/// A depth-first search that gives `take` each solution that passes `filter`.
pub(in crate::engine) fn lister<'a, P: Problem, I: Iterator<Item = P::Move> + 'a>(
    problem: &'a P,
    moves_from: impl FnMut(&P::State) -> I + 'a,
    rules: Rules,
    filter: Option<Filter<'a, P>>,
    take: Box<Taker<'a, P>>,
) -> Box<dyn Worker + 'a> {
    walker(problem, moves_from, rules, Listing { filter, take, moves: Vec::new() })
}

impl<P: Problem> Policy<P> for Listing<'_, P> {
    type Carried = ();
    const PAUSES: bool = true;

    fn at_start(&self) {}

    #[inline(always)]
    fn admit(&mut self, (): (), state: &P::State, depth: usize) -> bool {
        self.filter.as_ref().is_none_or(|filter| filter(state, depth))
    }

    fn goal<'a>(
        &mut self,
        (): (),
        moves: impl Iterator<Item = &'a P::Move>,
        state: &P::State,
    ) -> ControlFlow<()>
    where
        P::Move: 'a,
    {
        self.moves.clear();
        self.moves.extend(moves.cloned());
        (self.take)(&self.moves, state)
    }
}

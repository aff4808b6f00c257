//! Holds the states of a search that stores them against the best solution so far.

use super::trail::{Link, Trail};
use super::{Costs, Incumbent};
use crate::Problem;
use crate::engine::Run;

pub(super) struct Judge<'a, P: Problem, W: Costs<P>> {
    run: &'a Run<'a, P>,
    incumbent: &'a Incumbent<'a, P::Move, W::Total>,
    pub keeps_ties: bool,
    /// Only a state whose outlook is below this is worth keeping.
    pub cutoff: W::Total,
    /// The last move of the incumbent, if this search found it.
    best: Option<Link>,
}

impl<'a, P: Problem, W: Costs<P>> Judge<'a, P, W> {
    pub fn new(
        run: &'a Run<'a, P>,
        incumbent: &'a Incumbent<'a, P::Move, W::Total>,
        keeps_ties: bool,
    ) -> Self {
        Self { run, incumbent, keeps_ties, cutoff: incumbent.cutoff(keeps_ties), best: None }
    }

    /// The outlook of a state, if it is worth keeping.
    #[inline(always)]
    pub fn outlook(&self, state: &P::State, spent: W::Total) -> Option<W::Total> {
        let problem = self.run.problem;
        let outlook = W::outlook(problem, spent, state).filter(|&outlook| outlook < self.cutoff);
        if outlook.is_none() {
            W::note_cut(problem, state);
        }
        outlook
    }

    /// Offers a goal to the incumbent. Says whether paths end at `state`.
    #[inline(always)]
    pub fn ends_at(&mut self, state: &P::State, spent: W::Total, link: Link) -> bool {
        if !self.run.problem.is_goal(state) {
            return false;
        }
        if self.incumbent.offer(spent, |_| ()) {
            (self.best, self.cutoff) = (Some(link), self.incumbent.cutoff(self.keeps_ties));
        }
        !self.run.options.past_goals
    }

    /// Gives the incumbent its moves, if this search found it.
    pub fn conclude(&self, trail: &Trail) {
        if let Some(link) = self.best {
            self.incumbent.set_moves(trail.moves(self.run.problem, link));
        }
    }
}

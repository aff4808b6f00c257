//! Holds the states of a search that stores them against the best solution so far.

use std::sync::{Arc, Mutex};

use super::trail::{Link, Trail};
use super::{Costs, Incumbent};
use crate::Problem;
use crate::engine::Run;
use crate::runtime::lock;

pub(super) struct Judge<'a, P: Problem, W: Costs<P>> {
    run: &'a Run<'a, P>,
    incumbent: &'a Incumbent<'a, P::Move, W::Total>,
    pub keeps_ties: bool,
    /// Only a state whose outlook is below this is worth keeping.
    pub cutoff: W::Total,
    /// The last move of the incumbent, if this search found it.
    best: Arc<Mutex<Option<Link>>>,
}

impl<'a, P: Problem, W: Costs<P>> Judge<'a, P, W> {
    pub fn new(
        run: &'a Run<'a, P>,
        incumbent: &'a Incumbent<'a, P::Move, W::Total>,
        keeps_ties: bool,
    ) -> Self {
        Self {
            run,
            incumbent,
            keeps_ties,
            cutoff: incumbent.cutoff(keeps_ties),
            best: Arc::default(),
        }
    }

    /// One for another thread of the same search, with the cutoff as it is now.
    pub fn deputy(&self) -> Self {
        Self { cutoff: self.incumbent.cutoff(self.keeps_ties), best: self.best.clone(), ..*self }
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
        if self.incumbent.offer(spent, |_| *lock(&self.best) = Some(link)) {
            self.cutoff = self.incumbent.cutoff(self.keeps_ties);
        }
        !self.run.options.past_goals
    }

    /// Gives the incumbent its moves, if this search found it.
    pub fn conclude(&self, trail: &Trail) {
        if let Some(link) = *lock(&self.best) {
            self.incumbent.set_moves(trail.moves(self.run.problem, link));
        }
    }
}

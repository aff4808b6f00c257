//! One search under way: all that an engine needs but the question.

use std::mem::needs_drop;
use std::sync::OnceLock;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use super::journal::Journal;
use super::{Optimizer, Output, Unit};
use crate::keys::Keys;
use crate::plan::{Offers, Terms};
use crate::runtime::{Crew, Watch};
use crate::{
    Error, Objective, Options, Part, Portion, Problem, Question, Reason, Search, Stats, Status,
    Strategy, Which,
};

pub(super) struct Run<'p, P: Problem> {
    pub problem: &'p P,
    pub options: Options,
    pub offers: Offers,
    /// For the costs that the question is about: with the shortest, each move costs 1.
    pub optimizer: Optimizer<P>,
    /// The total of a solution by the problem's own costs.
    pub objective: fn(&P, &[P::Move]) -> Objective,
    /// Whether those two kinds of costs differ.
    pub ignores_costs: bool,
    pub starting_solution: Option<Vec<P::Move>>,
    /// Present if the search is saved or shared out.
    pub journal: Option<Journal<'p, P>>,
    pub crew: Crew,
    pub watch: Watch,
    planned: Strategy,
    fallback: OnceLock<Strategy>,
    /// Whether the depth limit kept a path from going on.
    was_cut: AtomicBool,
}

impl<'p, P: Problem> Run<'p, P> {
    pub fn new(search: &Search<'p, P>, question: Question) -> Result<Self, Error> {
        let (problem, mut options) = (search.problem, search.options.clone());
        let watch = Self::watch(problem, &options);
        let terms = (search.optimizer.terms)(problem);
        let ignores_costs =
            matches!(question, Question::Solutions(Which::Shortest, _)) && !terms.is_unit;
        let (optimizer, terms) = if ignores_costs {
            (Optimizer::new::<Unit>(), Terms::UNIT)
        } else {
            (search.optimizer, terms)
        };
        let offers = Offers::of(problem, terms);
        let planned = offers.plan(question, &options, problem)?;
        if search.starting_solution.is_some() && !planned.optimizes() {
            return Err(Error::Refused(format!(
                "the strategy {planned} has no use for a starting solution"
            )));
        }
        let journal = match &search.namer {
            _ if options.checkpoint.is_none() && options.portion.is_none() => None,
            Some(namer) => Some(Journal::new(namer.clone(), question)),
            None => {
                return Err(Error::Refused(
                    "a search that is saved or shared out needs `Search::identified_by`".into(),
                ));
            }
        };
        let is_in_order = matches!(question, Question::Solutions(Which::First, _));
        options.past_goals |= problem.passes_goals();
        Ok(Self {
            problem,
            options,
            offers,
            optimizer,
            objective: search.optimizer.objective,
            ignores_costs,
            starting_solution: search.starting_solution.clone(),
            journal,
            // Work beside the first path would rarely be of use.
            crew: if is_in_order { Crew::ALONE } else { search.crew },
            watch,
            planned,
            fallback: OnceLock::new(),
            was_cut: false.into(),
        })
    }

    pub fn watch(problem: &P, options: &Options) -> Watch {
        fn owns_memory<S, K: Keys<S>>(_: &K) -> bool {
            needs_drop::<K::Key>()
        }
        let keys_own_memory =
            owns_memory(&problem.keys()) || owns_memory(&problem.canonical_keys());
        Watch::new(options, keys_own_memory || needs_drop::<(P::State, P::Move)>())
    }

    pub fn strategy(&self) -> Strategy {
        *self.fallback.get().unwrap_or(&self.planned)
    }

    pub fn change_strategy(&self, fallback: Strategy) {
        self.fallback.get_or_init(|| fallback);
    }

    pub fn max_depth(&self) -> usize {
        self.options.max_depth.unwrap_or(usize::MAX)
    }

    /// Finds or makes the part of a saved search, and takes over its totals.
    pub fn open_journal(&self, output: &Output<'_, P>) -> Option<Part> {
        let part = self.journal.as_ref()?.open(self);
        self.note_cut(part.was_cut);
        output.resume_from(&part.count);
        if self.is_only_dividing() {
            self.watch.stop(Reason::Nodes);
        }
        Some(part)
    }

    pub fn is_only_dividing(&self) -> bool {
        matches!(self.options.portion, Some(Portion::Unstarted(_)))
    }

    pub fn was_cut(&self) -> bool {
        self.was_cut.load(Relaxed)
    }

    pub fn note_cut(&self, was_cut: bool) {
        self.was_cut.fetch_or(was_cut, Relaxed);
    }

    /// How a search ended that was stopped by `limit`, or else ran out.
    pub fn status(&self, limit: Option<Reason>, found_any: bool) -> Status {
        match limit {
            Some(reason) => Status::Stopped(reason),
            None if found_any => Status::Complete,
            // Other shares may have solutions.
            None if self.options.portion.is_some() => Status::Complete,
            None if self.was_cut() => Status::Stopped(Reason::Depth),
            None => Status::Unsolvable,
        }
    }

    pub fn stats(&self) -> Stats {
        self.watch.stats(self.strategy())
    }
}

//! The builder that every search starts from.

mod saving;

use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

use num_bigint::BigUint;

use crate::engine::{self, Declared, Optimizer, Solutions, Unit};
use crate::runtime::Crew;
use crate::{
    Amount, Cancel, Error, Forecast, Observer, Options, Problem, Question, Report, Solution,
    Strategy, Summary, Weighted, Which,
};

/// A problem with options, ready to be asked questions.
///
/// It runs on one thread unless [`threads`](Self::threads) says otherwise.
///
/// ```
/// use statewalk::{Reason, Search, Status, from_fn};
///
/// let endless = from_fn(0u64, |&n| [n + 2], |&n| n == 1);
/// let report = Search::new(&endless).node_limit(1000).shortest()?;
/// assert_eq!(report.status, Status::Stopped(Reason::Nodes));
/// # Ok::<(), statewalk::Error>(())
/// ```
#[must_use = "a search does nothing until it is asked a question"]
pub struct Search<'p, P: Problem> {
    pub(crate) problem: &'p P,
    pub(crate) options: Options,
    pub(crate) crew: Crew,
    pub(crate) optimizer: Optimizer<P>,
    pub(crate) starting_solution: Option<Vec<P::Move>>,
    pub(crate) namer: Option<Namer<'p, P>>,
    /// What `count` and `solutions` are about.
    which: Which,
}

/// Gives a move the name by which saved searches know it.
pub(crate) type Namer<'p, P> = Arc<dyn Fn(&<P as Problem>::Move) -> String + Send + Sync + 'p>;

/// A report whose answer is a solution, if one was found.
type OneSolution<'p, P> = Result<Report<Option<Solution<'p, P>>>, Error>;

impl<P: Problem> Clone for Search<'_, P> {
    fn clone(&self) -> Self {
        Self {
            options: self.options.clone(),
            starting_solution: self.starting_solution.clone(),
            namer: self.namer.clone(),
            ..*self
        }
    }
}

impl<'p, P: Problem> Search<'p, P> {
    /// A search with the default options.
    pub fn new(problem: &'p P) -> Self {
        Self::with_options(problem, Options::default())
    }

    /// A search with all its options given at once.
    pub fn with_options(problem: &'p P, options: Options) -> Self {
        Self {
            problem,
            options,
            crew: Crew::ALONE,
            optimizer: Optimizer::new::<Unit>(),
            starting_solution: None,
            namer: None,
            which: Which::Any,
        }
    }

    /// Uses up to `threads` threads, or one for each core if it is 0. A small search starts none.
    pub fn threads(mut self, threads: usize) -> Self
    where
        P: Problem<State: Send + Sync, Move: Send + Sync> + Sync,
    {
        self.crew = Crew::for_problem(self.problem, threads);
        self
    }

    /// Names the way to search, where the planner would choose one.
    pub fn strategy(mut self, strategy: Strategy) -> Self {
        self.options.strategy = strategy;
        self
    }

    /// Considers only solutions of at most `moves` moves.
    pub fn max_depth(mut self, moves: usize) -> Self {
        self.options.max_depth = Some(moves);
        self
    }

    /// Visits each state once, and so gives one solution for each goal state.
    pub fn distinct(mut self) -> Self {
        self.options.distinct = true;
        self
    }

    /// Lets a path go on through a goal.
    pub fn past_goals(mut self) -> Self {
        self.options.past_goals = true;
        self
    }

    /// Fixes the random choices.
    pub fn seed(mut self, seed: u64) -> Self {
        self.options.seed = seed;
        self
    }

    /// Stops after this much time.
    pub fn time_limit(mut self, time: Duration) -> Self {
        self.options.time_limit = Some(time);
        self
    }

    /// Stops after trying about this many moves.
    pub fn node_limit(mut self, nodes: u64) -> Self {
        self.options.node_limit = Some(nodes);
        self
    }

    /// Stops before the search holds more than this many bytes. The default is most of what is free.
    pub fn memory_limit(mut self, bytes: usize) -> Self {
        self.options.memory_limit = Some(bytes);
        self
    }

    /// Stops when `cancel` is cancelled.
    pub fn cancel_on(mut self, cancel: &Cancel) -> Self {
        self.options.cancel = Some(cancel.clone());
        self
    }

    /// Tells `observer` what the search does.
    pub fn observed_by(mut self, observer: Arc<dyn Observer>) -> Self {
        self.options.observer = Some(observer);
        self
    }

    /// Gives the search for the shortest or best a solution to beat.
    ///
    /// # Errors
    /// If a move is not among those that the problem offers at that point.
    pub fn starting_from(mut self, moves: Vec<P::Move>) -> Result<Self, Error>
    where
        P::Move: PartialEq,
    {
        let (problem, mut state) = (self.problem, self.problem.start());
        let is_illegal = |step: &P::Move| {
            !(problem.moves(&state).any(|offered| offered == *step)
                && problem.apply(&mut state, step))
        };
        if let Some(position) = moves.iter().position(is_illegal) {
            return Err(Error::Refused(format!(
                "move {} of the starting solution cannot be made",
                position + 1
            )));
        }
        self.starting_solution = Some(moves);
        Ok(self)
    }

    /// Narrows [`count`](Self::count), [`solutions`](Self::solutions) and [`sample`](Self::sample)
    /// to the shortest solutions.
    pub fn only_shortest(mut self) -> Self {
        self.which = Which::Shortest;
        self
    }

    /// Any one solution, by whatever finds it soonest. Which one may vary with threads.
    pub fn any(&self) -> OneSolution<'p, P> {
        self.one(self.which)
    }

    /// The first solution in move order, the same on any number of threads.
    pub fn first(&self) -> OneSolution<'p, P> {
        self.one(Which::First)
    }

    /// A solution with the fewest moves.
    pub fn shortest(&self) -> OneSolution<'p, P> {
        self.one(Which::Shortest)
    }

    /// The number of solutions.
    pub fn count(&self) -> Result<Report<BigUint>, Error> {
        let question = Question::Solutions(self.which, Amount::Count);
        Ok(self.run(question, |_| ControlFlow::Continue(()))?.map(|summary| summary.count))
    }

    /// This many solutions, each drawn uniformly at random. It takes about two counts' time.
    pub fn sample(&self, size: u64) -> Result<Report<Vec<Solution<'p, P>>>, Error> {
        self.collect(self.which, Amount::Sample(size))
    }

    /// The number of reachable states at distance 0, 1, 2 and so on. Goals are ignored.
    pub fn explore(&self) -> Result<Report<Vec<u64>>, Error> {
        Ok(self
            .run(Question::Explore, |_| ControlFlow::Continue(()))?
            .map(|summary| summary.depths))
    }

    /// The solutions in move order, each found when it is asked for, on the caller's thread.
    pub fn solutions(&self) -> Result<Solutions<'p, P>, Error> {
        Solutions::new(self, self.which)
    }

    /// Predicts the number of solutions, and the nodes and time that counting them would take.
    pub fn forecast(&self) -> Result<Report<Option<Forecast>>, Error> {
        Ok(self
            .run(Question::Forecast, |_| ControlFlow::Continue(()))?
            .map(|summary| summary.forecast))
    }

    /// Answers any question, and shows `receiver` each solution as it is found, one at a time.
    ///
    /// This is how to list solutions on several threads, or without allocating for each. If
    /// `receiver` breaks, the search ends as interrupted.
    pub fn run(
        &self,
        question: Question,
        mut receiver: impl FnMut(&Solution<'_, P>) -> ControlFlow<()> + Send,
    ) -> Result<Report<Summary>, Error> {
        engine::answer(self, question, &mut receiver)
    }

    fn one(&self, which: Which) -> OneSolution<'p, P> {
        Ok(self.collect(which, Amount::ONE)?.map(|mut found| found.pop()))
    }

    fn collect(&self, which: Which, amount: Amount) -> Result<Report<Vec<Solution<'p, P>>>, Error> {
        let mut found = Vec::new();
        let report = engine::answer(self, Question::Solutions(which, amount), &mut |solution| {
            found.push(Solution::owned(
                self.problem,
                solution.moves().to_vec(),
                solution.end().clone(),
            ));
            ControlFlow::Continue(())
        })?;
        Ok(report.map(|_| found))
    }
}

impl<'p, P: Weighted> Search<'p, P> {
    /// Uses the problem's costs and estimate in every question, [`run`](Self::run) included.
    /// Otherwise each move is taken to cost 1.
    pub fn weighted(mut self) -> Self {
        self.optimizer = Optimizer::new::<Declared>();
        self
    }

    /// Narrows [`count`](Self::count), [`solutions`](Self::solutions) and [`sample`](Self::sample)
    /// to the best solutions.
    pub fn only_best(self) -> Self {
        Self { which: Which::Best, ..self.weighted() }
    }

    /// A solution of least cost or most gain. A search that is cut short gives its best so far.
    pub fn best(&self) -> OneSolution<'p, P> {
        self.clone().weighted().one(Which::Best)
    }
}

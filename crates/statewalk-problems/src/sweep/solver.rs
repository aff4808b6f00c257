//! Taking turns between a sweep and the ordinary problem that it stands for.

use std::ops::ControlFlow;
use std::time::Duration;

use statewalk::erased::{Picture, Receiver, Recording, Solver};
use statewalk::{
    Amount, Error, Options, Question, Reason, Report, Search, Status, Strategy, Summary, Which,
};

use super::Sweep;

/// The ordinary search first gets a part of the time that the sweep is expected to take.
const TRIAL_SECONDS_PER_STATE: f64 = 50e-9;
const MIN_TRIAL_SECONDS: f64 = 0.01;
const MAX_TRIAL_SECONDS: f64 = 1.0;
/// A sweep that has found no solution in this many times the trial, and in this time, gives way again.
const TRIALS_TO_FIND: u32 = 16;
const MIN_TIME_TO_FIND: Duration = Duration::from_secs(2);

/// Makes the ordinary problem with only the solutions that use these edges.
pub(crate) type Retrace = dyn Fn(Vec<[u32; 2]>) -> Box<dyn Solver> + Send + Sync;

impl Sweep {
    /// Whether a sweep may answer the request: it is for the number of all solutions, or any one.
    ///
    /// A named strategy is meant for the ordinary problem. Checkpoints and shards do not hold the
    /// remembered states, which are all of a sweep's advantage.
    pub fn serves(question: Question, options: &Options) -> bool {
        matches!(question, Question::Solutions(Which::Any, Amount::Count | Amount::ONE))
            && options.strategy == Strategy::Auto
            && options.max_depth.is_none()
            && !options.distinct
            && options.checkpoint.is_none()
            && options.portion.is_none()
    }

    /// The solver of the `ordinary` problem, with this sweep for the counts that it
    /// [`serves`](Self::serves).
    ///
    /// The ordinary count has a short try first, since its pruning settles some graphs at once.
    pub fn assist(self, ordinary: Box<dyn Solver>) -> Box<dyn Solver> {
        self.assist_with(ordinary, None)
    }

    /// With `retrace`, the sweep also has a try at finding one solution.
    pub(crate) fn assist_with(
        self,
        ordinary: Box<dyn Solver>,
        retrace: Option<Box<Retrace>>,
    ) -> Box<dyn Solver> {
        Box::new(Assisted { ordinary, sweep: self, retrace })
    }

    fn trial(&self) -> Duration {
        let seconds = self.order.states * TRIAL_SECONDS_PER_STATE;
        Duration::from_secs_f64(seconds.clamp(MIN_TRIAL_SECONDS, MAX_TRIAL_SECONDS))
    }
}

struct Assisted {
    ordinary: Box<dyn Solver>,
    sweep: Sweep,
    retrace: Option<Box<Retrace>>,
}

impl Solver for Assisted {
    fn default_question(&self) -> Question {
        self.ordinary.default_question()
    }

    fn solve(
        &self,
        question: Question,
        options: &Options,
        threads: usize,
        receiver: &mut Receiver<'_>,
    ) -> Result<Report<Summary>, Error> {
        let is_count = matches!(question, Question::Solutions(_, Amount::Count));
        let retrace = self.retrace.as_ref().filter(|_| !is_count);
        let mut solve = |solver: &dyn Solver, options: Options| {
            solver.solve(question, &options, threads, receiver)
        };
        if !(Sweep::serves(question, options) && (is_count || retrace.is_some())) {
            return solve(&*self.ordinary, options.clone());
        }
        let (mut turns, trial) = (Turns::new(options), self.sweep.trial());
        let report = turns.take(Some(trial), |options| solve(&*self.ordinary, options))?;
        if report.status != Status::Stopped(Reason::Time) {
            return Ok(report);
        }
        let mut edges = None;
        let time = retrace.map(|_| MIN_TIME_TO_FIND.max(trial * TRIALS_TO_FIND));
        let report = turns.take(time, |options| {
            // Restarts would not remember dead ends.
            let strategy = if is_count { Strategy::Auto } else { Strategy::DepthFirst };
            let search = Search::with_options(&self.sweep, options).strategy(strategy);
            search.threads(threads).run(question, |solution| {
                edges = Some(self.sweep.edges(solution));
                ControlFlow::Continue(())
            })
        })?;
        match (retrace, edges, report.status) {
            (Some(retrace), Some(edges), _) => {
                turns.take(None, |rest| solve(&*retrace(edges), rest))
            }
            (Some(_), None, Status::Stopped(Reason::Time | Reason::Memory)) => {
                turns.take(None, |rest| solve(&*self.ordinary, rest))
            }
            _ => Ok(report),
        }
    }

    fn replay(&self, moves: &[String], receiver: &mut Receiver<'_>) -> Result<(), Error> {
        self.ordinary.replay(moves, receiver)
    }

    fn record(&self, question: Question, options: &Options) -> Recording {
        self.ordinary.record(question, options)
    }

    fn picture(&self) -> Option<Picture> {
        self.ordinary.picture()
    }
}

/// Searches that run one after another under the limits of one request.
struct Turns<'a> {
    options: &'a Options,
    nodes: u64,
    elapsed: Duration,
}

impl<'a> Turns<'a> {
    fn new(options: &'a Options) -> Self {
        Self { options, nodes: 0, elapsed: Duration::ZERO }
    }

    /// Runs `search` to the end, or as a try for a `time` and at most half of what is left. The
    /// report has the nodes and the time of all turns so far.
    fn take(
        &mut self,
        time: Option<Duration>,
        search: impl FnOnce(Options) -> Result<Report<Summary>, Error>,
    ) -> Result<Report<Summary>, Error> {
        let left = self.options.time_limit.map(|all| all.saturating_sub(self.elapsed));
        let mut report = search(Options {
            time_limit: time.map(|time| left.map_or(time, |left| time.min(left / 2))).or(left),
            node_limit: self.options.node_limit.map(|all| all.saturating_sub(self.nodes)),
            ..self.options.clone()
        })?;
        self.nodes += report.stats.nodes;
        self.elapsed += report.stats.elapsed;
        (report.stats.nodes, report.stats.elapsed) = (self.nodes, self.elapsed);
        Ok(report)
    }
}

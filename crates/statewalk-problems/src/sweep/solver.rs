//! Choosing between a sweep and the problem that it stands for.

use std::time::Duration;

use statewalk::erased::{Picture, Receiver, Recording, Solver, solver};
use statewalk::{
    Amount, Error, Options, Question, Reason, Report, Status, Strategy, Summary, Which,
};

use super::Sweep;

/// The ordinary count gets a part of the time that the sweep is expected to take.
const TRIAL_SECONDS_PER_STATE: f64 = 50e-9;
const MIN_TRIAL_SECONDS: f64 = 0.01;
const MAX_TRIAL_SECONDS: f64 = 1.0;

impl Sweep {
    /// Whether the request is for a plain count, which a sweep may answer.
    ///
    /// A named strategy is meant for the ordinary problem. Checkpoints and shards do not hold the
    /// remembered counts, which are all of a sweep's advantage.
    pub fn serves(question: Question, options: &Options) -> bool {
        question == Question::Solutions(Which::Any, Amount::Count)
            && options.strategy == Strategy::Auto
            && options.max_depth.is_none()
            && !options.distinct
            && options.checkpoint.is_none()
            && options.portion.is_none()
    }

    /// The solver of the `ordinary` problem, with this sweep to answer what it [`serves`](Self::serves).
    ///
    /// The ordinary count has a short try first, since its pruning settles some graphs at once.
    pub fn assist(self, ordinary: Box<dyn Solver>) -> Box<dyn Solver> {
        let seconds = (self.order.states * TRIAL_SECONDS_PER_STATE)
            .clamp(MIN_TRIAL_SECONDS, MAX_TRIAL_SECONDS);
        Box::new(Assisted {
            ordinary,
            trial: Duration::from_secs_f64(seconds),
            sweep: solver(self),
        })
    }
}

struct Assisted {
    ordinary: Box<dyn Solver>,
    trial: Duration,
    sweep: Box<dyn Solver>,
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
        if !Sweep::serves(question, options) {
            return self.ordinary.solve(question, options, threads, receiver);
        }
        let time_limit = Some(options.time_limit.map_or(self.trial, |all| self.trial.min(all / 4)));
        let brief = Options { time_limit, observer: None, ..options.clone() };
        let trial = self.ordinary.solve(question, &brief, threads, receiver)?;
        if trial.status != Status::Stopped(Reason::Time) {
            return Ok(trial);
        }
        let rest = Options {
            time_limit: options.time_limit.map(|all| all.saturating_sub(trial.stats.elapsed)),
            node_limit: options.node_limit.map(|all| all.saturating_sub(trial.stats.nodes)),
            ..options.clone()
        };
        let mut report = self.sweep.solve(question, &rest, threads, receiver)?;
        report.stats.nodes += trial.stats.nodes;
        report.stats.elapsed += trial.stats.elapsed;
        Ok(report)
    }

    fn record(&self, question: Question, options: &Options) -> Recording {
        self.ordinary.record(question, options)
    }

    fn picture(&self) -> Option<Picture> {
        self.ordinary.picture()
    }
}

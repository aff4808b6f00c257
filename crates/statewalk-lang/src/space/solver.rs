//! Chooses the form of the state, once, and answers questions about a model.

use statewalk::erased::{Picture, Receiver, Recording, Solver, weighted_solver};
use statewalk::{Amount, Error, Options, Question, Report, Summary, Which};

use super::{Packed, Space, fault};
use crate::Model;
use crate::deadline::Deadline;
use crate::native::Narrow;

/// Work on a model's problem, whatever the form of its state.
pub(crate) trait WithSpace {
    type Output;
    fn run<S: Packed>(self, space: Space<S>) -> Self::Output;
}

pub(crate) fn with_space<W: WithSpace>(model: &Model, deadline: Deadline, work: W) -> W::Output {
    match model.0.compiled.lowered.narrow_words {
        Some(1) => work.run(Space::<Narrow<1>>::new(model.clone(), deadline)),
        Some(2) => work.run(Space::<Narrow<2>>::new(model.clone(), deadline)),
        Some(_) => work.run(Space::<Narrow<4>>::new(model.clone(), deadline)),
        None => work.run(Space::<Box<[u64]>>::new(model.clone(), deadline)),
    }
}

struct Erase;

impl WithSpace for Erase {
    type Output = Box<dyn Solver>;

    fn run<S: Packed>(self, space: Space<S>) -> Box<dyn Solver> {
        weighted_solver(space)
    }
}

pub(crate) struct ModelSolver(pub Model);

impl Solver for ModelSolver {
    fn default_question(&self) -> Question {
        let parts = &self.0.0;
        // This must not run the estimate, which could fail with no search to report it.
        let which = match &parts.compiled.lowered {
            lowered if !lowered.has_unit_costs || parts.program.estimate.is_some() => Which::Best,
            lowered if lowered.rank.is_none() => Which::Shortest,
            _ => Which::Any,
        };
        if parts.program.goal.is_some() {
            Question::Solutions(which, Amount::ONE)
        } else {
            Question::Explore
        }
    }

    fn solve(
        &self,
        question: Question,
        options: &Options,
        threads: usize,
        receiver: &mut Receiver<'_>,
    ) -> Result<Report<Summary>, Error> {
        let parts = &self.0.0;
        if question != Question::Explore && parts.program.goal.is_none() {
            return Err(Error::Refused(format!(
                "{} has no goal, so it can only be explored",
                parts.source.name
            )));
        }
        let solver = with_space(&self.0, Deadline::new(options), Erase);
        if question == Question::Explore && !parts.has_legal_start {
            let report = solver.solve(
                question,
                &Options { max_depth: Some(0), ..options.clone() },
                threads,
                receiver,
            )?;
            return Ok(Report { answer: Summary::default(), ..report });
        }
        solver
            .solve(question, options, threads, receiver)
            .map_err(|error| fault::explain(&self.0, error, options))
    }

    fn replay(&self, moves: &[String], receiver: &mut Receiver<'_>) -> Result<(), Error> {
        with_space(&self.0, Deadline::default(), Erase).replay(moves, receiver)
    }

    fn record(&self, question: Question, options: &Options) -> Recording {
        if !self.0.0.has_legal_start {
            return Recording {
                strategy: options.strategy,
                is_whole: true,
                ..Recording::default()
            };
        }
        with_space(&self.0, Deadline::new(options), Erase).record(question, options)
    }

    fn picture(&self) -> Option<Picture> {
        with_space(&self.0, Deadline::default(), Erase).picture()
    }
}

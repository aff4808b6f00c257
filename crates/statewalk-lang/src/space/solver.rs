//! Chooses the form of the state, once, and answers questions about a model.

use std::ops::ControlFlow;
use std::time::Instant;

use statewalk::erased::{Picture, Receiver, Recording, Solver, weighted_solver};
use statewalk::{Amount, Error, Options, Question, Report, Stats, Strategy, Summary, Which};

use super::{Packed, Space, WrongGuess, fault, guess_rank};
use crate::Model;
use crate::deadline::Deadline;
use crate::native::Narrow;
use crate::rank::Rank;

/// Work on a model's problem, whatever the form of its state.
pub(crate) trait WithSpace {
    type Output;
    fn run<S: Packed>(self, space: Space<S>) -> Self::Output;
}

pub(crate) fn with_space<W: WithSpace>(model: &Model, deadline: Deadline, work: W) -> W::Output {
    match model.0.compiled.lowered.narrow_words {
        Some(1) => work.run(Space::<Narrow<1>>::new(model.clone(), deadline)),
        Some(2) => work.run(Space::<Narrow<2>>::new(model.clone(), deadline)),
        Some(4) => work.run(Space::<Narrow<4>>::new(model.clone(), deadline)),
        Some(_) => work.run(Space::<Narrow<8>>::new(model.clone(), deadline)),
        None => work.run(Space::<Box<[u64]>>::new(model.clone(), deadline)),
    }
}

/// Makes the solver, with a guessed rank or none.
struct Erase(Option<Rank>);

impl WithSpace for Erase {
    type Output = Box<dyn Solver>;

    fn run<S: Packed>(self, mut space: Space<S>) -> Box<dyn Solver> {
        space.guess = self.0;
        weighted_solver(space)
    }
}

pub(crate) struct ModelSolver(pub Model);

/// Whether a guessed rank would help, and the search can begin again if it is wrong.
fn may_guess(question: Question, options: &Options) -> bool {
    let would_help = match question {
        Question::Solutions(Which::Shortest, _) | Question::Explore => false,
        Question::Solutions(Which::Any, Amount::Count) | Question::Forecast => true,
        Question::Solutions(_, amount) => amount == Amount::ONE,
    };
    let is_plain = options.checkpoint.is_none() && options.portion.is_none();
    would_help && is_plain && options.strategy == Strategy::Auto
}

impl Solver for ModelSolver {
    fn default_question(&self) -> Question {
        let parts = &self.0.0;
        // This must not run the estimate, which could fail with no search to report it.
        let which = match &parts.compiled.lowered {
            lowered if !lowered.has_unit_costs || parts.program.estimate.is_some() => Which::Best,
            lowered if lowered.rank.is_some() => Which::Any,
            _ if guess_rank(&self.0, &Options::default()).is_some() => Which::Any,
            _ => Which::Shortest,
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
        let began = Instant::now();
        let solve = |options: &Options, guess, receiver: &mut Receiver<'_>| {
            let time_limit = options.time_limit.map(|limit| limit.saturating_sub(began.elapsed()));
            let options = Options { time_limit, ..options.clone() };
            let report = with_space(&self.0, Deadline::new(&options), Erase(guess))
                .solve(question, &options, threads, receiver)
                .map_err(|error| fault::explain(&self.0, error, &options))?;
            Ok(Report { stats: Stats { elapsed: began.elapsed(), ..report.stats }, ..report })
        };
        if question == Question::Explore && !parts.has_legal_start {
            let report = solve(&Options { max_depth: Some(0), ..options.clone() }, None, receiver)?;
            return Ok(Report { answer: Summary::default(), ..report });
        }
        if may_guess(question, options)
            && let Some(guess) = guess_rank(&self.0, options)
        {
            // The solution is held back until the guess has lasted to the end.
            let mut held = None;
            let result = solve(options, Some(guess), &mut |found| {
                held = Some(found.move_names());
                ControlFlow::Continue(())
            });
            if !matches!(&result, Err(Error::Problem(cause)) if cause.is::<WrongGuess>()) {
                held.iter().try_for_each(|moves| self.replay(moves, receiver))?;
                return result;
            }
        }
        solve(options, None, receiver)
    }

    fn replay(&self, moves: &[String], receiver: &mut Receiver<'_>) -> Result<(), Error> {
        with_space(&self.0, Deadline::default(), Erase(None)).replay(moves, receiver)
    }

    fn record(&self, question: Question, options: &Options) -> Recording {
        if !self.0.0.has_legal_start {
            return Recording {
                strategy: options.strategy,
                is_whole: true,
                ..Recording::default()
            };
        }
        // Without a proved rank, a search can have gone by layers only on a guess.
        let guess = (options.strategy == Strategy::Layers).then(|| guess_rank(&self.0, options));
        with_space(&self.0, Deadline::new(options), Erase(guess.flatten()))
            .record(question, options)
    }

    fn picture(&self) -> Option<Picture> {
        with_space(&self.0, Deadline::default(), Erase(None)).picture()
    }
}

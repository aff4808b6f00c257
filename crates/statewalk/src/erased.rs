//! One type for every problem, for programs that choose theirs at run time.
//!
//! Types are erased here and nowhere else: below [`Solver::solve`] all code is specialized.

use std::fmt;
use std::ops::ControlFlow;
use std::sync::Arc;

use serde::ser::{Serialize, SerializeSeq, Serializer};

use crate::engine::{Declared, Optimizer, Unit};
use crate::error::catch;
use crate::plan::Offers;
use crate::recording::record;
pub use crate::recording::{Fate, Node, Recording};
use crate::{
    Error, Objective, Options, Problem, Question, Report, Search, Solution, Summary, Weighted,
};

/// How a problem shows its solutions.
pub trait Describe: Problem + Sized {
    /// Appends the name of a move, such as `cross(0, 2)`. The moves from one state have different names.
    fn write_move(&self, step: &Self::Move, out: &mut String) -> fmt::Result;

    /// The solution as data for programs.
    fn answer(&self, solution: &Solution<'_, Self>) -> impl Serialize;

    /// A state as data for programs, if it has a form that is of use to them.
    fn state(&self, _state: &Self::State) -> Option<impl Serialize> {
        None::<()>
    }

    /// Appends a picture of the solution for people, in whole lines.
    fn draw(&self, solution: &Solution<'_, Self>, out: &mut String) -> fmt::Result;

    /// How a report page draws solutions. Without one it shows their states or moves.
    fn picture(&self) -> Option<Picture> {
        None
    }
}

/// A problem's part of a report page. `docs/reports.md` says what the script can use.
#[derive(Debug, Clone)]
pub struct Picture {
    /// JavaScript that defines `function picture(setting, solution, search)`.
    pub script: &'static str,
    /// What the script needs to know of this instance.
    pub setting: serde_json::Value,
}

/// A solution of some problem.
pub trait Found {
    /// The number of moves.
    fn length(&self) -> usize;
    /// The sum of the moves' costs.
    fn objective(&self) -> Objective;
    /// Appends the name of the move at `position`.
    fn write_move(&self, position: usize, out: &mut String) -> fmt::Result;
    /// The names of all the moves, as [`Solver::replay`] takes them.
    fn move_names(&self) -> Vec<String> {
        let name = |position| {
            let mut name = String::new();
            let _ = self.write_move(position, &mut name);
            name
        };
        (0..self.length()).map(name).collect()
    }
    /// Appends [`Describe::answer`] as JSON.
    fn write_answer(&self, out: &mut Vec<u8>) -> serde_json::Result<()>;
    /// Appends [`Describe::state`] of the start and after each move as a JSON array, or else `null`.
    fn write_states(&self, out: &mut Vec<u8>) -> serde_json::Result<()>;
    /// Appends [`Describe::draw`].
    fn draw(&self, out: &mut String) -> fmt::Result;
}

/// Takes each solution as it is found, one at a time. Breaking ends the search as interrupted.
pub type Receiver<'a> = dyn FnMut(&dyn Found) -> ControlFlow<()> + Send + 'a;

/// Some problem, ready for any question.
pub trait Solver: Send + Sync {
    /// The question that a person most likely has: the best solution if there are costs or an
    /// estimate, a shortest if moves can lead back to an earlier state, otherwise any one.
    fn default_question(&self) -> Question;

    /// Answers `question` on up to `threads` threads; 0 means one for each core.
    fn solve(
        &self,
        question: Question,
        options: &Options,
        threads: usize,
        receiver: &mut Receiver<'_>,
    ) -> Result<Report<Summary>, Error>;

    /// Shows `receiver` once more the solution whose moves have these names.
    fn replay(&self, moves: &[String], receiver: &mut Receiver<'_>) -> Result<(), Error>;

    /// Searches on one thread and notes every node, which is slow and keeps every state. So
    /// `options` should have limits.
    fn record(&self, question: Question, options: &Options) -> Recording;

    /// See [`Describe::picture`].
    fn picture(&self) -> Option<Picture>;
}

/// Erases the type of a problem.
pub fn solver<'p, P>(problem: P) -> Box<dyn Solver + 'p>
where
    P: Describe<State: Send + Sync, Move: Send + Sync> + Send + Sync + 'p,
{
    Box::new(Erased { problem, optimizer: Optimizer::new::<Unit>(), record: record::<P, Unit> })
}

/// Erases the type of a problem, and keeps its costs.
pub fn weighted_solver<'p, P>(problem: P) -> Box<dyn Solver + 'p>
where
    P: Weighted + Describe<State: Send + Sync, Move: Send + Sync> + Send + Sync + 'p,
{
    Box::new(Erased {
        problem,
        optimizer: Optimizer::new::<Declared>(),
        record: record::<P, Declared>,
    })
}

struct Erased<P: Problem> {
    problem: P,
    optimizer: Optimizer<P>,
    record: fn(&P, Question, &Options) -> Recording,
}

impl<P: Describe<State: Send + Sync, Move: Send + Sync> + Send + Sync> Solver for Erased<P> {
    fn default_question(&self) -> Question {
        Offers::of(&self.problem, (self.optimizer.terms)(&self.problem)).default_question()
    }

    fn solve(
        &self,
        question: Question,
        options: &Options,
        threads: usize,
        receiver: &mut Receiver<'_>,
    ) -> Result<Report<Summary>, Error> {
        let mut search = Search::with_options(&self.problem, options.clone()).threads(threads);
        search.optimizer = self.optimizer;
        search.namer = Some(Arc::new(|step| name_of(&self.problem, step)));
        search.run(question, |solution| receiver(&Described { erased: self, solution }))
    }

    fn replay(&self, moves: &[String], receiver: &mut Receiver<'_>) -> Result<(), Error> {
        catch(|| {
            let solution =
                Solution::named(&self.problem, moves, &|step| name_of(&self.problem, step));
            let _ = receiver(&Described { erased: self, solution: &solution });
        })
    }

    fn record(&self, question: Question, options: &Options) -> Recording {
        (self.record)(&self.problem, question, options)
    }

    fn picture(&self) -> Option<Picture> {
        self.problem.picture()
    }
}

pub(crate) fn name_of<P: Describe>(problem: &P, step: &P::Move) -> String {
    let mut name = String::new();
    let _ = problem.write_move(step, &mut name);
    name
}

struct Described<'a, P: Problem> {
    erased: &'a Erased<P>,
    solution: &'a Solution<'a, P>,
}

impl<P: Describe> Found for Described<'_, P> {
    fn length(&self) -> usize {
        self.solution.moves().len()
    }

    fn objective(&self) -> Objective {
        (self.erased.optimizer.objective)(&self.erased.problem, self.solution.moves())
    }

    fn write_move(&self, position: usize, out: &mut String) -> fmt::Result {
        self.erased.problem.write_move(&self.solution.moves()[position], out)
    }

    fn write_answer(&self, out: &mut Vec<u8>) -> serde_json::Result<()> {
        serde_json::to_writer(out, &self.erased.problem.answer(self.solution))
    }

    fn write_states(&self, out: &mut Vec<u8>) -> serde_json::Result<()> {
        let problem = &self.erased.problem;
        let mut json = serde_json::Serializer::new(out);
        if problem.state(self.solution.end()).is_none() {
            return json.serialize_none();
        }
        let mut states = json.serialize_seq(None)?;
        (self.solution.states())
            .try_for_each(|state| states.serialize_element(&problem.state(&state)))?;
        states.end()
    }

    fn draw(&self, out: &mut String) -> fmt::Result {
        self.erased.problem.draw(self.solution, out)
    }
}

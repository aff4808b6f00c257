//! The search engines, and the one function that hands a question to them.

mod breadth_first;
mod depth_first;
mod output;
mod solutions;

use std::mem::needs_drop;
use std::ops::ControlFlow;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

pub use solutions::Solutions;

use crate::error::catch;
use crate::keys::Keys;
use crate::plan::Offers;
use crate::runtime::{Crew, Watch};
use crate::{
    Amount, BigUint, Error, Objective, Options, Problem, Question, Reason, Report, Search, Status,
    Strategy, Summary, Which,
};
use output::{Output, Receiver};

/// Takes a solution's moves and last state. Breaks to end the search.
type Taker<'a, P> = dyn Fn(&[<P as Problem>::Move], &<P as Problem>::State) -> ControlFlow<()> + 'a;

/// One search under way: all that an engine needs but the question.
struct Run<'p, P> {
    problem: &'p P,
    options: Options,
    offers: Offers,
    strategy: Strategy,
    crew: Crew,
    watch: Watch,
    /// Whether the depth limit kept a path from going on.
    was_cut: AtomicBool,
}

impl<'p, P: Problem> Run<'p, P> {
    fn new(
        search: &Search<'p, P>,
        question: Question,
        mut options: Options,
    ) -> Result<Self, Error> {
        let problem = search.problem;
        let offers = Offers::of(problem);
        let strategy = offers.plan(question, &options)?;
        options.past_goals |= problem.passes_goals();
        let watch = Self::watch(problem, &options);
        Ok(Self {
            problem,
            options,
            offers,
            strategy,
            crew: search.crew,
            watch,
            was_cut: false.into(),
        })
    }

    fn watch(problem: &P, options: &Options) -> Watch {
        fn owns_memory<P: Problem, K: Keys<P::State>>(_: &K) -> bool {
            needs_drop::<(P::State, P::Move, K::Key)>()
        }
        Watch::new(options, owns_memory::<P, _>(&problem.keys()))
    }

    fn max_depth(&self) -> usize {
        self.options.max_depth.unwrap_or(usize::MAX)
    }

    fn note_cut(&self, was_cut: bool) {
        self.was_cut.fetch_or(was_cut, Relaxed);
    }

    /// How a search ended that was stopped by `limit`, or else ran out.
    fn status(&self, limit: Option<Reason>, found_any: bool) -> Status {
        match limit {
            Some(reason) => Status::Stopped(reason),
            None if found_any => Status::Complete,
            None if self.was_cut.load(Relaxed) => Status::Stopped(Reason::Depth),
            None => Status::Unsolvable,
        }
    }
}

/// Plans and runs a search.
pub(crate) fn answer<P: Problem>(
    search: &Search<'_, P>,
    question: Question,
    receiver: &mut Receiver<'_, P>,
) -> Result<Report<Summary>, Error> {
    let run = catch(|| Run::new(search, question, search.options.clone()))??;
    let (answer, status) = match question {
        Question::Explore => {
            let depths = catch(|| match run.strategy {
                Strategy::BreadthFirst => breadth_first::explore(&run),
                _ => depth_first::explore(&run),
            })?;
            (Summary { depths, ..Summary::default() }, run.status(run.watch.take_ending()?, true))
        }
        Question::Solutions(which, amount) => solve(&run, which, amount, receiver)?,
    };
    Ok(Report { answer, status, stats: run.watch.stats(run.strategy) })
}

fn solve<P: Problem>(
    run: &Run<'_, P>,
    which: Which,
    amount: Amount,
    receiver: &mut Receiver<'_, P>,
) -> Result<(Summary, Status), Error> {
    let output = Output::new(run.problem, amount, &run.watch, receiver);
    catch(|| match run.strategy {
        _ if run.problem.is_hopeless() => (),
        Strategy::BreadthFirst => breadth_first::solve(run, which, &output),
        _ => depth_first::solve(run, which, &output),
    })?;
    // A limit that struck another thread takes nothing from an answer that is already whole.
    let limit = run.watch.take_ending()?.filter(|_| !output.is_satisfied());
    let summary = output.into_summary();
    let status = run.status(limit, summary.count != BigUint::ZERO);
    Ok((summary, status))
}

fn unit_cost(moves: usize) -> Objective {
    Objective::Whole(moves as i64)
}

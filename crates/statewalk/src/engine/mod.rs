//! The search engines, and the one function that hands a question to them.

mod best;
mod breadth_first;
mod depth_first;
mod gate;
mod output;
mod run;
mod solutions;

use std::ops::ControlFlow;

pub(crate) use best::{Costs, Declared, Optimizer, Unit};
use gate::Scope;
use output::{Output, Receiver};
use run::Run;
pub use solutions::Solutions;

use crate::error::catch;
use crate::{Amount, Error, Problem, Question, Report, Search, Strategy, Summary, Which};

/// Takes a solution's moves and last state. Breaks to end the search.
type Taker<'a, P> = dyn Fn(&[<P as Problem>::Move], &<P as Problem>::State) -> ControlFlow<()> + 'a;

/// Plans and runs a search.
pub(crate) fn answer<P: Problem>(
    search: &Search<'_, P>,
    question: Question,
    receiver: &mut Receiver<'_, P>,
) -> Result<Report<Summary>, Error> {
    let run = catch(|| Run::new(search, question))??;
    let Question::Solutions(which, amount) = question else {
        let depths = run
            .watch
            .guard(|| match run.strategy() {
                Strategy::BreadthFirst => breadth_first::explore(&run),
                _ => depth_first::explore(&run),
            })
            .unwrap_or_default();
        let (answer, status) =
            (Summary { depths, ..Summary::default() }, run.status(run.watch.take_ending()?, true));
        return Ok(Report { answer, status, objective: None, bound: None, stats: run.stats() });
    };
    let output = Output::new(&run, amount, receiver);
    run.watch.guard(|| {
        if let Some(scope) = narrow(&run, which, &output) {
            depth_first::enumerate(&run, which, &scope, &output);
        }
    });
    output.into_report(which)
}

/// Does the part of a search that is not enumeration, and returns what is left to enumerate.
fn narrow<'p, P: Problem>(
    run: &Run<'p, P>,
    which: Which,
    output: &Output<'_, P>,
) -> Option<Scope<'p, P>> {
    let wants_one = output.amount == Amount::ONE;
    match run.strategy() {
        _ if run.problem.is_hopeless() => None,
        Strategy::BreadthFirst => breadth_first::solve(run, which, output),
        strategy if strategy.optimizes() => (run.optimizer.optimize)(run, output),
        _ if matches!(which, Which::Shortest | Which::Best) && !wants_one => {
            // All solutions are equally long.
            output.prove_shortest(depth_first::find_length(run)?);
            Some(Scope::whole(run, false))
        }
        _ => Some(Scope::whole(run, wants_one)),
    }
}

//! The search engines, and the one function that hands a question to them.

mod best;
mod breadth_first;
mod depth_first;
mod forward_count;
mod frontier;
mod gate;
mod journal;
mod output;
mod run;
mod solutions;
mod spot;

use std::ops::ControlFlow;
use std::time::Duration;

pub(crate) use best::{Costs, Declared, Optimizer, Unit};
use gate::Scope;
use output::{Output, Receiver};
use run::Run;
pub use solutions::Solutions;

use crate::error::catch;
use crate::{
    Amount, Error, Forecast, Problem, Question, Reason, Report, Search, Stats, Status, Strategy,
    Summary, Which,
};

/// Takes a solution's moves and last state. Breaks to end the search.
type Taker<'a, P> = dyn Fn(&[<P as Problem>::Move], &<P as Problem>::State) -> ControlFlow<()> + 'a;

/// Plans and runs a search.
pub(crate) fn answer<P: Problem>(
    search: &Search<'_, P>,
    question: Question,
    receiver: &mut Receiver<'_, P>,
) -> Result<Report<Summary>, Error> {
    let run = catch(|| Run::new(search, question))??;
    if question == Question::Forecast {
        return forecast(search, receiver);
    }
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
        return Ok(Report {
            answer,
            status,
            objective: None,
            bound: None,
            stats: run.stats(),
            part: None,
        });
    };
    let output = Output::new(&run, amount, receiver);
    run.watch.guard(|| {
        if let Some(scope) = narrow(&run, which, &output) {
            depth_first::enumerate(&run, &scope, &output);
        }
    });
    output.into_report(which)
}

/// Times a short count and, unless that ends, probes the tree.
fn forecast<P: Problem>(
    search: &Search<'_, P>,
    receiver: &mut Receiver<'_, P>,
) -> Result<Report<Summary>, Error> {
    const TRIAL_TIME: Duration = Duration::from_millis(400);
    let time = search.options.time_limit.map_or(TRIAL_TIME, |limit| TRIAL_TIME.min(limit / 2));
    let trial = answer(
        &search.clone().time_limit(time),
        Question::Solutions(Which::Any, Amount::Count),
        receiver,
    )?;
    let (nodes, time, run) =
        (trial.stats.nodes, trial.stats.elapsed, Run::new(search, Question::Forecast)?);
    let forecast = match trial.status {
        Status::Stopped(Reason::Interrupt) => return Ok(trial),
        Status::Stopped(Reason::Time | Reason::Nodes | Reason::Memory) => {
            catch(|| depth_first::forecast(&run, nodes, time))?
        }
        _ => {
            let solutions = trial.answer.count.to_string().parse().unwrap_or(f64::INFINITY);
            Some(Forecast {
                solutions,
                nodes: nodes as f64,
                seconds: time.as_secs_f64(),
                is_exact: true,
            })
        }
    };
    let status = if forecast.is_some() { Status::Complete } else { Status::Stopped(Reason::Time) };
    let stats = Stats { elapsed: time + run.watch.elapsed(), ..trial.stats };
    Ok(Report { answer: Summary { forecast, ..trial.answer }, status, stats, ..trial })
}

/// Does the part of a search that is not enumeration, and returns what is left to enumerate.
fn narrow<'p, P: Problem>(
    run: &Run<'p, P>,
    which: Which,
    output: &Output<'_, P>,
) -> Option<Scope<'p, P>> {
    let wants_one = output.amount == Amount::ONE;
    match run.strategy() {
        _ if run.problem.is_hopeless() => run.open_journal(output).and(None),
        Strategy::BreadthFirst => breadth_first::solve(run, which, output),
        strategy if strategy.optimizes() => (run.optimizer.optimize)(run, output),
        _ if matches!(which, Which::Shortest | Which::Best) && !wants_one => {
            // All solutions are equally long.
            output.prove_shortest(depth_first::find_length(run)?);
            Some(Scope::whole(run, false))
        }
        _ if run.offers.counts_forward(output.amount, &run.options, run.problem)
            && forward_count::count(run, output) =>
        {
            None
        }
        _ => match run.open_journal(output) {
            Some(part) if part.is_finished => {
                let found = run.journal.as_ref().zip(part.best);
                found
                    .inspect(|(journal, best)| {
                        output.deliver_moves(&journal.replay(run.problem, best))
                    })
                    .and(None)
            }
            _ => Some(Scope::whole(run, wants_one)),
        },
    }
}

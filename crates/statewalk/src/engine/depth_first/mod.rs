//! Depth-first search: one loop ([`walker`]), a policy for each question, and threads that share
//! [`jobs`].

mod census;
mod counting;
mod deepening;
mod jobs;
mod listing;
mod lockstep;
mod marks;
mod policy;
mod restarts;
mod states;
mod walker;

pub(super) use census::explore;
pub(super) use deepening::find_shortest;
pub(super) use jobs::{Job, Worker};
pub(super) use listing::{Filter, lister};
pub(super) use walker::Rules;

use super::output::Output;
use super::{Run, Taker};
use crate::plan::Repeats;
use crate::runtime::Crew;
use crate::{Amount, Problem, Strategy, Which};

pub(super) fn solve<P: Problem>(run: &Run<'_, P>, which: Which, output: &Output<'_, P>) {
    let mut rules = Rules::new(run, output.amount == Amount::ONE);
    if matches!(which, Which::Shortest | Which::Best) {
        let Some((moves, end)) = find_shortest(run, &|length| output.prove_at_least(length)) else {
            return;
        };
        output.prove_shortest(moves.len());
        if output.amount == Amount::ONE {
            let _ = output.deliver(&moves, &end);
            return;
        }
        if !run.offers.has_fixed_length {
            rules.max_depth = moves.len();
        }
    }
    if output.amount == Amount::Count {
        counting::count(run, rules, output);
    } else {
        let crew = if which == Which::First { Crew::ALONE } else { run.crew };
        run.note_cut(list(run, crew, rules, None, &|moves, end| output.deliver(moves, end)));
    }
}

/// Gives `take` the solutions that pass `filter`. Says whether the depth limit cut a path.
pub(super) fn list<P: Problem>(
    run: &Run<'_, P>,
    crew: Crew,
    rules: Rules,
    filter: Option<Filter<'_, P>>,
    take: &Taker<'_, P>,
) -> bool {
    let problem = run.problem;
    let hire =
        || lister(problem, |state| problem.moves(state), rules, filter.clone(), Box::new(take));
    if run.strategy != Strategy::Restarts {
        return jobs::share(crew, &run.watch, &hire, None);
    }
    // A try is too short for a memory of dead ends to pay.
    let repeats = match rules.repeats {
        Repeats::OnceIfCheap => Repeats::Ignore,
        Repeats::Once => Repeats::NotOnPathOrBlocked,
        repeats => repeats,
    };
    let hire_varied = |thread: usize| {
        let mut random = fastrand::Rng::with_seed(run.options.seed ^ ((thread as u64) << 48));
        let moves = move |state: &P::State| problem.varied_moves(state, random.u64(..));
        lister(problem, moves, Rules { repeats, ..rules }, None, Box::new(take))
    };
    jobs::share(crew, &run.watch, &hire, Some(&hire_varied))
}

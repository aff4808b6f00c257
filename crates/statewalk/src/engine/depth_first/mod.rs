//! Depth-first search: one loop ([`walker`]), a policy for each question, and threads that share
//! [`jobs`].

mod bounding;
mod census;
mod counting;
mod cursor;
mod jobs;
mod listing;
mod lockstep;
mod marks;
mod memoizing;
mod policy;
mod restarts;
mod sampling;
mod states;
mod tally;
mod thrift;
mod walker;

use std::ops::ControlFlow;
use std::sync::OnceLock;

pub(super) use bounding::optimize;
pub(super) use census::explore;
pub(super) use jobs::{Job, Worker};
pub(super) use listing::lister;
pub(super) use walker::Rules;

use super::gate::Scope;
use super::output::Output;
use super::{Run, Taker};
use crate::plan::Repeats;
use crate::runtime::Crew;
use crate::{Amount, Problem, Strategy, Which};

/// Lists, counts or samples the solutions of `scope`.
pub(super) fn enumerate<P: Problem>(
    run: &Run<'_, P>,
    which: Which,
    scope: &Scope<'_, P>,
    output: &Output<'_, P>,
) {
    if matches!(output.amount, Amount::Count | Amount::Sample(_)) {
        return tally::tally(run, scope, output);
    }
    let crew = if which == Which::First { Crew::ALONE } else { run.crew };
    list(run, crew, scope, &|moves, end| output.deliver(moves, end));
}

/// The number of moves of some solution.
pub(super) fn find_length<P: Problem>(run: &Run<'_, P>) -> Option<usize> {
    let length = OnceLock::new();
    list(run, run.crew, &Scope::whole(run, true), &|moves, _| {
        length.get_or_init(|| moves.len());
        ControlFlow::Break(())
    });
    length.into_inner()
}

fn list<P: Problem>(run: &Run<'_, P>, crew: Crew, scope: &Scope<'_, P>, take: &Taker<'_, P>) {
    let (problem, rules) = (run.problem, scope.rules);
    let hire = || lister(problem, rules, scope.gate.clone(), Box::new(take));
    // A try is too short for a memory of dead ends to pay.
    let repeats = match rules.repeats {
        Repeats::OnceIfCheap => Repeats::Ignore,
        Repeats::Once => Repeats::NotOnPathOrBlocked,
        repeats => repeats,
    };
    let hire_varied = |thread: usize| {
        let seed = run.options.seed ^ ((thread as u64) << 48);
        listing::varied_lister(problem, Rules { repeats, ..rules }, seed, Box::new(take))
    };
    let hire_varied = (run.strategy() == Strategy::Restarts).then_some(&hire_varied as _);
    run.note_cut(jobs::share(crew, &run.watch, &hire, hire_varied));
}

//! Depth-first search: one loop ([`walker`]), a policy for each question, and threads that share
//! [`jobs`].

mod arrivals;
mod bounding;
mod census;
mod counting;
mod cursor;
mod forecast;
mod gauge;
mod jobs;
mod legs;
mod listing;
mod lockstep;
mod marks;
mod memoizing;
mod policy;
mod pool;
mod probes;
mod restarts;
mod sampling;
mod states;
mod tally;
mod thrift;
mod walker;

use std::ops::ControlFlow;
use std::sync::{Arc, OnceLock};

use arrivals::{Arrivals, Register};
pub(super) use bounding::optimize;
pub(super) use census::explore;
pub(super) use forecast::forecast;
use gauge::Gauge;
pub(super) use jobs::Worker;
use jobs::{Hire, Leg};
pub(super) use listing::lister;
use listing::skipping_lister;
pub(super) use walker::Rules;

use super::gate::{Gate, Scope, Turnstile};
use super::output::Output;
use super::{Run, Taker};
use crate::part::Job;
use crate::plan::Repeats;
use crate::{Amount, Problem, Strategy};

/// Lists, counts or samples the solutions of `scope`.
pub(super) fn enumerate<P: Problem>(
    run: &Run<'_, P>,
    scope: &Scope<'_, P>,
    output: &Output<'_, P>,
) {
    if matches!(output.amount, Amount::Count | Amount::Sample(_)) {
        return tally::tally(run, scope, output);
    }
    let take = |moves: &[P::Move], end: &P::State| output.deliver(moves, end);
    if run.strategy() == Strategy::Restarts {
        return find(run, scope, &take);
    }
    let register = Register::for_scope(run, scope);
    walk_solutions(run, scope, output, &|| {
        let arrivals = Arrivals::new(register.as_ref(), run.problem.canonical_keys());
        skipping_lister(run.problem, scope.rules, scope.gate.clone(), arrivals, Box::new(take))
    });
}

/// Runs a listing or a count, whose solutions go to `output`.
fn walk_solutions<P: Problem>(
    run: &Run<'_, P>,
    scope: &Scope<'_, P>,
    output: &Output<'_, P>,
    hire: Hire<'_>,
) {
    let is_a_count = matches!(output.amount, Amount::Count | Amount::Sample(_));
    // A search that enters each state once is far smaller than the tree that probes see.
    let gauge = gauge(run, scope.gate.clone(), is_a_count && scope.gate.is_none())
        .filter(|_| scope.rules.repeats != Repeats::Once);
    run.note_cut(legs::walk_all(run, hire, gauge.as_ref(), &|part| part.count = output.count()));
}

/// What measures the share done of the paths that pass `gate`, if anybody is watching.
fn gauge<'a, P: Problem>(
    run: &'a Run<'a, P>,
    gate: Option<Arc<dyn Gate<P> + 'a>>,
    uses_symmetry: bool,
) -> Option<Gauge<'a>> {
    run.watch.is_observed().then(|| {
        let jobs = run
            .journal
            .as_ref()
            .and_then(|journal| journal.read(|part| [part.roots.clone(), part.open.clone()]));
        let jobs = jobs.unwrap_or_else(|| [vec![Job::WHOLE], vec![Job::WHOLE]]);
        Gauge::new(probes::prober(run, Turnstile(gate), uses_symmetry), jobs, run.watch.elapsed())
    })
}

/// The number of moves of some solution.
pub(super) fn find_length<P: Problem>(run: &Run<'_, P>) -> Option<usize> {
    let length = OnceLock::new();
    find(run, &Scope::whole(run, true), &|moves, _| {
        length.get_or_init(|| moves.len());
        ControlFlow::Break(())
    });
    length.into_inner()
}

/// Seeks one solution, with restarts if that is the strategy.
fn find<P: Problem>(run: &Run<'_, P>, scope: &Scope<'_, P>, take: &Taker<'_, P>) {
    let (problem, rules) = (run.problem, scope.rules);
    let register = Register::for_scope(run, scope);
    let hire = || {
        let arrivals = Arrivals::new(register.as_ref(), problem.canonical_keys());
        skipping_lister(problem, rules, scope.gate.clone(), arrivals, Box::new(take))
    };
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
    run.note_cut(
        Leg { hire_varied, ..Leg::new(run.crew, &run.watch, &hire) }.walk(vec![Job::WHOLE]).was_cut,
    );
}

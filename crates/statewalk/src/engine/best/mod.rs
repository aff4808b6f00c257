//! The search for the best solution: every strategy improves one shared [`Incumbent`].

mod agenda;
mod astar;
mod bidirectional;
mod costs;
mod fronts;
mod incumbent;
mod judge;
mod layer;
mod layered;
mod least_costs;
mod pass;
mod priced_gate;
mod queue;
mod shelves;
mod ties;
mod trail;

use std::collections::HashSet;

pub(crate) use costs::{Costs, Declared, Unit};
pub(super) use incumbent::Incumbent;
use least_costs::LeastCosts;
pub(super) use priced_gate::priced_gate;

use super::gate::Scope;
use super::output::Output;
use super::{Run, depth_first};
use crate::keys::Keys;
use crate::plan::{Space, Terms};
use crate::problem::Total;
use crate::{Amount, Objective, Part, Patience, Problem, Reason, Strategy, fail};

/// The engines for one way of pricing `P`, as values, so that a search need not name that way.
pub(crate) struct Optimizer<P: Problem> {
    pub terms: fn(&P) -> Terms,
    /// The total of a solution.
    pub objective: fn(&P, &[P::Move]) -> Objective,
    pub(super) optimize: for<'p> fn(&Run<'p, P>, &Output<'_, P>) -> Option<Scope<'p, P>>,
}

impl<P: Problem> Clone for Optimizer<P> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<P: Problem> Copy for Optimizer<P> {}

impl<P: Problem> Optimizer<P> {
    pub fn new<W: Costs<P>>() -> Self {
        Self { terms: W::terms, objective: objective::<P, W>, optimize: optimize::<P, W> }
    }
}

fn objective<P: Problem, W: Costs<P>>(problem: &P, moves: &[P::Move]) -> Objective {
    if W::ALWAYS_ONE {
        return Objective::Whole(moves.len() as i64);
    }
    let mut state = problem.start();
    let total = moves.iter().fold(W::Total::ZERO, |total, step| {
        let price = W::price(problem, &state, step);
        problem.apply(&mut state, step);
        total.plus(price)
    });
    total.objective()
}

/// Finds the optimum. Delivers the one solution wanted, or returns the scope of all that tie.
fn optimize<'p, P: Problem, W: Costs<P>>(
    run: &Run<'p, P>,
    output: &Output<'_, P>,
) -> Option<Scope<'p, P>> {
    let (problem, watch) = (run.problem, &run.watch);
    let incumbent = Incumbent::new(W::is_gain(problem), watch, run.options.observer.as_deref());
    // A problem may shape its tree by what it finds here, so a saved search gives it all the time.
    let own_start = W::prepare(problem, &Patience { watch, minds_time: run.journal.is_none() });
    let saved = run.open_journal(output);
    let saved_start = run
        .journal
        .as_ref()
        .and_then(|journal| Some(journal.replay(problem, saved.as_ref()?.best.as_ref()?)));
    for moves in saved_start
        .iter()
        .chain(&own_start)
        .chain(&run.starting_solution)
        .filter(|moves| moves.len() <= run.max_depth())
    {
        incumbent.offer(total_of::<P, W>(run, moves), |best| best.clone_from(moves));
    }
    incumbent.prove(W::outlook(problem, Total::ZERO, &problem.start()).unwrap_or(Total::MOST));

    match saved {
        Some(part) if part.is_finished => incumbent.prove(Total::MOST),
        Some(Part { bound: bound @ Some(_), .. }) => incumbent.prove(incumbent.total(bound)),
        _ => (),
    }

    let wants_one = output.amount == Amount::ONE;
    let mut least = None;
    if !wants_one {
        least = improve::<P, W, _>(run, &|| problem.keys(), &incumbent, true);
    } else if !incumbent.is_proved() && !run.is_only_dividing() {
        improve::<P, W, _>(run, &|| problem.canonical_keys(), &incumbent, false);
    }

    let is_proved = incumbent.is_proved() && (wants_one || !watch.is_over());
    if let Some(journal) = &run.journal {
        journal.update(run, false, |part| record_incumbent(run, &incumbent, part));
    }
    let (best, moves) = (incumbent.best(), incumbent.take_moves());
    let bound = if incumbent.is_proved() { best } else { incumbent.bound() };
    output.record_optimum(incumbent.objective(best), incumbent.objective(bound), is_proved);
    if !incumbent.is_found() {
        return None;
    }
    if run.offers.terms.is_unit {
        output.record_length(moves.len());
    }
    if is_proved && !wants_one {
        return Some(ties::scope::<P, W, _>(run, best, least));
    }
    if matches!(output.amount, Amount::UpTo(_) | Amount::All) {
        output.deliver_moves(&moves);
    }
    None
}

/// Puts the best solution so far and the proved bound into `part`.
pub(super) fn record_incumbent<P: Problem, T: Total>(
    run: &Run<'_, P>,
    incumbent: &Incumbent<'_, P::Move, T>,
    part: &mut Part,
) {
    let found = run.journal.as_ref().zip(incumbent.objective(incumbent.best()));
    part.best = found
        .map(|(journal, objective)| incumbent.with_moves(|moves| journal.best(objective, moves)));
    part.bound = incumbent.objective(incumbent.bound());
}

/// Runs the planned strategy. Returns the least totals of the states, if it stores them.
fn improve<'a, P: Problem, W: Costs<P>, K: Keys<P::State>>(
    run: &'a Run<'a, P>,
    keys: &dyn Fn() -> K,
    incumbent: &'a Incumbent<'a, P::Move, W::Total>,
    keeps_ties: bool,
) -> Option<LeastCosts<P::State, K, W::Total>> {
    let least = match run.strategy() {
        Strategy::Bidirectional if K::PRESENT => {
            bidirectional::search::<P, W>(run, incumbent);
            return None;
        }
        // The planner gives these only to problems with costs or an estimate.
        Strategy::AStar if !W::ALWAYS_ONE => {
            Some(astar::search::<P, W, K>(run, keys(), incumbent, keeps_ties))
        }
        Strategy::Layers | Strategy::Beam if !W::ALWAYS_ONE => {
            layered::search::<P, W, K>(run, keys, incumbent, keeps_ties)
        }
        _ => None,
    };
    let (watch, fallback) = (&run.watch, run.offers.fallback(run.strategy(), &run.options));
    if let Some(least) = least {
        if fallback.is_none() || !watch.was_stopped_by(Reason::Memory) {
            return Some(least);
        }
        least.free(watch);
        watch.revive();
    }
    fallback.into_iter().for_each(|fallback| run.change_strategy(fallback));
    depth_first::optimize::<P, W>(run, incumbent);
    None
}

/// The total of a starting solution, which must be one.
fn total_of<P: Problem, W: Costs<P>>(run: &Run<'_, P>, moves: &[P::Move]) -> W::Total {
    let (problem, keys) = (run.problem, run.problem.keys());
    let (mut state, mut total, mut seen) = (problem.start(), W::Total::ZERO, HashSet::new());
    let mut is_new = |state: &P::State| {
        run.offers.space == Space::Tree || seen.insert(keys.key(state).into_owned())
    };
    is_new(&state);
    for (number, step) in (1..).zip(moves) {
        let price = W::price(problem, &state, step);
        let may_go_on = run.options.past_goals || !problem.is_goal(&state);
        if !(may_go_on && problem.apply(&mut state, step) && is_new(&state)) {
            fail(format!(
                "move {number} of the starting solution is refused, repeats a state or follows a goal"
            ));
        }
        total = W::pay(problem, total, price);
    }
    if problem.is_goal(&state) {
        total
    } else {
        fail("the starting solution does not end at a goal")
    }
}

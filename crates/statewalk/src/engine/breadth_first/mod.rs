//! Breadth-first search: [`layers`] of states by distance, and the questions that they answer.

mod expander;
mod layers;
mod nodes;
mod seen;
mod shortest_paths;
mod sieve;
mod trace;

use std::sync::Arc;

use super::Run;
use super::gate::Scope;
use super::output::Output;
use crate::keys::Keys;
use crate::plan::{Memo, Repeats, Space};
use crate::{Amount, Problem, Which};
use layers::{Layers, Sought};
use shortest_paths::ShortestPaths;

/// The number of states at each distance.
pub(super) fn explore<P: Problem>(run: &Run<'_, P>) -> Vec<u64> {
    let mut layers = Layers::new(run, run.problem.keys(), Sought::Nothing);
    let mut depths = vec![1];
    // A problem may stop the search from inside a move, and the layers before that still count.
    run.watch.guard(|| {
        while layers.depth() < run.max_depth() && layers.advance(Sought::Nothing) {
            depths.push(layers.last().len() as u64);
        }
    });
    depths
}

/// Answers the question, or returns the scope of all the shortest solutions.
pub(super) fn solve<'p, P: Problem>(
    run: &Run<'p, P>,
    which: Which,
    output: &Output<'_, P>,
) -> Option<Scope<'p, P>> {
    let wants_shortest = which != Which::Any;
    if output.amount == Amount::ONE {
        trace_goals(
            run,
            &|| run.problem.canonical_keys(),
            Sought::FirstGoal,
            wants_shortest,
            output,
        );
    } else if run.offers.space == Space::Tree
        || (run.options.distinct && (!wants_shortest || output.amount == Amount::Count))
    {
        trace_goals(run, &|| run.problem.keys(), Sought::Goals, wants_shortest, output);
    } else {
        return all_shortest(run, output);
    }
    None
}

/// Delivers or counts one path to each goal state: of the nearest, or of all.
fn trace_goals<P: Problem, K: Keys<P::State>>(
    run: &Run<'_, P>,
    keys: &dyn Fn() -> K,
    sought: Sought,
    wants_shortest: bool,
    output: &Output<'_, P>,
) {
    let mut layers = Layers::new(run, keys(), sought);
    while advance_to_goals(run, &mut layers, sought, wants_shortest.then_some(output)) {
        let goals = layers.take_goals();
        if output.amount == Amount::Count {
            output.add(&goals.len().into());
        } else if !trace::paths_to(run, keys(), layers.nodes(), &goals, &|moves, end| {
            output.deliver(moves, end)
        }) {
            return;
        }
        if wants_shortest {
            return;
        }
    }
}

/// Adds layers until the last has goals that were not taken yet. Says whether it has.
fn advance_to_goals<P: Problem, K: Keys<P::State>>(
    run: &Run<'_, P>,
    layers: &mut Layers<'_, '_, P, K>,
    sought: Sought,
    proofs: Option<&Output<'_, P>>,
) -> bool {
    while !layers.has_goals() && layers.depth() < run.max_depth() && layers.advance(sought) {}
    if layers.has_goals() {
        proofs.inspect(|output| output.prove_shortest(layers.depth()));
        return true;
    }
    proofs.inspect(|output| output.prove_at_least(layers.depth() + 1));
    if layers.depth() == run.max_depth() {
        run.note_cut(layers.advance(Sought::FirstState));
    }
    false
}

fn all_shortest<'p, P: Problem>(run: &Run<'p, P>, output: &Output<'_, P>) -> Option<Scope<'p, P>> {
    let mut layers = Layers::new(run, run.problem.keys(), Sought::FirstGoal);
    advance_to_goals(run, &mut layers, Sought::FirstGoal, Some(output)).then_some(())?;
    let paths = ShortestPaths::new(run, run.problem.keys(), layers.into_nodes())?;
    if output.amount == Amount::Count {
        output.add(&paths.count());
        return None;
    }
    let mut scope = Scope::whole(run, false);
    if !run.options.distinct {
        // The gate admits each state at one depth only, so it leaves no cycles.
        (scope.rules.repeats, scope.memo) = (Repeats::Ignore, Memo::Always);
    }
    scope.gate = Some(Arc::new(paths));
    Some(scope)
}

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
use super::depth_first::{self, Filter, Rules};
use super::output::Output;
use crate::keys::Keys;
use crate::plan::{Repeats, Space};
use crate::{Amount, Problem, Which};
use layers::{Layers, Sought};
use shortest_paths::ShortestPaths;

/// The number of states at each distance.
pub(super) fn explore<P: Problem>(run: &Run<'_, P>) -> Vec<u64> {
    let mut layers = Layers::new(run, run.problem.keys(), Sought::Nothing);
    let mut depths = vec![1];
    while layers.depth() < run.max_depth() && layers.advance(Sought::Nothing) {
        depths.push(layers.last().len() as u64);
    }
    depths
}

pub(super) fn solve<P: Problem>(run: &Run<'_, P>, which: Which, output: &Output<'_, P>) {
    let one_path_per_state = run.options.distinct || run.offers.space == Space::Tree;
    let sought = if one_path_per_state && output.amount != Amount::ONE {
        Sought::Goals
    } else {
        Sought::FirstGoal
    };
    let wants_shortest = which != Which::Any;
    let mut layers = Layers::new(run, run.problem.keys(), sought);
    let prove = |length| {
        if wants_shortest {
            output.prove_at_least(length);
        }
    };
    while advance_to_goals(run, &mut layers, sought, &prove) {
        if wants_shortest {
            output.prove_shortest(layers.depth());
        }
        if !one_path_per_state && output.amount != Amount::ONE {
            return all_shortest(run, layers, output);
        }
        let goals = layers.take_goals();
        if output.amount == Amount::Count {
            output.add(&goals.len().into());
        } else if !trace::paths_to(run, layers.nodes(), &goals, &|moves, end| {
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
    prove_at_least: &dyn Fn(usize),
) -> bool {
    while !layers.has_goals() && layers.depth() < run.max_depth() && layers.advance(sought) {}
    if layers.has_goals() {
        return true;
    }
    prove_at_least(layers.depth() + 1);
    if layers.depth() == run.max_depth() {
        run.note_cut(layers.advance(Sought::FirstState));
    }
    false
}

fn all_shortest<P: Problem, K: Keys<P::State>>(
    run: &Run<'_, P>,
    layers: Layers<'_, '_, P, K>,
    output: &Output<'_, P>,
) {
    let Some(paths) = ShortestPaths::new(run, run.problem.keys(), layers.into_nodes()) else {
        return;
    };
    if output.amount == Amount::Count {
        return output.add(&paths.count());
    }
    let (rules, filter) = confine(run, paths);
    depth_first::list(run, run.crew, rules, Some(filter), &|moves, end| output.deliver(moves, end));
}

/// Rules and a filter that keep depth-first search to the shortest solutions, if there are any.
pub(super) fn confine_to_shortest<'p, P: Problem>(
    run: &Run<'p, P>,
) -> Option<(Rules, Filter<'p, P>)> {
    let mut layers = Layers::new(run, run.problem.keys(), Sought::FirstGoal);
    advance_to_goals(run, &mut layers, Sought::FirstGoal, &|_| ()).then_some(())?;
    Some(confine(run, ShortestPaths::new(run, run.problem.keys(), layers.into_nodes())?))
}

fn confine<'p, P: Problem, K: Keys<P::State> + 'p>(
    run: &Run<'p, P>,
    paths: ShortestPaths<'p, P, K>,
) -> (Rules, Filter<'p, P>) {
    let repeats = if run.options.distinct { Repeats::Once } else { Repeats::Ignore };
    let rules = Rules { repeats, max_depth: paths.length(), ..Rules::new(run, false) };
    (rules, Arc::new(move |state, depth| paths.passes(state, depth)))
}

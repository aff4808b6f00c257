//! Layer-by-layer search: dynamic programming, or beam search if layers are cut to a width.
//!
//! Guarantee: a pass proves that nothing beats the incumbent, unless through a state that it cut.
//!
//! Precondition: keys are complete or the space is a tree, and with gains it has no cycles.

use super::judge::Judge;
use super::layer::Weeding;
use super::least_costs::LeastCosts;
use super::pass::Pass;
use super::{Costs, Incumbent};
use crate::dominance::Dominance;
use crate::engine::Run;
use crate::keys::Keys;
use crate::plan::Space;
use crate::{Problem, Strategy};

/// If no two of this many children have met in the narrow passes, the space is taken for a tree.
const UNMERGED: usize = 1 << 15;

/// Makes a pass at ever greater widths until one proves the incumbent best or a limit strikes.
///
/// With `keeps_ties`, the result then has the least total of each state on any best solution.
/// There is no result if it gives up for the planner's fallback, since paths do not meet.
pub(super) fn search<'a, P: Problem, W: Costs<P>, K: Keys<P::State>>(
    run: &'a Run<'a, P>,
    keys: &dyn Fn() -> K,
    incumbent: &'a Incumbent<'a, P::Move, W::Total>,
    keeps_ties: bool,
) -> Option<LeastCosts<P::State, K, W::Total>> {
    let (space, watch) = (run.offers.space, &run.watch);
    // Without ranks a state can turn up in many layers, and is worth expanding only if it is cheaper.
    let remembers = space.merges() && (keeps_ties || space == Space::Cyclic);
    // Narrow passes find a solution that lets the whole one skip much.
    let powers = if run.strategy() == Strategy::Beam {
        (0..usize::BITS).step_by(1)
    } else {
        (4..13).step_by(4)
    };
    let mut widths = powers.map(|power| 1 << power);
    let mut may_give_up = run.offers.fallback(run.strategy(), &run.options).is_some();
    loop {
        let mut least = LeastCosts::new(keys(), remembers, watch);
        let dominance = W::dominance(run.problem);
        let weeding = match space.merges() {
            _ if dominance.resource_count() > 0 && !keeps_ties => Weeding::ByDominance(dominance),
            true => Weeding::ByKey(keys()),
            false => Weeding::None,
        };
        let judge = Judge::<P, W>::new(run, incumbent, keeps_ties);
        let mut pass = Pass::new(run, judge, weeding, widths.next().unwrap_or(usize::MAX));
        let least_cut = pass.sweep(&mut least);
        may_give_up &= pass.states == pass.children;
        let gives_up = may_give_up && pass.children >= UNMERGED;
        pass.finish();
        let Some(least_cut) = least_cut.filter(|_| !watch.is_over()) else { return Some(least) };
        incumbent.prove(least_cut);
        if if keeps_ties { least_cut >= incumbent.cutoff(true) } else { incumbent.is_proved() } {
            return Some(least);
        }
        least.free(watch);
        if gives_up {
            return None;
        }
    }
}

//! The gate that admits only the best solutions, once their total is known.

use super::least_costs::LeastCosts;
use super::{Costs, priced_gate};
use crate::Problem;
use crate::engine::Run;
use crate::engine::gate::Scope;
use crate::keys::Keys;
use crate::plan::{Memo, Repeats, Space};
use crate::problem::Total;

/// The solutions that tie with `best`.
///
/// Given the `least` totals, a move is admitted only if it is on a cheapest path to its state. That
/// does not depend on the path, so the shortcuts for a whole space hold behind the gate too.
pub(super) fn scope<'p, P: Problem, W: Costs<P>, K: Keys<P::State> + 'p>(
    run: &Run<'p, P>,
    best: W::Total,
    least: Option<LeastCosts<P::State, K, W::Total>>,
) -> Scope<'p, P> {
    let mut scope = Scope::whole(run, false);
    let least = least.filter(|_| run.offers.space.merges());
    if least.is_none() {
        scope.memo = Memo::Never;
        if run.offers.space == Space::Cyclic {
            scope.rules.repeats = Repeats::NotOnPath;
        }
    } else if scope.rules.repeats == Repeats::Ignore {
        // Most cheapest paths lead to no best goal.
        scope.rules.repeats = Repeats::NotOnPathOrBlocked;
        scope.memo = Memo::UnlessBlocked;
    }
    let cutoff = best.above_ties();
    // Two paths to a state tie if they differ by less than this.
    let slack = cutoff.plus_bound(best.negated());
    let problem = run.problem;
    let is_cheapest = move |state: &P::State, spent: W::Total| {
        least.as_ref().is_none_or(|least| match least.get(state) {
            Some(least) => spent < least.plus_bound(slack).greater(least.above_ties()),
            // A search by layers records only the states that it expands.
            None => problem.is_goal(state) && spent < cutoff,
        })
    };
    scope.gate = Some(priced_gate::<P, W>(problem, move || cutoff, is_cheapest));
    scope
}

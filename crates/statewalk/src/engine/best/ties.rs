//! The gate that admits only the best solutions, once their total is known.

use std::marker::PhantomData;
use std::sync::Arc;

use super::Costs;
use super::least_costs::LeastCosts;
use crate::Problem;
use crate::engine::Run;
use crate::engine::gate::{Gate, Scope};
use crate::keys::Keys;
use crate::plan::{Memo, Repeats, Space};
use crate::problem::Total;

struct Ties<'p, P: Problem, W: Costs<P>, K: Keys<P::State>> {
    problem: &'p P,
    cutoff: W::Total,
    /// Two paths to a state tie if they differ by less than this.
    slack: W::Total,
    least: Option<LeastCosts<P::State, K, W::Total>>,
    costs: PhantomData<W>,
}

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
    let slack = cutoff.plus_bound(best.negated());
    scope.gate = Some(Arc::new(Ties::<P, W, K> {
        problem: run.problem,
        cutoff,
        slack,
        least,
        costs: PhantomData,
    }));
    scope
}

impl<P: Problem, W: Costs<P>, K: Keys<P::State>> Gate<P> for Ties<'_, P, W, K> {
    fn nothing(&self) -> u64 {
        W::Total::ZERO.to_ordered()
    }

    fn price(&self, state: &P::State, step: &P::Move) -> u64 {
        W::price(self.problem, state, step).to_ordered()
    }

    fn admit(&self, spent: u64, price: u64, state: &P::State, _: usize) -> Option<u64> {
        let spent = W::pay(self.problem, Total::from_ordered(spent), Total::from_ordered(price));
        let is_cheapest = self.least.as_ref().is_none_or(|least| match least.get(state) {
            Some(least) => spent < least.plus_bound(self.slack).greater(least.above_ties()),
            // A search by layers records only the states that it expands.
            None => self.problem.is_goal(state) && spent < self.cutoff,
        });
        (is_cheapest && W::outlook(self.problem, spent, state)? < self.cutoff)
            .then(|| spent.to_ordered())
    }

    fn accepts(&self, spent: u64) -> bool {
        W::Total::from_ordered(spent) < self.cutoff
    }
}

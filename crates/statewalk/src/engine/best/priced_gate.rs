//! The gate that lets paths through by what they cost.

use std::marker::PhantomData;
use std::sync::Arc;

use super::Costs;
use crate::Problem;
use crate::engine::gate::Gate;
use crate::problem::Total;

struct PricedGate<'p, P, W, C, A> {
    problem: &'p P,
    cutoff: C,
    allows: A,
    costs: PhantomData<W>,
}

/// Admits a state if its outlook is below `cutoff`, and `allows` takes what was spent on the way.
pub(in crate::engine) fn priced_gate<'p, P: Problem, W: Costs<P>>(
    problem: &'p P,
    cutoff: impl Fn() -> W::Total + 'p,
    allows: impl Fn(&P::State, W::Total) -> bool + 'p,
) -> Arc<dyn Gate<P> + 'p> {
    Arc::new(PricedGate { problem, cutoff, allows, costs: PhantomData::<W> })
}

impl<P: Problem, W: Costs<P>, C: Fn() -> W::Total, A: Fn(&P::State, W::Total) -> bool> Gate<P>
    for PricedGate<'_, P, W, C, A>
{
    fn nothing(&self) -> u64 {
        W::Total::ZERO.to_ordered()
    }

    fn price(&self, state: &P::State, step: &P::Move) -> u64 {
        W::price(self.problem, state, step).to_ordered()
    }

    fn admit(&self, spent: u64, price: u64, state: &P::State, _: usize) -> Option<u64> {
        let spent = W::pay(self.problem, Total::from_ordered(spent), Total::from_ordered(price));
        ((self.allows)(state, spent) && W::outlook(self.problem, spent, state)? < (self.cutoff)())
            .then(|| spent.to_ordered())
    }

    fn accepts(&self, spent: u64) -> bool {
        W::Total::from_ordered(spent) < (self.cutoff)()
    }
}

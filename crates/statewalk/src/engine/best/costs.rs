//! A problem's costs as the engines see them: a total to be made least.

use std::ops::ControlFlow;

use crate::dominance::{self, Dominance};
use crate::plan::Terms;
use crate::problem::{Total, for_each_child};
use crate::{Cost, Estimate, Patience, Problem, Sense, Weighted, fail};

/// A way to price the moves of `P`. Gains are negative costs.
pub(crate) trait Costs<P: Problem>: 'static {
    type Total: Total;
    const ALWAYS_ONE: bool = false;

    fn terms(problem: &P) -> Terms;
    fn is_gain(problem: &P) -> bool;
    /// What the problem says of a move, which may yet be refused.
    fn price(problem: &P, state: &P::State, step: &P::Move) -> Self::Total;
    /// The least that can still be paid, or `None` at a dead end.
    fn bound(problem: &P, state: &P::State) -> Option<Self::Total>;
    /// Shows `visit` each child after its move's position and before its price.
    fn successors(
        problem: &P,
        state: &P::State,
        visit: impl FnMut(usize, &P::State, Self::Total) -> ControlFlow<()>,
    ) -> ControlFlow<()>;
    fn dominance(problem: &P) -> impl Dominance<P::State>;
    /// Gets the problem ready, and returns its starting solution.
    fn prepare(problem: &P, patience: &Patience<'_>) -> Option<Vec<P::Move>>;

    #[inline(always)]
    fn note_cut(_problem: &P, _state: &P::State) {}

    /// The total after an accepted move of this `price`.
    #[inline(always)]
    fn pay(problem: &P, spent: Self::Total, price: Self::Total) -> Self::Total {
        if Self::is_gain(problem) {
            return spent.plus(price.negated());
        }
        if price < Self::Total::ZERO {
            negative(price);
        }
        spent.plus_natural(price)
    }

    /// The least total of any solution through `state`, or `None` at a dead end.
    #[inline(always)]
    fn outlook(problem: &P, spent: Self::Total, state: &P::State) -> Option<Self::Total> {
        let bound = Self::bound(problem, state)?;
        Some(match Self::is_gain(problem) {
            false => spent.plus_natural_bound(bound),
            true if bound == Self::Total::LEAST => bound,
            true => spent.plus_bound(bound),
        })
    }
}

#[cold]
fn negative(price: impl Total) -> ! {
    fail(format!(
        "a move has the negative cost {}, so no least cost can be proved",
        price.objective()
    ))
}

/// Each move costs 1.
pub(crate) struct Unit;

impl<P: Problem> Costs<P> for Unit {
    type Total = i64;
    const ALWAYS_ONE: bool = true;

    fn terms(_: &P) -> Terms {
        Terms::UNIT
    }

    fn is_gain(_: &P) -> bool {
        false
    }

    fn price(_: &P, _: &P::State, _: &P::Move) -> i64 {
        1
    }

    fn bound(_: &P, _: &P::State) -> Option<i64> {
        Some(0)
    }

    #[inline(always)]
    fn successors(
        problem: &P,
        state: &P::State,
        mut visit: impl FnMut(usize, &P::State, i64) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        for_each_child(problem, state, |position, _, child| visit(position, child, 1))
    }

    fn dominance(_: &P) -> impl Dominance<P::State> {
        dominance::none()
    }

    fn prepare(_: &P, _: &Patience<'_>) -> Option<Vec<P::Move>> {
        None
    }
}

/// The costs of a [`Weighted`] problem.
pub(crate) struct Declared;

impl<P: Weighted> Costs<P> for Declared {
    type Total = <P::Cost as Cost>::Total;

    fn terms(problem: &P) -> Terms {
        let is_gain = Self::is_gain(problem);
        let is_unit = problem.has_unit_costs() && !is_gain;
        Terms {
            is_gain,
            is_unit,
            is_blind: is_unit && matches!(problem.estimate(&problem.start()), Estimate::Unknown),
            repeats_are_rare: problem.repeats_are_rare(),
            has_dominance: problem.dominance().resource_count() > 0,
        }
    }

    #[inline(always)]
    fn is_gain(problem: &P) -> bool {
        problem.sense() == Sense::MostGain
    }

    #[inline(always)]
    fn price(problem: &P, state: &P::State, step: &P::Move) -> Self::Total {
        problem.cost(state, step).total()
    }

    #[inline(always)]
    fn bound(problem: &P, state: &P::State) -> Option<Self::Total> {
        Some(match (problem.estimate(state), Self::is_gain(problem)) {
            (Estimate::DeadEnd, _) => return None,
            (Estimate::Unknown, true) => Total::LEAST,
            (Estimate::Unknown, false) => Total::ZERO,
            (Estimate::Bound(most), true) => most.total().negated(),
            (Estimate::Bound(least), false) => least.total().greater(Total::ZERO),
        })
    }

    #[inline(always)]
    fn successors(
        problem: &P,
        state: &P::State,
        mut visit: impl FnMut(usize, &P::State, Self::Total) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        problem.costed_successors(
            state,
            #[inline(always)]
            |position, child, cost| visit(position, child, cost.total()),
        )
    }

    #[inline(always)]
    fn note_cut(problem: &P, state: &P::State) {
        problem.note_cut(state);
    }

    fn dominance(problem: &P) -> impl Dominance<P::State> {
        problem.dominance()
    }

    fn prepare(problem: &P, patience: &Patience<'_>) -> Option<Vec<P::Move>> {
        problem.prepare(patience);
        problem.starting_solution(patience)
    }
}

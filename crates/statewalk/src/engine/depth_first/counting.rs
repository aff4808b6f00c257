//! The policy that counts solutions one by one, or a subtree at a time in lock step.

use std::ops::ControlFlow;

use super::lockstep::Lockstep;
use super::policy::Policy;
use super::walk_solutions;
use super::walker::{Rules, walker};
use crate::Problem;
use crate::engine::Run;
use crate::engine::gate::Scope;
use crate::engine::output::Output;
use crate::plan::Repeats;

pub(super) fn count<P: Problem>(run: &Run<'_, P>, scope: &Scope<'_, P>, output: &Output<'_, P>) {
    let (problem, rules) = (run.problem, scope.rules);
    let moves_from = |state: &P::State| problem.moves(state);
    let hire = || {
        let lockstep = lockstep(problem, moves_from, rules);
        let uses_symmetry = rules.repeats != Repeats::Once;
        walker(
            problem,
            moves_from,
            rules,
            Counting { problem, output, uses_symmetry, lockstep, count: 0 },
        )
    };
    walk_solutions(run, scope, output, &hire);
}

/// The lock-step kernel, if the rules leave the space a plain tree.
pub(super) fn lockstep<P: Problem, F: Fn(&P::State) -> I + Copy, I: Iterator<Item = P::Move>>(
    problem: &P,
    moves_from: F,
    rules: Rules,
) -> Option<Lockstep<'_, P, F, I>> {
    let is_plain_tree = rules.repeats == Repeats::Ignore && rules.max_depth == usize::MAX;
    is_plain_tree.then(|| Lockstep::new(problem, moves_from, rules.past_goals))
}

/// For how many moves `step` stands on a path of this `weight`, or `None` if another stands for it.
#[inline(always)]
pub(super) fn symmetric_weight<P: Problem>(
    problem: &P,
    uses_symmetry: bool,
    weight: u64,
    state: &P::State,
    step: &P::Move,
) -> Option<u64> {
    let multiplicity = problem.multiplicity(state, step);
    // Where a product could overflow, symmetry is ignored, which is always sound.
    if multiplicity == 1 || !uses_symmetry || weight >> 32 != 0 {
        return Some(1);
    }
    (multiplicity != 0).then_some(multiplicity.into())
}

struct Counting<'a, 'o, P: Problem, F, I> {
    problem: &'a P,
    output: &'a Output<'o, P>,
    uses_symmetry: bool,
    lockstep: Option<Lockstep<'a, P, F, I>>,
    /// In this slice. A weight has 64 bits and a slice far fewer than 2^64 nodes.
    count: u128,
}

impl<P: Problem, F: Fn(&P::State) -> I + Copy, I: Iterator<Item = P::Move>> Policy<P>
    for Counting<'_, '_, P, F, I>
{
    /// The number of symmetric paths that this one stands for.
    type Carried = u64;
    const IS_HOT: bool = true;

    fn at_start(&mut self) -> u64 {
        1
    }

    #[inline(always)]
    fn follow(&mut self, weight: u64, state: &P::State, step: &P::Move) -> Option<u64> {
        Some(weight * symmetric_weight(self.problem, self.uses_symmetry, weight, state, step)?)
    }

    #[inline(always)]
    fn goal<'a>(
        &mut self,
        weight: u64,
        _: impl Iterator<Item = &'a P::Move>,
        _: &P::State,
    ) -> ControlFlow<()>
    where
        P::Move: 'a,
    {
        self.count += u128::from(weight);
        ControlFlow::Continue(())
    }

    #[inline(always)]
    fn shortcut(
        &mut self,
        weight: u64,
        state: &P::State,
        depth: usize,
        most_nodes: u64,
    ) -> Option<u64> {
        if !Lockstep::<P, F, I>::SUITS {
            return None;
        }
        let subtree = self.lockstep.as_mut()?.try_count(state, depth, most_nodes)?;
        self.count += u128::from(weight) * u128::from(subtree.solutions);
        Some(subtree.nodes)
    }

    fn settle(&mut self, nodes: u64) {
        if let Some(lockstep) = &mut self.lockstep {
            lockstep.earn(nodes);
        }
        if self.count > 0 {
            self.output.add(&std::mem::take(&mut self.count).into());
        }
    }
}

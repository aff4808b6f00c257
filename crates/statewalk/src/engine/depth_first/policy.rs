//! What a question adds to the depth-first loop.

use std::ops::ControlFlow;

use crate::Problem;

/// The hooks of the depth-first loop, in the order that it calls them for each move.
pub(super) trait Policy<P: Problem> {
    /// What is carried down a path, such as the number of symmetric paths that it stands for.
    type Carried: Copy;

    /// Whether goals are looked for at all.
    const SEEKS_GOALS: bool = true;

    /// Whether [`goal`](Self::goal) ever breaks.
    const PAUSES: bool = false;

    /// What the empty path carries.
    fn at_start(&self) -> Self::Carried;

    /// What the path carries after `step` from `state`, or `None` to skip the move.
    #[inline(always)]
    fn follow(
        &mut self,
        carried: Self::Carried,
        _state: &P::State,
        _step: &P::Move,
    ) -> Option<Self::Carried> {
        Some(carried)
    }

    /// Whether to consider the state that `depth` moves have led to.
    #[inline(always)]
    fn admit(&mut self, _carried: Self::Carried, _state: &P::State, _depth: usize) -> bool {
        true
    }

    /// Takes a solution. Breaking pauses the loop.
    fn goal<'a>(
        &mut self,
        carried: Self::Carried,
        moves: impl Iterator<Item = &'a P::Move>,
        state: &P::State,
    ) -> ControlFlow<()>
    where
        P::Move: 'a;

    /// Deals with everything below `state` some other way, and returns the nodes that took.
    #[inline(always)]
    fn shortcut(
        &mut self,
        _carried: Self::Carried,
        _state: &P::State,
        _depth: usize,
        _most_nodes: u64,
    ) -> Option<u64> {
        None
    }

    /// Called between slices, to publish what was gathered in `nodes` nodes.
    fn settle(&mut self, _nodes: u64) {}
}

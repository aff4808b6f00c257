//! What a question adds to the depth-first loop.

use std::ops::ControlFlow;

use crate::Problem;

/// The hooks of the depth-first loop, in the order that it calls them for each move.
pub(super) trait Policy<P: Problem> {
    /// What is carried down a path, such as its cost.
    type Carried: Copy;

    /// Whether [`goal`](Self::goal) ever breaks.
    const PAUSES: bool = false;

    /// Whether the loop is worth compiling twice, to use the newest instructions.
    const IS_HOT: bool = false;

    /// Begins a job. Returns what the empty path carries.
    fn at_start(&mut self) -> Self::Carried;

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

    /// What it carries once the move is made, or `None` to refuse the state at `depth`.
    ///
    /// If states are blocked or entered only once, a refusal must hold for every path.
    #[inline(always)]
    fn admit(
        &mut self,
        carried: Self::Carried,
        _state: &P::State,
        _depth: usize,
    ) -> Option<Self::Carried> {
        Some(carried)
    }

    /// The state at `depth` was refused for its mark or its depth.
    #[inline(always)]
    fn note_blocked(&mut self, _depth: usize) {}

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

    /// The moves from the state at `depth` are about to be tried. Returns what they start from.
    #[inline(always)]
    fn descend(&mut self, carried: Self::Carried, _depth: usize) -> Self::Carried {
        carried
    }

    /// The states of the path down to `depth` had some of their moves tried before this job began.
    fn note_resumed(&mut self, _depth: usize) {}

    /// All the moves from `state` were tried in this job. Says whether it must not be blocked.
    #[inline(always)]
    fn leave(&mut self, _state: &P::State, _depth: usize) -> bool {
        false
    }

    /// Called between slices, to publish what was gathered in `nodes` nodes.
    fn settle(&mut self, _nodes: u64) {}

    fn bytes(&self) -> usize {
        0
    }
}

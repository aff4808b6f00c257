//! A path from the start to a goal.

use std::borrow::Cow;
use std::fmt;

use crate::{Problem, fail};

/// The moves from the start to a goal, and the states that they pass through.
pub struct Solution<'a, P: Problem> {
    problem: &'a P,
    moves: Cow<'a, [P::Move]>,
    end: Cow<'a, P::State>,
}

impl<'a, P: Problem> Solution<'a, P> {
    pub(crate) fn borrowed(problem: &'a P, moves: &'a [P::Move], end: &'a P::State) -> Self {
        Self { problem, moves: Cow::Borrowed(moves), end: Cow::Borrowed(end) }
    }

    pub(crate) fn owned(problem: &'a P, moves: Vec<P::Move>, end: P::State) -> Self {
        Self { problem, moves: Cow::Owned(moves), end: Cow::Owned(end) }
    }

    /// The path whose moves have these `names`. If there is none, that is a fault of the problem.
    pub(crate) fn named(
        problem: &'a P,
        names: &[String],
        name: &dyn Fn(&P::Move) -> String,
    ) -> Self {
        let mut state = problem.start();
        let make = |wanted: &String| {
            let step = problem.moves(&state).find(|step| name(step) == *wanted);
            step.filter(|step| problem.apply(&mut state, step)).unwrap_or_else(|| {
                fail(format!("the saved solution has the move {wanted}, which cannot be made"))
            })
        };
        let moves = names.iter().map(make).collect();
        Self::owned(problem, moves, state)
    }

    /// The moves, in order. There are none if the start is a goal.
    pub fn moves(&self) -> &[P::Move] {
        &self.moves
    }

    /// The goal state that the moves lead to.
    pub fn end(&self) -> &P::State {
        &self.end
    }

    /// The start and the state after each move, made by replaying the moves.
    pub fn states(&self) -> impl Iterator<Item = P::State> {
        let start = self.problem.start();
        std::iter::once(start.clone()).chain(self.moves.iter().scan(start, |state, step| {
            self.problem.apply(state, step);
            Some(state.clone())
        }))
    }
}

impl<P: Problem> Clone for Solution<'_, P> {
    fn clone(&self) -> Self {
        Self { problem: self.problem, moves: self.moves.clone(), end: self.end.clone() }
    }
}

impl<P: Problem<Move: fmt::Debug>> fmt::Debug for Solution<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Solution").field(&self.moves).finish()
    }
}

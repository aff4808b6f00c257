//! A state with all that its path means for the moves from it, for looking at a tree from outside
//! the depth-first loop.

use std::ops::ControlFlow;

use super::Run;
use crate::Problem;
use crate::keys::Keys;
use crate::plan::Space;
use crate::problem::for_each_child;

pub(super) struct Spot<S, Key> {
    pub state: S,
    /// The position of each move that led here.
    pub path: Vec<usize>,
    /// The keys of the path, where it could cross itself.
    keys: Vec<Key>,
}

/// A move from a spot that the rules allow.
pub(super) struct Child<'a, P: Problem> {
    pub position: usize,
    pub step: &'a P::Move,
    pub state: &'a P::State,
}

impl<S: Clone, Key: Clone + Eq> Spot<S, Key> {
    pub fn start<P: Problem<State = S>>(run: &Run<'_, P>, keys: &impl Keys<S, Key = Key>) -> Self {
        let state = run.problem.start();
        let may_cross = matches!(run.offers.space, Space::Cyclic | Space::Paths);
        Self {
            keys: Vec::from_iter(may_cross.then(|| keys.key(&state).into_owned())),
            state,
            path: Vec::new(),
        }
    }

    /// Whether paths may go on from here.
    pub fn goes_on<P: Problem<State = S>>(&self, run: &Run<'_, P>) -> bool {
        self.path.len() < run.max_depth()
            && (run.options.past_goals || !run.problem.is_goal(&self.state))
    }

    /// Shows `visit` each child that is not on the path. Breaks at the position where `visit` does.
    pub fn children<P: Problem<State = S>>(
        &self,
        run: &Run<'_, P>,
        keys: &impl Keys<S, Key = Key>,
        visit: &mut dyn FnMut(Child<'_, P>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        for_each_child(run.problem, &self.state, |position, step, state| {
            match self.keys.is_empty() || !self.keys.contains(&keys.key(state)) {
                true => visit(Child { position, step, state }),
                false => ControlFlow::Continue(()),
            }
        })
    }

    pub fn go_to<P: Problem<State = S>>(
        &self,
        keys: &impl Keys<S, Key = Key>,
        child: &Child<'_, P>,
    ) -> Self {
        let own_key = (!self.keys.is_empty()).then(|| keys.key(child.state).into_owned());
        let path = [&self.path[..], &[child.position]].concat();
        Self {
            state: child.state.clone(),
            path,
            keys: self.keys.iter().cloned().chain(own_key).collect(),
        }
    }
}

//! The states along the current path: one copy for each depth, or one state changed in place.

use crate::Problem;

pub(super) struct States<P: Problem> {
    /// The start, or in place the current state.
    start: P::State,
    /// The state at each depth. Those past the current depth are kept for their buffers.
    copies: Vec<P::State>,
}

impl<P: Problem> States<P> {
    pub fn new(problem: &P) -> Self {
        let start = problem.start();
        let copies = if P::IN_PLACE { Vec::new() } else { vec![start.clone()] };
        Self { start, copies }
    }

    /// The current state, which is at `depth`.
    #[inline(always)]
    pub fn at(&self, depth: usize) -> &P::State {
        if P::IN_PLACE { &self.start } else { &self.copies[depth] }
    }

    /// Tries `step` from the current state, which is at `depth`.
    #[inline(always)]
    pub fn apply(&mut self, problem: &P, depth: usize, step: &P::Move) -> bool {
        if P::IN_PLACE {
            return problem.apply(&mut self.start, step);
        }
        if depth + 1 >= self.copies.len() {
            self.lengthen();
        }
        let [parent, child] = &mut self.copies[depth..depth + 2] else { unreachable!() };
        child.clone_from(parent);
        problem.apply(child, step)
    }

    #[cold]
    fn lengthen(&mut self) {
        self.copies.push(self.start.clone());
    }

    #[inline(always)]
    pub fn undo(&mut self, problem: &P, step: &P::Move) {
        if P::IN_PLACE {
            problem.undo(&mut self.start, step);
        }
    }

    pub fn bytes(&self) -> usize {
        size_of_val::<[_]>(&self.copies)
    }
}

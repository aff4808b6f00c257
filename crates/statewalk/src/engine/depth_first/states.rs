//! The states along the current path: one copy for each depth, or one state changed in place.

use std::mem::needs_drop;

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

    /// Tries the moves that `next` gives from the current state, which is at `depth`, until one is
    /// accepted and leads to a state that is `wanted`. That state becomes the current one.
    #[inline(always)]
    pub fn advance<T>(
        &mut self,
        problem: &P,
        depth: usize,
        mut next: impl FnMut(&P::State) -> Option<(P::Move, T)>,
        wanted: impl Fn(&P::State) -> bool,
    ) -> Option<(P::Move, T)> {
        if P::IN_PLACE {
            let state = &mut self.start;
            loop {
                let (step, extra) = next(state)?;
                if problem.apply(state, &step) {
                    if wanted(state) {
                        return Some((step, extra));
                    }
                    problem.undo(state, &step);
                }
            }
        }
        let [parent, slot, ..] = self.pair_at(depth) else { unreachable!() };
        loop {
            let (step, extra) = next(parent)?;
            // A small state is tried in registers; another in its slot, whose buffers are reused.
            if size_of::<P::State>() <= 64 && !needs_drop::<P::State>() {
                let mut child = parent.clone();
                if problem.apply(&mut child, &step) && wanted(&child) {
                    *slot = child;
                    return Some((step, extra));
                }
            } else {
                slot.clone_from(parent);
                if problem.apply(slot, &step) && wanted(slot) {
                    return Some((step, extra));
                }
            }
        }
    }

    #[inline(always)]
    fn pair_at(&mut self, depth: usize) -> &mut [P::State] {
        while depth + 2 > self.copies.len() {
            self.lengthen();
        }
        &mut self.copies[depth..depth + 2]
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

//! The states along the current path: one copy for each depth, or one state changed in place.

use std::mem::needs_drop;

use crate::Problem;

/// Offers moves, and judges the states that they lead to.
pub(super) trait Chooser<P: Problem> {
    type Carried;
    fn next(&mut self, state: &P::State) -> Option<(P::Move, Self::Carried)>;
    fn want(&mut self, carried: Self::Carried, child: &P::State) -> Option<Self::Carried>;
}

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

    /// Tries the moves that `chooser` gives from the current state, which is at `depth`, until one
    /// leads to a state that it wants. That state becomes the current one.
    #[inline(always)]
    pub fn advance<C: Chooser<P>>(
        &mut self,
        problem: &P,
        depth: usize,
        mut chooser: C,
    ) -> Option<(P::Move, C::Carried)> {
        if P::IN_PLACE {
            let state = &mut self.start;
            loop {
                let (step, carried) = chooser.next(state)?;
                if problem.apply(state, &step) {
                    if let Some(carried) = chooser.want(carried, state) {
                        return Some((step, carried));
                    }
                    problem.undo(state, &step);
                }
            }
        }
        let [parent, slot, ..] = self.pair_at(depth) else { unreachable!() };
        loop {
            let (step, carried) = chooser.next(parent)?;
            // A small state is tried in registers; another in its slot, whose buffers are reused.
            if size_of::<P::State>() <= 64 && !needs_drop::<P::State>() {
                let mut child = parent.clone();
                if problem.apply(&mut child, &step)
                    && let Some(carried) = chooser.want(carried, &child)
                {
                    *slot = child;
                    return Some((step, carried));
                }
            } else {
                slot.clone_from(parent);
                if problem.apply(slot, &step)
                    && let Some(carried) = chooser.want(carried, slot)
                {
                    return Some((step, carried));
                }
            }
        }
    }

    /// Makes a move that is known to be accepted. Says whether it was.
    pub fn retake(&mut self, problem: &P, depth: usize, step: &P::Move) -> bool {
        if P::IN_PLACE {
            return problem.apply(&mut self.start, step);
        }
        let [parent, slot, ..] = self.pair_at(depth) else { unreachable!() };
        slot.clone_from(parent);
        problem.apply(slot, step)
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

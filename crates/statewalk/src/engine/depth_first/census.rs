//! The policy that counts a tree's states at each depth.

use std::ops::ControlFlow;
use std::sync::Mutex;

use super::jobs;
use super::policy::Policy;
use super::walker::{Rules, walker};
use crate::Problem;
use crate::engine::Run;
use crate::runtime::lock;

/// The number of states at each depth, where each path has a state of its own.
pub(in crate::engine) fn explore<P: Problem>(run: &Run<'_, P>) -> Vec<u64> {
    let (problem, rules) = (run.problem, Rules::new(run, false));
    let total = Mutex::new(Vec::new());
    let hire = || {
        walker(
            problem,
            |state| problem.moves(state),
            rules,
            Census { own: Vec::new(), total: &total },
        )
    };
    jobs::share(run.crew, &run.watch, &hire, None);
    std::mem::take(&mut lock(&total))
}

struct Census<'a> {
    own: Vec<u64>,
    total: &'a Mutex<Vec<u64>>,
}

impl<P: Problem> Policy<P> for Census<'_> {
    type Carried = ();
    const SEEKS_GOALS: bool = false;

    fn at_start(&mut self) {}

    #[inline(always)]
    fn shortcut(&mut self, (): (), _: &P::State, depth: usize, _: u64) -> Option<u64> {
        if depth >= self.own.len() {
            self.own.resize(depth + 1, 0);
        }
        self.own[depth] += 1;
        None
    }

    fn goal<'a>(
        &mut self,
        (): (),
        _: impl Iterator<Item = &'a P::Move>,
        _: &P::State,
    ) -> ControlFlow<()>
    where
        P::Move: 'a,
    {
        ControlFlow::Continue(())
    }
}

impl Drop for Census<'_> {
    fn drop(&mut self) {
        let mut total = lock(self.total);
        let depths = total.len().max(self.own.len());
        total.resize(depths, 0);
        total.iter_mut().zip(&self.own).for_each(|(total, own)| *total += own);
    }
}

//! Counts a tree's states at each depth.

use std::cell::RefCell;
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};

use super::{Rules, gauge, legs, lister};
use crate::Problem;
use crate::engine::Run;
use crate::engine::gate::Gate;
use crate::runtime::lock;

/// The number of states at each depth, where each path has a state of its own.
pub(in crate::engine) fn explore<P: Problem>(run: &Run<'_, P>) -> Vec<u64> {
    let rules = Rules { past_goals: true, ..Rules::new(run, false) };
    let total = Mutex::new(vec![1]);
    let hire = || {
        #[expect(
            clippy::arc_with_non_send_sync,
            reason = "other gates are shared, but this one is a thread's own"
        )]
        let census = Arc::new(Census { own: RefCell::default(), total: &total });
        lister(run.problem, rules, Some(census), Box::new(|_, _| ControlFlow::Continue(())))
    };
    legs::walk_all(run, &hire, gauge(run, None, false).as_ref(), &|_| ());
    std::mem::take(&mut lock(&total))
}

/// A gate that lets every path through, and wants no solution.
struct Census<'a> {
    own: RefCell<Vec<u64>>,
    total: &'a Mutex<Vec<u64>>,
}

impl<P: Problem> Gate<P> for Census<'_> {
    fn admit(&self, _: u64, _: u64, _: &P::State, _: usize) -> Option<u64> {
        Some(0)
    }

    fn note_entered(&self, depth: usize) {
        let mut own = self.own.borrow_mut();
        if depth >= own.len() {
            own.resize(depth + 1, 0);
        }
        own[depth] += 1;
    }

    fn accepts(&self, _: u64) -> bool {
        false
    }
}

impl Drop for Census<'_> {
    fn drop(&mut self) {
        let (own, mut total) = (self.own.get_mut(), lock(self.total));
        let depths = total.len().max(own.len());
        total.resize(depths, 0);
        total.iter_mut().zip(own).for_each(|(total, own)| *total += *own);
    }
}

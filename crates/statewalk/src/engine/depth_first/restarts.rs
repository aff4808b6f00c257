//! Short tries in varied move orders, beside a complete search.
//!
//! Backtracking that makes one bad early choice can spend forever below it. Tries with growing
//! cutoffs (Luby's sequence) escape that. The complete search is never restarted, so a proof that
//! there is no solution costs only the tries' share of the time more.

use super::jobs::Worker;
use crate::part::Job;
use crate::runtime::Slice;

/// The wasted nodes that the shortest tries are allowed, beyond a few for each level.
const BASE_CUTOFF: u64 = 128;
/// After this many nodes the tries' share of the work falls from a half to a quarter.
const EAGER_NODES: u64 = 1 << 18;

pub(super) struct Restarts<'a, H> {
    hire: H,
    /// Made when the first try is due, which in most searches is never.
    worker: Option<Box<dyn Worker + 'a>>,
    /// Luby's sequence by Knuth's "reluctant doubling"; the second number is the term.
    luby: (u64, u64),
    nodes_in_try: u64,
    deepest: u64,
    earned: u64,
    spent: u64,
}

impl<'a, H: Fn() -> Box<dyn Worker + 'a>> Restarts<'a, H> {
    pub fn new(hire: H) -> Self {
        Self { hire, worker: None, luby: (1, 1), nodes_in_try: 0, deepest: 0, earned: 0, spent: 0 }
    }

    /// Credits the tries for `nodes` of the complete search.
    pub fn earn(&mut self, nodes: u64) {
        self.earned += if self.earned < EAGER_NODES { nodes } else { nodes.div_ceil(3) };
    }

    /// Whether it is the tries' turn. It is not while the complete search, now at `depth`, is
    /// still going straight down.
    pub fn is_due(&self, depth: usize) -> bool {
        self.spent + BASE_CUTOFF + 2 * (depth as u64) < self.earned
    }

    /// Works on the current try. Returns the nodes, and whether the try settled the question.
    pub fn advance(&mut self, slice: Slice) -> (u64, bool) {
        let worker = self.worker.get_or_insert_with(&self.hire);
        if self.nodes_in_try == 0 {
            worker.load(&Job::WHOLE);
            self.deepest = 0;
        }
        // The cutoff moves with the depth reached, so that a try may go as deep as it can.
        let cutoff = |deepest: u64| 2 * deepest + self.luby.1 * (BASE_CUTOFF + deepest);
        let nodes = slice.nodes.min(cutoff(self.deepest) - self.nodes_in_try);
        let step = worker.advance(Slice { nodes, ..slice });
        self.deepest = self.deepest.max(worker.depth() as u64);
        self.nodes_in_try += step.nodes;
        self.spent += step.nodes;
        if self.nodes_in_try >= cutoff(self.deepest) {
            let (run, term) = self.luby;
            self.luby =
                if run & run.wrapping_neg() == term { (run + 1, 1) } else { (run, 2 * term) };
            self.nodes_in_try = 0;
        }
        (step.nodes, step.is_done || step.is_paused)
    }

    pub fn was_cut(&self) -> bool {
        self.worker.as_ref().is_some_and(|worker| worker.was_cut())
    }

    pub fn bytes(&self) -> usize {
        self.worker.as_ref().map_or(0, |worker| worker.bytes())
    }
}

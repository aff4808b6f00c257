//! The states that lie on shortest solutions, each with its number of ways to a goal.
//!
//! Found by one pass back through the layers. Such states are usually few, so the forward search
//! stores nothing for this, and the lookups here stay in the cache.

use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use super::nodes::Nodes;
use crate::engine::Run;
use crate::engine::gate::Gate;
use crate::keys::Keys;
use crate::runtime::{Meter, lock};
use crate::store::{Table, hash_of};
use crate::{BigUint, Problem};

const CHUNK: usize = 256;

pub(super) struct ShortestPaths<'p, P: Problem, K: Keys<P::State>> {
    problem: &'p P,
    keys: K,
    length: usize,
    /// For each such state but the goals, its distance from the start and its ways on.
    ways: Table<K::Key, (usize, BigUint)>,
}

impl<'p, P: Problem, K: Keys<P::State>> ShortestPaths<'p, P, K> {
    /// From layers whose last is the first with a goal. `None` if the search was stopped.
    pub fn new(run: &Run<'p, P>, keys: K, nodes: Nodes<P::State>) -> Option<Self> {
        let watch = &run.watch;
        let mut paths =
            Self { problem: run.problem, keys, length: nodes.depth(), ways: Table::default() };
        for depth in (0..nodes.depth()).rev() {
            let found = paths.look_back(run, nodes.layer(depth), depth);
            let digit_bytes = found.iter().map(|(_, ways)| ways.bits() as usize / 64 * 8).sum();
            if watch.is_over()
                || !watch.reserve(digit_bytes)
                || !paths.ways.reserve(found.len(), watch)
            {
                return None;
            }
            for (key, ways) in found {
                paths.ways.get_or_insert(hash_of(&key), &key, || (depth, ways));
            }
        }
        Some(paths)
    }

    /// The states of the layer at `depth` that have ways on, given those of the layer after.
    fn look_back(
        &self,
        run: &Run<'p, P>,
        layer: &[P::State],
        depth: usize,
    ) -> Vec<(K::Key, BigUint)> {
        let (next, found) = (AtomicUsize::new(0), Mutex::new(Vec::new()));
        run.crew.run(&run.watch, &|member| {
            if layer.len() > 16 * CHUNK {
                member.recruit();
            }
            let mut meter = Meter::default();
            while let Some(chunk) = layer.chunks(CHUNK).nth(next.fetch_add(1, Relaxed))
                && meter.next(&run.watch).is_some()
            {
                let (mut nodes, mut with_ways) = (0, Vec::new());
                for state in chunk {
                    let mut ways = BigUint::ZERO;
                    let _ = self.problem.successors(state, |child| {
                        nodes += 1;
                        self.add_ways(child, depth + 1, &mut ways);
                        ControlFlow::Continue(())
                    });
                    if ways != BigUint::ZERO {
                        with_ways.push((self.keys.key(state).into_owned(), ways));
                    }
                }
                meter.record(&run.watch, nodes, 0);
                lock(&found).append(&mut with_ways);
            }
        });
        std::mem::take(&mut lock(&found))
    }

    #[inline]
    fn inner_ways(&self, state: &P::State, depth: usize) -> Option<&BigUint> {
        let key = self.keys.key(state);
        self.ways.get(hash_of(&*key), &key).filter(|(at, _)| *at == depth).map(|(_, ways)| ways)
    }

    #[inline]
    fn add_ways(&self, state: &P::State, depth: usize, total: &mut BigUint) {
        if depth == self.length {
            if self.problem.is_goal(state) {
                *total += 1u32;
            }
        } else if let Some(ways) = self.inner_ways(state, depth) {
            *total += ways;
        }
    }

    pub fn count(&self) -> BigUint {
        let mut total = BigUint::ZERO;
        self.add_ways(&self.problem.start(), 0, &mut total);
        total
    }
}

impl<P: Problem, K: Keys<P::State>> Gate<P> for ShortestPaths<'_, P, K> {
    fn admit(&self, _: u64, _: u64, state: &P::State, depth: usize) -> Option<u64> {
        let passes = if depth == self.length {
            self.problem.is_goal(state)
        } else {
            self.inner_ways(state, depth).is_some()
        };
        passes.then_some(0)
    }
}

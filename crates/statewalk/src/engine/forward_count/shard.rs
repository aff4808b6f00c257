//! The states that wait to be expanded, each with the number of paths to it.

use std::collections::BTreeMap;
use std::hash::Hash;

use super::numbers::Numbers;
use crate::Reason;
use crate::keys::Keys;
use crate::runtime::Watch;
use crate::store::Table;

const LOOKAHEAD: usize = 16;

/// The states of one rank.
pub(super) struct Layer<S, Key> {
    pub states: Vec<S>,
    pub paths: Numbers,
    positions: Table<Key, u32>,
    /// The bytes declared for the states and their paths.
    held: usize,
}

/// A state, and the paths that reach it by one move.
pub(super) struct Child<'a, S> {
    pub state: S,
    pub hash: u64,
    pub rank: u64,
    pub paths: &'a [u64],
    pub times: u32,
}

/// The states with some of the hashes, by rank.
pub(super) struct Shard<S, Key> {
    waiting: BTreeMap<u64, Layer<S, Key>>,
    /// An empty layer whose memory is in the cache.
    spare: Option<Layer<S, Key>>,
}

impl<S, Key: Hash + Eq + Clone> Shard<S, Key> {
    pub fn new() -> Self {
        Self { waiting: BTreeMap::new(), spare: None }
    }

    pub fn least_rank(&self) -> Option<u64> {
        self.waiting.keys().next().copied()
    }

    pub fn take(&mut self, rank: u64) -> Option<Layer<S, Key>> {
        self.waiting.remove(&rank)
    }

    /// Merges `children` into their layers, and returns how many states are new.
    pub fn absorb(
        &mut self,
        children: &mut Vec<Child<'_, S>>,
        keys: &impl Keys<S, Key = Key>,
        watch: &Watch,
    ) -> usize {
        if !children.is_sorted_by_key(|child| !child.rank) {
            children.sort_unstable_by_key(|child| !child.rank);
        }
        let mut new = 0;
        while let Some(&Child { rank, .. }) = children.last() {
            let first = children.partition_point(|child| child.rank > rank);
            let layer = self
                .waiting
                .entry(rank)
                .or_insert_with(|| self.spare.take().unwrap_or_else(Layer::new));
            new += layer.absorb(children.drain(first..), keys, watch);
        }
        new
    }

    /// Takes back a layer that has been expanded.
    pub fn recycle(&mut self, mut layer: Layer<S, Key>, watch: &Watch) {
        layer.positions.recycle(watch);
        layer.states.clear();
        layer.paths.clear();
        self.spare.replace(layer).into_iter().for_each(|spare| spare.free(watch));
    }

    pub fn free(self, watch: &Watch) {
        self.waiting.into_values().chain(self.spare).for_each(|layer| layer.free(watch));
    }
}

impl<S, Key: Hash + Eq + Clone> Layer<S, Key> {
    fn new() -> Self {
        Self { states: Vec::new(), paths: Numbers::new(), positions: Table::default(), held: 0 }
    }

    fn absorb(
        &mut self,
        mut children: std::vec::Drain<'_, Child<'_, S>>,
        keys: &impl Keys<S, Key = Key>,
        watch: &Watch,
    ) -> usize {
        let before = self.states.len();
        if u32::try_from(before + children.len()).is_err() {
            watch.stop(Reason::Memory);
        } else if self.positions.reserve(children.len(), watch) {
            children
                .as_slice()
                .iter()
                .take(LOOKAHEAD)
                .for_each(|child| self.positions.prefetch(child.hash));
            while let Some(Child { state, hash, paths, times, .. }) = children.next() {
                if let Some(ahead) = children.as_slice().get(LOOKAHEAD) {
                    self.positions.prefetch(ahead.hash);
                }
                let next = self.states.len() as u32;
                let (&mut position, is_new) =
                    self.positions.get_or_insert(hash, &keys.key(&state), || next);
                if is_new {
                    self.states.push(state);
                    self.paths.push_zero();
                }
                self.paths.add(position as usize, paths, times);
            }
        }
        let more =
            (size_of_val::<[_]>(&self.states) + self.paths.bytes()).saturating_sub(self.held);
        if more > 0 && watch.reserve(more) {
            self.held += more;
        }
        self.states.len() - before
    }

    fn free(self, watch: &Watch) {
        watch.release(self.held + self.positions.bytes());
    }
}

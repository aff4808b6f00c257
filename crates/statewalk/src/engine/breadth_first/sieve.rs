//! One thread's part of a layer: expands states and keeps the children that are new.
//!
//! Hashed children wait in a batch for their shard. A batch is probed under one lock, with its
//! buckets prefetched, so that cache misses overlap instead of following one another.

use std::hash::Hash;
use std::mem::{needs_drop, replace};
use std::ops::{ControlFlow, Range};
use std::sync::Mutex;

use super::seen::{Seen, Shard, shard_of};
use crate::Problem;
use crate::keys::Keys;
use crate::runtime::{Meter, Watch, lock, with_best_instructions};
use crate::store::{Table, hash_of, push_if};

/// How many children ahead of the one being probed the prefetching runs.
const LOOKAHEAD: usize = 24;
/// How many recent keys a thread remembers; few enough to stay in its own cache.
const RECENT: usize = 1 << 15;

#[derive(Clone)]
pub(super) struct Node<S> {
    pub state: S,
    /// Its position in the layer before.
    pub parent: u32,
}

/// Children that wait for one shard. Slots past `len` are kept for their states' buffers.
struct Batch<S> {
    slots: Vec<(u64, Node<S>)>,
    len: usize,
}

pub(super) struct Sieve<S, Key> {
    /// The new states that this thread has just found.
    pub fresh: Vec<Node<S>>,
    /// The bytes of the states that were taken from `fresh`, to be declared with it.
    pub kept_bytes: usize,
    batches: Vec<Batch<S>>,
    /// The last key met with each hash. Most repeats are of recent states, and stop here.
    recent: Vec<Key>,
    meter: Meter,
    /// The size of the current slice, and what is left of it.
    granted: i64,
    left: i64,
}

impl<S, Key> Default for Sieve<S, Key> {
    fn default() -> Self {
        Self {
            fresh: Vec::new(),
            batches: Vec::new(),
            recent: Vec::new(),
            meter: Meter::default(),
            granted: 0,
            left: 0,
            kept_bytes: 0,
        }
    }
}

/// What all the threads of a layer work from.
pub(super) struct Expansion<'a, P: Problem, K: Keys<P::State>> {
    pub problem: &'a P,
    pub keys: &'a K,
    pub seen: &'a Seen<K::Key>,
    pub watch: &'a Watch,
    pub parents: &'a [P::State],
    pub skips_goals: bool,
    pub is_shared: bool,
}

impl<S: Clone, Key: Hash + Eq + Clone> Sieve<S, Key> {
    const REMEMBERS: bool = size_of::<Key>() <= 16 && !needs_drop::<Key>();
    const BATCH: usize = if size_of::<S>() <= 64 { 256 } else { 32 };

    /// Expands the parents at `positions`. Breaks if the search is over.
    pub fn expand<P: Problem<State = S>, K: Keys<S, Key = Key>>(
        &mut self,
        layer: &Expansion<'_, P, K>,
        positions: Range<usize>,
    ) -> ControlFlow<()> {
        let (keys, watch) = (layer.keys, layer.watch);
        match layer.seen {
            Seen::Dense(bits) if K::DENSE && layer.is_shared => {
                self.keep_children(layer, positions, |child| {
                    bits.insert_shared(K::index(&keys.key(child)))
                })
            }
            Seen::Dense(bits) if K::DENSE => with_best_instructions(
                #[inline(always)]
                || {
                    self.keep_children(layer, positions, |child| {
                        bits.insert(K::index(&keys.key(child)))
                    })
                },
            ),
            Seen::Single(table) if K::PRESENT => {
                let mut table = lock(table);
                self.keep_children(layer, positions, |child| {
                    let key = keys.key(child);
                    table.reserve(1, watch) && table.get_or_insert(hash_of(&*key), &key, || ()).1
                })
            }
            Seen::Sharded(shards) if K::PRESENT => with_best_instructions(
                #[inline(always)]
                || self.batch_children(layer, positions, shards),
            ),
            _ => self.keep_children(layer, positions, |_| true),
        }
    }

    /// Probes the children that still wait.
    pub fn finish<P: Problem<State = S>, K: Keys<S, Key = Key>>(
        &mut self,
        layer: &Expansion<'_, P, K>,
    ) {
        if let Seen::Sharded(shards) = layer.seen {
            for (shard, table) in shards.iter().enumerate().take(self.batches.len()) {
                if self.batches[shard].len > 0 {
                    self.probe(shard, &table.0, layer.keys, layer.watch);
                }
            }
        }
    }

    #[inline(always)]
    fn batch_children<P: Problem<State = S>, K: Keys<S, Key = Key>>(
        &mut self,
        layer: &Expansion<'_, P, K>,
        positions: Range<usize>,
        shards: &[Shard<Key>],
    ) -> ControlFlow<()> {
        let keys = layer.keys;
        self.batches.resize_with(shards.len(), || Batch { slots: Vec::new(), len: 0 });
        if Self::REMEMBERS && self.recent.is_empty() {
            self.recent = vec![keys.key(&layer.parents[0]).into_owned(); RECENT];
        }
        self.for_children(
            layer,
            positions,
            #[inline(always)]
            |sieve, child, parent| {
                let key = keys.key(child);
                let hash = hash_of(&*key);
                let is_repeat = Self::REMEMBERS
                    && replace(&mut sieve.recent[(hash >> 24) as usize % RECENT], Key::clone(&key))
                        == *key;
                let shard = shard_of(hash, shards.len());
                if sieve.batches[shard].push(hash, child, parent, !is_repeat) >= Self::BATCH {
                    sieve.probe(shard, &shards[shard].0, keys, layer.watch);
                }
            },
        )
    }

    #[inline(always)]
    fn keep_children<P: Problem<State = S>, K: Keys<S, Key = Key>>(
        &mut self,
        layer: &Expansion<'_, P, K>,
        positions: Range<usize>,
        mut is_new: impl FnMut(&S) -> bool,
    ) -> ControlFlow<()> {
        self.for_children(
            layer,
            positions,
            #[inline(always)]
            |sieve, child, parent| {
                push_if(&mut sieve.fresh, is_new(child), || Node { state: child.clone(), parent })
            },
        )
    }

    #[inline(always)]
    fn for_children<P: Problem<State = S>, K: Keys<S, Key = Key>>(
        &mut self,
        layer: &Expansion<'_, P, K>,
        positions: Range<usize>,
        mut take: impl FnMut(&mut Self, &S, u32),
    ) -> ControlFlow<()> {
        let mut left = self.left;
        let flow = (positions.start as u32..).zip(&layer.parents[positions]).try_for_each(
            #[inline(always)]
            |(parent, state)| {
                if layer.skips_goals && layer.problem.is_goal(state) {
                    return ControlFlow::Continue(());
                }
                // A state without children counts too, so that limits are checked among those.
                left -= 1;
                self.granted -= 1;
                if left < 0 {
                    left = self.next_slice(left, layer.watch)?;
                }
                layer.problem.successors(
                    state,
                    #[inline(always)]
                    |child| {
                        left -= 1;
                        take(self, child, parent);
                        if left < 0 {
                            left = self.next_slice(left, layer.watch)?;
                        }
                        ControlFlow::Continue(())
                    },
                )
            },
        );
        if flow.is_continue() {
            self.left = left;
        }
        flow
    }

    #[cold]
    #[inline(never)]
    fn next_slice(&mut self, left: i64, watch: &Watch) -> ControlFlow<(), i64> {
        self.left = left;
        self.settle(watch);
        let Some(slice) = self.meter.next(watch) else { return ControlFlow::Break(()) };
        (self.granted, self.left) = (slice.nodes as i64, slice.nodes as i64);
        ControlFlow::Continue(self.left)
    }

    /// Declares the nodes and memory used since the last time.
    pub fn settle(&mut self, watch: &Watch) {
        self.meter.record(
            watch,
            (self.granted - self.left) as u64,
            self.kept_bytes + size_of_val::<[_]>(&self.fresh),
        );
        self.granted = self.left;
    }

    /// Frees the buffers.
    pub fn retire(mut self, watch: &Watch) {
        self.settle(watch);
        self.meter.record(watch, 0, 0);
    }

    #[inline(never)]
    fn probe<K: Keys<S, Key = Key>>(
        &mut self,
        shard: usize,
        table: &Mutex<Table<K::Key>>,
        keys: &K,
        watch: &Watch,
    ) {
        let batch = &mut self.batches[shard];
        let children = &batch.slots[..std::mem::take(&mut batch.len)];
        let mut table = lock(table);
        if !table.reserve(children.len(), watch) {
            return;
        }
        children.iter().take(LOOKAHEAD).for_each(|(hash, _)| table.prefetch(*hash));
        for (position, (hash, node)) in children.iter().enumerate() {
            if let Some((ahead, _)) = children.get(position + LOOKAHEAD) {
                table.prefetch(*ahead);
            }
            if table.get_or_insert(*hash, &keys.key(&node.state), || ()).1 {
                push_if(&mut self.fresh, true, || node.clone());
            }
        }
    }
}

impl<S: Clone> Batch<S> {
    /// Adds a child if `keep`, and returns how many now wait.
    #[inline(always)]
    fn push(&mut self, hash: u64, child: &S, parent: u32, keep: bool) -> usize {
        match self.slots.get_mut(self.len) {
            Some(slot) => {
                (slot.0, slot.1.parent) = (hash, parent);
                slot.1.state.clone_from(child);
            }
            None => self.slots.push((hash, Node { state: child.clone(), parent })),
        }
        self.len += usize::from(keep);
        self.len
    }
}

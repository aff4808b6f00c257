//! Sifts one thread's children, and keeps those that are new.
//!
//! Hashed children wait in a batch for their shard. A batch is probed under one lock, with its
//! buckets prefetched, so that cache misses overlap instead of following one another.

use std::hash::Hash;
use std::mem::{self, needs_drop};

use super::nodes::Node;
use super::seen::{Seen, Shard};
use crate::Bits;
use crate::keys::Keys;
use crate::runtime::{Watch, lock, with_best_instructions};
use crate::store::{Pusher, hash_of, shard_of};

/// How many children ahead of the one being probed the prefetching runs.
const LOOKAHEAD: usize = 32;
/// How many recent keys a thread remembers; few enough to stay in its own cache.
const RECENT: usize = 1 << 15;
/// A table of up to this many keys is taken to be in the cache.
const CACHED: usize = 1 << 16;

pub(super) struct Sieve<S, Key> {
    /// The new states that this thread has just found.
    pub fresh: Vec<Node<S>>,
    batches: Vec<Batch<S>>,
    /// The last key met with each hash. Many repeats are of recent states, and stop here.
    recent: Vec<Key>,
}

/// The first `len` slots hold the children that wait for one shard, with their hashes.
struct Batch<S> {
    slots: Box<[(u64, Node<S>)]>,
    len: usize,
}

impl<S, Key> Default for Sieve<S, Key> {
    fn default() -> Self {
        Self { fresh: Vec::new(), batches: Vec::new(), recent: Vec::new() }
    }
}

impl<S: Clone, Key: Hash + Eq + Clone> Sieve<S, Key> {
    const REMEMBERS: bool = size_of::<Key>() <= 16 && !needs_drop::<Key>();
    const BATCH: usize = if size_of::<S>() <= 64 && !needs_drop::<S>() { 512 } else { 64 };

    /// Takes in `children`, and leaves other states in their place.
    #[inline(never)]
    pub fn sift<K: Keys<S, Key = Key>>(
        &mut self,
        children: &mut [Node<S>],
        seen: &Seen<Key>,
        keys: &K,
        is_shared: bool,
        watch: &Watch,
    ) {
        match seen {
            Seen::Dense(bits) if K::DENSE => with_best_instructions(
                #[inline(always)]
                || {
                    let (bits, index) = (bits.view(), |state: &S| K::index(&keys.key(state)));
                    for group in children.chunks(64) {
                        // Most children are old. Only reading for those keeps them from waiting on stores.
                        let is_unseen =
                            |child: &Node<S>| u64::from(!bits.contains(index(&child.state)));
                        let unseen = Bits(
                            group.iter().rfold(0, |unseen, child| 2 * unseen + is_unseen(child)),
                        );
                        let unseen = unseen.map(|position| &group[position as usize]);
                        if is_shared {
                            self.keep(unseen, |child| bits.insert_shared(index(child)));
                        } else {
                            self.keep(unseen, |child| bits.insert(index(child)));
                        }
                    }
                },
            ),
            Seen::Single(table) if K::PRESENT => {
                let mut table = table.borrow_mut();
                if table.reserve(children.len(), watch) {
                    if table.len() > CACHED {
                        children
                            .iter()
                            .for_each(|child| table.prefetch(hash_of(&*keys.key(&child.state))));
                    }
                    self.keep(children.iter(), |child| {
                        let key = keys.key(child);
                        table.get_or_insert(hash_of(&*key), &key, || ()).1
                    });
                }
            }
            Seen::Sharded(shards) if K::PRESENT => self.batch(children, shards, keys, watch),
            _ => self.keep(children.iter(), |_| true),
        }
    }

    /// Probes the children that still wait.
    pub fn finish<K: Keys<S, Key = Key>>(&mut self, seen: &Seen<Key>, keys: &K, watch: &Watch) {
        if let Seen::Sharded(shards) = seen {
            for (batch, shard) in
                self.batches.iter_mut().zip(shards).filter(|(batch, _)| batch.len > 0)
            {
                batch.probe(shard, keys, &mut self.fresh, watch);
            }
        }
    }

    #[inline(always)]
    fn keep<'a>(
        &mut self,
        children: impl ExactSizeIterator<Item = &'a Node<S>>,
        mut is_new: impl FnMut(&S) -> bool,
    ) where
        S: 'a,
    {
        let mut fresh = Pusher::new(&mut self.fresh, children.len());
        for child in children {
            fresh.push_if(is_new(&child.state), || child.clone());
        }
    }

    fn batch<K: Keys<S, Key = Key>>(
        &mut self,
        children: &mut [Node<S>],
        shards: &[Shard<Key>],
        keys: &K,
        watch: &Watch,
    ) {
        let Some(first) = children.first() else { return };
        let Self { fresh, batches, recent } = self;
        if batches.is_empty() {
            batches.resize_with(shards.len(), || Batch {
                slots: vec![(0, first.clone()); Self::BATCH].into(),
                len: 0,
            });
        }
        let remembered = if Self::REMEMBERS { recent.len() } else { 0 };
        let (batches, recent) = (&mut batches[..shards.len()], &mut recent[..remembered]);
        for child in children {
            let key = keys.key(&child.state);
            let hash = hash_of(&*key);
            let last_met = recent.get_mut((hash >> 24) as usize % RECENT);
            let is_repeat = last_met
                .is_some_and(|last_met| mem::replace(last_met, key.as_ref().clone()) == *key);
            let shard = shard_of(hash, shards.len());
            let batch = &mut batches[shard];
            let slot = &mut batch.slots[batch.len];
            slot.0 = hash;
            if needs_drop::<S>() {
                mem::swap(&mut slot.1, child)
            } else {
                slot.1.clone_from(child)
            }
            batch.len += usize::from(!is_repeat);
            if batch.len == Self::BATCH {
                batch.probe(&shards[shard], keys, fresh, watch);
            }
        }
    }

    /// Begins to remember recent keys. `seen` is any state that has been seen.
    pub fn remember<K: Keys<S, Key = Key>>(&mut self, keys: &K, seen: &S) {
        if Self::REMEMBERS && self.recent.is_empty() {
            self.recent = vec![keys.key(seen).into_owned(); RECENT];
        }
    }
}

impl<S: Clone> Batch<S> {
    #[inline(never)]
    fn probe<K: Keys<S>>(
        &mut self,
        shard: &Shard<K::Key>,
        keys: &K,
        fresh: &mut Vec<Node<S>>,
        watch: &Watch,
    ) {
        let children = &self.slots[..mem::take(&mut self.len)];
        let mut table = lock(&shard.0);
        if !table.reserve(children.len(), watch) {
            return;
        }
        children.iter().take(LOOKAHEAD).for_each(|(hash, _)| table.prefetch(*hash));
        for (position, (hash, node)) in children.iter().enumerate() {
            if let Some((ahead, _)) = children.get(position + LOOKAHEAD) {
                table.prefetch(*ahead);
            }
            if table.get_or_insert(*hash, &keys.key(&node.state), || ()).1 {
                fresh.push(node.clone());
            }
        }
    }
}

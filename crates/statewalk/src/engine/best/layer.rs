//! The states of one rank, with repeated and dominated ones weeded out.

use super::trail::Link;
use crate::dominance::Dominance;
use crate::keys::Keys;
use crate::problem::Total;
use crate::runtime::Watch;
use crate::store::{Table, hash_of};

/// New states are merged in batches of this many, so that their lookups can be prefetched.
const BATCH: usize = 1 << 10;
const LOOKAHEAD: usize = 16;
/// With several resources, a state is compared with only this many others.
const RIVALS: usize = 64;

#[derive(Clone)]
pub(super) struct Entry<S, T> {
    pub state: S,
    pub spent: T,
    pub outlook: T,
    pub link: Link,
}

/// How states are found to be no better than others.
pub(super) enum Weeding<K, D> {
    None,
    ByKey(K),
    ByDominance(D),
}

impl<K, D> Weeding<K, D> {
    /// Equal for states of which one may weed out the other.
    #[inline(always)]
    pub fn hash<S>(&self, state: &S) -> u64
    where
        K: Keys<S>,
        D: Dominance<S>,
    {
        match self {
            Self::None => 0,
            Self::ByKey(keys) => hash_of(&*keys.key(state)),
            Self::ByDominance(dominance) => hash_of(&dominance.group(state)),
        }
    }
}

pub(super) struct Layer<S, Key, T> {
    pub entries: Vec<Entry<S, T>>,
    /// How many entries it has been given.
    pub pushed: usize,
    /// The entries before this have been weeded.
    weeded: usize,
    /// When to weed next.
    due: usize,
    /// Where each key's entry is, and what it has spent, so that a repeat need not look there.
    positions: Table<Key, (u32, T)>,
}

impl<S, Key, T> Default for Layer<S, Key, T> {
    fn default() -> Self {
        Self { entries: Vec::new(), pushed: 0, weeded: 0, due: BATCH, positions: Table::default() }
    }
}

impl<S: Clone, Key: std::hash::Hash + Eq + Clone, T: Total> Layer<S, Key, T> {
    /// Empties a layer that has given up its table, for another rank.
    pub fn clear(&mut self) {
        self.entries.clear();
        (self.pushed, self.weeded, self.due) = (0, 0, BATCH);
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    #[inline(always)]
    pub fn push(
        &mut self,
        entry: Entry<S, T>,
        weeding: &Weeding<impl Keys<S, Key = Key>, impl Dominance<S>>,
        watch: &Watch,
    ) {
        self.entries.push(entry);
        self.pushed += 1;
        if self.entries.len() >= self.due {
            self.weed(weeding, watch);
        }
    }

    /// Weeds what is left to weed. Nothing more may be pushed.
    pub fn finish(
        &mut self,
        weeding: &Weeding<impl Keys<S, Key = Key>, impl Dominance<S>>,
        watch: &Watch,
    ) {
        if self.entries.len() > self.weeded.max(1) {
            self.weed(weeding, watch);
        }
    }

    /// Passes on the table of a finished layer to an empty one.
    pub fn bequeath(&mut self, heir: &mut Self, watch: &Watch) {
        self.positions.recycle(watch);
        watch.release(
            std::mem::replace(&mut heir.positions, std::mem::take(&mut self.positions)).bytes(),
        );
    }

    pub fn free(self, watch: &Watch) {
        watch.release(self.positions.bytes());
    }

    #[inline(never)]
    fn weed(
        &mut self,
        weeding: &Weeding<impl Keys<S, Key = Key>, impl Dominance<S>>,
        watch: &Watch,
    ) {
        self.due = match weeding {
            Weeding::None => usize::MAX,
            Weeding::ByKey(keys) => {
                self.merge(keys, watch);
                self.entries.len() + BATCH
            }
            // Sorting is dear, so until the layer is finished it is done only to save memory.
            Weeding::ByDominance(_) if self.due == BATCH && self.entries.len() >= BATCH => {
                self.due = 1 << 20;
                return;
            }
            Weeding::ByDominance(dominance) => {
                self.drop_dominated(dominance);
                self.due.max(4 * self.entries.len())
            }
        };
        self.weeded = self.entries.len();
    }

    /// Keeps the cheapest entry of each key.
    fn merge(&mut self, keys: &impl Keys<S, Key = Key>, watch: &Watch) {
        let Self { entries, positions, .. } = self;
        let mut kept = self.weeded;
        if kept >= u32::MAX as usize - BATCH {
            watch.stop(crate::Reason::Memory);
        } else if positions.reserve(entries.len() - kept, watch) {
            let hash = |entry: &Entry<S, T>| hash_of(&*keys.key(&entry.state));
            for new in self.weeded..entries.len() {
                if let Some(ahead) = entries.get(new + LOOKAHEAD) {
                    positions.prefetch(hash(ahead));
                }
                let key = keys.key(&entries[new].state);
                let spent = entries[new].spent;
                let ((position, least), is_new) =
                    positions.get_or_insert(hash_of(&*key), &key, || (kept as u32, spent));
                if is_new || spent < *least {
                    *least = spent;
                    entries.swap(*position as usize, new);
                }
                kept += usize::from(is_new);
            }
        }
        entries.truncate(kept);
    }

    /// Sorts so that an entry comes after all that could dominate it, then sweeps.
    fn drop_dominated(&mut self, dominance: &impl Dominance<S>) {
        let resources = dominance.resource_count();
        let order_of = |(index, entry): (usize, &Entry<S, T>)| {
            let group = hash_of(&dominance.group(&entry.state));
            (group, !dominance.resource(&entry.state, 0), entry.spent.to_ordered(), index)
        };
        // Parents were in this order, so children by the same move are runs that merge quickly.
        let by_move = |is_first| {
            self.entries
                .iter()
                .enumerate()
                .filter(move |(_, entry)| (entry.link.position == 0) == is_first)
        };
        let mut order: Vec<_> = by_move(true).chain(by_move(false)).map(order_of).collect();
        order.sort();
        let mut kept: Vec<Entry<S, T>> = Vec::with_capacity(order.len());
        for group in order.chunk_by(|one, other| one.0 == other.0) {
            let first = kept.len();
            for entry in group.iter().map(|&(.., index)| &self.entries[index]) {
                let covers = |rival: &Entry<S, T>| {
                    let has = |index| {
                        dominance.resource(&rival.state, index)
                            >= dominance.resource(&entry.state, index)
                    };
                    rival.spent <= entry.spent
                        && (1..resources).all(has)
                        && dominance.group(&rival.state) == dominance.group(&entry.state)
                };
                if !kept[first..]
                    .iter()
                    .rev()
                    .take(if resources == 1 { 1 } else { RIVALS })
                    .any(covers)
                {
                    kept.push(entry.clone());
                }
            }
        }
        self.entries = kept;
    }
}

impl<S, T: Total> Entry<S, T> {
    /// Among equal outlooks, less is more promising: the larger part known, not estimated.
    pub fn tie_break(&self) -> u64 {
        if self.spent < T::ZERO { self.spent.to_ordered() } else { !self.spent.to_ordered() }
    }
}

//! The set of all states that breadth-first search has reached, shared by its threads.

use std::cell::RefCell;
use std::hash::Hash;
use std::sync::Mutex;

use crate::keys::{Keys, dense_range};
use crate::runtime::{Watch, lock};
use crate::store::{BitSet, Table, hash_of, shard_of};

/// One table is split into shards at this size, so that its growth has no large peak.
const SHARD_FROM: usize = 1 << 14;
/// Narrower layers could not fill the shards' batches.
const SHARD_WIDTH: usize = 256;

/// Keeps a shard's lock off its neighbors' cache lines.
#[repr(align(128))]
pub(super) struct Shard<K>(pub Mutex<Table<K>>);

pub(super) enum Seen<K> {
    /// A tree has no repeats.
    Nothing,
    Dense(BitSet),
    /// A small search has one table. [`Seen::adapt`] replaces it before threads start.
    Single(RefCell<Table<K>>),
    /// A power of two of tables, chosen by hash. Each grows on its own, under its own lock.
    Sharded(Vec<Shard<K>>),
}

impl<Key: Hash + Eq + Clone> Seen<Key> {
    /// The set that holds only `start`.
    pub fn new<S, K: Keys<S, Key = Key>>(keys: &K, start: &S, watch: &Watch) -> Self {
        let key = keys.key(start);
        let mut table = Table::<Key>::default();
        if let Some(bits) = bit_set(dense_range(keys), 0, watch) {
            bits.view().insert(K::index(&key));
            return Self::Dense(bits);
        }
        if table.reserve(1, watch) {
            table.get_or_insert(hash_of(&*key), &key, || ());
        }
        Self::Single(RefCell::new(table))
    }

    /// Between layers, moves to the form that suits the set's size, the last layer's `width` and `threads`.
    pub fn adapt<S, K: Keys<S, Key = Key>>(
        &mut self,
        keys: &K,
        threads: impl Fn() -> usize,
        width: usize,
        is_shared: bool,
        watch: &Watch,
    ) {
        let bytes = match self {
            Self::Nothing | Self::Dense(_) => return,
            Self::Single(table) if !is_shared && table.borrow().len() < SHARD_FROM / 16 => return,
            Self::Single(table) => table.borrow().bytes(),
            Self::Sharded(shards) => lock(&shards[0].0).bytes() * shards.len(),
        };
        if let Some(bits) = bit_set(dense_range(keys), bytes, watch) {
            self.drain(watch, |key| _ = bits.view().insert(K::index(&key)));
            *self = Self::Dense(bits);
        } else if matches!(self, Self::Single(table) if is_shared || (table.borrow().len() >= SHARD_FROM && width >= SHARD_WIDTH))
        {
            let count = (4 * threads()).next_power_of_two();
            // Unequal first sizes spread out the moments at which the shards grow.
            let sized = |shard| {
                let mut table = Table::default();
                let _ = table.reserve(64 + 64 * shard / count, watch);
                table
            };
            let mut tables: Vec<Table<Key>> = (0..count).map(sized).collect();
            let mut moved = Vec::new();
            self.drain(watch, |key| moved.push(key));
            // Taken in hash order, keys would pile up at one end of a table that is still small.
            for table in &mut tables {
                while table.room() < moved.len() / count && table.reserve(table.room() + 1, watch) {
                }
            }
            for key in moved {
                let hash = hash_of(&key);
                let table = &mut tables[shard_of(hash, count)];
                if table.reserve(1, watch) {
                    table.get_or_insert(hash, &key, || ());
                }
            }
            *self =
                Self::Sharded(tables.into_iter().map(|table| Shard(Mutex::new(table))).collect());
        }
    }

    /// Empties the set and gives its memory back.
    pub fn drain(&mut self, watch: &Watch, mut take: impl FnMut(Key)) {
        let mut drain = |mut table: Table<Key>| {
            table.drain(|key, ()| take(key));
            watch.release(table.bytes());
        };
        match std::mem::replace(self, Self::Nothing) {
            Self::Nothing => (),
            Self::Dense(bits) => watch.release(bits.bytes()),
            Self::Single(table) => drain(table.into_inner()),
            Self::Sharded(shards) => {
                shards.iter().for_each(|shard| drain(std::mem::take(&mut lock(&shard.0))))
            }
        }
    }
}

/// A bit set for `range`, if it is not much larger than the hash tables that it would replace.
fn bit_set(range: Option<u64>, table_bytes: usize, watch: &Watch) -> Option<BitSet> {
    let bytes = BitSet::bytes_for(range?);
    let pays = bytes <= 64 << 10
        || (table_bytes > 0 && range? <= BitSet::CHEAP_RANGE)
        || bytes / 8 <= table_bytes;
    let bits = (pays && watch.has_room(bytes.saturating_mul(2))).then(|| BitSet::new(range?))??;
    watch.hold(bytes);
    Some(bits)
}

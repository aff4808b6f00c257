//! A table that threads share, for entries that only save time and so may be forgotten.

use std::hash::Hash;
use std::sync::Mutex;

use super::{Table, hash_of};
use crate::runtime::{Watch, lock};

/// A value in a [`SharedTable`].
pub(crate) trait Forgettable {
    /// When memory is short, the entries that are old or worth little go.
    fn worth(&self) -> f32;

    fn heap_bytes(&self) -> usize {
        0
    }
}

#[repr(align(128))]
struct Shard<K, V> {
    /// Each value with its score: its worth plus the `inflation` when it was stored.
    table: Table<K, (V, f32)>,
    /// Rises with each purge, so that an old entry loses to a new one in the end.
    inflation: f32,
    /// The length at which memory ran short.
    most: usize,
    heap_bytes: usize,
}

pub(crate) struct SharedTable<'w, K, V> {
    shards: Vec<Mutex<Shard<K, V>>>,
    watch: &'w Watch,
}

impl<'w, K: Hash + Eq + Clone, V: Forgettable> SharedTable<'w, K, V> {
    pub fn new(threads: usize, watch: &'w Watch) -> Self {
        let shard = |_| {
            Mutex::new(Shard {
                table: Table::default(),
                inflation: 0.0,
                most: usize::MAX,
                heap_bytes: 0,
            })
        };
        Self { shards: (0..(8 * threads).next_power_of_two()).map(shard).collect(), watch }
    }

    fn shard(&self, hash: u64) -> &Mutex<Shard<K, V>> {
        &self.shards[super::shard_of(hash, self.shards.len())]
    }

    pub fn is_empty(&self) -> bool {
        self.shards.iter().all(|shard| lock(shard).table.len() == 0)
    }

    pub fn read<T>(&self, key: &K, read: impl FnOnce(&V) -> T) -> Option<T> {
        let hash = hash_of(key);
        lock(self.shard(hash)).table.get(hash, key).map(|(value, _)| read(value))
    }

    /// Stores `value`, unless there is one already that `stays`. Says whether there was.
    pub fn offer(&self, key: &K, value: V, stays: impl FnOnce(&V) -> bool) -> bool {
        let hash = hash_of(key);
        let mut shard = lock(self.shard(hash));
        if !shard.make_room(value.heap_bytes(), self.watch) {
            return false;
        }
        let (added, score) = (value.heap_bytes(), value.worth() + shard.inflation);
        let mut value = Some((value, score));
        let (stored, _) =
            shard.table.get_or_insert(hash, key, || value.take().expect("called once"));
        match value {
            Some(_) if stays(&stored.0) => return true,
            Some(value) => *stored = value,
            None => (),
        }
        if added > 0 {
            shard.heap_bytes += added;
            self.watch.hold(added);
        }
        false
    }
}

impl<K: Hash + Eq + Clone, V: Forgettable> Shard<K, V> {
    fn make_room(&mut self, heap_bytes: usize, watch: &Watch) -> bool {
        let len = self.table.len();
        let is_short = match self.most {
            usize::MAX => watch.is_tight(self.table.growth(1) + heap_bytes),
            _ => heap_bytes > 0 && !watch.has_room(16 * heap_bytes),
        };
        if is_short {
            self.most = len;
        }
        if len >= self.most {
            if len == 0 {
                return false;
            }
            let mut scores: Vec<f32> = self.table.values().map(|&(_, score)| score).collect();
            let (lower, &mut median, _) = scores.select_nth_unstable_by(len / 2, f32::total_cmp);
            self.inflation += median - lower.iter().copied().fold(median, f32::min);
            self.table.retain(|&(_, score)| score > median);
            let heap_bytes = self.table.values().map(|(value, _)| value.heap_bytes()).sum();
            watch.release(std::mem::replace(&mut self.heap_bytes, heap_bytes) - heap_bytes);
        }
        self.table.reserve(1, watch)
    }
}

impl<K, V> Drop for SharedTable<'_, K, V> {
    fn drop(&mut self) {
        let bytes =
            self.shards.iter().map(lock).map(|shard| shard.table.bytes() + shard.heap_bytes).sum();
        self.watch.release(bytes);
    }
}

//! A hash table whose lookups can be prefetched, which `hashbrown` does not offer.
//!
//! Entries sit in buckets of seven beside their one-byte tags, so a lookup of a small key reads one
//! cache line and compares all the tags at once. A full bucket overflows into the next. No entry is
//! removed on its own, so a lookup ends at the first bucket that is not full.
#![allow(unsafe_code)]

use std::hash::{BuildHasher, Hash};
use std::mem::{self, MaybeUninit, needs_drop};

use super::pages::{Pages, Zeroable, prefetch};
use crate::Reason;
use crate::runtime::Watch;

const SLOTS: usize = 7;
/// The mean number of entries in a bucket at which the table grows.
const MAX_LOAD: usize = 5;
const LOW_BITS: u64 = 0x0001_0101_0101_0101;

/// The hash that tables use.
#[inline(always)]
pub(crate) fn hash_of<K: Hash>(key: &K) -> u64 {
    foldhash::fast::FixedState::default().hash_one(key)
}

/// Which of a power of two of tables takes this hash.
#[inline(always)]
pub(crate) fn shard_of(hash: u64, shards: usize) -> usize {
    (hash >> 8) as usize & (shards - 1)
}

/// Invariant: the first `tags[SLOTS]` slots are initialized, and only their tags are not zero.
#[repr(C)]
struct Bucket<T> {
    tags: [u8; 8],
    slots: [MaybeUninit<T>; SLOTS],
}

// SAFETY: all zeros is an empty bucket.
unsafe impl<T> Zeroable for Bucket<T> {}

impl<T> Bucket<T> {
    #[inline(always)]
    fn len(&self) -> usize {
        usize::from(self.tags[SLOTS])
    }

    #[inline(always)]
    fn entries(&self) -> &[T] {
        // SAFETY: the invariant.
        unsafe { std::slice::from_raw_parts(self.slots.as_ptr().cast(), self.len()) }
    }

    #[inline(always)]
    fn entries_mut(&mut self) -> &mut [T] {
        // SAFETY: the invariant.
        unsafe { std::slice::from_raw_parts_mut(self.slots.as_mut_ptr().cast(), self.len()) }
    }

    /// The slot of the entry that has this hash and `matches`.
    #[inline(always)]
    fn find(&self, hash: u64, matches: impl Fn(&T) -> bool) -> Option<usize> {
        let difference = u64::from_le_bytes(self.tags) ^ (LOW_BITS * u64::from(tag_of(hash)));
        let mut candidates = difference.wrapping_sub(LOW_BITS) & !difference & (LOW_BITS << 7);
        while candidates != 0 {
            let slot = candidates.trailing_zeros() as usize / 8;
            // SAFETY: a candidate's tag has its high bit set, so by the invariant it is filled.
            if matches(unsafe { self.slots.get_unchecked(slot).assume_init_ref() }) {
                return Some(slot);
            }
            candidates &= candidates - 1;
        }
        None
    }

    #[inline(always)]
    fn drain(&mut self, mut take: impl FnMut(T)) {
        let len = usize::from(mem::take(&mut self.tags)[SLOTS]);
        for slot in &self.slots[..len] {
            // SAFETY: the slot was filled, and the bucket is now marked empty.
            take(unsafe { slot.assume_init_read() });
        }
    }

    #[inline(always)]
    fn push(&mut self, hash: u64, entry: T) -> &mut T {
        let slot = self.len();
        let entry = self.slots[slot].write(entry);
        // One store for the whole word, which the next lookup can then be forwarded from.
        let added = (u64::from(tag_of(hash)) << (8 * slot)) + (1 << (8 * SLOTS));
        self.tags = (u64::from_le_bytes(self.tags) + added).to_le_bytes();
        entry
    }
}

#[inline(always)]
fn home(hash: u64, buckets: usize) -> usize {
    ((u128::from(hash) * buckets as u128) >> 64) as usize
}

#[inline(always)]
fn tag_of(hash: u64) -> u8 {
    hash as u8 | 0x80
}

/// A map that only grows, within the memory limit. Callers pass each key's [`hash_of`].
pub(crate) struct Table<K, V = ()> {
    buckets: Pages<Bucket<(K, V)>>,
    len: usize,
}

impl<K, V> Default for Table<K, V> {
    fn default() -> Self {
        Self { buckets: Pages::zeroed(0).expect("an empty slice needs no memory"), len: 0 }
    }
}

impl<K, V> Table<K, V> {
    pub fn len(&self) -> usize {
        self.len
    }

    /// How many more entries fit before the table must grow.
    pub fn room(&self) -> usize {
        self.buckets.len() * MAX_LOAD - self.len
    }

    pub fn bytes(&self) -> usize {
        size_of_val::<[_]>(&self.buckets)
    }

    pub fn values(&self) -> impl Iterator<Item = &V> {
        self.buckets.iter().flat_map(|bucket| bucket.entries().iter().map(|(_, value)| value))
    }

    /// Moves every entry out.
    pub fn drain(&mut self, mut take: impl FnMut(K, V)) {
        self.len = 0;
        self.buckets.iter_mut().for_each(|bucket| bucket.drain(|(key, value)| take(key, value)));
    }

    /// Empties it for reuse. One that was mostly unused gives its memory back, as emptying it again
    /// would cost as much however few entries it had.
    pub fn recycle(&mut self, watch: &Watch) {
        if self.room() > 8 * self.len + 256 {
            watch.release(mem::take(self).bytes());
        }
        self.drain(|_, _| ());
    }

    #[inline(always)]
    fn home(&self, hash: u64) -> usize {
        home(hash, self.buckets.len())
    }

    #[inline(always)]
    fn after(&self, bucket: usize) -> usize {
        if bucket + 1 == self.buckets.len() { 0 } else { bucket + 1 }
    }

    #[inline(always)]
    pub fn prefetch(&self, hash: u64) {
        let start = self.buckets.as_ptr().wrapping_add(self.home(hash)).cast::<u8>();
        let size = size_of::<Bucket<(K, V)>>();
        prefetch(start);
        if size != 64 {
            prefetch(start.wrapping_add(size.min(65) - 1));
        }
        if size > 64 {
            prefetch(start.wrapping_add(size.min(129) - 1));
        }
    }
}

impl<K: Hash + Eq + Clone, V> Table<K, V> {
    /// Makes room for `additional` entries. If the memory is not there, the search stops instead.
    #[inline]
    #[must_use]
    pub fn reserve(&mut self, additional: usize, watch: &Watch) -> bool {
        additional <= self.room() || self.grow(additional, watch)
    }

    /// The bytes that [`reserve`](Self::reserve) would allocate.
    pub fn growth(&self, additional: usize) -> usize {
        if additional <= self.room() {
            return 0;
        }
        let kept = if self.buckets.lengthens_in_place() { self.bytes() } else { 0 };
        self.buckets_after_growth(additional) * size_of::<Bucket<(K, V)>>() - kept
    }

    fn buckets_after_growth(&self, additional: usize) -> usize {
        let buckets = self.buckets.len();
        // Rehashing is a large part of a small search, and memory of a large one.
        let next = if self.bytes() < 64 << 10 { 4 * buckets } else { buckets + buckets * 5 / 8 };
        next.max((self.len + additional).div_ceil(MAX_LOAD))
            .max((2048 / size_of::<Bucket<(K, V)>>()).max(2))
    }

    /// Grows in place, since memory that is touched for the first time is the slowest of all.
    #[cold]
    fn grow(&mut self, additional: usize, watch: &Watch) -> bool {
        let (old_buckets, old_bytes, allocated) =
            (self.buckets.len(), self.bytes(), self.growth(additional));
        if !watch.reserve(allocated) {
            return false;
        }
        if self.buckets.lengthen(self.buckets_after_growth(additional)).is_none() {
            watch.stop(Reason::Memory);
            return false;
        }
        self.buckets.populate(old_buckets);
        watch.release(old_bytes + allocated - self.bytes());
        // Buckets are in hash order, so from the top down nearly every entry moves up into the part
        // that is already done. The few that do not are put back at the end.
        let mut strays = Vec::new();
        for source in (0..old_buckets).rev() {
            let total = self.buckets.len();
            let (pending, done) = self.buckets.split_at_mut(source + 1);
            pending[source].drain(|entry| {
                let hash = hash_of(&entry.0);
                let from_home = home(hash, total).checked_sub(source + 1).map(|at| &mut done[at..]);
                match from_home
                    .and_then(|buckets| buckets.iter_mut().find(|bucket| bucket.len() < SLOTS))
                {
                    Some(bucket) => _ = bucket.push(hash, entry),
                    None => strays.push(entry),
                }
            });
        }
        strays.into_iter().for_each(|entry| self.put_back(entry));
        true
    }

    pub fn retain(&mut self, keep: impl Fn(&V) -> bool) {
        let mut kept = Vec::new();
        self.drain(|key, value| kept.extend(keep(&value).then_some((key, value))));
        self.len = kept.len();
        kept.into_iter().for_each(|entry| self.put_back(entry));
    }

    fn put_back(&mut self, entry: (K, V)) {
        let hash = hash_of(&entry.0);
        let (Ok((bucket, _)) | Err(bucket)) = self.probe(hash, &entry.0);
        self.buckets[bucket].push(hash, entry);
    }

    /// The bucket and slot of `key`, or else the bucket that would take it.
    #[inline(always)]
    fn probe(&self, hash: u64, key: &K) -> Result<(usize, usize), usize> {
        let mut index = self.home(hash);
        loop {
            let bucket = &self.buckets[index];
            if let Some(slot) = bucket.find(hash, |entry| entry.0 == *key) {
                return Ok((index, slot));
            }
            if bucket.len() < SLOTS {
                return Err(index);
            }
            index = self.after(index);
        }
    }

    #[inline]
    pub fn get(&self, hash: u64, key: &K) -> Option<&V> {
        if self.len == 0 {
            return None;
        }
        let (bucket, slot) = self.probe(hash, key).ok()?;
        Some(&self.buckets[bucket].entries()[slot].1)
    }

    /// The value of `key`, and whether it is the new one from `value`. Room must be reserved.
    #[inline(always)]
    pub fn get_or_insert(
        &mut self,
        hash: u64,
        key: &K,
        value: impl FnOnce() -> V,
    ) -> (&mut V, bool) {
        match self.probe(hash, key) {
            Ok((bucket, slot)) => (&mut self.buckets[bucket].entries_mut()[slot].1, false),
            Err(bucket) => {
                self.len += 1;
                (&mut self.buckets[bucket].push(hash, (key.clone(), value())).1, true)
            }
        }
    }
}

impl<K, V> Drop for Table<K, V> {
    fn drop(&mut self) {
        if needs_drop::<(K, V)>() && self.len > 0 {
            self.drain(|_, _| ());
        }
    }
}

//! The least total at which each state has been reached.

use std::marker::PhantomData;

use crate::keys::{Keys, dense_range};
use crate::problem::Total;
use crate::runtime::Watch;
use crate::store::{Table, hash_of, outside_range};

/// Up to this range, dense keys index an array.
const MOST_DENSE: u64 = 1 << 24;

pub(super) struct LeastCosts<S, K: Keys<S>, T> {
    keys: K,
    /// In a tree nothing is stored, and every state is new.
    merges: bool,
    /// The complement of each total's ordered bits, so that 0 is "not reached".
    dense: Vec<u64>,
    hashed: Table<K::Key, u64>,
    types: PhantomData<fn(&S) -> T>,
}

impl<S, K: Keys<S>, T: Total> LeastCosts<S, K, T> {
    pub fn new(keys: K, merges: bool, watch: &Watch) -> Self {
        let fits =
            |&range: &u64| merges && range <= MOST_DENSE && watch.has_room(32 * range as usize);
        let dense = vec![0; dense_range(&keys).filter(fits).unwrap_or(0) as usize];
        watch.hold(size_of_val::<[_]>(&dense));
        Self { keys, merges, dense, hashed: Table::default(), types: PhantomData }
    }

    /// Whether lookups miss the cache, so that it pays to prefetch them.
    #[inline(always)]
    pub fn is_large(&self) -> bool {
        self.hashed.len() > 1 << 15
    }

    #[inline(always)]
    pub fn prefetch(&self, state: &S) {
        self.hashed.prefetch(hash_of(&*self.keys.key(state)));
    }

    #[inline(always)]
    fn stored(&self, state: &S) -> u64 {
        let key = self.keys.key(state);
        if K::DENSE && !self.dense.is_empty() {
            return self.dense.get(K::index(&key) as usize).copied().unwrap_or(0);
        }
        self.hashed.get(hash_of(&*key), &key).copied().unwrap_or(0)
    }

    pub fn get(&self, state: &S) -> Option<T> {
        Some(self.stored(state))
            .filter(|&stored| stored != 0)
            .map(|stored| T::from_ordered(!stored))
    }

    /// Whether `state` has since been reached for less than `total`.
    #[inline(always)]
    pub fn is_stale(&self, state: &S, total: T) -> bool {
        self.stored(state) > !total.to_ordered()
    }

    /// Whether [`improve`](Self::improve) would take `total`.
    pub fn is_improved_by(&self, state: &S, total: T) -> bool {
        Self::beats(total, self.stored(state))
    }

    #[inline(always)]
    fn beats(total: T, stored: u64) -> bool {
        total.to_ordered() | ((1 << T::BLUR) - 1) < !stored
    }

    /// Records `total` if it is the least yet by more than rounding, and says whether it is.
    #[inline(always)]
    pub fn improve(&mut self, state: &S, total: T, watch: &Watch) -> bool {
        let key = self.keys.key(state);
        let stored = if K::DENSE && !self.dense.is_empty() {
            let index = K::index(&key);
            self.dense.get_mut(index as usize).unwrap_or_else(|| outside_range(index))
        } else if !K::PRESENT || !self.merges {
            return true;
        } else if self.hashed.reserve(1, watch) {
            self.hashed.get_or_insert(hash_of(&*key), &key, || 0).0
        } else {
            return false;
        };
        let is_least = Self::beats(total, *stored);
        if is_least {
            *stored = !total.to_ordered();
        }
        is_least
    }

    pub fn free(self, watch: &Watch) {
        watch.release(size_of_val::<[_]>(&self.dense) + self.hashed.bytes());
    }
}

//! The agendas of a pass, shared out among its threads.
//!
//! States that could weed each other out go to the same shelf. While threads expand a layer, each shelf
//! has one keeper and the others only leave it batches, so that its tables stay in one core's cache.

use std::sync::Mutex;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use super::agenda::{Agenda, Batch};
use super::layer::{Entry, Layer, Weeding};
use crate::dominance::Dominance;
use crate::keys::Keys;
use crate::problem::Total;
use crate::runtime::{Watch, lock};
use crate::store::shard_of;

const BATCH: usize = 1 << 10;

pub(super) struct Shelves<'w, S, K: Keys<S>, D, T> {
    shelves: Vec<Shelf<S, K::Key, T>>,
    pub weeding: Weeding<K, D>,
    watch: &'w Watch,
}

/// Keeps its locks off its neighbors' cache lines.
#[repr(align(128))]
struct Shelf<S, Key, T> {
    agenda: Mutex<Agenda<S, Key, T>>,
    inbox: Mutex<Vec<Batch<S, T>>>,
    bytes: AtomicUsize,
}

/// The children that one thread has not yet handed in, by shelf.
pub(super) struct Outbox<S, T> {
    batches: Vec<Batch<S, T>>,
    thread: usize,
    threads: usize,
}

impl<S, T> Default for Outbox<S, T> {
    fn default() -> Self {
        Self { batches: Vec::new(), thread: 0, threads: 1 }
    }
}

impl<S, Key, T> Shelf<S, Key, T> {
    fn leave(&self, batch: Batch<S, T>) {
        self.bytes.fetch_add(size_of_val::<[_]>(&batch), Relaxed);
        lock(&self.inbox).push(batch);
    }
}

impl<'w, S: Clone, K: Keys<S>, D: Dominance<S>, T: Total> Shelves<'w, S, K, D, T> {
    pub fn new(threads: usize, weeding: Weeding<K, D>, watch: &'w Watch) -> Self {
        let shelf = |_| {
            let (inbox, bytes) = Default::default();
            Shelf { agenda: Mutex::new(Agenda::new()), inbox, bytes }
        };
        Self { shelves: (0..threads.next_power_of_two()).map(shelf).collect(), weeding, watch }
    }

    pub fn len(&self) -> usize {
        self.shelves.len()
    }

    /// Makes an empty `outbox` that of one of so many `threads`.
    pub fn open(&self, outbox: &mut Outbox<S, T>, thread: usize, threads: usize) {
        outbox.batches.resize_with(self.len(), Vec::new);
        (outbox.thread, outbox.threads) = (thread, threads);
    }

    #[inline(always)]
    pub fn post(&self, outbox: &mut Outbox<S, T>, rank: u64, entry: Entry<S, T>) {
        let index = match outbox.batches.len() {
            1 => 0,
            shelves => shard_of(self.weeding.hash(&entry.state), shelves),
        };
        outbox.batches[index].push((rank, entry));
        if outbox.batches[index].len() == BATCH {
            self.hand_in(outbox, index);
        }
    }

    #[inline(never)]
    fn hand_in(&self, outbox: &mut Outbox<S, T>, index: usize) {
        let (shelf, batch) = (&self.shelves[index], &mut outbox.batches[index]);
        if index % outbox.threads == outbox.thread {
            self.absorb(shelf, batch);
        } else {
            shelf.leave(std::mem::replace(batch, Vec::with_capacity(BATCH)));
        }
    }

    /// Takes in what was left at the shelves that the thread of `outbox` keeps.
    pub fn tidy(&self, outbox: &Outbox<S, T>) {
        let kept = self.shelves.iter().skip(outbox.thread).step_by(outbox.threads);
        kept.for_each(|shelf| self.read_inbox(shelf));
    }

    pub fn close(&self, outbox: &mut Outbox<S, T>) {
        for index in 0..self.len() {
            if !outbox.batches[index].is_empty() {
                self.hand_in(outbox, index);
            }
        }
    }

    fn read_inbox(&self, shelf: &Shelf<S, K::Key, T>) {
        let batches = std::mem::take(&mut *lock(&shelf.inbox));
        batches.into_iter().for_each(|mut batch| self.absorb(shelf, &mut batch));
    }

    fn absorb(&self, shelf: &Shelf<S, K::Key, T>, batch: &mut Batch<S, T>) {
        let mut agenda = lock(&shelf.agenda);
        agenda.absorb(batch, &self.weeding, self.watch);
        shelf.bytes.store(agenda.bytes(matches!(self.weeding, Weeding::ByDominance(_))), Relaxed);
    }

    /// Takes out the least rank, as one layer from each shelf, and puts the `spares` in their places.
    /// Every outbox must be closed.
    pub fn take_least(&self, spares: &mut [Layer<S, K::Key, T>]) -> Option<u64> {
        self.shelves.iter().for_each(|shelf| self.read_inbox(shelf));
        let rank =
            self.shelves.iter().filter_map(|shelf| lock(&shelf.agenda).least_rank()).min()?;
        for (shelf, spare) in self.shelves.iter().zip(spares) {
            spare.clear();
            lock(&shelf.agenda).exchange(rank, spare);
        }
        Some(rank)
    }

    /// Takes back the tables of the layers that were taken out last, once they are finished.
    pub fn reclaim(&self, layers: &mut [Layer<S, K::Key, T>]) {
        for (shelf, layer) in self.shelves.iter().zip(layers) {
            lock(&shelf.agenda).inherit(layer, self.watch);
        }
    }

    pub fn bytes(&self) -> usize {
        self.shelves.iter().map(|shelf| shelf.bytes.load(Relaxed)).sum()
    }

    pub fn free(self) {
        let agendas = self.shelves.into_iter().filter_map(|shelf| shelf.agenda.into_inner().ok());
        agendas.for_each(|agenda| agenda.free(self.watch));
    }
}

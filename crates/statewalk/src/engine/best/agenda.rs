//! The layers that are still being filled, by rank.

use std::collections::BTreeMap;
use std::hash::Hash;

use super::layer::{Entry, Layer, Weeding};
use crate::dominance::Dominance;
use crate::keys::Keys;
use crate::problem::Total;
use crate::runtime::Watch;

/// Children go to a few ranks in turn, and this many are found without a search.
const RECENT: usize = 64;

/// Entries, each with its rank.
pub(super) type Batch<S, T> = Vec<(u64, Entry<S, T>)>;

pub(super) struct Agenda<S, Key, T> {
    /// The position in `layers` of each rank.
    positions: BTreeMap<u64, usize>,
    recent: [Option<(u64, usize)>; RECENT],
    layers: Vec<Layer<S, Key, T>>,
    /// The positions that no rank has.
    vacant: Vec<usize>,
    /// The entries of all the layers, and the most in one that has grown since the last was taken.
    waiting: usize,
    widest: usize,
}

impl<S: Clone, Key: Hash + Eq + Clone, T: Total> Agenda<S, Key, T> {
    pub fn new() -> Self {
        let (positions, layers, vacant) = Default::default();
        Self { positions, recent: [None; RECENT], layers, vacant, waiting: 0, widest: 0 }
    }

    /// Takes in entries, each with a rank above all that were taken out.
    #[inline(never)]
    pub fn absorb(
        &mut self,
        children: &mut Batch<S, T>,
        weeding: &Weeding<impl Keys<S, Key = Key>, impl Dominance<S>>,
        watch: &Watch,
    ) {
        let (mut waiting, mut widest) = (self.waiting, self.widest);
        for (rank, entry) in children.drain(..) {
            let position = match self.recent[rank as usize % RECENT] {
                Some((recent, position)) if recent == rank => position,
                _ => self.find(rank),
            };
            let layer = &mut self.layers[position];
            waiting -= layer.len();
            layer.push(entry, weeding, watch);
            (waiting, widest) = (waiting + layer.len(), widest.max(layer.len()));
        }
        (self.waiting, self.widest) = (waiting, widest);
    }

    #[inline(never)]
    fn find(&mut self, rank: u64) -> usize {
        let position = *self.positions.entry(rank).or_insert_with(|| {
            self.vacant.pop().unwrap_or_else(|| {
                self.layers.push(Layer::default());
                self.layers.len() - 1
            })
        });
        self.recent[rank as usize % RECENT] = Some((rank, position));
        position
    }

    pub fn least_rank(&self) -> Option<u64> {
        self.positions.keys().next().copied()
    }

    /// Swaps the layer of `rank`, if there is one, for an empty `layer`, which a later rank will use.
    pub fn exchange(&mut self, rank: u64, layer: &mut Layer<S, Key, T>) {
        if let Some(position) = self.positions.remove(&rank) {
            self.vacant.push(position);
            std::mem::swap(layer, &mut self.layers[position]);
        }
        (self.waiting, self.widest) = (self.waiting - layer.len(), 0);
    }

    /// Gives the next new rank the table of a layer that was taken out and is finished.
    pub fn inherit(&mut self, layer: &mut Layer<S, Key, T>, watch: &Watch) {
        if let Some(&position) = self.vacant.last().filter(|_| layer.pushed > 0) {
            layer.bequeath(&mut self.layers[position], watch);
        }
    }

    /// The bytes held. Sorting for dominance takes a second copy of a layer, and its order.
    pub fn bytes(&self, is_sorted: bool) -> usize {
        let entry = size_of::<Entry<S, T>>();
        let sorting = if is_sorted { self.widest * (entry + 48) } else { 0 };
        self.waiting * entry + sorting + self.positions.len() * 256
    }

    pub fn free(self, watch: &Watch) {
        self.layers.into_iter().for_each(|layer| layer.free(watch));
    }
}

//! The layers that are still being filled, by rank.

use std::collections::BTreeMap;

/// Children go to a few ranks in turn, and this many are found without a search.
const RECENT: usize = 64;

pub(super) struct Agenda<L> {
    /// The position in `layers` of each rank.
    positions: BTreeMap<u64, usize>,
    recent: [Option<(u64, usize)>; RECENT],
    layers: Vec<L>,
    /// The positions that no rank has.
    vacant: Vec<usize>,
}

impl<L: Default> Agenda<L> {
    pub fn new() -> Self {
        let (positions, layers, vacant) = Default::default();
        Self { positions, recent: [None; RECENT], layers, vacant }
    }

    /// The layer of `rank`, which must be above all that were taken.
    #[inline(always)]
    pub fn at(&mut self, rank: u64) -> &mut L {
        let position = match self.recent[rank as usize % RECENT] {
            Some((recent, position)) if recent == rank => position,
            _ => self.find(rank),
        };
        &mut self.layers[position]
    }

    #[inline(never)]
    fn find(&mut self, rank: u64) -> usize {
        let position = *self.positions.entry(rank).or_insert_with(|| {
            self.vacant.pop().unwrap_or_else(|| {
                self.layers.push(L::default());
                self.layers.len() - 1
            })
        });
        self.recent[rank as usize % RECENT] = Some((rank, position));
        position
    }

    /// Takes the layer of the lowest rank. A later rank gets `spare`, which must be empty.
    pub fn take_first(&mut self, spare: L) -> Option<(u64, L)> {
        let (rank, position) = self.positions.pop_first()?;
        self.vacant.push(position);
        Some((rank, std::mem::replace(&mut self.layers[position], spare)))
    }

    pub fn len(&self) -> usize {
        self.positions.len()
    }

    pub fn into_layers(self) -> Vec<L> {
        self.layers
    }
}

//! What the edges chosen so far mean for the rest: how their fragments pair the open vertices.

use statewalk::Bits;

use super::SLOTS;
use super::stages::Stage;

/// The mate of a vertex whose fragment leads to an end of the path. As a partner, a spare end.
pub(super) const END: u8 = SLOTS as u8;
/// The mate of a vertex that takes no more edges, and of an empty slot.
const FULL: u8 = END + 1;

/// The state of a [`Sweep`](super::Sweep).
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Frontier {
    /// For each slot, the other end of its fragment. A vertex with no edge is its own mate.
    mates: [u8; SLOTS],
    /// The number of vertices passed, or of all vertices once the path or cycle is whole.
    pub(super) passed: u32,
    pub(super) spare_ends: [u8; 2],
    pub(super) needs_direction: bool,
}

/// What an edge does to the fragments that it joins.
pub(super) enum Joint {
    Fragment,
    Path,
    Cycle,
}

impl Frontier {
    pub(super) fn new(spare_ends: [u8; 2], needs_direction: bool) -> Self {
        Self { mates: [FULL; SLOTS], passed: 0, spare_ends, needs_direction }
    }

    /// The vertices that can take another edge.
    #[inline]
    pub(super) fn unfilled(&self) -> u16 {
        self.slots_where(|_, mate| mate != FULL)
    }

    /// The vertices that have no edge and can take two.
    #[inline]
    pub(super) fn bare(&self) -> u16 {
        self.slots_where(|slot, mate| mate == slot)
    }

    #[inline]
    fn slots_where(&self, holds: impl Fn(u8, u8) -> bool) -> u16 {
        (0..END).fold(0, |mask, slot| mask | u16::from(holds(slot, self.mate(slot))) << slot)
    }

    #[inline]
    fn mate(&self, slot: u8) -> u8 {
        self.mates.get(usize::from(slot)).copied().unwrap_or(END)
    }

    #[inline]
    fn set_mate(&mut self, slot: u8, mate: u8) {
        if let Some(place) = self.mates.get_mut(usize::from(slot)) {
            *place = mate;
        }
    }

    /// Adds the edge from a vertex to `partner`, which is another vertex or [`END`].
    #[inline]
    pub(super) fn join(&mut self, slot: u8, partner: u8) -> Joint {
        let (one, other) = (self.mate(slot), self.mate(partner));
        self.set_mate(slot, FULL);
        self.set_mate(partner, FULL);
        if one == END && other == END {
            return Joint::Path;
        }
        if other == slot {
            return Joint::Cycle;
        }
        self.set_mate(one, other);
        self.set_mate(other, one);
        Joint::Fragment
    }

    /// Lets these vertices take no more edges.
    #[inline]
    pub(super) fn fill(&mut self, slots: u16) {
        Bits(slots.into()).for_each(|slot| self.set_mate(slot as u8, FULL));
    }

    /// Puts the vertices that open at `stage` in their slots.
    #[inline]
    pub(super) fn open(&mut self, stage: &Stage) {
        for slot in Bits(stage.opened.into()).map(|slot| slot as u8) {
            self.set_mate(slot, if stage.opened_ends >> slot & 1 == 1 { END } else { slot });
        }
    }

    /// The vertices with at least one, and at least two, neighbors that could still be partners.
    #[inline]
    pub(super) fn prospects(&self, stage: &Stage) -> [u16; 2] {
        self.mates.iter().zip(stage.neighbors).fold(stage.leads_on, |[one, two], (&mate, next)| {
            let next = if mate == FULL { 0 } else { next };
            [one | next, two | one & next]
        })
    }
}

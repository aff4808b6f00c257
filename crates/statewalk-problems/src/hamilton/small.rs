//! Tours on a graph whose sets of vertices fit one word, so that a move takes a few instructions.

use std::fmt::{self, Write};

use serde::Serialize;
use statewalk::erased::{Describe, Picture};
use statewalk::{Bits, Problem, Solution};

use super::{Itinerary, Kind, Venue};
use crate::InputError;

/// The same tours as [`Tours`](super::Tours), grown from one end. A move is the next vertex.
///
/// A neighbor with only one other way out must come next or last, which prunes most dead ends.
#[derive(Debug, Clone)]
pub struct SmallTours<V> {
    venue: V,
    kind: Kind,
    neighbors: [u64; 64],
    start: Trail,
    /// For a cycle, the vertices that are unvisited when its direction is chosen.
    unvisited_at_fork: u64,
}

/// The state of [`SmallTours`]: what a path leaves to be done, as sets of vertices.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Trail {
    unvisited: u64,
    /// Where the path may still end.
    ends: u64,
    /// The neighbors of its head that have only one other unvisited neighbor.
    cornered: u64,
    next: u64,
}

fn set_of(vertices: &[u32]) -> u64 {
    vertices.iter().fold(0, |set, vertex| set | 1 << vertex)
}

/// The set without its lowest member.
#[inline(always)]
fn rest(set: u64) -> u64 {
    set & set.wrapping_sub(1)
}

impl<V> SmallTours<V> {
    /// Fails unless [`Itinerary::is_small`].
    pub fn new(itinerary: Itinerary<V>) -> Result<Self, InputError> {
        if !itinerary.is_small() {
            return Err(InputError::new("more than 64 vertices, or one-way or fixed edges"));
        }
        let Itinerary { venue, kind, arcs, starts, ends, .. } = itinerary;
        let mut neighbors = [0; 64];
        arcs.vertices().for_each(|v| neighbors[v as usize] = set_of(arcs.neighbors(v)));
        let unvisited = u64::MAX >> (64 - arcs.vertex_count());
        let mut start =
            Trail { unvisited, ends: set_of(&ends), cornered: 0, next: set_of(&starts) };
        let mut unvisited_at_fork = 0;
        if kind == Kind::Cycle {
            start.ends = starts.first().map_or(0, |&first| neighbors[first as usize]);
            unvisited_at_fork = unvisited & !start.next;
            if arcs.vertex_count() < 3 {
                start.next = 0;
            }
        }
        Ok(Self { venue, kind, neighbors, start, unvisited_at_fork })
    }
}

impl<V: Venue> Problem for SmallTours<V> {
    type State = Trail;
    type Move = u32;

    fn start(&self) -> Trail {
        self.start
    }

    #[inline(always)]
    fn moves<'p>(&'p self, trail: &Trail) -> impl Iterator<Item = u32> + use<'p, V> {
        Bits(trail.next)
    }

    #[inline(always)]
    fn apply(&self, trail: &mut Trail, &vertex: &u32) -> bool {
        let only_if = |condition: bool, set: u64| if condition { set } else { u64::MAX };
        let unvisited = trail.unvisited & !(1 << vertex);
        let passed_by = trail.cornered & unvisited;
        // Of a cycle's two directions, the one whose last vertex is above its second is kept.
        let ends = trail.ends
            & unvisited
            & only_if(passed_by != 0, passed_by)
            & only_if(trail.unvisited == self.unvisited_at_fork, u64::MAX << vertex);
        let onward = self.neighbors[vertex as usize % 64] & unvisited;
        let cornered = Bits(onward).fold(0, |cornered, neighbor| {
            let exits = self.neighbors[neighbor as usize % 64] & unvisited;
            cornered | u64::from(rest(exits) == 0) << neighbor
        });
        let urgent = cornered & !ends;
        let next = onward
            & only_if(urgent != 0, urgent)
            & only_if(rest(cornered) != 0, cornered)
            & only_if((rest(urgent) | rest(rest(cornered)) != 0) | (ends == 0), 0)
            & only_if((rest(ends) == 0) & (rest(unvisited) != 0), !ends);
        *trail = Trail { unvisited, ends, cornered, next };
        true
    }

    #[inline(always)]
    fn is_goal(&self, trail: &Trail) -> bool {
        trail.unvisited == 0
    }

    fn has_fixed_length(&self) -> bool {
        true
    }

    #[inline]
    fn multiplicity(&self, trail: &Trail, &vertex: &u32) -> u32 {
        let is_free_start = self.kind == Kind::Path && trail.unvisited == self.start.unvisited;
        if is_free_start { self.venue.symmetric_starts(vertex) } else { 1 }
    }
}

impl<V: Venue> Describe for SmallTours<V> {
    fn write_move(&self, &vertex: &u32, out: &mut String) -> fmt::Result {
        write!(out, "visit({})", self.venue.label(vertex))
    }

    fn answer(&self, solution: &Solution<'_, Self>) -> impl Serialize {
        solution.moves().iter().map(|&vertex| self.venue.label(vertex)).collect::<Vec<_>>()
    }

    fn picture(&self) -> Option<Picture> {
        Some(self.venue.picture(self.kind))
    }

    fn draw(&self, solution: &Solution<'_, Self>, out: &mut String) -> fmt::Result {
        self.venue.draw(solution.moves(), self.kind, out)
    }
}

//! A starting heuristic: a tour that is guessed quickly, and that the search then tries first.
//!
//! The path grows to the neighbor with the fewest onward moves (Warnsdorff's rule). When it is
//! stuck, it gets a new end by Pósa's rotation: the end is joined to an earlier vertex, and the
//! part after that vertex is reversed. Rotations are steered toward the vertices still wanted.

use std::cmp::Reverse;

use fastrand::Rng;

use super::{Itinerary, Kind};
use crate::graph::Adjacency;

const UNVISITED: u32 = u32::MAX;
/// The vertices and arcs that may be handled for each arc of the graph, and in all.
const EFFORT_PER_ARC: usize = 4_000;
const MAX_EFFORT: usize = 600_000_000;

/// The position of each vertex in some tour, if one turns up.
pub(super) fn guess_positions<V>(itinerary: &Itinerary<V>) -> Option<Vec<u32>> {
    let arcs = &itinerary.arcs;
    if itinerary.is_directed || !itinerary.fixed_edges.is_empty() {
        return None;
    }
    let start = *itinerary.starts.iter().min_by_key(|&&start| arcs.degree(start))?;
    let mut path = Path {
        arcs,
        order: Vec::new(),
        positions: vec![UNVISITED; arcs.vertex_count()],
        onward_moves: arcs.vertices().map(|vertex| arcs.degree(vertex) as u32).collect(),
        effort_left: (EFFORT_PER_ARC * arcs.arc_count()).min(MAX_EFFORT),
        random: Rng::with_seed(0),
    };
    // Ties go to the vertex far from the start, so that a cycle ends near it.
    let remoteness = arcs.distances([start]);
    let mut end = start;
    path.visit(start);
    while path.order.len() < arcs.vertex_count() {
        let unvisited = |vertex: &u32| path.positions[*vertex as usize] == UNVISITED;
        let onward = arcs.neighbors(end).iter().copied().filter(unvisited);
        let urgency =
            |&next: &u32| (path.onward_moves[next as usize], Reverse(remoteness[next as usize]));
        end = match onward.min_by_key(urgency) {
            Some(next) => path.visit(next),
            None => path.rotate_toward(&arcs.distances(arcs.vertices().filter(unvisited)))?,
        };
    }
    if itinerary.kind == Kind::Cycle {
        path.rotate_toward(&remoteness)?;
    }
    Some(path.positions)
}

struct Path<'a> {
    arcs: &'a Adjacency,
    order: Vec<u32>,
    positions: Vec<u32>,
    onward_moves: Vec<u32>,
    effort_left: usize,
    random: Rng,
}

impl Path<'_> {
    fn visit(&mut self, vertex: u32) -> u32 {
        self.positions[vertex as usize] = self.order.len() as u32;
        self.order.push(vertex);
        self.arcs.neighbors(vertex).iter().for_each(|&next| self.onward_moves[next as usize] -= 1);
        vertex
    }

    /// Rotates until the end is at distance 1, and returns it.
    fn rotate_toward(&mut self, distances: &[u32]) -> Option<u32> {
        self.effort_left = self.effort_left.checked_sub(2 * self.arcs.arc_count())?;
        loop {
            let end = *self.order.last()?;
            if distances[end as usize] == 1 {
                return Some(end);
            }
            // Some rotations are blind, to get out of corners.
            let pull = u64::from(self.random.u8(..4) != 0);
            let pivots = self.arcs.neighbors(end).iter();
            let cuts = pivots.map(|&pivot| self.positions[pivot as usize] as usize + 1);
            let cut = cuts.filter(|&cut| cut + 1 < self.order.len()).min_by_key(|&cut| {
                pull * 16 * u64::from(distances[self.order[cut] as usize]) + self.random.u64(..32)
            })?;
            let effort = self.order.len() - cut + 16 * self.arcs.degree(end);
            self.effort_left = self.effort_left.checked_sub(effort)?;
            self.order[cut..].reverse();
            for (position, &vertex) in (cut as u32..).zip(&self.order[cut..]) {
                self.positions[vertex as usize] = position;
            }
        }
    }
}

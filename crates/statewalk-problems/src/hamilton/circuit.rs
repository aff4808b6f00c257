//! Restates every kind of tour as an undirected cycle with some fixed edges.
//!
//! With one-way edges, each vertex becomes two nodes, its entrance and its exit, with a fixed edge
//! between them. A path is closed by two more nodes, also tied together: the source, which is next
//! to every possible start, and the sink, next to every possible end.

use super::{Itinerary, Kind};
use crate::graph::Adjacency;

#[derive(Debug, Clone)]
pub(super) struct Circuit {
    pub arcs: Adjacency,
    /// For each arc, the one that goes the other way.
    pub twins: Vec<u32>,
    /// The fixed edges that this restatement adds.
    pub ties: Vec<[u32; 2]>,
    /// The user's own fixed edges.
    pub fixed_edges: Vec<[u32; 2]>,
    vertex_count: u32,
    /// The number of the source, if there is one. The sink's is one more.
    pub source: u32,
}

impl Circuit {
    pub fn new<V>(itinerary: &Itinerary<V>) -> Self {
        let vertex_count = itinerary.arcs.vertex_count() as u32;
        let to_exit = if itinerary.is_directed { vertex_count } else { 0 };
        let restate = |[tail, head]: [u32; 2]| [tail + to_exit, head];
        let (source, sink) = (vertex_count + to_exit, vertex_count + to_exit + 1);
        let mut ties: Vec<_> = (0..to_exit).map(|vertex| [vertex, vertex + to_exit]).collect();
        let is_listed = |&[tail, head]: &[u32; 2]| itinerary.is_directed || tail < head;
        let mut edges: Vec<_> = itinerary.arcs.pairs().filter(is_listed).map(restate).collect();
        let mut node_count = source as usize;
        if itinerary.kind != Kind::Cycle {
            node_count += 2;
            ties.push([source, sink]);
            edges.extend(itinerary.starts.iter().map(|&start| [source, start]));
            edges.extend(itinerary.ends.iter().map(|&end| [end + to_exit, sink]));
        }
        let arcs = Adjacency::undirected(node_count, edges.into_iter().chain(ties.clone()));
        let twins = arcs.pairs().filter_map(|[tail, head]| arcs.arc_between(head, tail)).collect();
        let fixed_edges = itinerary.fixed_edges.iter().copied().map(restate).collect();
        Self { arcs, twins, ties, fixed_edges, vertex_count, source }
    }

    /// The tail and head of `arc`.
    #[inline]
    pub fn ends(&self, arc: u32) -> [u32; 2] {
        [self.arcs.head(self.twins[arc as usize]), self.arcs.head(arc)]
    }

    /// The vertex that `node` is part of, unless it is the source or the sink.
    #[inline]
    pub fn vertex(&self, node: u32) -> Option<u32> {
        (node < self.source).then(|| node.checked_sub(self.vertex_count).unwrap_or(node))
    }

    /// The vertices in the order of the tour that consists of `taken`, which starts with the ties.
    pub fn order(&self, taken: &[u32]) -> Vec<u32> {
        let node_count = self.arcs.vertex_count();
        // A node's two neighbors, combined so that either gives the other.
        let mut both = vec![0; node_count];
        for [tail, head] in taken.iter().map(|&arc| self.ends(arc)) {
            both[tail as usize] ^= head;
            both[head as usize] ^= tail;
        }
        let first_step = if node_count > self.source as usize {
            Some([self.source + 1, self.source])
        } else {
            let mut edges = taken.iter().map(|&arc| self.ends(arc));
            edges.find(|ends| ends.contains(&0)).map(|[tail, head]| [0, tail.max(head)])
        };
        let steps = std::iter::successors(first_step, |&[previous, node]| {
            Some([node, both[node as usize] ^ previous])
        });
        let nodes = steps.take(node_count).map(|[node, _]| node);
        nodes.filter(|&node| node < self.vertex_count).collect()
    }
}

//! The arcs of a graph in one array, grouped by the vertex that they leave.

use std::ops::Range;

/// Arcs are numbered in the order of their tails, and then of their heads.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Adjacency {
    first_arcs: Vec<u32>,
    heads: Vec<u32>,
}

impl Adjacency {
    /// From `[tail, head]` pairs in any order. Repeats are merged.
    pub(crate) fn new(vertex_count: usize, mut arcs: Vec<[u32; 2]>) -> Self {
        arcs.sort_unstable_by_key(|&[tail, head]| u64::from(tail) << 32 | u64::from(head));
        arcs.dedup();
        let mut first_arcs = vec![0; vertex_count + 1];
        arcs.iter().for_each(|&[tail, _]| first_arcs[tail as usize + 1] += 1);
        (0..vertex_count).for_each(|vertex| first_arcs[vertex + 1] += first_arcs[vertex]);
        Self { first_arcs, heads: arcs.iter().map(|&[_, head]| head).collect() }
    }

    /// With an arc each way for every edge.
    pub(crate) fn undirected(vertex_count: usize, edges: impl Iterator<Item = [u32; 2]>) -> Self {
        Self::new(vertex_count, edges.flat_map(|[a, b]| [[a, b], [b, a]]).collect())
    }

    pub(crate) fn vertex_count(&self) -> usize {
        self.first_arcs.len() - 1
    }

    pub(crate) fn arc_count(&self) -> usize {
        self.heads.len()
    }

    pub(crate) fn vertices(&self) -> Range<u32> {
        0..self.vertex_count() as u32
    }

    #[inline]
    pub(crate) fn arcs_from(&self, tail: u32) -> Range<u32> {
        self.first_arcs[tail as usize]..self.first_arcs[tail as usize + 1]
    }

    #[inline]
    pub(crate) fn degree(&self, tail: u32) -> usize {
        self.arcs_from(tail).len()
    }

    #[inline]
    pub(crate) fn head(&self, arc: u32) -> u32 {
        self.heads[arc as usize]
    }

    #[inline]
    pub(crate) fn neighbors(&self, tail: u32) -> &[u32] {
        let arcs = self.arcs_from(tail);
        &self.heads[arcs.start as usize..arcs.end as usize]
    }

    #[inline]
    pub(crate) fn arc_between(&self, tail: u32, head: u32) -> Option<u32> {
        let position = self.neighbors(tail).binary_search(&head).ok()?;
        Some(self.first_arcs[tail as usize] + position as u32)
    }

    /// The `[tail, head]` of every arc.
    pub(crate) fn pairs(&self) -> impl Iterator<Item = [u32; 2]> {
        self.vertices().flat_map(|tail| self.neighbors(tail).iter().map(move |&head| [tail, head]))
    }

    /// The fewest arcs from any of `sources` to each vertex, or `u32::MAX` if there is no way.
    pub(crate) fn distances(&self, sources: impl IntoIterator<Item = u32>) -> Vec<u32> {
        let mut distances = vec![u32::MAX; self.vertex_count()];
        let mut queue = std::collections::VecDeque::from_iter(sources);
        queue.iter().for_each(|&source| distances[source as usize] = 0);
        while let Some(vertex) = queue.pop_front() {
            for &neighbor in self.neighbors(vertex) {
                if distances[neighbor as usize] == u32::MAX {
                    distances[neighbor as usize] = distances[vertex as usize] + 1;
                    queue.push_back(neighbor);
                }
            }
        }
        distances
    }
}

//! Setting aside the vertices that any coloring of the others leaves a color for.

use std::cmp::Reverse;
use std::collections::VecDeque;

use super::{Coloring, PartialColoring};
use crate::graph::Adjacency;

/// The edges to look up in search of dominated vertices, after which only degrees are checked.
const EFFORT: usize = 2_000_000;

impl Coloring {
    /// Keeps only enough colorings to have one if there is any.
    ///
    /// A vertex with fewer neighbors than colors, or whose neighbors all border one other vertex,
    /// is painted last and makes no branch. Do not count or list the colorings that remain.
    #[must_use]
    pub fn any_one(self) -> Self {
        let colors = self.colors as usize;
        self.up_to_renaming().reduce_to_kernel(colors)
    }

    /// Ranks the kernel first and hides the other edges from the search. The number of colors that
    /// the graph needs is unchanged, or else at most `free_colors`.
    pub(super) fn reduce_to_kernel(self, free_colors: usize) -> Self {
        // A graph that has been reduced no longer has all its edges in `conflicts`.
        if self.kernel_size < self.by_rank.len() {
            return self;
        }
        let mut kernel = Kernel::new(&self.conflicts, &self.clique);
        let removed = kernel.shrink(free_colors);
        if removed.is_empty() {
            return self;
        }
        let mut order: Vec<_> = self.conflicts.vertices().filter(|&old| kernel.has(old)).collect();
        order.sort_by_key(|&old| Reverse(kernel.degrees[old as usize]));
        let (kernel_size, count) = (order.len(), self.by_rank.len());
        order.extend(removed.iter().rev());
        let mut ranks = vec![0; count];
        (0..).zip(&order).for_each(|(rank, &old)| ranks[old as usize] = rank);
        let arcs = self.conflicts.pairs().map(|arc| arc.map(|old| ranks[old as usize]));
        let (inner, outer): (Vec<_>, _) = arcs
            .filter(|[tail, head]| tail > head)
            .partition(|&[tail, _]| (tail as usize) < kernel_size);
        Self {
            by_rank: order.iter().map(|&old| self.by_rank[old as usize]).collect(),
            clique: kernel.clique.iter().map(|&old| ranks[old as usize]).collect(),
            conflicts: Adjacency::undirected(count, inner.into_iter()),
            deferred_conflicts: Adjacency::new(count, outer),
            kernel_size,
            ..self
        }
    }

    /// The lowest color that is left for a vertex outside the kernel, once its turn has come.
    pub(super) fn lowest_free_color(&self, state: &PartialColoring, rank: u32) -> u32 {
        let neighbors = self.deferred_conflicts.neighbors(rank);
        let mut taken: Vec<_> = neighbors.iter().filter_map(|&other| state.color(other)).collect();
        taken.sort_unstable();
        taken.dedup();
        (0..).zip(taken).take_while(|(color, taken)| color == taken).count() as u32
    }
}

/// What is left of a graph. It always holds a clique as large as the one that it began with.
struct Kernel<'g> {
    graph: &'g Adjacency,
    clique: Vec<u32>,
    /// Each vertex's number of neighbors in the kernel, or `None` once it has left.
    degrees: Vec<Option<usize>>,
    effort: usize,
}

impl<'g> Kernel<'g> {
    fn new(graph: &'g Adjacency, clique: &[u32]) -> Self {
        let degrees = graph.vertices().map(|vertex| Some(graph.degree(vertex))).collect();
        Self { graph, clique: clique.to_vec(), degrees, effort: 0 }
    }

    fn has(&self, vertex: u32) -> bool {
        self.degrees[vertex as usize].is_some()
    }

    /// Removes vertices for as long as it can, and lists them in that order.
    fn shrink(&mut self, free_colors: usize) -> Vec<u32> {
        let mut pending: VecDeque<_> = self.graph.vertices().rev().collect();
        let mut is_pending = vec![true; pending.len()];
        let mut removed = Vec::new();
        while let Some(vertex) = pending.pop_front() {
            is_pending[vertex as usize] = false;
            let place = self.clique.iter().position(|&member| member == vertex);
            if place.is_some() || self.degrees[vertex as usize] >= Some(free_colors) {
                let Some(dominator) = self.dominator(vertex) else { continue };
                if let Some(place) = place {
                    self.clique[place] = dominator;
                }
            }
            self.degrees[vertex as usize] = None;
            removed.push(vertex);
            for &neighbor in self.graph.neighbors(vertex) {
                let Some(degree) = &mut self.degrees[neighbor as usize] else { continue };
                *degree -= 1;
                if !std::mem::replace(&mut is_pending[neighbor as usize], true) {
                    pending.push_back(neighbor);
                }
            }
        }
        removed
    }

    /// Another vertex that borders all the neighbors of this one, so that they can share a color.
    fn dominator(&mut self, vertex: u32) -> Option<u32> {
        if self.effort > EFFORT {
            return None;
        }
        let graph = self.graph;
        // Vertices are in order of falling degree, and the last rule out the most rivals.
        let neighbors: Vec<_> =
            graph.neighbors(vertex).iter().rev().copied().filter(|&next| self.has(next)).collect();
        let rivals = graph.neighbors(*neighbors.first()?);
        self.effort += graph.degree(vertex) + rivals.len();
        let mut are_neighbors = |one, other| {
            self.effort += 1;
            graph.arc_between(one, other).is_some()
        };
        rivals.iter().copied().find(|&rival| {
            rival != vertex
                && self.degrees[rival as usize] >= Some(neighbors.len())
                && !are_neighbors(vertex, rival)
                && neighbors.iter().all(|&neighbor| are_neighbors(rival, neighbor))
        })
    }
}

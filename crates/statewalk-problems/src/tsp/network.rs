//! The undirected graph whose Hamiltonian cycles are the round trips.
//!
//! With symmetric distances its vertices are the cities. Otherwise city `c` is two vertices joined
//! by a kept edge: trips arrive at `c` and leave from `c + count`.

use super::Cities;
use super::one_tree::Edge;

#[derive(Clone, Copy)]
pub(super) struct Network<'a>(pub &'a Cities);

impl Network<'_> {
    pub fn vertex_count(self) -> u32 {
        self.0.count() as u32 * if self.0.is_directed() { 2 } else { 1 }
    }

    #[inline]
    pub fn edge(self, a: u32, b: u32) -> Option<Edge> {
        let (cities, ends @ [low, high]) = (self.0, [a.min(b), a.max(b)]);
        if !cities.is_directed() {
            let is_kept = cities.partners(a).contains(&b);
            return (a != b).then(|| Edge { ends, distance: cities.distance(a, b), is_kept });
        }
        let count = cities.count() as u32;
        let from = high.checked_sub(count).filter(|_| low < count)?;
        Some(Edge { ends, distance: cities.distance(from, low), is_kept: from == low })
    }

    /// The edge for going from one city to another. From a city to itself, it is the kept one.
    pub fn leg(self, from: u32, to: u32) -> Option<Edge> {
        self.edge(from + self.vertex_count() - self.0.count() as u32, to)
    }

    /// The cities that an edge leads from and to.
    pub fn cities_of(self, [low, high]: [u32; 2]) -> [u32; 2] {
        if self.0.is_directed() { [high - self.0.count() as u32, low] } else { [low, high] }
    }

    /// The cities of a Hamiltonian cycle in order, from city 0.
    pub fn trip_along(self, edges: &[[u32; 2]]) -> Vec<u32> {
        let count = self.0.count() as u32;
        // Each vertex has two neighbors, so their XOR leads from either to the other.
        let mut neighbors = vec![0; edges.len()];
        let mut second = count;
        for &[a, b] in edges {
            neighbors[a as usize] ^= b;
            neighbors[b as usize] ^= a;
            if a == 0 && !self.0.is_directed() {
                second = b;
            }
        }
        let steps = std::iter::successors(Some((0, second)), |&(vertex, next)| {
            Some((next, neighbors[next as usize] ^ vertex))
        });
        steps.take(edges.len()).map(|(vertex, _)| vertex).filter(|&vertex| vertex < count).collect()
    }

    /// The edges of the lightest 1-tree among all edges, by Prim's method, if there is time.
    pub fn lightest_one_tree(
        self,
        penalties: &[i64],
        is_over: &dyn Fn() -> bool,
    ) -> Option<Vec<Edge>> {
        let mut edges: Vec<Edge> =
            (1..self.vertex_count()).filter_map(|b| self.edge(0, b)).collect();
        edges.sort_by_key(|edge| edge.weight(penalties));
        edges.truncate(2);
        // Each vertex outside the tree, with the weight and the end of its lightest edge into it.
        let mut outside: Vec<_> =
            (2..self.vertex_count()).map(|vertex| (vertex, i64::MAX, 0)).collect();
        let mut newest = 1;
        while !outside.is_empty() {
            if is_over() {
                return None;
            }
            let mut lightest = (i64::MAX, 0);
            for (place, (vertex, weight, end)) in outside.iter_mut().enumerate() {
                let offer =
                    self.edge(newest, *vertex).map_or(i64::MAX, |edge| edge.weight(penalties));
                if offer < *weight {
                    (*weight, *end) = (offer, newest);
                }
                if *weight < lightest.0 {
                    lightest = (*weight, place);
                }
            }
            let (vertex, _, end) = outside.swap_remove(lightest.1);
            edges.extend(self.edge(vertex, end));
            newest = vertex;
        }
        Some(edges)
    }
}

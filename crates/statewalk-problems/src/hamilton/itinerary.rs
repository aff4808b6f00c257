//! Which tours are wanted, and what parity says of where they can start and end.

use crate::InputError;
use crate::graph::{Adjacency, Graph};

/// The kinds of tour.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// Cycles, each once whatever its start or, if edges are two-way, its direction.
    Cycle,
    /// Directed paths from every vertex.
    Path,
    /// Directed paths from this vertex.
    PathFrom(u32),
}

/// A graph, the kind of tour that is wanted on it, and the [`Venue`](super::Venue) that shows one.
#[derive(Debug, Clone)]
pub struct Itinerary<V> {
    pub(super) venue: V,
    pub(super) arcs: Adjacency,
    pub(super) is_directed: bool,
    pub(super) fixed_edges: Vec<[u32; 2]>,
    pub(super) kind: Kind,
    /// Where a tour may start. It is one vertex for a cycle, and none if there can be no tour.
    pub(super) starts: Vec<u32>,
    /// Where a path may end.
    pub(super) ends: Vec<u32>,
}

impl Itinerary<Graph> {
    /// The tours of `graph` that use all its fixed edges. Fails if `kind` names no vertex of it.
    pub fn of_graph(graph: Graph, kind: Kind) -> Result<Self, InputError> {
        if matches!(kind, Kind::PathFrom(start) if start as usize >= graph.vertex_count()) {
            return Err(InputError::new("the start is not a vertex of the graph"));
        }
        let (arcs, is_directed) = (graph.adjacency().clone(), graph.is_directed());
        let fixed_edges = graph.fixed_edges().to_vec();
        Ok(Self { fixed_edges, ..Self::new(graph, arcs, is_directed, kind) })
    }
}

impl<V> Itinerary<V> {
    pub(crate) fn new(venue: V, arcs: Adjacency, is_directed: bool, kind: Kind) -> Self {
        let mut starts: Vec<_> = match kind {
            Kind::Cycle => arcs.vertices().min_by_key(|&v| arcs.degree(v)).into_iter().collect(),
            Kind::Path => arcs.vertices().collect(),
            Kind::PathFrom(start) => vec![start],
        };
        let mut ends: Vec<_> = arcs.vertices().collect();
        // Where every edge joins two sides, a tour alternates between them.
        if let Some(sides) = two_sides(&arcs, is_directed) {
            let side = |vertex: &u32| sides[*vertex as usize];
            let surplus: i64 = sides.iter().map(|&side| if side { 1 } else { -1 }).sum();
            match (surplus.abs(), kind) {
                (0, Kind::PathFrom(start)) => ends.retain(|end| side(end) != side(&start)),
                (0, _) => (),
                (1, Kind::Path | Kind::PathFrom(_)) => {
                    starts.retain(|start| side(start) == (surplus > 0));
                    ends.retain(|end| side(end) == (surplus > 0));
                }
                _ => starts.clear(),
            }
        }
        Self { venue, arcs, is_directed, fixed_edges: Vec::new(), kind, starts, ends }
    }

    /// The number of vertices to visit.
    pub fn vertex_count(&self) -> usize {
        self.arcs.vertex_count()
    }

    /// Whether [`SmallTours`](super::SmallTours) can take it: it has at most 64 vertices, and
    /// no edge is one-way or fixed.
    pub fn is_small(&self) -> bool {
        self.arcs.vertex_count() <= 64 && !self.is_directed && self.fixed_edges.is_empty()
    }

    /// Whether a vertex has fewer than four edges on average. Then so many edges are forced that
    /// [`Tours`](super::Tours) counts faster than [`SmallTours`](super::SmallTours).
    pub fn is_sparse(&self) -> bool {
        self.arcs.arc_count() < 4 * self.arcs.vertex_count()
    }
}

/// The side of each vertex, if the graph is connected and bipartite.
pub(super) fn two_sides(arcs: &Adjacency, is_directed: bool) -> Option<Vec<bool>> {
    let two_way = is_directed.then(|| Adjacency::undirected(arcs.vertex_count(), arcs.pairs()));
    let distances = two_way.as_ref().unwrap_or(arcs).distances([0]);
    let side = |&distance: &u32| (distance != u32::MAX).then_some(distance % 2 == 0);
    let sides: Vec<_> = distances.iter().map(side).collect::<Option<_>>()?;
    arcs.pairs().all(|[a, b]| sides[a as usize] != sides[b as usize]).then_some(sides)
}

//! Simple paths through a graph.

mod costs;

use std::fmt::{self, Write};

use serde::Serialize;
use statewalk::erased::{Describe, Picture};
use statewalk::keys::{self, Keys};
use statewalk::{Problem, Solution};

use crate::InputError;
use crate::graph::Graph;
use crate::sweep::{Figure, Role, Sweep};
pub use costs::WeightedPaths;

/// Walks along the edges of a graph that visit no vertex twice.
///
/// A state is a vertex. A move is the number of an arc, which is also the position of its weight
/// in [`Graph::weights`]. Each move costs 1 unless the paths are [`weighted`](Self::weighted).
///
/// ```
/// use statewalk::Search;
/// use statewalk_problems::{graph::Graph, paths::Paths};
///
/// let square = Graph::from_edges([("a", "b"), ("b", "c"), ("c", "d"), ("d", "a")], false)?;
/// let paths = Paths::new(square, "a", Some("c"))?;
/// assert_eq!(Search::new(&paths).count()?.proved()?, 2u32.into());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone)]
pub struct Paths<C = ()> {
    graph: Graph,
    from: u32,
    to: Option<u32>,
    /// One for each arc.
    costs: Vec<C>,
}

impl Paths {
    /// The paths between two named vertices. Without `to`, every path from `from` is a solution.
    pub fn new(graph: Graph, from: &str, to: Option<&str>) -> Result<Self, InputError> {
        let (from, to) = (graph.vertex(from)?, to.map(|to| graph.vertex(to)).transpose()?);
        Ok(Self { costs: vec![(); graph.adjacency().arc_count()], graph, from, to })
    }
}

impl<C> Paths<C> {
    /// The graph that is walked.
    pub fn graph(&self) -> &Graph {
        &self.graph
    }

    /// The same number of solutions as a [`Sweep`], if the paths join two given vertices of a
    /// narrow undirected graph.
    pub fn sweep(&self) -> Option<Sweep> {
        let to = self.to.filter(|&to| to != self.from && !self.graph.is_directed())?;
        let role =
            |vertex| if vertex == self.from || vertex == to { Role::End } else { Role::Inner };
        Sweep::new(self.graph.adjacency(), Figure::Path, self.from, role)
    }
}

impl<C: Copy> Problem for Paths<C> {
    type State = u32;
    type Move = u32;

    fn start(&self) -> u32 {
        self.from
    }

    #[inline]
    fn moves<'p>(&'p self, &vertex: &u32) -> impl Iterator<Item = u32> + use<'p, C> {
        self.graph.adjacency().arcs_from(vertex)
    }

    #[inline]
    fn apply(&self, vertex: &mut u32, &arc: &u32) -> bool {
        *vertex = self.graph.adjacency().head(arc);
        true
    }

    #[inline]
    fn is_goal(&self, &vertex: &u32) -> bool {
        self.to.is_none_or(|to| to == vertex)
    }

    fn keys(&self) -> impl Keys<u32> {
        keys::dense(self.graph.vertex_count() as u64, |&vertex: &u32| vertex.into())
    }

    fn reversed(&self) -> Option<Self> {
        let (from, graph) = (self.to?, self.graph.reversed_arcs());
        let cost = |[tail, head]: [u32; 2]| {
            Some(self.costs[self.graph.adjacency().arc_between(head, tail)? as usize])
        };
        let costs = graph.adjacency().pairs().map(cost).collect::<Option<_>>()?;
        Some(Self { graph, from, to: Some(self.from), costs })
    }

    fn passes_goals(&self) -> bool {
        self.to.is_none()
    }
}

impl<C: Copy> Describe for Paths<C> {
    fn write_move(&self, &arc: &u32, out: &mut String) -> fmt::Result {
        write!(out, "go({})", self.graph.name(self.graph.adjacency().head(arc)))
    }

    fn answer(&self, solution: &Solution<'_, Self>) -> impl Serialize {
        solution.states().map(|vertex| self.graph.name(vertex)).collect::<Vec<_>>()
    }

    fn state(&self, &vertex: &u32) -> Option<impl Serialize> {
        Some(self.graph.name(vertex))
    }

    fn picture(&self) -> Option<Picture> {
        Some(self.graph.walk_picture(false))
    }

    fn draw(&self, solution: &Solution<'_, Self>, out: &mut String) -> fmt::Result {
        self.graph.draw_walk(solution.states(), out)
    }
}

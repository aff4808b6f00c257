//! Simple paths through a graph.

use std::fmt::{self, Write};

use serde::Serialize;
use statewalk::erased::Describe;
use statewalk::keys::{self, Keys};
use statewalk::{Problem, Solution};

use crate::InputError;
use crate::graph::Graph;

/// Walks along the edges of a graph that visit no vertex twice.
///
/// A state is a vertex. A move is the number of an arc, which is also the position of its weight
/// in [`Graph::weights`].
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
pub struct Paths {
    graph: Graph,
    from: u32,
    to: Option<u32>,
}

impl Paths {
    /// The paths between two named vertices. Without `to`, every path from `from` is a solution.
    pub fn new(graph: Graph, from: &str, to: Option<&str>) -> Result<Self, InputError> {
        let (from, to) = (graph.vertex(from)?, to.map(|to| graph.vertex(to)).transpose()?);
        Ok(Self { graph, from, to })
    }

    /// The graph that is walked.
    pub fn graph(&self) -> &Graph {
        &self.graph
    }
}

impl Problem for Paths {
    type State = u32;
    type Move = u32;

    fn start(&self) -> u32 {
        self.from
    }

    #[inline]
    fn moves<'p>(&'p self, &vertex: &u32) -> impl Iterator<Item = u32> + use<'p> {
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

    fn passes_goals(&self) -> bool {
        self.to.is_none()
    }
}

impl Describe for Paths {
    fn write_move(&self, &arc: &u32, out: &mut String) -> fmt::Result {
        write!(out, "go({})", self.graph.name(self.graph.adjacency().head(arc)))
    }

    fn answer(&self, solution: &Solution<'_, Self>) -> impl Serialize {
        solution.states().map(|vertex| self.graph.name(vertex)).collect::<Vec<_>>()
    }

    fn draw(&self, solution: &Solution<'_, Self>, out: &mut String) -> fmt::Result {
        self.graph.draw_walk(solution.states(), out)
    }
}

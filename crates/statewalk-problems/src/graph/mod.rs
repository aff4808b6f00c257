//! Graphs with named vertices, and their file formats.

mod adjacency;
mod builder;
mod formats;
mod names;
mod ordered_set;
mod picture;

use std::fmt::Display;

pub(crate) use adjacency::Adjacency;
pub use builder::{GraphBuilder, Weight};
pub use formats::Format;
pub use names::Name;
use names::Names;
pub(crate) use ordered_set::OrderedSet;

use crate::InputError;

/// A graph without loops or repeated edges.
///
/// Vertices are numbered from 0: by value if all names are numbers, else as they first appear.
///
/// ```
/// use statewalk_problems::graph::Graph;
///
/// let graph = Graph::from_edges([("a", "b"), ("b", "c"), ("b", "a")], false)?;
/// assert_eq!(graph.vertex_count(), 3);
/// assert_eq!(graph.neighbors(graph.vertex("b")?), [0, 2]);
/// # Ok::<(), statewalk_problems::InputError>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct Graph {
    names: Names,
    is_directed: bool,
    adjacency: Adjacency,
    weights: Weights,
    fixed_edges: Vec<[u32; 2]>,
    notes: Vec<String>,
}

/// The weight of each arc, ordered by its tail and then by its head. An undirected edge is two arcs.
#[derive(Debug, Clone, PartialEq)]
pub enum Weights {
    /// No edge has a weight.
    None,
    /// All weights are whole numbers.
    Whole(Vec<i64>),
    /// Some weight is a decimal. All are finite.
    Decimal(Vec<f64>),
}

impl Graph {
    /// The most vertices that a graph may have.
    pub const MAX_VERTICES: usize = 20_000_000;
    /// The most edges that a graph may be given, repeats included.
    pub const MAX_EDGES: usize = 100_000_000;

    /// A graph of unweighted edges between named vertices. [`GraphBuilder`] offers more.
    pub fn from_edges(
        edges: impl IntoIterator<Item = (impl Display, impl Display)>,
        is_directed: bool,
    ) -> Result<Self, InputError> {
        let mut builder = GraphBuilder::new(is_directed);
        for (from, to) in edges {
            builder.add_edge(&from.to_string(), &to.to_string(), None)?;
        }
        builder.build()
    }

    /// The number of vertices, which is at least 1.
    pub fn vertex_count(&self) -> usize {
        self.adjacency.vertex_count()
    }

    /// Whether edges are one-way.
    pub fn is_directed(&self) -> bool {
        self.is_directed
    }

    /// The vertex called `name`.
    pub fn vertex(&self, name: &str) -> Result<u32, InputError> {
        self.names.find(name.trim()).ok_or_else(|| {
            let first = self.name(0);
            InputError::new(format!("the graph has no vertex `{name}`; its first is `{first}`"))
        })
    }

    /// What the input calls `vertex`.
    pub fn name(&self, vertex: u32) -> Name<'_> {
        self.names.get(vertex)
    }

    /// The vertices that an edge leads to from `vertex`, in ascending order.
    pub fn neighbors(&self, vertex: u32) -> &[u32] {
        self.adjacency.neighbors(vertex)
    }

    /// The weights of the edges.
    pub fn weights(&self) -> &Weights {
        &self.weights
    }

    /// The edges that every tour must use.
    pub fn fixed_edges(&self) -> &[[u32; 2]] {
        &self.fixed_edges
    }

    /// What was dropped from the input, in sentences for its author.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    pub(crate) fn adjacency(&self) -> &Adjacency {
        &self.adjacency
    }

    /// The same vertices with every arc turned around, and no weights or fixed edges.
    pub(crate) fn reversed_arcs(&self) -> Self {
        let arcs = self.adjacency.pairs().map(|[tail, head]| [head, tail]).collect();
        Self {
            names: self.names.clone(),
            is_directed: self.is_directed,
            adjacency: Adjacency::new(self.vertex_count(), arcs),
            weights: Weights::None,
            fixed_edges: Vec::new(),
            notes: Vec::new(),
        }
    }

    /// Appends the names of `vertices` with arrows between them, in lines that fit a terminal.
    pub(crate) fn draw_walk(
        &self,
        vertices: impl Iterator<Item = u32>,
        out: &mut String,
    ) -> std::fmt::Result {
        use std::fmt::Write;
        let mut line_start = out.len();
        for (position, vertex) in vertices.enumerate() {
            if position > 0 {
                if out.len() - line_start > 88 {
                    out.push_str("\n ");
                    line_start = out.len();
                }
                out.push_str(" → ");
            }
            write!(out, "{}", self.name(vertex))?;
        }
        writeln!(out)
    }
}

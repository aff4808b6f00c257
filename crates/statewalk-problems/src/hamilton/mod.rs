//! Tours that visit every vertex of a graph once: Hamiltonian cycles and paths.
//!
//! An [`Itinerary`] says which tours are wanted. [`Tours`] searches for them on a graph of any
//! size, and [`SmallTours`] counts them faster on a dense one of at most 64 vertices.

mod circuit;
mod connectivity;
mod fragments;
mod guide;
mod itinerary;
mod small;
mod swept;
mod tours;

use std::fmt;

pub use fragments::Fragments;
pub use itinerary::{Itinerary, Kind};
use serde::Serialize;
pub use small::{SmallTours, Trail};
use statewalk::erased::Picture;
pub use tours::{Link, Tours};

use crate::graph::Graph;

/// The Hamiltonian cycles or paths of a graph.
///
/// ```
/// use statewalk::Search;
/// use statewalk_problems::graph::Graph;
/// use statewalk_problems::hamilton::{Hamilton, Itinerary, Kind};
///
/// let edges = [(1, 2), (1, 3), (1, 4), (2, 3), (2, 4), (3, 4)];
/// let cycles = Itinerary::of_graph(Graph::from_edges(edges, false)?, Kind::Cycle)?;
/// assert_eq!(Search::new(&Hamilton::new(cycles)).count()?.proved()?, 3u32.into());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub type Hamilton = Tours<Graph>;

/// What the vertices of a tour stand for, and so how it is shown.
pub trait Venue {
    /// A vertex for people and programs.
    fn label(&self, vertex: u32) -> impl fmt::Display + Serialize;

    /// Appends a picture of the tour that visits the vertices in this order.
    fn draw(&self, order: &[u32], kind: Kind, out: &mut String) -> fmt::Result;

    /// How a report page draws a tour, whose answer is its labels in order.
    fn picture(&self, kind: Kind) -> Picture;

    /// For how many starts of a path `vertex` stands by symmetry, or 0 if another stands for it.
    fn symmetric_starts(&self, _vertex: u32) -> u32 {
        1
    }
}

impl Venue for Graph {
    fn label(&self, vertex: u32) -> impl fmt::Display + Serialize {
        self.name(vertex)
    }

    fn draw(&self, order: &[u32], kind: Kind, out: &mut String) -> fmt::Result {
        let back = order.first().filter(|_| kind == Kind::Cycle);
        self.draw_walk(order.iter().chain(back).copied(), out)
    }

    fn picture(&self, kind: Kind) -> Picture {
        self.walk_picture(kind == Kind::Cycle)
    }
}

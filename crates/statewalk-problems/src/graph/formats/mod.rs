//! The file formats of graphs, and how to tell them apart.

mod dimacs;
mod edges;
mod hcp;
mod lists;
mod matrix;
mod rows;

use super::{Graph, GraphBuilder};
use crate::{InputError, Source};

/// A file format for graphs.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    /// `p edge N M`, then `e A B` for each edge.
    Dimacs,
    /// TSPLIB's `.hcp`, with or without fixed edges.
    Tsplib,
    /// `A B [WEIGHT]` on each line, separated by blanks or as CSV.
    Edges,
    /// `A: B C` on each line.
    Lists,
    /// A square of weights, with 0 for no edge. It is never guessed.
    Matrix,
}

impl Format {
    fn of(source: &Source) -> Self {
        if dimacs::is_recognized(source) {
            Self::Dimacs
        } else if crate::tsplib::is_recognized(source) {
            Self::Tsplib
        } else if lists::is_recognized(source) {
            Self::Lists
        } else {
            Self::Edges
        }
    }
}

impl Graph {
    /// Reads a graph. Without a `format`, the text's own look decides.
    ///
    /// ```
    /// use statewalk_problems::{Source, graph::Graph};
    ///
    /// let source = Source::new("roads.csv", "from,to,km\nYork,Leeds,39\n");
    /// assert_eq!(Graph::parse(&source, None, false)?.vertex("Leeds")?, 1);
    /// # Ok::<(), statewalk_problems::InputError>(())
    /// ```
    pub fn parse(
        source: &Source,
        format: Option<Format>,
        is_directed: bool,
    ) -> Result<Self, InputError> {
        let read = match format.unwrap_or_else(|| Format::of(source)) {
            Format::Dimacs => dimacs::read,
            Format::Tsplib => hcp::read,
            Format::Edges => edges::read,
            Format::Lists => lists::read,
            Format::Matrix => matrix::read,
        };
        let mut builder = GraphBuilder::new(is_directed);
        read(source, &mut builder)?;
        builder.build().map_err(|cause| source.error(cause))
    }
}

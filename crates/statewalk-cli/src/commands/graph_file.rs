//! The arguments that name a graph, which several subcommands share.

use std::path::PathBuf;

use statewalk_problems::graph::{Format, Graph};
use statewalk_problems::{InputError, Source};

#[derive(clap::Args)]
#[group(skip)]
pub struct GraphFile {
    /// A DIMACS or TSPLIB file, an edge list (A B [WEIGHT]) or adjacency lists (A: B C); - is standard input
    #[arg(value_name = "GRAPH")]
    file: PathBuf,
    /// The file's format [default: told from its text, but never a matrix]
    #[arg(long, value_enum)]
    format: Option<FormatName>,
    /// Make the edges one-way
    #[arg(long)]
    directed: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum FormatName {
    Dimacs,
    Tsplib,
    Edges,
    Lists,
    Matrix,
}

impl GraphFile {
    /// The graph, and the notes on what was dropped from it.
    pub fn read(&self) -> Result<(Graph, Vec<String>), InputError> {
        let format = self.format.map(|name| match name {
            FormatName::Dimacs => Format::Dimacs,
            FormatName::Tsplib => Format::Tsplib,
            FormatName::Edges => Format::Edges,
            FormatName::Lists => Format::Lists,
            FormatName::Matrix => Format::Matrix,
        });
        let source = Source::read(&self.file)?;
        let graph = Graph::parse(&source, format, self.directed)?;
        let notes = graph.notes().iter().map(|note| format!("{}: {note}", source.name())).collect();
        Ok((graph, notes))
    }
}

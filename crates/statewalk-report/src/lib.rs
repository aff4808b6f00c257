//! Shows a search: as one self-contained web page, or as a state graph for Graphviz.
//!
//! Make a [`Recorder`] the search's observer, and give it the solutions. When the search is over,
//! it writes the [page](Recorder::page) or the [graph](Recorder::dot).

mod dot;
mod json;
mod page;
mod recorder;
mod replay;

pub use page::{Heading, solution_page};
pub use recorder::Recorder;

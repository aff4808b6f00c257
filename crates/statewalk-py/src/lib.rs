//! `statewalk._native`: a request goes in as JSON, and solutions and a report come out.
//!
//! All that makes it pleasant to use is in the Python package, which is its only caller.

mod callbacks;
mod errors;
mod key;
mod listing;
mod messages;
mod object;
mod pages;
mod parts;
mod source;
mod waiting;

use pyo3::prelude::*;

/// Runs the command line, and returns its exit status.
#[pyfunction]
fn main(py: Python<'_>, words: Vec<std::ffi::OsString>) -> u8 {
    py.detach(|| statewalk_cli::run(words))
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        errors::ModelError,
        listing::Listing,
        main,
        pages::{default_question, search_page, solution_page},
        parts::{divide, learn, merge},
        source::Source,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}

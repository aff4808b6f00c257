//! Classic search problems for [`statewalk`], with their file formats and drawings.
//!
//! Each problem is a public type that implements [`statewalk::Problem`], so any question can be
//! asked of it. None has a search loop of its own.

pub mod coloring;
pub mod dominosa;
pub mod graph;
pub mod hamilton;
pub mod jugs;
pub mod knapsack;
pub mod knight;
pub mod matrix;
pub mod paths;
pub mod queens;
pub mod river;
pub mod route;
mod sequence;
pub mod subset_sum;
pub mod sweep;
pub mod tiles;
pub mod tsp;
mod tsplib;

pub use statewalk_input::{InputError, Source};

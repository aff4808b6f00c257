//! Classic search problems for [`statewalk`], with their file formats and drawings.
//!
//! Each problem is a public type that implements [`statewalk::Problem`], so any question can be
//! asked of it. None has a search loop of its own.

mod input;
pub mod jugs;
pub mod river;
mod sequence;

pub use input::{InputError, Source};

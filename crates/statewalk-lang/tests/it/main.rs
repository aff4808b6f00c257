//! The model language, through its public API.

mod asking;
mod docs;
mod errors;
mod examples;
mod expressions;
mod guesses;
mod inspection;
mod limits;
mod moves;
mod parameters;
mod progress;

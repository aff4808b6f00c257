//! Tests of the `statewalk` program, run as a user would.

mod checkpoints;
mod endings;
mod mutations;
mod paths;
mod program;
mod questions;
mod route;
mod shards;
mod usage;

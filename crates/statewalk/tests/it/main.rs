//! Tests of the engine, through its public API.

mod adapters;
mod best;
mod checker;
mod counting;
mod graphs;
mod large;
mod limits;
mod oracle;
mod parts;
mod pattern_databases;
mod questions;
mod repeats;

use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

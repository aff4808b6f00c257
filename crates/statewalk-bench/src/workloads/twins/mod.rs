//! The models in `models/` against the same states and moves written in Rust, on the same engine
//! and as many threads. The Rust side packs its states and declares all it can by hand.

mod costas;
mod matchings;
mod tardiness;
mod walks;

use statewalk::Strategy;

use super::pancakes::{PACKED_ENDS, next_packed};
use super::{best, count, distance};
use crate::row::{Goal, Model, Peer, Row, Statewalk};

/// A model may take half as long again as Rust.
const GOAL: Goal = Goal::speedups(0.667, 0.667);

macro_rules! model {
    ($name:literal, $question:literal, $field:literal) => {
        Statewalk::Model(Model::new(
            concat!("crates/statewalk-bench/models/", $name, ".walk"),
            &[$question],
            $field,
        ))
    };
}

pub const ROWS: &[Row] = &[
    Row {
        name: "model-twin-pancakes",
        work: "10 pancakes (shortest, with cycles)",
        peer: Peer::Engine(|threads| distance(PACKED_ENDS, next_packed, threads)),
        statewalk: model!("pancakes", "--shortest", "length"),
        goal: GOAL,
    },
    Row {
        name: "model-twin-jobs",
        work: "Weighted tardiness of 21 jobs (least cost, with an estimate)",
        peer: Peer::Engine(|threads| best(&tardiness::Jobs::new(21), Strategy::Auto, threads)),
        statewalk: model!("tardiness", "--best", "objective"),
        goal: GOAL,
    },
    Row {
        name: "model-twin-matching",
        work: "Matchings of 19 workers (a count that merges)",
        peer: Peer::Engine(|threads| count(&matchings::Workers::new(19), threads)),
        statewalk: model!("matchings", "--count", "count"),
        goal: GOAL,
    },
    Row {
        name: "model-twin-costas",
        work: "Costas arrays of order 11 (a tree on arrays)",
        peer: Peer::Engine(|threads| count(&costas::Costas, threads)),
        statewalk: model!("costas", "--count", "count"),
        goal: GOAL,
    },
    Row {
        name: "model-twin-walks",
        work: "Self-avoiding walks of 15 steps (a wide state)",
        peer: Peer::Engine(|threads| count(&walks::Walks, threads)),
        statewalk: model!("walks", "--count", "count"),
        goal: GOAL,
    },
];

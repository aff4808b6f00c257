//! The models in `examples/` against the tools that a user would pick instead.

use crate::external::External;
use crate::row::{Goal, Model, Peer, Row, Statewalk};

const TILES: Statewalk = Statewalk::Model(Model::new(
    "examples/tiles.walk",
    &["width=5", "start=[0,1,2,3,4,5,6,7,8,9]", "--explore"],
    "states",
));

pub const ROWS: &[Row] = &[
    Row {
        name: "model-hanoi",
        work: "`hanoi.walk discs=11 --explore`",
        peer: Peer::External(External::Spin {
            file: "hanoi.pml",
            sizes: ["-w23", "-m4300000"],
            setup_states: 1,
        }),
        statewalk: Statewalk::Model(Model::new(
            "examples/hanoi.walk",
            &["discs=11", "--explore"],
            "states",
        )),
        goal: Goal::on_two_threads(15.0).in_memory(25),
    },
    Row {
        name: "model-tiles-spin",
        work: "`tiles.walk` 2x5 `--explore`",
        peer: Peer::External(External::Spin {
            file: "tiles.pml",
            sizes: ["-w22", "-m1900000"],
            setup_states: 0,
        }),
        statewalk: TILES,
        goal: Goal::on_two_threads(5.0),
    },
    Row {
        name: "model-tiles-rumur",
        work: "`tiles.walk` 2x5 `--explore`",
        peer: Peer::External(External::Rumur("tiles.m")),
        statewalk: TILES,
        goal: Goal::on_two_threads(5.0),
    },
    Row {
        name: "model-queens",
        work: "`queens.walk n=15 --count`",
        peer: Peer::External(External::C("queens.c", &["15"])),
        statewalk: Statewalk::Model(Model::new(
            "examples/queens.walk",
            &["n=15", "--count"],
            "count",
        )),
        goal: Goal::on_one_thread(1.0),
    },
    Row {
        name: "model-tour",
        work: "`tour.walk`, 20 cities",
        peer: Peer::External(External::Didp("tour", "tour20.json")),
        statewalk: Statewalk::Model(
            Model::new("examples/tour.walk", &["--best"], "objective").with_data("tour20.json"),
        ),
        goal: Goal::on_two_threads(15.0),
    },
    Row {
        name: "model-knapsack",
        work: "`knapsack.walk`, 200 items",
        peer: Peer::External(External::Didp("knapsack", "knapsack200.json")),
        statewalk: Statewalk::Model(
            Model::new("examples/knapsack.walk", &["--best"], "objective")
                .with_data("knapsack200.json"),
        ),
        goal: Goal::on_two_threads(15.0),
    },
    Row {
        name: "model-river",
        work: "`river.walk`, start to answer",
        peer: Peer::External(External::IdlePython(11)),
        statewalk: Statewalk::Model(Model::new("examples/river.walk", &[], "length")),
        goal: Goal::on_two_threads(1.0),
    },
];

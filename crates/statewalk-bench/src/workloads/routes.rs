//! `route --scen` on MovingAI maps. The peer calls the same problem's moves, costs and estimate.
//! The answer is the total length, in thousandths.

use std::ffi::OsString;
use std::path::Path;

use anyhow::Result;
use statewalk::{Estimate, Problem, Weighted};
use statewalk_problems::Source;
use statewalk_problems::route::{Cell, Eight, Map, Route, Scenario};

use super::PATHFINDING_ASTAR;
use crate::data;
use crate::row::{Goal, Peer, Row, Statewalk};

const SCALE: f64 = 1000.0;

macro_rules! row {
    ($name:literal, $map:literal, $stride:literal, $trips:literal) => {
        Row {
            name: $name,
            work: concat!("`route --scen`, ", $map, ", ", $trips),
            peer: Peer::Rust(PATHFINDING_ASTAR, || peer_total($map, $stride)),
            statewalk: Statewalk::Batch(|scratch| arguments($map, $stride, scratch), SCALE),
            goal: Goal::speedups(3.0, 5.5),
        }
    };
}

pub const ROWS: &[Row] = &[
    row!("route-game", "den520d", 1, "all trips"),
    row!("route-maze", "maze512-8-0", 32, "one trip in 32"),
    row!("route-random", "random512-10-0", 1, "all trips"),
];

/// The scenario's first line, and one in `stride` of the others.
fn trips(map: &str, stride: usize) -> String {
    let scenario = data::read(&format!("route/{map}.map.scen"));
    scenario.split_inclusive('\n').step_by(stride).collect()
}

fn arguments(map: &str, stride: usize, scratch: &Path) -> Result<Vec<OsString>> {
    let (map_file, scenario) = (data::path(&format!("route/{map}.map")), scratch.join("trips"));
    std::fs::write(&scenario, trips(map, stride))?;
    Ok(vec!["route".into(), map_file.into(), "--scen".into(), scenario.into()])
}

fn peer_total(name: &str, stride: usize) -> u64 {
    let map = Map::parse(&Source::new(name, data::read(&format!("route/{name}.map"))));
    let scenario =
        map.and_then(|map| Scenario::parse(&Source::new(name, trips(name, stride)), map));
    let trips = scenario.expect("the published files are valid").trips;
    let total: f64 = trips.into_iter().map(|trip| peer_length(&trip.route.with_diagonals())).sum();
    (total * SCALE).round() as u64
}

fn peer_length(route: &Route<Eight>) -> f64 {
    let next = |&cell: &Cell| {
        route.moves(&cell).map(move |direction| {
            let mut neighbor = cell;
            route.apply(&mut neighbor, &direction);
            (neighbor, exact(route.cost(&cell, &direction)))
        })
    };
    let estimate = |cell: &Cell| match route.estimate(cell) {
        Estimate::Bound(length) => exact(length),
        _ => unreachable!("every cell has a bound"),
    };
    let found = pathfinding::prelude::astar(&route.start(), next, estimate, |c| route.is_goal(c));
    found.expect("every published trip can be made").1 as f64 / UNIT
}

/// The peer gets whole costs, since rounding in sums of floats would make it expand cells again.
const UNIT: f64 = (1u64 << 40) as f64;

#[inline]
fn exact(length: f64) -> i64 {
    (length * UNIT) as i64
}

//! The shortest round trip, by sets of cities. The bound enters each remaining city, and then the
//! first, by its cheapest road.

use std::array;

use rpid::solvers::{self, SearchParameters};
use serde_json::Value;
use statewalk::keys::{self, Keys};
use statewalk::{Bits, Estimate, Problem, Shape, Strategy, Weighted};

use super::{RPID_GOAL, best};
use crate::data;
use crate::row::{Peer, Row, Statewalk};

const CITIES: usize = 19;

pub const ROWS: &[Row] = &[Row {
    name: "tours",
    work: "Round trip of 19 cities",
    peer: Peer::Rust("rpid (A*)", || {
        let parameters = SearchParameters { quiet: true, ..Default::default() };
        let found = solvers::create_astar(Tours::read(), parameters).search();
        found.cost.expect("all cities are joined") as u64
    }),
    statewalk: Statewalk::Library(|threads| best(&Tours::read(), Strategy::Auto, threads)),
    goal: RPID_GOAL,
}];

struct Tours {
    distances: [[i32; CITIES]; CITIES],
    cheapest_into: [i32; CITIES],
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Trip {
    /// A bit for each city still to enter. City 0 comes last.
    remaining: u32,
    city: u32,
}

impl Tours {
    fn read() -> Self {
        let file: Value = serde_json::from_str(&data::read("tour20.json")).expect("it is JSON");
        let distance = |from: usize, to: usize| {
            file["distance"][from][to].as_i64().expect("distances are whole numbers") as i32
        };
        let cheapest_into = array::from_fn(|to| {
            let others = (0..CITIES).filter(|&from| from != to);
            others.map(|from| distance(from, to)).min().expect("there are other cities")
        });
        Self {
            distances: array::from_fn(|from| array::from_fn(|to| distance(from, to))),
            cheapest_into,
        }
    }

    #[inline]
    fn bound(&self, trip: &Trip) -> i32 {
        Bits(trip.remaining.into()).map(|city| self.cheapest_into[city as usize]).sum()
    }
}

impl Problem for Tours {
    type State = Trip;
    type Move = u32;

    fn start(&self) -> Trip {
        Trip { remaining: (1 << CITIES) - 1, city: 0 }
    }

    #[inline]
    fn moves<'p>(&'p self, trip: &Trip) -> impl Iterator<Item = u32> + use<'p> {
        Bits(if trip.remaining == 1 { 1 } else { trip.remaining & !1 }.into())
    }

    #[inline]
    fn apply(&self, trip: &mut Trip, &city: &u32) -> bool {
        *trip = Trip { remaining: trip.remaining ^ 1 << city, city };
        true
    }

    #[inline]
    fn is_goal(&self, trip: &Trip) -> bool {
        trip.remaining == 0
    }

    fn keys(&self) -> impl Keys<Trip> {
        keys::whole()
    }

    fn shape(&self) -> Shape {
        Shape::Acyclic
    }

    #[inline]
    fn rank(&self, trip: &Trip) -> Option<u64> {
        Some(trip.remaining.count_zeros().into())
    }
}

impl Weighted for Tours {
    type Cost = i32;

    #[inline]
    fn cost(&self, trip: &Trip, &city: &u32) -> i32 {
        self.distances[trip.city as usize][city as usize]
    }

    #[inline]
    fn estimate(&self, trip: &Trip) -> Estimate<i32> {
        Estimate::Bound(self.bound(trip))
    }
}

impl rpid::Dp for Tours {
    type State = Trip;
    type CostType = i32;
    type Label = u32;

    fn get_target(&self) -> Trip {
        self.start()
    }

    fn get_successors(&self, trip: &Trip) -> impl IntoIterator<Item = (Trip, i32, u32)> {
        super::labeled_successors(self, trip)
    }

    fn get_base_cost(&self, trip: &Trip) -> Option<i32> {
        self.is_goal(trip).then_some(0)
    }
}

impl rpid::Dominance for Tours {
    type State = Trip;
    type Key = Trip;

    fn get_key(&self, &trip: &Trip) -> Trip {
        trip
    }
}

impl rpid::Bound for Tours {
    type State = Trip;
    type CostType = i32;

    fn get_dual_bound(&self, trip: &Trip) -> Option<i32> {
        Some(self.bound(trip))
    }
}

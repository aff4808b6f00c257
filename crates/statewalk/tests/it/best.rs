//! What the search for the best solution offers beyond finding it.

use std::sync::{Arc, Mutex};

use proptest::prelude::*;
use statewalk::dominance::{self, Dominance};
use statewalk::keys::{self, Keys};
use statewalk::{
    Cost, Error, Estimate, Improvement, Objective, Observer, Problem, Reason, Search, Sense, Shape,
    Status, Strategy, Weighted,
};

use crate::seeded;

const OPTIMIZERS: [Strategy; 6] = [
    Strategy::Auto,
    Strategy::AStar,
    Strategy::IdaStar,
    Strategy::BranchAndBound,
    Strategy::Layers,
    Strategy::Beam,
];

/// Takes or leaves each item of two sizes and a value.
struct Packing(Vec<[i64; 3]>);

impl Problem for Packing {
    /// The next item, and the room left.
    type State = (usize, [i64; 2]);
    type Move = bool;

    fn start(&self) -> Self::State {
        (0, [20, 20])
    }

    fn moves<'p>(&'p self, _: &Self::State) -> impl Iterator<Item = bool> + use<'p> {
        [false, true].into_iter()
    }

    fn apply(&self, (item, room): &mut Self::State, &takes: &bool) -> bool {
        *room = [0, 1].map(|size| room[size] - i64::from(takes) * self.0[*item][size]);
        *item += 1;
        room.iter().all(|&left| left >= 0)
    }

    fn is_goal(&self, (item, _): &Self::State) -> bool {
        *item == self.0.len()
    }

    fn keys(&self) -> impl Keys<Self::State> {
        keys::whole()
    }

    fn shape(&self) -> Shape {
        Shape::Acyclic
    }
}

impl Weighted for Packing {
    type Cost = i64;

    fn cost(&self, (item, _): &Self::State, &takes: &bool) -> i64 {
        i64::from(takes) * self.0[*item][2]
    }

    fn sense(&self) -> Sense {
        Sense::MostGain
    }

    fn estimate(&self, (item, _): &Self::State) -> Estimate<i64> {
        Estimate::Bound(self.0[*item..].iter().map(|item| item[2]).sum())
    }

    fn dominance(&self) -> impl Dominance<Self::State> {
        dominance::by(|state: &Self::State| state.0, |state| state.1)
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn dominance_loses_no_best_solution(items in prop::collection::vec([0..9i64, 0..9, 0..6], 0..11)) {
        let sum = |subset: u32, field: usize| (0..items.len()).filter(|i| subset >> i & 1 == 1).map(|i| items[i][field]).sum::<i64>();
        let values: Vec<_> = (0..1 << items.len()).filter(|&s| sum(s, 0) <= 20 && sum(s, 1) <= 20).map(|s| sum(s, 2)).collect();
        let best = *values.iter().max().unwrap();
        let packing = Packing(items.clone());
        for strategy in OPTIMIZERS {
            let search = Search::new(&packing).strategy(strategy).only_best();
            prop_assert_eq!(search.best().unwrap().objective, Some(Objective::Whole(best)));
            prop_assert_eq!(search.count().unwrap().answer, values.iter().filter(|&&value| value == best).count().into());
        }
    }
}

/// Walks right or down across a square. `cost` prices a step from a cell along an axis.
struct Field<C>(u32, fn([u32; 2], usize) -> C);

impl<C> Problem for Field<C> {
    type State = [u32; 2];
    type Move = usize;

    fn start(&self) -> [u32; 2] {
        [0, 0]
    }

    fn moves<'p>(&'p self, _: &[u32; 2]) -> impl Iterator<Item = usize> + use<'p, C> {
        0..2
    }

    fn apply(&self, cell: &mut [u32; 2], &axis: &usize) -> bool {
        cell[axis] += 1;
        cell[axis] <= self.0
    }

    fn is_goal(&self, cell: &[u32; 2]) -> bool {
        *cell == [self.0; 2]
    }

    fn keys(&self) -> impl Keys<[u32; 2]> {
        keys::whole()
    }

    fn shape(&self) -> Shape {
        Shape::Acyclic
    }
}

impl<C: Cost> Weighted for Field<C> {
    type Cost = C;

    fn cost(&self, &cell: &[u32; 2], &axis: &usize) -> C {
        (self.1)(cell, axis)
    }
}

fn rough([x, y]: [u32; 2], axis: usize) -> u32 {
    1 + (x.wrapping_mul(2_654_435_761) ^ y.wrapping_mul(40_503) ^ axis as u32)
        .wrapping_mul(2_246_822_519)
        % 1000
}

fn least_cost_across(side: u32) -> Objective {
    let mut least = vec![0i64; side as usize + 1];
    for (x, y) in (0..=side).flat_map(|y| (0..=side).map(move |x| (x, y))).skip(1) {
        let from_left = (x > 0).then(|| least[x as usize - 1] + i64::from(rough([x - 1, y], 0)));
        let from_above = (y > 0).then(|| least[x as usize] + i64::from(rough([x, y - 1], 1)));
        least[x as usize] = from_left.into_iter().chain(from_above).min().unwrap();
    }
    Objective::Whole(least[side as usize])
}

#[test]
fn large_tables_and_wide_queues_keep_the_optimum() {
    for strategy in [Strategy::AStar, Strategy::Layers, Strategy::Beam] {
        let report = Search::new(&Field(400, rough)).strategy(strategy).best().unwrap();
        assert_eq!(
            (report.status, report.objective),
            (Status::Complete, Some(least_cost_across(400)))
        );
    }
}

#[test]
fn auto_turns_to_depth_first_search_when_memory_runs_out() {
    let field = Field(40, rough);
    let search = Search::new(&field).memory_limit(40_000).node_limit(2_000_000);
    let report = search.best().unwrap();
    assert_eq!(report.stats.strategy, Strategy::IdaStar);
    assert_ne!(report.status, Status::Stopped(Reason::Memory));
    assert!(report.bound.unwrap().to_f64() <= least_cost_across(40).to_f64());
    assert_eq!(
        search.strategy(Strategy::AStar).best().unwrap().status,
        Status::Stopped(Reason::Memory)
    );
}

#[test]
fn bad_costs_are_errors() {
    fn message<C: Cost>(cost: fn([u32; 2], usize) -> C, strategy: Strategy) -> String {
        Search::new(&Field(2, cost)).strategy(strategy).best().map(drop).unwrap_err().to_string()
    }
    for strategy in OPTIMIZERS {
        assert!(message(|_, _| -1, strategy).contains("negative"));
        assert!(message(|_, _| 1i64 << 62, strategy).contains("overflow"));
        assert!(message(|_, _| f64::NAN, strategy).contains("NaN"));
    }
}

#[test]
fn a_stopped_search_gives_its_starting_solution_and_the_gap() {
    let (field, edges) = (Field(50, |_, axis| 1 + axis), [[0; 50], [1; 50]].concat());
    let report =
        Search::new(&field).starting_from(edges.clone()).unwrap().node_limit(200).best().unwrap();
    assert_eq!(
        (report.status, report.objective),
        (Status::Stopped(Reason::Nodes), Some(Objective::Whole(150)))
    );
    assert!((0.5..1.0).contains(&report.gap().unwrap()));
    assert_eq!(report.answer.unwrap().moves(), edges);
    assert!(matches!(Search::new(&field).starting_from(vec![0; 51]), Err(Error::Refused(_))));
    assert!(Search::new(&field).starting_from(vec![0]).unwrap().best().is_err());
}

#[test]
fn an_observer_sees_each_improvement() {
    #[derive(Default)]
    struct Log(Mutex<Vec<Improvement>>);
    impl Observer for Log {
        fn improved(&self, improvement: &Improvement) {
            self.0.lock().unwrap().push(*improvement);
        }
    }
    let log = Arc::new(Log::default());
    let _ = Search::new(&Field(8, rough))
        .strategy(Strategy::BranchAndBound)
        .observed_by(log.clone())
        .best()
        .unwrap();
    let log = log.0.lock().unwrap();
    let totals: Vec<f64> =
        log.iter().filter_map(|seen| seen.objective).map(Objective::to_f64).collect();
    assert!(totals.len() > 2 && totals.is_sorted_by(|earlier, later| earlier >= later));
    assert_eq!(log.last().unwrap().bound, Some(least_cost_across(8)));
}

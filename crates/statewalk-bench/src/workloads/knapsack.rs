//! A strongly correlated knapsack. Items are decided in order of value for weight, the bound fills
//! the room at the next item's rate, and more room dominates less.

use std::cmp::Ordering;

use rpid::OptimizationMode;
use rpid::solvers::{self, SearchParameters};
use statewalk::dominance::{self, Dominance};
use statewalk::keys::{self, Keys};
use statewalk::{Estimate, Problem, Sense, Shape, Strategy, Weighted};

use super::{RPID_GOAL, best};
use crate::data;
use crate::row::{Peer, Row, Statewalk};

pub const ROWS: &[Row] = &[Row {
    name: "knapsack",
    work: "Knapsack, Pisinger's 500 strongly correlated items",
    peer: Peer::Rust("rpid (CABS)", || {
        let parameters = SearchParameters { quiet: true, ..Default::default() };
        let found = solvers::create_cabs(Knapsack::read(), parameters, Default::default()).search();
        found.cost.expect("the empty selection fits") as u64
    }),
    statewalk: Statewalk::Library(|threads| best(&Knapsack::read(), Strategy::Auto, threads)),
    goal: RPID_GOAL,
}];

struct Item {
    value: i32,
    weight: i32,
}

struct Knapsack {
    capacity: i32,
    items: Vec<Item>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Packing {
    decided: u32,
    room: i32,
}

impl Knapsack {
    fn read() -> Self {
        let rows = data::rows("knapsack/knapPI_3_500_1000_1");
        let item = |row: &Vec<i32>| Item { value: row[0], weight: row[1] };
        let mut items: Vec<_> = rows[1..=rows[0][0] as usize].iter().map(item).collect();
        items.sort_by(|one, other| (other.value * one.weight).cmp(&(one.value * other.weight)));
        Self { capacity: rows[0][1], items }
    }

    #[inline]
    fn next_item(&self, packing: &Packing) -> Option<&Item> {
        self.items.get(packing.decided as usize)
    }

    #[inline]
    fn bound(&self, packing: &Packing) -> i32 {
        self.next_item(packing).map_or(0, |item| packing.room * item.value / item.weight)
    }
}

impl Problem for Knapsack {
    type State = Packing;
    /// The value and weight that are added, which are 0 if the item is left.
    type Move = (i32, i32);

    fn start(&self) -> Packing {
        Packing { decided: 0, room: self.capacity }
    }

    #[inline]
    fn moves<'p>(&'p self, packing: &Packing) -> impl Iterator<Item = (i32, i32)> + use<'p> {
        let fitting = self.next_item(packing).filter(|item| item.weight <= packing.room);
        fitting.map(|item| (item.value, item.weight)).into_iter().chain([(0, 0)])
    }

    #[inline]
    fn apply(&self, packing: &mut Packing, &(_, weight): &(i32, i32)) -> bool {
        *packing = Packing { decided: packing.decided + 1, room: packing.room - weight };
        true
    }

    #[inline]
    fn is_goal(&self, packing: &Packing) -> bool {
        self.next_item(packing).is_none()
    }

    fn keys(&self) -> impl Keys<Packing> {
        keys::whole()
    }

    fn shape(&self) -> Shape {
        Shape::Acyclic
    }

    #[inline]
    fn rank(&self, packing: &Packing) -> Option<u64> {
        Some(packing.decided.into())
    }
}

impl Weighted for Knapsack {
    type Cost = i32;

    #[inline]
    fn cost(&self, _: &Packing, &(value, _): &(i32, i32)) -> i32 {
        value
    }

    #[inline]
    fn sense(&self) -> Sense {
        Sense::MostGain
    }

    #[inline]
    fn estimate(&self, packing: &Packing) -> Estimate<i32> {
        Estimate::Bound(self.bound(packing))
    }

    fn dominance(&self) -> impl Dominance<Packing> {
        dominance::by(|packing: &Packing| packing.decided, |packing| [packing.room.into()])
    }
}

impl rpid::Dp for Knapsack {
    type State = Packing;
    type CostType = i32;
    type Label = (i32, i32);

    fn get_target(&self) -> Packing {
        self.start()
    }

    fn get_successors(
        &self,
        packing: &Packing,
    ) -> impl IntoIterator<Item = (Packing, i32, (i32, i32))> {
        super::labeled_successors(self, packing)
    }

    fn get_base_cost(&self, packing: &Packing) -> Option<i32> {
        self.is_goal(packing).then_some(0)
    }

    fn get_optimization_mode(&self) -> OptimizationMode {
        OptimizationMode::Maximization
    }
}

impl rpid::Dominance for Knapsack {
    type State = Packing;
    type Key = u32;

    fn get_key(&self, packing: &Packing) -> u32 {
        packing.decided
    }

    fn compare(&self, one: &Packing, other: &Packing) -> Option<Ordering> {
        Some(one.room.cmp(&other.room))
    }
}

impl rpid::Bound for Knapsack {
    type State = Packing;
    type CostType = i32;

    fn get_dual_bound(&self, packing: &Packing) -> Option<i32> {
        Some(self.bound(packing))
    }
}

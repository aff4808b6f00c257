//! Random graphs as problems, in every form that the trait allows.

use std::time::{Duration, Instant};

use proptest::prelude::*;
use statewalk::keys::{self, Keys};
use statewalk::{Estimate, Problem, Sense, Shape, Weighted};

use crate::oracle;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Edge {
    pub from: usize,
    pub to: usize,
    pub cost: i64,
}

/// A directed graph with loops and parallel edges. A move is an edge.
#[derive(Debug, Clone)]
pub struct Graph {
    pub edges: Vec<Edge>,
    pub goals: Vec<bool>,
    pub shape: Shape,
    pub start: usize,
    pub sense: Sense,
    /// Never too hopeful, and seldom consistent.
    pub estimates: Vec<Estimate<i64>>,
    pub repeats_are_rare: bool,
    /// Makes each move slow enough for a small search to start its threads.
    pub is_slow: bool,
}

pub fn graph(most_vertices: usize, most_edges: usize) -> impl Strategy<Value = Graph> {
    (1..=most_vertices).prop_flat_map(move |size| {
        let edges =
            prop::collection::vec((0..size, 0..size, 0..4i64), 0..=most_edges.min(4 * size));
        let goals = prop::collection::vec(prop::bool::weighted(0.25), size);
        let slacks = prop::collection::vec(0..6i64, size);
        let flags = [0.35, 0.1, 0.25, 0.25, 0.3].map(prop::bool::weighted);
        (edges, goals, slacks, flags).prop_map(|(edges, mut goals, slacks, flags)| {
            let [is_acyclic, may_start_at_goal, is_gain, is_unit, repeats_are_rare] = flags;
            goals[0] &= may_start_at_goal;
            let edge = |(a, b, cost): (usize, usize, i64)| {
                let (from, to) = if is_acyclic { (a.min(b), a.max(b)) } else { (a, b) };
                Edge {
                    from,
                    to,
                    cost: if is_gain {
                        cost - 1
                    } else if is_unit {
                        1
                    } else {
                        cost
                    },
                }
            };
            let mut graph = Graph {
                edges: edges
                    .into_iter()
                    .filter(|(a, b, _)| !is_acyclic || a != b)
                    .map(edge)
                    .collect(),
                goals,
                shape: if is_acyclic { Shape::Acyclic } else { Shape::Cyclic },
                start: 0,
                sense: if is_gain { Sense::MostGain } else { Sense::LeastCost },
                estimates: Vec::new(),
                repeats_are_rare,
                is_slow: false,
            };
            graph.estimates = slacks
                .iter()
                .enumerate()
                .map(|(start, &slack)| graph.estimate(start, slack))
                .collect();
            graph
        })
    })
}

impl Graph {
    fn estimate(&self, start: usize, slack: i64) -> Estimate<i64> {
        let from_there = Self { start, ..self.clone() };
        match (
            oracle::best_total(self, &oracle::solutions(&from_there, true, usize::MAX)),
            self.sense,
        ) {
            _ if slack == 5 => Estimate::Unknown,
            (None, _) if slack == 0 => Estimate::DeadEnd,
            (None, _) => Estimate::Bound(slack),
            (Some(total), Sense::LeastCost) => Estimate::Bound(total - slack / 2),
            (Some(total), Sense::MostGain) => Estimate::Bound(total + slack / 2),
        }
    }
}

/// How a [`Form`] recognizes its states.
pub trait Keying: Clone + Sync {
    fn keys(size: usize) -> impl Keys<usize>;
}

macro_rules! keying {
    ($name:ident, $size:pat => $keys:expr) => {
        #[derive(Clone)]
        pub struct $name;
        impl Keying for $name {
            fn keys($size: usize) -> impl Keys<usize> {
                $keys
            }
        }
    };
}

keying!(Hashed, _ => keys::whole());
keying!(Heap, _ => keys::by(|vertex: &usize| vertex.to_string()));
keying!(Dense, size => keys::grid([2, size as u32], |&vertex| [vertex as u32 % 2, vertex as u32 / 2]));
keying!(Sparse, _ => keys::dense(1 << 60, |&vertex| (vertex as u64) << 50));
keying!(PathOnly, size => keys::dense(size as u64, |&vertex| vertex as u64).path_only());
keying!(Keyless, _ => keys::none());

pub struct Form<K, const IN_PLACE: bool>(pub Graph, pub K);

impl<K: Keying, const IN_PLACE: bool> Problem for Form<K, IN_PLACE> {
    type State = usize;
    type Move = usize;
    const IN_PLACE: bool = IN_PLACE;

    fn start(&self) -> usize {
        self.0.start
    }

    /// In place, every edge is offered and most are refused; otherwise a lazy filter picks them.
    fn moves<'p>(&'p self, &at: &usize) -> impl Iterator<Item = usize> + use<'p, K, IN_PLACE> {
        let edges: &'p [Edge] = &self.0.edges;
        (0..edges.len()).filter(move |&edge| IN_PLACE || edges[edge].from == at)
    }

    fn apply(&self, at: &mut usize, &edge: &usize) -> bool {
        let Edge { from, to, .. } = self.0.edges[edge];
        if from != *at {
            return false;
        }
        if self.0.is_slow {
            let began = Instant::now();
            while began.elapsed() < Duration::from_micros(60) {}
        }
        *at = to;
        true
    }

    fn undo(&self, at: &mut usize, &edge: &usize) {
        *at = self.0.edges[edge].from;
    }

    fn is_goal(&self, &at: &usize) -> bool {
        self.0.goals[at]
    }

    fn keys(&self) -> impl Keys<usize> {
        K::keys(self.0.goals.len())
    }

    fn shape(&self) -> Shape {
        self.0.shape
    }

    fn rank(&self, &at: &usize) -> Option<u64> {
        (self.0.shape == Shape::Acyclic && self.0.edges.len().is_multiple_of(2))
            .then_some(at as u64)
    }

    fn reversed(&self) -> Option<Self> {
        let mut goals = (0..self.0.goals.len()).filter(|&vertex| self.0.goals[vertex]);
        let (Some(start), None) = (goals.next(), goals.next()) else { return None };
        let edges = self
            .0
            .edges
            .iter()
            .map(|edge| Edge { from: edge.to, to: edge.from, ..*edge })
            .collect();
        Some(Self(Graph { start, edges, ..self.0.clone() }, self.1.clone()))
    }
}

/// Copied forms have whole costs. Those in place have tenths, whose sums tie only nearly.
macro_rules! weighted {
    ($in_place:literal, $cost:ty, $scale:expr) => {
        impl<K: Keying> Weighted for Form<K, $in_place> {
            type Cost = $cost;

            fn cost(&self, _: &usize, &edge: &usize) -> $cost {
                $scale(self.0.edges[edge].cost)
            }

            fn sense(&self) -> Sense {
                self.0.sense
            }

            fn estimate(&self, &at: &usize) -> Estimate<$cost> {
                match self.0.estimates[at] {
                    Estimate::Bound(bound) => Estimate::Bound($scale(bound)),
                    Estimate::DeadEnd => Estimate::DeadEnd,
                    Estimate::Unknown => Estimate::Unknown,
                }
            }

            fn has_unit_costs(&self) -> bool {
                !$in_place && self.0.edges.iter().all(|edge| edge.cost == 1)
            }

            fn repeats_are_rare(&self) -> bool {
                self.0.repeats_are_rare
            }
        }
    };
}

weighted!(false, i64, |cost| cost);
weighted!(true, f64, |cost| cost as f64 / 10.0);

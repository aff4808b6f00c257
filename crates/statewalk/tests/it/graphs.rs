//! Random graphs as problems, in every form that the trait allows.

use std::time::{Duration, Instant};

use proptest::prelude::*;
use statewalk::keys::{self, Keys};
use statewalk::{Problem, Shape};

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Edge {
    pub from: usize,
    pub to: usize,
}

/// A directed graph with loops and parallel edges. The start is vertex 0 and a move is an edge.
#[derive(Debug, Clone)]
pub struct Graph {
    pub edges: Vec<Edge>,
    pub goals: Vec<bool>,
    pub shape: Shape,
    /// Makes each move slow enough for a small search to start its threads.
    pub is_slow: bool,
}

pub fn graph(most_vertices: usize, most_edges: usize) -> impl Strategy<Value = Graph> {
    (1..=most_vertices).prop_flat_map(move |size| {
        let edges = prop::collection::vec((0..size, 0..size), 0..=most_edges.min(4 * size));
        let goals = prop::collection::vec(prop::bool::weighted(0.25), size);
        (edges, goals, prop::bool::weighted(0.3), prop::bool::weighted(0.1)).prop_map(
            |(edges, mut goals, is_acyclic, may_start_at_goal)| {
                goals[0] &= may_start_at_goal;
                let edges = edges.into_iter().filter(|(a, b)| !is_acyclic || a != b);
                let edges =
                    edges.map(|(a, b)| if is_acyclic { (a.min(b), a.max(b)) } else { (a, b) });
                let shape = if is_acyclic { Shape::Acyclic } else { Shape::Cyclic };
                Graph {
                    edges: edges.map(|(from, to)| Edge { from, to }).collect(),
                    goals,
                    shape,
                    is_slow: false,
                }
            },
        )
    })
}

/// How a [`Form`] recognizes its states.
pub trait Keying: Sync {
    fn keys(size: usize) -> impl Keys<usize>;
}

macro_rules! keying {
    ($name:ident, $size:pat => $keys:expr) => {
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
        0
    }

    /// In place, every edge is offered and most are refused; otherwise a lazy filter picks them.
    fn moves<'p>(&'p self, &at: &usize) -> impl Iterator<Item = usize> + use<'p, K, IN_PLACE> {
        let edges: &'p [Edge] = &self.0.edges;
        (0..edges.len()).filter(move |&edge| IN_PLACE || edges[edge].from == at)
    }

    fn apply(&self, at: &mut usize, &edge: &usize) -> bool {
        let Edge { from, to } = self.0.edges[edge];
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
}

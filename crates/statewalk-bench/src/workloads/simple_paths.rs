//! Backtracking with the engine's path set: simple paths between opposite corners of a grid graph.

use std::hint::black_box;

use statewalk::Problem;
use statewalk::keys::{self, Keys};

use super::{RECURSION, RECURSION_GOAL, count};
use crate::row::{Peer, Row, Statewalk};

const SIZE: [u32; 2] = [5, 8];

pub const ROWS: &[Row] = &[Row {
    name: "simple-paths",
    work: "Count simple paths across a 5x8 grid",
    peer: Peer::Rust(RECURSION, || {
        let graph = Graph::grid(black_box(SIZE));
        recurse(&graph, 0, &mut vec![false; graph.neighbors.len()])
    }),
    statewalk: Statewalk::Library(|threads| count(&Graph::grid(black_box(SIZE)), threads)),
    goal: RECURSION_GOAL,
}];

struct Graph {
    neighbors: Vec<Vec<u32>>,
    goal: u32,
}

impl Graph {
    fn grid([width, height]: [u32; 2]) -> Self {
        let cells = 0..width * height;
        let steps =
            |a: u32, b: u32| (a % width).abs_diff(b % width) + (a / width).abs_diff(b / width);
        let beside = |cell| cells.clone().filter(|&other| steps(cell, other) == 1).collect();
        Self { neighbors: cells.clone().map(beside).collect(), goal: cells.end - 1 }
    }
}

impl Problem for Graph {
    type State = u32;
    type Move = u32;

    fn start(&self) -> u32 {
        0
    }

    #[inline]
    fn moves<'p>(&'p self, &vertex: &u32) -> impl Iterator<Item = u32> + use<'p> {
        self.neighbors[vertex as usize].iter().copied()
    }

    #[inline]
    fn apply(&self, vertex: &mut u32, &next: &u32) -> bool {
        *vertex = next;
        true
    }

    #[inline]
    fn is_goal(&self, &vertex: &u32) -> bool {
        vertex == self.goal
    }

    fn keys(&self) -> impl Keys<u32> {
        keys::dense(self.neighbors.len() as u64, |&vertex: &u32| vertex.into())
    }
}

fn recurse(graph: &Graph, vertex: u32, on_path: &mut [bool]) -> u64 {
    if vertex == graph.goal {
        return 1;
    }
    let mut total = 0;
    on_path[vertex as usize] = true;
    for &next in &graph.neighbors[vertex as usize] {
        if !on_path[next as usize] {
            total += recurse(graph, next, on_path);
        }
    }
    on_path[vertex as usize] = false;
    total
}

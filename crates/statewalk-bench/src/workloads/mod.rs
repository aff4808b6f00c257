//! The work that is timed. Each file gives both sides the same tree and the same encoding, and
//! lists its rows in `ROWS`.

mod hanoi;
mod latin;
mod pancakes;
mod queens;
mod simple_paths;
mod skolem;
mod small_grid;
mod tiles;

use std::hash::Hash;

use anyhow::{Context, Result};
use statewalk::{Problem, Search, from_fn};

use crate::row::{Goal, Row};

pub fn rows() -> Vec<&'static Row> {
    let workloads = [
        queens::ROWS,
        skolem::ROWS,
        latin::ROWS,
        simple_paths::ROWS,
        hanoi::ROWS,
        tiles::ROWS,
        pancakes::ROWS,
        small_grid::ROWS,
    ];
    workloads.into_iter().flatten().collect()
}

const RECURSION: &str = "recursion";
const RECURSION_GOAL: Goal = Goal::speedups(0.9, 1.7);
const PATHFINDING_BFS: &str = "pathfinding::bfs";
const HASHED_GOAL: Goal = Goal::speedups(4.0, 7.0).in_memory(60);

trait Parallel: Problem<State: Send + Sync, Move: Send + Sync> + Sync {}

impl<P: Problem<State: Send + Sync, Move: Send + Sync> + Sync> Parallel for P {}

fn count(problem: &impl Parallel, threads: usize) -> Result<u64> {
    Ok(Search::new(problem).threads(threads).count()?.proved()?.try_into()?)
}

fn shortest(problem: &impl Parallel, threads: usize) -> Result<u64> {
    let solution = Search::new(problem).threads(threads).shortest()?.proved()?;
    Ok(solution.context("no solution")?.moves().len() as u64)
}

/// The fewest moves from `start` to `goal`, by statewalk.
fn distance<S: Hash + Eq + Clone + Send + Sync, I: Iterator<Item = S>>(
    [start, goal]: [S; 2],
    next: impl Fn(&S) -> I + Sync,
    threads: usize,
) -> Result<u64> {
    shortest(&from_fn(start, next, |state| *state == goal), threads)
}

/// The fewest moves from `start` to `goal`, by `pathfinding`.
fn peer_distance<S: Hash + Eq + Clone, I: Iterator<Item = S>>(
    [start, goal]: [S; 2],
    next: impl Fn(&S) -> I,
) -> u64 {
    let path = pathfinding::prelude::bfs(&start, next, |state| *state == goal);
    path.expect("every workload's goal can be reached").len() as u64 - 1
}

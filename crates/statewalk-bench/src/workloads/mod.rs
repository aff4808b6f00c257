//! The work that is timed. Each file gives both sides the same tree and the same encoding, and
//! lists its rows in `ROWS`.

mod examples;
mod fifteen;
mod hanoi;
mod knapsack;
mod latin;
mod pancakes;
mod queens;
mod routes;
mod simple_paths;
mod skolem;
mod small_grid;
mod tiles;
mod tours;
mod twins;

use std::hash::Hash;

use anyhow::{Context, Result};
use statewalk::{Problem, Search, Strategy, Weighted, from_fn};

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
        fifteen::ROWS,
        routes::ROWS,
        knapsack::ROWS,
        tours::ROWS,
        examples::ROWS,
        twins::ROWS,
    ];
    workloads.into_iter().flatten().collect()
}

const RECURSION: &str = "recursion";
const RECURSION_GOAL: Goal = Goal::speedups(0.9, 1.7);
const PATHFINDING_BFS: &str = "pathfinding::bfs";
const HASHED_GOAL: Goal = Goal::speedups(4.0, 7.0).in_memory(60);
const PATHFINDING_ASTAR: &str = "pathfinding::astar";
const RPID_GOAL: Goal = Goal::on_one_thread(2.0);

trait Parallel: Problem<State: Send + Sync, Move: Send + Sync> + Sync {}

impl<P: Problem<State: Send + Sync, Move: Send + Sync> + Sync> Parallel for P {}

fn count(problem: &impl Parallel, threads: usize) -> Result<u64> {
    Ok(Search::new(problem).threads(threads).count()?.proved()?.try_into()?)
}

fn shortest(problem: &impl Parallel, threads: usize) -> Result<u64> {
    let solution = Search::new(problem).threads(threads).shortest()?.proved()?;
    Ok(solution.context("no solution")?.moves().len() as u64)
}

fn best(problem: &(impl Parallel + Weighted), strategy: Strategy, threads: usize) -> Result<u64> {
    let report = Search::new(problem).strategy(strategy).threads(threads).best()?;
    let objective = report.objective.context("no solution")?;
    report.proved()?;
    Ok(objective.to_f64() as u64)
}

/// The moves of a problem that refuses none, as `rpid` takes them.
#[inline]
fn labeled_successors<P: Weighted>(
    problem: &P,
    state: &P::State,
) -> impl Iterator<Item = (P::State, P::Cost, P::Move)> {
    problem.moves(state).map(move |step| {
        let mut child = state.clone();
        problem.apply(&mut child, &step);
        (child, problem.cost(state, &step), step)
    })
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

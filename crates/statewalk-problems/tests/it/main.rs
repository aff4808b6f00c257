//! Tests of the problems through their public API, against naive oracles.

mod coloring_kernel;
mod dominosa;
mod graph_formats;
mod graph_problems;
mod jugs;
mod knapsack;
mod naive_walk;
mod queens;
mod river;
mod route;
mod sums;
mod sweep;
mod tiles;
mod tsp;

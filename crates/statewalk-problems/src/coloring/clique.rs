//! A lower bound on the colors: vertices that are all neighbors of each other need one each.

use crate::graph::Adjacency;

/// The edges to look up before settling for the best clique so far.
const EFFORT: usize = 2_000_000;

/// A large clique of a graph whose vertices are in order of falling degree.
pub(super) fn greedy_clique(graph: &Adjacency) -> Vec<u32> {
    let (mut best, mut effort) = (vec![0], 0);
    for seed in graph.vertices() {
        if graph.degree(seed) < best.len() || effort > EFFORT {
            break;
        }
        let (mut clique, mut candidates) = (vec![seed], graph.neighbors(seed).to_vec());
        while let Some(&next) = candidates.first() {
            clique.push(next);
            effort += candidates.len();
            candidates.retain(|&other| graph.arc_between(next, other).is_some());
        }
        if clique.len() > best.len() {
            best = clique;
        }
    }
    best
}

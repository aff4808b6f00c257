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

/// Seeks a larger clique, of up to `enough` vertices, by forcing in the vertex that evicts the fewest.
pub(super) fn enlarge(graph: &Adjacency, best: &mut Vec<u32>, enough: usize) {
    let count = graph.vertex_count();
    let mut random = fastrand::Rng::with_seed(0);
    let mut clique: Vec<u32> = Vec::new();
    // For each vertex, its neighbors in the clique, and the step from which it may enter.
    let (mut links, mut free_from) = (vec![0u32; count], vec![0; count]);
    for step in 0..(20 * count).min(5 * EFFORT / count) {
        if best.len() >= enough {
            return;
        }
        let free = graph.vertices().filter(|&vertex| free_from[vertex as usize] <= step);
        // Now and then any vertex will do, which moves the search to another part of the graph.
        let greed = u32::from(step % 100 != 0);
        let score = |&vertex: &u32| (links[vertex as usize] * greed, random.u32(..));
        let Some(entering) = free.max_by_key(score) else { continue };
        for member in clique.extract_if(.., |member| graph.arc_between(entering, *member).is_none())
        {
            graph.neighbors(member).iter().for_each(|&other| links[other as usize] -= 1);
            free_from[member as usize] = step + random.usize(5..12);
        }
        graph.neighbors(entering).iter().for_each(|&other| links[other as usize] += 1);
        free_from[entering as usize] = usize::MAX;
        clique.push(entering);
        if clique.len() > best.len() {
            best.clone_from(&clique);
        }
    }
}

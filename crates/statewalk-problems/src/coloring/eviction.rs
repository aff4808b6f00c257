//! A local search for a coloring with one color fewer, in which vertices evict their neighbors.
//!
//! An uncolored vertex takes the color whose neighbors weigh least, and they lose it. A vertex gains
//! weight each time that happens, so those that are hard to place come to stay put. This suits graphs
//! with many large cliques, on which tabu search stalls.

use std::collections::VecDeque;

use statewalk::Patience;

use crate::graph::Adjacency;

/// The neighbors and colors to look at before giving up.
const EFFORT: usize = 200_000_000;

/// Tries for a while to turn a proper coloring into one with only `count` colors.
pub(super) fn recolor(
    conflicts: &Adjacency,
    proper: &[u32],
    count: u32,
    patience: &Patience<'_>,
) -> Option<Vec<u32>> {
    // The color `count` stands for none.
    let mut colors: Vec<_> = proper.iter().map(|&color| color.min(count)).collect();
    let mut waiting: VecDeque<_> =
        conflicts.vertices().filter(|&vertex| colors[vertex as usize] == count).collect();
    let (mut weights, mut prices) = (vec![1u64; colors.len()], vec![0; count as usize + 1]);
    let (mut random, mut effort) = (fastrand::Rng::with_seed(count.into()), 0);
    // A small graph is settled sooner by the exact search.
    for step in 0..colors.len().saturating_pow(2) {
        let Some(vertex) = waiting.pop_front() else { return Some(colors) };
        if effort > EFFORT || (step % 64 == 0 && patience.is_over()) {
            break;
        }
        let neighbors = conflicts.neighbors(vertex).iter().map(|&neighbor| neighbor as usize);
        effort += neighbors.len() + prices.len();
        prices.fill(0);
        neighbors.clone().for_each(|other| prices[colors[other] as usize] += weights[other]);
        // A few percent of noise keeps the search from going in circles.
        let blurred = |&color: &u32| prices[color as usize] * u64::from(256 + random.u32(..16));
        let color = (0..count).min_by_key(blurred)?;
        for other in neighbors {
            if colors[other] == color {
                colors[other] = count;
                weights[other] += 1;
                waiting.push_back(other as u32);
            }
        }
        colors[vertex as usize] = color;
    }
    None
}

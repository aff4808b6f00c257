//! Proving that a number of colors is too few, by merging vertices that must share one.
//!
//! With `k` colors, a clique of `k - 1` vertices leaves one color for all its common neighbors.
//! Merging them makes new cliques, and if two of them are neighbors there is no coloring.

use crate::graph::Adjacency;

/// The edges to look up before giving up.
const EFFORT: usize = 300_000;

/// Whether merging shows that `graph` needs more than `colors`, of which there are at least three.
pub(super) fn refutes(graph: &Adjacency, colors: usize) -> bool {
    let mut effort = graph.arc_count();
    if colors < 3 || effort > EFFORT {
        return false;
    }
    let mut graph = graph.clone();
    loop {
        // Each vertex leads to a lower one of the same color, or else to itself.
        let mut leaders: Vec<_> = graph.vertices().collect();
        for edge in
            graph.pairs().filter(|&[tail, head]| tail > head && graph.degree(tail) >= colors)
        {
            if effort > EFFORT {
                return false;
            }
            for pair in alike(&graph, edge, colors, &mut effort).windows(2) {
                let [one, other] = [pair[0], pair[1]].map(|vertex| leader(&mut leaders, vertex));
                leaders[one.max(other) as usize] = one.min(other);
            }
        }
        if graph.vertices().eq(leaders.iter().copied()) {
            return false;
        }
        let arcs: Vec<_> =
            graph.pairs().map(|arc| arc.map(|end| leader(&mut leaders, end))).collect();
        if arcs.iter().any(|[tail, head]| tail == head) {
            return true;
        }
        effort += graph.vertex_count() + arcs.len();
        graph = Adjacency::new(graph.vertex_count(), arcs);
    }
}

/// The common neighbors of a clique of `colors - 1` that is grown from an edge, if they are several.
fn alike(graph: &Adjacency, [tail, head]: [u32; 2], colors: usize, effort: &mut usize) -> Vec<u32> {
    let (mut common, mut joining) = (graph.neighbors(tail).to_vec(), head);
    for missing in (0..colors - 2).rev() {
        *effort += common.len();
        common.retain(|&other| graph.arc_between(joining, other).is_some());
        if common.len() < missing + 2 {
            return Vec::new();
        }
        joining = common[0];
    }
    common
}

fn leader(leaders: &mut [u32], mut vertex: u32) -> u32 {
    while leaders[vertex as usize] != vertex {
        leaders[vertex as usize] = leaders[leaders[vertex as usize] as usize];
        vertex = leaders[vertex as usize];
    }
    vertex
}

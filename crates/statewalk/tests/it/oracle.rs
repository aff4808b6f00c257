//! Naive searches to compare the engines with.

use statewalk::Sense;

use crate::graphs::Graph;

/// Every solution of at most `max_depth` moves, in move order.
pub fn solutions(graph: &Graph, past_goals: bool, max_depth: usize) -> Vec<Vec<usize>> {
    fn extend(graph: &Graph, past_goals: bool, path: Vec<usize>, all: &mut Vec<Vec<usize>>) {
        if graph.goals[end(graph, &path)] {
            all.push(path.clone());
            if !past_goals {
                return;
            }
        }
        for (index, edge) in graph.edges.iter().enumerate() {
            let is_new = edge.to != graph.start
                && path.iter().all(|&taken| graph.edges[taken].to != edge.to);
            if edge.from == end(graph, &path) && is_new {
                extend(graph, past_goals, [&path[..], &[index]].concat(), all);
            }
        }
    }
    let mut all = Vec::new();
    extend(graph, past_goals, Vec::new(), &mut all);
    all.retain(|path| path.len() <= max_depth);
    all
}

pub fn end(graph: &Graph, path: &[usize]) -> usize {
    path.last().map_or(graph.start, |&edge| graph.edges[edge].to)
}

pub fn total(graph: &Graph, path: &[usize]) -> i64 {
    path.iter().map(|&edge| graph.edges[edge].cost).sum()
}

pub fn best_total(graph: &Graph, paths: &[Vec<usize>]) -> Option<i64> {
    let totals = paths.iter().map(|path| total(graph, path));
    if graph.sense == Sense::MostGain { totals.max() } else { totals.min() }
}

/// The number of vertices at each distance or, without `merge`, of paths of each length.
pub fn depths(graph: &Graph, merge: bool, max_depth: usize) -> Vec<u64> {
    let everywhere = Graph { goals: vec![true; graph.goals.len()], ..graph.clone() };
    let mut paths = solutions(&everywhere, true, max_depth);
    if merge {
        paths.sort_by_key(|path| (end(graph, path), path.len()));
        paths.dedup_by_key(|path| end(graph, path));
    }
    let counts = (0..).map(|depth| paths.iter().filter(|path| path.len() == depth).count() as u64);
    counts.take_while(|&count| count > 0).collect()
}

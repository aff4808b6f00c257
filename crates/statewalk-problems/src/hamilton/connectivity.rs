//! A cycle through all nodes survives the loss of any one, so what is left to decide must too.

use super::Fragments;
use super::circuit::Circuit;

/// Whether the unfinished nodes are connected and have no cut node, with each fragment counted as
/// an edge between its tips. This is Hopcroft and Tarjan's test, without recursion.
pub(super) fn is_biconnected(circuit: &Circuit, fragments: &Fragments) -> bool {
    let nodes = &fragments.nodes;
    let mut unfinished = (0..).zip(nodes).filter(|(_, node)| node.needed_edges > 0);
    let Some((root, _)) = unfinished.next() else { return true };
    let neighbors = |node: u32| {
        let heads = fragments.open_arcs(circuit, node).map(|arc| circuit.arcs.head(arc));
        std::iter::once(nodes[node as usize].far_end).chain(heads)
    };
    let mut numbers = vec![0u32; nodes.len()];
    let mut visited = 1;
    numbers[root as usize] = 1;
    // Each entry has a node's number, the least number that its subtree touches, and its edges.
    let mut stack = vec![(1, 1, neighbors(root))];
    while let Some((_, lowest, edges)) = stack.last_mut() {
        match edges.next() {
            Some(next) if numbers[next as usize] > 0 => {
                *lowest = numbers[next as usize].min(*lowest);
            }
            Some(next) => {
                visited += 1;
                numbers[next as usize] = visited;
                stack.push((visited, visited, neighbors(next)));
            }
            None => {
                let reach = *lowest;
                stack.pop();
                match stack.last_mut() {
                    // The root's first subtree must hold every other node.
                    Some((1, ..)) | None => break,
                    Some((number, ..)) if reach >= *number => return false,
                    Some((_, lowest, _)) => *lowest = reach.min(*lowest),
                }
            }
        }
    }
    visited as usize == 1 + unfinished.count()
}

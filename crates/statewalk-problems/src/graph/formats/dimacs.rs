//! DIMACS graphs, whose lines start with a letter that gives their type.

use crate::graph::GraphBuilder;
use crate::{InputError, Source};

/// Whether there is a problem line, or only edges that lack one.
///
/// In an edge list, a line `p WORD N M` has a field too many.
pub(super) fn is_recognized(source: &Source) -> bool {
    let lines = || statements(source).map(|(_, line)| words(line).collect::<Vec<_>>());
    let is_edge = |words: Vec<&str>| matches!(words[..], ["e", from, to] if from.parse::<u32>().and(to.parse::<u32>()).is_ok());
    lines().take(10).any(|words| matches!(words[..], ["p" | "P", kind, _, _] if is_kind(kind)))
        || (lines().nth(1).is_some() && lines().all(is_edge))
}

fn is_kind(word: &str) -> bool {
    word.starts_with(char::is_alphabetic)
}

/// Enough of a line's words to tell that it has too many.
fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split_whitespace().take(5)
}

fn statements(source: &Source) -> impl Iterator<Item = (usize, &str)> {
    source.data_lines().filter(|(_, line)| !line.starts_with(['c', 'C']))
}

pub(super) fn read(source: &Source, graph: &mut GraphBuilder) -> Result<(), InputError> {
    let (mut promised_edges, mut edges, mut fields) = (None, 0, Vec::new());
    for (number, line) in statements(source) {
        fields.clear();
        fields.extend(words(line));
        let mut read_line = || match (&fields[..], promised_edges) {
            (&["p" | "P", _, vertices, edges], None) => {
                let fault = |_| InputError::new(format!("`{edges}` is not a number of edges"));
                promised_edges = Some(edges.parse::<u64>().map_err(fault)?);
                graph.declare_vertices(vertices)
            }
            (_, None) => Err(InputError::new("expected `p edge VERTICES EDGES` or a `c` comment")),
            (&["e" | "E" | "a" | "A", from, to, ref weight @ ..], _) if weight.len() <= 1 => {
                edges += 1;
                graph.add_edge(from, to, weight.first().map(|text| text.parse()).transpose()?)
            }
            _ => Err(InputError::new("expected an edge, `e A B`, or a `c` comment")),
        };
        read_line().map_err(|cause| source.error_at(number, cause))?;
    }
    // Some files count each edge once though they list it twice, so only a shortfall is telling.
    if let Some(promised) = promised_edges.filter(|&promised| edges < promised) {
        graph.notes.push(format!("the header promises {promised} edges, but there are {edges}"));
    }
    Ok(())
}

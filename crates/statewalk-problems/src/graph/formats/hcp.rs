//! TSPLIB's Hamiltonian cycle problems.

use crate::graph::GraphBuilder;
use crate::tsplib::{Document, Section};
use crate::{InputError, Source};

pub(super) fn read(source: &Source, graph: &mut GraphBuilder) -> Result<(), InputError> {
    let document = Document::scan(source)?;
    if let Some((line, kind)) = document.word("TYPE").filter(|(_, kind)| kind != "HCP") {
        return Err(source.error_at(line, format!("a graph needs the TYPE HCP, not {kind}")));
    }
    let (line, dimension) =
        document.word("DIMENSION").ok_or_else(|| source.error("DIMENSION is missing"))?;
    graph.declare_vertices(&dimension).map_err(|cause| source.error_at(line, cause))?;
    let is_adjacency_list = match document.word("EDGE_DATA_FORMAT") {
        Some((_, format)) if format == "ADJ_LIST" => true,
        Some((line, format)) if format != "EDGE_LIST" => {
            return Err(source.error_at(line, "expected EDGE_LIST or ADJ_LIST"));
        }
        _ => false,
    };
    let section = document.section("EDGE_DATA");
    let section = section.ok_or_else(|| source.error("EDGE_DATA_SECTION is missing"))?;
    for edge in edges(source, section, is_adjacency_list, graph)? {
        graph.join(edge, None).map_err(|cause| source.error(cause))?;
    }
    if let Some(section) = document.section("FIXED_EDGES") {
        graph.fixed_edges = edges(source, section, false, graph)?;
        if graph.fixed_edges.iter().any(|[from, to]| from == to) {
            return Err(source.error_at(section.line, "a fixed edge cannot be a loop"));
        }
    }
    Ok(())
}

/// Pairs of vertices or, in an adjacency list, a vertex and its neighbors up to a -1.
fn edges(
    source: &Source,
    section: &Section<'_>,
    is_adjacency_list: bool,
    graph: &mut GraphBuilder,
) -> Result<Vec<[u32; 2]>, InputError> {
    let (mut edges, mut tail) = (Vec::new(), None);
    let unpaired = |line| source.error_at(line, "an edge has only one end");
    for (line, number) in section.numbers() {
        if number == "-1" {
            match tail.take() {
                Some((line, _)) if !is_adjacency_list => return Err(unpaired(line)),
                _ => continue,
            }
        }
        let vertex = graph.vertex(number).map_err(|cause| source.error_at(line, cause))?;
        edges.extend(tail.map(|(_, tail)| [tail, vertex]));
        tail = tail.map_or(Some((line, vertex)), |tail| is_adjacency_list.then_some(tail));
    }
    tail.filter(|_| !is_adjacency_list).map_or(Ok(edges), |(line, _)| Err(unpaired(line)))
}

//! Sweeps against plain recursion, the ordinary problems and published counts.

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::time::Duration;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use statewalk::erased::solver;
use statewalk::{Amount, Options, Question, Reason, Search, Status, Which};
use statewalk_problems::graph::Graph;
use statewalk_problems::hamilton::{Hamilton, Itinerary, Kind};
use statewalk_problems::knight::Board;
use statewalk_problems::paths::Paths;

use crate::graph_problems::{count, extensions, naive_tours};

/// Edges of up to `reach` along a ring of `size`, which need not connect it.
fn graphs(size: u32, reach: u32, edges: usize) -> impl Strategy<Value = Graph> {
    (2..=size, prop::collection::vec((0..size, 0..reach), 1..edges)).prop_map(|(size, edges)| {
        let edge = |(from, hop)| (from % size, (from + 1 + hop % (size - 1)) % size);
        Graph::from_edges(edges.into_iter().map(edge), false).unwrap()
    })
}

fn grid(side: u32) -> Graph {
    let across = (0..side * side).filter(|cell| cell % side > 0).map(|cell| (cell - 1, cell));
    let down = (side..side * side).map(|cell| (cell - side, cell));
    Graph::from_edges(across.chain(down), false).unwrap()
}

fn edge_set(edges: impl Iterator<Item = [u32; 2]>) -> BTreeSet<[u32; 2]> {
    edges.map(|[a, b]| [a.min(b), a.max(b)]).collect()
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(3),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn tours_match_recursion(graph in graphs(8, 8, 30), start: u32) {
        for kind in [Kind::Cycle, Kind::Path, Kind::PathFrom(start % graph.vertex_count() as u32)] {
            let sweep = Itinerary::of_graph(graph.clone(), kind)?.sweep();
            prop_assert_eq!(sweep.map_or(0, |sweep| count(&sweep)), naive_tours(&graph, kind).len());
        }
    }

    #[test]
    fn tours_match_the_ordinary_count_where_slots_are_reused(graph in graphs(20, 3, 70)) {
        for kind in [Kind::Cycle, Kind::PathFrom(1)] {
            let itinerary = Itinerary::of_graph(graph.clone(), kind)?;
            let swept = itinerary.sweep().map_or(0, |sweep| count(&sweep));
            prop_assert_eq!(swept, count(&Hamilton::new(itinerary)));
        }
    }

    #[test]
    fn paths_have_the_edges_that_recursion_finds(graph in graphs(12, 4, 24), pick: u32) {
        let to = 1 + pick % (graph.vertex_count() as u32 - 1);
        let arriving = extensions(&graph, vec![0]).into_iter().filter(|path| path.ends_with(&[to]));
        let mut expected: Vec<_> =
            arriving.map(|path| edge_set(path.windows(2).map(|edge| [edge[0], edge[1]]))).collect();
        let [from, to] = [0, to].map(|vertex| graph.name(vertex).to_string());
        let mut listed = Vec::new();
        if let Some(sweep) = Paths::new(graph, &from, Some(&to))?.sweep() {
            prop_assert_eq!(count(&sweep), expected.len());
            for solution in Search::new(&sweep).solutions()? {
                listed.push(edge_set(sweep.edges(&solution?).into_iter()));
            }
        }
        expected.sort();
        listed.sort();
        prop_assert_eq!(listed, expected);
    }
}

#[test]
fn boards_have_the_known_numbers_of_tours() {
    let board = |rows, columns| Board::new(rows, columns).unwrap();
    for (itinerary, expected) in [
        (board(5, 5).open_tours(None).unwrap(), 1728),
        (board(3, 10).open_tours(None).unwrap(), 6096),
        (board(5, 6).open_tours(Some([0, 0])).unwrap(), 4542),
        (board(3, 20).closed_tours(), 1_448_416),
    ] {
        let sweep = itinerary.sweep().unwrap();
        assert_eq!(statewalk::check(&sweep), Ok(()));
        assert_eq!(count(&sweep), expected);
    }
}

#[test]
fn wide_and_directed_graphs_have_no_sweep() {
    assert!(Board::new(12, 12).unwrap().closed_tours().sweep().is_none());
    let arcs = Graph::from_edges([(1, 2), (2, 3)], true).unwrap();
    assert!(Paths::new(arcs, "1", Some("3")).unwrap().sweep().is_none());
}

#[test]
fn a_sweep_assists_only_with_plain_counts() {
    let paths = Paths::new(grid(7), "0", Some("48")).unwrap();
    let assisted = paths.sweep().unwrap().assist(solver(paths));
    let ask = |which, options| {
        let question = Question::Solutions(which, Amount::Count);
        assisted.solve(question, &options, 1, &mut |_| ControlFlow::Continue(())).unwrap()
    };
    let count = |which, options| ask(which, options).proved().unwrap().count;
    assert_eq!(count(Which::Any, Options::default()), 575_780_564u32.into());
    assert_eq!(count(Which::Shortest, Options::default()), 924u32.into());
    let within = Options { max_depth: Some(12), ..Options::default() };
    assert_eq!(count(Which::Any, within), 924u32.into());
    let limited = Options { node_limit: Some(1000), ..Options::default() };
    assert_eq!(ask(Which::Any, limited).status, Status::Stopped(Reason::Nodes));
}

/// Isaacs' flower snark, which has no Hamiltonian cycle if it has an odd number of petals.
fn flower(petals: u32) -> Vec<(u32, u32)> {
    let petal = |at: u32| {
        let (hub, next) = (4 * at, 4 * ((at + 1) % petals));
        let onward = if next == 0 { [1, 3, 2] } else { [1, 2, 3] };
        (1..4).zip(onward).flat_map(move |(tip, to)| [(hub, hub + tip), (hub + tip, next + to)])
    };
    (0..petals).flat_map(petal).collect()
}

#[test]
fn a_sweep_finds_or_refutes_a_tour_where_backtracking_is_lost() {
    let find = |edges: Vec<(u32, u32)>| {
        let graph = Graph::from_edges(edges, false).unwrap();
        let cycles = Itinerary::of_graph(graph.clone(), Kind::Cycle).unwrap();
        let sweep = cycles.sweep().unwrap();
        let (question, mut answer) = (Question::Solutions(Which::Any, Amount::ONE), Vec::new());
        let options = Options { time_limit: Some(Duration::from_secs(20)), ..Options::default() };
        let report = cycles.assisted_by(sweep).solve(question, &options, 1, &mut |found| {
            found.write_answer(&mut answer).unwrap();
            ControlFlow::Continue(())
        });
        (report.unwrap().status, graph, answer)
    };
    assert_eq!(find(flower(61)).0, Status::Unsolvable);

    let (status, graph, answer) = find([flower(61), vec![(120, 124)]].concat());
    assert_eq!(status, Status::Complete);
    let tour: Vec<u32> = serde_json::from_slice(&answer).unwrap();
    assert_eq!(BTreeSet::from_iter(&tour).len(), graph.vertex_count());
    let mut steps = tour.iter().zip(tour.iter().cycle().skip(1));
    assert!(steps.all(|(&from, to)| graph.neighbors(from).contains(to)));
}

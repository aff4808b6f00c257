//! Coloring, paths and tours against plain recursion on random graphs.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use statewalk::{Problem, Search};
use statewalk_problems::Source;
use statewalk_problems::coloring::Coloring;
use statewalk_problems::graph::{Graph, GraphBuilder, Weight};
use statewalk_problems::hamilton::{Hamilton, Itinerary, Kind, SmallTours};
use statewalk_problems::knight::{Board, Knight};
use statewalk_problems::paths::{Paths, WeightedPaths};

pub fn count<P: Problem>(problem: &P) -> usize {
    Search::new(problem).count().unwrap().proved().unwrap().try_into().unwrap()
}

fn graphs() -> impl Strategy<Value = Graph> {
    let edges = prop::collection::vec((0..8u32, 0..8u32), 0..36);
    (1..8u32, edges, any::<bool>()).prop_map(|(size, edges, is_directed)| {
        let mut builder = GraphBuilder::new(is_directed);
        (0..size).for_each(|vertex| builder.add_vertex(&vertex.to_string()).unwrap());
        for (from, to) in edges {
            builder.add_edge(&(from % size).to_string(), &(to % size).to_string(), None).unwrap();
        }
        builder.build().unwrap()
    })
}

/// `path` and all the simple paths that begin with it.
pub fn extensions(graph: &Graph, path: Vec<u32>) -> Vec<Vec<u32>> {
    let onward = graph.neighbors(path[path.len() - 1]).iter().filter(|next| !path.contains(next));
    let longer = onward.flat_map(|&next| extensions(graph, [&path[..], &[next]].concat()));
    longer.chain([path.clone()]).collect()
}

/// One spelling for each tour: an undirected cycle takes the lesser of its two directions.
fn normalized(graph: &Graph, kind: Kind, mut tour: Vec<u32>) -> Vec<u32> {
    if kind == Kind::Cycle && !graph.is_directed() && tour[1] > tour[tour.len() - 1] {
        tour[1..].reverse();
    }
    tour
}

pub fn naive_tours(graph: &Graph, kind: Kind) -> BTreeSet<Vec<u32>> {
    let size = graph.vertex_count();
    let starts = match kind {
        Kind::Cycle => 0..1,
        Kind::Path => 0..size as u32,
        Kind::PathFrom(start) => start..start + 1,
    };
    let closes = |path: &Vec<u32>| {
        graph.neighbors(path[size - 1]).contains(&0) && (size > 2 || graph.is_directed())
    };
    let paths = starts.flat_map(|start| extensions(graph, vec![start]));
    let tours = paths.filter(|path| path.len() == size && (kind != Kind::Cycle || closes(path)));
    tours.map(|tour| normalized(graph, kind, tour)).collect()
}

fn is_proper(graph: &Graph, colors: &[u32]) -> bool {
    let differs = |a: usize, b: &u32| colors.get(*b as usize) != Some(&colors[a]);
    (0..colors.len()).all(|a| graph.neighbors(a as u32).iter().all(|b| differs(a, b)))
}

fn naive_colorings(graph: &Graph, colors: u32, given: Vec<u32>) -> Vec<Vec<u32>> {
    match is_proper(graph, &given) {
        false => Vec::new(),
        true if given.len() == graph.vertex_count() => vec![given],
        true => (1..=colors)
            .flat_map(|color| naive_colorings(graph, colors, [&given[..], &[color]].concat()))
            .collect(),
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(2),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn tours_match_recursion(graph in graphs()) {
        for kind in [Kind::Cycle, Kind::Path, Kind::PathFrom(0)] {
            let expected = naive_tours(&graph, kind);
            let itinerary = Itinerary::of_graph(graph.clone(), kind).unwrap();
            if itinerary.is_small() {
                prop_assert_eq!(count(&SmallTours::new(itinerary.clone()).unwrap()), expected.len());
            }
            let tours = Hamilton::new(itinerary);
            prop_assert_eq!(count(&tours), expected.len());
            let solutions = Search::new(&tours).solutions().unwrap();
            let listed: BTreeSet<_> =
                solutions.map(|tour| normalized(&graph, kind, tours.order(&tour.unwrap()))).collect();
            prop_assert_eq!(listed, expected);
        }
    }

    #[test]
    fn colorings_match_recursion(graph in graphs(), colors in 0..5u32) {
        let expected = naive_colorings(&graph, colors, Vec::new());
        let coloring = Coloring::new(graph, colors).unwrap();
        prop_assert_eq!(count(&coloring), expected.len());
        let solutions = Search::new(&coloring).solutions().unwrap();
        let mut listed: Vec<_> = solutions.map(|solution| coloring.colors(solution.unwrap().end())).collect();
        listed.sort();
        prop_assert_eq!(&listed, &expected);
        prop_assert_eq!(count(&coloring.up_to_renaming()) == 0, expected.is_empty());
    }

    #[test]
    fn the_best_path_matches_recursion(graph in graphs(), weights: [[u8; 8]; 8]) {
        let weight = |from: u32, to: u32| i64::from(weights[from as usize][to as usize] % 5);
        let (mut builder, last) = (GraphBuilder::new(true), graph.vertex_count() as u32 - 1);
        for from in 0..=last {
            builder.add_vertex(&from.to_string())?;
            for &to in graph.neighbors(from) {
                let weight = Some(Weight::Whole(weight(from, to)));
                builder.add_edge(&from.to_string(), &to.to_string(), weight)?;
            }
        }
        let arriving = extensions(&graph, vec![0]).into_iter().filter(|path| path.ends_with(&[last]));
        let least = arriving.map(|path| path.windows(2).map(|arc| weight(arc[0], arc[1])).sum()).min();
        let paths = Paths::new(builder.build()?, "0", Some(&last.to_string()))?;
        if let WeightedPaths::Whole(paths) = paths.weighted() {
            for strategy in [statewalk::Strategy::Auto, statewalk::Strategy::Bidirectional] {
                let best = Search::new(&paths).strategy(strategy).best()?;
                prop_assert_eq!(best.objective, least.map(statewalk::Objective::Whole));
            }
        } else {
            prop_assert!((0..=last).all(|vertex| graph.neighbors(vertex).is_empty()));
        }
    }

    #[test]
    fn fewest_colors_match_recursion(graph in graphs()) {
        let colorings = |colors| naive_colorings(&graph, colors, Vec::new());
        let fewest = (1..).find(|&colors| !colorings(colors).is_empty()).unwrap();
        let coloring = Coloring::fewest(graph.clone()).unwrap();
        let best = Search::new(&coloring).best().unwrap().proved().unwrap().unwrap();
        prop_assert!(colorings(fewest).contains(&coloring.colors(best.end())));
        let partitions = Coloring::new(graph.clone(), fewest).unwrap().up_to_renaming();
        let renamings: usize = (1..=fewest as usize).product();
        prop_assert_eq!(count(&partitions) * renamings, colorings(fewest).len());
    }

    #[test]
    fn paths_match_recursion(graph in graphs()) {
        let (all, last) = (extensions(&graph, vec![0]), graph.vertex_count() as u32 - 1);
        prop_assert_eq!(count(&Paths::new(graph.clone(), "0", None).unwrap()), all.len());
        let arriving = all.iter().filter(|path| path.ends_with(&[last])).count();
        prop_assert_eq!(count(&Paths::new(graph, "0", Some(&last.to_string())).unwrap()), arriving);
    }
}

#[test]
fn both_models_give_the_known_numbers_of_knight_tours() {
    let board = |rows, columns| Board::new(rows, columns).unwrap();
    for (itinerary, expected) in [
        (board(4, 4).open_tours(None).unwrap(), 0),
        (board(5, 5).open_tours(None).unwrap(), 1728),
        (board(3, 10).open_tours(None).unwrap(), 6096),
        (board(5, 6).open_tours(Some([0, 0])).unwrap(), 4542),
        (board(6, 6).closed_tours(), 9862),
        (board(6, 8).with_leaps([[0, 1]]).unwrap().closed_tours(), 32675),
        (board(3, 3).with_steps([[0, 1], [1, -2]]).unwrap().open_tours(None).unwrap(), 1),
    ] {
        if itinerary.is_small() {
            assert_eq!(count(&SmallTours::new(itinerary.clone()).unwrap()), expected);
        }
        assert_eq!(count(&Knight::new(itinerary)), expected);
    }
}

#[test]
fn a_large_board_is_toured_without_backtracking() {
    let board = Board::new(60, 61).unwrap();
    let knight = Knight::new(board.clone().closed_tours());
    let solution = Search::new(&knight).node_limit(10_000).any().unwrap().proved().unwrap();
    let order = knight.order(&solution.unwrap());
    assert_eq!(BTreeSet::from_iter(&order).len(), 60 * 61);
    for (&from, &to) in order.iter().zip(order.iter().cycle().skip(1)) {
        let (from, to) = (board.square(from), board.square(to));
        assert_eq!(from[0].abs_diff(to[0]) * from[1].abs_diff(to[1]), 2);
    }
}

#[test]
fn square_colors_rule_out_tours_at_once() {
    let board = Board::new(51, 51).unwrap();
    assert!(Knight::new(board.clone().closed_tours()).is_hopeless());
    assert!(Knight::new(board.open_tours(Some([0, 1])).unwrap()).is_hopeless());
}

#[test]
fn tours_use_the_fixed_edges() {
    let text = "DIMENSION: 4\nEDGE_DATA_SECTION\n1 2 1 3 1 4 2 3 2 4 3 4 -1\nFIXED_EDGES :\n";
    for (fixed, expected) in [("1 2", 2), ("1 2 2 1 2 3", 1), ("1 2 2 3 3 1", 0)] {
        let graph = Graph::parse(&Source::new("k4", format!("{text}{fixed} -1")), None, false);
        let cycles = Itinerary::of_graph(graph.unwrap(), Kind::Cycle).unwrap();
        assert_eq!(count(&Hamilton::new(cycles)), expected);
    }
}

#[test]
fn arcs_both_ways_do_not_hide_colorings() {
    let arcs = [(1, 2), (2, 1), (1, 3), (3, 1), (4, 1), (4, 2), (4, 3), (4, 5), (4, 6), (5, 1)];
    let pairs = [(2, 3), (3, 2), (2, 6), (6, 2)];
    for arcs in [arcs.to_vec(), [&arcs[..8], &pairs].concat()] {
        let graph = Graph::from_edges(arcs.clone(), true).unwrap();
        let undirected = Graph::from_edges(arcs, false).unwrap();
        assert_eq!(
            count(&Coloring::new(graph, 7).unwrap()),
            count(&Coloring::new(undirected, 7).unwrap())
        );
    }
}

#[test]
fn colors_past_one_word_are_listed() {
    let triangle = Graph::from_edges([(1, 2), (2, 3), (3, 1)], false).unwrap();
    let coloring = Coloring::new(triangle, 66).unwrap();
    assert_eq!(Search::new(&coloring).solutions().unwrap().count(), 66 * 65 * 64);
    assert_eq!(count(&coloring), 66 * 65 * 64);
}

#[test]
fn moves_are_undone_exactly() {
    let knight = Knight::new(Board::new(8, 8).unwrap().open_tours(None).unwrap());
    assert_eq!(statewalk::check(&knight), Ok(()));
    let edges = (0..40).flat_map(|vertex| [1, 2, 7].map(|hop| (vertex, (vertex + hop) % 40)));
    let coloring = Coloring::new(Graph::from_edges(edges, false).unwrap(), 4).unwrap();
    assert_eq!(statewalk::check(&coloring), Ok(()));
}

//! Setting vertices aside, against the search of the whole graph.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use statewalk::{Problem, Search};
use statewalk_problems::coloring::Coloring;
use statewalk_problems::graph::Graph;

/// The colors used by a best coloring, which must be complete and proper, and the nodes visited.
fn best(coloring: &Coloring, graph: &Graph) -> (Option<u32>, u64) {
    let outcome = Search::new(coloring).best().unwrap();
    let nodes = outcome.stats.nodes;
    let used = outcome.proved().unwrap().map(|solution| {
        let colors = coloring.colors(solution.end());
        for (vertex, &color) in (0..).zip(&colors) {
            assert_ne!(color, 0);
            assert!(graph.neighbors(vertex).iter().all(|&other| colors[other as usize] != color));
        }
        colors.into_iter().max().unwrap()
    });
    (used, nodes)
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_kernel_needs_as_many_colors(edges in prop::collection::vec((0..13u32, 1..13u32), 1..70)) {
        let edges = edges.into_iter().map(|(from, hop)| (from, (from + hop) % 13));
        let graph = Graph::from_edges(edges, false).unwrap();
        let fewest = best(&Coloring::fewest(graph.clone()).unwrap(), &graph).0.unwrap();
        prop_assert_eq!(best(&Coloring::any_fewest(graph.clone()).unwrap(), &graph).0, Some(fewest));
        for colors in 0..fewest + 2 {
            let coloring = Coloring::new(graph.clone(), colors).unwrap().any_one().any_one();
            let used = best(&coloring, &graph).0;
            prop_assert_eq!(used.is_some(), colors >= fewest);
            prop_assert!(used <= Some(colors));
        }
    }
}

#[test]
fn dominated_vertices_make_no_branches() {
    // The ring of five needs a third color. The 20 by 20 block has the higher degrees.
    let ring = (0..5).map(|vertex| (vertex, (vertex + 1) % 5));
    let block = (10..30).flat_map(|left| (30..50).map(move |right| (left, right)));
    let graph = Graph::from_edges(ring.chain(block), false).unwrap();
    let (used, nodes) = best(&Coloring::any_fewest(graph.clone()).unwrap(), &graph);
    assert_eq!(used, Some(3));
    assert!(nodes < 20, "{nodes} nodes");
}

#[test]
fn a_deferred_vertex_takes_a_color_past_one_word() {
    let clique = (0..70).flat_map(|high| (0..high).map(move |low| (low, high)));
    let graph = Graph::from_edges(clique.chain((0..68).map(|low| (low, 70))), false).unwrap();
    assert_eq!(best(&Coloring::any_fewest(graph.clone()).unwrap(), &graph).0, Some(70));
}

#[test]
fn a_ring_of_diamonds_needs_four_colors_without_a_search() {
    // With three colors the tips of a diamond agree, and the last edge joins the first to the last.
    let diamond =
        |tip: u32| [(0, 1), (0, 2), (1, 2), (1, 3), (2, 3)].map(|(a, b)| (tip + a, tip + b));
    let edges = (0..40).flat_map(|link| diamond(3 * link)).chain([(0, 120)]);
    let graph = Graph::from_edges(edges, false).unwrap();
    assert!(Coloring::new(graph.clone(), 3).unwrap().is_hopeless());
    assert!(!Coloring::new(graph.clone(), 4).unwrap().is_hopeless());
    assert_eq!(best(&Coloring::any_fewest(graph.clone()).unwrap(), &graph), (Some(4), 0));
}

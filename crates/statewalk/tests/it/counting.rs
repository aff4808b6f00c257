//! Remembered counts, and samples drawn from them.

use std::collections::HashMap;

use statewalk::keys::{self, Keys};
use statewalk::{BigUint, Problem, Reason, Search, Status, Strategy, from_fn};

use crate::large::{Lattice, Queens};

fn central_binomial(n: u32) -> BigUint {
    (0..n).fold(BigUint::from(1u32), |product, i| product * (2 * n - i) / (i + 1))
}

#[test]
fn counts_too_large_to_list_are_exact() {
    for threads in [1, 3] {
        let lattice = Lattice { side: 200, range: 201 };
        assert_eq!(
            Search::new(&lattice).threads(threads).count().unwrap().proved().unwrap(),
            central_binomial(200)
        );
    }
}

#[test]
fn a_count_stays_exact_when_memory_is_short() {
    let report = Search::new(&Lattice { side: 150, range: 151 })
        .memory_limit(1 << 20)
        .node_limit(50_000_000)
        .count()
        .unwrap();
    assert!(report.stats.memory <= 1 << 20);
    assert_eq!(report.proved().unwrap(), central_binomial(150));
}

#[test]
fn counts_are_remembered_where_no_cycle_can_be_reached() {
    let stairs = from_fn(0u32, |&n| [n + 1, n + 2].into_iter().filter(|&n| n <= 90), |&n| n == 90);
    assert_eq!(
        Search::new(&stairs).count().unwrap().proved().unwrap(),
        4_660_046_610_375_530_309u64.into()
    );
}

/// Empties heaps one item at a time. Only the sizes matter, not which heap has which.
struct Heaps;

impl Problem for Heaps {
    type State = [u8; 12];
    type Move = usize;

    fn start(&self) -> [u8; 12] {
        [3; 12]
    }

    fn moves<'p>(&'p self, _: &[u8; 12]) -> impl Iterator<Item = usize> + use<'p> {
        0..12
    }

    fn apply(&self, heaps: &mut [u8; 12], &heap: &usize) -> bool {
        heaps[heap].checked_sub(1).map(|left| heaps[heap] = left).is_some()
    }

    fn is_goal(&self, heaps: &[u8; 12]) -> bool {
        *heaps == [0; 12]
    }

    fn keys(&self) -> impl Keys<[u8; 12]> {
        keys::whole()
    }

    fn canonical_keys(&self) -> impl Keys<[u8; 12]> {
        keys::by(|heaps: &[u8; 12]| {
            let mut sorted = *heaps;
            sorted.sort_unstable();
            sorted
        })
    }
}

#[test]
fn canonical_keys_merge_states_and_solutions_stay_real() {
    let search = Search::new(&Heaps).node_limit(200_000);
    let orders = (1..=36u32).map(BigUint::from).product::<BigUint>() / 6u64.pow(12);
    assert_eq!(search.count().unwrap().proved().unwrap(), orders);
    let found =
        [search.shortest().unwrap().answer.unwrap(), search.sample(1).unwrap().answer.remove(0)];
    for solution in found {
        assert!(
            (0..12)
                .all(|heap| solution.moves().iter().filter(|&&taken| taken == heap).count() == 3)
        );
    }
}

/// Pearson's statistic for `draws` samples of a problem with `solutions` solutions.
fn chi_squared<P: Problem<Move: std::hash::Hash + Eq>>(
    problem: &P,
    solutions: usize,
    draws: u64,
) -> f64 {
    let mut seen = HashMap::new();
    for solution in Search::new(problem).seed(7).sample(draws).unwrap().proved().unwrap() {
        *seen.entry(solution.moves().to_vec()).or_insert(0.0) += 1.0;
    }
    assert_eq!(seen.len(), solutions);
    let expected = draws as f64 / solutions as f64;
    seen.values().map(|times: &f64| (times - expected).powi(2) / expected).sum()
}

#[test]
fn samples_are_uniform() {
    // Each limit is exceeded by one uniform sample in a thousand.
    assert!(chi_squared(&Lattice { side: 5, range: 6 }, 252, 100_000) < 326.0);
    assert!(chi_squared(&Queens(8), 92, 20_000) < 138.5);
}

#[test]
fn a_seed_fixes_the_sample_on_any_number_of_threads() {
    let draw = |threads| {
        let sample = Search::new(&Queens(12)).threads(threads).sample(5).unwrap().answer;
        sample.iter().map(|solution| solution.moves().to_vec()).collect::<Vec<_>>()
    };
    assert_eq!(draw(1), draw(3));
}

#[test]
fn ranked_counts_go_layer_by_layer_and_agree_with_depth_first_search() {
    // Wide enough for threads, with moves that skip ranks, and counts of several words.
    let next = |&(x, y): &(u32, u32)| {
        [(x + 1, y), (x + 1, (3 * y + 1) % 5003), (x + 2, (y + 7) % 5003)]
            .into_iter()
            .filter(|&(x, _)| x <= 70)
    };
    let problem =
        from_fn((0, 0), next, |&(x, y)| x > 60 && y % 3 == 0).ranked_by(|&(x, _)| x.into());
    for search in [Search::new(&problem), Search::new(&problem).past_goals()] {
        let expected = search.clone().strategy(Strategy::DepthFirst).count().unwrap().answer;
        assert!(expected.bits() > 64);
        for threads in [1, 3] {
            let report = search.clone().threads(threads).count().unwrap();
            assert_eq!(report.stats.strategy, Strategy::Layers);
            assert_eq!(report.proved().unwrap(), expected);
        }
        let stopped = search.node_limit(5000).count().unwrap();
        assert_eq!(stopped.status, Status::Stopped(Reason::Nodes));
    }
}

#[test]
fn layers_give_way_where_paths_do_not_merge_or_memory_is_short() {
    let next = |&n: &u32| [2 * n, 2 * n + 1].into_iter().filter(|&n| n < 1 << 16);
    let problem = from_fn(1, next, |&n| n % 1000 == 0).ranked_by(|&n| n.ilog2().into());
    let expected = Search::new(&problem.clone().into_tree()).count().unwrap().answer;
    for search in [Search::new(&problem), Search::new(&problem).memory_limit(20_000)] {
        let report = search.count().unwrap();
        assert_eq!(report.stats.strategy, Strategy::DepthFirst);
        assert_eq!(report.proved().unwrap(), expected);
    }
}

#[test]
fn a_long_first_dive_does_not_put_off_remembering() {
    let next = |&(x, y): &(u32, u32)| {
        [(x + 1, y), (x, y + 1)].into_iter().filter(|&(x, y)| x <= 10 && y <= 1000)
    };
    let report = Search::new(&from_fn((0, 0), next, |&at| at == (10, 1000))).count().unwrap();
    assert!(report.stats.nodes < 100_000, "{}", report.stats.nodes);
}

#[test]
fn layers_count_to_the_end_if_they_are_named() {
    let next = |&n: &u32| [2 * n, 2 * n + 1].into_iter().filter(|&n| n < 1 << 16);
    let problem = from_fn(1, next, |&n| n >= 1 << 15).ranked_by(|&n| n.ilog2().into());
    let report = Search::new(&problem).strategy(Strategy::Layers).count().unwrap();
    assert_eq!((report.stats.strategy, report.answer), (Strategy::Layers, (1u32 << 15).into()));
}

#[test]
fn remembering_spreads_from_the_depth_where_it_first_pays() {
    let next = |&(depth, hash): &(u32, u32)| {
        (1..4).map(move |step| (depth + 1, (hash * 31 + step * step * 97) % 2003))
    };
    let problem =
        from_fn((0, 0), next, |&(depth, _)| depth == 40).ranked_by(|&(depth, _)| depth.into());
    let report =
        Search::new(&problem).strategy(Strategy::DepthFirst).node_limit(20_000_000).count();
    assert_eq!(report.unwrap().proved().unwrap(), BigUint::from(3u32).pow(40));
}

//! Water jugs.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use statewalk::Search;
use statewalk::erased::Describe;
use statewalk_problems::jugs::{Goal, Jugs, Puzzle};

use crate::naive_walk::assert_same_space;

fn next(puzzle: &Puzzle, levels: &[u64]) -> Vec<Vec<u64>> {
    let mut children = Vec::new();
    for (to, &capacity) in puzzle.capacities.iter().enumerate() {
        for level in [0, capacity].into_iter().filter(|_| puzzle.has_tap) {
            children.push([&levels[..to], &[level], &levels[to + 1..]].concat());
        }
        for from in 0..levels.len() {
            let mut child = levels.to_vec();
            let poured = child[from].min(capacity - child[to]);
            child[from] -= poured;
            child[to] += poured;
            children.push(child);
        }
    }
    children
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn follows_the_rules(
        jugs in prop::collection::vec((1..6u64, 0..6u64, 0..6u64), 1..4),
        (kind, amount) in (0..3, 0..7u64),
        has_tap: bool,
        // Large jugs take several words.
        unit in prop::sample::select(vec![1, 2, (1 << 40) + 1]),
    ) {
        let amount = amount * unit;
        let goal = match kind {
            0 => Goal::InAnyJug(amount),
            1 => Goal::InJug { jug: jugs.len() - 1, amount },
            _ => Goal::Levels(jugs.iter().map(|&(full, _, goal)| goal.min(full) * unit).collect()),
        };
        let capacities = jugs.iter().map(|&(full, ..)| full * unit).collect();
        let start = jugs.iter().map(|&(full, start, _)| start % (full + 1) * unit).collect();
        let puzzle = Puzzle { capacities, start, goal, has_tap };
        let is_goal = |levels: &Vec<u64>| match &puzzle.goal {
            Goal::InAnyJug(amount) => levels.contains(amount),
            Goal::InJug { jug, amount } => levels[*jug] == *amount,
            Goal::Levels(amounts) => levels == amounts,
        };
        let jugs = Jugs::<3>::new(puzzle.clone()).unwrap();
        assert_same_space(&jugs, 4, puzzle.start.clone(), |levels| next(&puzzle, levels), is_goal);
    }
}

#[test]
fn refuses_levels_that_do_not_fit_the_state() {
    let error = Jugs::<1>::new(Puzzle::new([u64::MAX, 1], Goal::InAnyJug(1))).unwrap_err();
    assert!(error.to_string().contains("the limit is 64"));
}

#[test]
fn draws_a_gauge_for_each_jug() {
    let jugs: Jugs = Jugs::new(Puzzle::new([3, 5], Goal::InAnyJug(2))).unwrap();
    let solution = Search::new(&jugs).shortest().unwrap().answer.unwrap();
    let mut drawing = String::new();
    jugs.draw(&solution, &mut drawing).unwrap();
    let expected = "   [...] 0  [.....] 0   start
1  [...] 0  [#####] 5   fill jug 2
2  [###] 3  [##...] 2   pour jug 2 into jug 1
";
    assert_eq!(drawing, expected);
}

//! Sliding tiles.

use std::collections::{HashMap, VecDeque};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use statewalk::Strategy::{Auto, Bidirectional, BreadthFirst, IdaStar};
use statewalk::{Estimate, Problem, Search, Weighted};
use statewalk_problems::Source;
use statewalk_problems::tiles::{Board, Goal, Large, Places, Small, Tiles};

use crate::naive_walk::assert_same_space;

fn next(tiles: &[usize], width: usize) -> Vec<Vec<usize>> {
    let gap = tiles.iter().position(|&tile| tile == 0).unwrap();
    let is_beside = |cell: &usize| {
        (cell / width).abs_diff(gap / width) + (cell % width).abs_diff(gap % width) == 1
    };
    let slide = |cell| {
        let mut child = tiles.to_vec();
        child.swap(gap, cell);
        child
    };
    (0..tiles.len()).filter(is_beside).map(slide).collect()
}

/// The distance of each board that is at most `depth` slides from `goal`.
fn distances(goal: &[usize], width: usize, depth: usize) -> HashMap<Vec<usize>, usize> {
    let mut distances = HashMap::from([(goal.to_vec(), 0)]);
    let mut queue = VecDeque::from([(goal.to_vec(), 0)]);
    while let Some((tiles, distance)) = queue.pop_front().filter(|&(_, distance)| distance < depth)
    {
        for child in next(&tiles, width) {
            distances.entry(child.clone()).or_insert_with(|| {
                queue.push_back((child, distance + 1));
                distance + 1
            });
        }
    }
    distances
}

fn puzzle<P: Places>(start: &[usize], goal: &Goal, width: usize) -> Tiles<P> {
    Tiles::new(&Board::new(start, Some(width)).unwrap(), goal).unwrap()
}

fn assert_follows_the_rules<P: Places>(start: &[usize], goal: &[usize], width: usize) {
    let tiles = puzzle::<P>(start, &Goal::new(Board::new(goal, Some(width)).unwrap()), width);
    assert_same_space(&tiles, 19, start.to_vec(), |tiles| next(tiles, width), |end| end == goal);
    let distance = distances(goal, width, usize::MAX).get(start).copied();
    assert_eq!(tiles.is_hopeless(), distance.is_none());
    let strategies = [Auto, IdaStar, BreadthFirst];
    for strategy in strategies.into_iter().chain(distance.map(|_| Bidirectional)) {
        let best = Search::new(&tiles).strategy(strategy).best().unwrap().proved().unwrap();
        assert_eq!(best.as_ref().map(|best| best.moves().len()), distance);
        let Some(best) = best else { continue };
        let end = tiles.tiles_moved(best.moves()).fold(start.to_vec(), |board, tile| {
            let cell = board.iter().position(|&other| other == usize::from(tile)).unwrap();
            next(&board, width).into_iter().find(|child| child[cell] == 0).unwrap()
        });
        assert_eq!(end, goal);
    }
}

/// Makes the goal expect enough work to build tables, and checks them on all boards near it.
fn assert_tables_never_overestimate<P: Places>(goal_tiles: &[usize], width: usize) {
    let board = Board::new(goal_tiles, Some(width)).unwrap();
    let (goal, near) = (Goal::new(board.clone()), distances(goal_tiles, width, 11));
    let puzzles: Vec<_> = near.keys().map(|start| puzzle::<P>(start, &goal, width)).collect();
    assert!(Search::new(&puzzles[0]).memory_limit(16 << 20).best().unwrap().answer.is_some());

    let (bare, mut gain) = (Goal::new(board), 0);
    let estimate = |tiles: &Tiles<P>| match tiles.estimate(&tiles.start()) {
        Estimate::Bound(bound) => bound as usize,
        other => panic!("{other:?}"),
    };
    for ((start, &distance), tiles) in near.iter().zip(&puzzles) {
        let manhattan = estimate(&puzzle(start, &bare, width));
        assert!((manhattan..=distance).contains(&estimate(tiles)), "{start:?}");
        gain += estimate(tiles) - manhattan;
    }
    assert!(gain > 0);
}

fn shuffled(cells: usize) -> impl Strategy<Value = Vec<usize>> {
    Just((0..cells).collect::<Vec<_>>()).prop_shuffle()
}

fn small_puzzles() -> impl Strategy<Value = (usize, Vec<usize>, Vec<usize>)> {
    let shapes = prop::sample::select(vec![(2, 2), (1, 3), (4, 4), (2, 4), (2, 6), (3, 6)]);
    shapes.prop_flat_map(|(width, cells)| (Just(width), shuffled(cells), shuffled(cells)))
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 60, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn follows_the_rules((width, start, goal) in small_puzzles()) {
        assert_follows_the_rules::<Small>(&start, &goal, width);
        assert_follows_the_rules::<Large>(&start, &goal, width);
    }
}

#[test]
fn tables_beat_manhattan_distance_and_never_overestimate() {
    for (width, cells, gap) in
        [(4, 16, 0), (4, 16, 15), (4, 16, 6), (4, 16, 7), (3, 12, 4), (5, 25, 24)]
    {
        let mut goal: Vec<_> = (1..cells).collect();
        goal.insert(gap, 0);
        if cells <= Small::MAX_CELLS {
            assert_tables_never_overestimate::<Small>(&goal, width);
        } else {
            assert_tables_never_overestimate::<Large>(&goal, width);
        }
    }
}

#[test]
fn the_hardest_eight_puzzle_has_forty_best_solutions() {
    let start = Board::parse("8 0 6 5 4 7 2 3 1", None).unwrap();
    let tiles: Tiles = Tiles::new(&start, &Goal::new(start.sorted())).unwrap();
    assert_eq!(Search::new(&tiles).only_best().count().unwrap().proved().unwrap(), 40u32.into());
    let depths = Search::new(&tiles).explore().unwrap().proved().unwrap();
    assert_eq!(depths.iter().sum::<u64>(), 181_440);
}

#[test]
fn files_hold_a_board_on_each_line_or_one_in_all() {
    let long = "1 ".repeat(200);
    let read = |text, width| Board::parse_file(&Source::new("boards", text), width);
    let [one, other] = ["1 0 / 2 3", "3,2,1,0"].map(|text| Board::parse(text, None).unwrap());
    let both = Ok(vec![(2, one.clone()), (3, other)]);
    assert_eq!(read(" \r\n 1  1 0 2 3\r\n 2  3 2 1 0\r\n", None), both);
    assert_eq!(read("# two\n1;0;2;3\n3\t2\t1\t0 # hard", Some(2)), both);
    assert_eq!(read("Board\n[[1, 0],\n[2.0, 3]]", None), Ok(vec![(2, one.clone())]));
    assert!(read(&long, None).unwrap_err().to_string().contains("at most 128"));
    assert_eq!(read("1 0\n2 3\n", None), Ok(vec![(1, one)]));
    for (text, message) in [
        ("", "boards: no board"),
        ("0 1 2 3\n0 1 2 2", "boards:2: 2 appears twice"),
        ("0 1 2 3\n0 1 2", "boards:2: 3 numbers, but line 1 has 4"),
        ("0 1 2 4", "boards:1: 4 cells hold 0 (the gap) to 3, but not 4"),
        ("0 1 2 3 4 5", "boards:1: 6 cells make no square; give the width"),
        ("0 1\n2 3 4", "boards:1: row 2 of the board has 3 cells, but the width is 2"),
        ("0 1 x 3", "boards:1: `x` is not a tile, or 0 for the gap"),
    ] {
        assert_eq!(read(text, None).unwrap_err().to_string(), message);
    }
}

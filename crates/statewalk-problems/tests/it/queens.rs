//! Queens.

use statewalk::erased::Describe;
use statewalk::{Problem, Search};
use statewalk_problems::queens::{GuidedQueens, Queens};

fn is_safe(above: &[u32], column: u32) -> bool {
    (1..).zip(above.iter().rev()).all(|(gap, other)| ![0, gap].contains(&other.abs_diff(column)))
}

fn naive_placements(size: u32) -> Vec<Vec<u32>> {
    (0..size).fold(vec![vec![]], |partials, _| {
        let longer = partials.iter().flat_map(|above: &Vec<u32>| {
            let safe = (0..size).filter(|&column| is_safe(above, column));
            safe.map(|column| [&above[..], &[column]].concat())
        });
        longer.collect()
    })
}

fn is_least_of_its_class(columns: &[u32]) -> bool {
    let mut image = columns.to_vec();
    (0..4).all(|_| {
        let row_of = |column| image.iter().position(|&other| other == column).unwrap() as u32;
        image = (0..columns.len() as u32).rev().map(row_of).collect();
        *image >= *columns && image.iter().rev().ge(columns)
    })
}

fn listed(problem: &impl Problem<Move = u32>, most: usize) -> Vec<Vec<u32>> {
    let solutions = Search::new(problem).solutions().unwrap().take(most);
    solutions.map(|solution| solution.unwrap().moves().to_vec()).collect()
}

fn assert_solutions(problem: &impl Problem<Move = u32>, expected: &[Vec<u32>]) {
    let mut found = listed(problem, usize::MAX);
    found.sort();
    assert_eq!(found, expected);
    assert_eq!(Search::new(problem).count().unwrap().proved().unwrap(), expected.len().into());
}

fn assert_placement(columns: &[u32], size: u32) {
    assert_eq!(columns.len(), size as usize);
    for (row, &column) in columns.iter().enumerate() {
        assert!(column < size && is_safe(&columns[..row], column), "row {row} of {size}");
    }
}

#[test]
fn every_model_agrees_with_the_rules_on_small_boards() {
    for size in 1..=10 {
        let (queens, guided) = (Queens::new(size).unwrap(), GuidedQueens::new(size).unwrap());
        let mut expected = naive_placements(size);
        assert_solutions(&queens, &expected);
        assert_solutions(&guided, &expected);
        expected.retain(|columns| is_least_of_its_class(columns));
        assert_solutions(&queens.unique(), &expected);
        assert_solutions(&guided.unique(), &expected);
    }
}

#[test]
fn large_boards_need_no_backtracking() {
    for size in (8..=200).chain([1000, 3000]) {
        let queens = GuidedQueens::new(size).unwrap();
        for queens in [queens.clone(), queens.unique()] {
            let report = Search::new(&queens).node_limit(u64::from(size) + 2).any().unwrap();
            assert_placement(report.answer.unwrap().moves(), size);
        }
    }
}

#[test]
fn large_boards_list_further_placements() {
    let placements = listed(&GuidedQueens::new(300).unwrap().unique(), 5);
    assert_eq!(placements.len(), 5);
    for columns in placements {
        assert_placement(&columns, 300);
        assert!(is_least_of_its_class(&columns));
    }
}

#[test]
fn bitboards_use_the_whole_word() {
    let guided = GuidedQueens::new(Queens::MAX_SIZE).unwrap().unique();
    let queens = Queens::new(Queens::MAX_SIZE).unwrap().unique();
    let mut state = queens.start();
    for column in &listed(&guided, 1)[0] {
        assert!(queens.moves(&state).any(|offered| offered == *column));
        assert!(queens.apply(&mut state, column));
    }
    assert!(queens.is_goal(&state));
}

#[test]
fn refuses_sizes_out_of_range() {
    assert!(Queens::new(0).is_err() && GuidedQueens::new(0).is_err());
    assert!(Queens::new(33).unwrap_err().to_string().contains("32 queens"));
    assert!(GuidedQueens::new(1_000_001).unwrap_err().to_string().contains("1000000 queens"));
}

fn drawing(problem: &impl Describe) -> String {
    let mut drawing = String::new();
    problem.draw(&Search::new(problem).first().unwrap().answer.unwrap(), &mut drawing).unwrap();
    drawing
}

#[test]
fn draws_a_board_or_lists_its_columns() {
    let board = "┌─────────┐\n│ . Q . . │\n│ . . . Q │\n│ Q . . . │\n│ . . Q . │\n└─────────┘\n";
    assert_eq!(drawing(&Queens::new(4).unwrap()), board);
    assert_eq!(drawing(&GuidedQueens::new(100).unwrap()).lines().count(), 11);
}

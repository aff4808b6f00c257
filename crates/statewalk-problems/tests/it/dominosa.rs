//! Dominosa.

use std::collections::HashSet;

use statewalk::Search;
use statewalk_problems::Source;
use statewalk_problems::dominosa::Dominosa;

/// Covers the first free cell in both ways. A covered cell is `None`.
fn count_naively(width: usize, grid: &[Option<u32>], used: &mut HashSet<(u32, u32)>) -> u32 {
    let Some(cell) = grid.iter().position(Option::is_some) else { return 1 };
    let right = Some(cell + 1).filter(|right| right % width != 0);
    let mut count = 0;
    for other in right.into_iter().chain([cell + width]) {
        let (Some(a), Some(&Some(b))) = (grid[cell], grid.get(other)) else { continue };
        if used.insert((a.min(b), a.max(b))) {
            let mut rest = grid.to_vec();
            (rest[cell], rest[other]) = (None, None);
            count += count_naively(width, &rest, used);
            used.remove(&(a.min(b), a.max(b)));
        }
    }
    count
}

#[test]
fn counts_match_naive_tiling() {
    let mut random = fastrand::Rng::with_seed(1);
    for round in 0..400 {
        let highest = round % 5;
        let mut dominoes: Vec<_> =
            (0..=highest).flat_map(|a| (0..=a).map(move |b| [a, b])).collect();
        random.shuffle(&mut dominoes);
        let mut numbers = dominoes.concat();
        if random.bool() {
            random.shuffle(&mut numbers);
        }
        let width = highest as usize + random.usize(1..3);
        let grid: Vec<_> = numbers.iter().copied().map(Some).collect();
        let expected = count_naively(width, &grid, &mut HashSet::new());
        let puzzle = Dominosa::new(width, numbers).unwrap();
        let count = Search::new(&puzzle).count().unwrap().proved().unwrap();
        assert_eq!(count, expected.into(), "{grid:?}");
    }
}

#[test]
fn ids_and_grids_agree() {
    for text in [
        "1:001011",
        "\r\n1:00[1]011\r\n",
        "0 0 1\n0 1 1",
        "0,0,1\n,,\n0,1,1",
        "001\n011",
        "# Saved: today\nPuzzle\n0;0;1\n0;1;1",
        "Puzzles:\n\"1:001011\" # easy",
    ] {
        let puzzles = Dominosa::parse(&Source::new("f", text)).unwrap();
        assert_eq!(Search::new(&puzzles[0].1).count().unwrap().proved().unwrap(), 3u32.into());
    }
}

#[test]
fn errors_name_the_line_and_cause() {
    for (text, message) in [
        ("1:001011\n1:00101", "f:2: expected 6 cells, found 5"),
        ("1:001012", "f:1: 2 is above the id's highest, 1"),
        ("1:00101[1", "f:1: [ has no ]"),
        ("0 0 1\n0 1", "f:2: this row has 2 numbers, but the first has 3"),
        ("", "f: no game id and no grid"),
    ] {
        assert_eq!(Dominosa::parse(&Source::new("f", text)).unwrap_err().to_string(), message);
    }
}

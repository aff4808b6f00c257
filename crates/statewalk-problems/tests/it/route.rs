//! Routes on maps.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use statewalk::erased::solver;
use statewalk::{Objective, Options, Search, Strategy::*, Weighted};
use statewalk_problems::route::{Map, Route, Scenario};
use statewalk_problems::{InputError, Source};

fn parse(text: &str) -> Result<Map, InputError> {
    Map::parse(&Source::new("map", text))
}

fn count_routes(rows: &[Vec<char>], path: &mut Vec<[usize; 2]>, goal: [usize; 2]) -> u32 {
    let [x, y] = path[path.len() - 1];
    if [x, y] == goal {
        return 1;
    }
    let mut count = 0;
    for next in [[x + 1, y], [x, y + 1], [x.wrapping_sub(1), y], [x, y.wrapping_sub(1)]] {
        let is_legal = match rows.get(next[1]).and_then(|row| row.get(next[0])) {
            Some('.' | 'G' | 'S') => true,
            Some('W') => rows[y][x] == 'W',
            _ => false,
        };
        if is_legal && !path.contains(&next) {
            path.push(next);
            count += count_routes(rows, path, goal);
            path.pop();
        }
    }
    count
}

/// The least length from `from` to each cell, by relaxing every step until nothing changes.
fn least_lengths(rows: &[&[u8]], from: [usize; 2], has_diagonals: bool) -> [[f64; 5]; 5] {
    let mut least = [[f64::INFINITY; 5]; 5];
    least[from[1]][from[0]] = 0.0;
    for step in (0..25).flat_map(|_| 0..625usize) {
        let [x, y, to_x, to_y] = [1, 5, 25, 125].map(|unit| step / unit % 5);
        let is_open = |cell: u8| cell == b'.' || (cell == b'W' && rows[y][x] == b'W');
        let squared = x.abs_diff(to_x).pow(2) + y.abs_diff(to_y).pow(2);
        if squared <= 1 + usize::from(has_diagonals)
            && [rows[to_y][to_x], rows[y][to_x], rows[to_y][x]].into_iter().all(is_open)
        {
            least[to_y][to_x] = least[to_y][to_x].min(least[y][x] + (squared as f64).sqrt());
        }
    }
    least
}

fn assert_best(route: &impl Weighted, expected: f64) {
    let both_ways = route.reversed().map(|_| Bidirectional);
    for strategy in [Auto, IdaStar].into_iter().chain(both_ways) {
        let length = match Search::new(route).strategy(strategy).best().unwrap().objective {
            Some(Objective::Whole(length)) => length as f64,
            Some(Objective::Real(length)) => length,
            None => f64::INFINITY,
        };
        assert!(length == expected || (length - expected).abs() < 1e-9, "{strategy}: {length}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn the_best_route_is_found(letters in "[.W]{5}(\\.|\\.|\\.|#|W){19}[.W]", column in 0..5u32) {
        let rows: Vec<_> = letters.as_bytes().chunks(5).collect();
        let route = Route::new(parse(str::from_utf8(&rows.join(&b'\n'))?)?, [column, 0], [4, 4])?;
        let from = [column as usize, 0];
        assert_best(&route, least_lengths(&rows, from, false)[4][4]);
        assert_best(&route.with_diagonals(), least_lengths(&rows, from, true)[4][4]);
    }

    #[test]
    fn follows_the_rules(
        letters in "[.GSW]{4}([.GS]{3}[W#@OT]|[#@OTW.][.GS]{2}W|W{2}[.W]{2}){4}",
        (width, height) in (1..6usize, 1..5usize),
        ends: [[u8; 2]; 2],
    ) {
        let letters: Vec<char> = letters.chars().collect();
        let rows: Vec<_> = letters.chunks(width).take(height).map(<[char]>::to_vec).collect();
        let text: String = rows.iter().flat_map(|row| row.iter().chain(&['\n'])).collect();
        let ends @ [from, to] = ends.map(|[x, y]| [x as usize % width, y as usize % height]);
        let route = Route::new(parse(&text)?, from.map(|n| n as u32), to.map(|n| n as u32));
        prop_assert_eq!(route.is_err(), ends.iter().any(|&[x, y]| "#@OT".contains(rows[y][x])));
        if let Ok(route) = route {
            let count = Search::new(&route).count()?.proved()?;
            prop_assert_eq!(count, count_routes(&rows, &mut vec![from], to).into());
        }
    }
}

#[test]
fn reads_a_map_however_it_is_saved() {
    for text in [
        "type octile\nheight 2\nwidth 3\nmap\n.@G\nTSO\n",
        "TYPE Octile\r\nWidth\t3\r\nHeight  2\r\n\r\nMAP\r\n.@g \r\n\r\ntso",
        ". # .\n# . #\n",
        ".,\"#\",.\n,,\n#,.,#\n",
    ] {
        assert_eq!(parse(text).unwrap(), parse(".#.\n#.#").unwrap(), "{text}");
    }
}

#[test]
fn says_what_is_wrong_with_a_map() {
    for (text, message) in [
        ("", "map: no map"),
        ("width 0\nheight 0\nmap", "map: no map"),
        ("...\n..", "map:2: the row has 2 cells, but the map is 3 wide"),
        ("..\n.x", "map:2: 'x' is no terrain"),
        ("type hex\n.", "map:1: the type of the map must be octile"),
        ("height two\n.", "map:1: the height must be a whole number"),
        ("width 1\nwidth 1\n.", "map:2: the width is given twice"),
        ("height 4000000000\n.", "map:1: the limit is"),
        ("height 4\n.", "map: the header says height 4, but 1 rows"),
        (&".".repeat(Map::MAX_SIDE as usize + 1), "map:1: the limit is"),
    ] {
        let error = parse(text).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}

#[test]
fn checks_a_scenario_against_its_map() {
    let read = |text: &str| Scenario::parse(&Source::new("s", text), parse("..#\n...").unwrap());
    let scenario = read("version 1.0\n\n0\tmaps/my yard.map\t3\t2\t0\t0\t2\t1\t2.4\n").unwrap();
    assert_eq!((scenario.map_name.as_str(), scenario.trips[0].line), ("my yard.map", 3));
    for (text, message) in [
        ("version 1", "s: no trips"),
        ("version 2", "s:1: expected version 1"),
        ("0 a 3 2 0 0 1 1", "s:1: expected 9 fields"),
        ("0 a 2 3 0 0 1 1 2", "s:1: the trip is on a map 2 wide and 3 high"),
        ("0 a 3 2 0 -1 1 1 2", "s:1: the start_y must be a whole number"),
        ("0 a 3 2 0 2 1 1 2", "s:1: the start 0,2 is outside the map"),
        ("0 a 3 2 0 0 2 0 2", "s:1: the goal 2,0 is blocked"),
        ("0 a 3 2 0 0 1 1 2\n0 b 3 2 0 0 1 1 2", "s:2: this trip is on b"),
    ] {
        let error = read(text).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}

fn picture(map: &str, from: [u32; 2], to: [u32; 2]) -> String {
    let solver = solver(Route::new(parse(map).unwrap(), from, to).unwrap());
    let mut out = String::new();
    let report = solver.solve(solver.default_question(), &Options::default(), 1, &mut |found| {
        found.draw(&mut out).unwrap();
        std::ops::ControlFlow::Continue(())
    });
    assert_eq!(report.unwrap().status, statewalk::Status::Complete);
    out
}

#[test]
fn draws_a_small_map_whole() {
    assert_eq!(picture(".T.W\n....", [0, 0], [2, 0]), "from A at 0,0 to B at 2,0\nA#B~\n***.\n");
}

#[test]
fn crops_a_large_map_and_shrinks_a_long_route() {
    let road = ".".repeat(200);
    assert_eq!(
        picture(&road, [195, 0], [198, 0]),
        "from A at 195,0 to B at 198,0; showing 192,0 to 199,0\n...A**B.\n"
    );
    assert_eq!(
        picture(&road, [0, 0], [199, 0]),
        format!("from A at 0,0 to B at 199,0; a character is 2x2 cells\nA{}B\n", "*".repeat(98))
    );
}

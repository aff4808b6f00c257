//! Every reader, given damaged copies of a good file, accepts them or says where the damage is.
//!
//! `STATEWALK_SEEDS=100000 cargo test -p statewalk-cli mutations` makes a long run of it.

use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use fastrand::Rng;
use statewalk::Options;
use statewalk_lang::{Model, Parameter};
use statewalk_problems::dominosa::Dominosa;
use statewalk_problems::graph::{Format, Graph};
use statewalk_problems::knapsack::read_goods;
use statewalk_problems::route::{Map, Scenario};
use statewalk_problems::subset_sum::read_numbers;
use statewalk_problems::tiles::Board;
use statewalk_problems::tsp::Cities;
use statewalk_problems::{InputError, Source};
use tempfile::tempdir;

use crate::program::run_in;

const MARKS: &str = " \t\n\r,;|:#%\"-+.eE[]{}/=0é北\u{a0}\u{feff}\0";
const NUMBERS: &str = "0 1 2 -1 -0 1.000 1,5 1e-40 1e99 NaN #N/A 4294967295 4294967296 \
    9223372036854775807 -9223372036854775808 18446744073709551615 18446744073709551616";

/// `sample` after one to three changes to its letters, numbers or lines.
fn mutated(sample: &str, rng: &mut Rng) -> String {
    let mut text = sample.to_owned();
    for _ in 0..rng.usize(1..=3) {
        let places: Vec<_> = text.char_indices().map(|(at, _)| at).chain([text.len()]).collect();
        let first = rng.usize(..places.len());
        let (at, end) = (places[first], places[(first + rng.usize(1..6)).min(places.len() - 1)]);
        let next = |from: usize, is_wanted: fn(char) -> bool| {
            text[from..].find(is_wanted).map_or(text.len(), |offset| from + offset)
        };
        let digit = next(at, |letter| letter.is_ascii_digit());
        let line_start = text[..at].rfind('\n').map_or(0, |at| at + 1);
        let line = line_start..next(at, |letter| letter == '\n');
        let (range, new) = match rng.u8(..8) {
            0 => (at..end, String::new()),
            1 => (at..text.len(), String::new()),
            2 => (line, String::new()),
            3 => (line_start..line_start, format!("{}\n", &text[line])),
            4 | 5 => (at..at, rng.choice(MARKS.chars().collect::<Vec<_>>()).unwrap().into()),
            _ => {
                let number = rng.choice(NUMBERS.split(' ').collect::<Vec<_>>()).unwrap();
                (digit..next(digit, |letter| !letter.is_ascii_digit()), number.into())
            }
        };
        text.replace_range(range, &new);
    }
    text
}

/// Shows `check` mutations of `sample`, fewer the more a check `costs`.
fn mutate(sample: &str, costs: u64, check: impl Fn(&str)) {
    let seeds = std::env::var("STATEWALK_SEEDS").map_or(300, |seeds| seeds.parse().unwrap());
    for seed in 0..seeds / costs {
        let text = mutated(sample, &mut Rng::with_seed(seed));
        assert!(catch_unwind(AssertUnwindSafe(|| check(&text))).is_ok(), "seed {seed}: {text:?}");
    }
}

fn mutate_files<T>(samples: &[&str], read: impl Fn(&Source) -> Result<T, InputError>) {
    for &sample in samples {
        assert_eq!(read(&Source::new("file", sample)).err(), None);
        mutate(sample, 1, |text| {
            if let Err(error) = read(&Source::new("file", text)) {
                assert!(error.to_string().starts_with("file:"), "{error}");
            }
        });
    }
}

#[test]
fn graphs() {
    let samples = [
        "c a path\np edge 3 2\ne 1 2\ne 2 3\n",
        "TYPE : HCP\nDIMENSION : 3\nEDGE_DATA_SECTION\n1 2\n3 2\n-1\nFIXED_EDGES :\n1 2\n-1\nEOF\n",
        "DIMENSION: 3\nEDGE_DATA_FORMAT: ADJ_LIST\nEDGE_DATA_SECTION\n2 1 3 -1\n-1\n",
        "u v\n1 2\n2 3\n",
        "Roads\nid,from,to,km,note\n1,\"New York\",Köln,2.5,new\n2,Köln,Bonn,7,\n",
        "a: b c\nb: [c, d]\nc:\n",
    ];
    mutate_files(&samples, |source| Graph::parse(source, None, false));
    mutate_files(&["0;7;1\n7;0;2.5\n1;2.5;0\n"], |source| {
        Graph::parse(source, Some(Format::Matrix), false)
    });
}

#[test]
fn cities() {
    let samples = [
        "DIMENSION: 3\nEDGE_WEIGHT_TYPE: GEO\nFIXED_EDGES_SECTION\n1 2\n-1\n\
         NODE_COORD_SECTION\n1 0 0\n2 10.5 3\n3 -4 7\nEOF\n",
        "TYPE: ATSP\nDIMENSION: 2\nEDGE_WEIGHT_TYPE: EXPLICIT\nEDGE_WEIGHT_FORMAT: FULL_MATRIX\n\
         EDGE_WEIGHT_SECTION\n0 1\n5 0\n",
    ];
    mutate_files(&samples, Cities::parse);
}

#[test]
fn lists_of_numbers() {
    let named = "one\nn 2\nc 6\nz 6\n1,5,4,0\n2,6,3,1\n-----\n\ntwo\nn 1\nc 2\n1,1,1,1\n";
    mutate_files(&["2 6\n5.25 4\n6 3\n0 1\n", named], read_goods);
    mutate_files(&["Weights\n15, 22\n1400\n"], read_numbers);
}

#[test]
fn boards() {
    mutate_files(&["1 1 0 2 3\n2 3 2 1 0\n", "1,2,0\n3,4,5\n"], |source| {
        Board::parse_file(source, None)
    });
    mutate_files(&["1:001011\n1:00[1]011\n", "0 0 1\n0 1 1\n"], Dominosa::parse);
}

#[test]
fn maps_and_scenarios() {
    mutate_files(&["type octile\nheight 2\nwidth 3\nmap\n.@W\n...\n", "..#\n...\n"], Map::parse);
    let map = Map::parse(&Source::new("map", "..#\n...")).unwrap();
    mutate_files(&["version 1\n0\tyard.map\t3\t2\t0\t0\t2\t1\t2.4\n"], |source| {
        Scenario::parse(source, map.clone())
    });
}

#[test]
fn models_and_their_tables() {
    let options = Options { time_limit: Some(Duration::from_secs(1)), ..Options::default() };
    let model = include_str!("../../../../examples/jugs.walk");
    mutate(model, 10, |text| drop(Model::compile("model", text, &[], &options)));
    for default in ["[[0]]", "[0]", "{0}", "[\"a\"]"] {
        let model = format!("param p = {default}; goal true");
        mutate("left,right\n1,2\n3, 4.0\n", 10, |text| {
            let given = [("p".into(), Parameter::File { name: "file".into(), text: text.into() })];
            if let Err(error) = Model::compile("model", &model, &given, &options) {
                assert!(error.to_string().contains("bad value for `p`"), "{error}");
            }
        });
    }
}

#[test]
fn files_of_json() {
    let folder = tempdir().unwrap();
    let write = |name, text: &str| fs::write(folder.path().join(name), text).unwrap();
    let shard = |index| run_in(&folder, &format!("tiles 3 2 1 0 --best --json --shard {index}/2"));
    write("other.json", &shard(2).stdout);
    write("model.walk", "param p = [[0]]; param r = 0..2; param s = {0}; goal true");
    for (sample, command) in [
        (shard(1).stdout.as_str(), "merge file.json other.json"),
        (r#"{"p": [[1, 2], [3]], "r": "1..=4", "s": [5]}"#, "run model.walk --data file.json"),
    ] {
        write("file.json", sample);
        assert_eq!(run_in(&folder, command).exit, 0);
        mutate(sample, 20, |text| {
            write("file.json", text);
            let run = run_in(&folder, command);
            assert!(run.exit <= 3, "{}", run.stderr);
        });
    }
}

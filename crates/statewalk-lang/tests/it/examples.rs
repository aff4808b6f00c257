//! The answers of the models in `examples/`.

use std::fs;

use statewalk::{Amount, Question, Which};

use crate::asking::{COUNT, compile, figure, in_repository, read};

const ANY: Question = Question::Solutions(Which::Any, Amount::ONE);
const BEST: Question = Question::Solutions(Which::Best, Amount::ONE);
const SHORTEST: Question = Question::Solutions(Which::Shortest, Amount::ONE);

const ANSWERS: &[(&str, &[&str], Question, &str)] = &[
    ("coloring", &[], COUNT, "120"),
    ("coloring", &["colors=4", "edges=[[0, 1], [1, 2], [2, 0]]"], COUNT, "24"),
    ("hanoi", &["discs=5", "pegs=3"], SHORTEST, "31"),
    ("hanoi", &["discs=5"], Question::Explore, "1024"),
    ("jugs", &[], SHORTEST, "6"),
    ("knapsack", &[], BEST, "20"),
    ("knight", &[], COUNT, "304"),
    ("knight", &["rows=8", "columns=8"], ANY, "63"),
    ("maze", &[], BEST, "16"),
    ("queens", &[], COUNT, "92"),
    ("river", &[], SHORTEST, "11"),
    ("schedule", &[], BEST, "16"),
    ("schedule", &[], COUNT, "720"),
    ("stairs", &["top=100"], COUNT, "573147844013817084101"),
    ("subset_sum", &[], COUNT, "2"),
    ("tiles", &[], BEST, "31"),
    ("tour", &[], BEST, "14"),
    ("wolf_goat_cabbage", &[], SHORTEST, "7"),
];

#[test]
fn examples_give_their_known_answers() {
    for &(name, arguments, question, answer) in ANSWERS {
        let model = compile(name, &read(&format!("examples/{name}.walk")), arguments).unwrap();
        assert_eq!(figure(&model, question), answer, "{name} {arguments:?}");
    }
}

#[test]
fn every_example_has_a_known_answer() {
    for entry in fs::read_dir(in_repository("examples")).unwrap() {
        let path = entry.unwrap().path();
        let is_known = ANSWERS.iter().any(|(name, ..)| path.ends_with(format!("{name}.walk")));
        assert!(is_known || path.extension().is_none_or(|kind| kind != "walk"), "{path:?}");
    }
}

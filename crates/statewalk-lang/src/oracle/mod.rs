//! Compares compiled code with the evaluator, on generated models and on damaged ones.
//!
//! `STATEWALK_SEEDS=100000 cargo test -p statewalk-lang oracle` makes a long run of it.

mod generator;

use fastrand::Rng;
use generator::{Generator, guarded_model};
use statewalk::erased::Describe;
use statewalk::{Options, Problem};

use crate::deadline::Deadline;
use crate::evaluate::{Evaluator, Halt};
use crate::space::{Packed, Space, WithSpace, with_space};
use crate::{Model, ModelError};

const MOST_MOVES: usize = 2000;

fn seeds(usual: u64) -> std::ops::Range<u64> {
    0..std::env::var("STATEWALK_SEEDS").map_or(usual, |seeds| seeds.parse().unwrap())
}

/// A random walk that compares the two at each state. It gives the number of moves compared.
struct Walk<'a> {
    text: &'a str,
    random: Rng,
}

impl WithSpace for Walk<'_> {
    type Output = usize;

    fn run<S: Packed>(mut self, space: Space<S>) -> usize {
        let (parts, deadline) = (&space.model.0, Deadline::default());
        let (program, compiled) = (&parts.program, &parts.compiled);
        let (mut state, mut compared) = (S::new(&parts.start), 0);
        for _ in 0..12 {
            let values = parts.unpack(state.words());
            let context = format!("in {values:?} of\n{}", self.text);
            let mut evaluator =
                Evaluator::new(&program.variables, values, &deadline).within(20_000);
            let mut expected = Vec::new();
            let [goal, estimate] = [&program.goal, &program.estimate]
                .map(|expr| expr.as_ref().map(|expr| evaluator.scalar(expr)).transpose());
            let children = evaluator.for_each_child(program, &mut |child| {
                expected.push((child.name, child.price, child.state))
            });
            let gave_up = |halt: Option<&Halt>| matches!(halt, Some(Halt::Stopped(_)));
            if expected.len() >= MOST_MOVES
                || [goal.as_ref().err(), estimate.as_ref().err(), children.as_ref().err()]
                    .into_iter()
                    .any(gave_up)
            {
                break;
            }
            assert!(
                parts.landmark.is_in(state.words()) || matches!(goal, Ok(Some(0))),
                "{context}"
            );
            assert_eq!(
                compiled.is_goal(state.words(), &deadline).ok(),
                goal.ok().map(|goal| goal == Some(1)),
                "{context}"
            );
            assert_eq!(
                compiled.estimate(state.words(), &deadline).ok(),
                estimate.ok(),
                "{context}"
            );

            let mut moves = Vec::with_capacity(MOST_MOVES);
            assert_eq!(
                state.moves(compiled, 0, &mut moves, &deadline).is_ok(),
                children.is_ok(),
                "{children:?} {context}"
            );
            if children.is_err() {
                assert_eq!(count_in_bulk(&space, &state), None, "{context}");
                break;
            }
            let after = |step: &S::Move| {
                let mut child = state.clone();
                child.change(step);
                child
            };
            let describe = |step: &S::Move| {
                let mut name = String::new();
                space.write_move(step, &mut name).unwrap();
                (name, S::price(step), parts.unpack(after(step).words()))
            };
            assert_eq!(moves.iter().map(describe).collect::<Vec<_>>(), expected, "{context}");
            let children: Vec<_> = moves.iter().map(after).collect();
            assert!(
                children
                    .iter()
                    .zip(&expected)
                    .all(|(child, (.., values))| *child == S::new(&parts.layout.pack(values))),
                "{context}"
            );
            check_findings(&space, &state, &children, &context);
            assert!(
                !compiled.lowered.has_unit_costs || expected.iter().all(|child| child.1 == 1),
                "{context}"
            );
            compared += children.len();
            let Some(child) = self.random.choice(children) else { break };
            state = child;
        }
        compared
    }
}

/// Checks the rank, and the code that counts in bulk.
fn check_findings<S: Packed>(space: &Space<S>, parent: &S, children: &[S], context: &str) {
    let (parts, deadline) = (&space.model.0, Deadline::default());
    assert!(
        children.iter().all(|child| space.rank(child) >= space.rank(parent).map(|rank| rank + 1)),
        "{context}"
    );
    let words = parts.layout.words;
    if let Some((goals, inner)) = count_in_bulk(space, parent) {
        let mut expected: Vec<_> = children
            .iter()
            .map(|child| &child.words()[..words])
            .filter(|child| parts.compiled.is_goal(child, &deadline) == Ok(false))
            .collect();
        let mut inner: Vec<_> = inner.chunks(words).collect();
        expected.sort();
        inner.sort();
        assert_eq!(goals as usize, children.len() - expected.len(), "{context}");
        assert_eq!(inner, expected, "{context}");
    }
}

/// The number of children that are goals, and the words of the others.
fn count_in_bulk<S: Packed>(space: &Space<S>, parent: &S) -> Option<(u64, Vec<u64>)> {
    let words = space.model.0.layout.words;
    let mut inner = Vec::with_capacity(MOST_MOVES * words);
    Some((space.count_in_bulk(&parent.words()[..words], &mut inner)?, inner))
}

fn compare(text: &str, seed: u64) -> Result<usize, ModelError> {
    let options =
        Options { time_limit: Some(std::time::Duration::from_secs(2)), ..Options::default() };
    let model = Model::compile("generated", text, &[], &options)?;
    Ok(with_space(&model, Deadline::default(), Walk { text, random: Rng::with_seed(seed) }))
}

#[test]
fn compiled_code_agrees_with_the_evaluator() {
    let (mut compared, mut refused) = (0, 0);
    for seed in seeds(300) {
        let text = Generator::model(seed);
        match compare(&text, seed) {
            Ok(moves) => compared += moves,
            Err(error) => {
                assert!(!error.to_string().contains("native code"), "{error}\n{text}");
                refused += 1;
            }
        }
    }
    // A start may have a mistake, and a list may have no bound, but that must not be the rule.
    assert!(
        refused < seeds(300).end / 5 && compared > 3000,
        "{refused} refused, {compared} moves compared"
    );
}

#[test]
fn sifted_moves_agree_with_the_evaluator() {
    let compared: usize = seeds(400).map(|seed| compare(&guarded_model(seed), seed).unwrap()).sum();
    assert!(compared > 10_000, "{compared} moves compared");
}

#[test]
fn no_damaged_model_crashes_the_compiler() {
    let spare = [
        "{",
        "}",
        "(",
        "]",
        "\n",
        ",",
        "for",
        "if",
        "..",
        "-",
        "\"",
        "'",
        "é",
        "\u{0}",
        "99999999999999999999",
        "[]",
        "move",
        "_",
    ];
    let mut mistakes = 0;
    for seed in seeds(1000) {
        let (original, mut random) = (Generator::model(seed), Rng::with_seed(seed));
        let mut pieces: Vec<_> =
            original.split_inclusive(|sign: char| !sign.is_alphanumeric()).collect();
        for _ in 0..random.usize(1..4) {
            let [one, other] = [(); 2].map(|()| random.usize(..pieces.len()));
            match random.usize(..4) {
                0 => pieces[one] = "",
                1 => pieces[one] = pieces[other],
                2 => pieces.insert(one, spare[random.usize(..spare.len())]),
                _ => pieces.truncate(one.max(other) + 1),
            }
        }
        if let Err(ModelError::Mistakes(text)) = compare(&pieces.concat(), seed) {
            assert!(text.starts_with("error: ") && text.contains("generated"), "{text}");
            mistakes += 1;
        }
    }
    assert!(mistakes > 0);
}

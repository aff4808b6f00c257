//! Ranks that are guessed where none can be proved.

use statewalk::{Amount, Options, Question, Strategy, Which};

use crate::asking::{COUNT, ask, assert_mentions, model};

const ANY: Question = Question::Solutions(Which::Any, Amount::ONE);
const SHORTEST: Question = Question::Solutions(Which::Shortest, Amount::ONE);

/// Fills 30 cells from the left, each with one of three colors. `body` ends the move.
fn painting(body: &str, goal: &str) -> String {
    format!(
        "var cell: [0..=3; 30] = 0
        fn next() = len(color for color in cell if color != 0)
        move paint(color in 1..=3) when next() < 30 {{ cell[next()] = color; {body} }}
        goal {goal}"
    )
}

#[test]
fn a_large_model_that_only_fills_things_in_is_asked_for_any_solution() {
    let counters =
        "var done: [0..=5; 9] = 0; move work(k in 0..9) when done[k] < 5 { done[k] += 1 }";
    let pegs = "var pegs: set of 0..60 = set(1..60)
        move jump(k in pegs, to in set(0..60) - pegs) when k + 1 in pegs { pegs = pegs - {k, k + 1} | {to} }";
    for text in [
        painting("", "next() == 30"),
        format!("{counters}\ngoal sum(done) == 45"),
        format!("{pegs}\ngoal len(pegs) == 40"),
    ] {
        let model = model(&text);
        assert_eq!(model.solver().default_question(), ANY, "{text}");
        assert_mentions(&model.findings().join("\n"), &["seem"]);
        let answer = ask(&model, ANY, &Options::default()).unwrap();
        assert_eq!((answer.report.stats.strategy, answer.solutions.len()), (Strategy::Restarts, 1));
    }
}

#[test]
fn a_move_that_goes_back_or_was_never_seen_leaves_the_question_as_the_shortest() {
    for other in
        ["when next() > 0 { cell[next() - 1] = 0 }", "when sum(cell) == 89 { cell[0] = 0 }"]
    {
        let text = format!("{}\nmove erase {other}", painting("", "next() == 30"));
        assert_eq!(model(&text).solver().default_question(), SHORTEST, "{other}");
    }
}

#[test]
fn a_wrong_guess_changes_no_answer() {
    // Only the first path leads back to the start, and random walks do not take it.
    let erasing = "if all(cell[k] == 1 for k in 0..20) { cell = [0 for k in 0..30] }";
    let model = model(&painting(erasing, "next() == 20"));
    assert_eq!(model.solver().default_question(), ANY);
    let first = Question::Solutions(Which::First, Amount::ONE);
    let expected = format!("{}paint(2)", "paint(1) ".repeat(19));
    assert_eq!(ask(&model, first, &Options::default()).unwrap().solutions, [expected]);
}

#[test]
fn the_best_solution_of_a_wrong_guess_is_not_delivered() {
    // Only the best path so far leads back to the start.
    let erasing = "if all(cell[k] == 3 for k in 0..14) { cell = [0 for k in 0..30] }";
    let text = painting(erasing, "next() == 14").replace("< 30 {", "< 30 gain color {");
    let model = model(&format!("{text}\nestimate 3 * (14 - next())"));
    let best = Question::Solutions(Which::Best, Amount::ONE);
    let answer = ask(&model, best, &Options::default()).unwrap();
    assert_eq!(
        (answer.report.stats.strategy, answer.solutions.len()),
        (Strategy::BranchAndBound, 1)
    );
    assert_eq!(answer.figure(best), "41");
}

#[test]
fn a_count_is_exact_whether_the_guess_is_right_or_wrong() {
    // `ones` is the length of the path while all its strides are 1, which random walks do not keep up.
    let stairs = |stride| {
        model(&format!(
            "var x: 0..1 << 30 = 0; var ones: 0..=40 = 0
            move climb(k in 1..=3) when x + k <= 40 {{
                x, ones = max(x + {stride}, 0), ones + 1 if k == 1 and ones == x and ones < 30 else ones
            }}
            goal x == 40"
        ))
    };
    let unguessed = Options { strategy: Strategy::DepthFirst, ..Options::default() };
    for (stride, strategy) in
        [("k", Strategy::Layers), ("(0 if ones == 30 and k == 3 else k)", Strategy::DepthFirst)]
    {
        let model = stairs(stride);
        assert_eq!(model.solver().default_question(), ANY);
        let answer = ask(&model, COUNT, &Options::default()).unwrap();
        assert_eq!(answer.report.stats.strategy, strategy);
        let replay = Options { strategy, node_limit: Some(100), ..Options::default() };
        assert!(model.solver().record(COUNT, &replay).nodes.len() > 10);
        assert_eq!(answer.figure(COUNT), ask(&model, COUNT, &unguessed).unwrap().figure(COUNT));
    }
}

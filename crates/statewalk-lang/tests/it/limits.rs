//! Models that are too large, and work that would outlast the time limit.

use std::time::Duration;

use statewalk::{Options, Question, Reason, Status};
use statewalk_lang::{Model, ModelError, limits};

use crate::asking::{ask, assert_fails, listed, model};

#[test]
fn a_model_past_a_limit_is_refused() {
    let deep = limits::NESTING + 1;
    let doublings: String =
        (0..24).map(|n| format!("fn f{}(a) = f{n}(f{n}(a))\n", n + 1)).collect();
    for (text, limit) in [
        (" ".repeat(limits::SOURCE_BYTES + 1), "16 MiB".into()),
        (format!("goal {}true{}", "(".repeat(deep), ")".repeat(deep)), limits::NESTING.to_string()),
        (
            format!("var a: [bool; {} + 1] = false", limits::STATE_BITS),
            limits::STATE_BITS.to_string(),
        ),
        ("var s: set of 0..=4096 = {}".into(), limits::SET_MEMBERS.to_string()),
        (
            "const row = [0 for _ in 0..10000]; const table = [row for _ in row]".into(),
            limits::LIST_WORDS.to_string(),
        ),
        (
            format!("var x: 0..9 = 0\nfn f0(a) = (a * a + x) % 7\n{doublings}goal f24(x) == 1"),
            limits::INSTRUCTIONS.to_string(),
        ),
    ] {
        assert_fails(&text, &[&limit]);
    }
}

/// Goals of about that many terms, which hold when `x` is 1.
fn chains(terms: usize) -> [String; 9] {
    let repeated = |link: &str| link.repeat(terms);
    let choices: String = (2..terms).map(|k| format!("{k} if x == {k} else ")).collect();
    [
        format!("{}0 > 0", repeated("x + ")),
        format!("{}true", repeated("x > 0 and ")),
        format!("{}false", repeated("x > 0 or ")),
        format!("0 < {}x", repeated("x <= ")),
        format!("({choices}x) == 1"),
        format!("({}x) == 1", repeated("9 / x if x > 1 else ")),
        format!("x > 0{}", repeated(" and 9 / x > 0")),
        format!("{}x{} == 1", repeated("("), repeated(")")),
        format!("{}x{} == 1", repeated("abs("), repeated(")")),
    ]
    .map(|goal| format!("var x: 0..9999 = 0; move m {{ x = 1 }}; goal {goal}"))
}

#[test]
fn chains_work_up_to_the_limit() {
    for text in chains(limits::NESTING - 10) {
        assert_eq!(listed(&text).solutions, ["m"]);
    }
    let sum = " + x".repeat(limits::NESTING - 10);
    assert_fails(&format!("var x: 0..2 = 0; move m {{ x = 1 / x{sum} }}"), &["division by zero"]);
}

#[test]
fn a_chain_past_the_limit_is_refused_with_the_remedy() {
    for text in chains(limits::NESTING + 10) {
        assert_fails(&text, &["each operator of a chain", "group the terms in parentheses"]);
    }
    let group = format!("({}1)", "1 + ".repeat(100));
    model(&format!("const grouped = {}", [group.as_str(); 100].join(" + ")));
}

#[test]
fn a_chain_counts_the_chains_in_its_first_term() {
    let tail = format!("{})", " + 1".repeat(limits::NESTING / 2));
    let text = format!("const c = {}1{}\nconst", "(".repeat(3), tail.repeat(3));
    // The mistake in the last line shows that it is the parser that refuses.
    assert_fails(&text, &["deeper than the limit", "expected a name"]);
}

#[test]
fn a_list_of_too_many_rounds_is_refused_before_its_first_item() {
    // The first item would fail with another message.
    for loops in [
        "for k in 0..1000000000",
        "for k in 0..100000 for j in 0..100000",
        "for k in 0..n * n",
        "for k in 0..n for j in set(0..1000)",
        "for k in 0..n if k % 2 == 0 for j in k..n * n",
    ] {
        let text = format!("fn f(n) = [1 / k {loops}]; const c = f(100000)");
        assert_fails(&text, &[&limits::LIST_WORDS.to_string()]);
    }
}

#[test]
fn a_large_argument_range_is_a_loop() {
    let text = "var x: 0..2 = 0; move m(k in 0..3000000) when k == 2999999 { x = 1 }; goal x == 1";
    assert_eq!(listed(text).solutions, ["m(2999999)"]);
}

#[test]
fn endless_work_obeys_the_time_limit() {
    let options = Options { time_limit: Some(Duration::from_millis(30)), ..Options::default() };
    let start = "const huge = 1000000000000000; var x: 0..3 = 0";
    for rest in [
        "move m(k in 0..huge) when k == huge - 1 { x = 1 }",
        "move m(k in 0..huge) { x = k % 2 }",
        "move m { for k in 0..huge { x = (x + k) % 2 } }",
    ] {
        let answer = ask(&model(&format!("{start}; {rest}")), Question::Explore, &options).unwrap();
        assert_eq!(answer.report.status, Status::Stopped(Reason::Time), "{rest}");
    }
    let text = format!("{start}; const odd = sum(k % 2 for k in 0..huge)");
    let error = Model::compile("test.walk", &text, &[], &options).err();
    assert_eq!(error, Some(ModelError::Stopped(Reason::Time)));
}

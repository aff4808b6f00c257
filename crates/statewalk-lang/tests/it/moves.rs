//! Declarations, statements, the order of moves, and how solutions are drawn.

use statewalk::{Amount, Question, Which};

use crate::asking::{assert_mentions, figure, listed, model};

#[test]
fn statements_compute_what_they_say() {
    for (body, result) in [
        ("x = 5; x += 2; x *= 6; x -= 1; x /= 2; x %= 7; x <<= 3; x >>= 1", 24),
        ("x = 12; x |= 1; x &= 7; x ^= 3", 6),
        ("let big = 1000; big += 7; x = big - 1000", 7),
        ("x, a[x] = 2, 9; x = a[0] + a[2]", 12),
        ("a[0], a[1] = a[1], a[0]; x = 10 * a[0] + a[1]", 21),
        ("let copy = a; copy[0] = 9; x = a[0] + copy[0]", 10),
        ("for k in a { a[2] = 0; x += k }", 6),
        ("for k in 0..9 { if k == 1 { continue } else if k == 4 { break } else { x += k } }", 5),
        ("let [p, _, q] = a; for _ in 0..2 { x += p - q }", -4),
        ("let range = a[0]..=a[2]; x = sum(range)", 6),
        ("x = first_above(1) + first_above(5)", 1),
    ] {
        let text = format!(
            "var x: -99..=99 = 0; var a: [0..10; 3] = [1, 2, 3]; var done: bool = false
            fn first_above(least) {{ for item in a {{ if item > least {{ return item }} }}; return -1 }}
            move run when not done {{ {body}; done = true }}
            goal done and x == {result}"
        );
        assert_eq!(listed(&text).solutions, ["run"], "{body}");
    }
}

#[test]
fn moves_come_in_order_and_show_their_arguments() {
    let answer = listed(
        "enum Side { near, far }; var done: bool = false
        move pair(a in 0..2, b in a..2) { done = true }
        move row(side in [far], crew in subsets({0, 2, 5}, 1..=2)) when 5 not in crew { done = true }
        move step([dx, dy] in [[0, -1]]) { done = true }
        goal done",
    );
    let rows = ["row(far, {0})", "row(far, {2})", "row(far, {0, 2})"];
    let pairs = ["pair(0, 0)", "pair(0, 1)", "pair(1, 1)"];
    assert_eq!(answer.solutions, [&pairs[..], &rows, &["step(0, -1)"]].concat());
}

#[test]
fn requirements_discard_moves_and_the_start() {
    let text =
        "var x: 0..9 = 0; move to(k in 1..5) { x = k; require k != 2 }; require x != 3; goal x > 0";
    assert_eq!(listed(text).solutions, ["to(1)", "to(4)"]);
    assert!(listed(&format!("{text}; require x > 0")).solutions.is_empty());
}

#[test]
fn prices_are_taken_before_the_body_and_only_if_allowed() {
    for (price, best) in [("cost", "10"), ("gain", "9")] {
        let text = format!(
            "var x: 0..=3 = 0; move begin when x == 0 {{ x = 1 }}
            move up when 0 < x < 3 {price} 6 / x {{ x += 1 }}; goal x == 3"
        );
        assert_eq!(figure(&model(&text), Question::Solutions(Which::Best, Amount::ONE)), best);
    }
}

#[test]
fn a_wide_model_without_a_goal_is_explored() {
    let wide = model(
        "var only: -5..=-5 = -5; var cells: [[-3..=500; 30]; 30] = -3; var bags: [set of 0..4096; 2] = {}
        move mark(k in [0, 13, 29]) { cells[k][k] = 505 + only }
        move pack(k in 0..2) { bags[k] |= {4095} }",
    );
    assert_eq!(figure(&wide, wide.solver().default_question()), "32");
}

#[test]
fn lines_go_on_whatever_ends_them() {
    let text = "\u{feff}# A comment\nvar é: 0..9 = 0\nconst steps = [\n2,\n]\nmove m(k in steps,)\nwhen é < 4 and\ntrue\ncost 2\n{\nif é == 0 { é =\nk }\nelse\n{ é = 4 }\n}\ngoal é == 4\n";
    for end in ["\n", "\r\n", "\r"] {
        assert_eq!(listed(&text.replace('\n', end)).solutions, ["m(2) m(2)"], "{end:?}");
    }
}

#[test]
fn drawings_have_grids_and_name_enum_indices() {
    let answer = listed(
        "enum Side { near, far }; var lit: [[bool; 3]; Side] = false
        move light { lit[far][2] = true }; goal lit[far][2]",
    );
    assert_mentions(
        &answer.drawing,
        &["1  light  lit[far][2] = true\n", ". . .\n         . . #\n"],
    );
}

//! Messages about mistakes in the text, and about those that show while searching.

use crate::asking::assert_fails;

#[test]
fn several_mistakes_get_positions_and_suggestions() {
    assert_fails(
        "var count: 0..3 = 0\nmove up { cuont += 1 }\ngoal count == true",
        &[
            "test.walk:2:11",
            "move up { cuont += 1 }",
            "^^^^^",
            "did you mean `count`?",
            "test.walk:3:15",
        ],
    );
}

#[test]
fn an_unclosed_brace_is_reported_where_it_opened() {
    for end in ["\n", "\r\n", "\r"] {
        let text = ["var x: 0..3 = 0", "move m {", "x = 1", "goal x == 1"].join(end);
        assert_fails(&text, &["never closed", "test.walk:2:8"]);
    }
}

#[test]
fn an_empty_model_is_refused() {
    for text in ["", "\u{feff} \n", "# Only a comment\n;"] {
        assert_fails(text, &["test.walk: the model is empty"]);
    }
}

#[test]
fn broken_rules_are_named() {
    for (line, cause) in [
        ("goal x == 0 && true", "write `and`"),
        ("goal x == 0\n and true", "end that line with `and`"),
        ("move m when x = 1 {}", "`==` compares"),
        ("fn f(a) = f(a)", "cannot call itself"),
        ("fn f(a) { x = 1; return a }; goal f(true)", "cannot change the state"),
        ("fn f(a) { if a > 0 { return 1 } }; goal f(x) == 1", "without a `return`"),
        ("move m gain 1 {}; move n cost 1 {}", "cannot also have `cost`"),
        ("move m(x in 0..2) {}", "already in use"),
        ("var y: 3..3 = 3", "range is empty"),
        ("var y: bool = true prefer low", "only an integer can be preferred"),
    ] {
        assert_fails(&format!("var x: 0..3 = 0\n{line}"), &[cause]);
    }
}

#[test]
fn mistakes_while_searching_show_values_and_moves() {
    for (rest, cause) in [
        ("{ x += 5 }", "`x` cannot hold 7"),
        ("{ x = [0, 1][x] }", "index 2 is out of range"),
        ("{ x = 1 / (x - 2) }", "division by zero: 1 / 0"),
        ("{ x = x * 9223372036854775807 }", "overflow: 2 * 9223372036854775807"),
        ("{ x = 1 << -x }", "shift -2 is negative"),
        ("cost -x {}", "cost -2 is negative"),
        ("{ x = len({x * 2048}) }", "member 4096 is outside"),
        ("{ x = min(x..2) }", "`min`"),
    ] {
        let text = format!(
            "var x: 0..3 = 0\nmove to(k in [x + 1]) when x < 2 {{ x = k }}\nmove bad when x == 2 {rest}"
        );
        assert_fails(&text, &[cause, "test.walk:3:", "in the move bad", "x = 2", "to(1), to(2)"]);
    }
}

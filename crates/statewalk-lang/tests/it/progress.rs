//! The proof that a model has no cycles.

use crate::asking::{assert_mentions, model};

#[track_caller]
fn assert_finds(family: &str, finding: &str) {
    let text = format!(
        "const all = set(0..4); const leaps = [{{1, 2}}, {{0, 3}}, {{0}}, {{1}}]
        var x: 0..9 = 0; var at: 0..4 = 0
        var todo: set of 0..9 = all; var seen: set of 0..9 = {{}}
        move m{family}"
    );
    assert_mentions(&format!("{family}: {:?}", model(&text).findings()), &[finding]);
}

#[test]
fn a_sum_advances_wherever_the_variable_stands_in_it() {
    for value in ["1 + x", "at + x + 1", "3 + (x - 2)", "x + 4 - at"] {
        assert_finds(&format!(" {{ x = {value} }}"), "`x` grows");
    }
    assert_finds(" { x = at + x - 4 }", "`x` shrinks");
    assert_finds("(k in 1 + x..9) { x = k }", "`x` grows");
    assert_finds("(k in 0..9) { require k > x; x = k }", "`x` grows");
}

#[test]
fn a_set_shrinks_however_the_member_is_known_to_be_in_it() {
    for family in [
        "(s in leaps[at] & todo) { at = s; todo -= {s} }",
        "(s in todo & leaps[at] | todo & {0}) { todo -= {s} }",
        "(s in [k for k in todo if k != at]) { todo -= {s} }",
        "(s in {k for k in 0..4 if k in todo}) { todo -= {s} }",
        "(s in 0..4) { require s in todo; todo -= {s} }",
        "(s in 0..4) when not (s == at or s not in todo) { todo -= {s} }",
        "(s in 0..4) when s + at in todo { todo -= {s + at}; at = s }",
        "(s in todo) { todo = leaps[s] & (todo - {s}) }",
        " { todo -= {min(todo)} }",
    ] {
        assert_finds(family, "`todo` shrinks");
    }
}

#[test]
fn a_set_grows_however_the_member_is_known_to_be_new() {
    for family in [
        "(s in all - seen) { seen |= {s} }",
        "(s in leaps[at] - seen) { at = s; seen = {s} | seen }",
        "(s in [k for k in 0..4 if k not in seen]) { seen |= leaps[s] | {s} }",
        "(s in 0..4) { require at not in seen; seen |= {at}; at = s }",
    ] {
        assert_finds(family, "`seen` grows");
    }
}

#[test]
fn a_move_that_can_stand_still_or_go_back_proves_nothing() {
    for family in [
        " { x = 1 - x }",
        " { x = at + x }",
        " { x, x = x + 1, x + 0 }",
        " { x = x + -9223372036854775808 - 5 + 9223372036854775807 + 3 }",
        "(k in 0..9) when not (x < k) { x = k }",
        "(s in leaps[at] | todo) { todo -= {s} }",
        "(s in 0..4) when s in todo or s == 0 { todo -= {s} }",
        "(s in 0..4) when at in todo { at = s; todo -= {at} }",
        "(s in 0..4) { let k = s; require k in todo; k = 8; todo -= {k} }",
        "(s in 0..4) { seen |= {s}; require s in seen }",
        "(s in 0..4) { todo -= {s}; require s not in todo }",
        "(s in 0..4) { if x > 0 { require s in todo }; todo -= {s} }",
        "(s in [k + 1 for k in todo]) { todo -= {s} }",
        "(s in all - (seen & todo)) { seen |= {s} }",
    ] {
        assert_finds(family, "may lead back");
    }
}

//! What `warnings` and `findings` say of a model.

use crate::asking::{assert_mentions, model};

#[test]
fn warnings_name_what_is_suspect() {
    let sound = "var x: 0..=3 = 0; move up when x < 3 { x += 1 }; goal x == 3";
    assert!(model(&format!("{sound}; estimate 3 - x")).warnings().unwrap().is_empty());
    for (line, cause) in [
        ("move never when x > 5 {}", "`never` can never be made"),
        ("estimate 2 * (3 - x)", "estimate is too high"),
        ("require x > 0", "the start fails"),
    ] {
        let warnings = model(&format!("{sound}; {line}")).warnings().unwrap();
        assert_eq!(warnings.len(), 1, "{warnings:?}");
        assert_mentions(&warnings[0], &["warning:", cause]);
    }
}

#[test]
fn findings_follow_the_form_of_the_model() {
    let (number, set) = ("var x: 0..8 = 0", "var s: set of 0..256 = {}");
    for (variable, rest, finding) in [
        (number, "move m { x += 1 }", "`x` grows"),
        (number, "move m(k in x + 1..8) { x = k }", "`x` grows"),
        (number, "move m(k in 0..8) when x < k { x = k }", "`x` grows"),
        (number, "move m { x = 7 - x }", "may lead back"),
        (number, "move m {}", "3 bits, and is a dense key"),
        (number, "move m {}", "every move costs 1"),
        (number, "var t: 0..9 = 0 prefer low", "dominate by `t`"),
        (set, "move m(k in s) { s -= {k} }", "`s` shrinks"),
        (set, "move m(k in 0..9) when k not in s { s |= {k} }", "`s` grows"),
        (set, "move m {}", "copied and hashed"),
        (set, "var t: set of 0..300 = {}", "changed in place"),
    ] {
        assert_mentions(&model(&format!("{variable}; {rest}")).findings().join("\n"), &[finding]);
    }
}

//! Rows and numbers as people save and type them.

use statewalk_input::{Decimal, InputError, Source};

fn read(text: &str) -> Result<Vec<Vec<i64>>, InputError> {
    let source = Source::new("f", text);
    let rows = source.rows().map(|row| {
        let row = row?;
        row.cells().map(|cell| row.whole(cell, .., "whole")).collect()
    });
    rows.collect()
}

#[test]
fn every_spelling_gives_the_same_rows() {
    for text in [
        "1 200\n-3 0",
        "\u{feff}1,200\r\n\u{feff}-3, 0\r\n",
        "1\t200\r-3\u{a0}0\r",
        "sep=;\n\"1\";\"200\";\n;;\n-3;0;",
        "Sizes: all of them,\nwidth,height\n1,200\n-3,0",
        "% sizes\n1 200 #first\n# then\n-3 0",
        ",1,200\n,-3,0",
        "```\n| a | b |\n|---|---|\n| 1 | 200 |\n| -3 | 0 |\n```",
        "+1.0 2.000000e+02\n−3E+00 0.000",
    ] {
        assert_eq!(read(text), Ok(vec![vec![1, 200], vec![-3, 0]]), "{text}");
    }
}

#[test]
fn what_may_mean_two_things_is_refused() {
    for (text, expected) in [
        ("1,,2", "f:1: a cell is empty"),
        ("1,2\n,3", "f:2: a cell is empty"),
        (",2\n3,4", "f:1: a cell is empty"),
        ("1\n#N/A", "f:2: `#N/A` is not whole"),
        ("#DIV/0!\n1", "f:1: `#DIV/0!` is not whole"),
        ("n/a\n1", "f:1: `n/a` is not whole"),
        ("1\nTotal", "f:2: `Total` is not whole"),
        ("Sales 2024\n1", "f:1: `Sales` is not whole; if this line is a title, start it with #"),
        ("1,5;2", "f:1: `1,5` may be one number or several"),
        ("1,5 2", "f:1: `1,5` may be one number or several"),
        ("3,0,\"1,200\"", "f:1: `1,200` may be one number or several"),
        ("1 200;5", "f:1: `1 200` may be one number or several"),
        ("1\u{202f}200", "f:1: `1\u{202f}200` may be one number or several"),
        ("12.000", "f:1: the point in `12.000` may mark thousands or decimals"),
        ("1;2\n1.200;3", "f:2: the point in `1.200` may mark thousands or decimals"),
        ("1.23457E+11", "f:1: `1.23457E+11` may have been rounded"),
        ("1e999999999", "f:1: `1e999999999` has too many digits"),
    ] {
        let message = read(text).unwrap_err().to_string();
        assert!(message.starts_with(expected), "{message}");
    }
}

#[test]
fn another_decimal_settles_what_a_point_marks() {
    assert_eq!(Source::new("f", "1.125;2.5").check_points(), Ok(()));
}

#[test]
fn decimals_are_exact() {
    for (text, units, places) in [
        ("-.250", -25, 2),
        ("1.5e-2", 15, 3),
        ("1e18", 10i128.pow(18), 0),
        ("1.234567890120000000e+11", 123_456_789_012, 0),
    ] {
        assert_eq!(Decimal::parse(text, "a number"), Ok(Decimal { units, places }));
    }
}

#[test]
fn a_message_is_short_and_printable() {
    let message = read(&format!("1\u{1b}{}", "é".repeat(10_000))).unwrap_err().to_string();
    assert!(message.chars().count() < 400 && !message.contains('\u{1b}'), "{message}");
    assert!(message.ends_with("is not whole"));
}

//! Parameters as literals, JSON and files.

use serde_json::json;
use statewalk::Options;
use statewalk_lang::{Model, ModelError, Parameter};

use crate::asking::{COUNT, assert_mentions, compile, figure};

const TABLE: &str = "[[1, 2], [3, -4]]";

fn literal(text: &str) -> Parameter {
    Parameter::Literal(text.into())
}

fn file(text: &str) -> Parameter {
    Parameter::File { name: "data.txt".into(), text: text.into() }
}

fn give(default: &str, given: Parameter, goal: &str) -> Result<Model, ModelError> {
    let text =
        format!("enum Side {{ near, far }}; param p = {default}; param later = p; goal {goal}");
    Model::compile("test.walk", &text, &[("p".into(), given)], &Options::default())
}

#[track_caller]
fn assert_reads(default: &str, given: Parameter, value: &str) {
    let model = give(default, given.clone(), &format!("later == {value}")).unwrap();
    assert_eq!(figure(&model, COUNT), "1", "{given:?}");
}

#[test]
fn every_kind_comes_as_a_literal_and_as_json() {
    for (default, value, json) in [
        ("1", "-7", json!(-7)),
        ("true", "false", json!(false)),
        ("near", "far", json!("far")),
        ("{1}", "{0, 100}", json!([100, 0])),
        ("\"a\"", "\"b#c\"", json!("b#c")),
        ("[[0]]", TABLE, json!([[1, 2], [3, -4]])),
    ] {
        assert_reads(default, literal(value), value);
        assert_reads(default, Parameter::Json(json), value);
    }
    assert_reads("\"a\"", literal("b c"), "\"b c\"");
}

#[test]
fn a_range_comes_as_a_literal_and_as_json() {
    for (range, items) in [("2..5", "[2, 3, 4]"), ("-1 ..= 1", "[-1, 0, 1]"), ("3..3", "[]")] {
        for (default, given, read) in [
            ("0..3", literal(range), "p"),
            ("0..3", Parameter::Json(json!(range)), "p"),
            ("[0..3]", literal(&format!("[{range}]")), "p[0]"),
        ] {
            let model = give(default, given, &format!("[k for k in {read}] == {items}")).unwrap();
            assert_eq!(figure(&model, COUNT), "1", "{range}");
        }
    }
}

#[test]
fn files_are_read_as_people_save_them() {
    for text in ["1 2\n3\t-4", "\u{feff}1,2\r\n\r\n3, -4\r\n", "# title\r1;2;\r\"3\";-4 # last\r"] {
        assert_reads("[[0]]", file(text), TABLE);
        assert_reads("[0]", file(text), "[1, 2, 3, -4]");
    }
    for text in ["#.\n.#\n", "\u{feff}#.\r\n.#", "#.\r.#\r"] {
        assert_reads("[\"a\"]", file(text), "[\"#.\", \".#\"]");
    }
    assert_reads("[\"a\"]", file("# \n #\n"), "[\"# \", \" #\"]");
    assert_reads("[\"a\"]", file("cat \n  \ndog \n"), "[\"cat\", \"dog\"]");
    assert_reads("[[0]]", file("left,right\n1e0,2\n3,−4"), TABLE);
    assert_reads("0", file("12\n"), "12");
    assert_reads("[[0]]", file("1.0,2\n3.00,-4.0"), TABLE);
}

#[test]
fn a_bad_value_is_refused_with_its_cause() {
    for (default, given, cause) in [
        ("1", literal("[1]"), "expected an integer"),
        ("1", Parameter::Json(json!(1.5)), "1.5"),
        ("[3, 5]", literal("\"4,7\""), "expected a list of integers, but got the string"),
        ("[[0]]", Parameter::Json(json!([[1], "2"])), "but got the string \"2\""),
        ("1", Parameter::Data { name: "d.json".into(), value: json!([]) }, "(given in d.json)"),
        ("near", literal("middle"), "not one of: near, far"),
        ("[[0]]", file("1,2\r\n3,x"), "data.txt:2: `x` is not an integer"),
        ("0..3", literal("5"), "expected a range such as \"0..3\", but got 5"),
        ("0..3", literal("0..n"), "must be written as integers"),
        ("{0}", literal("0..3"), "expected a set, but got a range"),
        ("[[0]]", file("1,2\r3.5,4"), "data.txt:2: `3.5` is not an integer; scale fractions up"),
        ("[[0]]", file("1\t2\t3\n1\t\t3"), "data.txt:2: a cell between two tabs is empty"),
        ("[0]", file("900\n1,200"), "data.txt:2: `1,200` may be one number"),
        ("[0]", file("cat\ndog"), "data.txt:1: expected integers"),
        ("[[0]]", file("1,,2"), "data.txt:1: a cell is empty"),
        ("[[0]]", file("1,2\n#N/A,4"), "data.txt:2: `#N/A`"),
    ] {
        let error = give(default, given, "true").err().unwrap();
        assert_mentions(&error.to_string(), &["bad value for `p`", cause]);
    }
}

#[test]
fn a_misspelled_parameter_names_the_right_one() {
    let error = compile("test.walk", "param size = 1", &["szie=3"]).err().unwrap();
    assert_mentions(&error.to_string(), &["no parameter `szie`", "did you mean `size`?"]);
}

//! Routes, and files with many instances.

use std::fs;

use serde_json::json;

use crate::program::{Run, command};

/// Runs `route yard.map` on an open yard 30 cells wide, with a wall at column 28.
fn route(arguments: &str, trips: &[[u32; 4]]) -> Run {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("yard.map"), format!("{}#.\n", ".".repeat(28)).repeat(20))
        .unwrap();
    let lines = trips.iter().map(|[a, b, c, d]| format!("0 yard.map 30 20 {a} {b} {c} {d} 0\n"));
    fs::write(folder.path().join("trips"), "version 1\n".to_owned() + &lines.collect::<String>())
        .unwrap();
    Run::of(command(&format!("route yard.map {arguments}")).current_dir(folder.path()))
}

#[test]
fn answers_with_positions() {
    let lines = route("--from 1,2 --to 1,0 --json", &[]).json();
    assert_eq!(lines[0]["moves"], json!(["north", "north"]));
    assert_eq!(lines[0]["answer"], json!([[1, 2], [1, 1], [1, 0]]));
    assert_eq!(lines[1]["objective"], 2);
}

#[test]
fn a_scenario_has_diagonals() {
    let lines = route("--scen trips --json", &[[0, 0, 1, 1]]).json();
    assert_eq!(lines[0]["moves"], json!(["southeast"]));
    assert!((lines[1]["objective"].as_f64().unwrap() - 2f64.sqrt()).abs() < 1e-9);
}

#[test]
fn many_instances_come_in_order_on_any_number_of_threads() {
    let mut trips: Vec<_> = (0..300).map(|n| [n % 28, n % 19, n * 5 % 27, n * 3 % 20]).collect();
    trips[100][2] = 29;
    for threads in [1, 2, 5] {
        let run = route(&format!("--scen trips --neighbors 4 --json --threads {threads}"), &trips);
        assert_eq!(run.exit, 1, "{}", run.stderr);
        let mut lines = run.json().into_iter();
        for (number, &[from_x, from_y, to_x, to_y]) in (2..).zip(&trips) {
            let length = (to_x < 28).then(|| from_x.abs_diff(to_x) + from_y.abs_diff(to_y));
            if length.is_some() {
                assert_eq!(lines.next().unwrap()["answer"][0], json!([from_x, from_y]));
            }
            let result = lines.next().unwrap();
            assert_eq!(result["instance"], format!("line {number}"));
            assert_eq!(result["objective"], json!(length));
        }
        assert_eq!(lines.next(), None);
    }
}

#[test]
fn refuses_what_it_cannot_answer() {
    for (arguments, message) in [
        ("--from 0,0", "--to"),
        ("--from 0 --to 1,1", "a column and a row"),
        ("--from 0,0 --to 30,0", "yard.map: the goal 30,0 is outside"),
        ("--from 0,0 --to 1,1 --neighbors 6", "--neighbors"),
        ("--scen trips --neighbors 4", "trips:3: the start 28,0 is blocked"),
    ] {
        let run = route(arguments, &[[0, 0, 1, 1], [28, 0, 1, 1]]);
        assert_eq!((run.exit, run.stdout.as_str()), (2, ""));
        assert!(run.stderr.contains(message), "{}", run.stderr);
    }
}

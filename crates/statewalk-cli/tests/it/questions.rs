//! Questions and their answers, in words and in JSON.

use serde_json::json;

use crate::program::run;

#[test]
fn draws_the_four_river_solutions() {
    let river = run("river --all");
    assert_eq!((river.exit, river.stderr.as_str()), (0, ""));
    assert_eq!(river.stdout.matches("Solution ").count(), 4);
    assert_eq!(river.stdout.matches("->").count() + river.stdout.matches("<-").count(), 4 * 11);
}

#[test]
fn the_result_line_says_what_is_proved() {
    for (line, exit, sentence) in [
        ("river", 0, "Found a solution of 11 moves, proved shortest."),
        ("river --best", 0, "Found a solution with objective 11, proved best."),
        ("river --first", 0, "Found a solution of 11 moves, the first in move order."),
        ("river --count", 0, "Found 4 solutions; there are no others (proved)."),
        ("river --limit 2", 0, "Found 2 solutions; there may be more."),
        ("river --limit 5", 0, "Found 4 solutions; there are no others (proved)."),
        ("river --count --max-depth 11", 0, "Found 4 solutions within 11 moves; there are no"),
        ("river --all --distinct", 0, "Found 1 solution, one for each goal state;"),
        ("river --seats 1", 1, "There is no solution (proved)."),
        ("river --max-depth 10", 3, "Stopped by the depth limit before finding a solution;"),
        ("jugs 3 5 --target 1 --explore", 0, "Exactly 16 states can be reached"),
    ] {
        let got = run(&format!("{line} --quiet"));
        assert_eq!((got.exit, got.stdout.lines().count()), (exit, 1), "{line}");
        assert!(got.stdout.starts_with(sentence), "{line}: {}", got.stdout);
    }
}

#[test]
fn json_has_a_line_for_each_solution_and_a_result() {
    let lines = run("jugs 3 5 --target 2 --json").json();
    let [solution, result] = &lines[..] else { panic!("{lines:?}") };
    let (moves, answer) = (["fill(2)", "pour(2, 1)"], [[0, 0], [0, 5], [3, 2]]);
    assert_eq!(
        *solution,
        json!({"type": "solution", "moves": moves, "objective": 2, "answer": answer})
    );
    assert_eq!([&result["type"], &result["status"], &result["count"]], ["result", "complete", "1"]);
    assert_eq!(result["length"], 2);
}

#[test]
fn exploring_gives_the_states_at_each_distance() {
    let result = &run("jugs 1 1 --target 1 --explore --json").json()[0];
    assert_eq!((&result["states"], &result["depths"]), (&json!(4), &json!([1, 2, 1])));
}

#[test]
fn counts_do_not_depend_on_threads() {
    for threads in [1, 2, 7] {
        let line =
            format!("river --monks 6 --monsters 6 --seats 4 --count --json --threads {threads}");
        assert_eq!(run(&line).json()[0]["count"], "326041");
    }
}

#[test]
fn jugs_may_need_more_than_one_word() {
    let line = "jugs 30000000000 50000000000 --target 40000000000 --json --quiet";
    assert_eq!(run(line).json()[0]["length"], 6);
}

#[test]
fn stats_are_added_on_request() {
    assert!(run("river --quiet --stats").stdout.contains("on 1 thread"));
    assert_eq!(run("river --quiet --stats --json").json()[0]["threads"], 1);
}

//! Searches that are cut short: by limits, by Ctrl-C, or because nobody reads their output.

use std::io::{BufRead, BufReader, read_to_string};
use std::process::{Child, ChildStdout, Stdio};

use crate::program::{Run, command, run, signal};

const ENDLESS: &str = "river --monks 30 --monsters 20 --seats 6 --json";

/// An endless listing that is known to be under way.
fn start_listing() -> (Child, BufReader<ChildStdout>) {
    let mut command = command(&format!("{ENDLESS} --all --time-limit 60s"));
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut stdout = BufReader::new(child.stdout.take().unwrap());
    assert!(stdout.read_line(&mut String::new()).unwrap() > 0);
    (child, stdout)
}

#[test]
fn each_limit_gives_its_reason() {
    for (line, reason) in [
        (format!("{ENDLESS} --count --time-limit 0.02"), "time"),
        (format!("{ENDLESS} --count --node-limit 1000"), "nodes"),
        (
            "jugs 997 1009 1013 1019 --target 1 --explore --memory-limit 8MiB --json".into(),
            "memory",
        ),
    ] {
        let got = run(&line);
        assert_eq!(got.exit, 3, "{line}");
        assert_eq!([&got.json()[0]["status"], &got.json()[0]["reason"]], ["stopped", reason]);
    }
}

#[test]
fn an_exploration_stopped_inside_a_move_keeps_its_layers() {
    let model = format!("{}/endless.walk", env!("CARGO_TARGET_TMPDIR"));
    let text = "var x: 0..3 = 0; move m { for k in 0..1000000000000000 { x = (x + k) % 2 } }";
    std::fs::write(&model, text).unwrap();
    let got = Run::of(command("run --explore --time-limit 0.2").arg(&model));
    assert!(got.stdout.contains("Stopped by the time limit after reaching 1 state,"));
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let (child, stdout) = start_listing();
    drop(stdout);
    let ended = child.wait_with_output().unwrap();
    assert_eq!((ended.status.code(), ended.stderr), (Some(0), vec![]));
}

#[test]
#[cfg(unix)]
fn an_interrupt_prints_the_result_so_far() {
    let (mut child, stdout) = start_listing();
    signal(&child, "INT");
    let rest = read_to_string(stdout).unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130));
    let result: serde_json::Value = serde_json::from_str(rest.lines().last().unwrap()).unwrap();
    assert_eq!(result["reason"], "interrupt");
    // One solution was read before, and one line of the rest is the result.
    assert_eq!(result["count"], rest.lines().count().to_string());
}

#[test]
#[cfg(target_os = "linux")]
fn a_failed_write_is_an_error() {
    for line in ["river", &format!("{ENDLESS} --all"), "completions bash", "--help"] {
        let got = Run::of(command(line).stdout(std::fs::File::create("/dev/full").unwrap()));
        assert_eq!(got.exit, 2, "{line}");
        assert!(got.stderr.contains("cannot write the output"), "{line}: {}", got.stderr);
    }
}

//! Searches that are saved, stopped or killed, and resumed.
#![cfg(unix)]

use std::collections::HashSet;
use std::fs;
use std::io::{BufRead, BufReader, read_to_string};
use std::path::Path;
use std::process::{Child, Stdio};
use std::time::Duration;

use tempfile::tempdir;

use crate::program::{command, run_in, signal};

const SAVED: &str = "--json --checkpoint saved --checkpoint-every 1ms";

fn start(folder: &Path, line: &str) -> Child {
    command(line).current_dir(folder).stdout(Stdio::piped()).spawn().unwrap()
}

/// The whole lines that are solutions.
fn solutions(output: &str) -> impl Iterator<Item = String> {
    let is_whole = |line: &&str| line.contains(r#""type":"solution""#) && line.ends_with('\n');
    output.split_inclusive('\n').filter(is_whole).map(String::from)
}

#[test]
fn a_count_survives_fifty_kills() {
    let (folder, mut random) = (tempdir().unwrap(), fastrand::Rng::with_seed(5));
    let count = format!("queens 14 --count {SAVED}");
    let finish = || {
        let result = run_in(&folder, &count).result();
        assert_eq!([&result["status"], &result["count"]], ["complete", "365596"]);
        fs::remove_file(folder.path().join("saved")).unwrap();
    };
    let mut kills = 0;
    while kills < 50 {
        let mut child = start(folder.path(), &format!("{count} --threads {}", 1 + kills % 4));
        std::thread::sleep(Duration::from_micros(random.u64(..50_000)));
        child.kill().unwrap();
        // A count that got to its end is checked, and another is begun.
        if child.wait().unwrap().success() { finish() } else { kills += 1 }
    }
    finish();
}

/// Lists the 10-queens solutions, sending `name` to each run after some of them.
fn list_with_signals(name: &str) -> Vec<String> {
    let (folder, mut listed) = (tempdir().unwrap(), Vec::new());
    let list = format!("queens 10 --all {SAVED}");
    for threads in [2, 1, 3] {
        let mut child = start(folder.path(), &format!("{list} --threads {threads}"));
        let (mut stdout, mut output) =
            (BufReader::new(child.stdout.take().unwrap()), String::new());
        (0..20).for_each(|_| _ = stdout.read_line(&mut output).unwrap());
        signal(&child, name);
        listed.extend(solutions(&(output + &read_to_string(stdout).unwrap())));
        child.wait().unwrap();
    }
    let last = run_in(&folder, &list);
    assert_eq!(last.result()["count"], "724");
    listed.extend(solutions(&last.stdout));
    assert_eq!(HashSet::<_>::from_iter(&listed).len(), 724);
    listed
}

#[test]
fn a_listing_repeats_nothing_after_a_clean_stop() {
    assert_eq!(list_with_signals("TERM").len(), 724);
    assert_eq!(list_with_signals("INT").len(), 724);
}

#[test]
fn a_listing_loses_nothing_after_a_kill() {
    assert!(list_with_signals("KILL").len() >= 724);
}

#[test]
fn searches_for_the_best_go_on_after_limits() {
    let model = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/schedule.walk");
    for search in ["tiles 8 6 7 2 5 4 3 0 1 --shortest".into(), format!("run {model} --best")] {
        let (folder, mut nodes) = (tempdir().unwrap(), 0);
        let result = std::iter::repeat_with(|| {
            nodes += 5;
            run_in(&folder, &format!("{search} {SAVED} --node-limit {}", nodes * nodes)).result()
        })
        .find(|result| result["status"] == "complete");
        let direct = run_in(&folder, &format!("{search} --json")).result();
        assert!(nodes > 5, "{search} was never stopped");
        assert_eq!(result.unwrap()["objective"], direct["objective"], "{search}");
    }
}

#[test]
fn a_foreign_or_damaged_file_is_refused_and_left_alone() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("saved");
    assert_eq!(run_in(&folder, &format!("queens 9 --count {SAVED} --node-limit 50")).exit, 3);
    let whole = fs::read_to_string(&path).unwrap();
    for (text, search, cause) in [
        (&whole[..], "queens 10 --count", "another problem"),
        (&whole, "queens 9 --all", "another problem"),
        (&whole, "queens 9 --count --shard 1/2", "another problem"),
        (&whole[..whole.len() - 9], "queens 9 --count", "cut short"),
        ("my notes", "queens 9 --count", "not a checkpoint"),
    ] {
        fs::write(&path, text).unwrap();
        run_in(&folder, &format!("{search} {SAVED}")).assert_refused(cause);
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
    }
}

#[test]
fn a_search_that_cannot_be_saved_is_refused_before_any_work() {
    let folder = tempdir().unwrap();
    for question in ["--explore", "--strategy bfs", "--sample 2"] {
        run_in(&folder, &format!("river {question} {SAVED}")).assert_refused("cannot be saved");
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_keeps_the_last_checkpoint() {
    let folder = tempdir().unwrap();
    let count = format!("queens 9 --count {SAVED}");
    assert_eq!(run_in(&folder, &format!("{count} --node-limit 50")).exit, 3);
    let before = fs::read(folder.path().join("saved")).unwrap();
    std::os::unix::fs::symlink("/dev/full", folder.path().join(".saved.saving")).unwrap();
    run_in(&folder, &count).assert_refused("cannot save the checkpoint");
    assert_eq!(fs::read(folder.path().join("saved")).unwrap(), before);
    assert_eq!(run_in(&folder, &count).result()["count"], "352");
}

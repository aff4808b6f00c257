//! `--shard`, `merge` and `--estimate`.

use std::fs;
use std::path::Path;

use tempfile::tempdir;

use crate::program::{run, run_in};

const EXAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples");
const FORMAT_1: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/it/format-1");

/// Runs each shard into a file, and returns the files' names.
fn run_shards(folder: &Path, search: &str, count: usize) -> String {
    let shard = |index| {
        let line = format!("{search} --json --shard {index}/{count} --threads {index}");
        fs::write(folder.join(format!("{index}.json")), run(&line).stdout).unwrap();
        format!("{index}.json ")
    };
    (1..=count).rev().map(shard).collect()
}

#[test]
fn merged_shards_give_the_answer_of_the_whole() {
    for (search, field) in [
        ("queens 9 --count".into(), "count"),
        ("queens 3 --count".into(), "status"),
        ("knight 3x7 --all".into(), "count"),
        ("river --count".into(), "count"),
        ("tiles 8 6 7 2 5 4 3 0 1 --shortest".into(), "length"),
        (format!("run {EXAMPLES}/queens.walk n=7 --count"), "count"),
        (format!("run {EXAMPLES}/knapsack.walk --best"), "objective"),
    ] {
        let (folder, search): (_, String) = (tempdir().unwrap(), search);
        let files = run_shards(folder.path(), &search, 3);
        let (merged, whole) =
            (run_in(&folder, &format!("merge --json {files}")), run(&format!("{search} --json")));
        assert_eq!((&merged.result()[field], merged.exit), (&whole.result()[field], whole.exit));
    }
}

#[test]
fn a_shard_may_be_rewritten_with_other_spacing_and_key_order() {
    let folder = tempdir().unwrap();
    let files = run_shards(folder.path(), "queens 6 --count", 2);
    let path = folder.path().join("1.json");
    let text = fs::read_to_string(&path).unwrap().replace(r#""type":"result","#, "");
    fs::write(&path, format!(r#"{}, "type": "result"}}"#, &text[..text.len() - 2])).unwrap();
    assert_eq!(run_in(&folder, &format!("merge --json {files}")).result()["count"], "4");
}

#[test]
fn a_missing_repeated_unfinished_or_foreign_shard_is_refused() {
    let folder = tempdir().unwrap();
    run_shards(folder.path(), "queens 10 --count", 2);
    for (name, line) in [
        ("stopped", "queens 10 --count --json --shard 2/2 --node-limit 10"),
        ("foreign", "queens 9 --count --json --shard 2/2"),
        ("whole", "queens 10 --count --json"),
        ("words", "queens 10 --count --shard 2/2"),
    ] {
        fs::write(folder.path().join(name), run(line).stdout).unwrap();
    }
    for (files, cause) in [
        ("", "shard 2/2 is missing"),
        ("2.json 2.json", "shard 2/2 is given more than once"),
        ("stopped", "shard 2/2 is not finished"),
        ("foreign", "another problem"),
        ("whole", "not of a search with --shard"),
        ("words", "without --json"),
    ] {
        run_in(&folder, &format!("merge 1.json {files}")).assert_refused(cause);
    }
}

#[test]
fn a_resumed_shard_may_append_to_its_output() {
    let folder = tempdir().unwrap();
    run_shards(folder.path(), "queens 10 --count", 2);
    let shard = "queens 10 --count --json --shard 2/2 --checkpoint saved";
    let runs =
        ["--node-limit 500", "", ""].map(|limit| run_in(&folder, &format!("{shard} {limit}")));
    assert_eq!(runs.each_ref().map(|run| run.exit), [3, 0, 0]);
    fs::write(folder.path().join("2.json"), runs.map(|run| run.stdout).concat()).unwrap();
    assert_eq!(run_in(&folder, "merge --json 1.json 2.json").result()["count"], "724");
}

#[test]
fn files_of_format_1_still_open() {
    assert_eq!(run_in(FORMAT_1, "merge --json shard-1.json shard-2.json").result()["count"], "92");
    let folder = tempdir().unwrap();
    fs::copy(format!("{FORMAT_1}/model.checkpoint"), folder.path().join("saved")).unwrap();
    let resumed = format!("run {FORMAT_1}/model.walk --count --json --checkpoint saved");
    assert_eq!(run_in(&folder, &resumed).result()["count"], "1854");
}

#[test]
fn an_estimate_is_marked_as_one() {
    let got = run("queens 24 --estimate --time-limit 0.5 --json");
    assert_eq!(got.result()["type"], "estimate");
    assert_eq!(got.result()["is_exact"], false);
    assert!(run("queens 6 --estimate").stdout.contains("counting 4 solutions"));
}

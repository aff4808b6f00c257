//! Paths through weighted graphs.

use crate::program::{Run, command};

fn paths(edges: &str, question: &str) -> Run {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("edges"), edges).unwrap();
    let line = format!("paths edges --from a --to c --json {question}");
    Run::of(command(&line).current_dir(folder.path()))
}

#[test]
fn weights_make_the_best_the_default() {
    let edges = "a b 1\nb c 1.5\na c 3";
    assert_eq!(paths(edges, "").json()[1]["objective"], 2.5);
    assert_eq!(paths(edges, "--shortest").json()[1]["length"], 1);
}

#[test]
fn a_negative_weight_is_refused_only_for_the_best() {
    let edges = "a b -4\nb c 1\na c 3";
    for question in ["", "--best", "--best --count"] {
        let run = paths(edges, question);
        assert_eq!(run.exit, 2);
        assert!(run.stderr.contains("from a to b has a negative weight"), "{}", run.stderr);
    }
    assert_eq!(paths(edges, "--count").json()[0]["count"], "2");
    assert_eq!(paths(edges, "--first").json()[0]["objective"], -3);
}

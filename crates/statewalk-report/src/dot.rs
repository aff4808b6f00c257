//! The state graph in Graphviz's language.

use std::collections::{HashMap, HashSet};
use std::fmt::Write;
use std::time::Duration;

use statewalk::Options;
use statewalk::erased::{Fate, Node, Recording, Solver};

use crate::{Recorder, replay};

const MOST_MOVES: u64 = 200_000;
const TIME: Duration = Duration::from_secs(10);
const LONGEST_LABEL: usize = 400;

/// The state that a move is from, its name, and the state that it leads to.
type Edge<'a> = (u32, &'a str, u32);

impl Recorder {
    /// The reachable states and the moves between them, with the kept solutions in bold, and a note
    /// if some are left out.
    pub fn dot(&self, solver: &dyn Solver, options: &Options) -> (String, Option<String>) {
        let graph = replay::graph(solver, options, MOST_MOVES, TIME);
        let edges = edges(&graph);
        let targets: HashMap<_, _> =
            edges.iter().map(|&(from, name, to)| ((from, name), to)).collect();
        let (kept, mut bold) = (self.kept(), HashSet::new());
        for solution in &kept.solutions {
            solution.moves.iter().try_fold(0, |from, name| {
                bold.insert((from, name.as_str()));
                targets.get(&(from, name)).copied()
            });
        }
        let goals = graph.nodes.iter().filter(|node| node.fate == Fate::Goal);
        let goals: HashSet<_> = goals.filter_map(|node| node.state).collect();

        let note = (!graph.is_whole).then(|| {
            let cause = "it is too large, or exploring it meets a mistake";
            format!("the state graph has only {} of the states: {cause}", graph.states.len())
        });
        let mut out =
            String::from("digraph states {\n  rankdir=LR\n  node [shape=box, style=rounded]\n");
        note.iter().for_each(|note| _ = writeln!(out, "  label={}", quoted(note)));
        for (state, json) in (0..).zip(&graph.states) {
            let label = json.as_deref().map_or_else(|| state.to_string(), plain);
            let ring = if goals.contains(&state) { ", peripheries=2" } else { "" };
            let _ = writeln!(out, "  {state} [label={}{ring}]", quoted(&label));
        }
        for &(from, name, to) in &edges {
            let style =
                if bold.contains(&(from, name)) { ", color=blue, penwidth=2.5" } else { "" };
            let _ = writeln!(out, "  {from} -> {to} [label={}{style}]", quoted(name));
        }
        (out + "}\n", note)
    }
}

fn edges(graph: &Recording) -> Vec<Edge<'_>> {
    let edge = |node: &Node| {
        let (parent, step) = node.from?;
        Some((graph.nodes[parent as usize].state?, &*graph.moves[step as usize], node.state?))
    };
    graph.nodes.iter().filter_map(edge).collect()
}

/// A string as it is, and any other value without JSON's quotes and outer braces.
fn plain(json: &str) -> String {
    serde_json::from_str(json)
        .unwrap_or_else(|_| json.trim_matches(['{', '}']).replace('"', "").replace(',', ", "))
}

/// Graphviz reads backslashes and HTML's entities in a label.
fn quoted(text: &str) -> String {
    let text: String = text.chars().take(LONGEST_LABEL).filter(|&c| c != '\0').collect();
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;"))
}

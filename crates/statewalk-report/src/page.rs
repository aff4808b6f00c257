//! The page: its fixed style and scripts, and one search as JSON.
//!
//! All text from users is in that JSON, and the scripts put it only into text nodes.
//! The budgets of the parts add up to less than 5 MB.

use std::time::Duration;

use statewalk::erased::{Picture, Recording, Solver};
use statewalk::{Amount, Options, Question, Report, Status, Summary};

use crate::recorder::SOLUTION_BYTES;
use crate::{Recorder, json, replay};

const NODE_BYTES: usize = 1_500_000;
const MOVE_BYTES: usize = 400_000;
const STATE_BYTES: usize = 700_000;
const SETTING_BYTES: usize = 700_000;
const GRAPH_STATES: usize = 400;
const GRAPH_MOVES: u64 = 4000;
const GRAPH_TIME: Duration = Duration::from_millis(500);

const STYLE: &str = include_str!("page/style.css");
const SCRIPTS: [&str; 7] = [
    include_str!("page/elements.js"),
    include_str!("page/variables.js"),
    include_str!("page/player.js"),
    include_str!("page/tree.js"),
    include_str!("page/graph.js"),
    include_str!("page/charts.js"),
    include_str!("page/main.js"),
];

/// What stands at the top of a page.
#[derive(Debug, Clone, Copy)]
pub struct Heading<'a> {
    /// The problem.
    pub title: &'a str,
    /// The answer, in a sentence.
    pub verdict: &'a str,
}

impl Recorder {
    /// The page for a search that has ended with `report`. It takes a few short searches more.
    pub fn page(
        &self,
        heading: Heading<'_>,
        solver: &dyn Solver,
        question: Question,
        options: &Options,
        report: &Report<Summary>,
    ) -> String {
        let (Report { answer, stats, .. }, mut notes) = (report, Vec::new());
        if let Question::Solutions(which, Amount::Count) = question
            && answer.count.bits() > 0
        {
            replay::examples(solver, which, options, self);
        }
        let kept = self.kept();
        let (solutions, shown) =
            json::array(kept.solutions.iter().map(|shown| &shown.json), 2 * SOLUTION_BYTES);
        if answer.count > shown.into() {
            notes.push(match shown {
                0 if kept.is_full => "The solution is too long to be shown.".into(),
                _ => format!("Of the {} solutions, {shown} can be played.", answer.count),
            });
        }

        let recording = replay::tree(solver, question, options, report);
        let (tree, nodes) = recorded(&recording, 1);
        if !recording.is_whole || nodes < recording.nodes.len() {
            notes.push(format!(
                "Only the first {nodes} nodes are recorded, so the tree, the chart by depth and any cells explored leave out the rest."
            ));
        }
        if recording.strategy != stats.strategy {
            notes.push(format!("The tree is that of the strategy {}.", recording.strategy));
        }
        if options.checkpoint.is_some() || options.portion.is_some() {
            notes.push("The tree begins at the start of the whole search.".into());
        }
        let space = replay::graph(solver, options, GRAPH_MOVES, GRAPH_TIME);
        let graph = Some(&space)
            .filter(|space| space.is_whole && space.states.len() <= GRAPH_STATES)
            .map(|space| recorded(space, 8))
            .filter(|&(_, nodes)| nodes == space.nodes.len());
        if graph.is_none() {
            notes.push(format!(
                "The state graph is drawn only up to {GRAPH_STATES} states and {GRAPH_MOVES} moves."
            ));
        }

        let status = match report.status {
            Status::Stopped(_) => "Not proved",
            _ if answer.forecast.is_some_and(|forecast| !forecast.is_exact) => "Not proved",
            _ => "Proved",
        };
        let times = kept.improvements.iter();
        let improvements: Vec<_> =
            times.map(|at| (at.elapsed.as_secs_f64(), at.objective, at.bound)).collect();
        let search = json::object(&[
            ("verdict", &json::of(heading.verdict)),
            ("status", &json::of(status)),
            ("strategy", &json::of(stats.strategy.name())),
            ("nodes", &json::of(&stats.nodes)),
            ("seconds", &json::of(&stats.elapsed.as_secs_f64())),
            ("threads", &json::of(&stats.threads)),
            ("tree", &tree),
            ("graph", graph.as_ref().map_or("null", |(graph, _)| graph)),
            ("improvements", &json::of(&improvements)),
        ]);
        assemble(heading.title, solver.picture(), &solutions, &search, notes)
    }
}

/// A page that only plays one solution, given as JSON with its `moves`, `objective`, `answer` and `states`.
pub fn solution_page(title: &str, picture: Option<Picture>, solution: &str) -> String {
    let (solutions, shown) = json::array([json::escaped(solution)], SOLUTION_BYTES);
    let note = (shown == 0).then(|| "The solution is too long to be shown.".into());
    assemble(title, picture, &solutions, "null", Vec::from_iter(note))
}

/// As much of a recording as fits in one `share` of the budgets, and its number of nodes.
fn recorded(recording: &Recording, share: usize) -> (String, usize) {
    let (moves, named) = json::array(recording.moves.iter().map(json::of), MOVE_BYTES / share);
    let state = |json: &Option<String>| json::escaped(json.as_deref().unwrap_or("null"));
    let (states, _) = json::array(recording.states.iter().map(state), STATE_BYTES / share);
    let nodes = recording.nodes.iter().map(|node| (node.from.unzip(), node));
    let nodes = nodes
        .take_while(|((_, step), _)| step.is_none_or(|step| (step as usize) < named))
        .map(|((parent, step), node)| json::of(&(parent, step, node.state, node.fate)));
    let (nodes, count) = json::array(nodes, NODE_BYTES / share);
    (json::object(&[("nodes", &nodes), ("moves", &moves), ("states", &states)]), count)
}

fn assemble(
    title: &str,
    picture: Option<Picture>,
    solutions: &str,
    search: &str,
    mut notes: Vec<String>,
) -> String {
    let picture = picture.map(|picture| (picture.script, json::of(&picture.setting)));
    let (script, setting) = match picture {
        Some((script, setting)) if setting != "null" && setting.len() <= SETTING_BYTES => {
            (script, setting)
        }
        unfit => {
            notes.extend(unfit.map(|_| "The instance is too large to be drawn.".into()));
            ("", "null".into())
        }
    };
    let data = json::object(&[
        ("title", &json::of(&title.chars().take(200).collect::<String>())),
        ("setting", &setting),
        ("solutions", solutions),
        ("search", search),
        ("notes", &json::of(&notes)),
    ]);
    let scripts = SCRIPTS.concat();
    format!(
        r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>statewalk</title>
<style>{STYLE}</style>
<body>
<noscript>This page needs JavaScript.</noscript>
<script id="data" type="application/json">{data}</script>
<script>"use strict";
{script}{scripts}</script>
</html>
"#
    )
}

//! The tree that a search goes through, node by node.
//!
//! Noting each node would slow every search, and a second copy of the engines for each problem would
//! double its compile time. So a recording is a search of its own, on one thread: the problem is
//! [`numbered`], and the same engines search a [`stand_in`] that notes what they do with it.

mod numbered;
mod stand_in;

use std::ops::ControlFlow;

use serde::Serialize;

use crate::engine::Costs;
use crate::erased::Describe;
use crate::{Options, Question, Reason, Search, Status, Strategy};
use numbered::{Numbered, Numbering};
use stand_in::StandIn;

/// The nodes of a search, from its start until it ended or a limit struck.
#[derive(Debug, Clone, Default)]
pub struct Recording {
    /// In the order that they were made. The first is the start. One that is made again, as in each
    /// round of IDA*, is here once.
    pub nodes: Vec<Node>,
    /// The names of the moves.
    pub moves: Vec<String>,
    /// [`Describe::state`] of each different state, as JSON. Long ones, and those past the first
    /// megabyte, are left out.
    pub states: Vec<Option<String>>,
    /// The strategy that was recorded.
    pub strategy: Strategy,
    /// Whether the search came to its end.
    pub is_whole: bool,
}

/// A path from the start.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Node {
    /// The node before it, and the position in [`Recording::moves`] of the move from there.
    pub from: Option<(u32, u32)>,
    /// Its position in [`Recording::states`], unless the move was not made.
    pub state: Option<u32>,
    /// What became of it.
    pub fate: Fate,
}

/// What a search did with a node.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Fate {
    /// Its moves were tried.
    Expanded,
    /// It is a goal.
    Goal,
    /// It has no moves.
    DeadEnd,
    /// The problem refused the move to it.
    Refused,
    /// The search had met its state, or a symmetric one.
    Repeat,
    /// It was cut by a bound: on the cost, the depth or the width of a beam, or by dominance.
    Cut,
    /// The search or the recording ended first.
    Unvisited,
}

pub(crate) fn record<P: Describe, W: Costs<P>>(
    problem: &P,
    question: Question,
    options: &Options,
) -> Recording {
    let (keys, canonical_keys) = (problem.keys(), problem.canonical_keys());
    let numbering =
        Numbering::<P, W, _, _, _>::new(problem, keys, canonical_keys, W::dominance(problem));
    record_numbered(&numbering, question, options)
}

fn record_numbered(problem: &dyn Numbered, question: Question, options: &Options) -> Recording {
    let stand_in = StandIn::new(problem, question);
    let strategy = match options.strategy {
        // Its two halves are no one tree.
        Strategy::Bidirectional => Strategy::AStar,
        strategy => strategy,
    };
    let options =
        Options { strategy, checkpoint: None, portion: None, observer: None, ..options.clone() };
    let search = Search::with_options(&stand_in, options.clone()).weighted();
    // A fault is for the search itself to report. What came before it is still a recording.
    let report = search.run(question, |_| ControlFlow::Continue(())).ok();
    let strategy = report.as_ref().map_or(strategy, |report| report.stats.strategy);
    let is_whole = report.is_some_and(|report| {
        matches!(
            report.status,
            Status::Complete | Status::Unsolvable | Status::Stopped(Reason::Depth)
        )
    });
    let cuts_the_rest = is_whole && (strategy.optimizes() || problem.is_hopeless());
    Recording { strategy, is_whole, ..stand_in.finish(options.max_depth, cuts_the_rest) }
}

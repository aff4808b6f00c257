//! What is asked of a problem, and under which options.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

/// What a search is to find out.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Question {
    /// Some of the solutions, or their number.
    Solutions(Which, Amount),
    /// The number of reachable states at each distance. Goals are ignored.
    Explore,
}

/// Which solutions a question is about.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Which {
    /// All of them, in whatever order they turn up.
    Any,
    /// All of them, in move order.
    First,
    /// Those with the fewest moves.
    Shortest,
    /// Those of least cost. Where a problem has no costs, each move costs 1.
    Best,
}

/// How many solutions are wanted.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Amount {
    /// At most this many.
    UpTo(u64),
    /// Every one.
    All,
    /// Only their number.
    Count,
}

impl Amount {
    /// One solution.
    pub const ONE: Self = Self::UpTo(1);
}

/// A way to search. One that cannot answer the question soundly is refused.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum Strategy {
    /// Lets the planner choose.
    #[default]
    Auto,
    /// Backtracking in move order; for shortest solutions, under a growing depth limit.
    DepthFirst,
    /// Visits each state once, nearest first. Needs complete keys.
    BreadthFirst,
    /// Backtracking that shares its time with short tries in varied orders. Finds one solution.
    Restarts,
}

impl Strategy {
    /// Every strategy.
    pub const ALL: &[Self] = &[Self::Auto, Self::DepthFirst, Self::BreadthFirst, Self::Restarts];

    /// The name on the command line and in reports.
    pub fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::DepthFirst => "dfs",
            Self::BreadthFirst => "bfs",
            Self::Restarts => "restarts",
        }
    }
}

impl fmt::Display for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// All settings of a search but its question. [`Search`](crate::Search) has a method for each.
#[derive(Debug, Clone, Default)]
pub struct Options {
    /// The way to search.
    pub strategy: Strategy,
    /// Considers only solutions of at most this many moves.
    pub max_depth: Option<usize>,
    /// Visits each state once, and so gives one solution for each goal state.
    pub distinct: bool,
    /// Lets a path go on through a goal.
    pub past_goals: bool,
    /// Fixes every random choice.
    pub seed: u64,
    /// Stops after this much time.
    pub time_limit: Option<Duration>,
    /// Stops after trying about this many moves.
    pub node_limit: Option<u64>,
    /// Stops before the search holds more than this many bytes. The default is most of what is free.
    pub memory_limit: Option<usize>,
    /// Stops when this is cancelled.
    pub cancel: Option<Cancel>,
}

/// A switch that stops searches from another thread or a signal handler. Clones share it.
#[derive(Debug, Clone, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// Stops every search that was given this switch, within a few milliseconds.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) was called.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

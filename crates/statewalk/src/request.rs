//! What is asked of a problem, and under which options.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::{Checkpoint, Observer, Portion};

/// What a search is to find out.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Question {
    /// Some of the solutions, or their number.
    Solutions(Which, Amount),
    /// The number of reachable states at each distance. Goals are ignored.
    Explore,
    /// A prediction, in a second or two, of the number of solutions and of what counting them takes.
    Forecast,
}

/// Which solutions a question is about.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Which {
    /// All of them, in whatever order they turn up.
    Any,
    /// All of them, in move order.
    First,
    /// Those with the fewest moves.
    Shortest,
    /// Those of least cost or most gain. Where a problem has no costs, each move costs 1.
    Best,
}

/// How many solutions are wanted.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Amount {
    /// At most this many.
    UpTo(u64),
    /// Every one.
    All,
    /// Only their number.
    Count,
    /// This many, each drawn uniformly at random from all, so that one may come up twice.
    Sample(u64),
}

impl Amount {
    /// One solution.
    pub const ONE: Self = Self::UpTo(1);

    pub(crate) fn most(self) -> Option<u64> {
        if let Self::UpTo(most) | Self::Sample(most) = self { Some(most) } else { None }
    }
}

/// A way to search. One that cannot answer the question soundly is refused.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default, Serialize, Deserialize)]
pub enum Strategy {
    /// Lets the planner choose.
    #[default]
    Auto,
    /// Backtracking in move order. For the shortest or best it is IDA* or branch and bound.
    DepthFirst,
    /// Visits each state once, nearest first. Needs complete keys.
    BreadthFirst,
    /// Backtracking that shares its time with short tries in varied orders. Finds one solution.
    Restarts,
    /// Expands the stored state with the least cost plus estimate. Needs complete keys or a tree.
    AStar,
    /// Backtracking under a growing limit on cost plus estimate. Needs little memory.
    IdaStar,
    /// Backtracking that skips whatever cannot beat the best so far. Needs little memory.
    BranchAndBound,
    /// Dynamic programming, rank by rank. Needs a space without cycles.
    Layers,
    /// Keeps the most promising states of each layer, and widens until its answer is proved.
    Beam,
    /// Searches from both ends. Needs [`Problem::reversed`](crate::Problem::reversed).
    Bidirectional,
}

impl Strategy {
    /// Every strategy.
    pub const ALL: &[Self] = &[
        Self::Auto,
        Self::DepthFirst,
        Self::BreadthFirst,
        Self::Restarts,
        Self::AStar,
        Self::IdaStar,
        Self::BranchAndBound,
        Self::Layers,
        Self::Beam,
        Self::Bidirectional,
    ];

    /// The name on the command line and in reports.
    pub fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::DepthFirst => "dfs",
            Self::BreadthFirst => "bfs",
            Self::Restarts => "restarts",
            Self::AStar => "astar",
            Self::IdaStar => "idastar",
            Self::BranchAndBound => "branch-and-bound",
            Self::Layers => "layers",
            Self::Beam => "beam",
            Self::Bidirectional => "bidirectional",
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
    /// Saves the search as it goes, and goes on from there.
    pub checkpoint: Option<Checkpoint>,
    /// Runs only a portion of the search.
    pub portion: Option<Portion>,
    /// Whatever tells this problem and its data from others, for checkpoints and parts. They also
    /// compare the moves near the start, but that cannot show every difference.
    pub identity: String,
    /// Is told what the search does.
    pub observer: Option<Arc<dyn Observer>>,
}

/// A switch that stops searches from another thread or a signal handler. Clones share it.
#[derive(Debug, Clone, Default)]
pub struct Cancel(Arc<AtomicBool>);

/// Setting the flag cancels, as a signal handler can.
impl From<Arc<AtomicBool>> for Cancel {
    fn from(flag: Arc<AtomicBool>) -> Self {
        Self(flag)
    }
}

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

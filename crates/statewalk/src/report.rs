//! How a search ended, and what it found.

use std::fmt;
use std::time::Duration;

use num_bigint::BigUint;

use crate::{Error, Part, Strategy};

/// The answer so far, whether it is proved, and what it took.
#[derive(Debug, Clone)]
#[must_use = "a search may have stopped early"]
pub struct Report<A> {
    /// The answer. After [`Status::Stopped`] it is only what had been found by then.
    pub answer: A,
    /// How the search ended.
    pub status: Status,
    /// The cost or gain of the one solution asked for, or of the best found.
    pub objective: Option<Objective>,
    /// What no solution is proved to beat: a total if the best was asked for, or a number of moves
    /// if the shortest.
    pub bound: Option<Objective>,
    /// What the search took.
    pub stats: Stats,
    /// With a checkpoint or a portion: what is left of it, and what was found. The rest of the
    /// report is then about that part alone.
    pub part: Option<Part>,
}

impl<A> Report<A> {
    /// The answer if it is proved, or else [`Error::Stopped`].
    pub fn proved(self) -> Result<A, Error> {
        match self.status {
            Status::Complete | Status::Unsolvable => Ok(self.answer),
            Status::Stopped(reason) => Err(Error::Stopped(reason)),
        }
    }

    /// Where the best was asked for, how far [`objective`](Self::objective) may be from it, as a
    /// share of the larger of it and the bound.
    pub fn gap(&self) -> Option<f64> {
        Some(self.objective?.gap_to(self.bound?))
    }

    /// The part, unless the search was cut short before it had one, or was not asked for one.
    pub fn into_part(self) -> Result<Part, Error> {
        self.part.ok_or_else(|| match self.status {
            Status::Stopped(reason) => Error::Stopped(reason),
            _ => Error::Refused("the search had neither a checkpoint nor a portion".into()),
        })
    }

    pub(crate) fn map<B>(self, change: impl FnOnce(A) -> B) -> Report<B> {
        let Self { answer, status, objective, bound, stats, part } = self;
        Report { answer: change(answer), status, objective, bound, stats, part }
    }
}

/// How a search ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Status {
    /// The question is answered and the answer is proved.
    Complete,
    /// It is proved that there is no solution.
    Unsolvable,
    /// Neither: the search was cut short.
    Stopped(Reason),
}

/// Why a search was cut short.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reason {
    /// The time limit.
    Time,
    /// The memory limit.
    Memory,
    /// The node limit.
    Nodes,
    /// Nothing was found within the depth limit, and some path went on beyond it.
    Depth,
    /// The search was cancelled, or the receiver of its solutions ended it.
    Interrupt,
}

impl Reason {
    /// The name in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Time => "time",
            Self::Memory => "memory",
            Self::Nodes => "nodes",
            Self::Depth => "depth",
            Self::Interrupt => "interrupt",
        }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Time => "the time limit",
            Self::Memory => "the memory limit",
            Self::Nodes => "the node limit",
            Self::Depth => "the depth limit",
            Self::Interrupt => "an interrupt",
        })
    }
}

/// What a search took.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Stats {
    /// The strategy that ran; never [`Strategy::Auto`].
    pub strategy: Strategy,
    /// The number of moves tried.
    pub nodes: u64,
    /// The time from start to end.
    pub elapsed: Duration,
    /// The most threads that worked at once.
    pub threads: usize,
    /// The most bytes that the search is known to have held.
    pub memory: usize,
}

/// The answer to any [`Question`](crate::Question), less the solutions themselves.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Summary {
    /// The number of solutions counted or delivered.
    pub count: BigUint,
    /// The number of moves of the one solution asked for, or of the shortest.
    pub length: Option<usize>,
    /// From exploring: the number of states at distance 0, 1, 2 and so on.
    pub depths: Vec<u64>,
    /// From a forecast, unless no probe came to an end.
    pub forecast: Option<Forecast>,
}

/// What counting all solutions is expected to give and to take. It proves nothing.
#[derive(Debug, Clone, Copy, PartialEq, serde::Serialize)]
pub struct Forecast {
    /// The number of solutions.
    pub solutions: f64,
    /// The moves to try. Remembered counts can make it far fewer.
    pub nodes: f64,
    /// The time for those, on as many threads.
    pub seconds: f64,
    /// The count was so quick that it was simply made.
    pub is_exact: bool,
}

/// The total cost or gain of a solution. It serializes as a plain number.
#[derive(Debug, Clone, Copy, PartialEq, PartialOrd, serde::Serialize, serde::Deserialize)]
#[serde(untagged)]
pub enum Objective {
    /// An exact integer.
    Whole(i64),
    /// A floating-point number.
    Real(f64),
}

impl Objective {
    /// The distance to `bound`, as a share of the larger of the two.
    pub fn gap_to(self, bound: Self) -> f64 {
        let (objective, bound) = (self.to_f64(), bound.to_f64());
        if objective == bound {
            0.0
        } else {
            (objective - bound).abs() / objective.abs().max(bound.abs())
        }
    }

    /// The nearest floating-point number.
    pub fn to_f64(self) -> f64 {
        match self {
            Self::Whole(value) => value as f64,
            Self::Real(value) => value,
        }
    }
}

impl fmt::Display for Objective {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Whole(value) => value.fmt(f),
            Self::Real(value) => value.fmt(f),
        }
    }
}

//! A window on a search while it runs.

use std::time::Duration;
use std::{fmt, io};

use crate::{BigUint, Objective};

/// Is told what a search does, on whichever thread does it. Each method does nothing by default.
pub trait Observer: Send + Sync {
    /// A better solution was found, or a tighter bound was proved. Calls come in order.
    fn improved(&self, _improvement: &Improvement) {}

    /// Whether to call [`progress`](Self::progress). Measuring the share done takes 1% of one thread.
    fn wants_progress(&self) -> bool {
        false
    }

    /// Where the search stands, about ten times a second.
    fn progress(&self, _progress: &Progress) {}

    /// A checkpoint is about to count the solutions delivered so far, so they must be stored for
    /// good. After an error the search ends, and the checkpoint stays as it was.
    fn flush(&self) -> io::Result<()> {
        Ok(())
    }
}

impl fmt::Debug for dyn Observer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Observer")
    }
}

/// Where the search for the best solution stands.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Improvement {
    /// The total of the best solution so far.
    pub objective: Option<Objective>,
    /// A total that no solution is better than.
    pub bound: Option<Objective>,
    /// The time since the search began.
    pub elapsed: Duration,
}

/// Where a search stands. What does not apply to its strategy is absent.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Progress {
    /// The time since the search began or was resumed.
    pub elapsed: Duration,
    /// The moves tried in that time.
    pub nodes: u64,
    /// The bytes held.
    pub memory: usize,
    /// The solutions so far.
    pub solutions: BigUint,
    /// Depth first: an estimate from 0 to 1. With IDA* it is of the current round.
    pub share_done: Option<f64>,
    /// An estimate from that share.
    pub time_left: Option<Duration>,
    /// Breadth first: the distance reached, and the number of states there.
    pub frontier: Option<(usize, usize)>,
    /// The total of the best solution so far.
    pub objective: Option<Objective>,
    /// A total that no solution is better than.
    pub bound: Option<Objective>,
}

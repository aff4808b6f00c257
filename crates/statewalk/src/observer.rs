//! A window on a search while it runs.

use std::fmt;
use std::time::Duration;

use crate::Objective;

/// Is told what a search does, on whichever thread does it. Each method does nothing by default.
pub trait Observer: Send + Sync {
    /// A better solution was found, or a tighter bound was proved. Calls come in order.
    fn improved(&self, _improvement: &Improvement) {}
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

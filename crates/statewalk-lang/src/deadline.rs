//! The time limit and cancellation, for work inside a model that the engines cannot interrupt.

use std::time::Instant;

use statewalk::{Cancel, Options, Reason};

#[derive(Debug, Clone, Default)]
pub(crate) struct Deadline {
    at: Option<Instant>,
    cancel: Option<Cancel>,
}

impl Deadline {
    /// Counts from now.
    pub fn new(options: &Options) -> Self {
        Self {
            at: options.time_limit.and_then(|limit| Instant::now().checked_add(limit)),
            cancel: options.cancel.clone(),
        }
    }

    pub fn passed(&self) -> Option<Reason> {
        if self.cancel.as_ref().is_some_and(Cancel::is_cancelled) {
            return Some(Reason::Interrupt);
        }
        self.at.is_some_and(|at| Instant::now() >= at).then_some(Reason::Time)
    }
}

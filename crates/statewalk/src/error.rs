//! Why a search gave no report.

use std::any::Any;
use std::panic;

use crate::Reason;

type Cause = Box<dyn std::error::Error + Send + Sync>;

/// Why there is no answer. "No solution" is an answer, not an error.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The question cannot be answered soundly with these options, for the reason given.
    #[error("{0}")]
    Refused(String),
    /// The problem called [`fail`], or panicked.
    #[error("{0}")]
    Problem(Cause),
    /// A checkpoint or a part cannot be read, written or merged, for the reason given.
    #[error("{0}")]
    Saved(String),
    /// A proved answer was asked for, but the search was cut short.
    #[error("the search was stopped by {0}")]
    Stopped(Reason),
}

impl Error {
    /// Unwinds to the nearest [`catch`].
    pub(crate) fn raise(self) -> ! {
        panic::resume_unwind(Box::new(self))
    }
}

/// Ends the search from inside a method of a problem. Its caller gets [`Error::Problem`].
///
/// It unwinds, so that problems that never fail pay nothing for it.
#[cold]
pub fn fail(cause: impl Into<Cause>) -> ! {
    Error::Problem(cause.into()).raise()
}

/// Ends the search from inside a method of a problem that is slow enough to watch a limit itself.
/// The search is reported as stopped for `reason`.
#[cold]
pub fn stop(reason: Reason) -> ! {
    Error::Stopped(reason).raise()
}

/// Runs code that calls into a problem, and turns [`fail`] and panics into errors.
pub(crate) fn catch<T>(work: impl FnOnce() -> T) -> Result<T, Error> {
    panic::catch_unwind(panic::AssertUnwindSafe(work)).map_err(from_payload)
}

fn from_payload(payload: Box<dyn Any + Send>) -> Error {
    payload.downcast::<Error>().map(|error| *error).unwrap_or_else(|payload| {
        let text = payload.downcast_ref::<String>().map(String::as_str);
        let text = text.or(payload.downcast_ref::<&str>().copied()).unwrap_or("no message");
        Error::Problem(format!("the problem panicked: {text}").into())
    })
}

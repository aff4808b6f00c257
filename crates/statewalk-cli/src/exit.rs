//! The ways in which the program ends.

use std::io;

use statewalk::{Reason, Status};
use statewalk_problems::InputError;

use crate::output::remark;

/// An exit status. Of several instances, the highest counts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Complete = 0,
    Unsolvable = 1,
    Failed = 2,
    Stopped = 3,
    Interrupted = 130,
}

impl From<Status> for Exit {
    fn from(status: Status) -> Self {
        match status {
            Status::Complete => Self::Complete,
            Status::Unsolvable => Self::Unsolvable,
            Status::Stopped(Reason::Interrupt) => Self::Interrupted,
            Status::Stopped(_) => Self::Stopped,
        }
    }
}

/// Why the program ends without a result.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// Includes `--help` and `--version`.
    #[error(transparent)]
    Usage(#[from] clap::Error),
    #[error(transparent)]
    Input(#[from] InputError),
    #[error("{}{cause}", label.as_ref().map_or(String::new(), |label| format!("{label}: ")))]
    Search { label: Option<String>, cause: statewalk::Error },
    #[error("cannot write the output: {0}")]
    Write(#[from] io::Error),
}

impl Failure {
    /// Tells the user, and gives the exit status.
    pub fn report(self) -> Exit {
        match self {
            Self::Usage(usage) => match usage.print() {
                _ if usage.use_stderr() => Exit::Failed,
                Ok(()) => Exit::Complete,
                Err(cause) => Self::Write(cause).report(),
            },
            // The reader, such as `head`, has all that it wants.
            Self::Write(cause) if cause.kind() == io::ErrorKind::BrokenPipe => Exit::Complete,
            failure => {
                // A model's messages come with their own heading.
                let message = failure.to_string();
                remark("error", message.strip_prefix("error: ").unwrap_or(&message));
                Exit::Failed
            }
        }
    }
}

//! What every engine runs under: threads, limits and the ways a search can end.

mod crew;
mod meter;
mod processor;
mod system;
mod watch;

pub(crate) use crew::{Crew, Member};
pub(crate) use meter::{Countdown, Meter, Slice};
pub(crate) use processor::with_best_instructions;
pub use system::default_memory_limit;
pub(crate) use watch::Watch;

use std::sync::{Mutex, MutexGuard, PoisonError};

/// Locks even after a fault on another thread: [`Watch`] has recorded it, and ends the search.
pub(crate) fn lock<T: ?Sized>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

//! Waits for another thread without the GIL, and so that Ctrl-C is noticed.

use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use statewalk::Cancel;

const POLL: Duration = Duration::from_millis(20);
/// How long a cancelled search is waited for, so that it has saved its checkpoint.
const GRACE: Duration = Duration::from_millis(120);

/// Starts `work` on a thread that nothing joins: it may be busy where it cannot be cancelled.
pub fn spawn(work: impl FnOnce() + Send + 'static) -> PyResult<()> {
    Ok(thread::Builder::new().stack_size(16 << 20).spawn(work).map(drop)?)
}

/// The next message. An exception from a signal handler cancels the sender.
pub fn receive<T: Send>(
    py: Python<'_>,
    messages: &Mutex<Receiver<T>>,
    cancel: &Cancel,
) -> PyResult<T> {
    let wait = |time| {
        messages
            .lock()
            .map_or(Err(RecvTimeoutError::Disconnected), |messages| messages.recv_timeout(time))
    };
    loop {
        let message = py.detach(|| wait(POLL));
        if let Err(interrupt) = py.check_signals() {
            cancel.cancel();
            if message.is_err() {
                let _ = py.detach(|| wait(GRACE));
            }
            return Err(interrupt);
        }
        match message {
            Ok(message) => return Ok(message),
            Err(RecvTimeoutError::Timeout) => (),
            Err(RecvTimeoutError::Disconnected) => {
                return Err(PyRuntimeError::new_err("the search's thread ended without a result"));
            }
        }
    }
}

/// Runs `work`, which should end soon after `cancel` is cancelled.
pub fn interruptibly<T: Send + 'static>(
    py: Python<'_>,
    cancel: &Cancel,
    work: impl FnOnce() -> T + Send + 'static,
) -> PyResult<T> {
    let (sender, receiver) = mpsc::channel();
    spawn(move || _ = sender.send(work()))?;
    receive(py, &Mutex::new(receiver), cancel)
}

//! Standard output, shared by instances that run side by side.
//!
//! Invariant: every section before `turn` is written out, the section at `turn` writes straight
//! through, and later ones are held back. Sections are opened in order without gaps, so the one at
//! `turn` always has a thread that never waits here.

use std::collections::BTreeMap;
use std::io::{self, BufWriter, Stdout, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Condvar, Mutex, MutexGuard};
use std::thread;
use std::time::Duration;

use statewalk::Cancel;

const BUFFER_BYTES: usize = 64 << 10;
/// Beyond this, instances that are ahead wait for their turn.
const MAX_HELD_BYTES: usize = 8 << 20;
/// The longest that output stays in the buffer.
const FLUSH_PERIOD: Duration = Duration::from_millis(50);
const NO_PANIC: &str = "nothing panics while it holds the output";

/// Buffered standard output, made of numbered sections that appear in order.
pub struct Output {
    queue: Mutex<Queue>,
    turn_passed: Condvar,
}

struct Queue {
    stream: Stream,
    turn: usize,
    held: BTreeMap<usize, Held>,
    held_bytes: usize,
}

#[derive(Default)]
struct Held {
    bytes: Vec<u8>,
    is_closed: bool,
}

/// Standard output up to its first failure, which cancels the searches.
struct Stream {
    writer: io::Result<BufWriter<Stdout>>,
    cancel: Cancel,
    /// Whether a line of progress stands on standard error.
    shows_status: bool,
}

impl Stream {
    fn clear_status(&mut self) {
        if std::mem::take(&mut self.shows_status) {
            let _ = io::stderr().write_all(b"\r\x1b[K");
        }
    }

    fn attempt(&mut self, action: impl FnOnce(&mut BufWriter<Stdout>) -> io::Result<()>) {
        if let Ok(Err(cause)) = self.writer.as_mut().map(action) {
            self.writer = Err(cause);
            self.cancel.cancel();
        }
    }
}

impl Output {
    /// Runs `work` with the output, and flushes it meanwhile so that a slow listing shows promptly.
    pub fn open<T>(cancel: &Cancel, work: impl FnOnce(&Arc<Self>) -> T) -> io::Result<T> {
        let writer = Ok(BufWriter::with_capacity(BUFFER_BYTES, io::stdout()));
        let stream = Stream { writer, cancel: cancel.clone(), shows_status: false };
        let queue = Mutex::new(Queue { stream, turn: 0, held: BTreeMap::new(), held_bytes: 0 });
        let output = Arc::new(Self { queue, turn_passed: Condvar::new() });
        let outcome = thread::scope(|scope| {
            let output = &output;
            let (_working, ended) = mpsc::channel::<()>();
            thread::Builder::new().spawn_scoped(scope, move || {
                while ended.recv_timeout(FLUSH_PERIOD) == Err(RecvTimeoutError::Timeout) {
                    output.lock().stream.attempt(Write::flush);
                }
            })?;
            io::Result::Ok(work(output))
        })?;
        output.lock().stream.clear_status();
        output.flush()?;
        Ok(outcome)
    }

    fn flush(&self) -> io::Result<()> {
        let stream = &mut self.lock().stream;
        stream.attempt(Write::flush);
        stream
            .writer
            .as_ref()
            .map(drop)
            .map_err(|cause| io::Error::new(cause.kind(), cause.to_string()))
    }

    /// Flushes, and if standard output is a file waits until it is on the disk.
    pub fn store(&self) -> io::Result<()> {
        self.flush()?;
        #[cfg(unix)]
        {
            let file =
                std::fs::File::from(std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned()?);
            if file.metadata()?.is_file() {
                file.sync_data()?;
            }
        }
        Ok(())
    }

    /// Replaces the line of progress. It is cleared before anything else is written.
    pub fn show_status(&self, line: &str) {
        let stream = &mut self.lock().stream;
        stream.attempt(Write::flush);
        stream.shows_status = true;
        // With wrapping off, a long line cannot spill onto a second one that would stay behind.
        let _ = io::stderr().write_all(format!("\r\x1b[?7l{line}\x1b[K\x1b[?7h").as_bytes());
    }

    /// The part of the output that follows that of `index - 1`. Dropping it closes it.
    pub fn section(&self, index: usize) -> Section<'_> {
        Section { output: self, index }
    }

    fn lock(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().expect(NO_PANIC)
    }
}

/// The output of one instance.
pub struct Section<'a> {
    output: &'a Output,
    index: usize,
}

impl Section<'_> {
    pub fn write(&self, bytes: &[u8]) {
        let must_wait = |queue: &mut Queue| {
            queue.turn != self.index && queue.held_bytes + bytes.len() > MAX_HELD_BYTES
        };
        let queue = self.output.turn_passed.wait_while(self.output.lock(), must_wait);
        let mut queue = queue.expect(NO_PANIC);
        if queue.turn == self.index {
            queue.stream.clear_status();
            queue.stream.attempt(|writer| writer.write_all(bytes));
        } else {
            queue.held_bytes += bytes.len();
            queue.held.entry(self.index).or_default().bytes.extend_from_slice(bytes);
        }
    }
}

impl Drop for Section<'_> {
    fn drop(&mut self) {
        let queue = &mut *self.output.lock();
        queue.held.entry(self.index).or_default().is_closed = true;
        while let Some(held) = queue.held.remove(&queue.turn) {
            queue.held_bytes -= held.bytes.len();
            queue.stream.attempt(|writer| writer.write_all(&held.bytes));
            if !held.is_closed {
                break;
            }
            queue.turn += 1;
        }
        self.output.turn_passed.notify_all();
    }
}

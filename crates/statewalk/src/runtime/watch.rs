//! The limits of one search and how it ended, shared by all its threads.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::{Duration, Instant};

use super::system;
use crate::error::catch;
use crate::{Cancel, Error, Observer, Options, Progress, Reason, Stats, Strategy};

/// Below this, the default memory limit is not worth asking the system for.
const SURELY_FREE_BYTES: usize = 16 << 20;
const REPORT_EVERY: Duration = Duration::from_millis(100);
const MEASURE_EVERY: Duration = Duration::from_millis(2);

/// Checks the limits, and records the first reason to end.
pub(crate) struct Watch {
    started: Instant,
    time_limit: Option<Duration>,
    node_limit: u64,
    memory_limit: OnceLock<usize>,
    cancel: Option<Cancel>,
    nodes: AtomicU64,
    threads: AtomicUsize,
    /// The bytes that engines have declared.
    held: AtomicUsize,
    peak: AtomicUsize,
    hidden: Option<Hidden>,
    observed: Option<Box<Observed>>,
    over: AtomicBool,
    ending: Mutex<Option<Error>>,
}

struct Observed {
    observer: Arc<dyn Observer>,
    progress: Mutex<Progress>,
}

/// Memory that is found by measuring how the process has grown beyond what was declared.
#[derive(Default)]
struct Hidden {
    bytes: AtomicUsize,
    /// When the process was last measured, and its size the first time.
    measured: Mutex<(Duration, Option<usize>)>,
}

impl Watch {
    /// With `hides_memory`, what is stored owns memory that only measuring the process can find.
    pub fn new(options: &Options, hides_memory: bool) -> Self {
        Self {
            started: Instant::now(),
            time_limit: options.time_limit,
            node_limit: options.node_limit.unwrap_or(u64::MAX),
            memory_limit: options.memory_limit.map_or_else(OnceLock::new, OnceLock::from),
            cancel: options.cancel.clone(),
            nodes: AtomicU64::new(0),
            threads: AtomicUsize::new(1),
            held: AtomicUsize::new(0),
            peak: AtomicUsize::new(0),
            hidden: hides_memory.then(Hidden::default),
            observed: options
                .observer
                .clone()
                .filter(|observer| observer.wants_progress())
                .map(|observer| Box::new(Observed { observer, progress: Mutex::default() })),
            over: AtomicBool::new(false),
            ending: Mutex::new(None),
        }
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    pub fn time_left(&self) -> Option<Duration> {
        self.time_limit.map(|limit| limit.saturating_sub(self.elapsed()))
    }

    pub fn is_out_of_time(&self) -> bool {
        self.time_left() == Some(Duration::ZERO) || self.is_cancelled()
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancel.as_ref().is_some_and(Cancel::is_cancelled)
    }

    /// Whether anybody is told of progress.
    pub fn is_observed(&self) -> bool {
        self.observed.is_some()
    }

    pub fn update_progress(&self, update: impl FnOnce(&mut Progress)) {
        if let Some(observed) = &self.observed {
            update(&mut super::lock(&observed.progress));
        }
    }

    fn report_progress(&self, elapsed: Duration) {
        let Some(observed) = &self.observed else { return };
        if let Ok(mut progress) = observed.progress.try_lock()
            && elapsed >= progress.elapsed + REPORT_EVERY
        {
            (progress.elapsed, progress.nodes, progress.memory) =
                (elapsed, self.nodes(), self.used());
            observed.observer.progress(&progress);
        }
    }

    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    pub fn note_threads(&self, threads: usize) {
        self.threads.fetch_max(threads, Relaxed);
    }

    pub fn add_nodes(&self, nodes: u64) {
        self.nodes.fetch_add(nodes, Relaxed);
    }

    /// How many more nodes may be tried, or `None` if the search is over.
    pub(super) fn check(&self, elapsed: Duration) -> Option<u64> {
        let nodes_left = self.node_limit.saturating_sub(self.nodes());
        self.measure(elapsed);
        self.report_progress(elapsed);
        if self.is_cancelled() {
            self.stop(Reason::Interrupt);
        } else if self.time_limit.is_some_and(|limit| elapsed >= limit) {
            self.stop(Reason::Time);
        } else if nodes_left == 0 {
            self.stop(Reason::Nodes);
        } else if !self.has_room(0) {
            self.stop(Reason::Memory);
        }
        (!self.is_over()).then_some(nodes_left)
    }

    fn measure(&self, elapsed: Duration) {
        let Some(hidden) = &self.hidden else { return };
        let Ok(mut measured) = hidden.measured.try_lock() else { return };
        if elapsed >= measured.0 + MEASURE_EVERY {
            let resident = system::resident_bytes();
            let known = *measured.1.get_or_insert(resident) + self.held.load(Relaxed);
            hidden.bytes.store(resident.saturating_sub(known), Relaxed);
            // A measurement costs tens of microseconds, so it is rarer while there is much room.
            measured.0 =
                elapsed + if self.has_room(256 << 20) { 8 * MEASURE_EVERY } else { Duration::ZERO };
            self.peak.fetch_max(self.used(), Relaxed);
        }
    }

    fn used(&self) -> usize {
        self.held.load(Relaxed)
            + self.hidden.as_ref().map_or(0, |hidden| hidden.bytes.load(Relaxed))
    }

    /// Whether `bytes` more would be within the memory limit.
    pub fn has_room(&self, bytes: usize) -> bool {
        let wanted = self.used().saturating_add(bytes);
        if self.memory_limit.get().is_none() && wanted <= SURELY_FREE_BYTES {
            return true;
        }
        wanted <= *self.memory_limit.get_or_init(system::default_memory_limit)
    }

    /// Whether `bytes` more would leave too little for what a search cannot do without.
    pub fn is_tight(&self, bytes: usize) -> bool {
        !self.has_room(bytes + self.used() / 4)
    }

    /// Declares `bytes` about to be allocated. If they do not fit, the search stops instead.
    #[must_use]
    pub fn reserve(&self, bytes: usize) -> bool {
        let fits = self.has_room(bytes);
        if fits {
            self.hold(bytes)
        } else {
            self.stop(Reason::Memory)
        }
        fits
    }

    /// Declares `bytes` that are already allocated.
    pub fn hold(&self, bytes: usize) {
        self.held.fetch_add(bytes, Relaxed);
        self.peak.fetch_max(self.used(), Relaxed);
    }

    pub fn release(&self, bytes: usize) {
        self.held.fetch_sub(bytes, Relaxed);
    }

    pub fn stop(&self, reason: Reason) {
        self.fail(Error::Stopped(reason));
    }

    /// Ends the search. The first cause stands, except that a fault outranks a limit.
    pub fn fail(&self, cause: Error) {
        let mut ending = super::lock(&self.ending);
        if matches!(
            (&*ending, &cause),
            (None, _) | (Some(Error::Stopped(_)), Error::Problem(_) | Error::Saved(_))
        ) {
            *ending = Some(cause);
        }
        self.over.store(true, Relaxed);
    }

    /// Runs code that calls into a problem. If that ends the search, the cause is recorded here.
    pub fn guard<T>(&self, work: impl FnOnce() -> T) -> Option<T> {
        catch(work).map_err(|cause| self.fail(cause)).ok()
    }

    pub fn was_stopped_by(&self, reason: Reason) -> bool {
        matches!(*super::lock(&self.ending), Some(Error::Stopped(cause)) if cause == reason)
    }

    /// Lets a stopped search go on, once it has freed its memory.
    pub fn revive(&self) {
        *super::lock(&self.ending) = None;
        self.over.store(false, Relaxed);
        if let Some(hidden) = &self.hidden {
            // The allocator keeps what was freed, to be used again.
            super::lock(&hidden.measured).1 = None;
            hidden.bytes.store(0, Relaxed);
        }
    }

    pub fn is_over(&self) -> bool {
        self.over.load(Relaxed)
    }

    /// The limit that stopped the search, if any did, or the fault that ended it.
    pub fn take_ending(&self) -> Result<Option<Reason>, Error> {
        match super::lock(&self.ending).take() {
            None => Ok(None),
            Some(Error::Stopped(reason)) => Ok(Some(reason)),
            Some(fault) => Err(fault),
        }
    }

    pub fn stats(&self, strategy: Strategy) -> Stats {
        Stats {
            strategy,
            nodes: self.nodes(),
            elapsed: self.elapsed(),
            threads: self.threads.load(Relaxed),
            memory: self.peak.load(Relaxed),
        }
    }
}

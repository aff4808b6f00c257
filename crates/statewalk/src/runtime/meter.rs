//! Cuts one thread's work into slices, so that hot loops count down instead of reading a clock.

use std::ops::ControlFlow;
use std::time::Duration;

use super::Watch;

const SLICE_TIME: Duration = Duration::from_micros(250);
const FIRST_SLICE_NODES: u64 = 32;
/// Bounds the delay when nodes suddenly become slow.
const MAX_SLICE_NODES: u64 = 1 << 15;
/// Searches shorter than this are not worth the start of a thread.
const SMALL_SEARCH: Duration = Duration::from_millis(1);

/// How much may be done before the next look at the limits.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Slice {
    pub nodes: u64,
    /// The most for a piece of work that cannot pause; a few milliseconds' worth.
    pub stretch: u64,
}

/// One thread's pace, and the memory that it has declared.
#[derive(Debug, Default)]
pub(crate) struct Meter {
    slice_nodes: u64,
    slice_began: Duration,
    done: u64,
    held: usize,
}

impl Meter {
    /// The next slice, or `None` if the search is over.
    pub fn next(&mut self, watch: &Watch) -> Option<Slice> {
        let now = watch.elapsed();
        let nodes_left = watch.check(now)?;
        let spent = now.saturating_sub(self.slice_began).as_nanos() as u64;
        let affordable = self.done.saturating_mul(SLICE_TIME.as_nanos() as u64) / spent.max(1);
        if self.slice_nodes == 0 {
            self.slice_nodes = FIRST_SLICE_NODES;
        } else if self.done > 0 {
            self.slice_nodes = affordable.clamp(1, MAX_SLICE_NODES.min(32 * self.slice_nodes));
        }
        (self.slice_began, self.done) = (now, 0);
        Some(Slice {
            nodes: self.slice_nodes.min(nodes_left),
            stretch: (32 * self.slice_nodes).min(nodes_left),
        })
    }

    /// Declares the nodes just tried, and all the bytes that this thread now holds.
    pub fn record(&mut self, watch: &Watch, nodes: u64, bytes: usize) {
        watch.add_nodes(nodes);
        self.done += nodes;
        if bytes > self.held {
            watch.hold(bytes - self.held);
        } else if bytes < self.held {
            watch.release(self.held - bytes);
        }
        self.held = bytes;
    }

    /// The time since the start of the search at which this slice began.
    pub fn now(&self) -> Duration {
        self.slice_began
    }

    /// Whether the search has gone on long enough to deserve more threads.
    pub fn is_large(&self) -> bool {
        self.slice_began > SMALL_SEARCH
    }
}

/// A [`Meter`] for loops that count their own nodes.
#[derive(Debug, Default)]
pub(crate) struct Countdown {
    meter: Meter,
    slice: i64,
    left: i64,
    /// The part of the slice that went to work other than nodes.
    ticks: i64,
}

impl Countdown {
    #[inline(always)]
    pub fn count_node(&mut self) {
        self.left -= 1;
    }

    /// Uses up some of the slice, so that limits are checked even if no nodes are made.
    #[inline(always)]
    pub fn tick(&mut self) {
        self.left -= 1;
        self.ticks += 1;
    }

    #[inline(always)]
    pub fn is_spent(&self) -> bool {
        self.left <= 0
    }

    /// Whether the slice is so far overspent that it cannot wait for a better moment.
    #[inline(always)]
    pub fn is_overdue(&self) -> bool {
        self.left < -64
    }

    /// Declares the work done and the `bytes` held, and begins a slice. Breaks if the search is over.
    #[cold]
    pub fn renew(&mut self, watch: &Watch, bytes: usize) -> ControlFlow<()> {
        self.declare(watch, bytes);
        let Some(slice) = self.meter.next(watch) else { return ControlFlow::Break(()) };
        (self.slice, self.left) = (slice.nodes as i64, slice.nodes as i64);
        ControlFlow::Continue(())
    }

    /// Declares the last nodes, and that the memory is free.
    pub fn retire(&mut self, watch: &Watch) {
        self.declare(watch, 0);
    }

    fn declare(&mut self, watch: &Watch, bytes: usize) {
        self.meter.record(watch, (self.slice - self.left - self.ticks) as u64, bytes);
        self.meter.done += self.ticks as u64;
        (self.slice, self.left, self.ticks) = (0, 0, 0);
    }
}

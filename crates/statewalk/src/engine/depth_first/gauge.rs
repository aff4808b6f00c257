//! Measures what share of a depth-first search is done.
//!
//! Random probes say where in the tree the work lies. The share left is that of the probes' work
//! which lies in open jobs. So it ends at nothing, and needs no guess of what a node costs.

use std::sync::Mutex;
use std::time::Duration;

use super::probes::{Findings, Prober};
use crate::part::Job;
use crate::runtime::{Watch, lock};

/// Probing takes this share of one thread's time, once the search has run for a moment.
const SHARE_OF_TIME: u32 = 100;
const BEGINS_AFTER: Duration = Duration::from_millis(300);
const PERIOD: Duration = Duration::from_millis(100);
/// Past this many places the estimate gains little.
const MOST_PLACES: usize = 100_000;

pub(super) struct Gauge<'a> {
    /// Only the caller's thread uses it.
    probing: Mutex<Probing<'a>>,
    /// What each thread last said was left of its job.
    remainders: Mutex<Vec<Option<Job>>>,
    roots: Vec<Job>,
    /// The jobs that were open when this run began, and when that was.
    first_open: Vec<Job>,
    began: Duration,
}

struct Probing<'a> {
    prober: Box<dyn Prober + 'a>,
    /// Its places are sorted, and `work_before` has the work at those before each.
    findings: Findings,
    work_before: Vec<f64>,
    spent: Duration,
}

impl<'a> Gauge<'a> {
    pub fn new(
        prober: Box<dyn Prober + 'a>,
        [roots, first_open]: [Vec<Job>; 2],
        began: Duration,
    ) -> Self {
        let probing = Probing {
            prober,
            findings: Findings::default(),
            work_before: vec![0.0],
            spent: Duration::ZERO,
        };
        Self {
            probing: Mutex::new(probing),
            remainders: Mutex::default(),
            roots,
            first_open,
            began,
        }
    }

    /// Whether a thread that last did so at `reported` should report again, and if so notes it.
    pub fn is_due(&self, now: Duration, reported: &mut Duration) -> bool {
        let is_due = now >= BEGINS_AFTER.max(*reported + PERIOD);
        if is_due {
            *reported = now;
        }
        is_due
    }

    pub fn note_remainder(&self, thread: usize, remainder: Option<Job>) {
        let mut remainders = lock(&self.remainders);
        let threads = remainders.len().max(thread + 1);
        remainders.resize(threads, None);
        remainders[thread] = remainder;
    }

    /// Probes some more, and tells `watch` the share done and the time left.
    pub fn measure(&self, watch: &Watch, waiting: impl FnOnce() -> Vec<Job>) {
        let (mut probing, now) = (lock(&self.probing), watch.elapsed());
        let Some(allowance) = (now / SHARE_OF_TIME).checked_sub(probing.spent) else { return };
        probing.probe(|| watch.elapsed() < now + allowance / 2);
        let open: Vec<_> =
            waiting().into_iter().chain(lock(&self.remainders).iter().flatten().cloned()).collect();
        let [all, at_first, left] =
            [&self.roots, &self.first_open, &open].map(|jobs| probing.work_in(jobs));
        if all > 0.0 && all.is_finite() {
            let time_left = (now - self.began).as_secs_f64() * left / (at_first - left);
            watch.update_progress(|progress| {
                (progress.share_done, progress.time_left) = (
                    Some((1.0 - left / all).clamp(0.0, 1.0)),
                    Duration::try_from_secs_f64(time_left).ok(),
                );
            });
        }
        probing.spent += watch.elapsed() - now;
    }
}

impl Probing<'_> {
    fn probe(&mut self, has_time: impl Fn() -> bool) {
        let known = self.findings.places.len();
        while self.findings.places.len() < MOST_PLACES && has_time() {
            self.prober.step().into_iter().for_each(|findings| self.findings.add(findings));
        }
        if self.findings.places.len() > known {
            self.findings.places.sort_by(|one, other| one.0.cmp(&other.0));
            let sums = self
                .findings
                .places
                .iter()
                .scan(0.0, |sum, (_, work)| Some(std::mem::replace(sum, *sum + work) + work));
            self.work_before = [0.0].into_iter().chain(sums).collect();
        }
    }

    fn work_in(&self, jobs: &[Job]) -> f64 {
        let before = |path: Vec<usize>| {
            self.work_before[self.findings.places.partition_point(|(place, _)| *place < path)]
        };
        jobs.iter().map(|job| job.span().map(before)).map(|[first, end]| end - first).sum()
    }
}

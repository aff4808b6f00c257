//! Shares a depth-first search among threads.
//!
//! Invariant: every path not yet walked lies in exactly one job, waiting or under way. A thread
//! that sees another idle splits its own job at the shallowest state that has moves left.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::gauge::Gauge;
use super::pool::Pool;
use super::restarts::Restarts;
use crate::part::Job;
use crate::runtime::{Crew, Member, Meter, Slice, Watch};

const SHORTEST_LEG: Duration = Duration::from_millis(5);

/// What came of one slice of work.
pub(in crate::engine) struct Step {
    pub nodes: u64,
    /// Nothing is left of the job.
    pub is_done: bool,
    /// The policy wants no more for now.
    pub is_paused: bool,
}

/// The depth-first loop with its types erased. It is called once a slice, so that costs nothing.
pub(in crate::engine) trait Worker {
    /// Drops what is left of the last job and goes to the start of this one.
    fn load(&mut self, job: &Job);
    fn advance(&mut self, slice: Slice) -> Step;
    /// Splits off a part of the job, as large as possible.
    fn donate(&mut self) -> Option<Job>;
    /// What is left of the job.
    fn remainder(&self) -> Option<Job>;
    fn depth(&self) -> usize;
    /// Whether the depth limit has kept a path from going on.
    fn was_cut(&self) -> bool;
    fn bytes(&self) -> usize;
}

pub(super) type Hire<'a> = &'a dyn Fn() -> Box<dyn Worker + 'a>;
type HireVaried<'a> = &'a dyn Fn(usize) -> Box<dyn Worker + 'a>;

/// One stretch of work by a crew.
#[derive(Clone, Copy)]
pub(super) struct Leg<'l, 'a, 'g> {
    pub crew: Crew,
    pub watch: &'l Watch,
    pub hire: Hire<'a>,
    /// With this, each thread also gives part of its time to restarts.
    pub hire_varied: Option<HireVaried<'a>>,
    pub gauge: Option<&'l Gauge<'g>>,
    /// The time since the start of the search at which to break off.
    pub until: Option<Duration>,
}

pub(super) struct End {
    /// Whether the depth limit cut a path.
    pub was_cut: bool,
    /// What is left. Unknown if a policy paused or the problem failed.
    pub open: Option<Vec<Job>>,
}

impl<'l, 'a> Leg<'l, 'a, '_> {
    pub fn new(crew: Crew, watch: &'l Watch, hire: Hire<'a>) -> Self {
        Self { crew, watch, hire, hire_varied: None, gauge: None, until: None }
    }

    /// Walks `jobs` until they are done, a limit strikes, a policy pauses or the leg's time is up.
    pub fn walk(self, jobs: Vec<Job>) -> End {
        let (pool, was_cut) = (Pool::new(jobs), AtomicBool::new(false));
        self.crew.run(self.watch, &|member| {
            // However one thread comes to leave, the leg is over for all.
            let _closer = pool.closer();
            let (mut worker, mut meter) = ((self.hire)(), Meter::default());
            let mut restarts =
                self.hire_varied.map(|hire| Restarts::new(move || hire(member.index)));
            if self.work(&pool, member, &mut meter, &mut *worker, restarts.as_mut()) {
                pool.put_down(worker.remainder());
            }
            meter.record(self.watch, 0, 0);
            was_cut.fetch_or(
                worker.was_cut() || restarts.is_some_and(|restarts| restarts.was_cut()),
                Relaxed,
            );
        });
        End { was_cut: was_cut.into_inner(), open: pool.into_open() }
    }

    /// Says whether the thread has a job that it could go on with.
    fn work(
        self,
        pool: &Pool,
        member: &Member<'_>,
        meter: &mut Meter,
        worker: &mut dyn Worker,
        mut restarts: Option<&mut Restarts<'a, impl Fn() -> Box<dyn Worker + 'a>>>,
    ) -> bool {
        let (watch, began) = (self.watch, self.watch.elapsed());
        let (mut has_job, mut is_idle, mut reported) = (false, false, Duration::ZERO);
        // A new job costs its taker a walk down from the start, which this much work has paid for.
        let mut nodes_since_split = 0;
        while !pool.is_closed() {
            if !has_job && let Some(job) = pool.take(&mut is_idle, restarts.is_none()) {
                worker.load(&job);
                has_job = true;
            }
            // A job may begin with a goal, which the policy must get to settle.
            let slice = if pool.is_closed() { None } else { meter.next(watch) };
            if slice.is_none() && !has_job {
                break;
            }
            let (nodes, is_over) = match (restarts.as_deref_mut(), slice) {
                (Some(restarts), Some(slice)) if !has_job || restarts.is_due(worker.depth()) => {
                    restarts.advance(slice)
                }
                (restarts, slice) => {
                    let step = worker.advance(slice.unwrap_or(Slice { nodes: 0, stretch: 0 }));
                    nodes_since_split += step.nodes;
                    restarts.into_iter().for_each(|restarts| restarts.earn(step.nodes));
                    has_job = !step.is_done && !step.is_paused;
                    (step.nodes, step.is_paused || (step.is_done && pool.put_down(None)))
                }
            };
            meter.record(
                watch,
                nodes,
                worker.bytes() + restarts.as_deref().map_or(0, Restarts::bytes),
            );
            // However short the leg, it is long enough for every thread to get somewhere.
            if is_over
                || slice.is_none()
                || self.until.is_some_and(|until| meter.now() > until.max(began + SHORTEST_LEG))
            {
                break;
            }
            if meter.is_large() {
                member.recruit();
            }
            if has_job && pool.is_hungry() && nodes_since_split > 2 * worker.depth() as u64 {
                nodes_since_split = 0;
                pool.give(worker.donate());
            }
            if let Some(gauge) = self.gauge.filter(|gauge| gauge.is_due(meter.now(), &mut reported))
            {
                gauge.note_remainder(member.index, worker.remainder());
                if member.index == 0 {
                    gauge.measure(watch, || pool.waiting());
                }
            }
        }
        has_job
    }
}

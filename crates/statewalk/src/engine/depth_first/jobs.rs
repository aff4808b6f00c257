//! Shares a depth-first search among threads.
//!
//! Invariant: every path not yet walked lies in exactly one job, waiting or under way. A thread
//! that sees another idle splits its own job at the shallowest state that has moves left.

use std::ops::Range;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Condvar, Mutex, PoisonError};

use super::restarts::Restarts;
use crate::runtime::{Crew, Member, Meter, Slice, Watch, lock};

/// A part of the tree: all below some of the moves from one state.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(in crate::engine) struct Job {
    /// The position, among its siblings, of each move that leads to the state.
    pub path: Vec<usize>,
    pub siblings: Range<usize>,
}

impl Job {
    /// The whole tree. It alone includes the start.
    pub const WHOLE: Self = Self { path: Vec::new(), siblings: 0..usize::MAX };
}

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
    fn depth(&self) -> usize;
    /// Whether the depth limit has kept a path from going on.
    fn was_cut(&self) -> bool;
    fn bytes(&self) -> usize;
    /// Frees the memory that only saves time.
    fn shed(&mut self);
}

type Hire<'a> = &'a dyn Fn() -> Box<dyn Worker + 'a>;
type HireVaried<'a> = &'a dyn Fn(usize) -> Box<dyn Worker + 'a>;

/// Walks the whole tree, until a limit strikes or a policy pauses. Says whether a path was cut.
///
/// With `hire_varied`, each thread also gives part of its time to restarts.
pub(super) fn share<'a>(
    crew: Crew,
    watch: &Watch,
    hire: Hire<'a>,
    hire_varied: Option<HireVaried<'a>>,
) -> bool {
    let pool = Pool::default();
    lock(&pool.queue).waiting.push(Job::WHOLE);
    let was_cut = AtomicBool::new(false);
    crew.run(watch, &|member| {
        // However one thread comes to leave, the search is over for all.
        let _closer = Closer(&pool);
        let mut worker = hire();
        let mut restarts = hire_varied.map(|hire| Restarts::new(move || hire(member.index)));
        let mut meter = Meter::default();
        work(&pool, watch, member, &mut meter, &mut *worker, restarts.as_mut());
        meter.record(watch, 0, 0);
        was_cut.fetch_or(
            worker.was_cut() || restarts.is_some_and(|restarts| restarts.was_cut()),
            Relaxed,
        );
    });
    was_cut.into_inner()
}

fn work<'a>(
    pool: &Pool,
    watch: &Watch,
    member: &Member<'_>,
    meter: &mut Meter,
    worker: &mut dyn Worker,
    mut restarts: Option<&mut Restarts<'a, impl Fn() -> Box<dyn Worker + 'a>>>,
) {
    let (mut has_job, mut is_idle) = (false, false);
    // A new job costs its taker a walk down from the start, which this much work has paid for.
    let mut nodes_since_split = 0;
    while !pool.is_closed.load(Relaxed) {
        if !has_job && let Some(job) = pool.take(&mut is_idle, restarts.is_none()) {
            worker.load(&job);
            has_job = true;
        }
        if pool.is_closed.load(Relaxed) {
            return;
        }
        let Some(slice) = meter.next(watch) else { return };
        let (nodes, is_over) = match restarts.as_deref_mut() {
            Some(restarts) if !has_job || restarts.is_due(worker.depth()) => {
                restarts.advance(slice)
            }
            _ => {
                let step = worker.advance(slice);
                nodes_since_split += step.nodes;
                if let Some(restarts) = restarts.as_deref_mut() {
                    restarts.earn(step.nodes);
                }
                has_job = !step.is_done;
                (step.nodes, step.is_paused || (step.is_done && pool.finish_job()))
            }
        };
        if !watch.has_room(worker.bytes() / 2) {
            worker.shed();
        }
        meter.record(watch, nodes, worker.bytes() + restarts.as_deref().map_or(0, Restarts::bytes));
        if is_over {
            return;
        }
        if meter.is_large() {
            member.recruit();
        }
        if has_job && pool.is_hungry.load(Relaxed) && nodes_since_split > 2 * worker.depth() as u64
        {
            nodes_since_split = 0;
            pool.give(worker.donate());
        }
    }
}

#[derive(Default)]
struct Pool {
    queue: Mutex<Queue>,
    changed: Condvar,
    /// More threads are idle than there are jobs waiting.
    is_hungry: AtomicBool,
    is_closed: AtomicBool,
}

#[derive(Default)]
struct Queue {
    waiting: Vec<Job>,
    under_way: usize,
    idle: usize,
}

impl Pool {
    /// A job, if there is one now or, with `wait`, before the pool closes.
    fn take(&self, is_idle: &mut bool, wait: bool) -> Option<Job> {
        let mut queue = lock(&self.queue);
        queue.idle += usize::from(!*is_idle);
        loop {
            let job = queue.waiting.pop();
            *is_idle = job.is_none();
            queue.idle -= usize::from(job.is_some());
            queue.under_way += usize::from(job.is_some());
            self.is_hungry.store(queue.idle > queue.waiting.len(), Relaxed);
            if job.is_some() || !wait || self.is_closed.load(Relaxed) {
                return job;
            }
            queue = self.changed.wait(queue).unwrap_or_else(PoisonError::into_inner);
        }
    }

    fn give(&self, job: Option<Job>) {
        let Some(job) = job else { return };
        let mut queue = lock(&self.queue);
        queue.waiting.push(job);
        self.is_hungry.store(queue.idle > queue.waiting.len(), Relaxed);
        self.changed.notify_one();
    }

    /// Says whether that was the last job.
    fn finish_job(&self) -> bool {
        let mut queue = lock(&self.queue);
        queue.under_way -= 1;
        queue.under_way == 0 && queue.waiting.is_empty()
    }
}

struct Closer<'a>(&'a Pool);

impl Drop for Closer<'_> {
    fn drop(&mut self) {
        let queue = lock(&self.0.queue);
        self.0.is_closed.store(true, Relaxed);
        if queue.idle > 0 {
            self.0.changed.notify_all();
        }
    }
}

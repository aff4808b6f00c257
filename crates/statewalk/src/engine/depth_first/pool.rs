//! The jobs that wait for a thread.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Condvar, Mutex, PoisonError};

use crate::part::Job;
use crate::runtime::lock;

#[derive(Default)]
pub(super) struct Pool {
    queue: Mutex<Queue>,
    changed: Condvar,
    /// More threads are idle than there are jobs waiting.
    is_hungry: AtomicBool,
    is_closed: AtomicBool,
}

#[derive(Default)]
struct Queue {
    /// The last is taken first.
    waiting: Vec<Job>,
    under_way: usize,
    idle: usize,
}

impl Pool {
    /// The first of `jobs` is taken first.
    pub fn new(mut jobs: Vec<Job>) -> Self {
        jobs.reverse();
        Self {
            is_closed: jobs.is_empty().into(),
            queue: Mutex::new(Queue { waiting: jobs, ..Queue::default() }),
            ..Self::default()
        }
    }

    pub fn is_hungry(&self) -> bool {
        self.is_hungry.load(Relaxed)
    }

    pub fn is_closed(&self) -> bool {
        self.is_closed.load(Relaxed)
    }

    /// A job, if there is one now or, with `wait`, before the pool closes.
    pub fn take(&self, is_idle: &mut bool, wait: bool) -> Option<Job> {
        let mut queue = lock(&self.queue);
        queue.idle += usize::from(!*is_idle);
        loop {
            let job = queue.waiting.pop();
            *is_idle = job.is_none();
            queue.idle -= usize::from(job.is_some());
            queue.under_way += usize::from(job.is_some());
            self.is_hungry.store(queue.idle > queue.waiting.len(), Relaxed);
            if job.is_some() || !wait || self.is_closed() {
                return job;
            }
            queue = self.changed.wait(queue).unwrap_or_else(PoisonError::into_inner);
        }
    }

    pub fn give(&self, job: Option<Job>) {
        let Some(job) = job else { return };
        let mut queue = lock(&self.queue);
        queue.waiting.push(job);
        self.is_hungry.store(queue.idle > queue.waiting.len(), Relaxed);
        self.changed.notify_one();
    }

    /// Ends a job that was taken, with what is left of it. Says whether nothing is left at all.
    pub fn put_down(&self, remainder: Option<Job>) -> bool {
        let mut queue = lock(&self.queue);
        queue.waiting.extend(remainder);
        queue.under_way -= 1;
        queue.under_way == 0 && queue.waiting.is_empty()
    }

    pub fn waiting(&self) -> Vec<Job> {
        lock(&self.queue).waiting.iter().rev().cloned().collect()
    }

    /// All that is left, unless a job was taken and never put down.
    pub fn into_open(self) -> Option<Vec<Job>> {
        let is_whole = lock(&self.queue).under_way == 0;
        is_whole.then(|| self.waiting())
    }

    /// Closes the pool when the result is dropped.
    pub fn closer(&self) -> impl Drop {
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

        Closer(self)
    }
}

//! The threads of a search.
//!
//! `Send` and `Sync` are not required of a problem until threads are asked for. So the engines are
//! written once, without those bounds, and a [`Crew`] of several is the proof that they hold.
#![allow(unsafe_code)]

use std::cell::Cell;
use std::sync::OnceLock;
use std::thread;

use super::Watch;
use crate::Problem;

const MAX_THREADS: usize = 1024;
const STACK_BYTES: usize = 16 << 20;

/// Permission to use a number of threads.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Crew {
    /// 0 stands for one on each core, which is looked up only if a search grows large.
    threads: usize,
}

/// One thread of a [`Crew`] at work.
pub(crate) struct Member<'a> {
    /// 0 for the caller's thread.
    pub index: usize,
    recruiter: Cell<Option<&'a dyn Fn()>>,
}

impl Member<'_> {
    /// Starts the other threads, if that has not been done.
    pub fn recruit(&self) {
        if let Some(start_others) = self.recruiter.take() {
            start_others();
        }
    }
}

struct Shared<'a>(&'a dyn Fn(&Member<'_>));

impl Shared<'_> {
    fn call(&self, member: &Member<'_>) {
        (self.0)(member);
    }
}

// SAFETY: other threads start only in a crew made by `for_problem`, and `run` requires that the
// work be thread-safe given the bounds checked there.
unsafe impl Sync for Shared<'_> {}

impl Crew {
    pub const ALONE: Self = Self { threads: 1 };

    pub fn for_problem<P: Problem<State: Send + Sync, Move: Send + Sync> + Sync>(
        _: &P,
        threads: usize,
    ) -> Self {
        Self { threads: threads.min(MAX_THREADS) }
    }

    pub fn size(self) -> usize {
        static CORES: OnceLock<usize> = OnceLock::new();
        match self.threads {
            0 => *CORES.get_or_init(|| thread::available_parallelism().map_or(1, usize::from)),
            threads => threads,
        }
    }

    /// Runs `work` on this thread, and on the others too once it calls [`Member::recruit`].
    /// A fault on any of them ends the search in `watch`.
    ///
    /// `work` must capture only what would be `Sync` if the problem, its states and its moves were
    /// `Send` and `Sync`.
    pub fn run(self, watch: &Watch, work: &dyn Fn(&Member<'_>)) {
        let work = &Shared(work);
        let serve = move |member: Member<'_>| _ = watch.guard(|| work.call(&member));
        if self.threads == 1 {
            return serve(Member { index: 0, recruiter: Cell::new(None) });
        }
        thread::scope(|scope| {
            let start_others = || {
                // If the system refuses a thread, those that did start do all the work.
                let started = (1..self.size()).take_while(|&index| {
                    let helper = move || serve(Member { index, recruiter: Cell::new(None) });
                    thread::Builder::new()
                        .stack_size(STACK_BYTES)
                        .spawn_scoped(scope, helper)
                        .is_ok()
                });
                watch.note_threads(1 + started.count());
            };
            serve(Member { index: 0, recruiter: Cell::new(Some(&start_others)) });
        });
    }
}

//! `models/matchings.walk` in Rust.

use statewalk::keys::{self, Keys};
use statewalk::{Bits, Problem, Shape};

/// The tasks that suit each worker.
pub struct Workers(Vec<u32>);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Progress {
    worker: u32,
    open: u32,
}

impl Workers {
    pub fn new(count: u32) -> Self {
        let suits = |worker| {
            let tasks = (0..count).filter(|task| (worker * 5 + task * 3) % 7 < 4);
            tasks.map(|task| 1 << task).sum::<u32>()
        };
        Self((0..count).map(suits).collect())
    }
}

impl Problem for Workers {
    type State = Progress;
    type Move = u32;

    fn start(&self) -> Progress {
        Progress { worker: 0, open: (1 << self.0.len()) - 1 }
    }

    #[inline]
    fn moves<'p>(&'p self, progress: &Progress) -> impl Iterator<Item = u32> + use<'p> {
        Bits((progress.open & self.0[progress.worker as usize]).into())
    }

    #[inline]
    fn apply(&self, progress: &mut Progress, task: &u32) -> bool {
        progress.open ^= 1 << task;
        progress.worker += 1;
        true
    }

    #[inline]
    fn is_goal(&self, progress: &Progress) -> bool {
        progress.worker as usize == self.0.len()
    }

    fn keys(&self) -> impl Keys<Progress> {
        keys::whole()
    }

    fn shape(&self) -> Shape {
        Shape::Acyclic
    }

    #[inline]
    fn rank(&self, progress: &Progress) -> Option<u64> {
        Some(progress.worker.into())
    }
}

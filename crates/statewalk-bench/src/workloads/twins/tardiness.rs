//! `models/tardiness.walk` in Rust.

use statewalk::keys::{self, Keys};
use statewalk::{Bits, Estimate, Problem, Shape, Weighted};

pub struct Jobs(Vec<Job>);

struct Job {
    length: u32,
    weight: u32,
    due: u32,
}

#[derive(Clone, Copy)]
pub struct Machine {
    todo: u32,
    time: u32,
}

impl Jobs {
    pub fn new(count: u32) -> Self {
        let job = |job| Job {
            length: job * 37 % 23 + 5,
            weight: job * 11 % 7 + 1,
            due: job * 53 % 97 + 120,
        };
        Self((0..count).map(job).collect())
    }
}

impl Problem for Jobs {
    type State = Machine;
    type Move = u32;

    fn start(&self) -> Machine {
        Machine { todo: (1 << self.0.len()) - 1, time: 0 }
    }

    #[inline]
    fn moves<'p>(&'p self, machine: &Machine) -> impl Iterator<Item = u32> + use<'p> {
        Bits(machine.todo.into())
    }

    #[inline]
    fn apply(&self, machine: &mut Machine, &job: &u32) -> bool {
        machine.todo ^= 1 << job;
        machine.time += self.0[job as usize].length;
        true
    }

    #[inline]
    fn is_goal(&self, machine: &Machine) -> bool {
        machine.todo == 0
    }

    fn keys(&self) -> impl Keys<Machine> {
        keys::by(|machine: &Machine| (machine.todo, machine.time))
    }

    fn shape(&self) -> Shape {
        Shape::Acyclic
    }

    #[inline]
    fn rank(&self, machine: &Machine) -> Option<u64> {
        Some(self.0.len() as u64 - u64::from(machine.todo.count_ones()))
    }
}

impl Weighted for Jobs {
    type Cost = u32;

    #[inline]
    fn cost(&self, machine: &Machine, &job: &u32) -> u32 {
        let Job { length, weight, due } = self.0[job as usize];
        weight * (machine.time + length).saturating_sub(due)
    }

    #[inline]
    fn estimate(&self, machine: &Machine) -> Estimate<u32> {
        Estimate::Bound(self.moves(machine).map(|job| self.cost(machine, &job)).sum())
    }
}

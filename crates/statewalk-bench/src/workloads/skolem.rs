//! Backtracking on copied states: rows of 2n slots in which the two copies of each k from 1 to n
//! lie k apart.

use std::hint::black_box;

use statewalk::{Bits, Problem};

use super::{RECURSION, RECURSION_GOAL, count};
use crate::row::{Peer, Row, Statewalk};

const ORDER: u32 = 13;

pub const ROWS: &[Row] = &[Row {
    name: "skolem",
    work: "Count Skolem sequences of order 13 (copied states)",
    peer: Peer::Rust(RECURSION, || {
        let Slots { free, gap } = Skolem(black_box(ORDER)).start();
        recurse(free, gap)
    }),
    statewalk: Statewalk::Library(|threads| count(&Skolem(black_box(ORDER)), threads)),
    goal: RECURSION_GOAL,
}];

struct Skolem(u32);

#[derive(Clone, Copy)]
struct Slots {
    free: u32,
    /// The next number to place. The largest goes first.
    gap: u32,
}

impl Problem for Skolem {
    type State = Slots;
    type Move = u32;

    fn start(&self) -> Slots {
        Slots { free: (1 << (2 * self.0)) - 1, gap: self.0 }
    }

    #[inline]
    fn moves<'p>(&'p self, slots: &Slots) -> impl Iterator<Item = u32> + use<'p> {
        Bits((slots.free & slots.free >> slots.gap).into())
    }

    #[inline]
    fn apply(&self, slots: &mut Slots, slot: &u32) -> bool {
        slots.free ^= (1 | 1 << slots.gap) << slot;
        slots.gap -= 1;
        true
    }

    #[inline]
    fn is_goal(&self, slots: &Slots) -> bool {
        slots.gap == 0
    }
}

fn recurse(free: u32, gap: u32) -> u64 {
    if gap == 0 {
        return 1;
    }
    let (mut total, mut places) = (0, free & free >> gap);
    while places != 0 {
        let first = places & places.wrapping_neg();
        places ^= first;
        total += recurse(free ^ (first | first << gap), gap - 1);
    }
    total
}

//! `models/walks.walk` in Rust.

use statewalk::Problem;

const LENGTH: usize = 15;
const SIDE: usize = 2 * LENGTH + 1;
const MIDDLE: usize = SIDE * SIDE / 2;
const STRIDES: &[isize] = &[1, -1, SIDE as isize, -(SIDE as isize)];

pub struct Walks;

#[derive(Clone)]
pub struct Walk {
    visited: [bool; SIDE * SIDE],
    at: usize,
    steps: usize,
}

impl Problem for Walks {
    type State = Walk;
    type Move = isize;

    const IN_PLACE: bool = true;

    fn start(&self) -> Walk {
        Walk { visited: std::array::from_fn(|cell| cell == MIDDLE), at: MIDDLE, steps: 0 }
    }

    #[inline]
    fn moves<'p>(&'p self, _: &Walk) -> impl Iterator<Item = isize> + use<'p> {
        STRIDES.iter().copied()
    }

    #[inline]
    fn apply(&self, walk: &mut Walk, &stride: &isize) -> bool {
        let next = walk.at.wrapping_add_signed(stride);
        if walk.visited[next] {
            return false;
        }
        walk.visited[next] = true;
        walk.at = next;
        walk.steps += 1;
        true
    }

    #[inline]
    fn undo(&self, walk: &mut Walk, &stride: &isize) {
        walk.visited[walk.at] = false;
        walk.at = walk.at.wrapping_add_signed(-stride);
        walk.steps -= 1;
    }

    #[inline]
    fn is_goal(&self, walk: &Walk) -> bool {
        walk.steps == LENGTH
    }
}

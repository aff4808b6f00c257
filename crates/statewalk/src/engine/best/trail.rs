//! How each expanded state was reached, in eight bytes and without the state.

use crate::store::reserve_huge;
use crate::{Problem, fail};

/// The last move of a path: the one at `position` among the moves from an expanded state.
#[derive(Debug, Clone, Copy)]
pub(super) struct Link {
    pub parent: u32,
    pub position: u32,
}

impl Link {
    /// The empty path.
    pub const START: Self = Self { parent: u32::MAX, position: 0 };

    #[inline(always)]
    pub fn new(parent: u32, position: usize) -> Self {
        Self {
            parent,
            position: u32::try_from(position).unwrap_or_else(|_| too_many("moves from one state")),
        }
    }
}

#[derive(Default)]
pub(super) struct Trail(Vec<Link>);

impl Trail {
    /// Records that the state reached by `link` is being expanded, and returns its number.
    #[inline(always)]
    pub fn push(&mut self, link: Link) -> u32 {
        let number = self.next_number();
        if number == u32::MAX {
            too_many("expanded states");
        }
        reserve_huge(&mut self.0, 1);
        self.0.push(link);
        number
    }

    #[inline(always)]
    pub fn next_number(&self) -> u32 {
        self.0.len() as u32
    }

    pub fn bytes(&self) -> usize {
        size_of_val::<[_]>(&self.0)
    }

    /// The moves of the path that ends with `link`.
    pub fn moves<P: Problem>(&self, problem: &P, link: Link) -> Vec<P::Move> {
        let links =
            std::iter::successors(Some(link), |link| self.0.get(link.parent as usize).copied());
        let positions: Vec<u32> = links.map(|link| link.position).collect();
        let mut state = problem.start();
        let take = |&position: &u32| {
            let step = problem
                .moves(&state)
                .nth(position as usize)
                .filter(|step| problem.apply(&mut state, step));
            step.unwrap_or_else(|| fail("the problem gave different moves for the same path"))
        };
        positions.iter().rev().skip(1).map(take).collect()
    }
}

#[cold]
fn too_many(what: &str) -> ! {
    fail(format!("this strategy is limited to 4 billion {what}"))
}

//! A solution of a sweep as its edges, between the numbers of vertices.

use std::fmt::{self, Write};

use serde::Serialize;
use statewalk::erased::Describe;
use statewalk::{Bits, Solution};

use super::frontier::END;
use super::{Choice, Sweep};

impl Sweep {
    /// The edges that a solution chooses.
    pub fn edges(&self, solution: &Solution<'_, Self>) -> Vec<[u32; 2]> {
        let mut edges = Vec::new();
        for (frontier, choice) in solution.states().zip(solution.moves()) {
            let rest = &self.order.vertices[frontier.passed as usize..];
            // Of the vertices that are yet to hold a slot, the one that holds it now is passed first.
            let holder = |slot| rest.iter().find(|&&next| self.slots[next as usize] == Some(slot));
            let partners = Bits(choice.0.into()).map(|slot| slot as u8).filter(|&slot| slot < END);
            edges.extend(partners.filter_map(holder).map(|&partner| [rest[0], partner]));
        }
        edges
    }
}

impl Describe for Sweep {
    fn write_move(&self, &choice: &Choice, out: &mut String) -> fmt::Result {
        match choice {
            Choice::FORWARD => write!(out, "forward"),
            Choice::BACKWARD => write!(out, "backward"),
            Choice(partners) => write!(out, "join({partners:#b})"),
        }
    }

    fn answer(&self, solution: &Solution<'_, Self>) -> impl Serialize {
        self.edges(solution)
    }

    fn draw(&self, solution: &Solution<'_, Self>, out: &mut String) -> fmt::Result {
        self.edges(solution).iter().try_for_each(|[one, other]| writeln!(out, "{one} {other}"))
    }
}

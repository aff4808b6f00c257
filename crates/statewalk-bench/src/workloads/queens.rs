//! Counting placements of queens on bitboards, against C.

use std::hint::black_box;

use statewalk::{Bits, Problem};

use super::count;
use crate::external::External;
use crate::row::{Goal, Peer, Row, Statewalk};

pub const ROWS: &[Row] = &[
    Row {
        name: "queens",
        work: "Count 15 queens, no symmetry",
        peer: Peer::External(External::C("queens.c", &["15"])),
        statewalk: Statewalk::Library(|threads| {
            count(&Queens { board: (1 << black_box(15)) - 1 }, threads)
        }),
        goal: Goal::speedups(2.0, 3.8),
    },
    Row {
        name: "queens-command",
        work: "`statewalk queens 16 --count`",
        peer: Peer::External(External::C("queens.c", &["16"])),
        statewalk: Statewalk::CommandLine(&["queens", "16", "--count"], "count"),
        goal: Goal::speedups(4.0, 7.5),
    },
];

struct Queens {
    board: u32,
}

/// The squares of the next row that are attacked from above, from the left and from the right.
#[derive(Clone, Copy, Default)]
struct Attacks {
    columns: u32,
    left: u32,
    right: u32,
}

impl Problem for Queens {
    type State = Attacks;
    type Move = u32;

    fn start(&self) -> Attacks {
        Attacks::default()
    }

    #[inline]
    fn moves<'p>(&'p self, attacks: &Attacks) -> impl Iterator<Item = u32> + use<'p> {
        Bits((self.board & !(attacks.columns | attacks.left | attacks.right)).into())
    }

    #[inline]
    fn apply(&self, attacks: &mut Attacks, column: &u32) -> bool {
        let queen = 1 << column;
        attacks.columns |= queen;
        attacks.left = (attacks.left | queen) << 1;
        attacks.right = (attacks.right | queen) >> 1;
        true
    }

    #[inline]
    fn is_goal(&self, attacks: &Attacks) -> bool {
        attacks.columns == self.board
    }
}

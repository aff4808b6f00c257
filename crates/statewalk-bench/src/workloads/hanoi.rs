//! Breadth-first search on the Towers of Hanoi with four pegs. Two bits hold each disc's peg.

use statewalk::Problem;
use statewalk::keys::{self, Keys};

use super::{HASHED_GOAL, PATHFINDING_BFS, distance, peer_distance, shortest};
use crate::row::{Goal, Peer, Row, Statewalk};

const DISCS: u32 = 12;
const ALL_ON_LAST_PEG: u32 = (1 << (2 * DISCS)) - 1;
const ALL_ON_SECOND_PEG: u32 = ALL_ON_LAST_PEG / 3;
const ENDS: [u32; 2] = [0, ALL_ON_LAST_PEG];
const PEER: Peer = Peer::Rust(PATHFINDING_BFS, || peer_distance(ENDS, next));

pub const ROWS: &[Row] = &[
    Row {
        name: "hanoi-hashed",
        work: "Hanoi, 4 pegs, 12 discs (hashed keys)",
        peer: PEER,
        statewalk: Statewalk::Library(|threads| distance(ENDS, next, threads)),
        goal: HASHED_GOAL,
    },
    Row {
        name: "hanoi-dense",
        work: "Hanoi, 4 pegs, 12 discs (dense keys)",
        peer: PEER,
        statewalk: Statewalk::Library(|threads| shortest(&DenseHanoi, threads)),
        goal: Goal::on_one_thread(30.0),
    },
];

/// Between any two pegs, the smaller of their top discs can move.
#[inline]
fn next(&discs: &u32) -> impl Iterator<Item = u32> + use<> {
    let on_peg = |peg: u32| {
        let differences = discs ^ (peg * ALL_ON_SECOND_PEG);
        !(differences | differences >> 1) & ALL_ON_SECOND_PEG
    };
    let between = |one: u32, other: u32| {
        let on_either = on_peg(one) | on_peg(other);
        discs ^ ((on_either & on_either.wrapping_neg()) * (one ^ other))
    };
    let children =
        [between(0, 1), between(0, 2), between(0, 3), between(1, 2), between(1, 3), between(2, 3)];
    children.into_iter().filter(move |&child| child != discs)
}

struct DenseHanoi;

impl Problem for DenseHanoi {
    type State = u32;
    type Move = u32;

    fn start(&self) -> u32 {
        0
    }

    #[inline]
    fn moves<'p>(&'p self, discs: &u32) -> impl Iterator<Item = u32> + use<'p> {
        next(discs)
    }

    #[inline]
    fn apply(&self, discs: &mut u32, &child: &u32) -> bool {
        *discs = child;
        true
    }

    #[inline]
    fn is_goal(&self, &discs: &u32) -> bool {
        discs == ALL_ON_LAST_PEG
    }

    fn keys(&self) -> impl Keys<u32> {
        keys::dense(1 << (2 * DISCS), |&discs: &u32| discs.into())
    }
}

//! Breadth-first search on stacks of pancakes, packed into a word or held in a `Vec<u8>`.
//!
//! Each goal is as far from the sorted stack as any, so that nearly the whole space is searched.

use super::{HASHED_GOAL, PATHFINDING_BFS, distance, peer_distance};
use crate::row::{Goal, Peer, Row, Statewalk};

/// Four bits for each pancake, the top one lowest.
pub const PACKED_ENDS: [u64; 2] = [0x98_7654_3210, 0x06_3158_4792];

pub const ROWS: &[Row] = &[
    Row {
        name: "pancakes",
        work: "10 pancakes (hashed keys)",
        peer: Peer::Rust(PATHFINDING_BFS, || peer_distance(PACKED_ENDS, next_packed)),
        statewalk: Statewalk::Library(|threads| distance(PACKED_ENDS, next_packed, threads)),
        goal: HASHED_GOAL,
    },
    Row {
        name: "vec-states",
        work: "9 pancakes as `Vec<u8>`",
        peer: Peer::Rust(PATHFINDING_BFS, || peer_distance(listed_ends(), |s| next_listed(s))),
        statewalk: Statewalk::Library(|threads| {
            distance(listed_ends(), |s| next_listed(s), threads)
        }),
        goal: Goal::on_one_thread(1.5),
    },
];

#[inline]
pub fn next_packed(&stack: &u64) -> impl Iterator<Item = u64> + use<> {
    const LOW_HALVES: u64 = 0x0f0f_0f0f_0f0f_0f0f;
    let reversed = ((stack & LOW_HALVES) << 4 | stack >> 4 & LOW_HALVES).swap_bytes();
    (2..11).map(move |flipped| stack & u64::MAX << (4 * flipped) | reversed >> (64 - 4 * flipped))
}

fn listed_ends() -> [Vec<u8>; 2] {
    [(0..9).collect(), vec![0, 8, 3, 6, 1, 4, 7, 2, 5]]
}

fn next_listed(stack: &[u8]) -> impl Iterator<Item = Vec<u8>> + use<> {
    let stack = stack.to_vec();
    (2..stack.len() + 1).map(move |flipped| {
        let mut child = stack.clone();
        child[..flipped].reverse();
        child
    })
}

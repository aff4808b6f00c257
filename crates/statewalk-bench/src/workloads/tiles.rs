//! Breadth-first search on the 2x5 sliding puzzle. Four bits hold each cell's tile, and the bits
//! above them say where the gap is.

use super::{HASHED_GOAL, PATHFINDING_BFS, distance, peer_distance};
use crate::row::{Peer, Row, Statewalk};

const WIDTH: u64 = 5;
const GAP_SHIFT: u64 = 4 * 2 * WIDTH;
/// The solved board and one as far from it as any, so that the whole space is searched.
const ENDS: [u64; 2] = [9 << GAP_SHIFT | 0x09876_54321, 0x67849_12350];

pub const ROWS: &[Row] = &[Row {
    name: "tiles",
    work: "2x5 sliding tiles (hashed keys)",
    peer: Peer::Rust(PATHFINDING_BFS, || peer_distance(ENDS, next)),
    statewalk: Statewalk::Library(|threads| distance(ENDS, next, threads)),
    goal: HASHED_GOAL,
}];

#[inline]
fn next(&board: &u64) -> impl Iterator<Item = u64> + use<> {
    let gap = board >> GAP_SHIFT;
    let column = gap % WIDTH;
    let neighbors = [
        Some((gap + WIDTH) % (2 * WIDTH)),
        (column > 0).then(|| gap - 1),
        (column < WIDTH - 1).then_some(gap + 1),
    ];
    neighbors.into_iter().flatten().map(move |cell| {
        let tile = board >> (4 * cell) & 0xf;
        board ^ tile << (4 * cell) ^ tile << (4 * gap) ^ (gap ^ cell) << GAP_SHIFT
    })
}

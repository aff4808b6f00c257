//! What it costs to start a search: a tiny one, many times over.

use std::hint::black_box;

use super::{PATHFINDING_BFS, distance, peer_distance};
use crate::row::{Goal, Peer, Row, Statewalk};

const SIDE: u32 = 10;
const CORNERS: [[u32; 2]; 2] = [[0, 0], [SIDE - 1, SIDE - 1]];
const SEARCHES: usize = 100_000;

pub const ROWS: &[Row] = &[Row {
    name: "small-searches",
    work: "100,000 searches of 100 states",
    peer: Peer::Rust(PATHFINDING_BFS, || {
        (0..SEARCHES).map(|_| peer_distance(black_box(CORNERS), next)).sum()
    }),
    statewalk: Statewalk::Library(|threads| {
        (0..SEARCHES).map(|_| distance(black_box(CORNERS), next, threads)).sum()
    }),
    goal: Goal::on_one_thread(1.0),
}];

#[inline]
fn next(&[x, y]: &[u32; 2]) -> impl Iterator<Item = [u32; 2]> + use<> {
    let neighbors = [[x + 1, y], [x, y + 1], [x.wrapping_sub(1), y], [x, y.wrapping_sub(1)]];
    neighbors.into_iter().filter(|&[x, y]| x < SIDE && y < SIDE)
}

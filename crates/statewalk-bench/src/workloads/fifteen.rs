//! The fewest slides on Korf's 15-puzzles, by the Manhattan distance. No side undoes its last move.

use std::hash::{Hash, Hasher};

use anyhow::Result;
use statewalk::keys::{self, Keys};
use statewalk::{Bits, Estimate, Problem, Strategy, Weighted};

use super::{PATHFINDING_ASTAR, RECURSION, best};
use crate::data;
use crate::row::{Goal, Peer, Row, Statewalk};

const INSTANCES: &str = "tiles/korf100.txt";
const IDASTAR: Statewalk = Statewalk::Library(|threads| solve(1, Strategy::IdaStar, threads));

pub const ROWS: &[Row] = &[
    Row {
        name: "idastar",
        work: "IDA*, Korf's instance 1",
        peer: Peer::Rust("pathfinding::idastar", || {
            let found = pathfinding::prelude::idastar(&korf(1), next, estimate, Board::is_solved);
            found.expect("Korf's instances can be solved").1.into()
        }),
        statewalk: IDASTAR,
        goal: Goal::speedups(5.0, 9.0),
    },
    Row {
        name: "idastar-by-hand",
        work: "IDA*, Korf's instance 1",
        peer: Peer::Rust(RECURSION, || deepen(korf(1))),
        statewalk: IDASTAR,
        goal: Goal::on_one_thread(0.8),
    },
    Row {
        name: "astar",
        work: "A*, Korf's instance 2",
        peer: Peer::Rust(PATHFINDING_ASTAR, || {
            let found = pathfinding::prelude::astar(&korf(2), next, estimate, Board::is_solved);
            found.expect("Korf's instances can be solved").1.into()
        }),
        statewalk: Statewalk::Library(|threads| solve(2, Strategy::AStar, threads)),
        goal: Goal::on_one_thread(3.0).in_memory(50),
    },
    Row {
        name: "korf100",
        work: "`tiles --file korf100.txt`, tables included",
        peer: Peer::Extrapolated("recursion, 130 times instance 1", 130.0, || {
            let published = published_lengths();
            assert_eq!(deepen(korf(1)), published[0]);
            published.iter().sum()
        }),
        statewalk: Statewalk::Batch(
            |_| Ok(vec!["tiles".into(), "--file".into(), data::path(INSTANCES).into()]),
            1.0,
        ),
        goal: Goal { speedups: [None, Some(20.0)], memory_percent: None },
    },
];

/// For each tile, how far each cell is from its home.
static DISTANCES: [[u8; 16]; 16] = {
    let mut distances = [[0; 16]; 16];
    let mut pair = 16;
    while pair < 256 {
        let (tile, cell) = (pair / 16usize, pair % 16);
        distances[tile][cell] =
            ((tile / 4).abs_diff(cell / 4) + (tile % 4).abs_diff(cell % 4)) as u8;
        pair += 1;
    }
    distances
};

/// For each cell, a bit for each cell beside it.
static NEIGHBORS: [u16; 16] = {
    let mut neighbors = [0; 16];
    let mut cell = 0;
    while cell < 16 {
        let bit = 1u16 << cell;
        neighbors[cell] = bit << 4 | bit >> 4 | (bit & 0x7777) << 1 | (bit & 0xeeee) >> 1;
        cell += 1;
    }
    neighbors
};

#[derive(Clone, Copy, Eq)]
struct Board {
    /// Four bits for each cell. They alone tell boards apart.
    tiles: u64,
    gap: u8,
    previous_gap: u8,
    distance: u8,
}

impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        self.tiles == other.tiles
    }
}

impl Hash for Board {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.tiles.hash(hasher);
    }
}

impl Board {
    #[inline]
    fn movable_cells(&self) -> Bits {
        Bits(u64::from(NEIGHBORS[usize::from(self.gap % 16)]) & !(1 << self.previous_gap))
    }

    #[inline]
    fn slid(self, cell: u32) -> Self {
        let tile = self.tiles >> (4 * cell) & 0xf;
        let distances = &DISTANCES[tile as usize];
        Self {
            tiles: self.tiles ^ tile << (4 * cell) ^ tile << (4 * self.gap),
            gap: cell as u8,
            previous_gap: self.gap,
            distance: self.distance + distances[usize::from(self.gap % 16)]
                - distances[cell as usize % 16],
        }
    }

    #[inline]
    fn is_solved(&self) -> bool {
        self.distance == 0
    }
}

fn korf(number: usize) -> Board {
    let mut board = Board { tiles: 0, gap: 0, previous_gap: 0, distance: 0 };
    for (cell, &tile) in data::rows(INSTANCES)[number - 1][1..].iter().enumerate() {
        board.tiles |= (tile as u64) << (4 * cell);
        board.distance += DISTANCES[tile as usize][cell];
        if tile == 0 {
            (board.gap, board.previous_gap) = (cell as u8, cell as u8);
        }
    }
    board
}

fn published_lengths() -> Vec<u64> {
    let length = |line: &str| line.split('\t').nth(3)?.parse().ok();
    let answers = data::read("tiles/korf100.answers.tsv");
    answers.lines().skip(1).map(|line| length(line).expect("column 4 is a length")).collect()
}

#[inline]
fn next(&board: &Board) -> impl Iterator<Item = (Board, u8)> + use<> {
    board.movable_cells().map(move |cell| (board.slid(cell), 1))
}

#[inline]
fn estimate(board: &Board) -> u8 {
    board.distance
}

/// IDA* by hand. Parity makes every limit 2 more than the last.
fn deepen(start: Board) -> u64 {
    fn is_within(board: Board, slides: u8) -> bool {
        board.is_solved()
            || board.movable_cells().any(|cell| {
                let child = board.slid(cell);
                child.distance < slides && is_within(child, slides - 1)
            })
    }
    let mut limits = (start.distance..).step_by(2);
    limits.find(|&limit| is_within(start, limit)).expect("the limits never end").into()
}

fn solve(number: usize, strategy: Strategy, threads: usize) -> Result<u64> {
    best(&Fifteen(korf(number)), strategy, threads)
}

struct Fifteen(Board);

impl Problem for Fifteen {
    type State = Board;
    type Move = u32;

    fn start(&self) -> Board {
        self.0
    }

    #[inline]
    fn moves<'p>(&'p self, board: &Board) -> impl Iterator<Item = u32> + use<'p> {
        board.movable_cells()
    }

    #[inline]
    fn apply(&self, board: &mut Board, &cell: &u32) -> bool {
        *board = board.slid(cell);
        true
    }

    #[inline]
    fn is_goal(&self, board: &Board) -> bool {
        board.is_solved()
    }

    fn keys(&self) -> impl Keys<Board> {
        keys::by(|board: &Board| board.tiles)
    }
}

impl Weighted for Fifteen {
    type Cost = u8;

    #[inline]
    fn cost(&self, _: &Board, _: &u32) -> u8 {
        1
    }

    #[inline]
    fn estimate(&self, board: &Board) -> Estimate<u8> {
        Estimate::Bound(estimate(board))
    }

    fn has_unit_costs(&self) -> bool {
        true
    }

    fn repeats_are_rare(&self) -> bool {
        true
    }
}

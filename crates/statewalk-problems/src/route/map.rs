//! The terrain, and the steps that it allows.

use crate::InputError;

/// The name and the `[x, y]` change of each direction. Its position is its bit in [`Map::exits`].
pub(super) const DIRECTIONS: [(&str, [i32; 2]); 8] = [
    ("east", [1, 0]),
    ("south", [0, 1]),
    ("west", [-1, 0]),
    ("north", [0, -1]),
    ("southeast", [1, 1]),
    ("southwest", [-1, 1]),
    ("northwest", [-1, -1]),
    ("northeast", [1, -1]),
];

/// The bits of the directions that are not diagonal.
pub(super) const STRAIGHT: u8 = 0b1111;

/// What covers a cell. A step may lead only to the same kind or a later one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Terrain {
    Blocked,
    Water,
    Ground,
}

/// A cell of a [`Map`], whose [`position`](Map::position) says where it is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Cell(u32);

impl Cell {
    #[inline]
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

/// A rectangle of ground, water and obstacles, with `[0, 0]` at the top left.
///
/// Water can be crossed and left, but not entered from the ground.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Map {
    size: [u32; 2],
    /// Row by row, inside a blocked border that spares every step a test for the edge.
    terrain: Vec<Terrain>,
    exits: Vec<u8>,
    /// What each direction adds to the index of a cell.
    offsets: [i32; 8],
}

impl Map {
    /// The most columns, and the most rows.
    pub const MAX_SIDE: u32 = 30_000;

    /// `cells` has the terrain row by row.
    pub(super) fn new(size: [u32; 2], cells: &[Terrain]) -> Self {
        let [width, height] = size.map(|side| side as usize);
        let stride = width + 2;
        let mut terrain = vec![Terrain::Blocked; stride * (height + 2)];
        for (framed, row) in terrain.chunks_mut(stride).skip(1).zip(cells.chunks(width)) {
            framed[1..=width].copy_from_slice(row);
        }
        let offsets = DIRECTIONS.map(|(_, [x, y])| y * stride as i32 + x);
        let mut map = Self { size, terrain, exits: Vec::new(), offsets };
        map.exits = (0..map.area() as u32).map(|index| map.find_exits(Cell(index))).collect();
        map
    }

    /// `[width, height]`.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// The `[x, y]` of a cell of this map.
    #[inline]
    pub fn position(&self, cell: Cell) -> [u32; 2] {
        [cell.0 % self.stride() - 1, cell.0 / self.stride() - 1]
    }

    /// The cell at `[x, y]`, if a route can have an end there. Errors call it by its `role`.
    pub(super) fn open_cell(&self, role: &str, [x, y]: [u32; 2]) -> Result<Cell, InputError> {
        let [last_x, last_y] = self.size.map(|side| side - 1);
        if x > last_x || y > last_y {
            return Err(InputError::new(format_args!(
                "the {role} {x},{y} is outside the map, which runs from 0,0 to {last_x},{last_y}"
            )));
        }
        if self.terrain_at([x, y]) == Terrain::Blocked {
            return Err(InputError::new(format_args!(
                "the {role} {x},{y} is blocked (x is the column and y the row, both from 0)"
            )));
        }
        Ok(self.cell_at([x, y]))
    }

    pub(super) fn terrain_at(&self, position: [u32; 2]) -> Terrain {
        self.terrain[self.cell_at(position).index()]
    }

    /// A number that the index of every cell is below.
    pub(super) fn area(&self) -> usize {
        self.terrain.len()
    }

    /// A bit for each of the [`DIRECTIONS`] in which a step from `cell` is legal.
    #[inline]
    pub(super) fn exits(&self, cell: Cell) -> u8 {
        self.exits[cell.index()]
    }

    #[inline]
    pub(super) fn neighbor(&self, cell: Cell, direction: u32) -> Cell {
        Cell(cell.0.wrapping_add_signed(self.offsets[direction as usize % DIRECTIONS.len()]))
    }

    #[inline]
    fn stride(&self) -> u32 {
        self.size[0] + 2
    }

    fn cell_at(&self, [x, y]: [u32; 2]) -> Cell {
        Cell((y + 1) * self.stride() + x + 1)
    }

    fn find_exits(&self, cell: Cell) -> u8 {
        let here = self.terrain[cell.index()];
        if here == Terrain::Blocked {
            return 0;
        }
        let enterable = (0..8).fold(0, |bits, direction| {
            let there = self.terrain[self.neighbor(cell, direction).index()];
            bits | u8::from(there >= here) << direction
        });
        // No corner is cut: diagonal 4 + d needs straight directions d and d + 1, which flank it.
        let straight = enterable & STRAIGHT;
        let flanked = straight & (straight >> 1 | straight << 3);
        enterable & (STRAIGHT | flanked << 4)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_step_cuts_a_corner() {
        for pattern in 0..1 << 9 {
            let is_open = |x: i32, y: i32| pattern >> ((y + 1) * 3 + x + 1) & 1 == 1;
            let cells: Vec<_> =
                (0..9).map(|bit| [Terrain::Blocked, Terrain::Ground][pattern >> bit & 1]).collect();
            let map = Map::new([3, 3], &cells);
            let exits = map.exits(map.cell_at([1, 1]));
            for (bit, (name, [x, y])) in DIRECTIONS.into_iter().enumerate() {
                let legal = is_open(0, 0) && is_open(x, 0) && is_open(0, y) && is_open(x, y);
                assert_eq!(exits >> bit & 1 == 1, legal, "{name} in {pattern:09b}");
            }
        }
    }
}

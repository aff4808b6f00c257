//! The route on its map.

use std::array;
use std::fmt::{self, Write};

use serde::Serialize;
use serde_json::json;
use statewalk::Solution;
use statewalk::erased::{Describe, Picture};

use super::map::{Cell, DIRECTIONS, Map, Terrain};
use super::{Neighbors, Route};
use crate::sequence::Sequence;

/// The most columns and rows of a picture.
const MAX_PICTURE: [u32; 2] = [100, 60];
/// The most on a report page.
const MAX_PAGE_SIDE: u32 = 600;
/// How many cells a cropped picture shows around the route.
const MARGIN: u32 = 3;

impl<N: Neighbors> Describe for Route<N> {
    fn write_move(&self, &direction: &u32, out: &mut String) -> fmt::Result {
        out.write_str(DIRECTIONS[direction as usize].0)
    }

    fn answer(&self, solution: &Solution<'_, Self>) -> impl Serialize {
        Sequence(|| solution.states().map(|cell| self.map.position(cell)))
    }

    fn state(&self, &cell: &Cell) -> Option<impl Serialize> {
        Some(self.map.position(cell))
    }

    fn picture(&self) -> Option<Picture> {
        let [width, height] = self.map.size();
        let whole = Window {
            first: [0, 0],
            last: [width - 1, height - 1],
            scale: width.max(height).div_ceil(MAX_PAGE_SIDE),
        };
        let rows: Vec<_> = whole.background(&self.map).into_iter().map(String::from_iter).collect();
        let setting = json!({ "rows": rows, "scale": whole.scale });
        Some(Picture { script: include_str!("picture.js"), setting })
    }

    fn draw(&self, solution: &Solution<'_, Self>, out: &mut String) -> fmt::Result {
        let positions = || solution.states().map(|cell| self.map.position(cell));
        let window = Window::around(positions(), self.map.size());
        let [from, to] = [self.from, self.to].map(|cell| self.map.position(cell));
        let mut picture = window.background(&self.map);
        for (position, mark) in positions().map(|on| (on, '*')).chain([(to, 'B'), (from, 'A')]) {
            let [column, row] = window.place(position);
            picture[row][column] = mark;
        }
        write!(out, "from A at {},{} to B at {},{}", from[0], from[1], to[0], to[1])?;
        let Window { first, last, scale } = window;
        if window.sides() != self.map.size() {
            write!(out, "; showing {},{} to {},{}", first[0], first[1], last[0], last[1])?;
        }
        if scale > 1 {
            write!(out, "; a character is {scale}x{scale} cells")?;
        }
        out.push('\n');
        out.extend(picture.into_iter().flat_map(|row| row.into_iter().chain(['\n'])));
        Ok(())
    }
}

/// The part of a map that a picture shows.
struct Window {
    first: [u32; 2],
    last: [u32; 2],
    /// The side of the square of cells that one character stands for.
    scale: u32,
}

impl Window {
    /// All of a small map. A large one is cropped to the route, and shrunk if that is not enough.
    fn around(route: impl Iterator<Item = [u32; 2]>, size: [u32; 2]) -> Self {
        let edge = size.map(|side| side - 1);
        let mut window = Self { first: [0, 0], last: edge, scale: 1 };
        if window.scale_to_fit() > 1 {
            (window.first, window.last) = route.fold((edge, [0, 0]), |(first, last), position| {
                (
                    array::from_fn(|axis| first[axis].min(position[axis].saturating_sub(MARGIN))),
                    array::from_fn(|axis| last[axis].max(position[axis] + MARGIN).min(edge[axis])),
                )
            });
            window.scale = window.scale_to_fit();
        }
        window
    }

    fn sides(&self) -> [u32; 2] {
        array::from_fn(|axis| self.last[axis] - self.first[axis] + 1)
    }

    fn scale_to_fit(&self) -> u32 {
        let [width, height] = self.sides();
        width.div_ceil(MAX_PICTURE[0]).max(height.div_ceil(MAX_PICTURE[1]))
    }

    /// The column and row of the character for a position.
    fn place(&self, position: [u32; 2]) -> [usize; 2] {
        array::from_fn(|axis| ((position[axis] - self.first[axis]) / self.scale) as usize)
    }

    /// The rows of the picture. Each character shows the terrain in the middle of its square.
    fn background(&self, map: &Map) -> Vec<Vec<char>> {
        let middles = |axis: usize| {
            let corners = (self.first[axis]..=self.last[axis]).step_by(self.scale as usize);
            corners.map(move |corner| (corner + self.scale / 2).min(self.last[axis]))
        };
        let letter = |x, y| match map.terrain_at([x, y]) {
            Terrain::Blocked => '#',
            Terrain::Water => '~',
            Terrain::Ground => '.',
        };
        middles(1).map(|y| middles(0).map(|x| letter(x, y)).collect()).collect()
    }
}

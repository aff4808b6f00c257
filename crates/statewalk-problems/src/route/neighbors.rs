//! Which cells are one step away, and what the steps cost.

use std::f64::consts::SQRT_2;

use statewalk::Cost;

use super::map::STRAIGHT;

/// The steps of a [`Route`](super::Route): [`Four`] or [`Eight`].
pub trait Neighbors: Copy + Send + Sync + 'static {
    /// The length of a step or a route.
    type Length: Cost;
    /// A bit for each direction that may be taken.
    const DIRECTIONS: u8;

    /// The length of a step in `direction`.
    fn step(direction: u32) -> Self::Length;

    /// The length of the best route across this many columns and rows, with nothing in the way.
    fn distance(columns: u32, rows: u32) -> Self::Length;
}

/// Steps east, south, west and north, each of length 1.
#[derive(Debug, Clone, Copy)]
pub struct Four;

impl Neighbors for Four {
    type Length = u32;
    const DIRECTIONS: u8 = STRAIGHT;

    #[inline]
    fn step(_: u32) -> u32 {
        1
    }

    #[inline]
    fn distance(columns: u32, rows: u32) -> u32 {
        columns + rows
    }
}

/// Those of [`Four`], and diagonal steps of length √2 that cut no corner.
#[derive(Debug, Clone, Copy)]
pub struct Eight;

impl Neighbors for Eight {
    type Length = f64;
    const DIRECTIONS: u8 = u8::MAX;

    #[inline]
    fn step(direction: u32) -> f64 {
        [1.0, SQRT_2][usize::from(direction >= STRAIGHT.count_ones())]
    }

    #[inline]
    fn distance(columns: u32, rows: u32) -> f64 {
        f64::from(columns.abs_diff(rows)) + SQRT_2 * f64::from(columns.min(rows))
    }
}

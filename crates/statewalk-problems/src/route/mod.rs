//! Routes between two cells of a map.

mod drawing;
mod map;
mod map_file;
mod neighbors;
mod scenario;

use std::marker::PhantomData;
use std::sync::Arc;

use statewalk::keys::{self, Keys};
use statewalk::{Bits, Estimate, Problem, Weighted};

use crate::InputError;
use map::Terrain;
pub use map::{Cell, Map};
pub use neighbors::{Eight, Four, Neighbors};
pub use scenario::{Scenario, Trip};

/// Get from one cell of a [`Map`] to another by steps east, south, west and north, or
/// [diagonally too](Self::with_diagonals).
///
/// ```
/// use statewalk::Search;
/// use statewalk_problems::Source;
/// use statewalk_problems::route::{Map, Route};
///
/// let map = Map::parse(&Source::new("yard", "...\n.#.\n..."))?;
/// let route = Route::new(map, [0, 0], [2, 2])?;
/// assert_eq!(Search::new(&route).count()?.proved()?, 2u32.into());
///
/// // No corner may be cut, so diagonals are of no use here.
/// let route = route.with_diagonals();
/// assert_eq!(Search::new(&route).best()?.proved()?.unwrap().moves().len(), 4);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone)]
pub struct Route<N = Four> {
    map: Arc<Map>,
    from: Cell,
    to: Cell,
    /// The position of `to`, which every estimate needs.
    target: [u32; 2],
    neighbors: PhantomData<N>,
}

impl Route {
    /// The trip between two `[x, y]` positions, which must be on the map and not blocked.
    ///
    /// Many routes can share one map through an [`Arc`].
    pub fn new(map: impl Into<Arc<Map>>, from: [u32; 2], to: [u32; 2]) -> Result<Self, InputError> {
        let map = map.into();
        let (from, to) = (map.open_cell("start", from)?, map.open_cell("goal", to)?);
        Ok(Self::between(map, from, to))
    }

    /// The same trip with 8 neighbors.
    pub fn with_diagonals(self) -> Route<Eight> {
        Route::between(self.map, self.from, self.to)
    }
}

impl<N> Route<N> {
    fn between(map: Arc<Map>, from: Cell, to: Cell) -> Self {
        Self { target: map.position(to), map, from, to, neighbors: PhantomData }
    }

    /// The map that the route crosses.
    pub fn map(&self) -> &Map {
        &self.map
    }
}

impl<N: Neighbors> Problem for Route<N> {
    type State = Cell;
    /// A direction: 0 to 3 are east, south, west and north, and 4 to 7 the diagonals from southeast.
    type Move = u32;

    fn start(&self) -> Cell {
        self.from
    }

    #[inline]
    fn moves<'p>(&'p self, &cell: &Cell) -> impl Iterator<Item = u32> + use<'p, N> {
        Bits((self.map.exits(cell) & N::DIRECTIONS).into())
    }

    #[inline]
    fn apply(&self, cell: &mut Cell, &direction: &u32) -> bool {
        *cell = self.map.neighbor(*cell, direction);
        true
    }

    #[inline]
    fn is_goal(&self, &cell: &Cell) -> bool {
        cell == self.to
    }

    fn keys(&self) -> impl Keys<Cell> {
        keys::dense(self.map.area() as u64, |cell: &Cell| cell.index() as u64)
    }

    /// A route from the ground stays on it, where every step can be taken back.
    fn reversed(&self) -> Option<Self> {
        let is_ground = |cell| self.map.terrain_at(self.map.position(cell)) == Terrain::Ground;
        (is_ground(self.from) && is_ground(self.to))
            .then(|| Self::between(Arc::clone(&self.map), self.to, self.from))
    }
}

impl<N: Neighbors> Weighted for Route<N> {
    type Cost = N::Length;

    #[inline]
    fn cost(&self, _: &Cell, &direction: &u32) -> N::Length {
        N::step(direction)
    }

    #[inline]
    fn estimate(&self, &cell: &Cell) -> Estimate<N::Length> {
        let ([x, y], [target_x, target_y]) = (self.map.position(cell), self.target);
        Estimate::Bound(N::distance(x.abs_diff(target_x), y.abs_diff(target_y)))
    }

    fn has_unit_costs(&self) -> bool {
        N::DIRECTIONS == Four::DIRECTIONS
    }
}

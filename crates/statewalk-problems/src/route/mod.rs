//! Routes between two cells of a map.

mod drawing;
mod map;
mod map_file;
mod scenario;

use std::sync::Arc;

use statewalk::keys::{self, Keys};
use statewalk::{Bits, Problem};

use crate::InputError;
pub use map::{Cell, Map};
pub use scenario::{Scenario, Trip};

/// Get from one cell of a [`Map`] to another by steps east, south, west and north.
///
/// ```
/// use statewalk::Search;
/// use statewalk_problems::Source;
/// use statewalk_problems::route::{Map, Route};
///
/// let map = Map::parse(&Source::new("yard", "...\n.#.\n..."))?;
/// let route = Route::new(map, [0, 0], [2, 2])?;
/// assert_eq!(Search::new(&route).count()?.proved()?, 2u32.into());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone)]
pub struct Route {
    map: Arc<Map>,
    from: Cell,
    to: Cell,
}

impl Route {
    /// The trip between two `[x, y]` positions, which must be on the map and not blocked.
    ///
    /// Many routes can share one map through an [`Arc`].
    pub fn new(map: impl Into<Arc<Map>>, from: [u32; 2], to: [u32; 2]) -> Result<Self, InputError> {
        let map = map.into();
        let (from, to) = (map.open_cell("start", from)?, map.open_cell("goal", to)?);
        Ok(Self { map, from, to })
    }

    /// The map that the route crosses.
    pub fn map(&self) -> &Map {
        &self.map
    }
}

impl Problem for Route {
    type State = Cell;
    /// A direction: 0 to 3 are east, south, west and north.
    type Move = u32;

    fn start(&self) -> Cell {
        self.from
    }

    #[inline]
    fn moves<'p>(&'p self, &cell: &Cell) -> impl Iterator<Item = u32> + use<'p> {
        Bits((self.map.exits(cell) & map::STRAIGHT).into())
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
}

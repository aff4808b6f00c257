//! Additive pattern databases: which are worth building, and the estimate that they give.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock};
use std::thread;
use std::time::Duration;

use statewalk::{Abstraction, Patience, PatternDatabase};

use super::pattern::{Pattern, bits_per_cell};
use super::{Board, Places};

/// Tiles in a pattern, and about how many times faster than Manhattan distance that makes a search.
const SPEEDUPS: [(usize, f64); 4] = [(3, 4.0), (4, 15.0), (5, 60.0), (6, 250.0)];
const MAX_ENTRIES: usize = 1 << 25;
/// Rough prices, which only weigh building against searching.
const SECONDS_PER_NODE: f64 = 1e-8;
const SECONDS_PER_ENTRY: f64 = 6e-8;

#[derive(Debug)]
pub(super) struct Estimator {
    bits: usize,
    mirror: Option<Mirror>,
    /// The nodes that Manhattan distance alone is expected to need for all puzzles.
    expected_nodes: AtomicU64,
    tables: OnceLock<Vec<Table>>,
}

#[derive(Debug)]
struct Table {
    slots: Range<usize>,
    database: OnceLock<PatternDatabase>,
    /// Held while building, so that searches side by side each build a different table.
    builder: Mutex<()>,
}

impl Estimator {
    pub fn new(goal: &Board, homes: &[u8]) -> Self {
        let (bits, mirror) = (bits_per_cell(goal), Mirror::new(goal, homes));
        Self { bits, mirror, expected_nodes: AtomicU64::new(0), tables: OnceLock::new() }
    }

    /// Takes note of a puzzle at this Manhattan distance. Work grows exponentially with it, until
    /// the search has seen a good part of all boards.
    pub fn expect(&self, distance: u16, cells: usize) {
        let boards: f64 = (3..=cells).map(|choices| choices as f64).product();
        let nodes = (1e3 * (f64::from(distance) / 3.0).exp()).min(boards / 30.0).min(1e12) as u64;
        self.expected_nodes.update(Relaxed, Relaxed, |sum| sum.saturating_add(nodes));
    }

    pub fn prepare(&self, goal: &Board, homes: &[u8], patience: &Patience<'_>) {
        let Some(tables) = self.tables.get().or_else(|| {
            let size = self.best_pattern_size(goal, homes, patience)?;
            Some(self.tables.get_or_init(|| partition(homes.len(), size).map(Table::new).collect()))
        }) else {
            return;
        };
        while !patience.is_over() {
            let mut must_wait = false;
            for table in tables.iter().filter(|table| table.database.get().is_none()) {
                let Ok(_turn) = table.builder.try_lock() else {
                    must_wait = true;
                    continue;
                };
                if table.database.get().is_none() {
                    let pattern = Pattern::new(goal, &homes[table.slots.clone()]);
                    let Some(database) = PatternDatabase::build_within(&pattern, patience) else {
                        return;
                    };
                    table.database.get_or_init(|| database);
                }
            }
            if !must_wait {
                return;
            }
            thread::sleep(Duration::from_millis(1));
        }
    }

    /// The size that promises the least time for building and searching, if any beats no tables.
    fn best_pattern_size(
        &self,
        goal: &Board,
        homes: &[u8],
        patience: &Patience<'_>,
    ) -> Option<usize> {
        if goal.cells() > Pattern::MAX_CELLS || goal.width == 1 || goal.height() == 1 {
            return None;
        }
        let searching = self.expected_nodes.load(Relaxed) as f64 * SECONDS_PER_NODE;
        let time_left = patience.time_left().map_or(f64::INFINITY, |time| time.as_secs_f64());
        let (mut best, mut least_seconds) = (None, searching);
        for (size, speedup) in SPEEDUPS {
            if size >= homes.len() || size * self.bits > MAX_ENTRIES.ilog2() as usize {
                break;
            }
            let patterns =
                partition(homes.len(), size).map(|slots| Pattern::new(goal, &homes[slots]));
            let entries: usize = patterns.map(|pattern| pattern.entries()).sum();
            let bytes = PatternDatabase::bytes_to_build(&Pattern::new(goal, &homes[..size]));
            let building = entries as f64 * SECONDS_PER_ENTRY;
            let seconds = building + searching / speedup;
            if seconds < least_seconds
                && building < time_left / 3.0
                && patience.has_room(bytes + entries)
            {
                (best, least_seconds) = (Some(size), seconds);
            }
        }
        best
    }

    /// The fewest slides that the tables allow, if they are built and the goal can be reached.
    #[inline(always)]
    pub fn estimate<P: Places>(&self, places: &P) -> Option<u32> {
        let (mut sum, mut mirrored_sum) = (0, 0);
        for Table { slots, database, .. } in self.tables.get()? {
            let database = database.get()?;
            sum += u32::from(database.cost(places.entry(slots.clone(), self.bits))?);
            if let Some(mirror) = &self.mirror {
                let entry = mirror.entry(places, slots.clone(), self.bits);
                mirrored_sum += u32::from(database.cost(entry)?);
            }
        }
        Some(sum.max(mirrored_sum))
    }
}

impl Table {
    fn new(slots: Range<usize>) -> Self {
        Self { slots, database: OnceLock::new(), builder: Mutex::new(()) }
    }
}

/// Splits the slots of the tiles from the far end, so that a short pattern lies beside the gap.
fn partition(cells: usize, size: usize) -> impl Iterator<Item = Range<usize>> {
    (2..=cells).rev().step_by(size).map(move |end| end.saturating_sub(size).max(1)..end)
}

/// A reflection of the board that keeps the goal's gap in place. A board is as far from the goal as
/// its mirror image, so the same tables give a second estimate.
#[derive(Debug)]
struct Mirror {
    /// The image of each cell.
    cells: [u8; Board::MAX_CELLS],
    /// For each slot, the one whose home is the image of its home.
    slots: Vec<u8>,
}

impl Mirror {
    fn new(goal: &Board, homes: &[u8]) -> Option<Self> {
        let (side, last, gap) = (goal.width, goal.cells() - 1, goal.cell_of(0));
        if side != goal.height() {
            return None;
        }
        let transposed = |cell: usize| cell % side * side + cell / side;
        let in_either_diagonal = [false, true].map(|is_turned| {
            std::array::from_fn(|cell| {
                let image = transposed(cell.min(last));
                (if is_turned { last - image } else { image }) as u8
            })
        });
        let cells = in_either_diagonal.into_iter().find(|cells| usize::from(cells[gap]) == gap)?;
        let slot_at = |cell| homes.iter().position(|&home| home == cell).map(|slot| slot as u8);
        let slots = homes.iter().map(|&home| slot_at(cells[usize::from(home)]));
        Some(Self { cells, slots: slots.collect::<Option<_>>()? })
    }

    #[inline(always)]
    fn entry(&self, places: &impl Places, slots: Range<usize>, bits: usize) -> usize {
        self.slots[slots].iter().rfold(0, |entry, &twin| {
            entry << bits | usize::from(self.cells[places.cell(twin.into())])
        })
    }
}

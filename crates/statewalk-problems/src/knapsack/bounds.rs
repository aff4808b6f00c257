//! Profits that no selection can exceed.

use num_integer::Integer;
use statewalk::Patience;

use super::{Item, Packing};

/// The items that fit on their own, by falling profit for their weight.
#[derive(Debug, Clone)]
pub(super) struct Shelf {
    pub items: Vec<Item>,
    /// Where each stood among the given items.
    pub positions: Vec<u32>,
    /// Rounded down to a multiple of the weights' common divisor.
    pub capacity: u64,
    /// The sum of the items before each place, and of all.
    totals: Vec<Item>,
}

impl Shelf {
    pub fn new(given: &[Item], capacity: u64) -> Self {
        let mut sorted: Vec<(Item, u32)> =
            given.iter().copied().zip(0..).filter(|(item, _)| item.weight <= capacity).collect();
        sorted.sort_by(|(one, _), (other, _)| {
            let cross = |a: &Item, b: &Item| u128::from(a.profit) * u128::from(b.weight);
            let weightless_first = (one.weight > 0).cmp(&(other.weight > 0));
            weightless_first.then(cross(other, one).cmp(&cross(one, other)))
        });
        let (items, positions): (Vec<_>, _) = sorted.into_iter().unzip();
        let (mut totals, mut total) = (vec![Item::default()], Item::default());
        for item in &items {
            total = Item { profit: total.profit + item.profit, weight: total.weight + item.weight };
            totals.push(total);
        }
        let divisor = items.iter().fold(0, |divisor, item| item.weight.gcd(&divisor)).max(1);
        Self {
            items,
            positions,
            capacity: (capacity - capacity % divisor).min(total.weight),
            totals,
        }
    }

    /// The state with this much room, given that its misfit is no earlier than `earliest`.
    #[inline]
    pub fn packing(&self, decided: u32, room: u64, earliest: u32) -> Packing {
        let before = self.totals[decided as usize].weight;
        let reach = (before + room).min(self.totals[self.items.len()].weight);
        let later = &self.totals[earliest as usize + 1..];
        // Leaving an item out seldom moves the misfit far, so the search starts small.
        let mut span = 2;
        while later.get(span).is_some_and(|total| total.weight <= reach) {
            span *= 4;
        }
        let passed = later[..span.min(later.len())].partition_point(|total| total.weight <= reach);
        Packing { decided, misfit: earliest + passed as u32, room: reach - before }
    }

    /// Dantzig's bound: the items before the misfit, and the fraction of it that fills the room.
    #[inline]
    pub fn fractional_bound(&self, packing: &Packing) -> u64 {
        let (from, to) =
            (self.totals[packing.decided as usize], self.totals[packing.misfit as usize]);
        let spare = packing.room - (to.weight - from.weight);
        let fraction = self.items.get(packing.misfit as usize).map_or(0, |misfit| {
            (u128::from(spare) * u128::from(misfit.profit) / u128::from(misfit.weight)) as u64
        });
        to.profit - from.profit + fraction
    }

    /// A bound for the start that knows how many items fit at most, which matters where profit
    /// follows weight.
    ///
    /// Charging a toll for each item, and refunding it for the most that fit, never lowers a
    /// selection's profit. The best toll is the one at which the fractional selection stops
    /// holding too many.
    pub fn cardinality_bound(&self, patience: &Patience<'_>) -> u64 {
        let mut weights: Vec<_> = self.items.iter().map(|item| item.weight).collect();
        weights.sort_unstable();
        let mut room = Some(self.capacity);
        let fits = |&&weight: &&u64| {
            room = room.and_then(|room| room.checked_sub(weight));
            room.is_some()
        };
        let most = weights.iter().take_while(fits).count() as u64;
        let relax = |shelf: &Self, toll: u64| {
            let start = shelf.packing(0, shelf.capacity, 0);
            let bound = toll.saturating_mul(most).saturating_add(shelf.fractional_bound(&start));
            (bound, u64::from(start.misfit) == most && (most as usize) < shelf.items.len())
        };
        let (mut best, is_crowded) = relax(self, 0);
        let highest = self.items.iter().map(|item| item.profit).max().unwrap_or(0);
        let mut tolls = 1..if is_crowded { highest } else { 0 };
        while !tolls.is_empty() && !patience.is_over() {
            let toll = tolls.start.midpoint(tolls.end);
            let paying = self.items.iter().filter(|item| item.profit > toll);
            let tolled: Vec<_> =
                paying.map(|&item| Item { profit: item.profit - toll, ..item }).collect();
            let (bound, is_crowded) = relax(&Self::new(&tolled, self.capacity), toll);
            best = best.min(bound);
            tolls = if is_crowded { toll + 1..tolls.end } else { tolls.start..toll };
        }
        best
    }
}

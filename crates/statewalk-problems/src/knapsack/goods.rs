//! The numbers of a knapsack problem, held as whole units so that decimals add up exactly.

use statewalk::Cost;

use crate::InputError;

/// Something that may be packed.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Item {
    /// What taking it gains.
    pub profit: u64,
    /// How much of the capacity it uses.
    pub weight: u64,
}

/// Items and a capacity. With two decimals, 1234 stands for 12.34.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Goods {
    /// The name that a file gives them.
    pub name: Option<String>,
    /// The items to choose from.
    pub items: Vec<Item>,
    /// The most that the chosen items may weigh.
    pub capacity: u64,
    /// The decimal places of the profits.
    pub profit_decimals: u32,
    /// The decimal places of the weights and the capacity.
    pub weight_decimals: u32,
}

impl Goods {
    /// The most items.
    pub const MAX_ITEMS: usize = 10_000_000;
    /// The most units that the profits, or the weights, may add up to.
    pub const MAX_TOTAL: u64 = 10u64.pow(Self::MAX_DECIMALS);
    /// The most decimal places.
    pub const MAX_DECIMALS: u32 = 18;

    /// Goods without decimals, from pairs of a profit and a weight.
    pub fn whole(items: impl IntoIterator<Item = (u64, u64)>, capacity: u64) -> Self {
        let items = items.into_iter().map(|(profit, weight)| Item { profit, weight }).collect();
        Self { items, capacity, ..Self::default() }
    }

    pub(super) fn check_limits(&self) -> Result<(), InputError> {
        if self.items.len() > Self::MAX_ITEMS {
            return Err(InputError::new(format!("the limit is {} items", Self::MAX_ITEMS)));
        }
        let total = |of: fn(&Item) -> u64| self.items.iter().map(of).fold(0, u64::saturating_add);
        if total(|item| item.profit).max(total(|item| item.weight)) > Self::MAX_TOTAL
            || self.profit_decimals.max(self.weight_decimals) > Self::MAX_DECIMALS
        {
            return Err(InputError::new(
                "the total profit or weight has more than 18 digits, decimals included; round the values",
            ));
        }
        Ok(())
    }
}

/// A type in which profits are reported.
pub trait Profit: Cost {
    /// Whether it holds fractions.
    const HAS_DECIMALS: bool;

    /// The value of some `units`, of which `units_in_one` make 1.
    fn from_units(units: u64, units_in_one: f64) -> Self;
}

impl Profit for i64 {
    const HAS_DECIMALS: bool = false;

    #[inline]
    fn from_units(units: u64, _: f64) -> i64 {
        units as i64
    }
}

impl Profit for f64 {
    const HAS_DECIMALS: bool = true;

    #[inline]
    fn from_units(units: u64, units_in_one: f64) -> f64 {
        units as f64 / units_in_one
    }
}

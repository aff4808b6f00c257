//! The most profitable items that fit in a knapsack.

mod bounds;
mod drawing;
mod format;
mod goods;
mod greedy;

use std::marker::PhantomData;
use std::sync::OnceLock;

use bounds::Shelf;
pub use format::read_goods;
pub use goods::{Goods, Item, Profit};
use statewalk::dominance::{self, Dominance};
use statewalk::keys::{self, Keys};
use statewalk::{Estimate, Patience, Problem, Sense, Shape, Weighted};

use crate::InputError;

/// Each item is taken or left out, the most profit for its weight first, and those taken must fit.
/// Every selection that fits is one solution.
///
/// Weights are always added exactly. Profits are reported as `P`: `i64`, or `f64` for decimals.
///
/// ```
/// use statewalk::{Objective, Search};
/// use statewalk_problems::knapsack::{Goods, Knapsack};
///
/// let knapsack: Knapsack = Knapsack::new(Goods::whole([(60, 1), (100, 2), (120, 3)], 5))?;
/// assert_eq!(Search::new(&knapsack).best()?.objective, Some(Objective::Whole(220)));
/// assert_eq!(Search::new(&knapsack).count()?.proved()?, 7u32.into());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone)]
pub struct Knapsack<P = i64> {
    goods: Goods,
    shelf: Shelf,
    /// A bound for the start alone, which takes too long to find for each state.
    ceiling: OnceLock<u64>,
    units_in_one: f64,
    profit: PhantomData<P>,
}

/// How far the packing has come.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Packing {
    decided: u32,
    /// The first item that would not fit if all the undecided ones were taken in order.
    misfit: u32,
    /// The capacity left, but no more than the undecided items could use.
    room: u64,
}

/// The decision about one item.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Choice {
    /// The item's place on the shelf.
    place: u32,
    is_taken: bool,
}

impl<P: Profit> Knapsack<P> {
    /// Fails if the goods are past their limits, or have decimal profits that `P` cannot hold.
    pub fn new(goods: Goods) -> Result<Self, InputError> {
        goods.check_limits()?;
        if goods.profit_decimals > 0 && !P::HAS_DECIMALS {
            return Err(InputError::new("decimal profits need a Knapsack<f64>"));
        }
        let shelf = Shelf::new(&goods.items, goods.capacity);
        let units_in_one = 10f64.powi(goods.profit_decimals as i32);
        Ok(Self { goods, shelf, ceiling: OnceLock::new(), units_in_one, profit: PhantomData })
    }

    /// The positions of the items that `choices` take, from 0 and in rising order.
    pub fn taken(&self, choices: &[Choice]) -> Vec<u32> {
        let taken = choices.iter().filter(|choice| choice.is_taken);
        let mut positions: Vec<_> = taken.map(|choice| self.position(choice)).collect();
        positions.sort_unstable();
        positions
    }

    fn position(&self, choice: &Choice) -> u32 {
        self.shelf.positions[choice.place as usize]
    }
}

impl<P: Profit> Problem for Knapsack<P> {
    type State = Packing;
    type Move = Choice;

    fn start(&self) -> Packing {
        self.shelf.packing(0, self.shelf.capacity, 0)
    }

    #[inline]
    fn moves<'p>(&'p self, packing: &Packing) -> impl Iterator<Item = Choice> + use<'p, P> {
        let place = packing.decided;
        let choices = if self.is_goal(packing) { 0u8 } else { 2 };
        (0..choices).map(move |choice| Choice { place, is_taken: choice == 0 })
    }

    #[inline]
    fn apply(&self, packing: &mut Packing, choice: &Choice) -> bool {
        if choice.is_taken {
            let weight = self.shelf.items[choice.place as usize].weight;
            let Some(room) = packing.room.checked_sub(weight) else { return false };
            *packing = Packing { decided: packing.decided + 1, room, ..*packing };
        } else {
            *packing = self.shelf.packing(packing.decided + 1, packing.room, packing.misfit);
        }
        true
    }

    #[inline]
    fn is_goal(&self, packing: &Packing) -> bool {
        packing.decided as usize == self.shelf.items.len()
    }

    fn keys(&self) -> impl Keys<Packing> {
        keys::whole()
    }

    fn shape(&self) -> Shape {
        Shape::Acyclic
    }

    fn has_fixed_length(&self) -> bool {
        true
    }
}

impl<P: Profit> Weighted for Knapsack<P> {
    type Cost = P;

    #[inline]
    fn cost(&self, _: &Packing, choice: &Choice) -> P {
        let profit = self.shelf.items[choice.place as usize].profit;
        P::from_units(if choice.is_taken { profit } else { 0 }, self.units_in_one)
    }

    fn sense(&self) -> Sense {
        Sense::MostGain
    }

    #[inline]
    fn estimate(&self, packing: &Packing) -> Estimate<P> {
        let units = match (packing.decided, self.ceiling.get()) {
            (0, Some(&ceiling)) => ceiling,
            _ => self.shelf.fractional_bound(packing),
        };
        Estimate::Bound(P::from_units(units, self.units_in_one))
    }

    fn dominance(&self) -> impl Dominance<Packing> {
        dominance::by(|packing: &Packing| packing.decided, |packing| [packing.room as i64])
    }

    fn prepare(&self, patience: &Patience<'_>) {
        self.ceiling.get_or_init(|| self.shelf.cardinality_bound(patience));
    }

    fn starting_solution(&self, _: &Patience<'_>) -> Option<Vec<Choice>> {
        let selection = greedy::select(&self.shelf.items, self.shelf.capacity);
        Some((0..).zip(selection).map(|(place, is_taken)| Choice { place, is_taken }).collect())
    }
}

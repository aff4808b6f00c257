//! The statement of a jug puzzle, and what can be said of it without searching.

use super::levels::Jug;
use crate::InputError;

/// The jugs, what they hold at first, and what they should hold.
#[derive(Debug, Clone)]
pub struct Puzzle {
    /// How much each jug can hold.
    pub capacities: Vec<u64>,
    /// How much each jug holds at first.
    pub start: Vec<u64>,
    /// What is wanted.
    pub goal: Goal,
    /// Whether jugs may be filled and emptied, not only poured.
    pub has_tap: bool,
}

/// What the jugs should hold.
#[derive(Debug, Clone)]
pub enum Goal {
    /// Some jug holds this amount.
    InAnyJug(u64),
    /// A certain jug holds an amount.
    InJug {
        /// The jug, from 0.
        jug: usize,
        /// What it should hold.
        amount: u64,
    },
    /// Each jug holds its amount.
    Levels(Vec<u64>),
}

impl Puzzle {
    /// The most jugs.
    pub const MAX_JUGS: usize = 512;

    /// Empty jugs beside a tap.
    pub fn new(capacities: impl Into<Vec<u64>>, goal: Goal) -> Self {
        let capacities = capacities.into();
        Self { start: vec![0; capacities.len()], capacities, goal, has_tap: true }
    }

    /// How many 64-bit words the levels of these jugs take.
    pub fn words(&self) -> usize {
        Jug::pack(&self.capacities).last().map_or(1, |jug| jug.word + 1)
    }

    pub(super) fn validate(&self) -> Result<(), InputError> {
        let jugs = self.capacities.len();
        if !(1..=Self::MAX_JUGS).contains(&jugs) {
            return Err(InputError::new(format!("there must be 1 to {} jugs", Self::MAX_JUGS)));
        }
        if let Some(jug) = self.capacities.iter().position(|&capacity| capacity == 0) {
            return Err(InputError::new(format!("jug {} has a capacity of 0", jug + 1)));
        }
        self.validate_levels("start", &self.start)?;
        match &self.goal {
            Goal::InJug { jug, .. } if *jug >= jugs => {
                let number = jug.saturating_add(1);
                Err(InputError::new(format!("there is no jug {number}; the last is jug {jugs}")))
            }
            Goal::Levels(amounts) => self.validate_levels("goal", amounts),
            _ => Ok(()),
        }
    }

    fn validate_levels(&self, role: &str, amounts: &[u64]) -> Result<(), InputError> {
        let (jugs, given) = (self.capacities.len(), amounts.len());
        if given != jugs {
            return Err(InputError::new(format!(
                "the {role} needs one amount for each jug: {jugs}, not {given}"
            )));
        }
        for (number, (amount, capacity)) in (1..).zip(amounts.iter().zip(&self.capacities)) {
            if amount > capacity {
                return Err(InputError::new(format!(
                    "the {role} puts {amount} in jug {number}, which holds only {capacity}"
                )));
            }
        }
        Ok(())
    }

    /// Every level stays a multiple of whatever divides all capacities and starting amounts, water
    /// is conserved without a tap, and every move leaves some jug empty or full.
    pub(super) fn is_hopeless(&self) -> bool {
        let unit = self.capacities.iter().chain(&self.start).copied().fold(0, greatest_divisor);
        let total = |amounts: &[u64]| amounts.iter().copied().map(u128::from).sum::<u128>();
        let water = total(&self.start);
        let can_hold = |capacity: u64, amount: u64| {
            amount <= capacity
                && amount.is_multiple_of(unit)
                && (self.has_tap || u128::from(amount) <= water)
        };
        match &self.goal {
            Goal::InAnyJug(amount) => !self.capacities.iter().any(|&jug| can_hold(jug, *amount)),
            Goal::InJug { jug, amount } => !can_hold(self.capacities[*jug], *amount),
            Goal::Levels(amounts) => {
                let jugs = || self.capacities.iter().copied().zip(amounts.iter().copied());
                let can_follow_a_move = jugs().any(|(full, amount)| amount == 0 || amount == full);
                !(jugs().all(|(capacity, amount)| can_hold(capacity, amount))
                    && (self.has_tap || total(amounts) == water)
                    && (can_follow_a_move || *amounts == self.start))
            }
        }
    }
}

fn greatest_divisor(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { greatest_divisor(b, a % b) }
}

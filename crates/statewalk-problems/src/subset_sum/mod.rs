//! Some of the given numbers must add up to a target.

mod drawing;
mod format;

use std::cmp::Reverse;

pub use format::read_numbers;
use num_integer::Integer;
use statewalk::keys::{self, Keys};
use statewalk::{Problem, Shape};

use crate::InputError;

/// Each number is taken or left out, the largest first, and those taken must add up to the target.
/// Equal numbers at different positions are different items.
///
/// ```
/// use statewalk::Search;
/// use statewalk_problems::subset_sum::SubsetSum;
///
/// let sums = SubsetSum::new(vec![1, 2, 3], 3)?;
/// assert_eq!(Search::new(&sums).count()?.proved()?, 2u32.into());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone)]
pub struct SubsetSum {
    numbers: Vec<u64>,
    target: u64,
    largest_first: Vec<u32>,
    /// What is undecided after each number of decisions, from none to all.
    rests: Vec<Rest>,
}

/// How far the decisions have come.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Tally {
    decided: u32,
    missing: u64,
}

/// The decision about one number.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Choice {
    /// The position of the number, from 0.
    pub position: u32,
    /// Whether it is part of the sum.
    pub is_taken: bool,
}

/// The total and the greatest common divisor of the undecided numbers.
#[derive(Debug, Clone, Copy, Default)]
struct Rest {
    total: u128,
    divisor: u64,
}

impl Rest {
    #[inline]
    fn may_supply(self, amount: u64) -> bool {
        u128::from(amount) <= self.total
            && (self.divisor <= 1 || amount.is_multiple_of(self.divisor))
    }
}

impl SubsetSum {
    /// The most numbers.
    pub const MAX_NUMBERS: usize = 10_000_000;

    /// The puzzle for some positive numbers.
    pub fn new(numbers: Vec<u64>, target: u64) -> Result<Self, InputError> {
        Self::check_count(numbers.len())?;
        if let Some(position) = numbers.iter().position(|&number| number == 0) {
            let position = position + 1;
            return Err(InputError::new(format!("number {position} is 0; all must be positive")));
        }
        let mut largest_first: Vec<u32> = (0..numbers.len() as u32).collect();
        largest_first.sort_by_key(|&position| Reverse(numbers[position as usize]));
        let mut rests = vec![Rest::default(); numbers.len() + 1];
        for (decided, &position) in largest_first.iter().enumerate().rev() {
            let (number, later) = (numbers[position as usize], rests[decided + 1]);
            let total = later.total + u128::from(number);
            rests[decided] = Rest { total, divisor: later.divisor.gcd(&number) };
        }
        Ok(Self { numbers, target, largest_first, rests })
    }

    fn check_count(count: usize) -> Result<(), InputError> {
        if count > Self::MAX_NUMBERS {
            return Err(InputError::new(format!("the limit is {} numbers", Self::MAX_NUMBERS)));
        }
        Ok(())
    }

    /// Leaving out an amount is as hard as taking it, so the smaller of the two stands for both.
    pub(crate) fn canonical_key(&self, &Tally { decided, missing }: &Tally) -> Tally {
        let spare = self.rests[decided as usize].total.checked_sub(missing.into());
        let missing = spare.map_or(missing, |spare| spare.min(missing.into()) as u64);
        Tally { decided, missing }
    }
}

impl Problem for SubsetSum {
    type State = Tally;
    type Move = Choice;

    fn start(&self) -> Tally {
        Tally { decided: 0, missing: self.target }
    }

    #[inline]
    fn moves<'p>(&'p self, tally: &Tally) -> impl Iterator<Item = Choice> + use<'p> {
        let next = self.largest_first.get(tally.decided as usize);
        let (position, choices) = next.map_or((0, 0u8), |&position| (position, 2));
        (0..choices).map(move |choice| Choice { position, is_taken: choice == 0 })
    }

    #[inline]
    fn apply(&self, tally: &mut Tally, choice: &Choice) -> bool {
        let taken = if choice.is_taken { self.numbers[choice.position as usize] } else { 0 };
        let Some(missing) = tally.missing.checked_sub(taken) else { return false };
        *tally = Tally { decided: tally.decided + 1, missing };
        self.rests[tally.decided as usize].may_supply(missing)
    }

    #[inline]
    fn is_goal(&self, tally: &Tally) -> bool {
        tally.missing == 0 && tally.decided as usize == self.numbers.len()
    }

    fn keys(&self) -> impl Keys<Tally> {
        keys::whole()
    }

    fn canonical_keys(&self) -> impl Keys<Tally> {
        keys::by(|state| self.canonical_key(state))
    }

    fn shape(&self) -> Shape {
        Shape::Acyclic
    }

    fn has_fixed_length(&self) -> bool {
        true
    }

    fn is_hopeless(&self) -> bool {
        !self.rests[0].may_supply(self.target)
    }
}

//! The numbers that moves can cost.

use std::fmt::Debug;

use crate::{Objective, fail};

/// Floating-point totals that differ by less than this share of their size are equal.
const TIE: f64 = 1e-9;

/// A number that a move can cost: any integer type up to 64 bits, or `f64`.
///
/// Integers are added as checked `i64`s. Floating-point totals within a relative 1e-9 tie.
/// Overflow, infinity and NaN end the search with an error.
pub trait Cost: Copy + Debug + Send + Sync + 'static {
    #[doc(hidden)]
    type Total: Total;
    #[doc(hidden)]
    fn total(self) -> Self::Total;
}

macro_rules! whole_costs {
    ($($whole:ty),*) => {$(
        impl Cost for $whole {
            type Total = i64;

            #[inline(always)]
            fn total(self) -> i64 {
                i64::try_from(self).unwrap_or_else(|_| overflow())
            }
        }
    )*};
}

whole_costs!(i8, i16, i32, i64, isize, u8, u16, u32, u64, usize);

impl Cost for f64 {
    type Total = f64;

    #[inline(always)]
    fn total(self) -> f64 {
        self
    }
}

/// The arithmetic of the engines, where less is better.
pub trait Total: Copy + PartialOrd + Debug + Send + Sync + 'static {
    const ZERO: Self;
    /// Below every total.
    const LEAST: Self;
    /// Above every total.
    const MOST: Self;
    /// How many low bits of an ordered total may be only the noise of rounding.
    const BLUR: u32;

    /// The sum, which must lie strictly between `LEAST` and `MOST`.
    fn plus(self, other: Self) -> Self;
    /// The sum of a total and a bound, which stays a bound if it cannot be held.
    fn plus_bound(self, bound: Self) -> Self;
    /// The same two, where neither number is negative.
    #[inline(always)]
    fn plus_natural(self, other: Self) -> Self {
        self.plus(other)
    }
    #[inline(always)]
    fn plus_natural_bound(self, bound: Self) -> Self {
        self.plus_bound(bound)
    }
    fn negated(self) -> Self;
    /// A total is better than this one, and no tie, if it is below the result.
    fn below_ties(self) -> Self;
    /// A total is better than this one or ties with it if it is below the result.
    fn above_ties(self) -> Self;
    /// Keeps order, and is never 0 for a real total.
    fn to_ordered(self) -> u64;
    fn from_ordered(ordered: u64) -> Self;
    fn to_f64(self) -> f64;
    fn from_f64(value: f64) -> Self;
    fn objective(self) -> Objective;
    fn from_objective(objective: Objective) -> Self;

    /// Keeps order, and is equal for most totals that differ only by rounding.
    #[inline(always)]
    fn priority(self) -> u64 {
        self.to_ordered() >> Self::BLUR
    }

    /// The least total that has this priority.
    fn from_priority(priority: u64) -> Self {
        Self::from_ordered((priority << Self::BLUR).max(Self::LEAST.to_ordered()))
    }

    #[inline(always)]
    fn lesser(self, other: Self) -> Self {
        if other < self { other } else { self }
    }

    #[inline(always)]
    fn greater(self, other: Self) -> Self {
        // A NaN stays, for the sum to catch.
        if other > self { other } else { self }
    }
}

const SIGN: u64 = 1 << 63;

impl Total for i64 {
    const ZERO: Self = 0;
    const LEAST: Self = Self::MIN;
    const MOST: Self = Self::MAX;
    const BLUR: u32 = 0;

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self.checked_add(other)
            .filter(|&sum| sum != Self::MIN && sum != Self::MAX)
            .unwrap_or_else(|| overflow())
    }

    #[inline(always)]
    fn plus_bound(self, bound: Self) -> Self {
        self.checked_add(bound).filter(|&sum| sum != Self::MAX).unwrap_or(if bound < 0 {
            Self::MIN
        } else {
            Self::MAX - 1
        })
    }

    #[inline(always)]
    fn plus_natural(self, other: Self) -> Self {
        let sum = self as u64 + other as u64;
        if sum < Self::MAX as u64 { sum as Self } else { overflow() }
    }

    #[inline(always)]
    fn plus_natural_bound(self, bound: Self) -> Self {
        (self as u64 + bound as u64).min(Self::MAX as u64 - 1) as Self
    }

    #[inline(always)]
    fn negated(self) -> Self {
        self.checked_neg().unwrap_or_else(|| overflow())
    }

    #[inline(always)]
    fn below_ties(self) -> Self {
        self
    }

    #[inline(always)]
    fn above_ties(self) -> Self {
        self.saturating_add(1)
    }

    #[inline(always)]
    fn to_ordered(self) -> u64 {
        self as u64 ^ SIGN
    }

    #[inline(always)]
    fn from_ordered(ordered: u64) -> Self {
        (ordered ^ SIGN) as Self
    }

    fn to_f64(self) -> f64 {
        self as f64
    }

    fn from_f64(value: f64) -> Self {
        value as Self
    }

    fn objective(self) -> Objective {
        Objective::Whole(self)
    }

    fn from_objective(objective: Objective) -> Self {
        if let Objective::Whole(total) = objective { total } else { objective.to_f64() as Self }
    }
}

impl Total for f64 {
    const ZERO: Self = 0.0;
    const LEAST: Self = Self::NEG_INFINITY;
    const MOST: Self = Self::INFINITY;
    const BLUR: u32 = 14;

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        let sum = self + other;
        if sum.is_finite() { sum } else { not_finite(sum) }
    }

    #[inline(always)]
    fn plus_bound(self, bound: Self) -> Self {
        if bound.is_nan() { not_finite(bound) } else { self + bound }
    }

    #[inline(always)]
    fn negated(self) -> Self {
        0.0 - self
    }

    #[inline(always)]
    fn below_ties(self) -> Self {
        self * (1.0 - TIE.copysign(self))
    }

    #[inline(always)]
    fn above_ties(self) -> Self {
        (self * (1.0 + TIE.copysign(self))).next_up()
    }

    #[inline(always)]
    fn to_ordered(self) -> u64 {
        let bits = self.to_bits();
        bits ^ ((bits as i64 >> 63) as u64 | SIGN)
    }

    #[inline(always)]
    fn from_ordered(ordered: u64) -> Self {
        Self::from_bits(ordered ^ ((!ordered as i64 >> 63) as u64 | SIGN))
    }

    fn to_f64(self) -> f64 {
        self
    }

    fn from_f64(value: f64) -> Self {
        value
    }

    fn objective(self) -> Objective {
        Objective::Real(self)
    }

    fn from_objective(objective: Objective) -> Self {
        objective.to_f64()
    }
}

#[cold]
fn overflow() -> ! {
    fail("overflow: a cost or a sum of costs is too large for a 64-bit integer")
}

#[cold]
fn not_finite(value: f64) -> ! {
    fail(if value.is_nan() {
        "a cost or estimate is NaN"
    } else {
        "overflow: a cost or a sum of costs is infinite"
    })
}

//! Counts of any size, side by side in one allocation.

use crate::BigUint;

/// A list of numbers that all have as many digits, in base 2^64 with the lowest first.
pub(super) struct Numbers {
    digits: Vec<u64>,
    width: usize,
}

impl Numbers {
    pub fn new() -> Self {
        Self { digits: Vec::new(), width: 1 }
    }

    pub fn bytes(&self) -> usize {
        size_of_val::<[_]>(&self.digits)
    }

    pub fn clear(&mut self) {
        self.digits.clear();
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> &[u64] {
        &self.digits[index * self.width..][..self.width]
    }

    #[inline(always)]
    pub fn push_zero(&mut self) {
        self.digits.resize(self.digits.len() + self.width, 0);
    }

    /// Adds `times` times `number` to the one at `index`.
    #[inline(always)]
    pub fn add(&mut self, index: usize, number: &[u64], times: u32) {
        if number.len() > self.width {
            self.widen(number.len());
        }
        let (low, high) =
            self.digits[index * self.width..][..self.width].split_at_mut(number.len());
        let mut carry = 0;
        for (digit, &other) in low.iter_mut().zip(number) {
            (*digit, carry) = other.carrying_mul_add(times.into(), *digit, carry);
        }
        for digit in high {
            let overflows;
            (*digit, overflows) = digit.overflowing_add(carry);
            carry = overflows.into();
        }
        if carry > 0 {
            self.widen(self.width + 1);
            self.digits[(index + 1) * self.width - 1] = carry;
        }
    }

    #[cold]
    fn widen(&mut self, width: usize) {
        let padding = std::iter::repeat_n(0, width - self.width);
        let numbers = self.digits.chunks(self.width);
        self.digits =
            numbers.flat_map(|number| number.iter().copied().chain(padding.clone())).collect();
        self.width = width;
    }
}

pub(super) fn big(number: &[u64]) -> BigUint {
    BigUint::new(number.iter().flat_map(|&digit| [digit as u32, (digit >> 32) as u32]).collect())
}

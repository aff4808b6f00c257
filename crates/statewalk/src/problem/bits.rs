//! A set of small numbers as a list of moves.

/// The positions of the one bits of a word, lowest first.
///
/// It is the fastest thing for [`Problem::moves`](crate::Problem::moves) to return.
///
/// ```
/// assert!(statewalk::Bits(0b10110).eq([1, 2, 4]));
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Bits(pub u64);

impl Iterator for Bits {
    type Item = u32;

    #[inline(always)]
    fn next(&mut self) -> Option<u32> {
        let lowest = std::num::NonZero::new(self.0)?.trailing_zeros();
        self.0 &= self.0 - 1;
        Some(lowest)
    }

    #[inline(always)]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let len = self.0.count_ones() as usize;
        (len, Some(len))
    }
}

impl ExactSizeIterator for Bits {}

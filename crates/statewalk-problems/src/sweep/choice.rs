//! The moves of a sweep: none, one or two of a set of partners.

use super::frontier::END;

/// A move: the partners of the vertex whose turn it is, or the direction of an open tour.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Choice(pub(super) u32);

impl Choice {
    pub(super) const FORWARD: Self = Self(2 << END);
    pub(super) const BACKWARD: Self = Self(4 << END);
}

/// Yields `first` with each of `seconds`, and then the pairs among `rest`.
pub(super) struct Choices {
    offers_none: bool,
    first: u32,
    seconds: u32,
    rest: u32,
}

impl Choices {
    #[inline]
    pub fn singles(partners: u32) -> Self {
        Self { offers_none: false, first: 0, seconds: partners, rest: 0 }
    }

    #[inline]
    pub fn pairs(partners: u32, offers_none: bool) -> Self {
        Self { offers_none, first: 0, seconds: 0, rest: partners }
    }
}

impl Iterator for Choices {
    type Item = Choice;

    #[inline]
    fn next(&mut self) -> Option<Choice> {
        if std::mem::take(&mut self.offers_none) {
            return Some(Choice(0));
        }
        if self.seconds == 0 {
            self.first = take_lowest(&mut self.rest);
            self.seconds = self.rest;
        }
        (self.seconds != 0).then(|| Choice(self.first | take_lowest(&mut self.seconds)))
    }
}

#[inline]
fn take_lowest(set: &mut u32) -> u32 {
    let lowest = *set & set.wrapping_neg();
    *set ^= lowest;
    lowest
}

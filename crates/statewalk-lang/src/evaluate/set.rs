//! Sets of small numbers.

use smallvec::SmallVec;
use statewalk::Bits;

/// One bit for each member. The last word is never zero.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct Set(SmallVec<[u64; 2]>);

impl Set {
    pub fn from_words(words: impl IntoIterator<Item = u64>) -> Self {
        let mut words: SmallVec<_> = words.into_iter().collect();
        while words.last() == Some(&0) {
            words.pop();
        }
        Self(words)
    }

    pub fn words(&self) -> &[u64] {
        &self.0
    }

    pub fn word(&self, index: usize) -> u64 {
        self.0.get(index).copied().unwrap_or(0)
    }

    pub fn members(&self) -> impl Iterator<Item = i64> + Clone {
        members(&self.0).map(|member| member as i64)
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// One more than the highest member.
    pub fn end(&self) -> i64 {
        self.0.last().map_or(0, |last| 64 * self.0.len() as i64 - i64::from(last.leading_zeros()))
    }

    pub fn contains(&self, member: i64) -> bool {
        member >= 0 && self.word(member as usize / 64) >> (member % 64) & 1 == 1
    }

    /// `member` must be within the limit.
    pub fn insert(&mut self, member: i64) {
        let word = member as usize / 64;
        self.0.resize(self.0.len().max(word + 1), 0);
        self.0[word] |= 1 << (member % 64);
    }

    pub fn combine(&self, other: &Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        Self::from_words(
            (0..self.0.len().max(other.0.len()))
                .map(|index| combine(self.word(index), other.word(index))),
        )
    }
}

impl FromIterator<i64> for Set {
    fn from_iter<I: IntoIterator<Item = i64>>(members: I) -> Self {
        let mut set = Self::default();
        members.into_iter().for_each(|member| set.insert(member));
        set
    }
}

fn members(words: &[u64]) -> impl Iterator<Item = usize> + Clone {
    words
        .iter()
        .enumerate()
        .flat_map(|(index, &word)| Bits(word).map(move |bit| 64 * index + bit as usize))
}

/// Makes `subset` the first `size` members of `all`, if it has that many.
pub(crate) fn first_subset(all: &[u64], subset: &mut [u64], size: usize) -> bool {
    subset.fill(0);
    members(all).take(size).map(|member| subset[member / 64] |= 1 << (member % 64)).count() == size
}

/// Makes `subset` the next subset of `all`, by size and then in dictionary order, if there is one
/// of at most `most` members.
pub(crate) fn next_subset(all: &[u64], subset: &mut [u64], most: usize) -> bool {
    let size = members(subset).count();
    // The members at the very top can rise no further. The one below them does, and they follow it.
    let mut at_top = 0;
    let mut has_passed_gap = false;
    for word in (0..all.len()).rev() {
        let mut rest = all[word];
        while rest != 0 {
            let bit = rest.ilog2();
            rest ^= 1 << bit;
            let is_member = subset[word] >> bit & 1 == 1;
            subset[word] &= !(1 << bit);
            if is_member && has_passed_gap {
                let risen = 64 * word + bit as usize;
                let above = members(all).skip_while(|&member| member <= risen);
                above.take(at_top + 1).for_each(|member| subset[member / 64] |= 1 << (member % 64));
                return true;
            }
            at_top += usize::from(is_member);
            has_passed_gap |= !is_member;
        }
    }
    size < most && first_subset(all, subset, size + 1)
}

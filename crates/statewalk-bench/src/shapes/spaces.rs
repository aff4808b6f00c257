//! The models of `models/shapes/` as a start, successors and a goal, which every side shares.

use std::hash::Hash;

pub trait Space: Sync {
    type State: Hash + Eq + Clone + Send + Sync;
    /// Whether no two paths meet, so that code written by hand would remember nothing.
    const IS_TREE: bool = false;
    /// What every move increases, where paths are counted.
    const RANK: Option<fn(&Self::State) -> u64> = None;

    fn start(&self) -> Self::State;
    /// With their costs.
    fn next(&self, state: &Self::State) -> impl Iterator<Item = (Self::State, u32)> + use<Self>;
    fn is_goal(&self, state: &Self::State) -> bool;
}

pub struct Corridor(pub u32);

impl Space for Corridor {
    type State = u32;

    fn start(&self) -> u32 {
        0
    }

    #[inline]
    fn next(&self, &at: &u32) -> impl Iterator<Item = (u32, u32)> + use<> {
        let length = self.0;
        let hops = [at + 2, at + 3, at.wrapping_sub(1)].into_iter();
        hops.filter(move |&to| to < length && u64::from(to) * 7919 % 11 != 5).map(|to| (to, 1))
    }

    fn is_goal(&self, &at: &u32) -> bool {
        at >= self.0 - 3
    }
}

pub struct Triples(pub u32);

impl Space for Triples {
    /// How many are picked, the last, and the sum of their squares.
    type State = [u32; 3];
    const IS_TREE: bool = true;

    fn start(&self) -> [u32; 3] {
        [0; 3]
    }

    #[inline]
    fn next(
        &self,
        &[picked, last, squares]: &[u32; 3],
    ) -> impl Iterator<Item = ([u32; 3], u32)> + use<> {
        let end = if picked < 3 { self.0 + 1 } else { 0 };
        (last + 1..end).map(move |x| ([picked + 1, x, squares + x * x], 1))
    }

    #[inline]
    fn is_goal(&self, &[picked, _, squares]: &[u32; 3]) -> bool {
        picked == 3 && squares % 7 == 0
    }
}

pub struct Coins(pub u32);

impl Space for Coins {
    type State = [u8; 256];
    const RANK: Option<fn(&[u8; 256]) -> u64> =
        Some(|coins| (0..).zip(coins).map(|(cell, &coin)| cell * u64::from(coin)).sum());

    fn start(&self) -> [u8; 256] {
        std::array::from_fn(|cell| u8::from(cell < 3))
    }

    #[inline]
    fn next(&self, &coins: &[u8; 256]) -> impl Iterator<Item = ([u8; 256], u32)> + use<> {
        let slide = move |cell: usize| {
            if coins[cell] != 1 || coins[cell + 1] != 0 {
                return None;
            }
            let mut after = coins;
            after.swap(cell, cell + 1);
            Some((after, 1))
        };
        (0..self.0 as usize - 1).filter_map(slide)
    }

    fn is_goal(&self, coins: &[u8; 256]) -> bool {
        coins[self.0 as usize - 3..self.0 as usize] == [1; 3]
    }
}

pub struct Ballots(pub u32);

impl Space for Ballots {
    type State = [u16; 3];
    const RANK: Option<fn(&[u16; 3]) -> u64> = Some(|&[a, b, c]| (a + b + c).into());

    fn start(&self) -> [u16; 3] {
        [0; 3]
    }

    #[inline]
    fn next(&self, &[a, b, c]: &[u16; 3]) -> impl Iterator<Item = ([u16; 3], u32)> + use<> {
        let votes = [
            (u32::from(a) < self.0, [a + 1, b, c]),
            (b < a, [a, b + 1, c]),
            (c < b, [a, b, c + 1]),
        ];
        votes.into_iter().filter_map(|(is_allowed, after)| is_allowed.then_some((after, 1)))
    }

    fn is_goal(&self, &[.., c]: &[u16; 3]) -> bool {
        u32::from(c) == self.0
    }
}

pub struct Terrain(pub u32);

impl Space for Terrain {
    type State = (u32, u32);

    fn start(&self) -> (u32, u32) {
        (0, 0)
    }

    #[inline]
    fn next(&self, &(x, y): &(u32, u32)) -> impl Iterator<Item = ((u32, u32), u32)> + use<> {
        let side = self.0;
        let cells = [(x + 1, y), (x, y + 1), (x.wrapping_sub(1), y), (x, y.wrapping_sub(1))];
        let toll = |(x, y): (u32, u32)| (x * x * 31 + y * y * 17 + x * y * 7) % 64 + 1;
        cells
            .into_iter()
            .filter(move |&(x, y)| x < side && y < side)
            .map(move |cell| (cell, toll(cell)))
    }

    fn is_goal(&self, &cell: &(u32, u32)) -> bool {
        cell == (self.0 - 1, self.0 - 1)
    }
}

pub struct Ring(pub u32);

impl Space for Ring {
    /// Four bits for each token.
    type State = u64;

    fn start(&self) -> u64 {
        (0..self.0.into()).fold(0, |ring, token| ring << 4 | token)
    }

    #[inline]
    fn next(&self, &ring: &u64) -> impl Iterator<Item = (u64, u32)> + use<> {
        let (top, swapped) = (4 * (self.0 - 1), ((ring ^ ring >> 4) & 15) * 17);
        let turns = [ring >> 4 | (ring & 15) << top, (ring & ((1 << top) - 1)) << 4 | ring >> top];
        [(turns[0], 1), (turns[1], 1), (ring ^ swapped, 1)].into_iter()
    }

    #[inline]
    fn is_goal(&self, &ring: &u64) -> bool {
        ring == 0xfedc_ba98_7654_3210 & ((1 << (4 * self.0)) - 1)
    }
}

//! Searches large enough for threads, shards, lock-step counting and very deep paths.

use std::sync::atomic::{AtomicUsize, Ordering};

use statewalk::keys::{self, Keys};
use statewalk::{BigUint, Bits, Permutations, Problem, Search, Shape, Strategy, from_fn};

pub struct Queens(pub u32);

impl Problem for Queens {
    /// The columns and the two kinds of diagonals under attack.
    type State = [u64; 3];
    type Move = u32;

    fn start(&self) -> [u64; 3] {
        [u64::MAX << self.0, 0, 0]
    }

    fn moves<'p>(
        &'p self,
        [columns, left, right]: &[u64; 3],
    ) -> impl Iterator<Item = u32> + use<'p> {
        Bits(!(columns | left | right))
    }

    fn apply(&self, [columns, left, right]: &mut [u64; 3], column: &u32) -> bool {
        let queen = 1 << column;
        (*columns, *left, *right) = (*columns | queen, (*left | queen) << 1, (*right | queen) >> 1);
        true
    }

    fn is_goal(&self, state: &[u64; 3]) -> bool {
        state[0] == u64::MAX
    }

    fn multiplicity(&self, state: &[u64; 3], column: &u32) -> u32 {
        if *state == self.start() { (1 + (self.0 - 1).cmp(&(2 * column)) as i32) as u32 } else { 1 }
    }
}

/// Walks right or down from one corner of a square to the other.
pub struct Lattice {
    pub side: u32,
    pub range: u32,
}

impl Problem for Lattice {
    type State = [u32; 2];
    type Move = usize;

    fn start(&self) -> [u32; 2] {
        [0, 0]
    }

    fn moves<'p>(&'p self, _: &[u32; 2]) -> impl Iterator<Item = usize> + use<'p> {
        0..2
    }

    fn apply(&self, cell: &mut [u32; 2], &axis: &usize) -> bool {
        cell[axis] += 1;
        cell[axis] <= self.side
    }

    fn is_goal(&self, cell: &[u32; 2]) -> bool {
        *cell == [self.side; 2]
    }

    fn keys(&self) -> impl Keys<[u32; 2]> {
        keys::grid([self.range; 2], |&cell| cell)
    }

    fn shape(&self) -> Shape {
        Shape::Acyclic
    }
}

#[test]
fn counts_are_the_same_on_any_number_of_threads() {
    for threads in [1, 2, 7] {
        for (size, count) in [(11, 2680u32), (12, 14200)] {
            assert_eq!(
                Search::new(&Queens(size)).threads(threads).count().unwrap().proved().unwrap(),
                count.into()
            );
        }
        let derangements = Permutations::new(9, |placed, item| item != placed.len());
        assert_eq!(
            Search::new(&derangements).threads(threads).count().unwrap().answer,
            133_496u32.into()
        );
    }
}

#[test]
fn a_large_search_starts_threads_and_a_small_one_does_not() {
    assert_eq!(Search::new(&Queens(13)).threads(3).count().unwrap().stats.threads, 3);
    assert_eq!(Search::new(&Queens(1)).threads(3).count().unwrap().stats.threads, 1);
}

#[test]
fn wide_layers_are_the_same_on_any_number_of_threads() {
    let cube = from_fn(
        0u32,
        |&corner| (0..18).map(move |axis| corner ^ (1 << axis)),
        |&corner| corner == 0x3ffff,
    );
    let binomials: Vec<u64> =
        (0..=18).map(|k| (0..k).fold(1, |product, i| product * (18 - i) / (i + 1))).collect();
    for threads in [1, 2, 5] {
        let search = Search::new(&cube).threads(threads).only_shortest();
        assert_eq!(search.explore().unwrap().proved().unwrap(), binomials);
        assert_eq!(search.shortest().unwrap().answer.unwrap().moves().len(), 18);
        assert_eq!(search.count().unwrap().answer, (1..=18u64).product::<u64>().into());
    }
}

#[test]
fn shortest_solutions_are_counted_beyond_128_bits() {
    let binomial =
        (0..300u32).fold(BigUint::from(1u32), |product, i| product * (600 - i) / (i + 1));
    // The ranges make a bit set at once, after a while and never.
    for range in [301, 12_000, 1 << 30] {
        let count = Search::new(&Lattice { side: 300, range }).only_shortest().count().unwrap();
        assert_eq!(count.proved().unwrap(), binomial);
    }
}

#[test]
fn a_million_moves_deep_is_fine() {
    let line = from_fn(0u32, |&n| [n.saturating_sub(1), n + 1], |&n| n == 1_000_000);
    for strategy in [Strategy::DepthFirst, Strategy::BreadthFirst, Strategy::Restarts] {
        let solution =
            Search::new(&line).threads(2).strategy(strategy).any().unwrap().answer.unwrap();
        assert_eq!(solution.moves().len(), 1_000_000);
    }
    assert_eq!(Search::new(&line).threads(2).count().unwrap().proved().unwrap(), 1u32.into());
    assert_eq!(
        Search::new(&line).solutions().unwrap().next().unwrap().unwrap().states().count(),
        1_000_001
    );
}

#[test]
fn restarts_escape_a_bad_first_choice_and_still_prove_none() {
    let trap = Permutations::new(30, |placed, _| placed.len() < 29 || placed[0] != 0);
    assert!(Search::new(&trap).node_limit(1_000_000).any().unwrap().proved().unwrap().is_some());
    assert!(Search::new(&trap).node_limit(1_000_000).first().unwrap().proved().is_err());
    let none = Permutations::new(9, |placed, _| placed.len() < 8);
    assert!(Search::new(&none).threads(2).any().unwrap().proved().unwrap().is_none());
}

#[test]
fn a_region_without_goals_is_searched_only_once() {
    let clique = from_fn(0, |&n| (1..200).chain((n == 0).then_some(200)), |&n| n == 200);
    assert_eq!(
        Search::new(&clique).threads(2).node_limit(200_000).count().unwrap().proved().unwrap(),
        1u32.into()
    );
}

#[test]
fn a_state_changed_in_place_is_never_copied() {
    static COPIES: AtomicUsize = AtomicUsize::new(0);
    struct Height(u32);
    impl Clone for Height {
        fn clone(&self) -> Self {
            COPIES.fetch_add(1, Ordering::Relaxed);
            Self(self.0)
        }
    }
    struct Binary;
    impl Problem for Binary {
        type State = Height;
        type Move = bool;
        const IN_PLACE: bool = true;
        fn start(&self) -> Height {
            Height(0)
        }
        fn moves<'p>(&'p self, _: &Height) -> impl Iterator<Item = bool> + use<'p> {
            [false, true].into_iter()
        }
        fn apply(&self, height: &mut Height, _: &bool) -> bool {
            height.0 += 1;
            true
        }
        fn undo(&self, height: &mut Height, _: &bool) {
            height.0 -= 1;
        }
        fn is_goal(&self, height: &Height) -> bool {
            height.0 == 20
        }
    }
    assert_eq!(Search::new(&Binary).threads(2).count().unwrap().answer, (1u32 << 20).into());
    assert_eq!(COPIES.load(Ordering::Relaxed), 0);
}

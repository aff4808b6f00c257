//! Estimates from a table of exact costs in a smaller problem.
//!
//! Guarantee: no entry exceeds the least cost from any of its variants to a goal.
//! Invariant: when the sweep for a cost begins, every abstract state that is cheaper is settled,
//! and each of its predecessors is waiting in the plane for the cost of going through it.
//!
//! A sweep goes in index order, so that its reads and writes form a few streams through memory.

use crate::{Estimate, Patience};

const UNREACHED: u8 = u8::MAX;
const WORDS_BETWEEN_LOOKS_AT_THE_CLOCK: usize = 1 << 12;

/// A smaller problem that forgets part of each state, for a [`PatternDatabase`].
///
/// Each real move must have an abstract move that costs no more, unless it leaves the abstract
/// state as it is. If several abstractions split each move's cost between them, as when each pays
/// only for moving its own pieces, then the sum of their estimates is an estimate too.
///
/// An abstract state is an *entry* of the table and a *variant* of that entry. Variants tell apart
/// what matters to the moves but is not worth room in the table, such as the gap of a sliding
/// puzzle. Most abstractions have only the variant 0.
pub trait Abstraction {
    /// The most that a move costs. Building takes a bit for each state and each cost up to this.
    const MAX_COST: u8 = 1;

    /// A number that every entry is below. Some may be unused.
    fn entries(&self) -> usize;

    /// A number that every variant is below, from 1 to 64.
    fn variants(&self) -> usize {
        1
    }

    /// The entry and variant of each goal.
    fn goals(&self) -> impl Iterator<Item = (usize, usize)>;

    /// As a set of bits, `variant` and any others of `entry` that reach it at no cost.
    ///
    /// This is faster than giving those moves to [`predecessors`](Self::predecessors) one by one.
    fn free_variants(&self, _entry: usize, variant: usize) -> u64 {
        1 << variant
    }

    /// Shows `visit` the entry, variant and cost from which each move leads into `entry`, in one of
    /// the `variants` that [`free_variants`](Self::free_variants) gave.
    fn predecessors(&self, entry: usize, variants: u64, visit: impl FnMut(usize, usize, u8));
}

/// The least cost to a goal from each entry of an [`Abstraction`], in one byte each.
///
/// Build it in [`Weighted::prepare`](crate::Weighted::prepare) and keep it in a `OnceLock`.
///
/// ```
/// use statewalk::{Abstraction, Estimate, PatternDatabase};
///
/// /// A counter must reach 0 by adding 3 or 5 modulo 1000. This keeps only its last digit.
/// struct LastDigit;
///
/// impl Abstraction for LastDigit {
///     fn entries(&self) -> usize {
///         10
///     }
///     fn goals(&self) -> impl Iterator<Item = (usize, usize)> {
///         [(0, 0)].into_iter()
///     }
///     fn predecessors(&self, digit: usize, _: u64, mut visit: impl FnMut(usize, usize, u8)) {
///         for added in [3, 5] {
///             visit((digit + 10 - added) % 10, 0, 1);
///         }
///     }
/// }
///
/// let database = PatternDatabase::build(&LastDigit);
/// assert_eq!(database.estimate(421 % 10), Estimate::Bound(3u32));
/// ```
#[derive(Debug, Clone)]
pub struct PatternDatabase {
    costs: Vec<u8>,
}

impl PatternDatabase {
    /// Costs above this are stored as this.
    pub const MAX_COST: u8 = UNREACHED - 1;

    /// Builds the table, however long that takes.
    ///
    /// # Panics
    /// If the abstraction gives an entry, variant or cost beyond its own limits.
    pub fn build(abstraction: &impl Abstraction) -> Self {
        Sweeper::new(abstraction).finish(|| false).expect("nothing stops the build")
    }

    /// Like [`build`](Self::build), but gives up if there is no room or `patience` ends.
    pub fn build_within(abstraction: &impl Abstraction, patience: &Patience<'_>) -> Option<Self> {
        let has_room = patience.has_room(Self::bytes_to_build(abstraction));
        has_room.then(|| Sweeper::new(abstraction).finish(|| patience.is_over()))?
    }

    /// The memory that building takes, the table included.
    pub fn bytes_to_build<A: Abstraction>(abstraction: &A) -> usize {
        let planes = usize::from(A::MAX_COST) + 2;
        words_in_plane(abstraction).saturating_mul(8 * planes).saturating_add(abstraction.entries())
    }

    /// The least cost from any variant of `entry`, or `None` if none can reach a goal.
    #[inline(always)]
    pub fn cost(&self, entry: usize) -> Option<u8> {
        Some(self.costs[entry]).filter(|&cost| cost != UNREACHED)
    }

    /// [`cost`](Self::cost) in the form that [`Weighted::estimate`](crate::Weighted::estimate) returns.
    #[inline(always)]
    pub fn estimate<C: From<u8>>(&self, entry: usize) -> Estimate<C> {
        self.cost(entry).map_or(Estimate::DeadEnd, |cost| Estimate::Bound(cost.into()))
    }
}

fn words_in_plane(abstraction: &impl Abstraction) -> usize {
    abstraction.entries().saturating_mul(abstraction.variants().next_power_of_two()).div_ceil(64)
}

/// A state's number is its entry, followed by `variant_bits` for its variant. A plane has a bit for each.
struct Sweeper<'a, A> {
    abstraction: &'a A,
    variant_bits: u32,
    costs: Vec<u8>,
    settled: Vec<u64>,
    /// One plane for each cost from the present one on.
    waiting: Vec<Vec<u64>>,
    /// States reached by free moves, which may lie behind the sweep.
    free: Vec<usize>,
}

impl<'a, A: Abstraction> Sweeper<'a, A> {
    fn new(abstraction: &'a A) -> Self {
        assert!((1..=64).contains(&abstraction.variants()), "an entry has 1 to 64 variants");
        let plane = || vec![0; words_in_plane(abstraction)];
        Self {
            abstraction,
            variant_bits: abstraction.variants().next_power_of_two().ilog2(),
            costs: vec![UNREACHED; abstraction.entries()],
            settled: plane(),
            waiting: (0..=A::MAX_COST).map(|_| plane()).collect(),
            free: Vec::new(),
        }
    }

    fn finish(mut self, is_over: impl Fn() -> bool) -> Option<PatternDatabase> {
        for (entry, variant) in self.abstraction.goals() {
            let state = entry << self.variant_bits | variant;
            self.waiting[0][state / 64] |= 1 << (state % 64);
        }
        let (mut cost, mut idle_sweeps) = (0, 0);
        while idle_sweeps < self.waiting.len() {
            idle_sweeps = if self.sweep(cost, &is_over)? { 0 } else { idle_sweeps + 1 };
            self.waiting.rotate_left(1);
            cost = PatternDatabase::MAX_COST.min(cost + 1);
        }
        Some(PatternDatabase { costs: self.costs })
    }

    /// Settles the states of this cost, and says whether there were any.
    fn sweep(&mut self, cost: u8, is_over: impl Fn() -> bool) -> Option<bool> {
        let mut plane = std::mem::take(&mut self.waiting[0]);
        let (mut settled_any, mut free_moves) = (false, 0usize);
        for (word, waiting) in plane.iter_mut().enumerate() {
            if word.is_multiple_of(WORDS_BETWEEN_LOOKS_AT_THE_CLOCK) && is_over() {
                return None;
            }
            if *waiting == 0 {
                continue;
            }
            let waiting = std::mem::take(waiting);
            while let fresh @ 1.. = waiting & !self.settled[word] {
                settled_any = true;
                self.settle(word * 64 + fresh.trailing_zeros() as usize, cost);
                while let Some(state) = self.free.pop() {
                    if self.settled[state / 64] >> (state % 64) & 1 == 0 {
                        self.settle(state, cost);
                    }
                    free_moves += 1;
                    if free_moves.is_multiple_of(1 << 16) && is_over() {
                        return None;
                    }
                }
            }
        }
        self.waiting[0] = plane;
        Some(settled_any)
    }

    #[inline(always)]
    fn settle(&mut self, state: usize, cost: u8) {
        let bits = self.variant_bits;
        let (entry, variant) = (state >> bits, state & ((1 << bits) - 1));
        let variants = self.abstraction.free_variants(entry, variant) | 1 << variant;
        self.settled[state / 64] |= variants << ((entry << bits) % 64);
        self.costs[entry] = self.costs[entry].min(cost);
        self.abstraction.predecessors(
            entry,
            variants,
            #[inline(always)]
            |entry, variant, step| {
                debug_assert!(variant < self.abstraction.variants(), "no such variant");
                let state = entry << bits | variant;
                match step {
                    0 => self.free.push(state),
                    _ => self.waiting[usize::from(step)][state / 64] |= 1 << (state % 64),
                }
            },
        );
    }
}

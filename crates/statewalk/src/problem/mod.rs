//! How a user describes a state space.

mod bits;
mod closures;
mod cost;
pub mod dominance;
pub mod keys;
mod permutations;
mod weighted;
mod weighted_closures;
mod weighted_permutations;

use std::ops::ControlFlow;

pub use bits::Bits;
pub use closures::{FromFn, from_fn};
pub use cost::Cost;
pub(crate) use cost::Total;
use keys::Keys;
pub use permutations::{Arrangement, Permutations};
pub use weighted::{Estimate, Patience, Sense, Weighted};
pub use weighted_closures::{WeightedFromFn, weighted_from_fn};
pub use weighted_permutations::WeightedPermutations;

/// A state space: where it starts, how it moves on, and where it should end.
///
/// A *solution* is a sequence of moves from the start that repeats no state and ends at the first
/// goal it reaches. Four methods are required. The others offer something that makes a search
/// faster or possible at all; [`check`](crate::check) tries them for mistakes.
///
/// ```
/// use statewalk::{Problem, Search};
///
/// /// Climb to the top, one or two stairs at a time.
/// struct Stairs(u32);
///
/// impl Problem for Stairs {
///     type State = u32;
///     type Move = u32;
///
///     fn start(&self) -> u32 {
///         0
///     }
///     fn moves<'p>(&'p self, _: &u32) -> impl Iterator<Item = u32> + use<'p> {
///         1..3
///     }
///     fn apply(&self, height: &mut u32, stride: &u32) -> bool {
///         *height += stride;
///         *height <= self.0
///     }
///     fn is_goal(&self, height: &u32) -> bool {
///         *height == self.0
///     }
/// }
///
/// assert_eq!(Search::new(&Stairs(10)).count()?.proved()?, 89u32.into());
/// # Ok::<(), statewalk::Error>(())
/// ```
pub trait Problem {
    /// All that is needed to go on from a point of the search.
    type State: Clone;
    /// One step from a state to the next.
    type Move: Clone;

    /// Whether depth-first search changes one state and calls [`undo`](Self::undo), where it
    /// would otherwise copy the state for each move. It pays for states above a few dozen bytes.
    const IN_PLACE: bool = false;

    /// Whether [`count_in_bulk`](Self::count_in_bulk) is implemented.
    const COUNTS_IN_BULK: bool = false;

    /// The state that every solution starts from.
    fn start(&self) -> Self::State;

    /// The moves to try from `state`, the most promising first: an index range, a table of
    /// actions or any lazy iterator.
    ///
    /// The order may depend only on the moves that led to `state`, because threads name a move by
    /// its position. The iterator may borrow the problem but not the state. Counting is fastest
    /// when it is small and its `size_hint` says when it is spent.
    fn moves<'p>(&'p self, state: &Self::State)
    -> impl Iterator<Item = Self::Move> + use<'p, Self>;

    /// Makes a move, or returns `false` to refuse it, which is how a problem prunes.
    ///
    /// With [`IN_PLACE`](Self::IN_PLACE), a refusal must leave the state as it was.
    fn apply(&self, state: &mut Self::State, step: &Self::Move) -> bool;

    /// Whether a path that reaches `state` is a solution.
    fn is_goal(&self, state: &Self::State) -> bool;

    /// Takes back `step`, the latest accepted move. Required by [`IN_PLACE`](Self::IN_PLACE).
    fn undo(&self, _state: &mut Self::State, _step: &Self::Move) {
        panic!("a problem that sets IN_PLACE must implement undo")
    }

    /// How to recognize a state that was seen before; see [`keys`].
    ///
    /// Without keys the space is searched as a tree, so it must have no cycles.
    fn keys(&self) -> impl Keys<Self::State> {
        keys::none()
    }

    /// Keys that are also equal for states that are symmetric: their futures match move for move,
    /// in goals and costs too. Give them the key of a canonical form of the state.
    ///
    /// They serve to remember counts, and to merge states when one shortest or best solution is
    /// sought. Solutions still show the real states and moves. A tree may offer them for counting
    /// alone, by leaving out of the key whatever has no bearing on the future.
    fn canonical_keys(&self) -> impl Keys<Self::State> {
        self.keys()
    }

    /// What is known of how paths meet. It matters only for a problem with [`keys`](Self::keys).
    fn shape(&self) -> Shape {
        Shape::Cyclic
    }

    /// In an acyclic space, a number that every move increases, such as the items decided so far.
    /// It lets counts and the best solution be found layer by layer. States with equal keys have equal ranks.
    fn rank(&self, _state: &Self::State) -> Option<u64> {
        None
    }

    /// The problem run backward, for bidirectional search, if there is only one goal state: it
    /// starts there, has the same keys, and has each move reversed at the same cost.
    fn reversed(&self) -> Option<Self>
    where
        Self: Sized,
    {
        None
    }

    /// Whether all solutions have the same number of moves, so that any one is a shortest.
    fn has_fixed_length(&self) -> bool {
        false
    }

    /// Whether the problem knows without searching that no goal can be reached, as by parity.
    fn is_hopeless(&self) -> bool {
        false
    }

    /// Whether paths always go on through goals, as [`Options::past_goals`](crate::Options) asks.
    fn passes_goals(&self) -> bool {
        false
    }

    /// For how many symmetric moves `step` stands, or 0 if a sibling stands for it.
    ///
    /// Only counting uses this, and it may ignore it at any state. So at each state the weighted
    /// sum of the subtrees' counts must equal their plain sum.
    fn multiplicity(&self, _state: &Self::State, _step: &Self::Move) -> u32 {
        1
    }

    /// The moves for a restart: as complete as [`moves`](Self::moves), but varied by `seed`, which
    /// is fresh for each call.
    ///
    /// By default a few of the first moves are sometimes tried last. A problem that orders its
    /// moves by a heuristic does better to break the heuristic's ties by `seed`. It may also
    /// branch on another choice, as long as [`apply`](Self::apply) takes those moves.
    fn varied_moves<'p>(
        &'p self,
        state: &Self::State,
        seed: u64,
    ) -> impl Iterator<Item = Self::Move> + use<'p, Self> {
        let known = self.moves(state).size_hint().1.unwrap_or(8).clamp(1, 1 << 10);
        let postponed = if seed.is_multiple_of(2) { (seed >> 8) as usize % known } else { 0 };
        self.moves(state).skip(postponed).chain(self.moves(state).take(postponed))
    }

    /// A state as [`count_in_bulk`](Self::count_in_bulk) takes it: equally many words for each.
    /// With none, nothing is counted in bulk.
    fn bulk_words<'s>(&self, _state: &'s Self::State) -> &'s [u64] {
        &[]
    }

    /// For counting a tree faster than its moves can be listed, as compiled models do: appends the
    /// children of `parents` that are no goals to `inner`, in any order, and counts those that are.
    /// Both hold the [`bulk_words`](Self::bulk_words) of one state after another.
    ///
    /// `None` declines, such as when they do not fit in the capacity of `inner`.
    fn count_in_bulk(&self, _parents: &[u64], _inner: &mut Vec<u64>) -> Option<u64> {
        None
    }

    /// Shows `visit` the state after each accepted move, in move order, until it breaks.
    ///
    /// Breadth-first search calls only this. Override it if the states can be made faster than
    /// one [`apply`](Self::apply) at a time.
    #[inline(always)]
    fn successors(
        &self,
        state: &Self::State,
        mut visit: impl FnMut(&Self::State) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        for_each_child(
            self,
            state,
            #[inline(always)]
            |_, _, child| visit(child),
        )
    }
}

/// Shows `visit` each accepted move from `state`, after its position and before its result.
#[inline(always)]
pub(crate) fn for_each_child<P: Problem + ?Sized>(
    problem: &P,
    state: &P::State,
    mut visit: impl FnMut(usize, &P::Move, &P::State) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let mut child = state.clone();
    // Unlike a `for` loop, this lets the compiler unroll a fixed table of moves.
    problem.moves(state).enumerate().try_for_each(
        #[inline(always)]
        |(position, step)| {
            let accepted = problem.apply(&mut child, &step);
            if accepted {
                visit(position, &step, &child)?;
            }
            if !P::IN_PLACE {
                child.clone_from(state);
            } else if accepted {
                problem.undo(&mut child, &step);
            }
            ControlFlow::Continue(())
        },
    )
}

/// What a problem promises about how its paths meet.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    /// Each state is reached by one path only.
    Tree,
    /// Paths may meet, but none returns to one of its own states.
    Acyclic,
    /// No promise: moves may lead back.
    Cyclic,
}

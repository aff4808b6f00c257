//! Problems whose moves have costs or gains.

use std::ops::ControlFlow;
use std::time::Duration;

use super::dominance::{self, Dominance};
use super::{Cost, Problem, for_each_child};
use crate::runtime::Watch;

/// A problem whose solutions can be better or worse. [`Search::best`](crate::Search::best) needs it.
///
/// Only [`cost`](Self::cost) is required. A good [`estimate`](Self::estimate) saves more time than
/// anything else.
///
/// ```
/// use statewalk::{Estimate, Objective, Problem, Search, Weighted};
///
/// /// Pay an amount with the least weight of coins.
/// struct Change(u32);
///
/// impl Problem for Change {
///     /// The amount still to pay.
///     type State = u32;
///     /// A coin's value and weight.
///     type Move = (u32, u32);
///
///     fn start(&self) -> u32 {
///         self.0
///     }
///     fn moves<'p>(&'p self, &due: &u32) -> impl Iterator<Item = (u32, u32)> + use<'p> {
///         [(4, 5), (3, 4), (1, 3)].into_iter().filter(move |&(value, _)| value <= due)
///     }
///     fn apply(&self, due: &mut u32, (value, _): &(u32, u32)) -> bool {
///         *due -= value;
///         true
///     }
///     fn is_goal(&self, due: &u32) -> bool {
///         *due == 0
///     }
/// }
///
/// impl Weighted for Change {
///     type Cost = u32;
///
///     fn cost(&self, _: &u32, &(_, weight): &(u32, u32)) -> u32 {
///         weight
///     }
///     fn estimate(&self, due: &u32) -> Estimate<u32> {
///         Estimate::Bound(due * 5 / 4)
///     }
/// }
///
/// let best = Search::new(&Change(10)).best()?;
/// assert_eq!(best.objective, Some(Objective::Whole(13)));
/// assert_eq!(best.proved()?.unwrap().moves(), [(4, 5), (3, 4), (3, 4)]);
/// # Ok::<(), statewalk::Error>(())
/// ```
pub trait Weighted: Problem {
    /// An integer type, or `f64`.
    type Cost: Cost;

    /// What `step` from `state` costs or gains. It is also asked of moves that are then refused.
    fn cost(&self, state: &Self::State, step: &Self::Move) -> Self::Cost;

    /// Whether the total is to be least or most.
    fn sense(&self) -> Sense {
        Sense::LeastCost
    }

    /// What is known of the rest of the way from `state` to a goal. It need not be consistent.
    fn estimate(&self, _state: &Self::State) -> Estimate<Self::Cost> {
        Estimate::Unknown
    }

    /// Whether every move costs 1, so that the estimate serves for the shortest solutions too.
    fn has_unit_costs(&self) -> bool {
        false
    }

    /// Whether paths seldom meet, so that IDA* without a table of states beats storing them.
    fn repeats_are_rare(&self) -> bool {
        false
    }

    /// When one state is sure to be at least as good as another; see [`dominance`].
    fn dominance(&self) -> impl Dominance<Self::State> {
        dominance::none()
    }

    /// Does slow work that estimates need, such as building tables, before the best is sought.
    ///
    /// It should end when `patience` does, and leave the estimates valid, if weaker.
    fn prepare(&self, _patience: &Patience<'_>) {}

    /// The moves of a good solution, found by a heuristic, for the search to beat.
    fn starting_solution(&self, _patience: &Patience<'_>) -> Option<Vec<Self::Move>> {
        None
    }

    /// Is told of each state that the bound cuts off, as recordings need. By default it costs nothing.
    #[doc(hidden)]
    #[inline(always)]
    fn note_cut(&self, _state: &Self::State) {}

    /// Shows `visit` each accepted move's position among [`moves`](Problem::moves), the state after
    /// it and its cost, until it breaks. Searches that store states call only this.
    #[inline(always)]
    fn costed_successors(
        &self,
        state: &Self::State,
        mut visit: impl FnMut(usize, &Self::State, Self::Cost) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        for_each_child(
            self,
            state,
            #[inline(always)]
            |position, step, child| visit(position, child, self.cost(state, step)),
        )
    }
}

/// Which way is better.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Sense {
    /// The least total. A negative cost is an error.
    LeastCost,
    /// The greatest total. Gains may have either sign.
    MostGain,
}

/// What is known of the rest of the way from a state to a goal.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Estimate<C> {
    /// Nothing.
    Unknown,
    /// No way on costs less than this or, with [`Sense::MostGain`], gains more.
    Bound(C),
    /// No goal can be reached.
    DeadEnd,
}

/// Tells slow work inside a problem when the search's time is up or it has been cancelled.
pub struct Patience<'a> {
    pub(crate) watch: &'a Watch,
    pub(crate) minds_time: bool,
}

impl Patience<'_> {
    /// Whether the work should end now. It reads the clock.
    pub fn is_over(&self) -> bool {
        if self.minds_time { self.watch.is_out_of_time() } else { self.watch.is_cancelled() }
    }

    /// What is left of the time limit, if there is one.
    pub fn time_left(&self) -> Option<Duration> {
        self.watch.time_left().filter(|_| self.minds_time)
    }

    /// Whether this many more bytes would be within the memory limit.
    pub fn has_room(&self, bytes: usize) -> bool {
        self.watch.has_room(bytes)
    }
}

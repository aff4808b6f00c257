//! A problem with costs, made of closures.

use std::hash::Hash;
use std::ops::ControlFlow;

use super::keys::{self, Keys};
use super::{Cost, Estimate, Problem, Weighted};

/// Makes a problem from a start, a function that lists the next states with their costs, and a
/// goal test.
///
/// Each state is its own key, and a move is the state that it leads to and its cost.
///
/// ```
/// use statewalk::{Objective, Search, weighted_from_fn};
///
/// // Adding 1 costs 2, and doubling costs 3.
/// let problem = weighted_from_fn(1, |&n| [(n + 1, 2), (n * 2, 3)], |&n| n == 10)
///     .with_estimate(|&n| if n == 10 { 0 } else { 2 });
/// let best = Search::new(&problem).best()?;
/// assert_eq!(best.objective, Some(Objective::Whole(10)));
/// assert!(best.proved()?.unwrap().states().eq([1, 2, 4, 5, 10]));
/// # Ok::<(), statewalk::Error>(())
/// ```
pub fn weighted_from_fn<S, C, N, I, G>(
    start: S,
    next: N,
    is_goal: G,
) -> WeightedFromFn<S, N, G, fn(&S) -> C>
where
    S: Hash + Eq + Clone + Send + Sync,
    C: Cost,
    N: Fn(&S) -> I,
    I: IntoIterator<Item = (S, C)>,
    G: Fn(&S) -> bool,
{
    WeightedFromFn { start, next, is_goal, estimate: None }
}

/// The problem that [`weighted_from_fn`] makes.
#[derive(Debug, Clone)]
pub struct WeightedFromFn<S, N, G, E> {
    start: S,
    next: N,
    is_goal: G,
    estimate: Option<E>,
}

impl<S, C, N, G> WeightedFromFn<S, N, G, fn(&S) -> C> {
    /// Adds an estimate, which must never exceed the least cost from a state to a goal.
    pub fn with_estimate<E: Fn(&S) -> C>(self, estimate: E) -> WeightedFromFn<S, N, G, E> {
        let Self { start, next, is_goal, .. } = self;
        WeightedFromFn { start, next, is_goal, estimate: Some(estimate) }
    }
}

impl<S, C, N, I, G, E> Problem for WeightedFromFn<S, N, G, E>
where
    S: Hash + Eq + Clone + Send + Sync,
    C: Cost,
    N: Fn(&S) -> I,
    I: IntoIterator<Item = (S, C)>,
    G: Fn(&S) -> bool,
{
    type State = S;
    type Move = (S, C);

    fn start(&self) -> S {
        self.start.clone()
    }

    fn moves<'p>(&'p self, state: &S) -> impl Iterator<Item = (S, C)> + use<'p, S, C, N, I, G, E> {
        (self.next)(state).into_iter()
    }

    fn apply(&self, state: &mut S, (next, _): &(S, C)) -> bool {
        state.clone_from(next);
        true
    }

    fn is_goal(&self, state: &S) -> bool {
        (self.is_goal)(state)
    }

    fn keys(&self) -> impl Keys<S> {
        keys::whole()
    }
}

impl<S, C, N, I, G, E> Weighted for WeightedFromFn<S, N, G, E>
where
    S: Hash + Eq + Clone + Send + Sync,
    C: Cost,
    N: Fn(&S) -> I,
    I: IntoIterator<Item = (S, C)>,
    G: Fn(&S) -> bool,
    E: Fn(&S) -> C,
{
    type Cost = C;

    fn cost(&self, _: &S, &(_, cost): &(S, C)) -> C {
        cost
    }

    #[inline(always)]
    fn estimate(&self, state: &S) -> Estimate<C> {
        self.estimate.as_ref().map_or(Estimate::Unknown, |bound| Estimate::Bound(bound(state)))
    }

    #[inline(always)]
    fn costed_successors(
        &self,
        state: &S,
        mut visit: impl FnMut(usize, &S, C) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.moves(state).enumerate().try_for_each(
            #[inline(always)]
            |(position, (child, cost))| visit(position, &child, cost),
        )
    }
}

//! Permutation trees with costs or gains.

use super::{Arrangement, Cost, Estimate, Permutations, Problem, Sense, Weighted};

/// [`Permutations`] in which placing an item has a cost or a gain.
///
/// ```
/// use statewalk::{Permutations, Search};
///
/// // Give each worker a job, so that the hours add up to the least.
/// let hours = [[9, 2, 7], [6, 4, 3], [5, 8, 1]];
/// let jobs = Permutations::new(3, |_, _| true)
///     .with_cost(|placed, job| hours[placed.len()][job])
///     .with_estimate(|placed| 3 - placed.len() as i32);
/// assert_eq!(Search::new(&jobs).best()?.proved()?.unwrap().moves(), [1, 0, 2]);
/// # Ok::<(), statewalk::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct WeightedPermutations<A, F, E> {
    orders: Permutations<A>,
    sense: Sense,
    cost: F,
    estimate: Option<E>,
}

/// The type of the estimate until one is given.
type NoEstimate<C> = fn(&[usize]) -> C;

impl<A> Permutations<A> {
    /// Seeks the least total of `cost(placed, item)`, which is also asked of refused items.
    pub fn with_cost<C: Cost, F: Fn(&[usize], usize) -> C>(
        self,
        cost: F,
    ) -> WeightedPermutations<A, F, NoEstimate<C>> {
        WeightedPermutations { orders: self, sense: Sense::LeastCost, cost, estimate: None }
    }

    /// Seeks the greatest total of `gain(placed, item)`, which is also asked of refused items.
    pub fn with_gain<C: Cost, F: Fn(&[usize], usize) -> C>(
        self,
        gain: F,
    ) -> WeightedPermutations<A, F, NoEstimate<C>> {
        WeightedPermutations { sense: Sense::MostGain, ..self.with_cost(gain) }
    }
}

impl<A, F, C> WeightedPermutations<A, F, NoEstimate<C>> {
    /// Adds `estimate(placed)`. The items still to place must never cost less, or gain more.
    pub fn with_estimate<E: Fn(&[usize]) -> C>(self, estimate: E) -> WeightedPermutations<A, F, E> {
        let Self { orders, sense, cost, .. } = self;
        WeightedPermutations { orders, sense, cost, estimate: Some(estimate) }
    }
}

impl<A: Fn(&[usize], usize) -> bool, F, E> Problem for WeightedPermutations<A, F, E> {
    type State = Arrangement;
    type Move = usize;
    const IN_PLACE: bool = true;

    fn start(&self) -> Arrangement {
        self.orders.start()
    }

    #[inline]
    fn moves<'p>(&'p self, state: &Arrangement) -> impl Iterator<Item = usize> + use<'p, A, F, E> {
        self.orders.moves(state)
    }

    #[inline]
    fn apply(&self, state: &mut Arrangement, item: &usize) -> bool {
        self.orders.apply(state, item)
    }

    #[inline]
    fn undo(&self, state: &mut Arrangement, item: &usize) {
        self.orders.undo(state, item);
    }

    fn is_goal(&self, state: &Arrangement) -> bool {
        self.orders.is_goal(state)
    }

    fn has_fixed_length(&self) -> bool {
        true
    }
}

impl<A, C, F, E> Weighted for WeightedPermutations<A, F, E>
where
    A: Fn(&[usize], usize) -> bool,
    C: Cost,
    F: Fn(&[usize], usize) -> C,
    E: Fn(&[usize]) -> C,
{
    type Cost = C;

    #[inline]
    fn cost(&self, state: &Arrangement, &item: &usize) -> C {
        (self.cost)(state.items(), item)
    }

    #[inline]
    fn sense(&self) -> Sense {
        self.sense
    }

    #[inline]
    fn estimate(&self, state: &Arrangement) -> Estimate<C> {
        let bound = |estimate: &E| Estimate::Bound(estimate(state.items()));
        self.estimate.as_ref().map_or(Estimate::Unknown, bound)
    }
}

//! A problem made of closures.

use std::hash::Hash;
use std::ops::ControlFlow;

use super::keys::{self, Keys};
use super::{Problem, Shape};

/// Makes a problem from a start, a function that lists the next states, and a goal test.
///
/// Each state is its own key, and a move is the state that it leads to.
///
/// ```
/// use statewalk::{Search, from_fn};
///
/// let problem = from_fn(1, |&n| [n + 1, n * 2], |&n| n == 10);
/// let solution = Search::new(&problem).shortest()?.proved()?.unwrap();
/// assert_eq!(solution.moves(), [2, 4, 5, 10]);
/// # Ok::<(), statewalk::Error>(())
/// ```
pub fn from_fn<S, N, I, G>(start: S, next: N, is_goal: G) -> FromFn<S, N, G>
where
    S: Hash + Eq + Clone + Send + Sync,
    N: Fn(&S) -> I,
    I: IntoIterator<Item = S>,
    G: Fn(&S) -> bool,
{
    FromFn { start, next, is_goal, shape: Shape::Cyclic, rank: None }
}

/// The problem that [`from_fn`] makes.
#[derive(Debug, Clone)]
pub struct FromFn<S, N, G> {
    start: S,
    next: N,
    is_goal: G,
    shape: Shape,
    rank: Option<fn(&S) -> u64>,
}

/// Promises that make counting much faster. A false one makes it wrong; [`check`](crate::check) tries them.
impl<S, N, G> FromFn<S, N, G> {
    /// Promises that each state is reached by one path only, so that none need be remembered.
    #[must_use]
    pub fn into_tree(self) -> Self {
        Self { shape: Shape::Tree, ..self }
    }

    /// Promises that every move increases `rank`; see [`Problem::rank`].
    #[must_use]
    pub fn ranked_by(self, rank: fn(&S) -> u64) -> Self {
        Self { shape: Shape::Acyclic, rank: Some(rank), ..self }
    }
}

impl<S, N, I, G> Problem for FromFn<S, N, G>
where
    S: Hash + Eq + Clone + Send + Sync,
    N: Fn(&S) -> I,
    I: IntoIterator<Item = S>,
    G: Fn(&S) -> bool,
{
    type State = S;
    type Move = S;

    fn start(&self) -> S {
        self.start.clone()
    }

    fn moves<'p>(&'p self, state: &S) -> impl Iterator<Item = S> + use<'p, S, N, I, G> {
        (self.next)(state).into_iter()
    }

    fn apply(&self, state: &mut S, next: &S) -> bool {
        state.clone_from(next);
        true
    }

    fn is_goal(&self, state: &S) -> bool {
        (self.is_goal)(state)
    }

    fn keys(&self) -> impl Keys<S> {
        keys::whole()
    }

    fn shape(&self) -> Shape {
        self.shape
    }

    #[inline(always)]
    fn rank(&self, state: &S) -> Option<u64> {
        self.rank.map(|rank| rank(state))
    }

    #[inline(always)]
    fn successors(
        &self,
        state: &S,
        mut visit: impl FnMut(&S) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        (self.next)(state).into_iter().try_for_each(
            #[inline(always)]
            |child| visit(&child),
        )
    }
}

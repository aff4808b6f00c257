//! A problem made of closures.

use std::hash::Hash;
use std::ops::ControlFlow;

use super::Problem;
use super::keys::{self, Keys};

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
    FromFn { start, next, is_goal }
}

/// The problem that [`from_fn`] makes.
#[derive(Debug, Clone)]
pub struct FromFn<S, N, G> {
    start: S,
    next: N,
    is_goal: G,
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

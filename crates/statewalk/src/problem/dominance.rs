//! Ways to say that one state is at least as good as another, for
//! [`Weighted::dominance`](crate::Weighted::dominance).
//!
//! States are compared within a *group*, by their *resources*. The promise is that a state with no
//! less of any resource can finish at least as well. If it has also cost no more so far, the other
//! is dropped. That is done only when one best solution is asked for.

use std::hash::Hash;

/// Gives each state of type `S` its group and resources. [`by`] makes the usual one.
pub trait Dominance<S>: Sync {
    /// All of a state that is not a resource.
    type Group: Hash + Eq + Clone + Send + Sync;

    /// How many resources a state has. With none, there is no dominance.
    fn resource_count(&self) -> usize;

    /// The group of `state`.
    fn group(&self, state: &S) -> Self::Group;

    /// How much `state` has of the resource at `index`. More is better.
    fn resource(&self, state: &S, index: usize) -> i64;
}

/// No state is known to be as good as another.
pub fn none<S>() -> impl Dominance<S> {
    by(|_| (), |_| [])
}

/// Compares states of equal `group` by their `resources`, of which more is better.
pub fn by<S, G, const N: usize>(
    group: impl Fn(&S) -> G + Sync,
    resources: impl Fn(&S) -> [i64; N] + Sync,
) -> impl Dominance<S>
where
    G: Hash + Eq + Clone + Send + Sync,
{
    By::<_, _, N> { group, resources }
}

struct By<F, R, const N: usize> {
    group: F,
    resources: R,
}

impl<S, G, F, R, const N: usize> Dominance<S> for By<F, R, N>
where
    G: Hash + Eq + Clone + Send + Sync,
    F: Fn(&S) -> G + Sync,
    R: Fn(&S) -> [i64; N] + Sync,
{
    type Group = G;

    #[inline(always)]
    fn resource_count(&self) -> usize {
        N
    }

    #[inline(always)]
    fn group(&self, state: &S) -> G {
        (self.group)(state)
    }

    #[inline(always)]
    fn resource(&self, state: &S, index: usize) -> i64 {
        (self.resources)(state)[index]
    }
}

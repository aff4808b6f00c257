//! Ways to recognize a state that was seen before, for [`Problem::keys`](crate::Problem::keys).
//!
//! | Function | The key | Stored in |
//! |---|---|---|
//! | [`whole`] | the state itself | a hash set |
//! | [`by`] | any value made from the state | a hash set |
//! | [`dense`], [`grid`] | one or two small numbers | a bit set |
//!
//! A key is *complete* when states with equal keys have equal futures. If it only names what a
//! path must not visit twice, such as the current cell of a tour, mark it [`Keys::path_only`].

use std::borrow::Cow;
use std::hash::Hash;

/// Gives each state of type `S` its key. The functions of this module make the usual ones.
pub trait Keys<S>: Sync + Sized {
    /// What is stored for a state.
    type Key: Hash + Eq + Clone + Send + Sync;

    /// False only for [`none`], so that no code for keys is generated.
    const PRESENT: bool = true;

    /// Whether [`range`](Self::range) and [`index`](Self::index) are implemented.
    const DENSE: bool = false;

    /// The key of `state`.
    fn key<'s>(&self, state: &'s S) -> Cow<'s, Self::Key>;

    /// For dense keys, a number that every [`index`](Self::index) is below.
    fn range(&self) -> Option<u64> {
        None
    }

    /// The number of a dense key. Called only if the keys are [`DENSE`](Self::DENSE).
    fn index(_key: &Self::Key) -> u64 {
        unreachable!("dense keys must implement index")
    }

    /// Whether states with equal keys have equal futures.
    fn is_complete(&self) -> bool {
        Self::PRESENT
    }

    /// Uses these keys only to keep a path from crossing itself, never to merge states.
    fn path_only(self) -> impl Keys<S, Key = Self::Key> {
        PathOnly(self)
    }
}

pub(crate) fn dense_range<S, K: Keys<S>>(keys: &K) -> Option<u64> {
    keys.range().filter(|_| K::DENSE)
}

/// No keys: every path is taken to lead to a new state.
pub fn none<S>() -> impl Keys<S> {
    NoKeys
}

/// The state is its own key.
pub fn whole<S: Hash + Eq + Clone + Send + Sync>() -> impl Keys<S, Key = S> {
    Whole
}

/// The key is what `key` makes of the state. A small `Copy` value is fastest.
pub fn by<S, K>(key: impl Fn(&S) -> K + Sync) -> impl Keys<S, Key = K>
where
    K: Hash + Eq + Clone + Send + Sync,
{
    By(key)
}

/// The key is a number below `range`.
///
/// A search keeps one bit for each number where that is cheaper than hashing, so a range that is
/// huge or mostly unused does no harm.
pub fn dense<S>(range: u64, index: impl Fn(&S) -> u64 + Sync) -> impl Keys<S, Key = u64> {
    Dense { range, index }
}

/// The key is a cell `[x, y]` of a grid whose size is `[width, height]`.
pub fn grid<S>(size: [u32; 2], cell: impl Fn(&S) -> [u32; 2] + Sync) -> impl Keys<S, Key = u64> {
    let [width, height] = size.map(u64::from);
    dense(width * height, move |state| {
        let [x, y] = cell(state).map(u64::from);
        assert!(x < width, "column {x} is outside a grid {width} wide");
        y * width + x
    })
}

struct NoKeys;

impl<S> Keys<S> for NoKeys {
    type Key = ();
    const PRESENT: bool = false;

    fn key<'s>(&self, _: &'s S) -> Cow<'s, ()> {
        Cow::Owned(())
    }
}

struct Whole;

impl<S: Hash + Eq + Clone + Send + Sync> Keys<S> for Whole {
    type Key = S;

    #[inline(always)]
    fn key<'s>(&self, state: &'s S) -> Cow<'s, S> {
        Cow::Borrowed(state)
    }
}

struct By<F>(F);

impl<S, K: Hash + Eq + Clone + Send + Sync, F: Fn(&S) -> K + Sync> Keys<S> for By<F> {
    type Key = K;

    #[inline(always)]
    fn key<'s>(&self, state: &'s S) -> Cow<'s, K> {
        Cow::Owned((self.0)(state))
    }
}

struct Dense<F> {
    range: u64,
    index: F,
}

impl<S, F: Fn(&S) -> u64 + Sync> Keys<S> for Dense<F> {
    type Key = u64;
    const DENSE: bool = true;

    #[inline(always)]
    fn key<'s>(&self, state: &'s S) -> Cow<'s, u64> {
        Cow::Owned((self.index)(state))
    }

    fn range(&self) -> Option<u64> {
        Some(self.range)
    }

    #[inline(always)]
    fn index(key: &u64) -> u64 {
        *key
    }
}

struct PathOnly<K>(K);

impl<S, K: Keys<S>> Keys<S> for PathOnly<K> {
    type Key = K::Key;
    const PRESENT: bool = K::PRESENT;
    const DENSE: bool = K::DENSE;

    #[inline(always)]
    fn key<'s>(&self, state: &'s S) -> Cow<'s, K::Key> {
        self.0.key(state)
    }

    fn range(&self) -> Option<u64> {
        self.0.range()
    }

    #[inline(always)]
    fn index(key: &K::Key) -> u64 {
        K::index(key)
    }

    fn is_complete(&self) -> bool {
        false
    }
}

//! Any problem behind one type: its states, moves and keys are kept, and known by their numbers.

use std::cell::RefCell;
use std::hash::Hash;
use std::marker::PhantomData;

use indexmap::IndexSet;

use crate::Patience;
use crate::dominance::Dominance;
use crate::engine::Costs;
use crate::erased::{Describe, name_of};
use crate::keys::Keys;
use crate::plan::Offers;
use crate::problem::Total;

/// The numbers of a state and of what it is compared by.
#[derive(Debug, Clone, Copy)]
pub(super) struct Numbers {
    pub state: u32,
    pub key: u32,
    pub canonical_key: u32,
    pub group: u32,
}

/// The methods of [`Problem`](crate::Problem) and [`Costs`], on numbers.
pub(super) trait Numbered {
    fn offers(&self) -> Offers;
    fn passes_goals(&self) -> bool;
    fn is_hopeless(&self) -> bool;
    fn start(&self) -> Numbers;
    /// With a seed, the varied moves.
    fn moves(&self, state: u32, seed: Option<u64>) -> Box<dyn Iterator<Item = u32> + '_>;
    fn apply(&self, state: u32, step: u32) -> Option<Numbers>;
    fn is_goal(&self, state: u32) -> bool;
    fn rank(&self, state: u32) -> Option<u64>;
    fn multiplicity(&self, state: u32, step: u32) -> u32;
    fn price(&self, state: u32, step: u32) -> f64;
    /// Minus infinity if nothing is known.
    fn bound(&self, state: u32) -> Option<f64>;
    fn resource_count(&self) -> usize;
    fn resources(&self, state: u32) -> Vec<i64>;
    fn prepare(&self, patience: &Patience<'_>) -> Option<Vec<u32>>;
    fn name(&self, step: u32) -> String;
    fn json(&self, state: u32) -> Option<String>;
}

pub(super) struct Numbering<
    'p,
    P: Describe,
    W,
    K: Keys<P::State>,
    C: Keys<P::State>,
    D: Dominance<P::State>,
> {
    problem: &'p P,
    states: RefCell<Vec<P::State>>,
    moves: RefCell<Vec<P::Move>>,
    keys: (K, RefCell<IndexSet<K::Key>>),
    canonical_keys: (C, RefCell<IndexSet<C::Key>>),
    dominance: (D, RefCell<IndexSet<D::Group>>),
    costs: PhantomData<W>,
}

fn number_in<T: Hash + Eq>(set: &RefCell<IndexSet<T>>, item: T) -> u32 {
    set.borrow_mut().insert_full(item).0 as u32
}

fn keep<T>(list: &RefCell<Vec<T>>, item: T) -> u32 {
    list.borrow_mut().push(item);
    list.borrow().len() as u32 - 1
}

impl<'p, P: Describe, W, K: Keys<P::State>, C: Keys<P::State>, D: Dominance<P::State>>
    Numbering<'p, P, W, K, C, D>
{
    pub fn new(problem: &'p P, keys: K, canonical_keys: C, dominance: D) -> Self {
        Self {
            problem,
            states: RefCell::default(),
            moves: RefCell::default(),
            keys: (keys, RefCell::default()),
            canonical_keys: (canonical_keys, RefCell::default()),
            dominance: (dominance, RefCell::default()),
            costs: PhantomData,
        }
    }

    fn number(&self, state: P::State) -> Numbers {
        let key = number_in(&self.keys.1, self.keys.0.key(&state).into_owned());
        let canonical_key = self.canonical_keys.0.key(&state).into_owned();
        let canonical_key = number_in(&self.canonical_keys.1, canonical_key);
        let group = number_in(&self.dominance.1, self.dominance.0.group(&state));
        let state = keep(&self.states, state);
        Numbers {
            state,
            key: if K::PRESENT { key } else { state },
            canonical_key: if C::PRESENT { canonical_key } else { state },
            group,
        }
    }

    fn at<T>(&self, state: u32, read: impl FnOnce(&P::State) -> T) -> T {
        read(&self.states.borrow()[state as usize])
    }

    fn along<T>(&self, state: u32, step: u32, read: impl FnOnce(&P::State, &P::Move) -> T) -> T {
        self.at(state, |state| read(state, &self.moves.borrow()[step as usize]))
    }
}

impl<P: Describe, W: Costs<P>, K: Keys<P::State>, C: Keys<P::State>, D: Dominance<P::State>>
    Numbered for Numbering<'_, P, W, K, C, D>
{
    fn offers(&self) -> Offers {
        Offers::of(self.problem, W::terms(self.problem))
    }

    fn passes_goals(&self) -> bool {
        self.problem.passes_goals()
    }

    fn is_hopeless(&self) -> bool {
        self.problem.is_hopeless()
    }

    fn start(&self) -> Numbers {
        self.number(self.problem.start())
    }

    fn moves(&self, state: u32, seed: Option<u64>) -> Box<dyn Iterator<Item = u32> + '_> {
        let (state, keep) = (&self.states.borrow()[state as usize], |step| keep(&self.moves, step));
        match seed {
            Some(seed) => Box::new(self.problem.varied_moves(state, seed).map(keep)),
            None => Box::new(self.problem.moves(state).map(keep)),
        }
    }

    fn apply(&self, state: u32, step: u32) -> Option<Numbers> {
        let mut child = self.at(state, Clone::clone);
        let is_accepted = self.problem.apply(&mut child, &self.moves.borrow()[step as usize]);
        is_accepted.then(|| self.number(child))
    }

    fn is_goal(&self, state: u32) -> bool {
        self.at(state, |state| self.problem.is_goal(state))
    }

    fn rank(&self, state: u32) -> Option<u64> {
        self.at(state, |state| self.problem.rank(state))
    }

    fn multiplicity(&self, state: u32, step: u32) -> u32 {
        self.along(state, step, |state, step| self.problem.multiplicity(state, step))
    }

    fn price(&self, state: u32, step: u32) -> f64 {
        self.along(state, step, |state, step| W::price(self.problem, state, step).to_f64())
    }

    fn bound(&self, state: u32) -> Option<f64> {
        let bound = self.at(state, |state| W::bound(self.problem, state))?;
        Some(if bound == Total::LEAST { f64::NEG_INFINITY } else { bound.to_f64() })
    }

    fn resource_count(&self) -> usize {
        self.dominance.0.resource_count()
    }

    fn resources(&self, state: u32) -> Vec<i64> {
        let resource = |index| self.at(state, |state| self.dominance.0.resource(state, index));
        (0..self.resource_count()).map(resource).collect()
    }

    fn prepare(&self, patience: &Patience<'_>) -> Option<Vec<u32>> {
        let moves = W::prepare(self.problem, patience)?;
        Some(moves.into_iter().map(|step| keep(&self.moves, step)).collect())
    }

    fn name(&self, step: u32) -> String {
        name_of(self.problem, &self.moves.borrow()[step as usize])
    }

    fn json(&self, state: u32) -> Option<String> {
        self.at(state, |state| serde_json::to_string(&self.problem.state(state)?).ok())
    }
}

//! A compiled model as an ordinary problem.

mod describe;
mod fault;
mod guess;
mod landmark;
mod moves;
mod packed;
mod plain;
mod solver;

use std::borrow::Cow;
use std::marker::PhantomData;

pub(crate) use fault::explain;
use guess::WrongGuess;
pub(crate) use guess::guess_rank;
pub(crate) use landmark::Landmark;
use moves::Moves;
pub(crate) use packed::Packed;
pub(crate) use plain::Plain;
pub(crate) use solver::{ModelSolver, WithSpace, with_space};
use statewalk::dominance::Dominance;
use statewalk::keys::Keys;
use statewalk::{Estimate, Problem, Sense, Shape, Weighted};

use crate::Model;
use crate::deadline::Deadline;
use crate::layout::{Field, low_bits};
use crate::model::Parts;
use crate::native::{BULK_PARENTS, Compiled, Trouble};
use crate::program::Prefer;
use crate::rank::Rank;

/// States of up to this many bits serve as dense keys.
pub(crate) const DENSE_BITS: usize = 40;

pub(crate) struct Space<S> {
    pub model: Model,
    deadline: Deadline,
    /// The variables with `prefer`.
    preferred: Vec<(Field, Prefer)>,
    /// A rank that is not proved, and so is checked for every move.
    pub guess: Option<Rank>,
    state: PhantomData<fn() -> S>,
}

impl<S: Packed> Space<S> {
    pub fn new(model: Model, deadline: Deadline) -> Self {
        let variables = model.0.layout.fields.iter().zip(&model.0.program.variables);
        let preferred = variables
            .filter_map(|(field, variable)| Some((field.clone(), variable.prefer?)))
            .collect();
        Self { model, deadline, preferred, guess: None, state: PhantomData }
    }

    #[inline(always)]
    fn parts(&self) -> &Parts {
        &self.model.0
    }

    #[inline(always)]
    fn compiled(&self) -> &Compiled {
        &self.model.0.compiled
    }

    /// The result of compiled code on `state`. Trouble ends the search.
    #[inline(always)]
    fn or_fail<T>(&self, state: &S, result: Result<T, Trouble>) -> T {
        result.unwrap_or_else(|trouble| fault::raise(trouble, state.words(), &self.deadline))
    }

    #[inline(always)]
    fn fill(&self, state: &S, skip: usize, moves: &mut Vec<S::Move>) {
        self.or_fail(state, state.moves(self.compiled(), skip, moves, &self.deadline));
        if let Some(guess) = &self.guess {
            check_guess(guess, state, moves);
        }
    }

    #[inline(always)]
    fn ranking(&self) -> Option<&Rank> {
        self.compiled().lowered.rank.as_ref().or(self.guess.as_ref())
    }
}

#[inline(never)]
fn check_guess<S: Packed>(guess: &Rank, state: &S, moves: &[S::Move]) {
    let (before, mut child) = (guess.of(state.words()), state.clone());
    for step in moves {
        child.change(step);
        if guess.of(child.words()) <= before {
            statewalk::fail(WrongGuess);
        }
        // A narrow state is replaced whole by the next move.
        child.change(step);
    }
}

impl<S: Packed> Problem for Space<S> {
    type State = S;
    type Move = S::Move;
    const IN_PLACE: bool = S::IS_WIDE;
    const COUNTS_IN_BULK: bool = true;

    fn start(&self) -> S {
        S::new(&self.parts().start)
    }

    #[inline(always)]
    fn moves<'p>(&'p self, state: &S) -> impl Iterator<Item = S::Move> + use<'p, S> {
        Moves::new(self, state)
    }

    #[inline(always)]
    fn apply(&self, state: &mut S, step: &S::Move) -> bool {
        state.change(step);
        true
    }

    #[inline(always)]
    fn undo(&self, state: &mut S, step: &S::Move) {
        state.change(step);
    }

    #[inline(always)]
    fn is_goal(&self, state: &S) -> bool {
        self.parts().landmark.is_in(state.words())
            && self.or_fail(state, self.compiled().is_goal(state.words(), &self.deadline))
    }

    fn keys(&self) -> impl Keys<S> {
        StateKeys(Some(self.parts().layout.bits).filter(|&bits| bits <= DENSE_BITS))
    }

    fn shape(&self) -> Shape {
        if self.ranking().is_some() { Shape::Acyclic } else { Shape::Cyclic }
    }

    #[inline(always)]
    fn rank(&self, state: &S) -> Option<u64> {
        Some(self.ranking()?.of(state.words()))
    }

    fn is_hopeless(&self) -> bool {
        !self.parts().has_legal_start
    }

    #[inline(always)]
    fn bulk_words<'s>(&self, state: &'s S) -> &'s [u64] {
        let is_offered = self.compiled().lowered.bulk_count.is_some();
        &state.words()[..if is_offered { self.parts().layout.words } else { 0 }]
    }

    /// After trouble the engine goes through these states one by one, and meets it again. A guess
    /// needs no check here, since a count that comes to an end has met no cycle.
    fn count_in_bulk(&self, parents: &[u64], inner: &mut Vec<u64>) -> Option<u64> {
        parents
            .chunks(BULK_PARENTS * self.parts().layout.words)
            .map(|parents| self.compiled().count_children(parents, inner, &self.deadline).ok()?)
            .sum()
    }
}

impl<S: Packed> Weighted for Space<S> {
    type Cost = i64;

    #[inline(always)]
    fn cost(&self, _: &S, step: &S::Move) -> i64 {
        S::price(step)
    }

    #[inline(always)]
    fn sense(&self) -> Sense {
        self.parts().sense()
    }

    #[inline(always)]
    fn estimate(&self, state: &S) -> Estimate<i64> {
        self.or_fail(state, self.compiled().estimate(state.words(), &self.deadline))
            .map_or(Estimate::Unknown, Estimate::Bound)
    }

    fn has_unit_costs(&self) -> bool {
        self.compiled().lowered.has_unit_costs
    }

    fn dominance(&self) -> impl Dominance<S> {
        Preferences(&self.preferred)
    }
}

/// A state is its own key. With its number of bits, if that is small.
struct StateKeys(Option<usize>);

impl<S: Packed> Keys<S> for StateKeys {
    type Key = S;
    const DENSE: bool = size_of::<S>() == 8;

    #[inline(always)]
    fn key<'s>(&self, state: &'s S) -> Cow<'s, S> {
        Cow::Borrowed(state)
    }

    fn range(&self) -> Option<u64> {
        self.0.map(|bits| 1 << bits)
    }

    #[inline(always)]
    fn index(state: &S) -> u64 {
        state.words()[0]
    }
}

struct Preferences<'a>(&'a [(Field, Prefer)]);

impl<S: Packed> Dominance<S> for Preferences<'_> {
    type Group = S;

    #[inline(always)]
    fn resource_count(&self) -> usize {
        self.0.len()
    }

    #[inline(always)]
    fn group(&self, state: &S) -> S {
        let mut others = state.clone();
        self.0.iter().for_each(|(field, _)| {
            others.words_mut()[field.word] &= !(low_bits(field.stride) << field.shift)
        });
        others
    }

    #[inline(always)]
    fn resource(&self, state: &S, index: usize) -> i64 {
        let (field, prefer) = &self.0[index];
        let amount = i64::MIN.wrapping_add_unsigned(field.raw(state.words(), 0));
        if *prefer == Prefer::High { amount } else { !amount }
    }
}

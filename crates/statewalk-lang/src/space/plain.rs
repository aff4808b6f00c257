//! A model as one slow problem for every form of state, for the short searches that examine it.

use std::cell::Cell;
use std::fmt;

use statewalk::keys::{self, Keys};
use statewalk::{Estimate, Problem, Sense, Weighted};

use super::{Packed, Space, WithSpace, fault, with_space};
use crate::Model;
use crate::deadline::Deadline;
use crate::lower::Naming;
use crate::native::Trouble;

/// Only this many moves of a state are looked at.
const MOST_MOVES: usize = 1 << 18;

pub(crate) struct Plain<'a> {
    model: &'a Model,
    deadline: Deadline,
    /// If present it is the only goal, and other faulty states have no moves.
    target: Option<&'a [u64]>,
    /// For each family, whether a move of it has been made.
    pub fired: Vec<Cell<bool>>,
    pub has_skipped_moves: Cell<bool>,
}

#[derive(Clone)]
pub(crate) struct Step<'a> {
    model: &'a Model,
    child: Box<[u64]>,
    price: i64,
    label: u64,
}

/// The move's name.
impl fmt::Debug for Step<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut name = String::new();
        self.model.0.write_move(self.label, &mut name)?;
        f.write_str(&name)
    }
}

impl<'a> Plain<'a> {
    pub fn new(model: &'a Model, deadline: Deadline, target: Option<&'a [u64]>) -> Self {
        let fired = vec![Cell::new(false); model.0.program.moves.len()];
        Self { model, deadline, target, fired, has_skipped_moves: Cell::new(false) }
    }

    fn steps(&self, state: &[u64]) -> Result<Vec<Step<'a>>, Trouble> {
        let steps = with_space(self.model, self.deadline.clone(), Expand(self.model, state))?;
        self.has_skipped_moves.update(|before| before || steps.len() >= MOST_MOVES / state.len());
        steps.iter().for_each(|step| {
            self.fired[Naming::family(&self.model.0.compiled.lowered.namings, step.label)].set(true)
        });
        Ok(steps)
    }

    /// The states after each move, or none at a goal.
    pub fn children_before_goal(&self, state: &[u64]) -> Result<Vec<Box<[u64]>>, Trouble> {
        if self.model.0.compiled.is_goal(state, &self.deadline)? {
            return Ok(Vec::new());
        }
        Ok(self.steps(state)?.into_iter().map(|step| step.child).collect())
    }

    fn or_fail<T>(&self, state: &[u64], result: Result<T, Trouble>) -> T {
        result.unwrap_or_else(|trouble| fault::raise(trouble, state, &self.deadline))
    }
}

struct Expand<'a, 's>(&'a Model, &'s [u64]);

impl<'a> WithSpace for Expand<'a, '_> {
    type Output = Result<Vec<Step<'a>>, Trouble>;

    fn run<S: Packed>(self, space: Space<S>) -> Self::Output {
        let (Self(model, words), mut moves) = (self, Vec::new());
        let state = S::new(words);
        while moves.len() == moves.capacity() && moves.len() < MOST_MOVES {
            moves.reserve(16 + 3 * moves.len());
            state.moves(space.compiled(), 0, &mut moves, &space.deadline)?;
        }
        let step = |step: &S::Move| {
            let mut child = state.clone();
            child.change(step);
            Step {
                model,
                child: child.words()[..words.len()].into(),
                price: S::price(step),
                label: S::label(step),
            }
        };
        Ok(moves.iter().take(MOST_MOVES / words.len()).map(step).collect())
    }
}

impl<'a> Problem for Plain<'a> {
    type State = Box<[u64]>;
    type Move = Step<'a>;

    fn start(&self) -> Box<[u64]> {
        self.model.0.start.as_slice().into()
    }

    fn moves<'p>(&'p self, state: &Box<[u64]>) -> impl Iterator<Item = Step<'a>> + use<'p, 'a> {
        match self.steps(state) {
            Err(Trouble::Fault) if self.target.is_some() => Vec::new().into_iter(),
            steps => self.or_fail(state, steps).into_iter(),
        }
    }

    fn apply(&self, state: &mut Box<[u64]>, step: &Step<'a>) -> bool {
        state.clone_from(&step.child);
        true
    }

    fn is_goal(&self, state: &Box<[u64]>) -> bool {
        match self.target {
            Some(target) => target.starts_with(state),
            None => self.or_fail(state, self.model.0.compiled.is_goal(state, &self.deadline)),
        }
    }

    fn keys(&self) -> impl Keys<Box<[u64]>> {
        keys::whole()
    }
}

impl Weighted for Plain<'_> {
    type Cost = i64;

    fn cost(&self, _: &Box<[u64]>, step: &Self::Move) -> i64 {
        step.price
    }

    fn sense(&self) -> Sense {
        self.model.0.sense()
    }

    fn estimate(&self, state: &Box<[u64]>) -> Estimate<i64> {
        self.or_fail(state, self.model.0.compiled.estimate(state, &self.deadline))
            .map_or(Estimate::Unknown, Estimate::Bound)
    }
}

//! Tries a problem for the mistakes that would make a search's answers wrong without any error.

mod estimates;

use std::fmt::{self, Debug};

use fastrand::Rng;

use crate::error::catch;
use crate::keys::{Keys, dense_range};
use crate::plan::{Offers, Space, Terms};
use crate::{Error, Problem, Shape};
pub use estimates::check_estimates;

/// The moves that all the random walks together may try.
const EFFORT: usize = 100_000;
const MAX_WALK: usize = 300;
/// Only this many moves of a state are looked at, since there may be no end to them.
const MAX_MOVES: usize = 500;

/// A mistake in a problem, and how to reach it.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{kind}, after the moves [{}]", moves.join(", "))]
pub struct Flaw {
    /// What is wrong.
    pub kind: FlawKind,
    /// The moves from the start that show it, as their `Debug` text.
    pub moves: Vec<String>,
}

impl Flaw {
    /// The flaw, if any, that a trial met after `moves`. A fault of the problem is one too.
    fn from_outcome(
        outcome: Result<Result<(), FlawKind>, Error>,
        moves: &[impl Debug],
    ) -> Result<(), Self> {
        let outcome = outcome.unwrap_or_else(|fault| Err(FlawKind::Fault(fault.to_string())));
        let texts = || moves.iter().map(|step| format!("{step:?}")).collect();
        outcome.map_err(|kind| Self { kind, moves: texts() })
    }
}

/// The mistakes that [`check`] and [`check_estimates`] find.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum FlawKind {
    /// Undoing the last move does not give the state before it.
    UndoDiffers,
    /// The last move was refused, but changed the state in place.
    RefusalChanges,
    /// The same path gives different moves, or the same moves in another order.
    UnstableMoves,
    /// The last move returns to a state of the path, though the problem is said to have no cycles.
    Cycle,
    /// A dense key is not below its range.
    KeyOutOfRange,
    /// A way on from this state costs less than its estimate, or gains more.
    EstimateBeaten,
    /// This state is said to be a dead end, but a goal can be reached from it.
    FalseDeadEnd,
    /// The problem panicked or failed, with this message.
    Fault(String),
}

impl fmt::Display for FlawKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::UndoDiffers => "undo does not restore the state",
            Self::RefusalChanges => "a refused move changes the state",
            Self::UnstableMoves => "the order of the moves is not stable",
            Self::Cycle => {
                "a path returns to one of its states, so the problem needs keys and a cyclic shape"
            }
            Self::KeyOutOfRange => "a dense key is outside its range",
            Self::EstimateBeaten => "a solution does better than the estimate allows",
            Self::FalseDeadEnd => "a goal can be reached from a state that is called a dead end",
            Self::Fault(message) => message,
        })
    }
}

/// Looks for a [`Flaw`] along seeded random walks from the start. Finding none proves nothing.
///
/// ```
/// let problem = statewalk::Permutations::new(5, |placed, item| item != placed.len());
/// assert_eq!(statewalk::check(&problem), Ok(()));
/// ```
pub fn check<P: Problem<State: PartialEq, Move: PartialEq + Debug>>(
    problem: &P,
) -> Result<(), Flaw> {
    let (mut random, mut effort, mut moves) = (Rng::with_seed(0), 0, Vec::new());
    while effort < EFFORT {
        moves.clear();
        effort += 10;
        let walked = catch(|| walk(problem, problem.keys(), &mut random, &mut effort, &mut moves));
        Flaw::from_outcome(walked, &moves)?;
    }
    Ok(())
}

/// One random walk. After a flaw, `moves` leads to it.
fn walk<P: Problem<State: PartialEq, Move: PartialEq>, K: Keys<P::State>>(
    problem: &P,
    keys: K,
    random: &mut Rng,
    effort: &mut usize,
    moves: &mut Vec<P::Move>,
) -> Result<(), FlawKind> {
    let space = Offers::of(problem, Terms::UNIT).space;
    let forbids_cycles = space == Space::Tree || problem.shape() == Shape::Acyclic;
    // The twin takes the same moves but tries no others, as a thread that is given a job does.
    let (mut state, mut twin) = (problem.start(), problem.start());
    let mut path = Vec::new();
    while moves.len() < MAX_WALK && *effort < EFFORT {
        if dense_range(&keys).is_some_and(|range| K::index(&keys.key(&state)) >= range) {
            return Err(FlawKind::KeyOutOfRange);
        }
        if problem.is_goal(&state) && !problem.passes_goals() {
            break;
        }
        let options: Vec<_> = problem.moves(&state).take(MAX_MOVES).collect();
        if !problem.moves(&twin).take(MAX_MOVES).eq(options.iter().cloned()) {
            return Err(FlawKind::UnstableMoves);
        }
        *effort += options.len();
        path.push(state.clone());
        let repeats = |child: &P::State| {
            path.iter().any(|seen| {
                if space == Space::Tree { seen == child } else { keys.key(seen) == keys.key(child) }
            })
        };
        let mut onward = Vec::new();
        for step in options {
            moves.push(step.clone());
            match try_move(problem, &mut state, &step)?.map(|child| repeats(&child)) {
                Some(true) if forbids_cycles => return Err(FlawKind::Cycle),
                Some(false) => onward.push(step),
                _ => (),
            }
            moves.pop();
        }
        let Some(step) = random.choice(onward) else { break };
        moves.push(step.clone());
        if !(problem.apply(&mut state, &step) && problem.apply(&mut twin, &step)) {
            return Err(FlawKind::UnstableMoves);
        }
    }
    Ok(())
}

/// The state after `step`, made the way that depth-first search makes it.
fn try_move<P: Problem<State: PartialEq>>(
    problem: &P,
    state: &mut P::State,
    step: &P::Move,
) -> Result<Option<P::State>, FlawKind> {
    let mut copy = state.clone();
    if !P::IN_PLACE {
        return Ok(problem.apply(&mut copy, step).then_some(copy));
    }
    if !problem.apply(state, step) {
        return if *state == copy { Ok(None) } else { Err(FlawKind::RefusalChanges) };
    }
    let child = state.clone();
    problem.undo(state, step);
    if *state == copy { Ok(Some(child)) } else { Err(FlawKind::UndoDiffers) }
}

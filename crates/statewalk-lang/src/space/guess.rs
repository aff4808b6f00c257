//! Guesses a rank from random walks, for a large model in which the compiler could prove none.
//!
//! A guess is never trusted. A search that uses it checks every move that it makes, and begins again
//! without it if one does not increase it.

use std::time::Duration;

use statewalk::{Options, Problem};

use super::Plain;
use crate::Model;
use crate::deadline::Deadline;
use crate::rank::Rank;

/// With no more bits in a state, or paths than this in sight, it is cheap enough to look for cycles.
const FEW_BITS: usize = 24;
const FEW_PATHS: f64 = 1e5;
/// The walks end after this many children.
const CHILDREN: usize = 1 << 12;
/// For a larger state, guessing would take long.
const MOST_WORDS: usize = 256;
const MOST_VARIABLES: usize = 64;
/// Only very slow moves take longer, and then there is no guess.
const PATIENCE: Duration = Duration::from_millis(300);

/// A search met a move that does not increase the guessed rank.
#[derive(Debug, thiserror::Error)]
#[error("the guessed rank is wrong")]
pub(super) struct WrongGuess;

/// A measure that no move has decreased yet, and for each move whether it increased it.
struct Candidate {
    rank: Rank,
    advances: Vec<bool>,
}

/// A rank that all the moves of some random walks increase, if they include one of each family.
pub(crate) fn guess_rank(model: &Model, options: &Options) -> Option<Rank> {
    let (parts, layout) = (&model.0, &model.0.layout);
    let has_fit_size = layout.bits > FEW_BITS
        && layout.words <= MOST_WORDS
        && layout.fields.len() <= MOST_VARIABLES;
    if parts.compiled.lowered.rank.is_some() || !has_fit_size || !parts.has_legal_start {
        return None;
    }
    let time_limit = Some(options.time_limit.map_or(PATIENCE, |limit| limit.min(PATIENCE)));
    let deadline = Deadline::new(&Options { time_limit, ..options.clone() });
    let plain = Plain::new(model, deadline.clone(), None);
    let measures = |variable| {
        let sizes = [true, false].map(|grows| Rank::size(layout, variable, grows));
        [Rank::change(layout, variable, &parts.start)].into_iter().chain(sizes)
    };
    let mut candidates: Vec<_> = (0..layout.fields.len())
        .filter(|&variable| Rank::suits(&layout.fields[variable]))
        .flat_map(measures)
        .map(|rank| Candidate { rank, advances: Vec::new() })
        .collect();

    let (mut state, mut random) = (plain.start(), fastrand::Rng::with_seed(0));
    let (mut paths, mut is_large, mut moves) = (1.0, false, 0);
    while moves < CHILDREN {
        deadline.passed().is_none().then_some(())?;
        let mut children = plain.children_before_goal(&state).ok()?;
        if children.is_empty() {
            (*state != *parts.start).then_some(())?;
            (state, paths) = (plain.start(), 1.0);
            continue;
        }
        candidates.retain_mut(|candidate| candidate.survives(&state, &children));
        for made in moves..moves + children.len() {
            candidates.iter().any(|candidate| candidate.advances[made]).then_some(())?;
        }
        (moves, paths) = (moves + children.len(), paths * children.len() as f64);
        is_large |= paths > FEW_PATHS;
        state = children.swap_remove(random.usize(..children.len()));
    }
    (is_large && plain.fired.iter().all(|fired| fired.get())).then_some(())?;
    cover(candidates, moves)
}

impl Candidate {
    fn survives(&mut self, parent: &[u64], children: &[Box<[u64]>]) -> bool {
        let before = self.rank.of(parent);
        children.iter().map(|child| self.rank.of(child)).all(|after| {
            self.advances.push(after > before);
            after >= before
        })
    }
}

/// The sum of a few candidates, of which one or another advances with each of the `moves`.
fn cover(mut candidates: Vec<Candidate>, moves: usize) -> Option<Rank> {
    let (mut open, mut chosen): (Vec<_>, _) = ((0..moves).collect(), Vec::new());
    while !open.is_empty() {
        let missed =
            |at: &usize| open.iter().filter(|&&made| !candidates[*at].advances[made]).count();
        let best = candidates.remove((0..candidates.len()).min_by_key(missed)?);
        open.retain(|&made| !best.advances[made]);
        chosen.push(best.rank);
    }
    Some(Rank::sum(chosen))
}

//! Holds a problem's estimates against real solutions.
//!
//! Guarantee: a flaw is reported only with a solution that disproves the estimate.

use std::fmt::Debug;

use fastrand::Rng;

use super::{Flaw, FlawKind, MAX_MOVES, MAX_WALK};
use crate::engine::{Costs, Declared};
use crate::error::catch;
use crate::keys::Keys;
use crate::problem::Total;
use crate::{Estimate, Patience, Problem, Search, Sense, Shape, Weighted};

const SAMPLES: usize = 100;
/// The moves that the search from one sampled state may try.
const NODES: u64 = 5000;

/// Looks for an estimate that a solution beats, or a dead end that is none.
///
/// It makes a short search from each of some random states, and tests every state of the solution
/// that it finds. Finding no flaw proves nothing. Run [`check`](crate::check) first.
///
/// ```
/// use statewalk::{FlawKind, check_estimates, weighted_from_fn};
///
/// let countdown = weighted_from_fn(9, |&n| [(n - 1, 1), (n / 2, 1)], |&n| n == 0);
/// let flaw = check_estimates(&countdown.with_estimate(|&n| n)).unwrap_err();
/// assert_eq!(flaw.kind, FlawKind::EstimateBeaten);
/// ```
pub fn check_estimates<P: Weighted<Move: Debug>>(problem: &P) -> Result<(), Flaw> {
    let mut random = Rng::with_seed(0);
    for sample in 0..SAMPLES {
        let mut moves = Vec::new();
        // An estimate leads the search to far goals, but also hides the solutions that beat it.
        let is_guided = sample % 2 == 1;
        let tested = catch(|| {
            let path = sample_path(problem, &mut random, &mut moves);
            let rest = Rest { problem, path, is_guided };
            let search = Search::new(&rest).node_limit(NODES);
            let found = match search.best() {
                Ok(best) if best.answer.is_none() => search.any(),
                best => best,
            };
            let found = found.map_err(|fault| FlawKind::Fault(fault.to_string()))?.answer;
            let Some(solution) = found else { return Ok(()) };
            moves.extend_from_slice(solution.moves());
            test_solution(problem, &mut moves)
        });
        Flaw::from_outcome(tested, &moves)?;
    }
    Ok(())
}

/// The states of a random path, cut at a random point.
fn sample_path<P: Problem>(
    problem: &P,
    random: &mut Rng,
    moves: &mut Vec<P::Move>,
) -> Vec<P::State> {
    let mut path = vec![problem.start()];
    while let Some(state) = path.last().filter(|state| {
        moves.len() < MAX_WALK && (problem.passes_goals() || !problem.is_goal(state))
    }) {
        let mut options: Vec<_> = problem.moves(state).take(MAX_MOVES).collect();
        random.shuffle(&mut options);
        let onward = options.into_iter().find_map(|step| {
            let mut child = state.clone();
            let is_legal = problem.apply(&mut child, &step);
            (is_legal && !is_among(&problem.keys(), &child, &path)).then_some((step, child))
        });
        let Some((step, child)) = onward else { break };
        moves.push(step);
        path.push(child);
    }
    moves.truncate(random.usize(..path.len()));
    path.truncate(moves.len() + 1);
    path
}

fn is_among<S, K: Keys<S>>(keys: &K, state: &S, path: &[S]) -> bool {
    K::PRESENT && path.iter().any(|earlier| keys.key(earlier) == keys.key(state))
}

/// After a flaw, `moves` leads only as far as the state whose estimate is wrong.
fn test_solution<P: Weighted>(problem: &P, moves: &mut Vec<P::Move>) -> Result<(), FlawKind> {
    let (mut state, mut spent) = (problem.start(), Total::ZERO);
    let mut outlooks = vec![Declared::outlook(problem, spent, &state)];
    for step in moves.iter() {
        spent = Declared::pay(problem, spent, Declared::price(problem, &state, step));
        problem.apply(&mut state, step);
        outlooks.push(Declared::outlook(problem, spent, &state));
    }
    for (depth, outlook) in outlooks.into_iter().enumerate() {
        if outlook.is_none_or(|outlook| outlook >= spent.above_ties()) {
            moves.truncate(depth);
            return Err(outlook.map_or(FlawKind::FalseDeadEnd, |_| FlawKind::EstimateBeaten));
        }
    }
    Ok(())
}

/// The ways to finish a path without crossing it.
struct Rest<'a, P: Problem> {
    problem: &'a P,
    /// The states of the path, which is not empty.
    path: Vec<P::State>,
    is_guided: bool,
}

impl<'a, P: Problem> Problem for Rest<'a, P> {
    type State = P::State;
    type Move = P::Move;

    fn start(&self) -> P::State {
        self.path[self.path.len() - 1].clone()
    }

    fn moves<'p>(&'p self, state: &P::State) -> impl Iterator<Item = P::Move> + use<'p, 'a, P> {
        self.problem.moves(state)
    }

    fn apply(&self, state: &mut P::State, step: &P::Move) -> bool {
        self.problem.apply(state, step) && !is_among(&self.problem.keys(), state, &self.path)
    }

    fn is_goal(&self, state: &P::State) -> bool {
        self.problem.is_goal(state)
    }

    fn keys(&self) -> impl Keys<P::State> {
        self.problem.keys()
    }

    fn shape(&self) -> Shape {
        self.problem.shape()
    }

    fn passes_goals(&self) -> bool {
        self.problem.passes_goals()
    }
}

impl<P: Weighted> Weighted for Rest<'_, P> {
    type Cost = P::Cost;

    fn cost(&self, state: &P::State, step: &P::Move) -> P::Cost {
        self.problem.cost(state, step)
    }

    fn sense(&self) -> Sense {
        self.problem.sense()
    }

    fn estimate(&self, state: &P::State) -> Estimate<P::Cost> {
        if self.is_guided { self.problem.estimate(state) } else { Estimate::Unknown }
    }

    fn prepare(&self, patience: &Patience<'_>) {
        self.problem.prepare(patience);
    }
}

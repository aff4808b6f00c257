//! Counts a subtree by advancing many frames in step.
//!
//! Plain backtracking on small states spends most of its time on mispredicted branches: is there
//! another move, has the child any? Counting needs no order, so this kernel advances a few
//! hundred frames by one move each and keeps the survivors without branching.
//!
//! Precondition: the space is searched as a tree, with no depth limit.
//!
//! It cannot pause or be split, so it takes one subtree at a time and gives up on one that proves
//! too large. The main loop then goes a level deeper and offers the subtrees there.

use std::mem::needs_drop;

use crate::Problem;
use crate::runtime::with_best_instructions;
use crate::store::Pusher;

const LANES: usize = 128;
/// With fewer lanes than this, as in a wide and shallow tree, each makes many moves in a round.
const FEW_LANES: usize = 4;
/// The parents that are counted in bulk at once fill about this many words, to stay in the cache.
const BULK_WORDS: usize = 512;

pub(super) struct Subtree {
    pub solutions: u64,
    pub nodes: u64,
}

pub(super) struct Lockstep<'p, P: Problem, F, I> {
    problem: &'p P,
    moves_from: F,
    past_goals: bool,
    /// The frames being advanced, those that come of them, and those that wait.
    lanes: Vec<(P::State, I)>,
    next: Vec<(P::State, I)>,
    stack: Vec<(P::State, I)>,
    /// The stack and the parents of a problem that counts in bulk.
    bulk: [Vec<u64>; 2],
    /// The most parents for one count in bulk. It falls if their children do not fit.
    bulk_parents: usize,
    /// Subtrees at this depth and below are thought to be small enough.
    from_depth: usize,
    /// The recent mean size of the subtrees counted.
    usual_nodes: u64,
    /// The nodes that may still be wasted on subtrees that prove too large.
    credit: i64,
    /// The debt that is allowed. It does not shrink with the slices, which are small while it is owed.
    overdraft: i64,
}

impl<'p, P: Problem, F: Fn(&P::State) -> I + Copy, I: Iterator<Item = P::Move>>
    Lockstep<'p, P, F, I>
{
    pub const SUITS: bool = P::COUNTS_IN_BULK
        || !P::IN_PLACE
            && !needs_drop::<(P::State, I)>()
            && matches!(size_of::<(P::State, I)>(), 1..=64);

    pub fn new(problem: &'p P, moves_from: F, past_goals: bool) -> Self {
        let (lanes, next, stack) = Default::default();
        // The first levels are left to the main loop, which uses their symmetry.
        Self {
            problem,
            moves_from,
            past_goals,
            lanes,
            next,
            stack,
            bulk: Default::default(),
            bulk_parents: 2 * LANES,
            from_depth: 2,
            usual_nodes: 0,
            credit: 0,
            overdraft: 0,
        }
    }

    /// Credits the kernel for `nodes` of useful work.
    pub fn earn(&mut self, nodes: u64) {
        self.credit += (nodes / 16) as i64;
    }

    /// Counts the solutions below `state`, if it looks worth trying and takes at most `most_nodes`.
    #[inline(always)]
    pub fn try_count(
        &mut self,
        state: &P::State,
        depth: usize,
        most_nodes: u64,
    ) -> Option<Subtree> {
        let may_try = depth >= self.from_depth && self.credit >= -self.overdraft;
        if may_try { self.attempt(state, depth, most_nodes) } else { None }
    }

    #[inline(never)]
    fn attempt(&mut self, state: &P::State, depth: usize, most_nodes: u64) -> Option<Subtree> {
        let subtree = if P::COUNTS_IN_BULK {
            self.count_in_bulk(state, most_nodes)
        } else {
            self.count(state, most_nodes)
        };
        match &subtree {
            // It is left from before the last step up, and says nothing of the depth reached since.
            Some(_) if depth > self.from_depth => (),
            Some(subtree) => {
                self.usual_nodes = (63 * self.usual_nodes + subtree.nodes) / 64;
                if self.usual_nodes < most_nodes / 128 && self.from_depth > 2 {
                    (self.from_depth, self.usual_nodes) = (self.from_depth - 1, most_nodes / 64);
                }
            }
            None => {
                self.credit -= most_nodes as i64;
                self.overdraft = self.overdraft.max(4 * most_nodes as i64);
                (self.from_depth, self.usual_nodes) = (depth + 1, most_nodes / 8);
            }
        }
        subtree
    }

    fn count_in_bulk(&mut self, root: &P::State, most_nodes: u64) -> Option<Subtree> {
        let ([stack, parents], root) = (&mut self.bulk, self.problem.bulk_words(root));
        let width = root.len();
        self.bulk_parents = BULK_WORDS.checked_div(width)?.clamp(1, self.bulk_parents);
        let mut total = Subtree { solutions: 0, nodes: 0 };
        stack.clear();
        stack.extend_from_slice(root);
        while !stack.is_empty() {
            if total.nodes > most_nodes || self.past_goals {
                return None;
            }
            let waiting = stack.len().saturating_sub(width * self.bulk_parents);
            parents.clear();
            parents.extend_from_slice(&stack[waiting..]);
            stack.truncate(waiting);
            stack.reserve(64 * BULK_WORDS);
            let Some(solutions) = self.problem.count_in_bulk(parents, stack) else {
                if parents.len() == width {
                    return None;
                }
                self.bulk_parents = (parents.len() / width).div_ceil(4);
                stack.truncate(waiting);
                stack.extend_from_slice(parents);
                continue;
            };
            total.solutions += solutions;
            total.nodes += solutions + ((stack.len() - waiting) / width) as u64;
        }
        Some(total)
    }

    fn count(&mut self, root: &P::State, most_nodes: u64) -> Option<Subtree> {
        let Self { problem, moves_from, past_goals, lanes, next, stack, .. } = self;
        let mut total = Subtree { solutions: 0, nodes: 0 };
        lanes.clear();
        stack.clear();
        lanes.push((root.clone(), moves_from(root)));
        while !lanes.is_empty() {
            if total.nodes > most_nodes {
                return None;
            }
            let round = with_best_instructions(
                #[inline(always)]
                || match lanes.len() {
                    ..FEW_LANES => {
                        advance::<LANES, _, _>(*problem, *moves_from, *past_goals, lanes, next)
                    }
                    _ => advance::<1, _, _>(*problem, *moves_from, *past_goals, lanes, next),
                },
            );
            total.solutions += round.solutions;
            total.nodes += round.nodes;
            std::mem::swap(lanes, next);
            if lanes.len() > 2 * LANES {
                stack.extend(lanes.drain(LANES..));
            } else if lanes.len() < LANES / 2 {
                lanes.extend(stack.drain(stack.len().saturating_sub(LANES)..));
            }
        }
        Some(total)
    }
}

/// Makes `MOVES` moves in each lane, and puts the frames that have moves left into `next`.
#[inline(always)]
fn advance<const MOVES: usize, P: Problem, I: Iterator<Item = P::Move>>(
    problem: &P,
    moves_from: impl Fn(&P::State) -> I,
    past_goals: bool,
    lanes: &mut Vec<(P::State, I)>,
    next: &mut Vec<(P::State, I)>,
) -> Subtree {
    let may_go_on = |moves: &I| moves.size_hint().1 != Some(0);
    let (mut solutions, mut nodes) = (0, 0);
    let mut next = Pusher::new(next, (MOVES + 1) * lanes.len());
    let mut take = std::convert::identity(
        #[inline(always)]
        |mut child: P::State, step: P::Move, next: &mut Pusher<'_, (P::State, I)>| {
            nodes += 1;
            if !problem.apply(&mut child, &step) {
                return;
            }
            if problem.is_goal(&child) {
                solutions += 1;
                if !past_goals {
                    return;
                }
            }
            let moves = moves_from(&child);
            next.push_if(may_go_on(&moves), || (child, moves));
        },
    );
    let mut frames = std::mem::take(lanes);
    'lanes: for (state, mut moves) in frames.drain(..) {
        for _ in 1..MOVES {
            let Some(step) = moves.next() else { continue 'lanes };
            take(state.clone(), step, &mut next);
        }
        let Some(step) = moves.next() else { continue };
        let child = state.clone();
        next.push_if(may_go_on(&moves), || (state, moves));
        take(child, step, &mut next);
    }
    *lanes = frames;
    Subtree { solutions, nodes }
}

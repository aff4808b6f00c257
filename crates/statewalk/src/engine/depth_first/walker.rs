//! The depth-first loop.
//!
//! Guarantee: within its job it offers the policy every path that the [`Rules`] allow, once and in
//! move order. It does not recurse, and it can pause before any move.
//!
//! Precondition: move order depends on the path alone, since jobs name moves by position.
//!
//! Invariant: `frames[d]` holds the move taken at depth `d` and the moves left there, `top` holds
//! the moves left at the current state, and nothing is left at depths below `floor`.

use std::iter;

use super::jobs::{Job, Step, Worker};
use super::marks::{Marks, Visit};
use super::policy::Policy;
use super::states::States;
use crate::engine::Run;
use crate::keys::Keys;
use crate::plan::Repeats;
use crate::runtime::Slice;
use crate::store::BitSet;
use crate::{Problem, fail};

/// Which paths count.
#[derive(Debug, Clone, Copy)]
pub(in crate::engine) struct Rules {
    pub repeats: Repeats,
    pub max_depth: usize,
    pub past_goals: bool,
    /// The largest range of dense keys to give a bit set.
    pub max_bits: u64,
}

impl Rules {
    pub fn new<P: Problem>(run: &Run<'_, P>, wants_one: bool) -> Self {
        let affordable =
            run.options.memory_limit.map_or(u64::MAX, |bytes| (bytes / run.crew.size()) as u64);
        Self {
            repeats: run.offers.repeats(wants_one, run.options.distinct),
            max_depth: run.max_depth(),
            past_goals: run.options.past_goals,
            max_bits: BitSet::CHEAP_RANGE.min(affordable),
        }
    }
}

/// The moves left at one state: those at positions `next..end`.
struct Cursor<I, C> {
    moves: I,
    next: usize,
    end: usize,
    carried: C,
}

impl<I: Iterator, C> Cursor<I, C> {
    #[inline(always)]
    fn new(moves: I, carried: C) -> Self {
        Self { moves, next: 0, end: usize::MAX, carried }
    }

    #[inline(always)]
    fn next_move(&mut self) -> Option<I::Item> {
        if self.next >= self.end {
            return None;
        }
        self.next += 1;
        self.moves.next()
    }

    /// Gives up the later half of what is left, or all of it if its size is unknown.
    fn split(&mut self) -> Option<std::ops::Range<usize>> {
        let end = self.end;
        let left = self.moves.size_hint().1.map_or(1, |most| most.min(end - self.next));
        self.end = self.next + left / 2;
        (left > 1 || (self.next < end && self.moves.next().is_some())).then_some(self.end..end)
    }
}

struct Frame<I: Iterator, C> {
    cursor: Cursor<I, C>,
    step: I::Item,
}

struct Walker<'p, P: Problem, F, I: Iterator, K: Keys<P::State>, Q: Policy<P>> {
    problem: &'p P,
    moves_from: F,
    rules: Rules,
    policy: Q,
    states: States<P>,
    marks: Marks<P::State, K>,
    frames: Vec<Frame<I, Q::Carried>>,
    top: Option<Cursor<I, Q::Carried>>,
    floor: usize,
    was_cut: bool,
    is_paused: bool,
}

/// A depth-first search of `problem` that takes its moves from `moves_from`.
pub(super) fn walker<'a, P: Problem, I: Iterator<Item = P::Move> + 'a>(
    problem: &'a P,
    moves_from: impl FnMut(&P::State) -> I + 'a,
    rules: Rules,
    policy: impl Policy<P> + 'a,
) -> Box<dyn Worker + 'a> {
    Box::new(Walker {
        problem,
        moves_from,
        rules,
        policy,
        states: States::new(problem),
        marks: Marks::new(problem.keys(), rules),
        frames: Vec::new(),
        top: None,
        floor: 0,
        was_cut: false,
        is_paused: false,
    })
}

impl<P, F, I, K, Q> Walker<'_, P, F, I, K, Q>
where
    P: Problem,
    F: FnMut(&P::State) -> I,
    I: Iterator<Item = P::Move>,
    K: Keys<P::State>,
    Q: Policy<P>,
{
    /// Looks at the state just entered, by `last` after the frames. Says whether to go below it.
    #[inline(always)]
    fn arrive(&mut self, carried: Q::Carried, last: Option<&P::Move>, visit: Visit) -> bool {
        let depth = self.frames.len() + usize::from(last.is_some());
        let state = self.states.at(depth);
        if depth > self.rules.max_depth {
            self.was_cut = true;
        } else if self.policy.admit(carried, state, depth) {
            if !(Q::SEEKS_GOALS && self.problem.is_goal(state)) {
                return true;
            }
            if visit == Visit::First {
                let moves = self.frames.iter().map(|frame| &frame.step).chain(last);
                self.is_paused = self.policy.goal(carried, moves, state).is_break();
            }
            self.marks.note_fruitful(depth);
            return self.rules.past_goals;
        }
        self.marks.note_fruitful(depth);
        false
    }

    /// Goes on until the slice is spent, the policy pauses or the job is done. Returns the nodes.
    #[inline(always)]
    fn walk(&mut self, slice: Slice) -> u64 {
        let Some(mut top) = self.top.take() else { return 0 };
        let problem = self.problem;
        let mut nodes = 0;
        while nodes < slice.nodes {
            let depth = self.frames.len();
            let Some(step) = top.next_move() else {
                if depth <= self.floor {
                    return nodes;
                }
                let Some(frame) = self.frames.pop() else { return nodes };
                self.marks.leave(depth);
                self.states.undo(problem, &frame.step);
                top = frame.cursor;
                continue;
            };
            nodes += 1;
            let Some(carried) = self.policy.follow(top.carried, self.states.at(depth), &step)
            else {
                continue;
            };
            if !self.states.apply(problem, depth, &step) {
                continue;
            }
            let visit = self.marks.enter(self.states.at(depth + 1), depth + 1);
            if visit == Visit::Refused {
                self.states.undo(problem, &step);
                continue;
            }
            let goes_on = self.arrive(carried, Some(&step), visit) && {
                let settled = self.policy.shortcut(
                    carried,
                    self.states.at(depth + 1),
                    depth + 1,
                    slice.stretch.saturating_sub(nodes),
                );
                nodes += settled.unwrap_or(0);
                settled.is_none()
            };
            if goes_on {
                let below = Cursor::new((self.moves_from)(self.states.at(depth + 1)), carried);
                self.frames.push(Frame { cursor: std::mem::replace(&mut top, below), step });
            } else {
                self.marks.leave(depth + 1);
                self.states.undo(problem, &step);
            }
            if self.is_paused {
                break;
            }
        }
        self.top = Some(top);
        nodes
    }

    /// Takes again the move at `position` from the current state.
    fn retrace(
        &mut self,
        mut cursor: Cursor<I, Q::Carried>,
        position: usize,
    ) -> Option<Cursor<I, Q::Carried>> {
        let depth = self.frames.len();
        let step = cursor.moves.nth(position)?;
        (cursor.next, cursor.end) = (position + 1, position + 1);
        let carried = self.policy.follow(cursor.carried, self.states.at(depth), &step)?;
        self.states.apply(self.problem, depth, &step).then_some(())?;
        self.frames.push(Frame { cursor, step });
        let state = self.states.at(depth + 1);
        self.marks.enter(state, depth + 1);
        Some(Cursor::new((self.moves_from)(state), carried))
    }
}

impl<P, F, I, K, Q> Worker for Walker<'_, P, F, I, K, Q>
where
    P: Problem,
    F: FnMut(&P::State) -> I,
    I: Iterator<Item = P::Move>,
    K: Keys<P::State>,
    Q: Policy<P>,
{
    fn load(&mut self, job: &Job) {
        self.top = None;
        while let Some(frame) = self.frames.pop() {
            self.states.undo(self.problem, &frame.step);
        }
        self.marks.reset();
        self.marks.enter(self.states.at(0), 0);
        self.floor = job.path.len();
        let carried = self.policy.at_start();
        if *job == Job::WHOLE && !self.arrive(carried, None, Visit::First) {
            return;
        }
        let at_start = Cursor::new((self.moves_from)(self.states.at(0)), carried);
        let retraced =
            job.path.iter().try_fold(at_start, |cursor, &position| self.retrace(cursor, position));
        let mut top =
            retraced.unwrap_or_else(|| fail("the problem gave different moves for the same path"));
        (top.next, top.end) = (job.siblings.start, job.siblings.end);
        if top.next == 0 || top.moves.nth(top.next - 1).is_some() {
            self.top = Some(top);
        }
    }

    fn advance(&mut self, slice: Slice) -> Step {
        let nodes = if self.is_paused { 0 } else { self.walk(slice) };
        self.policy.settle(nodes);
        Step { nodes, is_done: self.top.is_none(), is_paused: std::mem::take(&mut self.is_paused) }
    }

    fn donate(&mut self) -> Option<Job> {
        let top = self.top.as_mut()?;
        // The moves of the current state are split only if some are sure to stay here.
        let top = (top.moves.size_hint().1 > Some(1) && top.end - top.next > 1).then_some(top);
        let (floor, height) = (self.floor, self.frames.len());
        let cursors = self.frames[floor..].iter_mut().map(|frame| &mut frame.cursor).chain(top);
        let mut shared =
            iter::zip(floor.., cursors).take_while(|&(depth, _)| self.marks.can_share(depth));
        let (depth, siblings) = shared.find_map(|(depth, cursor)| {
            self.floor = depth.min(height);
            Some((depth, cursor.split()?))
        })?;
        Some(Job {
            path: self.frames[..depth].iter().map(|frame| frame.cursor.next - 1).collect(),
            siblings,
        })
    }

    fn depth(&self) -> usize {
        self.frames.len()
    }

    fn was_cut(&self) -> bool {
        self.was_cut
    }

    fn bytes(&self) -> usize {
        size_of_val::<[_]>(&self.frames) + self.states.bytes() + self.marks.bytes()
    }

    fn shed(&mut self) {
        self.marks.shed();
    }
}

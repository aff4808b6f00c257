//! The depth-first loop.
//!
//! Guarantee: within its job it offers the policy every path that the [`Rules`] allow, once and in
//! move order. It does not recurse, and it can pause before any move.
//!
//! Precondition: move order depends on the path alone, since jobs name moves by position.
//!
//! Invariant: `frames[d]` holds the move taken at depth `d` and the moves left there, `top` holds
//! the moves left at the current state, and the job has nothing left at depths below `floor`.

use super::cursor::{Cursor, Scan};
use super::jobs::{Step, Worker};
use super::marks::{Marks, Visit};
use super::policy::Policy;
use super::states::States;
use crate::engine::Run;
use crate::keys::Keys;
use crate::part::Job;
use crate::plan::Repeats;
use crate::runtime::{Slice, with_best_instructions};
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
            repeats: run.offers.repeats(wants_one && run.journal.is_none(), run.options.distinct),
            max_depth: run.max_depth(),
            past_goals: run.options.past_goals,
            max_bits: BitSet::CHEAP_RANGE.min(affordable),
        }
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
    /// Looks at the state at `depth`, just reached by `last`. Says whether to go on below it, and
    /// if so leaves it marked. A shortcut may take the nodes `left` and `spare` more.
    #[inline(always)]
    fn arrive(
        &mut self,
        depth: usize,
        carried: Q::Carried,
        last: &P::Move,
        left: &mut i64,
        spare: i64,
    ) -> bool {
        let state = self.states.at(depth);
        let is_goal = self.problem.is_goal(state);
        let ends_path = is_goal && !self.rules.past_goals;
        // A goal that ends every path is on none, so it needs a mark only to be reported once.
        let needs_mark = !ends_path || self.marks.keeps_forever();
        let visit = if needs_mark { self.marks.enter(state, depth) } else { Visit::First };
        if visit == Visit::Refused {
            self.policy.note_blocked(depth);
            return false;
        }
        if depth > self.rules.max_depth {
            self.was_cut = true;
            self.policy.note_blocked(depth);
        } else {
            if is_goal {
                self.marks.note_fruitful(depth);
                if visit == Visit::First {
                    let moves = self.frames.iter().map(|frame| &frame.step).chain([last]);
                    self.is_paused = self.policy.goal(carried, moves, state).is_break();
                }
            }
            if !ends_path {
                match self.policy.shortcut(carried, state, depth, (*left + spare) as u64) {
                    Some(spent) => *left -= spent as i64,
                    None => return true,
                }
            }
        }
        self.marks.turn_back(depth, needs_mark);
        false
    }

    #[inline(always)]
    fn descend(&mut self, depth: usize, carried: Q::Carried) -> Cursor<I, Q::Carried> {
        let carried = self.policy.descend(carried, depth);
        Cursor {
            moves: (self.moves_from)(self.states.at(depth)),
            next: 0,
            end: usize::MAX,
            carried,
        }
    }

    /// Leaves the state at `depth`, which `step` led to, when all its moves are tried.
    #[inline(always)]
    fn leave(&mut self, depth: usize, step: &P::Move) {
        let must_unmark = self.policy.leave(self.states.at(depth), depth);
        self.marks.leave(depth, must_unmark);
        self.states.undo(self.problem, step);
    }

    /// Goes on until the slice is spent, the policy pauses or the job is done. Returns the nodes.
    #[inline(always)]
    fn walk(&mut self, slice: Slice) -> u64 {
        let Some(mut top) = self.top.take() else { return 0 };
        let (mut depth, mut left) = (self.frames.len(), slice.nodes as i64);
        let spare = (slice.stretch - slice.nodes) as i64;
        loop {
            let scan = Scan {
                cursor: &mut top,
                left: &mut left,
                policy: &mut self.policy,
                is_marked: self.marks.refuses(),
                depth: depth + 1,
            };
            let Some((step, carried)) = self.states.advance(self.problem, depth, scan) else {
                if left <= 0 {
                    self.top = Some(top);
                    break;
                }
                let Some(frame) = self.frames.pop_if(|_| depth > self.floor) else { break };
                self.leave(depth, &frame.step);
                (top, depth) = (frame.cursor, depth - 1);
                continue;
            };
            if self.arrive(depth + 1, carried, &step, &mut left, spare) {
                let below = self.descend(depth + 1, carried);
                if below.moves.size_hint().1 == Some(0) {
                    self.leave(depth + 1, &step);
                } else {
                    self.frames.push(Frame { cursor: std::mem::replace(&mut top, below), step });
                    depth += 1;
                }
            } else {
                self.states.undo(self.problem, &step);
            }
            if Q::PAUSES && self.is_paused {
                self.top = Some(top);
                break;
            }
        }
        (slice.nodes as i64 - left) as u64
    }

    fn path_to_floor(&self) -> Vec<usize> {
        self.frames[..self.floor].iter().map(|frame| frame.cursor.next - 1).collect()
    }

    /// Takes again the move at `position`, and returns what the path then carries. If the policy no
    /// longer admits it, the cursor comes back.
    fn retrace(
        &mut self,
        mut cursor: Cursor<I, Q::Carried>,
        position: usize,
    ) -> Result<Q::Carried, Cursor<I, Q::Carried>> {
        let depth = self.frames.len();
        let step = cursor.moves.nth(position).unwrap_or_else(|| unstable());
        cursor.next = position + 1;
        let Some(carried) = self.policy.follow(cursor.carried, self.states.at(depth), &step) else {
            return Err(cursor);
        };
        if !self.states.retake(self.problem, depth, &step) {
            unstable();
        }
        let Some(carried) = self.policy.admit(carried, self.states.at(depth + 1), depth + 1) else {
            self.states.undo(self.problem, &step);
            return Err(cursor);
        };
        self.frames.push(Frame { cursor, step });
        self.marks.enter(self.states.at(depth + 1), depth + 1);
        Ok(carried)
    }

    /// Goes from the start to where `job` is to go on, and returns the moves left there.
    fn find_place(&mut self, job: &Job) -> Option<Cursor<I, Q::Carried>> {
        let at_start = self.policy.at_start();
        let mut carried = self.policy.admit(at_start, self.states.at(0), 0)?;
        self.marks.enter(self.states.at(0), 0);
        for (depth, &position) in job.path.iter().enumerate() {
            let cursor = self.descend(depth, carried);
            carried = self.retrace(cursor, position).ok()?;
        }
        let state = self.states.at(self.floor);
        if job.has_state && self.problem.is_goal(state) {
            self.is_paused = self
                .policy
                .goal(carried, self.frames.iter().map(|frame| &frame.step), state)
                .is_break();
            self.rules.past_goals.then_some(())?;
        }
        let (mut top, mut next) = (self.descend(self.floor, carried), job.from);
        top.end = job.to.unwrap_or(usize::MAX);
        for &deeper in &job.under_way {
            match self.retrace(top, next - 1) {
                Ok(carried) => (top, next) = (self.descend(self.frames.len(), carried), deeper),
                Err(cursor) => return Some(cursor),
            }
            // What lies below this state was partly walked before, with results that are not known here.
            self.marks.note_fruitful(self.frames.len());
            self.policy.note_resumed(self.frames.len());
        }
        top.next = next;
        if next > 0 && top.moves.nth(next - 1).is_none() {
            top.end = next;
        }
        Some(top)
    }
}

fn unstable() -> ! {
    fail("the problem gave different moves for the same path")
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
        self.floor = job.path.len();
        self.top = self.find_place(job);
    }

    fn advance(&mut self, slice: Slice) -> Step {
        let nodes = if self.is_paused {
            0
        } else if Q::IS_HOT {
            with_best_instructions(
                #[inline(always)]
                || self.walk(slice),
            )
        } else {
            self.walk(slice)
        };
        self.policy.settle(nodes);
        Step { nodes, is_done: self.top.is_none(), is_paused: std::mem::take(&mut self.is_paused) }
    }

    fn donate(&mut self) -> Option<Job> {
        while self.marks.can_share(self.floor) {
            let cursor = match self.frames.get_mut(self.floor) {
                Some(frame) => &mut frame.cursor,
                // The current state keeps some of its moves, or the job would only change hands.
                None => self.top.as_mut().filter(|top| top.may_have_several())?,
            };
            if let Some(siblings) = cursor.split() {
                return Some(Job::siblings(self.path_to_floor(), siblings));
            }
            if self.floor == self.frames.len() {
                break;
            }
            self.floor += 1;
        }
        None
    }

    fn remainder(&self) -> Option<Job> {
        let mut cursors = self
            .frames
            .iter()
            .skip(self.floor)
            .map(|frame| &frame.cursor)
            .chain([self.top.as_ref()?]);
        let shallowest = cursors.next()?;
        let job = Job::siblings(self.path_to_floor(), shallowest.next..shallowest.end);
        Some(Job { under_way: cursors.map(|cursor| cursor.next).collect(), ..job })
    }

    fn depth(&self) -> usize {
        self.frames.len()
    }

    fn was_cut(&self) -> bool {
        self.was_cut
    }

    fn bytes(&self) -> usize {
        size_of_val::<[_]>(&self.frames)
            + self.states.bytes()
            + self.marks.bytes()
            + self.policy.bytes()
    }
}

//! The moves left at one state of the path, and the scan for the next that leads anywhere.

use std::ops::Range;

use super::policy::Policy;
use super::states::Chooser;
use crate::Problem;

pub(super) struct Cursor<I, C> {
    pub moves: I,
    /// The positions, among their siblings, of the next move and of the first outside the job.
    pub next: usize,
    pub end: usize,
    pub carried: C,
}

impl<I: Iterator, C> Cursor<I, C> {
    /// Whether two moves or more may be left.
    pub fn may_have_several(&self) -> bool {
        self.moves.size_hint().1 > Some(1) && self.end > self.next + 1
    }

    /// Gives up the later half of the moves left, or all if their number is unknown.
    pub fn split(&mut self) -> Option<Range<usize>> {
        let end = self.end;
        let left =
            self.moves.size_hint().1.map_or(1, |most| most.min(end.saturating_sub(self.next)));
        self.end = self.next + left / 2;
        (left > 1 || (self.next < end && self.moves.next().is_some())).then_some(self.end..end)
    }
}

/// Goes through a cursor's moves while there are nodes `left`.
pub(super) struct Scan<'a, I, C, Q, R> {
    pub cursor: &'a mut Cursor<I, C>,
    pub left: &'a mut i64,
    pub policy: &'a mut Q,
    pub is_marked: R,
    /// That of the children.
    pub depth: usize,
}

impl<P, I, Q, R> Chooser<P> for Scan<'_, I, Q::Carried, Q, R>
where
    P: Problem,
    I: Iterator<Item = P::Move>,
    Q: Policy<P>,
    R: Fn(&P::State) -> bool,
{
    type Carried = Q::Carried;

    #[inline(always)]
    fn next(&mut self, state: &P::State) -> Option<(P::Move, Q::Carried)> {
        while *self.left > 0 && self.cursor.next < self.cursor.end {
            let step = self.cursor.moves.next()?;
            self.cursor.next += 1;
            *self.left -= 1;
            if let Some(carried) = self.policy.follow(self.cursor.carried, state, &step) {
                return Some((step, carried));
            }
        }
        None
    }

    #[inline(always)]
    fn want(&mut self, carried: Q::Carried, child: &P::State) -> Option<Q::Carried> {
        let carried = self.policy.admit(carried, child, self.depth)?;
        if (self.is_marked)(child) {
            self.policy.note_blocked(self.depth);
            return None;
        }
        Some(carried)
    }
}

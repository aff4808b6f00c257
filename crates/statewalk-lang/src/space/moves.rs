//! The moves from a state, made by compiled code a bufferful at a time.
//!
//! A state with more moves than its buffer holds is expanded again, past those already given, into
//! a larger buffer. Buffers are reused, so that soon happens only to states with very many moves.

use super::{Packed, Space};

const FIRST_ROOM: usize = 4;
const MOST_ROOM: usize = 1 << 20;
/// Only this many buffers are kept for reuse.
const MOST_SPARES: usize = 1 << 10;

pub(crate) struct Buffer<S: Packed> {
    moves: Vec<S::Move>,
    /// While it may have more moves than were made: the state, and how many those were.
    rest: Option<(S, usize)>,
}

/// It is small, and no function that stays a call borrows it, so the engines can hold it in registers.
pub(super) struct Moves<'p, S: Packed> {
    space: &'p Space<S>,
    /// Present until it is dropped.
    buffer: Option<Box<Buffer<S>>>,
    next: usize,
}

impl<'p, S: Packed> Moves<'p, S> {
    #[inline(always)]
    pub fn new(space: &'p Space<S>, state: &S) -> Self {
        let mut buffer = S::with_spares(Vec::pop).flatten().unwrap_or_else(Buffer::new);
        space.fill(state, 0, &mut buffer.moves);
        if buffer.is_full() {
            buffer.rest = Some((state.clone(), buffer.moves.len()));
        }
        Self { space, buffer: Some(buffer), next: 0 }
    }
}

impl<S: Packed> Buffer<S> {
    #[cold]
    fn new() -> Box<Self> {
        Box::new(Self { moves: Vec::with_capacity(FIRST_ROOM), rest: None })
    }

    #[inline(always)]
    fn is_full(&self) -> bool {
        self.moves.len() == self.moves.capacity()
    }

    #[cold]
    fn refill(&mut self, space: &Space<S>) {
        let Some((state, made)) = self.rest.take() else { return };
        self.moves.clear();
        self.moves.reserve_exact(MOST_ROOM.min(4 * self.moves.capacity()));
        space.fill(&state, made, &mut self.moves);
        self.rest = self.is_full().then_some((state, made + self.moves.len()));
    }

    #[inline(never)]
    fn recycle(mut self: Box<Self>) {
        self.rest = None;
        S::with_spares(|spares| {
            if spares.len() < MOST_SPARES && self.moves.capacity() < MOST_ROOM {
                spares.push(self);
            }
        });
    }
}

impl<S: Packed> Iterator for Moves<'_, S> {
    type Item = S::Move;

    #[inline(always)]
    fn next(&mut self) -> Option<S::Move> {
        let buffer = self.buffer.as_mut()?;
        if self.next == buffer.moves.len() {
            buffer.rest.as_ref()?;
            buffer.refill(self.space);
            self.next = 0;
        }
        let step = buffer.moves.get(self.next)?;
        self.next += 1;
        Some(step.clone())
    }

    #[inline(always)]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let Some(buffer) = &self.buffer else { return (0, Some(0)) };
        let left = buffer.moves.len() - self.next;
        (left, buffer.rest.is_none().then_some(left))
    }
}

impl<S: Packed> Drop for Moves<'_, S> {
    #[inline(always)]
    fn drop(&mut self) {
        if let Some(buffer) = self.buffer.take() {
            buffer.recycle();
        }
    }
}

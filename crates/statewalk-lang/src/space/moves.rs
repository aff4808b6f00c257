//! The moves from a state, made by compiled code a bufferful at a time.
//!
//! A state with more moves than its buffer holds is expanded again, past those already given, into
//! a larger buffer. Buffers are reused, so that soon happens only to states with very many moves.

use super::{Packed, Space};

const FIRST_ROOM: usize = 4;
const MOST_ROOM: usize = 1 << 20;
/// Only this many buffers are kept for reuse.
const MOST_SPARES: usize = 1 << 10;

pub(super) struct Moves<'p, S: Packed> {
    buffer: Vec<S::Move>,
    next: usize,
    /// Present while the state may have more moves than were made.
    rest: Option<Box<Rest<'p, S>>>,
}

struct Rest<'p, S: Packed> {
    space: &'p Space<S>,
    state: S,
    made: usize,
}

impl<'p, S: Packed> Moves<'p, S> {
    #[inline(always)]
    pub fn new(space: &'p Space<S>, state: &S) -> Self {
        let mut buffer =
            S::with_spares(Vec::pop).flatten().unwrap_or_else(|| Vec::with_capacity(FIRST_ROOM));
        space.fill(state, 0, &mut buffer);
        let made = buffer.len();
        Self {
            next: 0,
            rest: (made == buffer.capacity())
                .then(|| Box::new(Rest { space, state: state.clone(), made })),
            buffer,
        }
    }

    #[cold]
    fn refill(&mut self) -> Option<S::Move> {
        let mut rest = self.rest.take()?;
        self.buffer.clear();
        self.buffer.reserve_exact(MOST_ROOM.min(4 * self.buffer.capacity()));
        rest.space.fill(&rest.state, rest.made, &mut self.buffer);
        rest.made += self.buffer.len();
        (self.next, self.rest) = (0, (self.buffer.len() == self.buffer.capacity()).then_some(rest));
        self.next()
    }
}

impl<S: Packed> Iterator for Moves<'_, S> {
    type Item = S::Move;

    #[inline(always)]
    fn next(&mut self) -> Option<S::Move> {
        match self.buffer.get(self.next) {
            Some(step) => {
                self.next += 1;
                Some(step.clone())
            }
            None if self.rest.is_none() => None,
            None => self.refill(),
        }
    }

    #[inline(always)]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let left = self.buffer.len() - self.next;
        (left, self.rest.is_none().then_some(left))
    }
}

impl<S: Packed> Drop for Moves<'_, S> {
    #[inline(always)]
    fn drop(&mut self) {
        let buffer = std::mem::take(&mut self.buffer);
        S::with_spares(|spares| {
            if spares.len() < MOST_SPARES && buffer.capacity() < MOST_ROOM {
                spares.push(buffer);
            }
        });
    }
}

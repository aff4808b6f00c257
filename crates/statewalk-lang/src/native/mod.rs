//! The last stage: native code from Cranelift, behind safe functions.
//!
//! Compiled code never traps or unwinds. It touches only the state, its tables, its scratch memory
//! and the buffers that are passed to it here.
#![allow(unsafe_code)]

mod emit;
mod function;
mod helpers;
mod wide;

use std::cell::Cell;
use std::hash::{Hash, Hasher};
use std::sync::{OnceLock, PoisonError};

use function::Function;
pub(crate) use function::Trouble;
use helpers::{Context, Interned};
pub(crate) use wide::WideMove;
use wide::Workbench;

use crate::deadline::Deadline;
use crate::lower::Lowered;
use crate::lower::ir::Routine;

/// The most parents for one call of [`Compiled::count_children`].
pub(crate) const BULK_PARENTS: usize = 256;

/// A narrow state. Unlike an array, it hashes without its length.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[repr(transparent)]
pub(crate) struct Narrow<const N: usize>(pub [u64; N]);

impl<const N: usize> Hash for Narrow<N> {
    #[inline(always)]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.iter().for_each(|&word| hasher.write_u64(word));
    }
}

/// A move from a narrow state, as compiled code writes it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[repr(C)]
pub(crate) struct NarrowMove<const N: usize> {
    pub child: [u64; N],
    pub price: i64,
    pub label: u64,
}

/// Every state passed in must be the start or a state that this code has made.
pub(crate) struct Compiled {
    pub lowered: Lowered,
    words: usize,
    children: Function,
    goal: Option<Function>,
    estimate: Option<Function>,
    /// Compiled when a count first needs it.
    bulk_count: OnceLock<Option<Function>>,
    interned: Interned,
}

impl Compiled {
    pub fn new(lowered: Lowered, words: usize) -> Result<Self, Box<dyn std::error::Error>> {
        let compile = |routine: &Option<Routine>| routine.as_ref().map(Function::new).transpose();
        let (children, goal, estimate) = (
            Function::new(&lowered.children)?,
            compile(&lowered.goal)?,
            compile(&lowered.estimate)?,
        );
        Ok(Self {
            lowered,
            words,
            children,
            goal,
            estimate,
            bulk_count: OnceLock::new(),
            interned: Interned::default(),
        })
    }

    #[inline(always)]
    fn context<'a>(&'a self, deadline: &'a Deadline) -> Context<'a> {
        Context { deadline, interned: &self.interned, workbench: None }
    }

    pub fn interned(&self, number: usize) -> Vec<u64> {
        self.interned.lock().unwrap_or_else(PoisonError::into_inner)[number].to_vec()
    }

    #[inline(always)]
    fn measure(
        &self,
        function: Option<&Function>,
        state: &[u64],
        deadline: &Deadline,
    ) -> Result<Option<i64>, Trouble> {
        let Some(function) = function else { return Ok(None) };
        assert!(state.len() >= self.words);
        // SAFETY: it reads a state, and takes nothing more.
        Ok(Some(
            unsafe { function.call(state.as_ptr(), &mut self.context(deadline), [0; 3]) }?.1 as i64,
        ))
    }

    #[inline(always)]
    pub fn is_goal(&self, state: &[u64], deadline: &Deadline) -> Result<bool, Trouble> {
        Ok(self.measure(self.goal.as_ref(), state, deadline)? == Some(1))
    }

    #[inline(always)]
    pub fn estimate(&self, state: &[u64], deadline: &Deadline) -> Result<Option<i64>, Trouble> {
        self.measure(self.estimate.as_ref(), state, deadline)
    }

    /// Fills `moves` with the accepted moves after the first `skip`, as far as its capacity goes.
    #[inline(always)]
    pub fn narrow_moves<const N: usize>(
        &self,
        state: &Narrow<N>,
        skip: usize,
        moves: &mut Vec<NarrowMove<N>>,
        deadline: &Deadline,
    ) -> Result<(), Trouble> {
        assert!(self.lowered.narrow_words == Some(N) && moves.capacity() > 0);
        let extra = [moves.as_mut_ptr().expose_provenance(), skip.wrapping_neg(), moves.capacity()];
        // SAFETY: it writes records of this layout up to the capacity, and returns how many.
        unsafe {
            let (count, _) =
                self.children.call(state.0.as_ptr(), &mut self.context(deadline), extra)?;
            moves.set_len(count.max(0) as usize);
        }
        Ok(())
    }

    /// The same for a wide state.
    pub fn wide_moves(
        &self,
        state: &[u64],
        skip: usize,
        moves: &mut Vec<WideMove>,
        deadline: &Deadline,
    ) -> Result<(), Trouble> {
        thread_local!(static BENCH: Cell<Vec<u64>> = const { Cell::new(Vec::new()) });
        let words = self.words;
        assert!(self.lowered.narrow_words.is_none() && state.len() == words);
        let mut memory = BENCH.take();
        if memory.len() != 3 * words + 1 {
            memory = vec![0; 3 * words + 1];
        }
        memory[..words].copy_from_slice(state);
        moves.clear();
        let (work, rest) =
            Cell::from_mut(memory.as_mut_slice()).as_slice_of_cells().split_at(words);
        let (flags, changed) = rest.split_at(words);
        let mut workbench =
            Workbench { parent: state, work, flags, changed, skip, room: moves.capacity(), moves };
        let mut context = Context { workbench: Some(&mut workbench), ..self.context(deadline) };
        // SAFETY: it takes a working copy, a flag for each word, and room to list each word and one more.
        unsafe {
            self.children.call(
                state.as_ptr(),
                &mut context,
                [work, flags, changed].map(|cells| cells.as_ptr().expose_provenance()),
            )
        }?;
        // After trouble the flags may not be clear, so the memory is kept only here.
        BENCH.set(memory);
        Ok(())
    }

    /// Appends the children of `parents` that are no goals, and counts those that are. `None` if
    /// they do not fit in the capacity of `inner`, or there is no such code.
    pub fn count_children(
        &self,
        parents: &[u64],
        inner: &mut Vec<u64>,
        deadline: &Deadline,
    ) -> Result<Option<u64>, Trouble> {
        let compile = || Function::new(self.lowered.bulk_count.as_ref()?).ok();
        let Some(function) = self.bulk_count.get_or_init(compile) else { return Ok(None) };
        let words = self.words;
        assert!(parents.len().is_multiple_of(words) && parents.len() <= BULK_PARENTS * words);
        inner.reserve(words);
        let spare = inner.spare_capacity_mut();
        let whole_states = spare.len() / words * words;
        let room = spare[..whole_states].as_mut_ptr_range();
        let extra =
            [room.start.expose_provenance(), parents.as_ptr_range().end.addr(), room.end.addr()];
        // SAFETY: it reads the parents, and writes states into the room up to the address it returns.
        unsafe {
            let (end, goals) =
                function.call(parents.as_ptr(), &mut self.context(deadline), extra)?;
            if end as usize == room.end.addr() {
                return Ok(None);
            }
            inner.set_len(inner.len() + (end as usize - room.start.addr()) / size_of::<u64>());
            Ok(Some(goals))
        }
    }
}

//! One function of native code.

use std::cell::Cell;
use std::mem::MaybeUninit;
use std::sync::Mutex;

use cranelift_frontend::{FunctionBuilder, FunctionBuilderContext};
use cranelift_jit::{JITBuilder, JITModule};
use cranelift_module::{Module, default_libcall_names};

use super::emit::{emit, signature};
use super::helpers::Context;
use crate::lower::ir::{ARGUMENTS, FAULTED, Routine, STOPPED};

/// Scratch memory up to this size is on the stack.
const STACK_WORDS: usize = 256;
/// Optimizing a longer function would take seconds.
const MOST_OPTIMIZED: usize = 40_000;

type Entry =
    unsafe extern "C" fn(*const u64, *mut u64, *mut Context<'_>, usize, usize, usize) -> i64;

/// Why compiled code gave no result.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Trouble {
    Fault,
    Stopped,
}

pub(super) struct Function {
    entry: Entry,
    scratch_words: usize,
    /// Owns the code. The lock is never taken; it only makes this `Sync`.
    module: Mutex<Option<JITModule>>,
}

impl Function {
    pub fn new(routine: &Routine) -> Result<Self, Box<dyn std::error::Error>> {
        let flags = [
            ("opt_level", if routine.size <= MOST_OPTIMIZED { "speed" } else { "none" }),
            ("enable_verifier", if cfg!(debug_assertions) { "true" } else { "false" }),
            ("enable_probestack", "true"),
            ("probestack_strategy", "inline"),
            ("unwind_info", "false"),
        ];
        let mut module = JITModule::new(JITBuilder::with_flags(&flags, default_libcall_names())?);
        let (mut context, mut scratch) = (module.make_context(), FunctionBuilderContext::new());
        context.func.signature = signature(ARGUMENTS as usize, module.isa().default_call_conv());
        let mut builder = FunctionBuilder::new(&mut context.func, &mut scratch);
        emit(routine, &mut builder);
        builder.finalize(module.target_config());
        let id = module.declare_anonymous_function(&context.func.signature)?;
        module.define_function(id, &mut context)?;
        module.finalize_definitions()?;
        // SAFETY: it was compiled with that signature and the host's C convention.
        let entry =
            unsafe { std::mem::transmute::<*const u8, Entry>(module.get_finalized_function(id)) };
        Ok(Self { entry, scratch_words: routine.scratch_words, module: Mutex::new(Some(module)) })
    }

    /// Returns what the code does, and the first word of its scratch memory.
    ///
    /// # Safety
    /// `state` and `extra` must be what the routine was lowered to take, and its tables must live.
    #[inline(always)]
    pub unsafe fn call(
        &self,
        state: *const u64,
        context: &mut Context<'_>,
        extra: [usize; 3],
    ) -> Result<(i64, u64), Trouble> {
        let mut run = |scratch: *mut u64| {
            // SAFETY: the caller's promise, and `scratch` has the words that the routine asked for.
            unsafe {
                scratch.write(0);
                match (self.entry)(state, scratch, context, extra[0], extra[1], extra[2]) {
                    FAULTED => Err(Trouble::Fault),
                    STOPPED => Err(Trouble::Stopped),
                    result => Ok((result, scratch.read())),
                }
            }
        };
        if self.scratch_words <= STACK_WORDS {
            return run(MaybeUninit::<[u64; STACK_WORDS]>::uninit().as_mut_ptr().cast());
        }
        with_heap_scratch(self.scratch_words, &mut run)
    }
}

#[inline(never)]
fn with_heap_scratch<T>(words: usize, run: &mut dyn FnMut(*mut u64) -> T) -> T {
    thread_local!(static SCRATCH: Cell<Vec<u64>> = const { Cell::new(Vec::new()) });
    let mut scratch = SCRATCH.take();
    scratch.reserve(words);
    let result = run(scratch.as_mut_ptr());
    SCRATCH.set(scratch);
    result
}

impl Drop for Function {
    fn drop(&mut self) {
        if let Ok(Some(module)) = self.module.get_mut().map(Option::take) {
            // SAFETY: `entry` is the only pointer into it, and goes with `self`.
            unsafe { module.free_memory() };
        }
    }
}

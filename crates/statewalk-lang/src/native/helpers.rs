//! The Rust functions that compiled code calls. None of them unwinds.

use std::slice;
use std::sync::{Mutex, PoisonError};

use indexmap::IndexSet;

use super::wide::Workbench;
use crate::deadline::Deadline;
use crate::evaluate::{first_subset, next_subset};
use crate::lower::ir::Helper;

/// The arguments of moves that are too large for a label, as words of memory.
pub(super) type Interned = Mutex<IndexSet<Box<[u64]>>>;

pub(super) struct Context<'a> {
    pub deadline: &'a Deadline,
    pub interned: &'a Interned,
    pub workbench: Option<&'a mut Workbench<'a>>,
}

pub(super) fn address(helper: Helper) -> usize {
    let function = match helper {
        Helper::Poll => poll as *const (),
        Helper::FirstSubset => begin_subsets as *const (),
        Helper::NextSubset => advance_subsets as *const (),
        Helper::Intern => intern as *const (),
        Helper::EndWideMove => end_wide_move as *const (),
    };
    function.expose_provenance()
}

extern "C" fn poll(context: &Context<'_>) -> u64 {
    context.deadline.passed().is_some().into()
}

/// # Safety
/// The two are separate runs of `words` words, and `all` is initialized.
unsafe extern "C" fn begin_subsets(
    all: *const u64,
    subset: *mut u64,
    words: usize,
    least: i64,
    most: i64,
) -> u64 {
    // SAFETY: the caller's promise, and `subset` is initialized before it is borrowed.
    let (all, subset) = unsafe {
        subset.write_bytes(0, words);
        (slice::from_raw_parts(all, words), slice::from_raw_parts_mut(subset, words))
    };
    (least.max(0) <= most && first_subset(all, subset, least.max(0) as usize)).into()
}

/// # Safety
/// As after [`begin_subsets`].
unsafe extern "C" fn advance_subsets(
    all: *const u64,
    subset: *mut u64,
    words: usize,
    most: usize,
) -> u64 {
    // SAFETY: the caller's promise.
    unsafe {
        next_subset(
            slice::from_raw_parts(all, words),
            slice::from_raw_parts_mut(subset, words),
            most,
        )
        .into()
    }
}

/// # Safety
/// `start` begins `words` initialized words.
unsafe extern "C" fn intern(context: &Context<'_>, start: *const u64, words: usize) -> usize {
    // SAFETY: the caller's promise.
    let arguments = unsafe { slice::from_raw_parts(start, words) };
    let mut interned = context.interned.lock().unwrap_or_else(PoisonError::into_inner);
    interned.get_index_of(arguments).unwrap_or_else(|| interned.insert_full(arguments.into()).0)
}

extern "C" fn end_wide_move(
    context: &mut Context<'_>,
    changed: usize,
    is_accepted: u64,
    price: i64,
    label: u64,
) -> u64 {
    context
        .workbench
        .as_mut()
        .is_some_and(|workbench| {
            workbench.end_move(changed, (is_accepted != 0).then_some((price, label)))
        })
        .into()
}

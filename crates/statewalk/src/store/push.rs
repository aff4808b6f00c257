//! Pushing without a branch, for conditions that the processor cannot predict.
#![allow(unsafe_code)]

use std::mem::needs_drop;

/// Appends to a vector for which room has been made, with all that it needs in registers.
pub(crate) struct Pusher<'v, T> {
    items: &'v mut Vec<T>,
    /// Invariant: the items before `end` are initialized, and the allocation reaches `limit`.
    end: *mut T,
    limit: *mut T,
}

impl<'v, T> Pusher<'v, T> {
    /// Makes room for `tries` items, which must have a size.
    #[inline(always)]
    pub fn new(items: &'v mut Vec<T>, tries: usize) -> Self {
        items.reserve(tries);
        let end = items.as_mut_ptr().wrapping_add(items.len());
        Self { end, limit: end.wrapping_add(tries), items }
    }

    /// Appends `item()` if `keep`. A small plain item is made and written either way.
    #[inline(always)]
    pub fn push_if(&mut self, keep: bool, item: impl FnOnce() -> T) {
        assert!(self.end < self.limit);
        if keep || (!needs_drop::<T>() && size_of::<T>() <= 64) {
            // SAFETY: `end` is within the allocation.
            unsafe { self.end.write(item()) };
        }
        self.end = self.end.wrapping_add(usize::from(keep));
    }
}

impl<T> Drop for Pusher<'_, T> {
    #[inline(always)]
    fn drop(&mut self) {
        let len = (self.end.addr() - self.items.as_ptr().addr()) / size_of::<T>();
        // SAFETY: the invariant.
        unsafe { self.items.set_len(len) };
    }
}

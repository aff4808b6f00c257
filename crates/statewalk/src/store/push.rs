//! Pushing without a branch, for conditions that the processor cannot predict.
#![allow(unsafe_code)]

use std::mem::needs_drop;

/// Appends `item()` if `keep`. A small plain item is made and written either way.
#[inline(always)]
pub(crate) fn push_if<T>(items: &mut Vec<T>, keep: bool, item: impl FnOnce() -> T) {
    if needs_drop::<T>() || size_of::<T>() > 64 {
        if keep {
            items.push(item());
        }
        return;
    }
    let len = items.len();
    if len == items.capacity() {
        grow(items);
    }
    // SAFETY: there is room at `len`, and it is written before the length can cover it.
    unsafe {
        items.as_mut_ptr().add(len).write(item());
        items.set_len(len + usize::from(keep));
    }
}

#[cold]
#[inline(never)]
fn grow<T>(items: &mut Vec<T>) {
    super::reserve_huge(items, 16);
}

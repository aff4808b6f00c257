//! Zeroed memory, huge pages and prefetching.
#![allow(unsafe_code)]

use std::alloc::{self, Layout};
use std::ops::{Deref, DerefMut};
use std::ptr::NonNull;
use std::slice;

use memmap2::MmapMut;

const HUGE_PAGE: usize = 2 << 20;
const PAGE: usize = 4096;
/// From this size on, memory comes straight from the system, and so goes straight back to it.
const MAP_FROM: usize = 256 << 10;

/// A type for which all-zero bytes are a value.
///
/// # Safety
/// They must be.
pub(crate) unsafe trait Zeroable {}

// SAFETY: it has the representation of an integer.
unsafe impl Zeroable for std::sync::atomic::AtomicU64 {}

/// A zeroed slice of fixed length, whose items are never dropped. Untouched pages cost nothing.
pub(crate) struct Pages<T> {
    items: NonNull<T>,
    len: usize,
    map: Option<MmapMut>,
}

// SAFETY: it owns its items as a `Box<[T]>` does.
unsafe impl<T: Send> Send for Pages<T> {}
// SAFETY: as above.
unsafe impl<T: Sync> Sync for Pages<T> {}

impl<T: Zeroable> Pages<T> {
    /// `None` if the system has no such memory to give.
    pub fn zeroed(len: usize) -> Option<Self> {
        let layout = Layout::array::<T>(len).ok()?;
        if layout.size() == 0 {
            return Some(Self { items: NonNull::dangling(), len, map: None });
        }
        if layout.size() < MAP_FROM || layout.align() > PAGE {
            // SAFETY: the size is not zero.
            let items = NonNull::new(unsafe { alloc::alloc_zeroed(layout) })?.cast();
            return Some(Self { items, len, map: None });
        }
        let mut map = MmapMut::map_anon(mapped_size(layout)).ok()?;
        advise_huge(map.as_mut_ptr(), map.len());
        Some(Self { items: NonNull::new(map.as_mut_ptr())?.cast(), len, map: Some(map) })
    }

    /// Whether [`lengthen`](Self::lengthen) needs no second copy of the items.
    pub fn lengthens_in_place(&self) -> bool {
        cfg!(target_os = "linux") && self.map.is_some()
    }

    /// Adds zeroed items up to `len`. `None`, and no change, if the system has no such memory.
    pub fn lengthen(&mut self, len: usize) -> Option<()> {
        assert!(len >= self.len);
        #[cfg(target_os = "linux")]
        if let Some(map) = &mut self.map {
            let size = mapped_size(Layout::array::<T>(len).ok()?);
            // SAFETY: the mapping is anonymous, and nothing borrows the items.
            unsafe { map.remap(size, memmap2::RemapOptions::new().may_move(true)) }.ok()?;
            (self.items, self.len) = (NonNull::new(map.as_mut_ptr())?.cast(), len);
            return Some(());
        }
        let mut longer = Self::zeroed(len)?;
        longer[..self.len].swap_with_slice(self);
        *self = longer;
        Some(())
    }

    /// Has the system provide the pages from the item at `from` on, all at once. A page that is first
    /// read and then written would fault twice, and interrupt every other thread.
    pub fn populate(&self, from: usize) {
        #[cfg(target_os = "linux")]
        if let Some(map) = &self.map {
            let start = from * size_of::<T>();
            // An older system refuses, and then provides them one by one.
            let _ = map.advise_range(
                memmap2::Advice::PopulateWrite,
                start,
                size_of_val::<[T]>(self) - start,
            );
        }
        let _ = from;
    }
}

/// Linux aligns a mapping to huge pages if its size is a multiple of theirs. That is worth the
/// slack only if it is a small part of the whole.
fn mapped_size(layout: Layout) -> usize {
    layout.size().next_multiple_of(if layout.size() >= 4 * HUGE_PAGE { HUGE_PAGE } else { PAGE })
}

impl<T> Deref for Pages<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        // SAFETY: `zeroed` made `len` aligned, valid items, which `self` owns.
        unsafe { slice::from_raw_parts(self.items.as_ptr(), self.len) }
    }
}

impl<T> DerefMut for Pages<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as in `deref`, and `self` is borrowed exclusively.
        unsafe { slice::from_raw_parts_mut(self.items.as_ptr(), self.len) }
    }
}

impl<T> Drop for Pages<T> {
    fn drop(&mut self) {
        let layout = Layout::for_value::<[T]>(self);
        if self.map.is_none() && layout.size() > 0 {
            // SAFETY: `zeroed` allocated it with this layout.
            unsafe { alloc::dealloc(self.items.as_ptr().cast(), layout) }
        }
    }
}

/// `Vec::reserve`, asking for huge pages once the vector is large.
#[inline]
pub(crate) fn reserve_huge<T>(items: &mut Vec<T>, additional: usize) {
    if items.capacity() - items.len() < additional {
        items.reserve(additional);
        let bytes = items.capacity() * size_of::<T>();
        if bytes >= 4 * HUGE_PAGE {
            advise_huge(items.as_mut_ptr().cast(), bytes);
        }
    }
}

#[cfg(target_os = "linux")]
fn advise_huge(start: *mut u8, bytes: usize) {
    let slack = start.addr() % PAGE;
    // SAFETY: this advice changes no contents, and failure only means that it is not taken.
    unsafe { libc::madvise(start.wrapping_sub(slack).cast(), bytes + slack, libc::MADV_HUGEPAGE) };
}

#[cfg(not(target_os = "linux"))]
fn advise_huge(_: *mut u8, _: usize) {}

/// Starts loading the cache line at `address`.
#[inline(always)]
pub(crate) fn prefetch(address: *const u8) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch never faults, and SSE is part of x86-64.
    unsafe {
        std::arch::x86_64::_mm_prefetch(address.cast(), std::arch::x86_64::_MM_HINT_T0);
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: a prefetch never faults.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) address, options(nostack, readonly, preserves_flags));
    }
    let _ = address;
}

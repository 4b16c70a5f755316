//! Prefetching: asking the CPU to load memory shortly before it is needed.
//!
//! A round of the lane engine reads many puzzles and writes many answers in one burst, and then
//! touches none for microseconds. The CPU's own prefetcher does not keep up with that, nor does it
//! cross from one page of a mapped file to the next.

/// Starts loading two cache lines, beginning at `items[index]`. An index past the end is harmless.
/// On CPUs other than x86-64 this does nothing.
#[inline(always)]
pub fn prefetch<T>(items: &[T], index: usize) {
    let start = items.as_ptr().wrapping_add(index).cast::<i8>();
    prefetch_line(start);
    prefetch_line(start.wrapping_add(64));
}

#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn prefetch_line(address: *const i8) {
    use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
    // SAFETY: Every x86-64 CPU has the instruction. It is only a hint, and faults on no address.
    unsafe { _mm_prefetch::<_MM_HINT_T0>(address) }
}

#[cfg(not(target_arch = "x86_64"))]
fn prefetch_line(_address: *const i8) {}

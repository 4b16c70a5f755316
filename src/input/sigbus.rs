//! Survives a file that shrinks while it is mapped.
//!
//! Touching a page past the file's new end raises SIGBUS. The handler puts zeros in the place of
//! the whole mapping and notes it, so the parser carries on over bytes that are then discarded.
//! Any other SIGBUS goes back to the handler that was there before.

use std::cell::Cell;
use std::ffi::{c_int, c_void};
use std::sync::OnceLock;
use std::{mem, ptr};

thread_local! {
    /// The address and length of the mapping that this thread is reading.
    static WATCHED: Cell<(usize, usize)> = const { Cell::new((0, 0)) };
    static STRUCK: Cell<bool> = const { Cell::new(false) };
}

static PREVIOUS: OnceLock<libc::sigaction> = OnceLock::new();

/// Guards this thread's reads of `map`, a whole mapping, up to its next call of [`has_struck`].
pub(super) fn watch(map: &memmap2::Mmap) {
    PREVIOUS.get_or_init(install);
    WATCHED.set((map.as_ptr().addr(), map.len()));
}

/// Ends the watch, and tells whether the mapping was lost during it.
pub(super) fn has_struck() -> bool {
    WATCHED.set((0, 0));
    STRUCK.replace(false)
}

fn install() -> libc::sigaction {
    // SAFETY: all zeros is a valid `sigaction`, and `handle` has the signature for SA_SIGINFO.
    unsafe {
        let (mut action, mut previous): (libc::sigaction, libc::sigaction) = mem::zeroed();
        action.sa_sigaction = handle as *const () as usize;
        action.sa_flags = libc::SA_SIGINFO | libc::SA_ONSTACK;
        libc::sigaction(libc::SIGBUS, &action, &mut previous);
        previous
    }
}

extern "C" fn handle(signal: c_int, info: *mut libc::siginfo_t, _context: *mut c_void) {
    let (start, length) = WATCHED.get();
    // SAFETY: the kernel passes a valid `info`.
    let address = unsafe { (*info).si_addr() }.addr();
    if address.wrapping_sub(start) < length && replace_with_zeros(start, length) {
        return STRUCK.set(true);
    }
    // SAFETY: all three may be called in a handler. The signal is delivered again on return.
    unsafe {
        match PREVIOUS.get() {
            Some(previous) => _ = libc::sigaction(signal, previous, ptr::null_mut()),
            None => _ = libc::signal(signal, libc::SIG_DFL),
        }
        libc::raise(signal);
    }
}

fn replace_with_zeros(start: usize, length: usize) -> bool {
    let flags = libc::MAP_PRIVATE | libc::MAP_ANON | libc::MAP_FIXED;
    // SAFETY: the range is a live mapping that only this thread reads. Its owner unmaps the zeros
    // as it would have the file. `mmap` is a bare system call, so it takes no lock.
    let zeros = unsafe { libc::mmap(start as *mut c_void, length, libc::PROT_READ, flags, -1, 0) };
    zeros != libc::MAP_FAILED
}

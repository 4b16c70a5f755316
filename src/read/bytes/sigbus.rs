//! Survives a file that shrinks while it is mapped.
//!
//! Touching a page past the file's new end raises SIGBUS. The handler puts zeros in the place of
//! the whole mapping and notes it, so the parsers carry on over bytes that are then discarded.
//! Any other SIGBUS goes back to the handler that was there before.

use std::cell::Cell;
use std::ffi::{c_int, c_void};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::{mem, ptr};

thread_local! {
    /// The address and length of the mapping that this thread is reading, and its `is_lost`.
    static WATCHED: Cell<(usize, usize, *const AtomicBool)> = const { Cell::new(NOTHING) };
}

const NOTHING: (usize, usize, *const AtomicBool) = (0, 0, ptr::null());

static PREVIOUS: OnceLock<libc::sigaction> = OnceLock::new();

/// Runs `read`, and sets `is_lost` if it touches a page of `map` that the file no longer has.
pub(super) fn guarded<R>(map: &memmap2::Mmap, is_lost: &AtomicBool, read: impl FnOnce() -> R) -> R {
    struct Watch;
    impl Drop for Watch {
        fn drop(&mut self) {
            WATCHED.set(NOTHING);
        }
    }
    PREVIOUS.get_or_init(install);
    WATCHED.set((map.as_ptr().addr(), map.len(), is_lost));
    let _watch = Watch;
    read()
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
    let (start, length, is_lost) = WATCHED.get();
    // SAFETY: the kernel passes a valid `info`.
    let address = unsafe { (*info).si_addr() }.addr();
    if address.wrapping_sub(start) < length {
        // SAFETY: a mapping is watched only while `guarded` borrows its flag. The flag is set
        // before the mapping is replaced, so that no thread sees the zeros without it.
        unsafe { &*is_lost }.store(true, SeqCst);
        if replace_with_zeros(start, length) {
            return;
        }
    }
    // SAFETY: these three functions may be called in a signal handler. The raised signal is
    // delivered once this handler returns.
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
    // SAFETY: the range is a live mapping that is only ever read. Its owner unmaps the zeros
    // as it would have the file. `mmap` is a bare system call, so it takes no lock.
    let zeros = unsafe { libc::mmap(start as *mut c_void, length, libc::PROT_READ, flags, -1, 0) };
    zeros != libc::MAP_FAILED
}

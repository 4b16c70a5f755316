//! The roots that are waiting for a lane.

use std::ops::Range;

use crate::prefetch::prefetch;

/// How many roots ahead to prefetch. Loading this many into lanes takes somewhat longer than
/// fetching one from memory.
const AHEAD: usize = 32;

/// The indices of the waiting roots. Those that no lane has tried go first, and then those that a
/// dive handed back unsolved.
pub struct Queue {
    pub untried: Range<usize>,
    pub handed_back: Vec<usize>,
}

impl Queue {
    pub fn new(roots: usize) -> Queue {
        Queue { untried: 0..roots, handed_back: Vec::new() }
    }

    /// Takes the index of the next root, and prefetches a later one from `roots`.
    #[inline(always)]
    pub fn take<R>(&mut self, roots: &[R]) -> Option<usize> {
        if let Some(root) = self.untried.next() {
            prefetch(roots, root + AHEAD);
            return Some(root);
        }
        if let Some(&soon) = self.handed_back.iter().nth_back(AHEAD) {
            prefetch(roots, soon);
        }
        self.handed_back.pop()
    }

    #[inline(always)]
    pub fn waiting(&self) -> usize {
        self.untried.len() + self.handed_back.len()
    }
}

//! The roots that are waiting for a lane.

use std::ops::Range;

use crate::prefetch::prefetch;

/// How many roots are loaded in the time that one takes to come from memory, and some to spare.
const AHEAD: usize = 32;

/// Roots by index: those that no lane has had yet, and then those that were handed back.
pub struct Queue {
    pub untried: Range<usize>,
    pub handed_back: Vec<usize>,
}

impl Queue {
    pub fn new(roots: usize) -> Queue {
        Queue { untried: 0..roots, handed_back: Vec::new() }
    }

    /// The next of `roots`. It also prefetches one that is soon to come.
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

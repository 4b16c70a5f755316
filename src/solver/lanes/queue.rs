//! The roots that are waiting for a lane.

use std::ops::Range;

/// Roots by index: those that no lane has had yet, and then those that were handed back.
pub struct Queue {
    pub untried: Range<usize>,
    pub handed_back: Vec<usize>,
}

impl Queue {
    pub fn new(roots: usize) -> Queue {
        Queue { untried: 0..roots, handed_back: Vec::new() }
    }

    #[inline(always)]
    pub fn take(&mut self) -> Option<usize> {
        self.untried.next().or_else(|| self.handed_back.pop())
    }

    #[inline(always)]
    pub fn waiting(&self) -> usize {
        self.untried.len() + self.handed_back.len()
    }
}

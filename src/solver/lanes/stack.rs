//! The nodes that a search has yet to visit.

use super::fallback::dead_branch;
use super::node::Node;

/// The number of entries in a stack's first allocation. Most searches never need more.
const INITIAL_CAPACITY: usize = 16;

/// A stack of nodes, with the next one to visit on top. An entry whose guess has several digits
/// stands for one node for each digit, and those are visited from the lowest digit up.
#[derive(Default)]
pub struct Stack {
    /// The entries, followed by spare capacity, so that a node is copied straight into its place.
    /// `Vec::push` would first copy it to a temporary, to keep it across the rare call that grows
    /// the vector.
    room: Box<[Node]>,
    entries: usize,
}

impl Stack {
    /// Returns the number of entries. The number of nodes that they stand for may be higher.
    #[inline(always)]
    pub fn entries(&self) -> usize {
        self.entries
    }

    /// Pushes a copy of `entry`, and returns a reference to the copy.
    #[inline(always)]
    pub fn push(&mut self, entry: &Node) -> &mut Node {
        let top = self.entries;
        if top >= self.room.len() {
            self.grow();
        }
        self.entries = top + 1;
        self.room[top] = *entry;
        &mut self.room[top]
    }

    /// Pushes `entry` if `is_wanted` is true, without branching on that.
    #[inline(always)]
    pub fn push_if(&mut self, is_wanted: bool, entry: &Node) {
        self.push(entry);
        self.entries -= usize::from(!is_wanted);
    }

    #[cold]
    fn grow(&mut self) {
        let mut room = std::mem::take(&mut self.room).into_vec();
        room.resize(INITIAL_CAPACITY.max(2 * room.len()), Node::DEAD);
        self.room = room.into();
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.entries = 0;
    }

    /// Narrows a stalled node to the lowest digit of its guess, and keeps the others for later.
    #[inline(always)]
    pub fn branch(&mut self, node: &mut Node) {
        let top = self.push(node);
        let (lowest, others) = node.guess().split();
        top.narrow_to(others);
        node.narrow_to(lowest);
    }

    /// Moves the next node into `node`. Returns whether there was one.
    #[inline(always)]
    pub fn pop_into(&mut self, node: &mut Node) -> bool {
        let Some(top) = self.room.get_mut(self.entries.wrapping_sub(1)) else { return false };
        let (lowest, others) = top.guess().split();
        *node = *top;
        node.narrow_to(lowest);
        top.narrow_to(others);
        self.entries -= usize::from(!others.has_digits());
        true
    }

    /// Takes the next node if it is a solution.
    #[inline(always)]
    pub fn pop_solved(&mut self) -> Option<Node> {
        let top = self.room[..self.entries].last().filter(|top| top.is_marked_solved())?;
        self.entries -= 1;
        Some(*top)
    }

    /// Removes the entries at the top that the SAT solver proves to have no solution.
    pub fn drop_dead_branch(&mut self) {
        self.entries -= dead_branch(&self.room[..self.entries]);
    }
}

//! The nodes that a search has yet to visit.

use super::fallback::dead_branch;
use super::node::Node;

/// Most searches never outgrow it.
const FIRST_ROOM: usize = 16;

/// The next node is on top, at the end. An entry whose guess has several digits stands for a node
/// for each, from the lowest.
#[derive(Default)]
pub struct Stack {
    /// The entries and then spare room, so that a node is copied straight into its place. With
    /// `Vec::push` it would be copied once more, to outlive a call that rarely happens.
    room: Box<[Node]>,
    entries: usize,
}

impl Stack {
    /// There are at least as many nodes.
    #[inline(always)]
    pub fn entries(&self) -> usize {
        self.entries
    }

    /// Returns the new top entry.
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

    /// Pushes the entry or not, without a branch.
    #[inline(always)]
    pub fn push_if(&mut self, is_wanted: bool, entry: &Node) {
        self.push(entry);
        self.entries -= usize::from(!is_wanted);
    }

    #[cold]
    fn grow(&mut self) {
        let mut room = std::mem::take(&mut self.room).into_vec();
        room.resize(FIRST_ROOM.max(2 * room.len()), Node::DEAD);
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

    pub fn drop_dead_branch(&mut self) {
        self.entries -= dead_branch(&self.room[..self.entries]);
    }
}

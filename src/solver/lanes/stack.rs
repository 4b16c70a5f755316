//! The nodes that a search has yet to visit.

use super::fallback::drop_dead_branch;
use super::node::Node;

/// The next node is on top, at the end. An entry whose guess has several digits stands for a node
/// for each, from the lowest.
#[derive(Default)]
pub struct Stack(Vec<Node>);

impl Stack {
    /// There are at least as many nodes.
    #[inline(always)]
    pub fn entries(&self) -> usize {
        self.0.len()
    }

    #[inline(always)]
    pub fn push(&mut self, entry: Node) {
        self.0.push(entry);
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Narrows a stalled node to the lowest digit of its guess, and keeps the others for later.
    #[inline(always)]
    pub fn branch(&mut self, node: &mut Node) {
        let (top, (lowest, others)) = (self.0.len(), node.guess().split());
        self.0.push(*node);
        self.0[top].narrow_to(others);
        node.narrow_to(lowest);
    }

    /// Moves the next node into `node`. Returns whether there was one.
    #[inline(always)]
    pub fn pop_into(&mut self, node: &mut Node) -> bool {
        let entries = self.0.len();
        let Some(top) = self.0.last_mut() else { return false };
        let (lowest, others) = top.guess().split();
        *node = *top;
        node.narrow_to(lowest);
        top.narrow_to(others);
        self.0.truncate(entries - usize::from(!others.has_digits()));
        true
    }

    /// Takes the next node if it is a solution.
    #[inline(always)]
    pub fn pop_solved(&mut self) -> Option<Node> {
        self.0.pop_if(|node| node.is_marked_solved())
    }

    pub fn drop_dead_branch(&mut self) {
        drop_dead_branch(&mut self.0);
    }
}

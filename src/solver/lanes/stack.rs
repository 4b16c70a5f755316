//! The nodes that a search has yet to visit.

use super::node::Node;

/// The next node is on top, at the end. An entry whose guess has several digits stands for a node
/// for each, from the lowest.
#[derive(Default)]
pub struct Stack(pub Vec<Node>);

impl Stack {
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
}

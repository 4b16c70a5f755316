//! The nodes that a search has yet to visit.

use super::node::Node;

/// The next node is on top, at the end. An entry whose guess has several digits stands for a node
/// for each, from the lowest.
#[derive(Default)]
pub struct Stack(pub Vec<Node>);

impl Stack {
    /// Narrows a node to the lowest digit of its guess, and keeps the others for later.
    #[inline(always)]
    pub fn branch(&mut self, node: &mut Node) {
        self.0.push(*node);
        self.hand_over(node);
    }

    /// Moves the next node into `node`. Returns whether there was one.
    #[inline(always)]
    pub fn pop_into(&mut self, node: &mut Node) -> bool {
        let Some(top) = self.0.last() else { return false };
        *node = *top;
        self.hand_over(node);
        true
    }

    /// Takes the lowest digit off the top entry, of which `node` is a copy.
    #[inline(always)]
    fn hand_over(&mut self, node: &mut Node) {
        let top = self.0.len() - 1;
        let has_more = self.0[top].hand_lowest_digit_to(node);
        self.0.truncate(top + usize::from(has_more));
    }
}

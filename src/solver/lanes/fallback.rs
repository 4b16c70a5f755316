//! Uses a SAT solver to escape from a dead branch that propagation cannot refute.
//!
//! Some sparse puzzles have branches with millions of nodes and no solution, which a SAT solver
//! refutes in a millisecond. The solver is only asked whether nodes have a solution at all, and
//! only nodes without one are dropped. So no answer depends on when it was asked.

use super::node::Node;
use crate::solver::sat::Oracle;

/// Returns how many entries at the top of the stack can be dropped because they have no solution.
///
/// The stack may hold thousands of nodes, too many to ask about one by one. But the nodes of one
/// branch are adjacent, and their union lies within that branch, so the union of a dead branch has
/// no solution either. A binary search finds the most top entries whose union has none.
///
/// An entry's guess is ignored, so the entry stands for its whole parent. That is safe, since it
/// can only cause fewer nodes to be dropped.
#[cold]
pub fn dead_branch(stack: &[Node]) -> usize {
    let unions = unions_from_the_top(stack);
    let Some(whole) = unions.last() else { return 0 };
    let mut oracle = Oracle::new(|cell, digit| whole.allows(cell, digit));
    let mut is_dead = |node: &Node| !oracle.has_solution(|cell, digit| node.allows(cell, digit));
    if is_dead(whole) { unions.len() } else { unions.partition_point(is_dead) }
}

/// Returns the top node, the union of the top two, the union of the top three, and so on.
fn unions_from_the_top(stack: &[Node]) -> Vec<Node> {
    let unions = stack.iter().rev().scan(Node::DEAD, |union, node| {
        *union = union.union(node);
        Some(*union)
    });
    unions.collect()
}

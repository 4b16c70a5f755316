//! The way out of a dead branch that propagation cannot see through.
//!
//! Some sparse puzzles hold branches of millions of nodes and no solution, which a SAT solver
//! refutes in a millisecond. It is only ever asked whether nodes have a solution at all, and only
//! nodes without one are dropped, so no answer depends on when it was asked.

use super::node::Node;
use crate::solver::sat::Oracle;

/// How many entries at the top of a stack belong to the dead branch that it is in, if it is in one.
///
/// The stack may hold thousands of nodes, too many to ask about one by one. But the nodes of one
/// branch lie together, and their union is within that branch: so it has no solution either, and
/// bisection finds how far down that holds. An entry's guess is ignored, so it stands for its whole
/// parent; that can only make fewer nodes go.
#[cold]
pub fn dead_branch(stack: &[Node]) -> usize {
    let unions = unions_from_the_top(stack);
    let Some(whole) = unions.last() else { return 0 };
    let mut oracle = Oracle::new(|cell, digit| whole.allows(cell, digit));
    let mut is_dead = |node: &Node| !oracle.has_solution(|cell, digit| node.allows(cell, digit));
    if is_dead(whole) { unions.len() } else { unions.partition_point(is_dead) }
}

/// The top node, the union of the top two, of the top three, and so on.
fn unions_from_the_top(stack: &[Node]) -> Vec<Node> {
    let unions = stack.iter().rev().scan(Node::DEAD, |union, node| {
        *union = union.union(node);
        Some(*union)
    });
    unions.collect()
}

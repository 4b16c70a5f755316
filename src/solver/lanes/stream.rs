//! The main phase of a batch: each lane searches one root, and takes the next when it is done.

use std::ops::ControlFlow;

use super::board::Board;
use super::node::Node;
use super::plane::Plane;
use super::search::{Found, Reporter, Root, Search, Work};

/// Rounds between two looks at the searches' budgets.
const ROUNDS_A_CHECK: usize = 256;

/// Runs until a lane finds no root left to take. Returns the searches that are unfinished then,
/// with all their open nodes on their stacks.
#[inline(always)]
pub fn run<P: Plane>(
    none: P,
    board: &mut Board<P>,
    roots: &[impl Root],
    reporter: &mut Reporter<impl FnMut(Found) -> ControlFlow<()>>,
    work: &mut Work,
) -> Vec<Search> {
    let mut searches: Vec<Search> = Vec::new();
    searches.resize_with(P::LANES.min(roots.len()), Search::default);
    let mut queue = Queue { roots, next: 0, idle: Vec::new() };
    for (lane, search) in searches.iter_mut().enumerate() {
        queue.advance(none, lane, search, &mut board.nodes[lane]);
    }
    let mut rounds = 0;
    while queue.next < roots.len() {
        let outcome = board.round(P::LANES);
        let (nodes, searches) = (&mut board.nodes[..P::LANES], &mut searches[..P::LANES]);
        outcome.stalled.for_each_lane(
            #[inline(always)]
            |lane| searches[lane].guess(&mut nodes[lane], work),
        );
        outcome.solved.for_each_lane(
            #[inline(always)]
            |lane| {
                let _ = reporter.report(none, &mut searches[lane], &nodes[lane]);
            },
        );
        (outcome.solved | outcome.dead).for_each_lane(
            #[inline(always)]
            |lane| {
                queue.advance(none, lane, &mut searches[lane], &mut nodes[lane]);
            },
        );
        rounds += 1;
        if rounds % ROUNDS_A_CHECK == 0 {
            check_budgets(searches, nodes);
        }
    }
    for lane in (0..searches.len()).filter(|lane| queue.idle.binary_search(lane).is_err()) {
        searches[lane].stack.push(board.nodes[lane]);
    }
    searches
}

struct Queue<'a, R> {
    roots: &'a [R],
    next: usize,
    /// The lanes that found no root left, from the lowest.
    idle: Vec<usize>,
}

impl<R: Root> Queue<'_, R> {
    /// Gives a lane its search's next node, or else the next root.
    #[inline(always)]
    fn advance<P: Plane>(&mut self, none: P, lane: usize, search: &mut Search, node: &mut Node) {
        if search.stack.pop_into(node) {
            return;
        }
        while self.next < self.roots.len() {
            self.next += 1;
            if search.start(none, self.roots, self.next - 1, node) {
                return;
            }
        }
        self.idle.push(lane);
    }
}

fn check_budgets(searches: &mut [Search], nodes: &mut [Node]) {
    for (search, node) in searches.iter_mut().zip(nodes) {
        search.stack.push(*node);
        search.spend(ROUNDS_A_CHECK);
        if !search.stack.pop_into(node) {
            *node = Node::DEAD;
        }
    }
}

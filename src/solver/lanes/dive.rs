//! Guessing without saving the node, for batches whose guesses are rarely wrong.
//!
//! A puzzle with many solutions takes several guesses and seldom backtracks. A dive makes them in
//! planes, a few a round, with no stack. They are the guesses that the depth-first search would
//! make first, so a dive that ends in a solution has found that search's first. One that dies
//! proves nothing, and hands its root back.

use std::ops::ControlFlow;

use super::board::{Board, Outcome};
use super::lane_set::LaneSet;
use super::node::Node;
use super::plane::{Plane, vectorized};
use super::queue::Queue;
use super::search::{Found, Loading, Reporter, Root, Search, Work};

/// Diving pays off only with at least this many untried roots for each lane, because the dives that
/// are under way when the roots run out are wasted.
const MIN_ROOTS_PER_LANE: usize = 8;

/// Whether a round of the stream suggests that dives would pay: most lanes guess, and few die.
#[inline(always)]
pub fn looks_promising<P: Plane>(outcome: &Outcome<P>, queue: &Queue) -> bool {
    queue.untried.len() >= MIN_ROOTS_PER_LANE * P::LANES
        && outcome.stalled.count() > P::LANES / 2
        && 3 * outcome.dead.count() < outcome.solved.count()
}

/// Dives on untried roots until they run low, or until too many dives die. It is only for
/// searches that want one solution.
#[inline(never)]
pub fn run<P: Plane>(
    none: P,
    roots: &[impl Root],
    queue: &mut Queue,
    reporter: &mut Reporter<impl FnMut(Found) -> ControlFlow<()>>,
    work: &mut Work,
) {
    vectorized!(none, {
        let mut board = Board::new(none);
        let mut searches: Vec<Search> = (0..P::LANES).map(|_| Search::default()).collect();
        let (mut free, mut guessed) = (!none, none);
        // Diving goes on while `luck` is positive. A solved dive adds one and a dead dive subtracts
        // three. The cap keeps old successes from hiding recent failures.
        let mut luck = P::LANES;
        while luck > 0 && queue.untried.len() >= free.count() {
            LaneSet::of(free).for_each(
                #[inline(always)]
                |lane| start(none, roots, queue, &mut searches[lane], board.node(lane)),
            );
            let Outcome { dead, solved, stalled } = board.dive(&mut work.guesses);
            LaneSet::of(solved).for_each(
                #[inline(always)]
                |lane| {
                    let _ = reporter.report(none, &mut searches[lane], board.node(lane));
                },
            );
            LaneSet::of(dead).for_each(|lane| queue.handed_back.push(searches[lane].root));
            work.guessed_puzzles += ((guessed | stalled) & solved).count() as u64;
            free = solved | dead;
            guessed = (guessed | stalled) & !free;
            luck = (luck + solved.count()).saturating_sub(3 * dead.count()).min(P::LANES);
        }
        LaneSet::of(!free).for_each(|lane| queue.handed_back.push(searches[lane].root));
    })
}

#[inline(always)]
fn start<P: Plane>(
    none: P,
    roots: &[impl Root],
    queue: &mut Queue,
    search: &mut Search,
    node: &mut Node,
) {
    let root = queue.take(roots).expect("there is a root for each free lane");
    search.stack.clear();
    if !search.start(none, roots, root, Loading::Fresh, node) {
        *node = Node::DEAD;
    }
}

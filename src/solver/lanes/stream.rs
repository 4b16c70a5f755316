//! The main phase of a batch: each lane searches one root, and takes the next when it is done.

use std::ops::ControlFlow;

use super::board::{Board, Outcome};
use super::dive;
use super::lane_set::LaneSet;
use super::node::Node;
use super::plane::{Plane, vectorized};
use super::queue::Queue;
use super::search::{Found, Loading, Reporter, Root, Search, Work};

/// The number of rounds between two checks of the searches' budgets.
const ROUNDS_PER_BUDGET_CHECK: usize = 256;
/// The number of rounds to wait before deciding whether to dive. All lanes start together, so the
/// first rounds are not typical of the rest.
const ROUNDS_BEFORE_DIVING: usize = 8;

/// Runs rounds until no roots are waiting and too many lanes are idle. Returns the searches for the
/// tail to finish, with all their unfinished nodes on their stacks.
#[inline(always)]
pub fn run<P: Plane>(
    none: P,
    board: &mut Board<P>,
    roots: &[impl Root],
    reporter: &mut Reporter<impl FnMut(Found) -> ControlFlow<()>>,
    work: &mut Work,
) -> Vec<Search> {
    let mut stream = Stream::start(none, board, roots);
    let (mut rounds, mut may_dive) = (0, reporter.limit == 1);
    // The tail keeps every lane busy, but its rounds cost 50% more. So the stream goes on while
    // more than 5/8 of the lanes are busy.
    while stream.searches.len() - stream.idle > P::LANES * 5 / 8 {
        let outcome = stream.board.round(stream.searches.len());
        stream.branch(outcome.stalled, work);
        stream.move_on(outcome, reporter);
        if may_dive
            && rounds >= ROUNDS_BEFORE_DIVING
            && dive::looks_promising(&outcome, &stream.queue)
        {
            dive::run(none, roots, &mut stream.queue, reporter, work);
            may_dive = false;
        }
        rounds += 1;
        if rounds % ROUNDS_PER_BUDGET_CHECK == 0 {
            stream.check_budgets();
        }
    }
    stream.into_searches()
}

struct Stream<'a, P, R> {
    none: P,
    board: &'a mut Board<P>,
    /// The search in each lane.
    searches: Vec<Search>,
    roots: &'a [R],
    queue: Queue,
    /// How to load new roots, chosen by how many were loaded after the last round.
    loading: Loading,
    /// The number of lanes that found no root waiting after the last round. They hold a dead node,
    /// so they ask for a root again after the next round.
    idle: usize,
}

impl<'a, P: Plane, R: Root> Stream<'a, P, R> {
    #[inline(always)]
    fn start(none: P, board: &'a mut Board<P>, roots: &'a [R]) -> Self {
        let lanes = P::LANES.min(roots.len());
        let searches = (0..lanes).map(|_| Search::default()).collect();
        let (queue, loading) = (Queue::new(roots.len()), Loading::of(none, lanes));
        let mut stream = Stream { none, board, searches, roots, queue, loading, idle: 0 };
        for lane in 0..lanes {
            stream.advance(lane);
        }
        stream
    }

    /// Makes a guess in each `stalled` lane. This is not inlined, so that its loop has the
    /// registers to itself.
    #[inline(never)]
    fn branch(&mut self, stalled: P, work: &mut Work) {
        vectorized!(stalled, {
            let (searches, planes) = (&mut self.searches[..], self.board.planes());
            let mut total = *work;
            LaneSet::of(stalled).for_each(
                #[inline(always)]
                |lane| {
                    searches[lane].guess(planes.node(lane), &mut total);
                    R::note_guess(self.roots, searches[lane].root);
                },
            );
            *work = total;
        })
    }

    /// Reports the solutions, and gives each solved or dead lane its next node.
    #[inline(always)]
    fn move_on(
        &mut self,
        Outcome { dead, solved, .. }: Outcome<P>,
        reporter: &mut Reporter<impl FnMut(Found) -> ControlFlow<()>>,
    ) {
        let waiting = self.queue.waiting();
        self.idle = 0;
        LaneSet::of(solved).for_each(
            #[inline(always)]
            |lane| {
                let _ = reporter.report(self.none, &mut self.searches[lane], self.board.node(lane));
                self.advance(lane);
            },
        );
        LaneSet::of(dead).for_each(
            #[inline(always)]
            |lane| self.advance(lane),
        );
        self.loading = Loading::of(self.none, waiting - self.queue.waiting());
    }

    /// Gives a lane its search's next node, or else the next root.
    #[inline(always)]
    fn advance(&mut self, lane: usize) {
        let (search, node) = (&mut self.searches[lane], self.board.node(lane));
        if search.stack.pop_into(node) {
            return;
        }
        while let Some(root) = self.queue.take(self.roots) {
            if search.start(self.none, self.roots, root, self.loading, node) {
                return;
            }
        }
        *node = Node::DEAD;
        self.idle += 1;
    }

    /// Charges each search for the rounds since the last check. Its current node goes on the stack
    /// meanwhile, so that it can be dropped with a dead branch.
    fn check_budgets(&mut self) {
        for (lane, search) in self.searches.iter_mut().enumerate() {
            let node = self.board.node(lane);
            search.stack.push(node);
            search.spend(ROUNDS_PER_BUDGET_CHECK);
            if !search.stack.pop_into(node) {
                *node = Node::DEAD;
            }
        }
    }

    fn into_searches(mut self) -> Vec<Search> {
        for (lane, search) in self.searches.iter_mut().enumerate() {
            let node = self.board.node(lane);
            if *node != Node::DEAD {
                search.stack.push(node);
            }
        }
        self.searches
    }
}

//! A trial: one assumption, followed by singles until it clashes or nothing more follows.

use super::bits::{Bits, Id, PerCandidate};
use super::choice::{Candidate, Choice};
use super::graph::{Fact, Graph, Links, Marks};
use crate::solver::logic::masks::at_most;

/// Why a trial knows a fact.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cause {
    Assumed,
    /// This rival is true.
    Rival(Id),
    /// All other candidates of this choice are false.
    Last(Choice),
    /// The helper's finding with this number rules the candidate out.
    Helper(u16),
}

/// What a trial knows of a candidate: whether it is true, and the [`Cause`]. Both fit in 16 bits,
/// so that the loops can choose between the old status and the new without a branch.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Status(u16);

impl Status {
    /// Nothing is known. A false candidate's status is below this, and a true one's is above.
    const OPEN: Status = Status(0x7fff);
    const TRUE: u16 = 0x8000;
    const HELPER: u16 = 0x4000;
    const ASSUMED: u16 = 0x3fff;

    #[inline(always)]
    fn new(holds: bool, cause: Cause) -> Status {
        let cause = match cause {
            Cause::Assumed => Status::ASSUMED,
            Cause::Rival(number) | Cause::Last(Choice(number)) => number,
            Cause::Helper(number) => Status::HELPER | number,
        };
        Status(if holds { Status::TRUE | cause } else { cause })
    }

    fn is_true(self) -> bool {
        self.0 >= Status::TRUE
    }

    fn is_false(self) -> bool {
        self.0 < Status::OPEN.0
    }

    fn cause(self) -> Cause {
        match self.0 & !Status::TRUE {
            Status::ASSUMED => Cause::Assumed,
            number if self.is_true() => Cause::Last(Choice(number)),
            number if number >= Status::HELPER => Cause::Helper(number - Status::HELPER),
            number => Cause::Rival(number),
        }
    }
}

/// The candidates found to be true, or those found to be false, in the order of finding.
#[derive(Clone)]
struct Queue<const W: usize> {
    ids: PerCandidate<Id, W>,
    len: Id,
    /// The number of candidates whose consequences have been drawn.
    handled: Id,
}

impl<const W: usize> Queue<W> {
    /// Adds `id` if it is `wanted`. To avoid a branch, the slot is written either way. There is
    /// always room for that, since a graph has fewer candidates than a queue has slots.
    #[inline(always)]
    fn push_if(&mut self, wanted: bool, id: Id) {
        self.ids[self.len] = id;
        self.len += Id::from(wanted);
    }

    #[inline(always)]
    fn next(&mut self) -> Option<Id> {
        (self.handled < self.len).then(|| {
            self.handled += 1;
            self.ids[self.handled - 1]
        })
    }
}

/// The facts that follow from one assumption.
///
/// A fact keeps the first cause that is found for it, so the order of all steps here decides how
/// long a chain is. It is Sudoku Explainer's order.
#[derive(Clone)]
pub struct Trial<const W: usize> {
    /// The candidates that are left. A false one leaves `marks.places` once it has been handled.
    marks: Marks<W>,
    status: PerCandidate<Status, W>,
    trues: Queue<W>,
    falses: Queue<W>,
    /// The fact that ended the trial, because its opposite was known.
    pub clash: Option<(Fact, Cause)>,
}

impl<const W: usize> Trial<W> {
    /// A trial that has assumed nothing yet.
    pub fn new(graph: &Graph<W>, marks: &Marks<W>) -> Self {
        let mut status = PerCandidate::filled(Status::OPEN);
        for gone in (graph.marks.alive - marks.alive).iter() {
            status[gone] = Status::new(false, Cause::Assumed);
        }
        let queue = Queue { ids: PerCandidate::filled(0), len: 0, handled: 0 };
        Trial { marks: marks.clone(), status, trues: queue.clone(), falses: queue, clash: None }
    }

    /// Adds a fact, unless something is already known of its candidate. Returns whether it was
    /// added.
    #[inline(always)]
    pub fn learn(&mut self, fact: Fact, cause: Cause) -> bool {
        self.learn_if(true, fact, cause)
    }

    #[inline(always)]
    fn learn_if(&mut self, follows: bool, Fact { id, holds }: Fact, cause: Cause) -> bool {
        let status = &mut self.status[id];
        let is_new = follows & (*status == Status::OPEN);
        *status = std::hint::select_unpredictable(is_new, Status::new(holds, cause), *status);
        let queue = if holds { &mut self.trues } else { &mut self.falses };
        queue.push_if(is_new, id);
        is_new
    }

    /// Draws all consequences by singles, handling true candidates before false ones.
    pub fn propagate(&mut self, graph: &Graph<W>, links: Links) {
        let rivals = graph.rival_lists();
        while self.clash.is_none() {
            if let Some(id) = self.trues.next() {
                self.rule_out(id, rivals.of(id, links));
            } else if let Some(id) = self.falses.next() {
                self.strike(graph, id, links);
            } else {
                return;
            }
        }
    }

    /// Makes the rivals of the true candidate `id` false.
    #[inline(always)]
    fn rule_out(&mut self, id: Id, rivals: &[Id]) {
        for &rival in rivals {
            if self.status[rival].is_true() {
                self.clash = Some((Fact::no(rival), Cause::Rival(id)));
                return;
            }
            self.learn(Fact::no(rival), Cause::Rival(id));
        }
    }

    /// Removes the false candidate `id` from its four choices. Where that leaves a choice one
    /// candidate, that one becomes true.
    #[inline(always)]
    fn strike(&mut self, graph: &Graph<W>, id: Id, links: Links) {
        let Candidate { choices, places, .. } = *graph.candidate(id);
        for kind in 0..4 {
            let choice = choices[kind];
            let left = self.marks.of(choice) & !(1 << places[kind]);
            self.marks.places[choice.index()] = left;
            let follows = at_most(1, left) & (left != 0) & (kind > 0 || links != Links::X);
            let last = graph.first_member(choice, left);
            if follows & self.status[last].is_false() {
                self.clash = Some((Fact::yes(last), Cause::Last(choice)));
                return;
            }
            self.learn_if(follows, Fact::yes(last), Cause::Last(choice));
        }
    }

    /// The candidates that are still open, once propagation has ended without a clash.
    pub fn open_marks(&mut self, graph: &Graph<W>) -> &Marks<W> {
        for &id in self.trues.ids.first(self.trues.len) {
            graph
                .candidate(id)
                .choices
                .iter()
                .for_each(|choice| self.marks.places[choice.index()] = 0);
        }
        self.marks.alive = self.marks.alive - self.known(true) - self.known(false);
        &self.marks
    }

    /// The candidates known to be true, or to be false, in the order in which they were found.
    pub fn list(&self, holds: bool) -> &[Id] {
        let queue = if holds { &self.trues } else { &self.falses };
        queue.ids.first(queue.len)
    }

    pub fn known(&self, holds: bool) -> Bits<W> {
        self.list(holds).iter().copied().collect()
    }

    /// The fact that is known of a candidate, and why.
    pub fn fact(&self, id: Id) -> (Fact, Cause) {
        (Fact { id, holds: self.status[id].is_true() }, self.status[id].cause())
    }
}

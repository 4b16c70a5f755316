//! The candidates of one grid, numbered densely, and the links between them.

use std::cell::OnceCell;
use std::ops::Range;

use super::bits::{Bits, Id, PerCandidate};
use super::choice::{Candidate, Choice};
use crate::grid::{Cell, Digit};
use crate::solver::logic::masks::{Masks, at_most};
use crate::solver::logic::pencil::Pencil;
use crate::solver::logic::set::Set;

/// The statement that a candidate is true (`holds`), or that it is false.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fact {
    pub id: Id,
    pub holds: bool,
}

impl Fact {
    pub fn yes(id: Id) -> Fact {
        Fact { id, holds: true }
    }

    pub fn no(id: Id) -> Fact {
        Fact { id, holds: false }
    }

    pub fn opposite(self) -> Fact {
        Fact { holds: !self.holds, ..self }
    }

    /// Returns the fact's index in a list of all facts, ordered by candidate and true before false.
    pub fn index(self) -> usize {
        2 * usize::from(self.id) + usize::from(!self.holds)
    }
}

/// Which links a chain may follow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Links {
    /// Only links between candidates of the same digit.
    X,
    /// Links to all rivals, but to partners only within a cell.
    Y,
    All,
}

impl Links {
    /// Returns the indices into [`Candidate::choices`] of the choices that give a candidate rivals.
    pub fn of_rivals(self) -> Range<usize> {
        if self == Links::X { 1..4 } else { 0..4 }
    }

    /// Returns the indices of the choices that may give a candidate a partner.
    pub fn of_partners(self) -> Range<usize> {
        if self == Links::Y { 0..1 } else { self.of_rivals() }
    }
}

/// The candidates that are left: in the grid itself, or under an assumption.
#[derive(Clone)]
pub struct Marks<const W: usize> {
    /// For each choice, a bit for each place that is left.
    pub places: [u16; Choice::SLOTS],
    pub alive: Bits<W>,
}

impl<const W: usize> Marks<W> {
    /// Returns the places that the choice has left, as a mask.
    pub fn of(&self, choice: Choice) -> u16 {
        self.places[choice.index()]
    }

    /// Visits the choices whose places pass `test`. It looks only at choices that can give a
    /// partner under `links`: those of units for `X`, those of cells for `Y`, or both.
    #[inline(always)]
    pub fn for_each_choice(
        &self,
        links: Links,
        test: impl Fn(u16) -> bool,
        mut visit: impl FnMut(Choice),
    ) {
        let groups = match links {
            Links::X => 0..9,
            Links::Y => 9..12,
            Links::All => 0..12,
        };
        for group in groups {
            let passed: Set<usize> = Masks(self.places.as_chunks().0[group]).slots_where(&test);
            passed.iter().for_each(|slot| visit(Choice((32 * group + slot) as u16)));
        }
    }
}

/// Whether a choice with these places has exactly two.
#[inline(always)]
pub fn is_pair(places: u16) -> bool {
    at_most(2, places) & !at_most(1, places)
}

/// The candidates of a grid, and the links between them.
///
/// Two candidates are *rivals* if they share a choice: when one is true, the other is false. They
/// are *partners* if they are all that is left of it: when one is false, the other is true.
///
/// Candidates are numbered by cell and then by digit, which is the order that breaks ties.
pub struct Graph<const W: usize> {
    candidates: Vec<Candidate>,
    /// For each choice, the candidate at each of its places.
    members: Box<[[Id; 9]; Choice::SLOTS]>,
    rivals: Vec<Bits<W>>,
    of_digit: [Bits<W>; 9],
    /// The rivals again, as lists. They are built on first use, since only trials go through rivals
    /// often enough to repay that.
    rival_lists: OnceCell<RivalLists<W>>,
    pub marks: Marks<W>,
}

/// The grid that a search works on.
#[derive(Clone, Copy)]
pub struct Scene<'a, const W: usize> {
    pub graph: &'a Graph<W>,
    pub marks: &'a Marks<W>,
}

/// The list of each candidate's rivals, all stored end to end.
pub struct RivalLists<const W: usize> {
    ids: Vec<Id>,
    /// For each candidate, three indices into `ids`: the start of its list, the start of its rivals
    /// in other cells, and the end.
    bounds: PerCandidate<[u16; 3], W>,
}

impl<const W: usize> RivalLists<W> {
    pub fn of(&self, id: Id, links: Links) -> &[Id] {
        let bounds = self.bounds[id].map(usize::from);
        &self.ids[bounds[usize::from(links == Links::X)]..bounds[2]]
    }
}

impl<const W: usize> Graph<W> {
    /// Numbers the candidates of a grid, which must have fewer than `64 * W` of them.
    pub fn new(pencil: &Pencil) -> Self {
        let mut graph = Graph {
            candidates: Vec::with_capacity(64 * W),
            members: Box::new([[0; 9]; Choice::SLOTS]),
            rivals: Vec::with_capacity(64 * W),
            of_digit: [Bits::NONE; 9],
            rival_lists: OnceCell::new(),
            marks: Marks { places: [0; Choice::SLOTS], alive: Bits::NONE },
        };
        for (digit, places) in Digit::all().zip(graph.marks.places.as_chunks_mut().0) {
            *places = pencil.state.homes(digit).masks().0;
        }
        for cell in pencil.blanks.iter() {
            graph.marks.places[Choice::of_cell(cell).index()] = pencil.digits(cell).bits() as u16;
            pencil.digits(cell).iter().for_each(|digit| graph.add(Candidate::of(cell, digit)));
        }
        graph.find_rivals();
        graph
    }

    fn add(&mut self, candidate: Candidate) {
        let id = self.candidates.len() as Id;
        for (choice, place) in candidate.choices.into_iter().zip(candidate.places) {
            self.members[choice.index()][usize::from(place)] = id;
        }
        self.candidates.push(candidate);
    }

    fn find_rivals(&mut self) {
        let (mut in_unit, mut in_cell) = ([Bits::NONE; 32], [Bits::NONE; 81]);
        let units =
            |candidate: &Candidate| [1, 2, 3].map(|kind| candidate.choices[kind].index() % 32);
        for (id, candidate) in (0..).zip(&self.candidates) {
            units(candidate).into_iter().for_each(|unit| in_unit[unit].insert(id));
            in_cell[candidate.cell.index()].insert(id);
            self.of_digit[candidate.digit.index()].insert(id);
        }
        self.marks.alive = self.of_digit.iter().fold(Bits::NONE, |all, &ids| all | ids);
        self.rivals.extend(self.candidates.iter().map(|candidate| {
            let [block, row, column] = units(candidate).map(|unit| in_unit[unit]);
            let (digit, cell) =
                (self.of_digit[candidate.digit.index()], in_cell[candidate.cell.index()]);
            ((block | row | column) & digit | cell) - (digit & cell)
        }));
    }

    pub fn len(&self) -> usize {
        self.candidates.len()
    }

    pub fn candidate(&self, id: Id) -> &Candidate {
        &self.candidates[usize::from(id)]
    }

    /// Returns the number of a candidate, which the grid must have.
    pub fn id(&self, cell: Cell, digit: Digit) -> Id {
        self.members[Choice::of_cell(cell).index()][digit.index()]
    }

    /// Returns the candidate at the lowest of these places of a choice. If `places` is empty, the
    /// result is arbitrary.
    #[inline(always)]
    pub fn first_member(&self, choice: Choice, places: u16) -> Id {
        self.members[choice.index()][(places | 1 << 8).trailing_zeros() as usize]
    }

    /// The candidates at these places of a choice.
    pub fn members(&self, choice: Choice, places: u16) -> impl Iterator<Item = Id> + Clone {
        let members = &self.members[choice.index()];
        Set::<usize>::from_bits(places.into()).iter().map(|place| members[place])
    }

    /// Returns a candidate's rivals in the grid itself, before any assumption.
    pub fn rivals(&self, id: Id, links: Links) -> Bits<W> {
        let all = self.rivals[usize::from(id)];
        if links == Links::X { all & self.of_digit[self.candidate(id).digit.index()] } else { all }
    }

    /// Visits a candidate's rivals that are left in `marks`, choice by choice. A rival in the same
    /// triad is visited twice.
    #[inline(always)]
    pub fn for_each_rival(
        &self,
        marks: &Marks<W>,
        id: Id,
        links: Links,
        mut visit: impl FnMut(Id),
    ) {
        let Candidate { choices, places, .. } = self.candidate(id);
        for kind in links.of_rivals() {
            let others = marks.of(choices[kind]) & !(1 << places[kind]);
            self.members(choices[kind], others).for_each(&mut visit);
        }
    }

    /// Returns a candidate's partners in `marks`, each with the choice that the two share.
    pub fn partners(
        &self,
        marks: &Marks<W>,
        id: Id,
        links: Links,
    ) -> impl Iterator<Item = (Id, Choice)> {
        let Candidate { choices, places, .. } = self.candidate(id);
        links.of_partners().filter_map(move |kind| {
            let (choice, others) = (choices[kind], marks.of(choices[kind]) & !(1 << places[kind]));
            (others != 0 && at_most(1, others)).then(|| (self.first_member(choice, others), choice))
        })
    }

    /// Each candidate's rivals in the grid itself, once each, in the order of their choices.
    pub fn rival_lists(&self) -> &RivalLists<W> {
        self.rival_lists.get_or_init(|| {
            let mut ids = Vec::with_capacity(16 * self.len());
            let mut bounds = PerCandidate::filled([0; 3]);
            for id in self.marks.alive.iter() {
                let (start, mut listed) = (ids.len() as u16, Bits::<W>::NONE);
                self.for_each_rival(&self.marks, id, Links::All, |rival| {
                    if !listed.contains(rival) {
                        ids.push(rival);
                    }
                    listed.insert(rival);
                });
                let in_cell = self.marks.of(self.candidate(id).choices[0]).count_ones() as u16 - 1;
                bounds[id] = [start, start + in_cell, ids.len() as u16];
            }
            RivalLists { ids, bounds }
        })
    }

    /// All candidates of the cell that `id` is in.
    pub fn cell_of(&self, id: Id) -> Bits<W> {
        (self.rivals(id, Links::All) - self.rivals(id, Links::X)).with(id)
    }
}

//! Finds the duplicates within each part, and the puzzles that parts share.
//!
//! Puzzles that are disguises of each other form a *class*. Where grids have no canonical form, a
//! class is one puzzle as it stands.

use super::MOST_PARTS;
use crate::grid::GridRef;
use crate::symmetry::{Fingerprint, Seen};

/// The fingerprints by which a puzzle is compared with others.
pub struct Keys {
    exact: Fingerprint,
    class: Fingerprint,
    /// The class of the puzzle's solution, if it has exactly one.
    solution: Option<Fingerprint>,
}

/// How a record repeats an earlier one of its part.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Repeat {
    Exact,
    Disguised,
    SameSolution,
}

/// All puzzles so far. A table that is about one part at a time has the part mixed into its keys.
pub struct Copies {
    puzzles: Seen<()>,
    solutions: Seen<()>,
    /// For each class, a bit for each part that has it.
    parts_of_class: Seen<u64>,
    /// For a class that a part has more than once, how many of its records follow the first.
    repeats: Seen<u64>,
    /// `overlap[a][b]` is how many records of part `a` belong to a class that part `b` has.
    overlap: Vec<[u64; MOST_PARTS]>,
}

impl Keys {
    pub fn of(puzzle: GridRef, solution: Option<GridRef>) -> Keys {
        Keys {
            exact: Fingerprint::of(puzzle),
            class: Fingerprint::of_class(puzzle),
            solution: solution.map(Fingerprint::of_class),
        }
    }

    pub fn has_one_solution(&self) -> bool {
        self.solution.is_some()
    }
}

impl Copies {
    pub fn new() -> Copies {
        Copies {
            puzzles: Seen::default(),
            solutions: Seen::default(),
            parts_of_class: Seen::default(),
            repeats: Seen::default(),
            overlap: vec![[0; MOST_PARTS]; MOST_PARTS],
        }
    }

    /// Notes some `records`, each with its part, and says how each repeats an earlier one of that
    /// part, if it does.
    ///
    /// Each table has a loop of its own, in which the CPU can wait for several cache misses at once.
    pub fn enter(&mut self, records: &[(Keys, usize)]) -> Vec<Option<Repeat>> {
        let mut repeats =
            Vec::from_iter(records.iter().map(|(keys, part)| {
                self.enter_class(keys.class, *part).then_some(Repeat::Disguised)
            }));
        for ((keys, part), repeat) in records.iter().zip(&mut repeats) {
            if self.puzzles.first_seen(keys.exact.within(*part), ()).is_some() {
                *repeat = Some(Repeat::Exact);
            }
        }
        for ((keys, part), repeat) in records.iter().zip(&mut repeats) {
            if let (None, Some(solution)) = (*repeat, keys.solution) {
                *repeat = self
                    .solutions
                    .first_seen(solution.within(*part), ())
                    .map(|()| Repeat::SameSolution);
            }
        }
        repeats
    }

    /// Counts the overlaps that a record brings. Returns whether its part already had its class.
    fn enter_class(&mut self, class: Fingerprint, part: usize) -> bool {
        let parts = self.parts_of_class.value_mut(class);
        let (is_known, mut others) = (*parts >> part & 1 == 1, *parts & !(1 << part));
        *parts |= 1 << part;
        if is_known {
            *self.repeats.value_mut(class.within(part)) += 1;
        }
        while others != 0 {
            let other = others.trailing_zeros() as usize;
            others &= others - 1;
            self.overlap[part][other] += 1;
            if !is_known {
                // All records that the other part has of this class now have a match in this one.
                self.overlap[other][part] += 1 + self.repeats.get(class.within(other)).unwrap_or(0);
            }
        }
        is_known
    }

    /// How many records of `part` are equivalent to some record of `other`.
    pub fn overlap(&self, part: usize, other: usize) -> u64 {
        self.overlap[part][other]
    }
}

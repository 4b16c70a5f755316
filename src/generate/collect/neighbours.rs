//! Lists a puzzle's neighbours: the puzzles that differ from it in a few clues.
//!
//! A neighbour is identified by the clues that it lacks and the new ones that it has. The search
//! goes through both sets in reading order, so it meets each neighbour once and need not remember
//! any. Removing a clue and adding it again changes nothing. So the request {-2, +2}, to remove two
//! clues and add two, lists the puzzles that differ by exactly {-1, +1} and by exactly {-2, +2}.

use std::iter;
use std::ops::ControlFlow::Continue;

use super::CollectError;
use crate::executor::cancel::checkpoint;
use crate::grid::{Cell, Digit, Puzzle};
use crate::solver::logic::Candidates;
use crate::solver::{Solver, count_batch, list_batch};

/// A request that needs more tests than this is refused. This many take some minutes.
const MOST_TESTS: u128 = 1_000_000_000;

/// How many stems are completed together. Their tests take a few megabytes at most.
const STEMS_AT_ONCE: usize = 256;

/// How many of a stem's solutions are listed before its last clues are tried one by one.
const LISTED: u64 = 128;

impl Solver {
    /// Returns a lazy iterator over every other puzzle with one solution that removing `remove`
    /// clues from `puzzle` and then adding `add` can make, once each. An emptied cell may take a
    /// clue again. `puzzle` itself may have any number of solutions.
    ///
    /// Returns an error if there would be more than about a billion puzzles to test, as there are
    /// when three clues are removed and three added.
    ///
    /// ```
    /// use gridlane::{Puzzle, Solver};
    ///
    /// let puzzle: Puzzle =
    ///     "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
    ///         .parse()?;
    /// let near: Vec<Puzzle> = Solver::new().neighbours(&puzzle, 1, 1)?.collect();
    /// assert!(near.iter().all(|other| other.clue_count() == 30 && *other != puzzle));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn neighbours(
        &self,
        puzzle: &Puzzle,
        remove: usize,
        add: usize,
    ) -> Result<impl Iterator<Item = Puzzle> + use<>, CollectError> {
        let (solver, source) = (*self, *puzzle);
        let clues = source.clue_count();
        let is_possible = remove <= clues && add <= 81 - (clues - remove);
        // How many of the removed clues may be added again unchanged.
        let restored = 0..if is_possible { remove.min(add) + 1 } else { 0 };
        let changes = restored
            .map(move |count| (remove - count, add - count))
            .filter(|&change| change != (0, 0));
        let estimate =
            changes.clone().map(|change| estimate_tests(&source, change)).sum::<f64>() as u128;
        if estimate > MOST_TESTS {
            return Err(CollectError::TooManyNeighbours { estimate, limit: MOST_TESTS });
        }
        Ok(changes.rev().flat_map(move |(remove, add)| {
            let fewer = without_clues(source, 0, remove).map(|puzzle| Stem { puzzle, from: 0 });
            let mut stems =
                fewer.flat_map(move |stem| stem.with_new_clues(source, add.saturating_sub(1)));
            let groups = iter::from_fn(move || {
                let group = Vec::from_iter(stems.by_ref().take(STEMS_AT_ONCE));
                (!group.is_empty()).then_some(group)
            });
            groups.flat_map(move |stems| match add {
                0 => unique_among(&solver, stems.iter().map(|stem| (stem.puzzle, false)).collect()),
                _ => complete(&solver, &source, &stems),
            })
        }))
    }
}

/// Estimates the number of puzzles to test: the ways to choose the clues to remove, times the ways
/// to choose the candidates to add.
fn estimate_tests(source: &Puzzle, (remove, add): (usize, usize)) -> f64 {
    let choose = |all: usize, chosen| {
        (0..chosen).map(|nth| all.saturating_sub(nth) as f64 / (nth + 1) as f64).product::<f64>()
    };
    let marks = Candidates::new(source);
    // Each removed clue frees about nine candidates.
    let candidates = Cell::all().flat_map(|cell| marks.of(cell)).count() + 9 * remove;
    // The search also visits the smaller sets on its way to `add` candidates. Sets of half the
    // candidates are the most numerous, so a larger `add` counts as that.
    choose(source.clue_count(), remove) * choose(candidates, add.min(candidates.div_ceil(2)))
}

/// Yields every puzzle that results from removing `count` clues, from cell number `from` on.
fn without_clues(
    puzzle: Puzzle,
    from: usize,
    count: usize,
) -> Box<dyn Iterator<Item = Puzzle> + Send> {
    let Some(rest) = count.checked_sub(1) else { return Box::new(iter::once(puzzle)) };
    let mut cells =
        Vec::from_iter(puzzle.clues().map(|(cell, _)| cell).filter(|cell| cell.index() >= from));
    cells.truncate(cells.len().saturating_sub(rest));
    Box::new(
        cells
            .into_iter()
            .flat_map(move |cell| without_clues(put(puzzle, cell, None), cell.index() + 1, rest)),
    )
}

/// An unfinished neighbour: clues have been removed, and new ones may still be added from cell
/// number `from` on.
#[derive(Clone, Copy)]
struct Stem {
    puzzle: Puzzle,
    from: usize,
}

impl Stem {
    /// Yields the clues that may be added next: the stem's candidates, except for the clues of
    /// `source`.
    fn new_clues(self, source: Puzzle) -> impl Iterator<Item = (Cell, Digit)> {
        let marks = Candidates::new(&self.puzzle).table();
        let clues_for = move |cell: Cell| {
            let digits = marks[cell.index()] - source.get(cell).into_iter().collect();
            digits.iter().map(move |digit| (cell, digit))
        };
        Cell::all().skip(self.from).flat_map(clues_for)
    }

    /// Yields every stem that results from adding `count` new clues to this one.
    fn with_new_clues(self, source: Puzzle, count: usize) -> Box<dyn Iterator<Item = Stem> + Send> {
        let Some(rest) = count.checked_sub(1) else { return Box::new(iter::once(self)) };
        checkpoint();
        Box::new(self.new_clues(source).flat_map(move |(cell, digit)| {
            let puzzle = put(self.puzzle, cell, Some(digit));
            Stem { puzzle, from: cell.index() + 1 }.with_new_clues(source, rest)
        }))
    }
}

/// A tally of a stem's listed solutions.
#[derive(Clone)]
struct Census {
    solutions: u64,
    /// For each cell, the digits that at least one solution has there. Bit `d` stands for digit
    /// `d`.
    once: [u16; 81],
    /// Likewise, the digits that at least two solutions have there.
    twice: [u16; 81],
}

/// Returns the puzzles with one solution that adding one more clue makes of the stems.
///
/// A clue gives a unique puzzle if exactly one of the stem's solutions has it. So if all solutions
/// were listed, the list decides every clue. If there are too many, it still rules some clues out,
/// and the rest are tested.
fn complete(solver: &Solver, source: &Puzzle, stems: &[Stem]) -> Vec<Puzzle> {
    let mut tests = Vec::new();
    for (stem, census) in stems.iter().zip(take_census(solver, stems)) {
        let has_all_solutions = census.solutions < LISTED;
        let may_be_unique = |&(cell, digit): &(Cell, Digit)| {
            let has = |digits: &[u16; 81]| digits[cell.index()] >> digit.get() & 1 == 1;
            !has(&census.twice) && (has(&census.once) || !has_all_solutions)
        };
        if census.solutions > 0 {
            let clues = stem.new_clues(*source).filter(may_be_unique);
            tests.extend(
                clues.map(|(cell, digit)| (put(stem.puzzle, cell, Some(digit)), has_all_solutions)),
            );
        }
    }
    unique_among(solver, tests)
}

fn take_census(solver: &Solver, stems: &[Stem]) -> Vec<Census> {
    let mut all = vec![Census { solutions: 0, once: [0; 81], twice: [0; 81] }; stems.len()];
    let puzzles = Vec::from_iter(stems.iter().map(|stem| stem.puzzle));
    list_batch(solver, &puzzles, LISTED, &mut |index, solution| {
        let Census { solutions, once, twice } = &mut all[index];
        *solutions += 1;
        for (cell, value) in solution.values().iter().enumerate() {
            twice[cell] |= once[cell] & 1 << value;
            once[cell] |= 1 << value;
        }
        Continue(())
    });
    all
}

/// Keeps the puzzles that have one solution. One that is paired with `true` is already known to
/// have, and is not tested.
fn unique_among(solver: &Solver, puzzles: Vec<(Puzzle, bool)>) -> Vec<Puzzle> {
    let unknown = puzzles.iter().filter(|(_, is_known)| !is_known);
    let unknown = Vec::from_iter(unknown.map(|&(puzzle, _)| puzzle));
    let mut counts = count_batch(solver, &unknown, 2).into_iter();
    let unique = puzzles.into_iter().filter(|&(_, is_known)| is_known || counts.next() == Some(1));
    unique.map(|(puzzle, _)| puzzle).collect()
}

fn put(mut puzzle: Puzzle, cell: Cell, clue: Option<Digit>) -> Puzzle {
    puzzle.set(cell, clue);
    puzzle
}

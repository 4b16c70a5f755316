//! The puzzles that differ from one in a few clues.
//!
//! A neighbour is known by the clues that it lacks and the new ones that it has. Going through
//! those sets, each in reading order, meets it once with nothing to remember. A clue that is removed
//! and added again is no change, so {-2, +2} is the true {-2, +2} together with {-1, +1}.

use std::iter;
use std::ops::ControlFlow::Continue;

use super::CollectError;
use crate::executor::cancel::checkpoint;
use crate::grid::{Cell, Digit, Puzzle};
use crate::solver::logic::Candidates;
use crate::solver::{Solver, count_batch, list_batch};

/// Some minutes' worth.
const MOST_TESTS: u128 = 1_000_000_000;

/// A few megabytes of tests at most.
const STEMS_AT_ONCE: usize = 256;

/// How many of a stem's solutions are listed before its last clues are tried one by one.
const LISTED: u64 = 128;

impl Solver {
    /// Every other puzzle with one solution that removing `remove` clues and then adding `add`
    /// makes of `puzzle`, once each, found as they are asked for. An emptied cell may take a clue
    /// again. `puzzle` itself may have any number of solutions.
    ///
    /// It refuses where there would be more than about a billion puzzles to test, as for three
    /// clues each way.
    ///
    /// ```
    /// use gridlane::{Puzzle, Solver};
    ///
    /// let puzzle: Puzzle =
    ///     "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79".parse()?;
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
        let restored = 0..if is_possible { remove.min(add) + 1 } else { 0 };
        let changes = restored.map(move |it| (remove - it, add - it)).filter(|&it| it != (0, 0));
        let estimate = changes.clone().map(|it| estimate(&source, it)).sum::<f64>() as u128;
        if estimate > MOST_TESTS {
            return Err(CollectError::TooManyNeighbours { estimate, limit: MOST_TESTS });
        }
        Ok(changes.rev().flat_map(move |(remove, add)| {
            let fewer = without(source, 0, remove).map(|puzzle| Stem { puzzle, from: 0 });
            let mut stems = fewer.flat_map(move |it| it.with(source, add.saturating_sub(1)));
            let groups = iter::from_fn(move || {
                Some(Vec::from_iter(stems.by_ref().take(STEMS_AT_ONCE))).filter(|it| !it.is_empty())
            });
            groups.flat_map(move |stems| match add {
                0 => unique_among(&solver, stems.iter().map(|it| (it.puzzle, false)).collect()),
                _ => complete(&solver, &source, &stems),
            })
        }))
    }
}

/// The ways to choose the clues that go, times the ways to choose candidates that come.
fn estimate(source: &Puzzle, (remove, add): (usize, usize)) -> f64 {
    let choose = |all: usize, chosen| {
        (0..chosen).map(|nth| all.saturating_sub(nth) as f64 / (nth + 1) as f64).product::<f64>()
    };
    let marks = Candidates::new(source);
    // A clue that goes frees about nine candidates.
    let candidates = Cell::all().flat_map(|cell| marks.of(cell)).count() + 9 * remove;
    // The sets on the way to `add` candidates are met too, and half of all is the most.
    choose(source.clue_count(), remove) * choose(candidates, add.min(candidates.div_ceil(2)))
}

/// The puzzle without each set of `count` clues from cell number `from` on.
fn without(puzzle: Puzzle, from: usize, count: usize) -> Box<dyn Iterator<Item = Puzzle> + Send> {
    let Some(rest) = count.checked_sub(1) else { return Box::new(iter::once(puzzle)) };
    let mut cells = Vec::from_iter(puzzle.clues().map(|it| it.0).filter(|it| it.index() >= from));
    cells.truncate(cells.len().saturating_sub(rest));
    Box::new(
        cells.into_iter().flat_map(move |it| without(put(puzzle, it, None), it.index() + 1, rest)),
    )
}

/// A neighbour in the making, which may take new clues from cell number `from` on.
#[derive(Clone, Copy)]
struct Stem {
    puzzle: Puzzle,
    from: usize,
}

impl Stem {
    /// The clues that may come next.
    fn new_clues(self, source: Puzzle) -> impl Iterator<Item = (Cell, Digit)> {
        let marks = Candidates::new(&self.puzzle).table();
        let of = move |cell: Cell| {
            let digits = marks[cell.index()] - source.get(cell).into_iter().collect();
            digits.iter().map(move |digit| (cell, digit))
        };
        Cell::all().skip(self.from).flat_map(of)
    }

    /// The stem with each set of `count` new clues.
    fn with(self, source: Puzzle, count: usize) -> Box<dyn Iterator<Item = Stem> + Send> {
        let Some(rest) = count.checked_sub(1) else { return Box::new(iter::once(self)) };
        checkpoint();
        Box::new(self.new_clues(source).flat_map(move |(cell, digit)| {
            let puzzle = put(self.puzzle, cell, Some(digit));
            Stem { puzzle, from: cell.index() + 1 }.with(source, rest)
        }))
    }
}

/// Which digits a stem's listed solutions have in each cell, a bit each.
#[derive(Clone)]
struct Census {
    solutions: u64,
    once: [u16; 81],
    twice: [u16; 81],
}

/// The puzzles with one solution that one more clue makes of the stems.
///
/// The right clues are those that exactly one of a stem's solutions has. So where the solutions are
/// few, their list settles every clue. Where they are many, it still rules some out.
fn complete(solver: &Solver, source: &Puzzle, stems: &[Stem]) -> Vec<Puzzle> {
    let mut tests = Vec::new();
    for (stem, census) in stems.iter().zip(take_census(solver, stems)) {
        let is_whole = census.solutions < LISTED;
        let is_hopeful = |&(cell, digit): &(Cell, Digit)| {
            let has = |digits: &[u16; 81]| digits[cell.index()] >> digit.get() & 1 == 1;
            !has(&census.twice) && (has(&census.once) || !is_whole)
        };
        if census.solutions > 0 {
            let clues = stem.new_clues(*source).filter(is_hopeful);
            tests
                .extend(clues.map(|(cell, digit)| (put(stem.puzzle, cell, Some(digit)), is_whole)));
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

/// The puzzles that have one solution. Each comes with whether that is known already.
fn unique_among(solver: &Solver, puzzles: Vec<(Puzzle, bool)>) -> Vec<Puzzle> {
    let unknown = Vec::from_iter(puzzles.iter().filter(|it| !it.1).map(|it| it.0));
    let mut counts = count_batch(solver, &unknown, 2).into_iter();
    let unique = puzzles.into_iter().filter(|&(_, is_known)| is_known || counts.next() == Some(1));
    unique.map(|(puzzle, _)| puzzle).collect()
}

fn put(mut puzzle: Puzzle, cell: Cell, clue: Option<Digit>) -> Puzzle {
    puzzle.set(cell, clue);
    puzzle
}

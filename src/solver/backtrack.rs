//! The textbook backtracking engine. It takes the first blank cell, tries each digit that its row,
//! column and box allow, recurses, and undoes the digit.

use std::ops::ControlFlow;

use crate::executor::cancel::checkpoint;
use crate::grid::{Cell, Digit, Puzzle, Solution};

/// The default step limit. It is enough for nearly all puzzles, and takes a second or two to use
/// up.
pub const DEFAULT_MAX_STEPS: u64 = 100_000_000;

/// What a search found.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Outcome {
    /// The solution that comes first in numerical order.
    pub first: Option<Solution>,
    /// The number of solutions found.
    pub solutions: usize,
    /// The number of times that a digit was written into a blank cell.
    pub steps: u64,
    /// Whether the search ran out of steps, in which case it may have missed solutions.
    pub gave_up: bool,
}

/// Searches until it has found `limit` solutions, has tried everything, or has taken `max_steps`
/// steps. A `limit` of 0 acts like 1.
pub fn solve(puzzle: &Puzzle, limit: usize, max_steps: u64) -> Outcome {
    if puzzle.clash().is_some() {
        return Outcome::default();
    }
    let (taken, outcome) = Default::default();
    let mut search = Search { grid: *puzzle, taken, limit, max_steps, outcome };
    puzzle.clues().for_each(|(cell, clue)| search.taken.toggle(cell, clue));
    let blanks: Vec<Cell> = Cell::all().filter(|&cell| puzzle.get(cell).is_none()).collect();
    let _ = search.fill(&blanks);
    search.outcome
}

struct Search {
    grid: Puzzle,
    taken: Taken,
    limit: usize,
    max_steps: u64,
    outcome: Outcome,
}

impl Search {
    /// Tries every way to fill `blanks`. `Break` ends the whole search.
    fn fill(&mut self, blanks: &[Cell]) -> ControlFlow<()> {
        let Some((&cell, rest)) = blanks.split_first() else {
            return self.count_solution();
        };
        for digit in self.taken.free_digits(cell) {
            self.count_step()?;
            self.grid.set(cell, Some(digit));
            self.taken.toggle(cell, digit);
            self.fill(rest)?;
            self.taken.toggle(cell, digit);
        }
        ControlFlow::Continue(())
    }

    fn count_solution(&mut self) -> ControlFlow<()> {
        self.outcome.first.get_or_insert(Solution::from_trusted(*self.grid.values()));
        self.outcome.solutions += 1;
        stop_if(self.outcome.solutions >= self.limit)
    }

    fn count_step(&mut self) -> ControlFlow<()> {
        self.outcome.gave_up = self.outcome.steps == self.max_steps;
        stop_if(self.outcome.gave_up)?;
        self.outcome.steps += 1;
        if self.outcome.steps.is_multiple_of(1 << 16) {
            checkpoint();
        }
        ControlFlow::Continue(())
    }
}

fn stop_if(done: bool) -> ControlFlow<()> {
    if done { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
}

/// The digits that each unit already holds, a bit for each.
#[derive(Default)]
struct Taken {
    rows: [u16; 9],
    columns: [u16; 9],
    blocks: [u16; 9],
}

impl Taken {
    /// The digits that the cell's row, column and box all lack.
    fn free_digits(&self, cell: Cell) -> impl Iterator<Item = Digit> + use<> {
        let taken = self.rows[cell.row()] | self.columns[cell.column()] | self.blocks[cell.block()];
        Digit::all().filter(move |digit| taken & (1 << digit.index()) == 0)
    }

    /// Marks the digit as taken in the cell's three units, or as free again if it was taken.
    fn toggle(&mut self, cell: Cell, digit: Digit) {
        let bit = 1 << digit.index();
        self.rows[cell.row()] ^= bit;
        self.columns[cell.column()] ^= bit;
        self.blocks[cell.block()] ^= bit;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PUZZLE: &str =
        "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";

    fn puzzle(start: &str) -> Puzzle {
        format!("{start:.<81}").parse().unwrap()
    }

    #[test]
    fn a_proper_puzzle_has_one_solution_which_keeps_its_clues() {
        let outcome = solve(&puzzle(PUZZLE), 2, DEFAULT_MAX_STEPS);
        assert_eq!((outcome.solutions, outcome.gave_up), (1, false));
        assert!(Solution::check(&puzzle(PUZZLE), outcome.first.unwrap().as_puzzle()).is_ok());
    }

    #[test]
    fn the_search_stops_at_the_limit_and_keeps_the_lowest_solution() {
        for limit in [1, 2, 50] {
            let outcome = solve(&Puzzle::EMPTY, limit, DEFAULT_MAX_STEPS);
            assert_eq!(outcome.solutions, limit);
            assert!(outcome.first.unwrap().to_string().starts_with("123456789456789123789123456"));
        }
    }

    #[test]
    fn clashing_clues_have_no_solution() {
        assert_eq!(solve(&puzzle("55"), 1, DEFAULT_MAX_STEPS), Outcome::default());
    }

    #[test]
    fn a_dead_end_without_a_clash_has_no_solution() {
        let outcome = solve(&puzzle("1234567........9"), 1, DEFAULT_MAX_STEPS);
        assert_eq!(outcome, Outcome { steps: 1, ..Outcome::default() });
    }

    #[test]
    fn it_gives_up_only_when_it_needs_one_step_more() {
        let needed = solve(&puzzle(PUZZLE), 1, DEFAULT_MAX_STEPS);
        assert_eq!(solve(&puzzle(PUZZLE), 1, needed.steps), needed);
        let steps = needed.steps - 1;
        let cut_short = Outcome { steps, gave_up: true, ..Outcome::default() };
        assert_eq!(solve(&puzzle(PUZZLE), 1, steps), cut_short);
    }

    #[test]
    fn a_full_grid_takes_no_steps() {
        let solved = solve(&puzzle(PUZZLE), 1, DEFAULT_MAX_STEPS);
        assert_eq!(solve(solved.first.unwrap().as_puzzle(), 2, 0), Outcome { steps: 0, ..solved });
    }
}

//! Helpers for the unit tests: a naive solver that shares no code with the engines, and seeded
//! puzzles to test them on.

use crate::grid::{Cell, Digit, Puzzle};
use crate::random::Rng;

/// Finds up to `limit` solutions by guessing in the cell with the fewest fitting digits. It makes
/// no deductions.
pub fn naive_solutions(puzzle: &Puzzle, limit: usize) -> Vec<Puzzle> {
    let (mut grid, mut solutions) = (*puzzle.values(), Vec::new());
    if (0..81).all(|cell| grid[cell] == 0 || fitting_digits(&grid, cell).contains(&grid[cell])) {
        extend(&mut grid, limit, &mut solutions);
    }
    solutions
}

/// Appends the completions of `grid` to `solutions`, until that holds `limit` of them.
fn extend(grid: &mut [u8; 81], limit: usize, solutions: &mut Vec<Puzzle>) {
    let blanks =
        (0..81).filter(|&cell| grid[cell] == 0).map(|cell| (cell, fitting_digits(grid, cell)));
    let Some((cell, digits)) = blanks.min_by_key(|(_, digits)| digits.len()) else {
        solutions.push(Puzzle::from_values(*grid).unwrap());
        return;
    };
    for digit in digits {
        if solutions.len() < limit {
            grid[cell] = digit;
            extend(grid, limit, solutions);
        }
    }
    grid[cell] = 0;
}

/// The digits that no other cell of the same row, column or box holds.
fn fitting_digits(grid: &[u8; 81], cell: usize) -> Vec<u8> {
    let (row, column) = (cell / 9, cell % 9);
    let corner = row / 3 * 27 + column / 3 * 3;
    let mut seen = [false; 10];
    for i in 0..9 {
        for peer in [9 * row + i, 9 * i + column, corner + i / 3 * 9 + i % 3] {
            seen[usize::from(grid[peer])] |= peer != cell;
        }
    }
    (1..=9).filter(|&digit| !seen[usize::from(digit)]).collect()
}

/// Makes puzzles of 30 to 45 clues, and replaces one clue at random in every third. Some of them
/// have no solution, some have one, and some have hundreds.
pub fn mixed_puzzles(seed: u64, count: usize) -> Vec<Puzzle> {
    let make = |index: usize| {
        let mut rng = Rng::new(seed, index as u64);
        let mut puzzle = random_grid(&mut rng);
        let mut cells: Vec<Cell> = Cell::all().collect();
        rng.shuffle(&mut cells);
        cells[30 + rng.below(16)..].iter().for_each(|&cell| puzzle.set(cell, None));
        if index.is_multiple_of(3) {
            puzzle.set(cells[0], Some(Digit::at(rng.below(9))));
        }
        puzzle
    };
    (0..count).map(make).collect()
}

/// Makes a full grid: fills the three boxes on the diagonal at random, and solves the rest. Those
/// boxes share no row or column, so they cannot clash.
fn random_grid(rng: &mut Rng) -> Puzzle {
    let mut values = [0; 81];
    for corner in [0, 30, 60] {
        let mut digits = [1, 2, 3, 4, 5, 6, 7, 8, 9];
        rng.shuffle(&mut digits);
        (0..9).for_each(|i| values[corner + i / 3 * 9 + i % 3] = digits[i]);
    }
    naive_solutions(&Puzzle::from_values(values).unwrap(), 1)[0]
}

/// Returns sparse puzzles with huge dead branches, each with its number of solutions, where 2 means
/// two or more. They were found by hill-climbing against backtracking solvers, the first 29 against
/// the lane engine itself.
pub fn worst_cases() -> impl Iterator<Item = (Puzzle, u64)> {
    include_str!("../tests/data/worst.tsv").lines().map(|line| {
        let (puzzle, solutions) = line.split_once('\t').unwrap();
        (puzzle.parse().unwrap(), solutions.parse().unwrap())
    })
}

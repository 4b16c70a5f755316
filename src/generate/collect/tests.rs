//! Tests of minimizing and of neighbours, mostly against trying every change.

use std::collections::BTreeSet;

use super::*;
use crate::grid::{Cell, Digit, Puzzle, Verdict};
use crate::solver::{Solver, count_batch};
use crate::testing::{mixed_puzzles, naive_solutions};

const MINIMAL: &str =
    ".......251....23.8...3..4..3.......1.5...9....41.3.59.8.....2.4...9...6...31.....";

fn put(puzzle: &Puzzle, cell: Cell, clue: Option<Digit>) -> Puzzle {
    let mut changed = *puzzle;
    changed.set(cell, clue);
    changed
}

fn one_fewer(puzzle: &Puzzle) -> Vec<Puzzle> {
    puzzle.clues().map(|(cell, _)| put(puzzle, cell, None)).collect()
}

fn one_more(puzzle: &Puzzle) -> Vec<Puzzle> {
    let blanks = Cell::all().filter(|&cell| puzzle.get(cell).is_none());
    blanks.flat_map(|cell| Digit::all().map(move |digit| put(puzzle, cell, Some(digit)))).collect()
}

fn unique(puzzles: impl IntoIterator<Item = Puzzle>) -> BTreeSet<Puzzle> {
    let puzzles = Vec::from_iter(puzzles);
    let counts = count_batch(&Solver::new(), &puzzles, 2);
    puzzles
        .into_iter()
        .zip(counts)
        .filter(|&(_, count)| count == 1)
        .map(|(puzzle, _)| puzzle)
        .collect()
}

fn sorted(puzzles: impl IntoIterator<Item = Puzzle>) -> Vec<Puzzle> {
    let mut puzzles = Vec::from_iter(puzzles);
    puzzles.sort();
    puzzles
}

/// The minimal puzzle with its first `count` cells filled in.
fn padded(count: usize) -> Puzzle {
    let solution = naive_solutions(&MINIMAL.parse().unwrap(), 1)[0].to_string();
    format!("{}{}", &solution[..count], &MINIMAL[count..]).parse().unwrap()
}

#[test]
fn a_minimized_puzzle_is_a_part_that_needs_all_its_clues() {
    let puzzles = mixed_puzzles(11, 60);
    let results = minimize_batch(&Solver::new(), &puzzles, 1, 0..);
    assert!(results.iter().flatten().count() >= 5);
    for (puzzle, result) in puzzles.iter().zip(results) {
        match (naive_solutions(puzzle, 2).len(), result) {
            (1, Ok(small)) => {
                assert!(small.clues().all(|(cell, clue)| puzzle.get(cell) == Some(clue)));
                assert_eq!((unique([small]).len(), unique(one_fewer(&small)).len()), (1, 0));
            }
            (0, Err(fault)) => assert_eq!(fault.verdict(), Verdict::Unsolvable),
            (2, Err(fault)) => assert_eq!(fault.verdict(), Verdict::Multiple),
            wrong => panic!("{puzzle}: {wrong:?}"),
        }
    }
}

#[test]
fn the_seed_and_the_number_decide_which_clues_go() {
    let minimize = |seed, first| minimize_batch(&Solver::new(), &[padded(81); 3], seed, first..);
    assert_eq!(minimize(1, 0)[1..], minimize(1, 1)[..2]);
    assert_ne!(minimize(1, 0)[0], minimize(1, 0)[1]);
    assert_ne!(minimize(1, 0)[0], minimize(2, 0)[0]);
}

#[test]
fn all_minimal_puzzles_are_listed_once() {
    for puzzle in [padded(0), padded(6), padded(7)] {
        let (mut level, mut expected) = (BTreeSet::from([puzzle]), Vec::new());
        while !level.is_empty() {
            let below = unique(level.iter().flat_map(one_fewer));
            expected.extend(
                level
                    .iter()
                    .filter(|parent| !one_fewer(parent).iter().any(|child| below.contains(child))),
            );
            level = below;
        }
        let listed = Solver::new().minimal_puzzles(&puzzle).unwrap().map(Result::unwrap);
        assert_eq!(sorted(listed), sorted(expected));
    }
}

#[test]
fn a_search_that_finds_nothing_for_too_long_ends_with_an_error() {
    let listed = Vec::from_iter(minimal::Search::new(&Solver::new(), &padded(81), 100));
    assert_eq!(listed, [Err(CollectError::GaveUp(100))]);
}

#[test]
fn neighbours_are_those_that_trying_every_change_finds() {
    let (minimal, loose) = (padded(0), one_fewer(&padded(0))[3]);
    let cases = [
        (minimal, 1, 1),
        (minimal, 0, 1),
        (loose, 0, 2),
        (padded(7), 2, 0),
        (padded(3), 2, 1),
        (padded(79), 1, 2),
        (minimal, 0, 0),
    ];
    for (puzzle, remove, add) in cases {
        let mut all = BTreeSet::from([puzzle]);
        for change in 0..remove + add {
            all = all.iter().flat_map(if change < remove { one_fewer } else { one_more }).collect();
        }
        all.remove(&puzzle);
        let listed = sorted(Solver::new().neighbours(&puzzle, remove, add).unwrap());
        assert_eq!(listed, sorted(unique(all)), "-{remove} +{add}");
        assert_eq!(listed.is_empty(), remove + add == 0);
    }
}

#[test]
fn too_many_neighbours_are_refused_and_impossible_ones_are_none() {
    let neighbours = |remove, add| Solver::new().neighbours(&padded(0), remove, add);
    assert!(neighbours(2, 2).is_ok());
    assert!(matches!(neighbours(3, 3), Err(CollectError::TooManyNeighbours { .. })));
    assert!(matches!(neighbours(0, 50), Err(CollectError::TooManyNeighbours { .. })));
    assert_eq!(neighbours(usize::MAX, usize::MAX).unwrap().count(), 0);
    assert_eq!(neighbours(1, 81).unwrap().count(), 0);
}

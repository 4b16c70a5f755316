//! Tests of the generator of classic puzzles.

use super::*;
use crate::testing::naive_solutions;

#[test]
fn puzzles_have_one_solution_and_no_spare_orbit() {
    for symmetry in [ClueSymmetry::None, ClueSymmetry::Rotate90, ClueSymmetry::Diagonal] {
        for (puzzle, solution) in Generator::new(3).symmetry(symmetry).generate(3).unwrap() {
            assert_eq!(naive_solutions(&puzzle, 2), [*solution.as_puzzle()]);
            for orbit in symmetry.orbits() {
                let mut rest = puzzle;
                orbit.iter().for_each(|&cell| rest.set(cell, None));
                let removed = puzzle.clue_count() - rest.clue_count();
                assert!(removed == 0 || removed == orbit.len(), "the pattern is symmetric");
                assert_eq!(naive_solutions(&rest, 2).len(), if removed == 0 { 1 } else { 2 });
            }
        }
    }
}

/// Users keep seeds, so this puzzle must never change.
#[test]
fn a_seed_gives_the_same_puzzle_in_every_release() {
    let (puzzle, _) = Generator::new(1).generate(1).unwrap()[0];
    assert_eq!(
        puzzle.to_string(),
        "..5...46..9.5.1...6.....7.........2.18..2...3.6......8..78...1....759.8...6.3...."
    );
}

#[test]
fn a_longer_run_starts_with_the_shorter_one() {
    let generator = Generator::new(4).clues(22..=23);
    assert_eq!(generator.generate(5).unwrap(), generator.generate(40).unwrap()[..5]);
}

#[test]
fn a_request_that_cannot_be_met_is_an_error() {
    assert_eq!(Generator::new(1).clues(5..=16).generate(1), Err(GenerateError::ImpossibleClues));
    let hopeless = Generator::new(1).clues(17..=17).patience(300);
    assert_eq!(hopeless.generate(1), Err(GenerateError::GaveUp(300)));
}

#[test]
fn puzzles_are_made_to_a_rating_anywhere_on_the_scale() {
    let range = |low: &str, high: &str| low.parse().unwrap()..=high.parse().unwrap();
    for wanted in [range("5.6", "5.9"), range("8.0", "8.5")] {
        for (puzzle, solution) in Generator::new(2).rating(wanted.clone()).generate(2).unwrap() {
            assert!(wanted.contains(&logic::rate_fully(&puzzle, &solution).rating));
        }
    }
    for gap in [range("6.3", "6.4"), range(">4.4", "9.0"), range("7.2", "7.1")] {
        assert_eq!(Generator::new(1).rating(gap).generate(1), Err(GenerateError::ImpossibleRating));
    }
}

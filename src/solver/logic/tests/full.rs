//! Checks the techniques above 4.4, and the ratings that they give.

use std::sync::LazyLock;

use super::basic::{deductions, keeps, proper_puzzles, solution_of};
use crate::grid::{Puzzle, Solution};
use crate::solver::logic::chains::{Chain, Method};
use crate::solver::logic::intermediate::{aligned_pair, aligned_triple, grave, unique_loop};
use crate::solver::logic::pencil::Pencil;
use crate::solver::logic::*;

/// A puzzle with all the steps that solve it.
pub struct Path {
    pub puzzle: Puzzle,
    pub solution: Solution,
    pub steps: Vec<Step>,
}

/// For each technique and each of its forms, a puzzle that needs it and how its first use begins.
fn examples() -> impl Iterator<Item = (Puzzle, &'static str)> {
    let lines = include_str!("full.txt").lines().map(|line| line.split_once(' ').unwrap());
    lines.map(|(puzzle, words)| (puzzle.parse().unwrap(), words))
}

/// The paths of the examples in `full.txt`, then of those in `basic.txt`, then of random puzzles.
pub static PATHS: LazyLock<Vec<Path>> = LazyLock::new(|| {
    let examples = examples().map(|(puzzle, _)| (puzzle, solution_of(&puzzle).unwrap()));
    let path = |(puzzle, solution)| {
        let (steps, outcome) = all_steps(&puzzle, &solution);
        assert_eq!(outcome, Outcome::Solved(solution));
        Path { puzzle, solution, steps }
    };
    examples.chain(proper_puzzles().iter().copied()).map(path).collect()
});

/// Every grid on the paths in which no basic technique applies.
fn stuck_grids() -> impl Iterator<Item = (&'static Step, &'static Solution)> {
    let steps = PATHS.iter().flat_map(|path| path.steps.iter().map(|step| (step, &path.solution)));
    steps.filter(|(step, _)| step.technique() > Technique::XyzWing)
}

fn rating(text: &str) -> Rating {
    text.parse().unwrap()
}

/// A step is taken only where all easier techniques fail, so a path needs its hardest technique.
#[test]
fn each_technique_has_a_puzzle_that_needs_it() {
    let mut needed = Vec::new();
    for ((_, words), path) in examples().zip(&*PATHS) {
        let technique = path.steps.iter().map(Step::technique).max().unwrap();
        let first_use = path.steps.iter().find(|step| step.technique() == technique).unwrap();
        assert!(first_use.to_string().starts_with(words), "{first_use}");
        assert_eq!(rate_fully(&path.puzzle, &path.solution).rating, first_use.rating());
        needed.push(technique);
    }
    needed.dedup();
    assert_eq!(needed, Vec::from_iter(Technique::all().skip(Technique::basic().count())));
}

/// Each technique is tried whether or not it is next, and none is told the solution.
#[test]
fn no_technique_removes_a_solutions_digit() {
    let mut checked = std::collections::BTreeMap::new();
    for (nth, (step, solution)) in stuck_grids().enumerate() {
        let pencil = &Pencil::new(&step.before);
        let finds = [unique_loop, grave, aligned_pair, aligned_triple].map(|find| find(pencil));
        let mut found = Vec::from_iter(
            finds.into_iter().flatten().map(|advance| (advance.technique, advance.effects)),
        );
        for quad in Technique::QUADS {
            found.extend(
                deductions(quad, &step.before)
                    .iter()
                    .map(|deduction| (quad, vec![deduction.effect])),
            );
        }
        // The deeper chains are slow, so they are tried on a sample of the grids, and the deepest
        // only on grids with few candidates.
        let deepest = if pencil.candidates() < 100 { 8 } else { 6 };
        let methods = Method::branching().take(if nth % 40 == 0 { deepest } else { 3 });
        for method in methods.chain([Method::Static]) {
            let chain = Chain::find(pencil, None, &mut [method].into_iter());
            found.extend(chain.map(|(chain, effects)| (chain.technique(), effects)));
        }
        for (technique, effects) in found {
            let mut after = step.before.clone();
            effects.iter().for_each(|effect| after.apply(effect));
            assert!(
                effects.iter().all(|&effect| keeps(solution, effect)),
                "{technique}: {solution}"
            );
            assert_ne!(after, step.before, "{technique}: {solution}");
            *checked.entry(technique).or_insert(0) += 1;
        }
    }
    assert_eq!(checked.len(), Technique::all().count() - Technique::basic().count(), "{checked:?}");
}

#[test]
fn knowing_the_solution_changes_no_step() {
    let dynamic = stuck_grids().filter(|(step, _)| step.technique() >= Technique::DynamicChains);
    for (step, _) in dynamic.step_by(4) {
        let blind = full::advance(&step.before, None, Rating::UNSOLVED);
        assert_eq!(blind.as_ref(), Some(&step.advance));
    }
}

#[test]
fn the_three_ratings_are_those_of_the_steps() {
    for Path { puzzle, solution, steps } in PATHS.iter().filter(|path| path.steps.len() < 100) {
        let hardest = |steps: &[Step]| steps.iter().map(Step::rating).max().unwrap();
        let first_digit = steps.iter().position(|step| !step.placed().is_empty()).unwrap();
        let (pearl, diamond) = (hardest(&steps[..=first_digit]), steps[0].rating());
        let full = rate_fully(puzzle, solution);
        assert_eq!(full, FullRating { rating: hardest(steps), pearl, diamond }, "{puzzle}");
        assert_eq!(
            rate(puzzle),
            if full.rating > rating("4.4") { Rating::BEYOND } else { full.rating }
        );
        assert_eq!(solve_fully(puzzle, solution), Outcome::Solved(*solution));
    }
}

#[test]
fn a_steps_data_is_all_that_it_changes() {
    for path in PATHS.iter() {
        let mut state = Candidates::new(&path.puzzle);
        for step in &path.steps {
            assert_eq!(state, step.before);
            assert_ne!(step.placed().is_empty(), step.removed().is_empty());
            for (cell, digit) in step.removed() {
                assert!(state.of(cell).any(|candidate| candidate == digit));
                state.apply(&deduction::Effect::remove(Area::of(cell), set::Set::of(digit)));
            }
            for (cell, digit) in step.placed() {
                state.apply(&deduction::Effect::Place(cell, digit));
            }
        }
        assert_eq!(state.outcome(), Outcome::Solved(path.solution));
    }
}

#[test]
fn a_range_holds_the_puzzles_whose_rating_it_holds() {
    let ends = ["1.0", "2.6", "4.4", "4.5", "5.6", "6.6", "7.1", "7.5", "8.3", "20.0"].map(rating);
    for Path { puzzle, solution, steps } in
        PATHS.iter().filter(|path| path.steps.len() < 100).step_by(3)
    {
        let hardest = steps.iter().map(Step::rating).max().unwrap();
        for (low, high) in ends.into_iter().flat_map(|low| ends.map(|high| (low, high))) {
            assert_eq!(
                rates_within(puzzle, solution, &(low..=high)),
                (low..=high).contains(&hardest)
            );
        }
        let beyond = |low| rates_within(puzzle, solution, &(low..=Rating::BEYOND));
        assert_eq!(beyond(Rating::BEYOND), hardest > rating("4.4"));
        assert_eq!(beyond(rating("7.2")), hardest >= rating("7.2"));
    }
}

#[test]
fn a_full_grid_has_the_lowest_ratings_and_no_steps() {
    let (grid, least) = (&PATHS[0].solution, rating("1.0"));
    let lowest = FullRating { rating: least, pearl: least, diamond: least };
    assert_eq!(rate_fully(grid.as_puzzle(), grid), lowest);
    assert_eq!(all_steps(grid.as_puzzle(), grid), (vec![], Outcome::Solved(*grid)));
}

//! Prints puzzles that are bred to take many guesses, as those in `datasets/tough.txt` were.
//!
//! Each family starts from random minimal puzzles. A generation moves single clues, and keeps the
//! puzzles that take the most guesses to prove unique. That count is the size of the whole search
//! tree, so the output depends on the engine's rules, but not on the back end or the threads.

use std::cmp::Reverse;
use std::collections::HashSet;

use gridlane::internal::{Rng, solve_batch};
use gridlane::{Answer, Cell, Digit, Generator, Puzzle, Solver, Transform, canonical};
use rayon::prelude::*;

const FAMILIES: u64 = 25;
const FAMILY_SIZE: usize = 20;
const GENERATIONS: usize = 60;
const CHILDREN_A_PUZZLE: usize = 400;

fn main() {
    let families: Vec<_> = (0..FAMILIES).into_par_iter().map(breed).collect();
    families.iter().flatten().for_each(|puzzle| println!("{puzzle}"));
}

fn breed(seed: u64) -> Vec<Puzzle> {
    let (mut rng, mut seen, mut ranked) = (Rng::new(seed, 0), HashSet::new(), Vec::new());
    let founders = Generator::new(seed).generate(200).expect("any minimal puzzle will do");
    let mut newcomers: Vec<Puzzle> = founders.into_iter().map(|(puzzle, _)| puzzle).collect();
    for _ in 0..GENERATIONS {
        newcomers.retain(|puzzle| seen.insert(canonical(puzzle)));
        ranked.extend(newcomers.iter().map(|puzzle| (Reverse(guesses(puzzle)), *puzzle)));
        ranked.sort();
        ranked.truncate(FAMILY_SIZE);
        newcomers = ranked.iter().flat_map(|(_, puzzle)| children(puzzle, &mut rng)).collect();
    }
    ranked.into_iter().map(|(_, puzzle)| puzzle).collect()
}

/// Puzzles with one solution that lack one of the parent's clues, and may have a new one.
fn children(parent: &Puzzle, rng: &mut Rng) -> Vec<Puzzle> {
    let (cells, clues): (Vec<_>, Vec<_>) = (Cell::all().collect(), parent.clues().collect());
    let mut children = vec![*parent; CHILDREN_A_PUZZLE];
    for child in &mut children {
        child.set(clues[rng.below(clues.len())].0, None);
        child.set(cells[rng.below(81)], Digit::all().nth(rng.below(10)));
    }
    let mut answers = Solver::new().unique(true).solve_all(&children).into_iter();
    children.retain(|_| matches!(answers.next(), Some(Answer::Unique(_))));
    children
}

/// Over several shuffles, so that a puzzle gains nothing from how the engine breaks ties.
fn guesses(puzzle: &Puzzle) -> u64 {
    let shuffles: [Puzzle; 8] =
        std::array::from_fn(|at| Transform::random(0, at as u64).apply(puzzle));
    solve_batch(&Solver::new().unique(true), &shuffles, &mut [Answer::Stuck; 8]).guesses
}

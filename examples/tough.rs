//! Prints puzzles that are bred to take many guesses, as those in `datasets/tough.txt` were.
//!
//! Each family starts from random minimal puzzles. A generation moves single clues, and keeps the
//! puzzles that take the most guesses to prove unique. That count is the size of the whole search
//! tree, so the output depends on the engine's rules, but not on the back end or the threads.

use std::cmp::Reverse;
use std::collections::HashSet;

use gridlane::{Answer, Cell, Digit, Generator, Puzzle, Solver, Transform, canonical};
use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng as _, SeedableRng};
use rayon::prelude::*;

const FAMILIES: u64 = 25;
const FAMILY_SIZE: usize = 20;
const GENERATIONS: usize = 60;
const CHILDREN_PER_PUZZLE: usize = 400;
const SHUFFLES: u64 = 8;

fn main() {
    let families: Vec<_> = (0..FAMILIES).into_par_iter().map(breed).collect();
    for puzzle in families.iter().flatten() {
        println!("{puzzle}");
    }
}

/// Breeds one family, and returns its puzzles with the hardest first.
fn breed(seed: u64) -> Vec<Puzzle> {
    let mut rng = SplitMix64::seed_from_u64(seed);
    let (mut seen, mut ranked) = (HashSet::new(), Vec::new());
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

/// Returns random variations of `parent` that have one solution. Each is made by removing one clue,
/// and then setting a random cell to a random digit or to a blank.
fn children(parent: &Puzzle, rng: &mut SplitMix64) -> Vec<Puzzle> {
    let (cells, clues): (Vec<_>, Vec<_>) = (Cell::all().collect(), parent.clues().collect());
    let mut children = vec![*parent; CHILDREN_PER_PUZZLE];
    for child in &mut children {
        child.set(clues[random_below(rng, clues.len())].0, None);
        child.set(cells[random_below(rng, 81)], Digit::all().nth(random_below(rng, 10)));
    }
    let mut answers = Solver::new().unique(true).solve_all(&children).into_iter();
    children.retain(|_| matches!(answers.next(), Some(Answer::Unique(_))));
    children
}

/// Counts the guesses that it takes to prove `puzzle` unique. They are summed over several
/// shuffles, so that a puzzle gains nothing from how the engine breaks ties.
fn guesses(puzzle: &Puzzle) -> u64 {
    let shuffles: Vec<Puzzle> =
        (0..SHUFFLES).map(|index| Transform::random(0, index).apply(puzzle)).collect();
    let counts = Solver::new().guesses_all(&shuffles).into_iter();
    counts.map(|count| count.expect("every puzzle in a family has one solution")).sum()
}

fn random_below(rng: &mut SplitMix64, bound: usize) -> usize {
    (rng.next_u64() % bound as u64) as usize
}

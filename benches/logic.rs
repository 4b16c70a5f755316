//! The logic engine and the backtracker on seeded puzzles that are minimal or nearly so.

use std::hint::black_box;

use criterion::{Criterion, Throughput};
use gridlane::internal::{Rng, backtrack, logic};
use gridlane::{Cell, Digit, Puzzle};

const PUZZLES: u64 = 200;

/// Whether a short search shows that there is exactly one solution.
fn is_unique(puzzle: &Puzzle) -> bool {
    match logic::solve(puzzle) {
        logic::Outcome::Stuck(rest) => {
            let search = backtrack::solve(&rest, 2, 100_000);
            search.solutions == 1 && !search.gave_up
        }
        outcome => outcome != logic::Outcome::Contradiction,
    }
}

/// Completes a random first row, then takes away every clue that can go.
fn sparse_puzzle(mut rng: Rng) -> Puzzle {
    let (mut cells, mut digits) = (Vec::from_iter(Cell::all()), Vec::from_iter(Digit::all()));
    rng.shuffle(&mut digits);
    let mut start = Puzzle::EMPTY;
    cells.iter().zip(digits).for_each(|(&cell, digit)| start.set(cell, Some(digit)));
    let solution = backtrack::solve(&start, 1, u64::MAX).first.expect("any first row completes");
    rng.shuffle(&mut cells);
    cells.iter().fold(*solution.as_puzzle(), |puzzle, &cell| {
        let mut sparser = puzzle;
        sparser.set(cell, None);
        if is_unique(&sparser) { sparser } else { puzzle }
    })
}

fn main() {
    let puzzles = Vec::from_iter((0..PUZZLES).map(|index| sparse_puzzle(Rng::new(1, index))));
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    let mut group = criterion.benchmark_group("logic");
    group.throughput(Throughput::Elements(PUZZLES));
    let mut time = |name: &str, work: fn(&Puzzle)| {
        group.bench_function(name, |bencher| bencher.iter(|| puzzles.iter().for_each(work)));
    };
    time("rate", |puzzle| _ = black_box(logic::rate(puzzle)));
    time("solve", |puzzle| _ = black_box(logic::solve(puzzle)));
    time("steps", |puzzle| _ = black_box(logic::steps(puzzle)));
    time("backtrack", |puzzle| _ = black_box(backtrack::solve(puzzle, 1, u64::MAX)));
    group.finish();
    criterion.final_summary();
}

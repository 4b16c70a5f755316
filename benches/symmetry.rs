//! Times transforms, canonical forms and finding duplicates, on grids made from a seed.

use std::hint::black_box;

use criterion::{Criterion, Throughput};
use gridlane::internal::Rng;
use gridlane::{
    Cell, Deduplicator, Digit, Executor, Puzzle, Sameness, Solution, Transform, canonical,
};

const SEED: u64 = 1;

/// The number of grids, which is too many for the CPU's branch predictor to learn.
const GRIDS: u64 = 2000;

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    let solutions: Vec<Solution> = (0..GRIDS).map(solution).collect();
    transforms(&mut criterion, &solutions);
    canonical_forms(&mut criterion, &solutions);
    awkward_forms(&mut criterion);
    seen(&mut criterion);
    criterion.final_summary();
}

fn transforms(criterion: &mut Criterion, solutions: &[Solution]) {
    let puzzles = thinned(solutions, 25);
    let transform_all = || {
        for (index, (puzzle, solution)) in (0..).zip(puzzles.iter().zip(solutions)) {
            let transform = Transform::random(SEED, index);
            black_box((transform.apply(puzzle), transform.apply_to_solution(solution)));
        }
    };
    let mut group = criterion.benchmark_group("transform");
    group.throughput(Throughput::Elements(GRIDS));
    group.bench_function("puzzle and solution", |bencher| bencher.iter(transform_all));
}

fn canonical_forms(criterion: &mut Criterion, solutions: &[Solution]) {
    let mut group = criterion.benchmark_group("canonical");
    group.throughput(Throughput::Elements(GRIDS));
    for clues in [17, 25, 36, 60, 81] {
        let puzzles = thinned(solutions, clues);
        group.bench_function(format!("{clues} clues"), |bencher| {
            bencher.iter(|| puzzles.iter().map(canonical).max());
        });
    }
}

/// Times the canonical form of grids on which very many arrangements tie.
fn awkward_forms(criterion: &mut Criterion) {
    let grids = [
        ("empty", Puzzle::EMPTY),
        ("one digit", grid_from_fn(|_, _| 1)),
        ("diagonal", grid_from_fn(|row, column| if row == column { row + 1 } else { 0 })),
        (
            "regular",
            grid_from_fn(|row, column| (row + column / 3) % 3 * 3 + (column + row / 3) % 3 + 1),
        ),
        ("latin square", grid_from_fn(|row, column| (row + column) % 9 + 1)),
    ];
    let mut group = criterion.benchmark_group("awkward");
    for (name, grid) in grids {
        group.bench_function(name, |bencher| bencher.iter(|| canonical(black_box(&grid))));
    }
}

fn seen(criterion: &mut Criterion) {
    let puzzle = *solution(0).as_puzzle();
    let puzzles: Vec<Puzzle> =
        (0..1_000_000).map(|index| Transform::random(SEED, index).apply(&puzzle)).collect();
    let find_duplicates = || {
        let mut seen = Deduplicator::new(Sameness::new().exact(true));
        Executor::new().threads(1).run(|| seen.repeats(&puzzles))
    };
    let mut group = criterion.benchmark_group("seen");
    group.throughput(Throughput::Elements(puzzles.len() as u64)).sample_size(10);
    group.bench_function("a million", |bencher| bencher.iter(find_duplicates));
}

fn grid_from_fn(value: impl Fn(usize, usize) -> usize) -> Puzzle {
    let values = std::array::from_fn(|cell| value(cell / 9, cell % 9) as u8);
    Puzzle::from_values(values).expect("every value is a digit or a blank")
}

fn solution(index: u64) -> Solution {
    let mut grid = Puzzle::EMPTY;
    fill(&mut grid, 0, &mut Rng::new(SEED, index));
    Solution::check(&Puzzle::EMPTY, &grid).expect("the empty grid has a solution")
}

/// Fills the cells from `index` on with random digits that keep the rules, if it can.
fn fill(grid: &mut Puzzle, index: usize, rng: &mut Rng) -> bool {
    let Some(cell) = Cell::new(index) else { return true };
    let mut digits: Vec<Digit> = Digit::all().collect();
    rng.shuffle(&mut digits);
    let filled = digits.into_iter().any(|digit| {
        grid.set(cell, Some(digit));
        grid.clash().is_none() && fill(grid, index + 1, rng)
    });
    if !filled {
        grid.set(cell, None);
    }
    filled
}

/// Keeps `clues` random cells of each solution. The result may have several solutions, which does
/// not matter to a canonical form.
fn thinned(solutions: &[Solution], clues: usize) -> Vec<Puzzle> {
    let mut rng = Rng::new(SEED, GRIDS);
    let mut cells: Vec<Cell> = Cell::all().collect();
    let thin = |solution: &Solution| {
        let mut puzzle = *solution.as_puzzle();
        rng.shuffle(&mut cells);
        cells[clues..].iter().for_each(|&cell| puzzle.set(cell, None));
        puzzle
    };
    solutions.iter().map(thin).collect()
}

//! Times the engines, the rating and the generator on the bundled data sets, on one thread.

use std::hint::black_box;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use gridlane::internal::solve_batch;
use gridlane::{Answer, Engine, Executor, Generator, Puzzle, Solution, Solver, Validator};

const SETS: [(&str, &str); 4] = [
    ("easy", include_str!("../datasets/easy.txt")),
    ("minimal", include_str!("../datasets/minimal.txt")),
    ("hard", include_str!("../datasets/hard.txt")),
    ("tough", include_str!("../datasets/tough.txt")),
];

fn parse(set: &str) -> Vec<Puzzle> {
    set.lines().map(|line| line.parse().unwrap()).collect()
}

/// Times `work`, which handles so many `puzzles`. `name` has the form `group/benchmark`.
fn time(criterion: &mut Criterion, name: &str, puzzles: usize, mut work: impl FnMut()) {
    let (group, name) = name.split_once('/').unwrap();
    let mut group = criterion.benchmark_group(group);
    group.throughput(Throughput::Elements(puzzles as u64));
    let on_one_thread = Executor::new().threads(1);
    group.bench_function(name, |bencher| bencher.iter(|| on_one_thread.run(&mut work)));
}

/// Checks the solver's answers, and then times it.
fn time_solving(criterion: &mut Criterion, name: &str, solver: Solver, puzzles: &[Puzzle]) {
    let mut answers = vec![Answer::Unsolvable; puzzles.len()];
    solve_batch(&solver, puzzles, &mut answers);
    for (puzzle, answer) in
        puzzles.iter().zip(&answers).filter(|(_, answer)| **answer != Answer::Stuck)
    {
        Solution::check(puzzle, answer.solution().unwrap().as_puzzle()).unwrap();
    }
    time(criterion, name, puzzles.len(), || {
        solve_batch(&solver, puzzles, &mut answers);
    });
}

fn lanes(criterion: &mut Criterion) {
    let (solver, validator) = (Solver::new(), Validator::new());
    for (set, puzzles) in SETS.map(|(name, set)| (name, parse(set))) {
        time_solving(criterion, &format!("solve/{set}"), solver, &puzzles);
        time_solving(criterion, &format!("unique/{set}"), solver.unique(true), &puzzles);
        let (validate, rate) = (format!("validate/{set}"), format!("rate/{set}"));
        time(criterion, &validate, puzzles.len(), || {
            black_box(validator.validate_all(&puzzles));
        });
        time(criterion, &rate, puzzles.len(), || {
            black_box(solver.rate_all(&puzzles));
        });
    }
    time_solving(criterion, "solve/one hard puzzle", solver, &parse(SETS[2].1)[..1]);
    time(criterion, "count/solutions", 100_000, || {
        black_box(solver.count_all(&[Puzzle::EMPTY], 100_000));
    });
    time(criterion, "generate/minimal", 4096, || {
        black_box(Generator::new(1).generate(4096).unwrap());
    });
}

fn rating_and_collecting(criterion: &mut Criterion) {
    let (solver, easy, hard) = (Solver::new(), parse(SETS[0].1), parse(SETS[2].1));
    time(criterion, "rate fully/hard", 500, || {
        black_box(solver.rate_all_fully(&hard[..500]));
    });
    time(criterion, "minimize/easy", easy.len(), || {
        black_box(solver.minimize_all(&easy, 1));
    });
    time(criterion, "neighbours/hard", 100, || {
        for puzzle in &hard[..100] {
            black_box(solver.neighbours(puzzle, 1, 1).unwrap().count());
        }
    });
}

fn other_engines(criterion: &mut Criterion) {
    let puzzles = &parse(SETS[1].1)[..100];
    for engine in [Engine::Backtrack, Engine::Logic, Engine::Sat] {
        time_solving(
            criterion,
            &format!("{engine}/minimal"),
            Solver::new().engine(engine),
            puzzles,
        );
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(20);
    targets = lanes, rating_and_collecting, other_engines
}
criterion_main!(benches);

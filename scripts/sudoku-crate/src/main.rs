//! Times the `sudoku` crate, to the protocol in `scripts/compare.py`.

use std::error::Error;
use std::hint::black_box;
use std::process::ExitCode;
use std::time::Instant;
use std::{env, fs};

use sudoku::{Sudoku, Symmetry};

const USAGE: &str = "usage: sudoku-crate solve|unique|count|canon|generate PUZZLES ANSWERS";
const COUNT_LIMIT: usize = 1_000_000;

fn main() -> ExitCode {
    let Err(error) = run() else { return ExitCode::SUCCESS };
    eprintln!("sudoku-crate: {error}");
    ExitCode::from(2)
}

fn run() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let [mode, input, output] = &arguments[..] else { return Err(USAGE.into()) };
    let puzzles = &read(input).map_err(|error| format!("{input}: {error}"))?;
    let answers = match mode.as_str() {
        "solve" => time(puzzles, Sudoku::some_solution, |grid| grid_or(grid, "unsolvable")),
        "unique" => time(puzzles, |puzzle| puzzle.solutions_count_up_to(2), verdict),
        "count" => time(puzzles, |puzzle| puzzle.solutions_count_up_to(COUNT_LIMIT), count),
        "canon" => time(puzzles, canonical, |grid| grid_or(grid, "not-unique")),
        "generate" => time(puzzles, |_| Sudoku::generate_with_symmetry(Symmetry::None), line),
        _ => return Err(USAGE.into()),
    };
    Ok(fs::write(output, answers)?)
}

fn read(path: &str) -> Result<Vec<Sudoku>, Box<dyn Error>> {
    Ok(fs::read_to_string(path)?.lines().map(Sudoku::from_str_line).collect::<Result<_, _>>()?)
}

/// Prints the nanoseconds that `work` takes a puzzle, and returns its results as lines of text.
fn time<T: Copy>(
    puzzles: &[Sudoku],
    work: impl Fn(Sudoku) -> T,
    render: impl Fn(T) -> String,
) -> String {
    // The warm-up also touches the memory for the results, so that no page fault is timed.
    let warm_up = puzzles[..puzzles.len().div_ceil(4)].iter().map(|&puzzle| work(puzzle));
    let mut results = black_box(warm_up.collect::<Vec<T>>().repeat(4));
    results.truncate(puzzles.len());
    let start = Instant::now();
    for (result, &puzzle) in results.iter_mut().zip(puzzles) {
        *result = work(puzzle);
    }
    println!("{:.1}", start.elapsed().as_nanos() as f64 / puzzles.len() as f64);
    results.into_iter().map(|result| render(result) + "\n").collect()
}

fn canonical(puzzle: Sudoku) -> Option<Sudoku> {
    puzzle.canonicalized().map(|(form, _automorphisms)| form)
}

fn line(grid: Sudoku) -> String {
    grid.to_str_line().to_string()
}

fn grid_or(grid: Option<Sudoku>, word: &str) -> String {
    grid.map_or_else(|| word.to_owned(), line)
}

fn verdict(solutions: usize) -> String {
    ["unsolvable", "unique", "multiple"][solutions].to_owned()
}

fn count(solutions: usize) -> String {
    format!("{solutions}{}", if solutions == COUNT_LIMIT { "+" } else { "" })
}

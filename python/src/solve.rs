//! Solves, validates, scores, counts and rates puzzles.
//!
//! A function that fills an array leaves the slot of a puzzle without an answer as it was.

use std::fmt::Display;

use gridlane::{Answer, Fault, Puzzle, Score, Solution, Solver, Validator, Verdict};
use numpy::{Element, PyReadwriteArray1, PyReadwriteArray2};
use pyo3::prelude::*;

use crate::input::{Batch, Grids, Input};
use crate::item::Unreadable;
use crate::output::{Rows, rating_as_float, rows};
use crate::run::{Threads, fill, in_batches};

/// Fills `out` with the solutions. Returns the index and verdict of each puzzle that has no answer.
#[pyfunction]
pub fn solve(
    py: Python,
    puzzles: Input,
    mut out: Rows,
    unique: bool,
    threads: Threads,
) -> PyResult<Vec<(usize, &'static str)>> {
    let (puzzles, solver) = (puzzles.grids()?, Solver::new().unique(unique));
    let faults = fill(py, threads, rows(&mut out)?, |indices, rows| {
        let (batch, mut faults) = (puzzles.batch(indices), Vec::new());
        let answers = solver.solve_all(&batch.puzzles);
        for ((index, answer), row) in batch.align(&answers).zip(rows) {
            match answer.ok().and_then(Answer::solution) {
                Some(solution) => *row = *solution.values(),
                None => {
                    faults.push((index, answer.map_or(Verdict::Invalid, Answer::verdict).word()))
                }
            }
        }
        faults
    })?;
    Ok(faults.concat())
}

/// Returns the index of each faulty puzzle with its verdict, and on request the cause.
#[pyfunction]
pub fn validate(
    py: Python,
    puzzles: Input,
    solutions: Option<Input>,
    minimal: bool,
    explain: bool,
    threads: Threads,
) -> PyResult<Vec<(usize, String)>> {
    let (puzzles, validator) = (puzzles.grids()?, Validator::new().minimal(minimal));
    let solutions = solutions.as_ref().map(Input::answers).transpose()?;
    let faults = in_batches(py, threads, puzzles.count, |indices| {
        let batch = puzzles.batch(indices);
        let results = match &solutions {
            // An empty grid is always a wrong answer, so it can stand in for an unreadable one.
            Some(solutions) => {
                validator.validate_answered(&pair_with_answers(&batch, solutions, |answer| {
                    answer.unwrap_or(Puzzle::EMPTY)
                }))
            }
            None => validator.validate_all(&batch.puzzles),
        };
        let faults = batch.align(results).filter_map(|(index, result)| {
            let solution_error = || solutions.as_ref()?.get(index).err();
            Some((index, describe_fault(result, solution_error, explain)?))
        });
        faults.collect::<Vec<_>>()
    })?;
    Ok(faults.into_iter().flatten().collect())
}

/// Returns the verdict of a faulty puzzle, followed by the cause if `explain` is set; `None` for a
/// valid puzzle. `solution_error` tells why the given solution could not be read, if it couldn't.
fn describe_fault(
    result: Result<Result<Solution, Fault>, Unreadable>,
    solution_error: impl Fn() -> Option<Unreadable>,
    explain: bool,
) -> Option<String> {
    let say = |verdict: Verdict, cause: &dyn Display| {
        if explain { format!("{verdict}: {cause}") } else { verdict.to_string() }
    };
    let fault = match result {
        Ok(validity) => validity.err()?,
        Err(cause) => return Some(say(Verdict::Invalid, &cause)),
    };
    if matches!(fault, Fault::WrongAnswer(_))
        && let Some(cause) = solution_error()
    {
        return Some(say(Verdict::WrongAnswer, &cause));
    }
    Some(say(fault.verdict(), &fault))
}

/// Pairs each readable puzzle of `batch` with its answer, converted by `convert`. An unreadable
/// answer is passed to that as `None`.
fn pair_with_answers<T>(
    batch: &Batch,
    answers: &Grids,
    convert: impl Fn(Option<Puzzle>) -> T,
) -> Vec<(Puzzle, T)> {
    let mut answered = Vec::with_capacity(batch.puzzles.len());
    for (index, puzzle) in batch.align(batch.puzzles.iter()) {
        answered.extend(puzzle.map(|puzzle| (*puzzle, convert(answers.get(index).ok()))));
    }
    answered
}

/// Returns the four counts of the total [`Score`], and its two accuracies.
#[pyfunction]
pub fn score(
    py: Python,
    puzzles: Input,
    answers: Input,
    threads: Threads,
) -> PyResult<(u64, u64, u64, u64, f64, f64)> {
    let (puzzles, answers) = (puzzles.grids_to_score()?, answers.answers()?);
    let scores = in_batches(py, threads, puzzles.count, |indices| {
        let batch = puzzles.batch(indices);
        batch.ensure_classic()?;
        Ok(Solver::new()
            .score_each(&pair_with_answers(&batch, &answers, |answer| answer))
            .into_iter()
            .sum::<Score>())
    })?;
    let mut total = scores.into_iter().sum::<PyResult<Score>>()?;
    // The answer to an unreadable puzzle counts too, and scores nothing.
    total.answers = puzzles.count as u64;
    Ok((
        total.answers,
        total.exact,
        total.blanks,
        total.right_blanks,
        total.exact_accuracy(),
        total.cell_accuracy(),
    ))
}

/// Fills a row of `exact`, `blanks` and `right_blanks` for each puzzle.
#[pyfunction]
pub fn score_each(
    py: Python,
    puzzles: Input,
    answers: Input,
    mut out: PyReadwriteArray2<i64>,
    threads: Threads,
) -> PyResult<()> {
    let (puzzles, answers) = (puzzles.grids_to_score()?, answers.answers()?);
    let outcomes = fill(py, threads, out.as_slice_mut()?.as_chunks_mut().0, |indices, slots| {
        let batch = puzzles.batch(indices);
        let scores =
            Solver::new().score_each(&pair_with_answers(&batch, &answers, |answer| answer));
        for ((_, score), slot) in batch.align(scores).zip(slots) {
            let score = score.unwrap_or_default();
            *slot = [score.exact, score.blanks, score.right_blanks].map(|count| count as i64);
        }
        batch.ensure_classic()
    })?;
    outcomes.into_iter().collect()
}

#[pyfunction]
pub fn count(
    puzzles: Input,
    out: PyReadwriteArray1<i64>,
    limit: u64,
    threads: Threads,
) -> PyResult<()> {
    measure(threads, &puzzles, out, |puzzles| {
        let counts = Solver::new().count_all(puzzles, limit);
        counts.into_iter().map(|count| count.try_into().ok())
    })
}

#[pyfunction]
pub fn rate(puzzles: Input, out: PyReadwriteArray1<f64>, threads: Threads) -> PyResult<()> {
    measure(threads, &puzzles, out, |puzzles| {
        Solver::new().rate_all(puzzles).into_iter().map(|rating| rating.ok().map(rating_as_float))
    })
}

#[pyfunction]
pub fn depth(puzzles: Input, out: PyReadwriteArray1<i64>, threads: Threads) -> PyResult<()> {
    measure(threads, &puzzles, out, |puzzles| {
        Solver::new().depth_all(puzzles).into_iter().map(|depth| depth.ok().map(i64::from))
    })
}

/// Fills `out` with the numbers that `work` gives for each batch of puzzles.
fn measure<T: Element, Numbers: Iterator<Item = Option<T>>>(
    threads: Threads,
    puzzles: &Input,
    mut out: PyReadwriteArray1<T>,
    work: impl Fn(&[Puzzle]) -> Numbers + Sync,
) -> PyResult<()> {
    let (py, puzzles) = (out.py(), puzzles.grids()?);
    fill(py, threads, out.as_slice_mut()?, |indices, slots| {
        let batch = puzzles.batch(indices);
        for ((_, number), slot) in batch.align(work(&batch.puzzles)).zip(slots) {
            if let Ok(Some(number)) = number {
                *slot = number;
            }
        }
    })?;
    Ok(())
}

//! The functions that search. Each leaves the slot of a puzzle without an answer as it was.

use std::fmt::Display;

use gridlane::{Answer, Fault, Puzzle, Rating, Score, Solution, Solver, Validator, Verdict};
use numpy::{Element, PyReadwriteArray1, PyReadwriteArray2};
use pyo3::prelude::*;

use crate::input::{Batch, Grids, Input, Unreadable};
use crate::output::{Rows, rows};
use crate::run::{Threads, fill, in_batches};

/// Returns the index and verdict of each puzzle that has no answer.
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
            // An empty grid answers nothing, so it may stand for one that can't be read.
            Some(solutions) => validator
                .validate_answered(&beside(&batch, solutions, |it| it.unwrap_or(Puzzle::EMPTY))),
            None => validator.validate_all(&batch.puzzles),
        };
        let faults = batch.align(results).filter_map(|(index, result)| {
            let unread = || solutions.as_ref()?.get(index).err();
            Some((index, fault(result, unread, explain)?))
        });
        faults.collect::<Vec<_>>()
    })?;
    Ok(faults.into_iter().flatten().collect())
}

/// What to say of a puzzle that is faulty. `unread` tells why its solution is no grid, if it isn't.
fn fault(
    result: Result<Result<Solution, Fault>, Unreadable>,
    unread: impl Fn() -> Option<Unreadable>,
    explain: bool,
) -> Option<String> {
    let say = |verdict: Verdict, cause: &dyn Display| {
        if explain { format!("{verdict}: {cause}") } else { verdict.to_string() }
    };
    let fault = match result {
        Ok(validity) => validity.err()?,
        Err(cause) => return Some(say(Verdict::Invalid, &cause)),
    };
    match matches!(fault, Fault::WrongAnswer(_)).then(unread).flatten() {
        Some(cause) => Some(say(Verdict::WrongAnswer, &cause)),
        None => Some(say(fault.verdict(), &fault)),
    }
}

/// Each readable puzzle of `batch`, with what `form` makes of its answer.
fn beside<T>(
    batch: &Batch,
    answers: &Grids,
    form: impl Fn(Option<Puzzle>) -> T,
) -> Vec<(Puzzle, T)> {
    let mut answered = Vec::with_capacity(batch.puzzles.len());
    for (index, puzzle) in batch.align(batch.puzzles.iter()) {
        answered.extend(puzzle.map(|puzzle| (*puzzle, form(answers.get(index).ok()))));
    }
    answered
}

/// Returns the four counts of a [`Score`], and its two shares.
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
            .score_each(&beside(&batch, &answers, |answer| answer))
            .into_iter()
            .sum::<Score>())
    })?;
    let mut it = scores.into_iter().sum::<PyResult<Score>>()?;
    // The answer to an unreadable puzzle counts too, and scores nothing.
    it.answers = puzzles.count as u64;
    Ok((it.answers, it.exact, it.blanks, it.right_blanks, it.exact_accuracy(), it.cell_accuracy()))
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
        let scores = Solver::new().score_each(&beside(&batch, &answers, |answer| answer));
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
        Solver::new().rate_all(puzzles).into_iter().map(|rating| rating.ok().map(number))
    })
}

#[pyfunction]
pub fn depth(puzzles: Input, out: PyReadwriteArray1<i64>, threads: Threads) -> PyResult<()> {
    measure(threads, &puzzles, out, |puzzles| {
        Solver::new().depth_all(puzzles).into_iter().map(|depth| depth.ok().map(i64::from))
    })
}

/// Rounded anew, since an `f32` of 3.2 does not equal Python's 3.2.
pub fn number(rating: Rating) -> f64 {
    rating.value().map_or(f64::INFINITY, |value| f64::from((value * 10.0).round()) / 10.0)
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

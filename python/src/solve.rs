//! The functions that search. Each leaves the slot of a puzzle without an answer as it was.

use std::fmt::Display;
use std::num::NonZero;
use std::ops::RangeInclusive;

use gridlane::internal::{
    UNREAD_PUZZLE, Validity, answer_batch, check_given, count_until, depth_batch, rate_batch,
    score_answer, validate_batch,
};
use gridlane::{Answer, Puzzle, Rating, Score, Solver, Validator, Verdict};
use numpy::{Element, PyReadwriteArray1};
use pyo3::prelude::*;

use crate::input::{Input, Reading, Unreadable};
use crate::output::{Rows, rows};
use crate::workers::{FULL, QUICK, SLOW, Workers};

/// Returns the index and verdict of each puzzle that has no answer.
#[pyfunction]
pub fn solve(
    py: Python,
    puzzles: Input,
    mut out: Rows,
    unique: bool,
    threads: Option<NonZero<usize>>,
) -> PyResult<Vec<(usize, &'static str)>> {
    let (puzzles, solver) = (puzzles.grids()?, Solver::new().unique(unique));
    let faults = Workers::new(threads).fill(py, rows(&mut out)?, FULL, |indices, rows| {
        let (batch, mut faults) = (puzzles.batch(indices), Vec::new());
        let answers = answer_batch(&solver, &batch.puzzles);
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
    threads: Option<NonZero<usize>>,
) -> PyResult<Vec<(usize, String)>> {
    let (puzzles, validator) = (puzzles.grids()?, Validator::new().minimal(minimal));
    let solutions = solutions.as_ref().map(Input::grids).transpose()?;
    let slots = &mut vec![(); puzzles.count];
    let faults = Workers::new(threads).fill(py, slots, QUICK, |indices, _| {
        let batch = puzzles.batch(indices);
        let results = validate_batch(&validator, &batch.puzzles);
        let judged = batch.align(batch.puzzles.iter().zip(results));
        let faults = judged.filter_map(|(index, result)| {
            let solution = solutions.as_ref().map(|solutions| solutions.get(index));
            Some((index, fault(result, solution, explain)?))
        });
        faults.collect::<Vec<_>>()
    })?;
    Ok(faults.into_iter().flatten().collect())
}

/// What to say of a puzzle and the solution that came with it, if they are faulty.
fn fault(
    result: Result<(&Puzzle, Validity), Unreadable>,
    solution: Option<Reading>,
    explain: bool,
) -> Option<String> {
    let say = |verdict: Verdict, cause: &dyn Display| {
        if explain { format!("{verdict}: {cause}") } else { verdict.to_string() }
    };
    let (puzzle, mut validity) = match result {
        Ok(judged) => judged,
        Err(cause) => return Some(say(Verdict::Invalid, &cause)),
    };
    match solution.and_then(|it| check_given(&mut validity, puzzle, it.as_ref()).copied()) {
        Some(cause) => Some(say(Verdict::WrongAnswer, &cause)),
        None => validity.err().map(|fault| say(fault.verdict(), &fault)),
    }
}

/// Returns the four counts of a [`Score`], and its two shares.
#[pyfunction]
pub fn score(
    py: Python,
    puzzles: Input,
    answers: Input,
    threads: Option<NonZero<usize>>,
) -> PyResult<(u64, u64, u64, u64, f64, f64)> {
    let (puzzles, answers) = (puzzles.grids()?, answers.grids()?);
    let slots = &mut vec![(); puzzles.count];
    let scores = Workers::new(threads).fill(py, slots, QUICK, |indices, _| {
        let batch = puzzles.batch(indices);
        let results = validate_batch(&Validator::new(), &batch.puzzles);
        let scores = batch.align(batch.puzzles.iter().zip(&results)).map(|(index, result)| {
            result.map_or(UNREAD_PUZZLE, |(puzzle, validity)| {
                score_answer(puzzle, validity, answers.get(index).ok().as_ref())
            })
        });
        scores.sum::<Score>()
    })?;
    let it: Score = scores.into_iter().sum();
    Ok((it.answers, it.exact, it.blanks, it.right_blanks, it.exact_accuracy(), it.cell_accuracy()))
}

#[pyfunction]
pub fn count(
    puzzles: Input,
    out: PyReadwriteArray1<i64>,
    limit: u64,
    threads: Option<NonZero<usize>>,
) -> PyResult<()> {
    let workers = Workers::new(threads);
    measure(&workers, QUICK, &puzzles, out, |puzzles| {
        let counts = count_until(&Solver::new(), puzzles, limit, &workers.stop);
        counts.into_iter().map(|count| count.try_into().ok())
    })
}

#[pyfunction]
pub fn rate(
    puzzles: Input,
    out: PyReadwriteArray1<f64>,
    threads: Option<NonZero<usize>>,
) -> PyResult<()> {
    measure(&Workers::new(threads), SLOW, &puzzles, out, |puzzles| {
        rate_batch(&Solver::new(), puzzles).into_iter().map(|rating| rating.ok().map(number))
    })
}

#[pyfunction]
pub fn depth(
    puzzles: Input,
    out: PyReadwriteArray1<i64>,
    threads: Option<NonZero<usize>>,
) -> PyResult<()> {
    measure(&Workers::new(threads), SLOW, &puzzles, out, |puzzles| {
        depth_batch(&Solver::new(), puzzles).into_iter().map(|depth| depth.ok().map(i64::from))
    })
}

/// Rounded anew, since an `f32` of 3.2 does not equal Python's 3.2.
fn number(rating: Rating) -> f64 {
    rating.value().map_or(f64::INFINITY, |value| f64::from((value * 10.0).round()) / 10.0)
}

/// Fills `out` with the numbers that `work` gives for each batch of puzzles.
fn measure<T: Element, Numbers: Iterator<Item = Option<T>>>(
    workers: &Workers,
    sizes: RangeInclusive<usize>,
    puzzles: &Input,
    mut out: PyReadwriteArray1<T>,
    work: impl Fn(&[Puzzle]) -> Numbers + Sync,
) -> PyResult<()> {
    let (py, puzzles) = (out.py(), puzzles.grids()?);
    workers.fill(py, out.as_slice_mut()?, sizes, |indices, slots| {
        let batch = puzzles.batch(indices);
        for ((_, number), slot) in batch.align(work(&batch.puzzles)).zip(slots) {
            if let Ok(Some(number)) = number {
                *slot = number;
            }
        }
    })?;
    Ok(())
}

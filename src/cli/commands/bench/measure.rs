//! Timing one solver on one set, and checking what it answers.

use std::time::{Duration, Instant};

use crate::grid::{Either, Puzzles};
use crate::parallel::{solve_grids_into, solve_into};
use crate::solver::Work;
use crate::solver::either::Answers;
use crate::{Answer, Engine, Fault, Grid, Puzzle, Solution, Solver, Validator, Verdict};
use anyhow::{Result, bail, ensure};

/// A pass is made short enough for this many to fit in the time, and there are at least three.
const PASSES: u32 = 8;

pub struct Measurement {
    /// Puzzles in each pass.
    pub puzzles: usize,
    /// Each pass's puzzles per second, from the lowest.
    pub rates: Vec<f64>,
    pub work: Work,
    /// Puzzles on which the engine got stuck or gave up.
    pub unfinished: usize,
}

/// Runs passes over `puzzles` on the current threads for about `time`. With `may_cut`, a pass takes
/// only as many from the front as suits the time.
pub fn measure(
    solver: &Solver,
    puzzles: Puzzles,
    time: Duration,
    may_cut: bool,
) -> Result<Measurement> {
    let puzzles = if may_cut { fitting(solver, puzzles, time / PASSES) } else { puzzles };
    let (expected, work, _) = pass(solver, puzzles);
    match (puzzles, &expected) {
        (Either::Classic(puzzles), Either::Classic(answers)) => check(puzzles, answers)?,
        (Either::Other(grids), Either::Other(answers)) => check_grids(grids, answers)?,
        _ => unreachable!("answers are of their puzzles' kind"),
    }
    let (mut rates, mut spent) = (Vec::new(), Duration::ZERO);
    while rates.len() < 3 || spent < time {
        let (answers, _, took) = pass(solver, puzzles);
        ensure!(answers == expected, "two passes gave different answers; please report this bug");
        rates.push(puzzles.len() as f64 / took.as_secs_f64());
        spent += took;
    }
    rates.sort_by(f64::total_cmp);
    let unfinished = expected
        .judged(solver)
        .filter(|it| matches!(it.0, Verdict::Stuck | Verdict::GaveUp))
        .count();
    Ok(Measurement { puzzles: puzzles.len(), rates, work, unfinished })
}

fn pass(solver: &Solver, puzzles: Puzzles) -> (Answers, Work, Duration) {
    let mut answers =
        puzzles.map(|it| vec![Answer::Stuck; it.len()], |it| vec![Err(Verdict::Stuck); it.len()]);
    let started = Instant::now();
    let work = match (puzzles, &mut answers) {
        (Either::Classic(puzzles), Either::Classic(answers)) => {
            solve_into(solver, puzzles, answers)
        }
        (Either::Other(grids), Either::Other(answers)) => solve_grids_into(solver, grids, answers),
        _ => unreachable!("answers are of their puzzles' kind"),
    };
    (answers, work, started.elapsed().max(Duration::from_nanos(1)))
}

/// Doubles a prefix until it takes half of `time`, which also warms up.
fn fitting<'a>(solver: &Solver, puzzles: Puzzles<'a>, time: Duration) -> Puzzles<'a> {
    let mut count = 8;
    while count < puzzles.len() && pass(solver, puzzles.slice(0..count)).2 < time / 2 {
        count *= 2;
    }
    puzzles.slice(0..count.min(puzzles.len()))
}

/// A grid is checked against the rules, `multiple` by checking two grids, and `unsolvable` by the
/// SAT engine.
fn check(puzzles: &[Puzzle], answers: &[Answer]) -> Result<()> {
    let completes = |puzzle, grid: &Solution| Solution::check(puzzle, grid.as_puzzle()).is_ok();
    let results = Validator::new().validate_all(puzzles);
    for ((puzzle, answer), result) in puzzles.iter().zip(answers).zip(results) {
        let is_right = match (answer, result) {
            (Answer::Solved(grid), _) | (Answer::Unique(grid), Ok(_)) => completes(puzzle, grid),
            (Answer::Multiple, Err(Fault::Multiple { solutions: two, .. })) => {
                two[0] != two[1] && two.iter().all(|grid| completes(puzzle, grid))
            }
            (Answer::Unsolvable, Err(Fault::Clash(_))) => true,
            (Answer::Unsolvable, Err(Fault::NoSolution)) => {
                Solver::new().engine(Engine::Sat).solve(puzzle) == *answer
            }
            _ => matches!(answer, Answer::Stuck | Answer::GaveUp),
        };
        if !is_right {
            bail!("a wrong answer, {answer:?}, to {puzzle}; please report this bug");
        }
    }
    Ok(())
}

/// A grid is checked against the rules, and any other answer by the SAT engine.
fn check_grids(grids: &[Grid], answers: &[Result<Grid, Verdict>]) -> Result<()> {
    let sat = Solver::new().engine(Engine::Sat).unique(true);
    for (grid, answer) in grids.iter().zip(answers) {
        let is_right = match answer {
            Ok(solution) => grid.check(solution).is_ok(),
            Err(Verdict::GaveUp) => true,
            Err(_) => [answer, &Err(Verdict::GaveUp)]
                .contains(&&sat.solve_grids(std::slice::from_ref(grid))[0]),
        };
        ensure!(is_right, "a wrong answer, {answer:?}, to {grid}; please report this bug");
    }
    Ok(())
}

impl Measurement {
    /// Puzzles finished without a guess. An engine that guesses never gets stuck, and one that
    /// gives up has guessed, so the larger of the two counts covers both.
    pub fn without_a_guess(&self) -> usize {
        self.puzzles - self.unfinished.max(self.work.guessed_puzzles as usize)
    }

    /// The rate that this share of the passes stayed below.
    pub fn quantile(&self, share: f64) -> f64 {
        let place = share * (self.rates.len() - 1) as f64;
        let (below, above) =
            (self.rates[place.floor() as usize], self.rates[place.ceil() as usize]);
        below + (above - below) * place.fract()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_check_refuses_each_kind_of_wrong_answer() {
        let (puzzle, solution) = crate::Generator::new(1).generate(1).unwrap()[0];
        let (other, _) = crate::Generator::new(2).generate(1).unwrap()[0];
        assert!(check(&[puzzle], &[Answer::Unique(solution)]).is_ok());
        assert!(check(&[other], &[Answer::Solved(solution)]).is_err());
        assert!(check(&[Puzzle::EMPTY], &[Answer::Unique(solution)]).is_err());
        assert!(check(&[puzzle], &[Answer::Multiple]).is_err());
        assert!(check(&[puzzle], &[Answer::Unsolvable]).is_err());
    }
}

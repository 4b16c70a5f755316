//! Timing one solver on one set, and checking what it answers.

use std::time::{Duration, Instant};

use crate::executor::{batch_size, for_each_batch};
use crate::grid::{GridRef, GridSlice};
use crate::solver::{Answers, Checked, Judged, Work};
use crate::{Engine, Solver, Validator, Verdict};
use anyhow::{Result, ensure};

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
    puzzles: GridSlice,
    time: Duration,
    may_cut: bool,
) -> Result<Measurement> {
    let puzzles = if may_cut { fitting(solver, puzzles, time / PASSES) } else { puzzles };
    let expected = Pass::run(solver, puzzles);
    for (puzzles, answers) in &expected.batches {
        check(*puzzles, answers.iter())?;
    }
    let (mut rates, mut spent) = (Vec::new(), Duration::ZERO);
    while rates.len() < 3 || spent < time {
        let pass = Pass::run(solver, puzzles);
        ensure!(
            pass.answers().eq(expected.answers()),
            "two passes gave different answers; please report this bug"
        );
        let took = pass.took;
        rates.push(puzzles.len() as f64 / took.as_secs_f64());
        spent += took;
    }
    rates.sort_by(f64::total_cmp);
    let is_unfinished = |(verdict, _): &Judged| matches!(verdict, Verdict::Stuck | Verdict::GaveUp);
    let unfinished = expected.answers().filter(is_unfinished).count();
    Ok(Measurement { puzzles: puzzles.len(), rates, work: expected.work, unfinished })
}

/// One timed run over some puzzles.
struct Pass<'a> {
    batches: Vec<(GridSlice<'a>, Answers)>,
    work: Work,
    took: Duration,
}

impl<'a> Pass<'a> {
    /// The memory for the answers is made ready before the clock starts.
    fn run(solver: &Solver, puzzles: GridSlice<'a>) -> Pass<'a> {
        let with_room = |batch| (batch, Answers::room_for(batch).touched());
        let mut batches = Vec::from_iter(puzzles.chunks(batch_size(puzzles.len())).map(with_room));
        let started = Instant::now();
        let works =
            for_each_batch(batches.iter_mut(), |(batch, answers)| answers.fill(solver, *batch));
        let took = started.elapsed().max(Duration::from_nanos(1));
        Pass { batches, work: works.into_iter().sum(), took }
    }

    fn answers(&self) -> impl Iterator<Item = Judged<'_>> {
        self.batches.iter().flat_map(|(_, answers)| answers.iter())
    }
}

/// Doubles a prefix until it takes half of `time`, which also warms up.
fn fitting<'a>(solver: &Solver, puzzles: GridSlice<'a>, time: Duration) -> GridSlice<'a> {
    let mut count = 8;
    while count < puzzles.len() && Pass::run(solver, puzzles.slice(0..count)).took < time / 2 {
        count *= 2;
    }
    puzzles.slice(0..count.min(puzzles.len()))
}

/// A grid is checked against the rules, `multiple` by checking two grids, and `unsolvable` by the
/// SAT engine.
fn check<'a>(puzzles: GridSlice, answers: impl Iterator<Item = Judged<'a>>) -> Result<()> {
    let checks = Validator::new().check(puzzles);
    for (index, (checked, (verdict, solution))) in checks.iter().zip(answers).enumerate() {
        let puzzle = checked.puzzle();
        let completes =
            |grid: Option<GridRef>| grid.is_some_and(|grid| puzzle.is_completed_by(grid.values()));
        let has_two = |checked: Checked| {
            let two = [checked.first_solution(), checked.second_solution()];
            two[0] != two[1] && two.into_iter().all(completes)
        };
        let is_right = match verdict {
            Verdict::Solved => completes(solution),
            Verdict::Unique => completes(solution) && !has_two(checked),
            Verdict::Multiple => has_two(checked) || checked.verdict() == Verdict::GaveUp,
            Verdict::Unsolvable if !puzzle.may_be_valid() => true,
            Verdict::Unsolvable => {
                let sat = Solver::new().engine(Engine::Sat);
                let answers = Answers::of(&sat, puzzles.slice(index..index + 1));
                answers.iter().all(|(_, solution)| solution.is_none())
            }
            _ => true,
        };
        ensure!(is_right, "a wrong answer, {verdict}, to {puzzle}; please report this bug");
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
        let passes = |puzzle, verdict, grid| {
            check([puzzle][..].into(), [(verdict, grid)].into_iter()).is_ok()
        };
        let solution = Some(GridRef::from(&solution));
        assert!(passes(puzzle, Verdict::Unique, solution));
        assert!(!passes(other, Verdict::Solved, solution));
        assert!(!passes(crate::Puzzle::EMPTY, Verdict::Unique, solution));
        assert!(!passes(puzzle, Verdict::Multiple, None));
        assert!(!passes(puzzle, Verdict::Unsolvable, None));
    }
}

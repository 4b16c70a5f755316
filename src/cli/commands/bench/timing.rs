//! Finds how many puzzles suit a solver, and times its passes in turn with those of the others.

use std::ops::Range;
use std::time::Duration;

use anyhow::Result;

use super::marks::Marks;
use super::row::{Row, Setting};
use super::sets::{Copies, Portion, Set};
use crate::solver::Work;

/// A row has at least this many passes. They are sized so that about `USUAL_PASSES` fit its time.
const FEWEST_PASSES: usize = 5;
const USUAL_PASSES: u32 = 8;

/// While a pass is being sized, it grows by at most this factor at a time.
const FASTEST_GROWTH: f64 = 8.0;

/// A pass over a whole set, to count its guesses, may take this long even if the row has less time.
const TIME_FOR_SHARES: Duration = Duration::from_secs(1);

/// A way to have some puzzles solved: in this process, or in another.
pub trait Runner {
    /// Solves a portion, and keeps the answers until the next call.
    fn run(&mut self, portion: &Portion) -> Result<Pass>;

    /// Checks the answers of the last run.
    fn mark(&self, portion: &Portion, unique: bool) -> Marks;

    /// How many classic puzzles are enough for a pass, however short it is.
    fn enough_puzzles(&self) -> usize;

    /// How long a pass should take, if the `usual` time is wanted and the `first` pass, of one
    /// puzzle, took so long.
    fn pass_time(&self, usual: Duration, first: Duration) -> Duration;
}

/// One timed run.
#[derive(Default)]
pub struct Pass {
    pub wall: Duration,
    pub cpu: Option<Duration>,
    /// The guesses, where they are known.
    pub work: Option<Work>,
    /// A hash of the answers. Answers that are the same as those last checked need no second check.
    pub hash: u64,
    /// Why the run counts for nothing, such as a crash.
    pub failure: Option<String>,
    /// The likely cause, should any answer be wrong.
    pub excuse: Option<String>,
}

/// The timing of one row.
pub struct Timer {
    setting: Setting,
    runner: Box<dyn Runner>,
    /// How long the row is to be timed, and how long it has been.
    time: Duration,
    spent: Duration,
    puzzles_per_pass: usize,
    passes: Vec<Pass>,
    /// The portion that was last checked, the hash of its answers, and their marks.
    checked: Option<(Range<usize>, u64, Marks)>,
    /// The outcome of a pass over whole rounds of the set, and its number of puzzles.
    whole_set: Option<(Marks, Option<Work>, usize)>,
    wrong: usize,
    failure: Option<String>,
}

/// Times all rows of one set. The row that is furthest from done always has the next pass.
pub fn take_turns(timers: &mut [Timer], copies: &mut Copies) -> Result<()> {
    for timer in timers.iter_mut() {
        timer.find_pass_size(copies)?;
    }
    loop {
        let unfinished = timers.iter_mut().filter(|timer| timer.progress() < 1.0);
        match unfinished.min_by(|a, b| a.progress().total_cmp(&b.progress())) {
            Some(timer) => timer.time_a_pass(copies)?,
            None => return Ok(()),
        }
    }
}

impl Timer {
    pub fn new(setting: Setting, runner: Box<dyn Runner>, time: Duration) -> Timer {
        Timer {
            setting,
            runner,
            time,
            spent: Duration::ZERO,
            puzzles_per_pass: 0,
            passes: Vec::new(),
            checked: None,
            whole_set: None,
            wrong: 0,
            failure: None,
        }
    }

    /// Grows a pass until it takes long enough, which also warms the solver up.
    fn find_pass_size(&mut self, copies: &mut Copies) -> Result<()> {
        let (set_size, (mut count, most)) =
            (copies.set_size(), copies.pass_sizes(self.runner.enough_puzzles()));
        let mut wall = self.run(copies, 0..count)?.wall;
        let wanted = self.runner.pass_time(self.time / USUAL_PASSES, wall);
        let long_enough = wanted.mul_f64(0.75);
        while !self.has_failed() && count < most && wall < long_enough {
            let growth = wanted.div_duration_f64(wall).clamp(1.5, FASTEST_GROWTH);
            count = ((count as f64 * growth).ceil() as usize).min(most);
            // With whole rounds, each of the set's puzzles has the same weight.
            if count > set_size {
                count = count.next_multiple_of(set_size).min(most);
            }
            wall = self.run(copies, 0..count)?.wall;
            // One run may have been held up by something else, so it takes two to end the growth.
            if wall >= long_enough && !self.has_failed() {
                wall = wall.min(self.run(copies, 0..count)?.wall);
            }
        }
        self.puzzles_per_pass = count;
        // Shares such as that of the unfinished puzzles come from the whole set, or are left out.
        let whole_set_time = wall.mul_f64(set_size as f64 / count as f64);
        let has_shares =
            self.setting.engine.is_some() && whole_set_time < self.time.max(TIME_FOR_SHARES);
        if count < set_size && has_shares && !self.has_failed() {
            self.run(copies, 0..set_size)?;
        }
        Ok(())
    }

    /// If a pass has only part of the set, each takes the next part. The spread then shows how much
    /// the figure depends on the choice of puzzles.
    fn time_a_pass(&mut self, copies: &mut Copies) -> Result<()> {
        let count = self.puzzles_per_pass;
        let start = self.passes.len() % (copies.set_size() / count).max(1) * count;
        let pass = self.run(copies, start..start + count)?;
        self.spent += pass.wall;
        self.passes.push(pass);
        Ok(())
    }

    /// Runs the solver on a `range` of the copies, and checks its answers.
    fn run(&mut self, copies: &mut Copies, range: Range<usize>) -> Result<Pass> {
        let is_whole_set = range.len().is_multiple_of(copies.set_size());
        let portion = copies.portion(range.clone());
        let mut pass = self.runner.run(&portion)?;
        let marks = match &self.checked {
            Some((checked, hash, marks)) if *checked == range && *hash == pass.hash => *marks,
            _ => self.runner.mark(&portion, self.setting.unique),
        };
        self.checked = Some((range.clone(), pass.hash, marks));
        if is_whole_set {
            self.whole_set = Some((marks, pass.work, range.len()));
        }
        self.wrong = marks.wrong;
        let excuse = pass.excuse.take().map(|excuse| format!("; {excuse}")).unwrap_or_default();
        let mistakes = marks.mistakes(&portion).map(|mistakes| mistakes + &excuse);
        self.failure = pass.failure.take().or(mistakes);
        pass.wall = pass.wall.max(Duration::from_nanos(1));
        Ok(pass)
    }

    fn has_failed(&self) -> bool {
        self.failure.is_some()
    }

    /// How much of the row's timing is done; 1 or more at its end.
    fn progress(&self) -> f64 {
        if self.has_failed() {
            return 1.0;
        }
        let by_time =
            if self.time.is_zero() { 1.0 } else { self.spent.div_duration_f64(self.time) };
        by_time.min(self.passes.len() as f64 / FEWEST_PASSES as f64)
    }

    /// The row's figures. One that has failed has none, since wrong answers can come at any speed.
    pub fn into_row(self, set: &Set) -> Row {
        let mut row = Row::new(set, self.setting);
        if self.failure.is_some() {
            return Row { wrong: self.wrong, failure: self.failure, ..row };
        }
        (row.passes, row.puzzles_per_pass) = (self.passes.len(), self.puzzles_per_pass);
        let count = self.puzzles_per_pass as f64;
        let [lower, median, upper] =
            quartiles(self.passes.iter().map(|pass| count / pass.wall.as_secs_f64()));
        row.puzzles_per_second = Some(median);
        row.ns_per_puzzle = Some(1e9 / median);
        row.spread = Some((upper - lower) / 2.0 / median);
        let cpu_times: Option<Vec<Duration>> = self.passes.iter().map(|pass| pass.cpu).collect();
        row.cpu_ns_per_puzzle = cpu_times
            .map(|times| quartiles(times.iter().map(|time| time.as_nanos() as f64 / count))[1]);
        if let Some((Marks { unfinished, .. }, work, count)) = self.whole_set {
            let share = |part: usize| part as f64 / count as f64;
            row.unfinished_share = Some(share(unfinished));
            row.guesses_per_puzzle = work.map(|work| share(work.guesses as usize));
            // An engine that guesses never gets stuck, and one that gives up has guessed, so the
            // larger of the two counts covers both.
            row.no_guess_share =
                work.map(|work| share(count - unfinished.max(work.guessed_puzzles as usize)));
        }
        row
    }
}

/// The values that a quarter, a half and three quarters of some `values` stay below.
fn quartiles(values: impl Iterator<Item = f64>) -> [f64; 3] {
    let mut values = Vec::from_iter(values);
    values.sort_by(f64::total_cmp);
    [0.25, 0.5, 0.75].map(|share| {
        let place: f64 = share * (values.len() - 1) as f64;
        let (below, above) = (values[place.floor() as usize], values[place.ceil() as usize]);
        below + (above - below) * place.fract()
    })
}

//! Seeded tests over many layouts, sizes and kinds of damage.

use super::layouts::{LAYOUTS, Layout, SOLUTIONS, pick, puzzle};
use super::*;
use crate::grid::Shape;
use crate::random::Rng;
use crate::read::{Accepted, GridOptions};

/// One layout at one size, with its own random stream.
struct Trial {
    rng: Rng,
    layout: Layout,
    shape: Shape,
    solution: &'static str,
}

/// Calls `test` for each layout at each size, `rounds` times over.
fn for_each_trial(seed: u64, rounds: usize, test: impl Fn(&mut Trial)) {
    let all = SOLUTIONS.iter().flat_map(|size| LAYOUTS.iter().map(move |&layout| (size, layout)));
    let trials = all.cycle().take(rounds * LAYOUTS.len() * SOLUTIONS.len());
    for (index, ((shape, solution), layout)) in (0..).zip(trials) {
        test(&mut Trial { rng: Rng::new(seed, index), layout, shape: *shape, solution });
    }
}

impl Trial {
    fn puzzles(&mut self, count: usize) -> Vec<String> {
        (0..count).map(|_| puzzle(&mut self.rng, self.shape, self.solution)).collect()
    }

    /// Some puzzles, and a file of them with a random blank and line end.
    fn file(&mut self) -> (Vec<String>, Vec<u8>) {
        let count = pick(&mut self.rng, &[1, 2, 5, 12, 3000 / self.shape.cells()]);
        let (puzzles, rng) = (self.puzzles(count), &mut self.rng);
        let blank = pick(rng, &[".", ".", ".", "0", "0", "_", "-", "*", "?", "x", "X"]);
        // A 16x16 grid with few zeros would be read as a full one whose digits start at 0.
        let blank = if blank == "0" && self.shape.side() == 16 { "." } else { blank };
        let typed = Vec::from_iter(puzzles.iter().map(|puzzle| puzzle.replace('.', blank)));
        let text = self.layout.file(self.shape, &typed, self.solution);
        let text = [pick(rng, &["", "\u{feff}"]), &text].concat();
        let text = if rng.below(2) == 0 { text.trim_end_matches('\n') } else { &text };
        (puzzles, text.replace('\n', pick(rng, &["\n", "\r\n", "\r"])).into_bytes())
    }

    fn mutilated_file(&mut self) -> Vec<u8> {
        let ((puzzles, mut bytes), rng) = (self.file(), &mut self.rng);
        for _ in 0..1 + rng.below(4) {
            let start = rng.below(bytes.len() + 1);
            let length = pick(rng, &[0, 0, 1, 1, self.shape.side(), self.shape.cells()]);
            let any = [rng.below(256) as u8];
            let odd = [pick(rng, b"\n\r\",;\t :|#/=-.05[]{}<>")];
            let others =
                [&[][..], &any, &odd, &odd, self.solution.as_bytes(), puzzles[0].as_bytes()];
            bytes
                .splice(start..bytes.len().min(start + length), pick(rng, &others).iter().copied());
        }
        bytes
    }
}

fn any_size() -> ReadOptions {
    let grids = GridOptions { accepted: Accepted::All, ..GridOptions::default() };
    ReadOptions { grids, ..ReadOptions::default() }
}

fn any_options(rng: &mut Rng) -> ReadOptions {
    ReadOptions {
        column: pick(rng, &[None, None, None, None, Some("2"), Some("puzzle")]).map(str::to_owned),
        keep_text: rng.below(2) == 0,
        keep_solutions: rng.below(2) == 0,
        answers: rng.below(8) == 0,
        ..any_size()
    }
}

fn read_somehow(rng: &mut Rng, bytes: &[u8], options: &ReadOptions) -> Outcome {
    let most = pick(rng, &[3, 100, 5000]);
    Outcome::of(reader(bytes, 1 + rng.below(most), options), 1 + rng.below(5))
}

#[test]
fn every_layout_reads_back_at_any_read_and_batch_size() {
    for_each_trial(1, 6, |trial| {
        let (puzzles, bytes) = trial.file();
        let options = ReadOptions { keep_solutions: true, ..any_size() };
        let outcome = read_somehow(&mut trial.rng, &bytes, &options);
        let stored =
            if trial.layout.has_solutions { format!("+{}", trial.solution) } else { "".into() };
        let records = Vec::from_iter(puzzles.into_iter().map(|puzzle| puzzle + &stored));
        assert_eq!((outcome.records, outcome.error), (records, None), "{}", bytes.escape_ascii());
    });
}

#[test]
fn kept_text_reads_back_as_the_same_records() {
    let options = ReadOptions { keep_text: true, ..any_size() };
    for_each_trial(2, 3, |trial| {
        let ((puzzles, bytes), rng) = (trial.file(), &mut trial.rng);
        let outcome = read_somehow(rng, &bytes, &options);
        let text: String =
            outcome.header.iter().chain(&outcome.texts).map(|text| format!("{text}\n")).collect();
        assert_eq!(read_somehow(rng, text.as_bytes(), &options).records, puzzles, "{text}");
    });
}

#[test]
fn a_bad_cell_damages_its_own_record_and_no_other() {
    for_each_trial(3, 6, |trial| {
        let (mut puzzles, rng) = (trial.puzzles(4), &mut trial.rng);
        let (victim, cell) = (rng.below(4), rng.below(trial.shape.cells()));
        puzzles[victim].replace_range(cell..=cell, "z");
        let text = trial.layout.file(trial.shape, &puzzles, trial.solution);
        let mut outcome = read_somehow(rng, text.as_bytes(), &any_size());
        assert_eq!((outcome.records.len(), outcome.error), (4, None), "{text}");
        assert!(outcome.records.remove(victim).contains(' '), "{text}");
        puzzles.remove(victim);
        assert_eq!(outcome.records, puzzles, "{text}");
    });
}

#[test]
fn mutilated_files_read_the_same_at_any_read_and_batch_size() {
    for_each_trial(4, 10, |trial| {
        let (bytes, options) = (trial.mutilated_file(), any_options(&mut trial.rng));
        let whole = Outcome::of(reader(&bytes, usize::MAX, &options), 1000);
        assert_eq!(
            read_somehow(&mut trial.rng, &bytes, &options),
            whole,
            "{}",
            bytes.escape_ascii()
        );
    });
}

#[test]
fn turning_the_fast_path_off_changes_nothing() {
    for_each_trial(7, 6, |trial| {
        let (bytes, options) = (trial.mutilated_file(), any_options(&mut trial.rng));
        let [fast, general] = [false, true].map(|no_fast_path| {
            let options = ReadOptions { no_fast_path, ..options.clone() };
            Outcome::of(reader(&bytes, usize::MAX, &options), 1000)
        });
        assert_eq!(fast, general, "{}", bytes.escape_ascii());
    });
}

#[test]
fn every_command_sees_the_same_records() {
    let keeping_all = ReadOptions { keep_text: true, keep_solutions: true, ..any_size() };
    for_each_trial(5, 6, |trial| {
        let bytes = trial.mutilated_file();
        let [bare, kept] = [&any_size(), &keeping_all].map(|options| {
            let Outcome { records, lines, error, .. } =
                read_somehow(&mut trial.rng, &bytes, options);
            let puzzles = records.iter().map(|record| record.split('+').next().unwrap().to_owned());
            (puzzles.collect::<Vec<_>>(), lines, error)
        });
        assert_eq!(bare, kept, "{}", bytes.escape_ascii());
    });
}

#[test]
fn noise_is_never_a_puzzle_and_never_a_panic() {
    for index in 0..1000 {
        let rng = &mut Rng::new(6, index);
        let alphabet: Vec<u8> =
            (0..2 + rng.below(40)).map(|_| rng.below(256) as u8).chain(*b"\n\",[{z").collect();
        let bytes: Vec<u8> = (0..rng.below(600)).map(|_| pick(rng, &alphabet)).collect();
        let options = any_options(rng);
        let outcome = read_somehow(rng, &bytes, &options);
        assert!(outcome.records.iter().all(|record| record.contains(' ')), "{outcome:?}");
    }
}

//! Tests of the reader as a whole.

mod answers;
mod boards;
mod bytes;
mod layouts;
mod lines;
mod other;
mod properties;
mod rules;
mod structured;
mod tables;

use super::{Batch, ReadError, ReadOptions, Reader, Remedy};
use crate::write::rewrite::{write_puzzle, write_typed};

const A: &str = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
const B: &str = ".......251....23.8...3..4..3.......1.5...9....41.3.59.8.....2.4...9...6...31.....";
/// The solution of `A`.
const S: &str = "534678912672195348198342567859761423426853791713924856961537284287419635345286179";

/// Puts the grids in place of `{A}`, `{B}` and `{S}` in `template`, and `A` without its first cell
/// in place of `{a}`.
fn fill(template: &str) -> String {
    template.replace("{A}", A).replace("{B}", B).replace("{S}", S).replace("{a}", &A[1..])
}

fn keeping_all() -> ReadOptions {
    ReadOptions { keep_text: true, keep_solutions: true, ..ReadOptions::default() }
}

fn reader(bytes: &[u8], read_size: usize, options: &ReadOptions) -> Result<Reader, ReadError> {
    Reader::from_bytes("in", bytes.into(), read_size, options)
}

/// All that a reader gives.
#[derive(Debug, Default, PartialEq)]
struct Outcome {
    /// Each record as `A`, `B`, `S`, another grid or a damage message. A stored solution follows in
    /// the same form after a `+`, as in `A+S`.
    records: Vec<String>,
    lines: Vec<u64>,
    texts: Vec<String>,
    typed: Vec<String>,
    header: Option<String>,
    separator: Option<char>,
    skipped: u64,
    warnings: Vec<String>,
    error: Option<String>,
    remedy: Option<Remedy>,
}

impl Outcome {
    fn of(reader: Result<Reader, ReadError>, most: usize) -> Outcome {
        let mut reader = match reader {
            Ok(reader) => reader,
            Err(error) => {
                return Outcome {
                    error: Some(error.to_string()),
                    remedy: error.remedy(),
                    ..Outcome::default()
                };
            }
        };
        let (mut outcome, mut batch) = (Outcome::default(), Batch::default());
        while reader.read(&mut batch, most).unwrap_or_else(|error| {
            (outcome.error, outcome.remedy) = (Some(error.to_string()), error.remedy());
            false
        }) {
            outcome.add(&batch);
        }
        let remarks = reader.remarks();
        Outcome { skipped: remarks.skipped_lines, warnings: remarks.warnings, ..outcome }
    }

    fn add(&mut self, batch: &Batch) {
        let name = |grid: Result<crate::grid::GridRef, &super::Damage>| match grid {
            Ok(grid) => grid.to_string().replace(A, "A").replace(B, "B").replace(S, "S"),
            Err(damage) => damage.to_string(),
        };
        assert!(batch.records().filter_map(|record| record.puzzle().ok()).eq(batch.puzzles()));
        for record in batch.records() {
            let solution = record.solution_view().map(|grid| format!("+{}", name(grid)));
            self.records.push(name(record.view()) + &solution.unwrap_or_default());
            self.lines.push(record.line());
            let mut text = Vec::new();
            match batch.layout().kind.is_plain_text() {
                true => write_typed(record, None, &mut text),
                false => write_puzzle(record, &mut text),
            }
            self.texts.push(String::from_utf8_lossy(&text).into_owned());
            self.typed.push(
                record.typed().map_or_else(|| record.view().unwrap().to_string(), str::to_owned),
            );
        }
        let layout = batch.layout();
        self.header = layout.header.as_ref().map(|header| String::from_utf8_lossy(header).into());
        self.separator = layout.separator.map(char::from);
    }
}

/// Reads `bytes` with several read sizes and batch sizes, and without the fast path. Checks that
/// the outcomes agree.
#[track_caller]
fn read_bytes(bytes: &[u8], options: &ReadOptions) -> Outcome {
    let whole = Outcome::of(reader(bytes, usize::MAX, options), 1000);
    for (read_size, most) in [(7, 1), (83, 2)] {
        assert_eq!(Outcome::of(reader(bytes, read_size, options), most), whole);
    }
    let general = ReadOptions { no_fast_path: true, ..options.clone() };
    assert_eq!(Outcome::of(reader(bytes, usize::MAX, &general), 1000), whole, "no fast path");
    whole
}

#[track_caller]
fn read_with(template: &str, options: &ReadOptions) -> Outcome {
    read_bytes(fill(template).as_bytes(), options)
}

#[track_caller]
fn read(template: &str) -> Outcome {
    read_with(template, &keeping_all())
}

/// Checks the records of `template`, and that it has no error.
#[track_caller]
fn check(template: &str, expected: &[&str]) {
    let outcome = read(template);
    assert_eq!(
        (outcome.error, outcome.records),
        (None, expected.iter().map(|&e| e.into()).collect()),
        "{template}"
    );
}

#[track_caller]
fn error_of(template: &str) -> String {
    read(template).error.unwrap_or_else(|| panic!("no error in {template}"))
}

const SHORT: &str = "80 cells, expected 81";
const MISSING: &str = "the puzzle is missing";
const TEXT: &str = "text where a grid should be";

/// `grid` in nine lines.
fn board(grid: &str) -> String {
    (0..9).map(|row| format!("{}\n", &grid[9 * row..][..9])).collect()
}

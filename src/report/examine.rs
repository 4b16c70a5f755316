//! What can be learnt from one batch of records, without a look at any other.

use super::copies::Keys;
use super::figures::Counts;
use super::{MOST_PARTS, ReportError, Request};
use crate::files::Finding;
use crate::generate::ClueSymmetry;
use crate::grid::{GridRef, Notation, Verdict};
use crate::read::{Batch, Record};
use crate::solver::Checks;
use crate::write::{Converter, place_of};

/// What a batch adds to the census.
#[derive(Default)]
pub struct Examined {
    /// The parts that occur in the batch.
    pub(super) parts: Vec<(PartKey, Tally)>,
    /// The keys of each readable puzzle, and the index of its part among those `parts`.
    pub(super) puzzles: Vec<(Keys, usize)>,
}

/// What tells one part from the others.
#[derive(Clone, PartialEq)]
pub enum PartKey {
    /// The index of a file or folder among the arguments.
    Argument(usize),
    /// A value of the column that divides the collection, in whatever encoding it has.
    Value(Vec<u8>),
}

/// The counts that can be added up in any order.
#[derive(Default)]
pub struct Tally {
    pub verdicts: Counts<Verdict>,
    pub clues: Counts<usize>,
    pub symmetries: Counts<&'static str>,
    /// For each cell, how many puzzles have a clue there.
    pub positions: Vec<u64>,
    /// Each kind of grid that occurs.
    pub notations: Vec<Notation>,
}

impl Examined {
    /// Examines a `batch` that comes from one `argument`, and shows each fault to `on_fault`.
    pub(super) fn of(
        request: &Request,
        batch: &Batch,
        argument: usize,
        mut on_fault: impl FnMut(Record, &Finding),
    ) -> Result<Examined, ReportError> {
        let mut examined = Examined::default();
        let parts = examined.divide(batch, argument, request.by.as_deref())?;
        let checks = Checks::of(&request.solver, batch.readable(), false);
        for ((record, checked), part) in batch.each_with(checks.iter()).zip(parts) {
            let finding = match checked {
                Ok(checked) => Finding::of_stored(checked, record.solution_view()),
                Err(damage) => Finding::Damaged(damage),
            };
            if finding.verdict().is_fault() {
                on_fault(record, &finding);
            }
            let (_, tally) = &mut examined.parts[part];
            tally.verdicts.add(finding.verdict(), 1);
            if let Ok(checked) = checked {
                tally.add_puzzle(checked.puzzle());
                examined.puzzles.push((Keys::of(checked.puzzle(), checked.only_solution()), part));
            }
        }
        Ok(examined)
    }

    /// Finds the parts of the batch, and returns the index of each record's part.
    fn divide(
        &mut self,
        batch: &Batch,
        argument: usize,
        by: Option<&str>,
    ) -> Result<Vec<usize>, ReportError> {
        let Some(column) = by.filter(|_| !batch.is_empty()) else {
            self.parts
                .extend(by.is_none().then(|| (PartKey::Argument(argument), Tally::default())));
            return Ok(vec![0; batch.len()]);
        };
        let converter = Converter::new(batch)?;
        let part_of = |record| {
            let key = PartKey::Value(value_in(record, column, &converter)?);
            if let Some(index) = self.parts.iter().position(|(known, _)| *known == key) {
                return Ok(index);
            }
            if self.parts.len() == MOST_PARTS {
                return Err(ReportError::TooManyValues(column.to_owned()));
            }
            self.parts.push((key, Tally::default()));
            Ok(self.parts.len() - 1)
        };
        batch.records().map(part_of).collect()
    }
}

/// The value that `record` has in a `column`, which is a name or a number from 1. A file's first
/// record must have the column; in a later one, a missing value is empty.
fn value_in(record: Record, column: &str, converter: &Converter) -> Result<Vec<u8>, ReportError> {
    let mut fields = converter.fields(record, None)?;
    let by_number = || column.parse::<usize>().ok()?.checked_sub(1).filter(|&at| at < fields.len());
    match fields.iter().position(|(name, _)| **name == *column.as_bytes()).or_else(by_number) {
        Some(index) => Ok(fields.swap_remove(index).1),
        None if record.is_first() && record.view().is_ok() => {
            let names = fields.iter().map(|(name, _)| String::from_utf8_lossy(name).into_owned());
            Err(ReportError::NoColumn(place_of(record), column.to_owned(), names.collect()))
        }
        None => Ok(Vec::new()),
    }
}

impl Tally {
    fn add_puzzle(&mut self, puzzle: GridRef) {
        self.clues.add(puzzle.clue_count(), 1);
        self.symmetries.add(ClueSymmetry::of(puzzle).name(), 1);
        self.make_room_for(puzzle.notation());
        for (count, &value) in self.positions.iter_mut().zip(puzzle.values()) {
            *count += u64::from(value != 0);
        }
    }

    pub fn merge(&mut self, other: &Tally) {
        self.verdicts.merge(&other.verdicts);
        self.clues.merge(&other.clues);
        self.symmetries.merge(&other.symmetries);
        other.notations.iter().for_each(|&notation| self.make_room_for(notation));
        for (count, more) in self.positions.iter_mut().zip(&other.positions) {
            *count += more;
        }
    }

    fn make_room_for(&mut self, notation: Notation) {
        if !self.notations.contains(&notation) {
            self.notations.push(notation);
            self.positions.resize(self.positions.len().max(notation.cells()), 0);
        }
    }

    /// Whether `is_defined` holds for every kind of grid that occurs.
    pub fn has_only(&self, is_defined: impl Fn(Notation) -> bool) -> bool {
        self.notations.iter().all(|&notation| is_defined(notation))
    }
}

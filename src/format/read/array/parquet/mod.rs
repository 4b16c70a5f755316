//! Parquet. Only the columns of the puzzles and their solutions are decoded, a page at a time.

mod choice;
mod column;
mod guard;
mod leaf;

use std::fs::File;

use column::Column;
use guard::guarded;
use parquet::errors::ParquetError;
use parquet::file::reader::{FileReader, SerializedFileReader};

use super::Entry;
use crate::format::read::error::{Cause, Fault};
use crate::format::read::reader::{Progress, Supply};
use crate::format::read::sink::Sink;
use crate::format::read::{Damage, ReadOptions, damage};
use crate::grid::Puzzle;

/// How many rows are decoded at a time. The first so many show what each column holds.
const ROWS: usize = 1024;

type Table = SerializedFileReader<File>;

pub(in crate::format::read) struct Parquet {
    table: Table,
    /// `None` in a table without rows.
    puzzles: Option<Column>,
    solutions: Option<Column>,
    rows_read: u64,
    size: u64,
}

impl Parquet {
    pub fn open(file: File, options: &ReadOptions) -> Result<Parquet, Fault> {
        let size = file.metadata()?.len();
        guarded(|| {
            let table = Table::new(file)?;
            let (puzzles, solutions) = choice::columns(&table, options)?;
            Ok(Parquet { table, puzzles, solutions, rows_read: 0, size })
        })
    }

    fn read_rows(&mut self, sink: &mut Sink) -> Result<Progress, Fault> {
        let Some(puzzles) = &mut self.puzzles else { return Ok(Progress::Done) };
        let wanted = sink.room().min(ROWS);
        let puzzles = puzzles.read(&self.table, wanted)?;
        let solutions = self.solutions.as_mut().map(|it| it.read(&self.table, wanted));
        let mut solutions = solutions.transpose()?.into_iter().flatten();
        let is_last = puzzles.len() < wanted;
        self.rows_read += puzzles.len() as u64;
        puzzles.into_iter().for_each(|it| it.push(solutions.next().and_then(stored), sink));
        if is_last && self.rows_read != self.rows() {
            return Err(Cause::Parquet("its rows are not as many as it says".into()).into());
        }
        Ok(if is_last { Progress::Done } else { Progress::More })
    }

    fn rows(&self) -> u64 {
        let groups = self.table.metadata().row_groups().iter();
        groups.fold(0, |rows, group| rows.saturating_add(group.num_rows().cast_unsigned()))
    }
}

impl Supply for Parquet {
    fn fill(&mut self, sink: &mut Sink) -> Result<Progress, Fault> {
        while !sink.is_full() {
            if guarded(|| self.read_rows(sink))? == Progress::Done {
                return Ok(Progress::Done);
            }
        }
        Ok(Progress::More)
    }

    fn position(&self) -> u64 {
        (self.size as f64 * (self.rows_read as f64 / self.rows() as f64).min(1.0)) as u64
    }
}

/// A null or a verdict's word in the solution's place is no damage.
fn stored(solution: Entry) -> Option<Result<Puzzle, Damage>> {
    let is_word = !solution.typed.is_empty() && damage::is_stand_in(&solution.typed);
    (!is_word && solution.grid != Err(Damage::Missing)).then_some(solution.grid)
}

impl From<ParquetError> for Fault {
    fn from(error: ParquetError) -> Fault {
        let text = error.to_string();
        let text = match text.split_once("Disabled feature at compile time: ") {
            Some((_, codec)) => format!("it is packed with {codec}; use snappy, zstd or gzip"),
            None => text.trim_start_matches("Parquet error: ").chars().take(200).collect(),
        };
        Cause::Parquet(text).into()
    }
}

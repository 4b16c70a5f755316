//! A file of answers, read in step with the puzzles.

use anyhow::{Result, bail, ensure};
use gridlane::Puzzle;
use gridlane::internal::{Batch, ReadOptions, Reader, Record, Source, printable};

use crate::human;

/// A grid, or why it could not be read.
pub type Given = Result<Puzzle, String>;

pub struct Answers {
    name: String,
    reader: Reader,
    batch: Batch,
    taken: u64,
}

impl Answers {
    pub fn open(source: &Source, column: Option<String>, puzzles: &ReadOptions) -> Result<Answers> {
        let ReadOptions { no_mmap, offset, .. } = *puzzles;
        let reader = Reader::open(
            source,
            &ReadOptions {
                answers: true,
                column,
                keep_text: true,
                no_mmap,
                offset,
                ..ReadOptions::default()
            },
        )?;
        Ok(Answers {
            name: printable(&source.name()).into_owned(),
            reader,
            batch: Batch::default(),
            taken: 0,
        })
    }

    /// The next `count` answers; or fewer, and why.
    pub fn take(&mut self, count: usize) -> (Vec<Given>, Result<()>) {
        let mut answers = Vec::with_capacity(count);
        let result = self.fill(&mut answers, count);
        (answers, result)
    }

    fn fill(&mut self, answers: &mut Vec<Given>, count: usize) -> Result<()> {
        while answers.len() < count {
            if !self.reader.read(&mut self.batch, count - answers.len())? {
                bail!(
                    "{}: only {}, but there are more puzzles",
                    self.name,
                    human::counted(self.taken, "answer")
                );
            }
            self.taken += self.batch.len() as u64;
            answers.extend(
                self.batch.records().map(|it| it.puzzle().copied().map_err(ToString::to_string)),
            );
        }
        Ok(())
    }

    /// Fails if answers are left over. Empty lines at the end are none.
    pub fn finish(mut self) -> Result<()> {
        while self.reader.read(&mut self.batch, 1)? {
            let is_empty = |record: Record| record.text().trim().is_empty();
            let puzzles = human::counted(self.taken, "puzzle");
            ensure!(
                self.batch.records().all(is_empty),
                "{}: more answers than the {puzzles}",
                self.name
            );
        }
        Ok(())
    }
}

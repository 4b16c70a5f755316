//! A file of answers, or a folder of them, read in step with the puzzles.

use std::collections::VecDeque;

use anyhow::{Result, ensure};

use crate::cli::human;
use crate::cli::inputs::Input;
use crate::grid::Grid;
use crate::printable::printable;
use crate::read::bytes::Source;
use crate::read::{Accepted, Batch, Column, Damage, GridOptions, ReadOptions, Reader};

/// A grid, or why it could not be read.
pub type Answer = Result<Grid, Damage>;

pub struct Answers {
    name: String,
    /// The files that are yet to be opened.
    files: std::vec::IntoIter<Input>,
    options: ReadOptions,
    /// The open file. It is opened late, since the first puzzles show the size of the answers.
    reader: Option<Reader>,
    batch: Batch,
    /// The answers that have been read ahead, and whether each is an empty line.
    waiting: VecDeque<(Answer, bool)>,
    taken: u64,
}

impl Answers {
    pub fn new(
        source: &Source,
        files: Vec<Input>,
        column: Option<String>,
        puzzles: &ReadOptions,
    ) -> Answers {
        let ReadOptions { encoding, no_mmap, offset, .. } = *puzzles;
        let grids = GridOptions { accepted: Accepted::All, ..GridOptions::default() };
        let options = ReadOptions {
            answers: true,
            column,
            keep_text: true,
            encoding,
            no_mmap,
            offset,
            grids,
            ..ReadOptions::default()
        };
        let name = printable(&source.name()).into_owned();
        Answers {
            name,
            files: files.into_iter(),
            options,
            reader: None,
            batch: Batch::default(),
            waiting: VecDeque::new(),
            taken: 0,
        }
    }

    /// Takes the answers to the next `puzzles`. If there are too few, the error says why.
    pub fn take(&mut self, puzzles: &Batch) -> (Vec<Answer>, Result<()>) {
        let count = puzzles.len();
        self.options.notation = Some(puzzles.notation().of_solutions());
        let result = self.await_all(count);
        let count = count.min(self.waiting.len());
        self.taken += count as u64;
        (self.waiting.drain(..count).map(|(given, _)| given).collect(), result)
    }

    /// The column that the answers are taken from, if their file has several.
    pub fn column(&self) -> Option<&Column> {
        let layout = self.reader.as_ref()?.layout();
        layout.puzzle().filter(|column| layout.width > 1 || !column.name.is_empty())
    }

    /// Fails if answers are left over. Empty lines at the end do not count as answers.
    pub fn finish(&mut self) -> Result<()> {
        while !self.waiting.is_empty() || self.read(1)? {
            let puzzles = human::counted(self.taken, "puzzle");
            ensure!(
                self.waiting.drain(..).all(|(_, is_empty)| is_empty),
                "{}: more answers than the {puzzles}",
                self.name
            );
        }
        Ok(())
    }

    fn await_all(&mut self, count: usize) -> Result<()> {
        while self.waiting.len() < count {
            ensure!(
                self.read(count - self.waiting.len())?,
                "{}: only {}, but there are more puzzles",
                self.name,
                human::counted(self.taken + self.waiting.len() as u64, "answer")
            );
        }
        Ok(())
    }

    /// Reads about `count` more answers. Returns false at the end of the last file.
    fn read(&mut self, count: usize) -> Result<bool> {
        let mut has_more =
            self.reader.as_mut().map_or(Ok(false), |reader| reader.read(&mut self.batch, count))?;
        while !has_more && let Some(file) = self.files.next() {
            has_more = self
                .reader
                .insert(Reader::open(&file.source, &self.options)?)
                .read(&mut self.batch, count)?;
        }
        let records = self.batch.records().filter(|_| has_more);
        self.waiting.extend(records.map(|record| {
            let is_empty = record.layout().kind.is_plain_text() && record.text().trim().is_empty();
            (record.grid().map_err(|damage| *damage), is_empty)
        }));
        Ok(has_more)
    }
}

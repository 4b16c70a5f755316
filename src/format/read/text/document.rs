//! Decides what each line of a text is: a record, a row, a header, a count, a comment or a title.

use super::boards::Boards;
use super::fields::{Fields, Separator};
use super::header;
use super::layout::Layout;
use super::preamble::Preamble;
use super::row::{self, Row};
use super::shape::Shape;
use super::table::{self, Table};
use crate::format::read::error::{Cause, Fault};
use crate::format::read::line::Line;
use crate::format::read::sink::{Found, Sink};
use crate::format::read::{InputFormat, ReadOptions, cells, damage};

pub(super) struct Document {
    options: ReadOptions,
    /// Holds the lines while their layout is unknown.
    preamble: Option<Preamble>,
    table: Table,
    boards: Boards,
    /// The first record was a board, so a short number is a title rather than a damaged line.
    pub is_of_boards: bool,
    count: Count,
    has_text: bool,
}

/// What the text says about its number of puzzles.
#[derive(Clone, Copy, PartialEq)]
enum Count {
    Unstated,
    Stated {
        line: u64,
        puzzles: u64,
    },
    /// Joined files, or a number above each puzzle.
    Several,
}

/// What a line turns out to be.
#[expect(
    clippy::large_enum_variant,
    reason = "it is only ever passed from one function to the next"
)]
enum Role<'a> {
    Record(Found<'a>),
    Row(Row),
    /// An empty line or a rule.
    Gap,
    Header,
    Count,
    Title,
}

impl Document {
    pub fn new(options: &ReadOptions) -> Document {
        Document {
            options: options.clone(),
            preamble: Some(Preamble::default()),
            table: Table::new(None, None, options),
            boards: Boards::default(),
            is_of_boards: false,
            count: Count::Unstated,
            has_text: false,
        }
    }

    /// The shape of the lines, if a clean one of that shape is a record and changes nothing.
    pub fn steady_shape(&self) -> Option<&Shape> {
        let is_steady = self.preamble.is_none() && self.boards.is_idle() && !self.is_of_boards;
        (is_steady && !self.options.answers).then_some(&self.table.shape)
    }

    pub fn take(&mut self, mut line: Line, sink: &mut Sink) -> Result<(), Fault> {
        if damage::is_misdecoded(&line.text) {
            return Err(Cause::MixedEncodings.at(line.number));
        }
        self.has_text |= !line.is_blank();
        if line.is_comment() && !self.is_row_under_header(&line) {
            let words = Fields::new(&line.text, Separator::Loose);
            sink.skipped_lines += u64::from(words.iter().any(damage::is_gridlike));
            if self.options.answers {
                return Ok(());
            }
            // It may be all that sets two boards apart.
            line.text = "".into();
        }
        if self.preamble.is_none() && self.starts_another_table(&line) {
            self.boards.close(sink)?;
            self.preamble = Some(Preamble::default());
        }
        match self.preamble.take() {
            Some(preamble) => self.hold(preamble, line, sink),
            None => self.read(&line, sink),
        }
    }

    pub fn pause(&mut self, sink: &mut Sink) {
        self.boards.release(sink);
    }

    pub fn finish(&mut self, sink: &mut Sink) -> Result<(), Fault> {
        match self.preamble.take() {
            Some(preamble) if header::is_all(&preamble.lines) => {
                let titles = preamble.lines.iter().filter(|line| !line.is_blank()).count() - 1;
                sink.skipped_lines += titles as u64;
                self.has_text = false;
            }
            Some(preamble) => self.settle(preamble.best_guess(&self.options)?, preamble, sink)?,
            None => {}
        }
        self.boards.close(sink)?;
        let found = sink.count();
        match self.count {
            Count::Stated { puzzles, .. } if puzzles == found => {}
            _ if found == 0 && self.has_text && !self.options.answers => {
                return Err(Cause::NoPuzzle.into());
            }
            // That is the name which pandas gives a series.
            Count::Stated { puzzles: 0, .. } => {}
            Count::Stated { line, puzzles } => {
                let warning = format!("the count line says {puzzles}, but the file has {found}");
                sink.warnings.push((line, warning));
            }
            Count::Unstated | Count::Several => {}
        }
        Ok(())
    }

    /// Whether `line` is a table's row, though it may start like a comment.
    fn is_row_under_header(&self, line: &Line) -> bool {
        match &self.preamble {
            Some(preamble) => preamble.has_header_of(&line.text, &self.options),
            None => (self.table.header.as_deref())
                .is_some_and(|header| header::heads(header, &line.text, &self.table.shape)),
        }
    }

    fn starts_another_table(&self, line: &Line) -> bool {
        let is_new = line.text.len() < 81 && !self.table.is_header(line);
        is_new
            && !self.options.answers
            && header::is_evident(&line.text)
            && !self.table.lacks_only_puzzle(line)
    }

    fn hold(&mut self, mut preamble: Preamble, line: Line, sink: &mut Sink) -> Result<(), Fault> {
        let number = line.number;
        let matters = !line.is_blank() || self.options.answers || preamble.has_rows();
        let layout = if matters { preamble.take(line, &self.options)? } else { None };
        if layout.is_some() || preamble.has_board() {
            return self.settle(layout, preamble, sink);
        }
        if !preamble.is_overlong() {
            self.preamble = Some(preamble);
            return Ok(());
        }
        self.settle(preamble.best_guess(&self.options)?, preamble, sink)?;
        if sink.count() == 0 { Err(Cause::LongPreamble.at(number)) } else { Ok(()) }
    }

    /// Reads the lines of the preamble, now that their layout is known.
    fn settle(
        &mut self,
        layout: Option<Layout>,
        held: Preamble,
        sink: &mut Sink,
    ) -> Result<(), Fault> {
        let only_boards = self.options.format == Some(InputFormat::Boards);
        let has_rows = if self.options.answers { held.has_board() } else { held.has_rows() };
        self.is_of_boards = only_boards || layout.is_none() && has_rows;
        let header_index = layout.as_ref().and_then(|layout| layout.header);
        let header = header_index.map(|index| held.lines[index].text.to_string());
        if let Some(index) =
            header_index.filter(|_| sink.count() > 0 && header != sink.origin.header)
        {
            sink.warn_of_another_header(held.lines[index].number);
        }
        self.table = Table::new(layout, header, &self.options);
        if !self.is_of_boards {
            sink.describe(self.table.header.as_deref(), self.table.separator());
        }
        for (index, line) in held.lines.iter().enumerate() {
            let is_above_header = header_index.is_some_and(|header| index < header);
            match line.as_count() {
                Some(puzzles) if sink.count() == 0 && self.may_be_count(index, line) => {
                    self.count = Count::Stated { line: line.number, puzzles };
                }
                _ if is_above_header && header::is_possible(&line.text) => {
                    sink.skipped_lines += u64::from(!self.is_gap(line));
                }
                _ => self.read(line, sink)?,
            }
        }
        Ok(())
    }

    fn may_be_count(&self, index: usize, line: &Line) -> bool {
        let is_first = self.count == Count::Unstated && !line.is_unfinished && !self.is_of_boards;
        let follows_title = self.table.header.is_none() && line.text.len() < 9;
        is_first && (index == 0 || follows_title && !self.options.answers)
    }

    fn read(&mut self, line: &Line, sink: &mut Sink) -> Result<(), Fault> {
        match self.role(line, sink.count()).map_err(|cause| cause.at(line.number))? {
            Role::Record(found) => self.boards.close(sink).map(|()| sink.push(found)),
            Role::Row(row) => self.boards.take_row(row, line, sink),
            Role::Gap => self.boards.take_gap(line, sink),
            Role::Header => Ok(()),
            Role::Count => {
                self.count = Count::Several;
                self.boards.close(sink)
            }
            Role::Title => {
                sink.skipped_lines += 1;
                self.boards.take_title(&line.text, sink)
            }
        }
    }

    /// The role of a line with `records` before it.
    fn role<'a>(&mut self, line: &'a Line, records: u64) -> Result<Role<'a>, Cause> {
        if self.table.is_header(line) {
            return Ok(Role::Header);
        }
        if self.options.answers && !self.is_of_boards {
            return self.table.answer(line).map(Role::Record);
        }
        if self.is_another_count(line) {
            return Ok(Role::Count);
        }
        let has_boards =
            self.table.header.is_none() && self.options.format != Some(InputFormat::Lines);
        if let Some(row) = has_boards.then(|| Row::of(&line.text)).flatten() {
            return Ok(Role::Row(row));
        }
        if self.is_gap(line) && !self.only_looks_like_rule(line, records) {
            return Ok(Role::Gap);
        }
        let has_lines = self.options.format != Some(InputFormat::Boards);
        if has_lines && let Some(found) = self.table.record(line) {
            return Ok(Role::Record(found));
        }
        if self.is_of_boards && (self.boards.would_mend(&line.text) || row::is_two_rows(&line.text))
        {
            return Ok(Role::Row(Row::anyhow(&line.text)));
        }
        let remains = self.table.remains(line).filter(|_| self.may_be_damaged(line));
        Ok(remains.map_or(Role::Title, Role::Record))
    }

    fn is_another_count(&self, line: &Line) -> bool {
        let could_be_row = line.text.len() == 9 || line.is_unfinished;
        self.count != Count::Unstated && !could_be_row && line.as_count().is_some()
    }

    /// Of the blanks that also draw rules, only dashes never make an empty puzzle.
    fn is_gap(&self, line: &Line) -> bool {
        let is_puzzle =
            || line.text.contains(['.', '_', '*']) && cells::grid(line.text.trim()).is_ok();
        let is_cut_puzzle = line.text.contains("..");
        line.is_blank()
            || self.table.is_empty_row(line)
            || row::is_rule(&line.text) && !is_cut_puzzle && !is_puzzle()
    }

    /// Whether `line` is a dash for a missing value, or an empty puzzle that is a cell off. Above
    /// all records, the latter is more likely a banner.
    fn only_looks_like_rule(&self, line: &Line, records: u64) -> bool {
        let text = line.text.trim();
        let is_among_lines = records > 0 && !self.is_of_boards && self.boards.is_between_boards();
        let is_blanks = matches!(text.len(), 80 | 82) && text.chars().all(|c| "_*".contains(c));
        is_among_lines && is_blanks || self.table.has_dash_for_puzzle(line)
    }

    /// Whether `line` may be a damaged record, though titles can look like it.
    fn may_be_damaged(&self, line: &Line) -> bool {
        let is_row = self.table.header.is_some() || line.text.contains([',', ';', '\t']);
        let is_date = !is_row && row::is_date_or_rating(&line.text);
        let is_board_title = self.is_of_boards && !line.is_unfinished;
        table::is_wreck(&line.text) || !is_date && !is_board_title
    }
}

//! Decides what each line of a text is: a record, a header, a count, a comment or a title.

use super::fields::{Fields, Separator};
use super::header;
use super::line::Line;
use super::preamble::{Layout, Preamble};
use super::shape::Shape;
use super::table::Table;
use crate::format::read::error::{Cause, Fault};
use crate::format::read::sink::Sink;
use crate::format::read::{ReadOptions, damage};

pub(super) struct Document {
    options: ReadOptions,
    /// Holds the lines while their layout is unknown.
    preamble: Option<Preamble>,
    table: Table,
    count: Count,
    has_text: bool,
}

/// What the text says about its number of puzzles.
#[derive(Clone, Copy)]
enum Count {
    Unstated,
    Stated {
        line: u64,
        puzzles: u64,
    },
    /// Joined files, or a number above each puzzle.
    Several,
}

impl Document {
    pub fn new(options: &ReadOptions) -> Document {
        Document {
            options: options.clone(),
            preamble: Some(Preamble::default()),
            table: Table::new(None, None, options),
            count: Count::Unstated,
            has_text: false,
        }
    }

    /// The shape of the lines, if a clean one of that shape is a record and changes nothing.
    pub fn steady_shape(&self) -> Option<&Shape> {
        let is_steady = self.preamble.is_none() && !self.options.answers;
        is_steady.then_some(&self.table.shape)
    }

    pub fn take(&mut self, line: Line, sink: &mut Sink) -> Result<(), Fault> {
        self.has_text |= !line.is_blank();
        if line.is_comment() {
            let words = Fields::new(&line.text, Separator::Loose);
            sink.skipped_lines += u64::from(words.iter().any(damage::is_gridlike));
            return Ok(());
        }
        let Some(preamble) = &mut self.preamble else { return self.take_in_body(line, sink) };
        if line.is_blank() && !self.options.answers {
            return Ok(());
        }
        let number = line.number;
        if let Some(layout) = preamble.take(line, &self.options)? {
            return self.settle(Some(layout), sink);
        }
        if preamble.is_overlong() {
            let guess = preamble.best_guess(&self.options)?;
            self.settle(guess, sink)?;
            if sink.count() == 0 {
                return Err(Cause::LongPreamble.at(number));
            }
        }
        Ok(())
    }

    pub fn finish(&mut self, sink: &mut Sink) -> Result<(), Fault> {
        if let Some(preamble) = &self.preamble {
            self.settle(preamble.best_guess(&self.options)?, sink)?;
        }
        let found = sink.count();
        match self.count {
            Count::Stated { puzzles, .. } if puzzles == found => {}
            _ if found == 0 && self.has_text && !self.options.answers => {
                return Err(Cause::NoPuzzle.into());
            }
            Count::Stated { line, puzzles } => {
                let warning = format!("the count line says {puzzles}, but the file has {found}");
                sink.warnings.push((line, warning));
            }
            Count::Unstated | Count::Several => {}
        }
        Ok(())
    }

    /// Ends the preamble, and reads its lines now that their layout is known.
    fn settle(&mut self, layout: Option<Layout>, sink: &mut Sink) -> Result<(), Fault> {
        let lines = self.preamble.take().unwrap_or_default().lines;
        let header_index = layout.as_ref().and_then(|layout| layout.header);
        let header = header_index.map(|index| lines[index].text.to_string());
        self.table = Table::new(layout.map(|layout| layout.shape), header, &self.options);
        sink.describe(self.table.header.as_deref(), self.table.separator());
        for (index, line) in lines.iter().enumerate() {
            let is_above_header = header_index.is_some_and(|header| index < header);
            match line.as_count() {
                Some(puzzles) if sink.count() == 0 && self.may_be_count(index, line) => {
                    self.count = Count::Stated { line: line.number, puzzles };
                }
                _ if is_above_header && header::is_possible(&line.text) => self.skip(line, sink),
                _ => self.read(line, sink)?,
            }
        }
        Ok(())
    }

    fn may_be_count(&self, index: usize, line: &Line) -> bool {
        let is_first = matches!(self.count, Count::Unstated) && !line.is_unfinished;
        is_first && (index == 0 || !self.options.answers && self.table.header.is_none())
    }

    fn take_in_body(&mut self, line: Line, sink: &mut Sink) -> Result<(), Fault> {
        let is_new_header = line.text.len() < 81 && !self.table.is_header(&line);
        if is_new_header && !self.options.answers && header::is_evident(&line.text) {
            self.preamble = Some(Preamble::default());
            return self.take(line, sink);
        }
        self.read(&line, sink)
    }

    fn read(&mut self, line: &Line, sink: &mut Sink) -> Result<(), Fault> {
        if self.table.is_header(line) {
            return Ok(());
        }
        if self.options.answers {
            sink.push(self.table.answer(line));
        } else if line.is_blank() || is_rule(&line.text) || self.table.is_empty_row(line) {
        } else if let Some(found) =
            self.table.record(line).map_err(|cause| cause.at(line.number))?
        {
            sink.push(found);
        } else if self.is_another_count(line) {
            self.count = Count::Several;
        } else if let Some(found) = self.table.remains(line) {
            sink.push(found);
        } else {
            self.skip(line, sink);
        }
        Ok(())
    }

    fn is_another_count(&self, line: &Line) -> bool {
        !matches!(self.count, Count::Unstated) && line.as_count().is_some() && !line.is_unfinished
    }

    fn skip(&self, line: &Line, sink: &mut Sink) {
        let is_empty = line.is_blank() || is_rule(&line.text) || self.table.is_empty_row(line);
        sink.skipped_lines += u64::from(!is_empty);
    }
}

fn is_rule(text: &str) -> bool {
    text.chars().all(|c| "-=+|: ".contains(c))
}

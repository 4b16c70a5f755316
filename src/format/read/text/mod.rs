//! Plain text: lists and tables with one puzzle a line, and boards of nine rows.
//!
//! ```text
//! bytes -> lines -> quotes (joins the lines of a quoted field) -> document -> records
//!     \-> fast (runs of clean lines, once their shape is known) ------------/
//! ```

mod answer;
mod board;
mod boards;
mod document;
mod fast;
mod fields;
mod header;
mod layout;
mod preamble;
mod quotes;
mod row;
mod shape;
mod stowaway;
mod table;

use document::Document;
pub(super) use fields::count_fields;
use quotes::Joiner;

use super::ReadOptions;
use super::error::Fault;
use super::line::{Line, Splitter};
use super::parser::Parser;
use super::sink::Sink;

pub(super) struct Text {
    splitter: Splitter,
    joiner: Joiner,
    document: Document,
    /// Only tests turn it off, to compare.
    pub has_fast_path: bool,
}

/// Whether `text` is one row of a board.
pub(super) fn is_row(text: &str) -> bool {
    row::Row::of(text).is_some_and(|row| row.marks.len() == 9)
}

impl Text {
    pub fn new(options: &ReadOptions) -> Text {
        let document = Document::new(options);
        Text {
            splitter: Splitter::default(),
            joiner: Joiner::default(),
            document,
            has_fast_path: true,
        }
    }

    fn take_clean_run(&mut self, rest: &mut &[u8], sink: &mut Sink) {
        if let Some(shape) = self.document.steady_shape()
            && self.has_fast_path
            && self.joiner.is_idle()
            && self.splitter.is_at_line_start(rest)
        {
            self.splitter.lines += fast::take_run(shape, rest, self.splitter.lines + 1, sink);
        }
    }

    fn take_line(&mut self, line: Line, sink: &mut Sink) -> Result<(), Fault> {
        self.joiner.take(line, |line| self.document.take(line, sink))
    }
}

impl Parser for Text {
    fn parse(&mut self, window: &[u8], sink: &mut Sink) -> Result<usize, Fault> {
        let mut rest = window;
        loop {
            self.take_clean_run(&mut rest, sink);
            if sink.is_full() && rest.len() < window.len() {
                break;
            }
            let Some(line) = self.splitter.next_line(&mut rest)? else { break };
            self.take_line(line, sink)?;
        }
        Ok(window.len() - rest.len())
    }

    fn pause(&mut self, sink: &mut Sink) {
        self.document.pause(sink);
    }

    fn unlike_lines(&self) -> Option<&'static str> {
        let quotes = self.joiner.has_joined.then_some("a table with quoted line breaks");
        quotes.or(self.document.is_of_boards.then_some("boards"))
    }

    fn finish(&mut self, rest: &[u8], sink: &mut Sink) -> Result<(), Fault> {
        if let Some(line) = self.splitter.last_line(rest) {
            self.take_line(line, sink)?;
        }
        self.joiner.give_up(|line| self.document.take(line, sink))?;
        self.document.finish(sink)
    }
}

//! Plain text: lists and tables with one puzzle a line.
//!
//! ```text
//! bytes -> lines -> quotes (joins the lines of a quoted field) -> document -> records
//!     \-> fast (runs of clean lines, once their shape is known) ------------/
//! ```

mod document;
mod fast;
mod fields;
mod header;
mod line;
mod preamble;
mod quotes;
mod shape;
mod table;

use document::Document;
use line::{Line, Splitter};
use quotes::Joiner;

use super::ReadOptions;
use super::error::Fault;
use super::parser::Parser;
use super::sink::Sink;

pub(super) struct Text {
    splitter: Splitter,
    joiner: Joiner,
    document: Document,
}

impl Text {
    pub fn new(options: &ReadOptions) -> Text {
        let document = Document::new(options);
        Text { splitter: Splitter::default(), joiner: Joiner::default(), document }
    }

    fn take_clean_run(&mut self, rest: &mut &[u8], sink: &mut Sink) {
        if let Some(shape) = self.document.steady_shape()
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
            if sink.is_full() {
                break;
            }
            let Some(line) = self.splitter.next_line(&mut rest)? else { break };
            self.take_line(line, sink)?;
        }
        Ok(window.len() - rest.len())
    }

    fn finish(&mut self, rest: &[u8], sink: &mut Sink) -> Result<(), Fault> {
        if let Some(line) = self.splitter.last_line(rest) {
            self.take_line(line, sink)?;
        }
        self.joiner.give_up(|line| self.document.take(line, sink))?;
        self.document.finish(sink)
    }
}

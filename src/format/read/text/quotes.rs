//! Joins the lines of a row that has a line break inside a quoted field.
//!
//! A stray quote must not swallow the puzzles after it. So a quote is given up on, and its lines
//! are read one by one, when it runs into a row of its own, the record limit or the end.

use super::fields::{Separator, closing_quote};
use crate::format::read::error::Fault;
use crate::format::read::line::Line;
use crate::format::read::{RECORD_LIMIT, damage};

#[derive(Default)]
pub(super) struct Joiner {
    held: Vec<Line<'static>>,
    bytes: usize,
    pub has_joined: bool,
}

impl Joiner {
    pub fn is_idle(&self) -> bool {
        self.held.is_empty()
    }

    pub fn take(
        &mut self,
        line: Line,
        mut pass_on: impl FnMut(Line) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        if !self.is_idle() && (self.bytes > RECORD_LIMIT || self.is_stray_by(&line.text)) {
            self.give_up(&mut pass_on)?;
        }
        let is_open = if self.is_idle() {
            leaves_quote_open(&line.text) && !line.is_comment()
        } else {
            closing_quote(&line.text).is_none_or(|at| leaves_quote_open(&line.text[at + 1..]))
        };
        if self.is_idle() && !is_open {
            return pass_on(line);
        }
        self.bytes += line.text.len() + size_of::<Line>();
        self.held.push(line.into_owned());
        if is_open { Ok(()) } else { pass_on(self.join()) }
    }

    /// Passes on the held lines one by one.
    pub fn give_up(&mut self, pass_on: impl FnMut(Line) -> Result<(), Fault>) -> Result<(), Fault> {
        self.bytes = 0;
        self.held.drain(..).try_for_each(pass_on)
    }

    /// Whether `next` shows that the open quote was never meant to be one.
    fn is_stray_by(&self, next: &str) -> bool {
        let closes_badly = closing_quote(next).is_some_and(|at| {
            !next[at + 1..].trim_start_matches(' ').chars().next().is_none_or(is_delimiter)
        });
        let is_balanced = next.matches('"').count().is_multiple_of(2);
        let could_be_row = next.contains(is_delimiter) || has_grid(&self.held[0].text);
        closes_badly || is_balanced && could_be_row && has_grid(next)
    }

    fn join(&mut self) -> Line<'static> {
        let texts: Vec<&str> = self.held.iter().map(|line| &*line.text).collect();
        let is_unfinished = self.held.iter().any(|line| line.is_unfinished);
        let line =
            Line { number: self.held[0].number, text: texts.join("\n").into(), is_unfinished };
        *self = Joiner { has_joined: true, ..Joiner::default() };
        line
    }
}

fn is_delimiter(c: char) -> bool {
    matches!(c, ',' | ';' | '\t' | '|')
}

fn has_grid(text: &str) -> bool {
    text.split(|c| c == '"' || Separator::is_loose(c)).any(damage::is_gridlike)
}

/// Whether a field of `text` opens with a quote that does not close.
fn leaves_quote_open(mut text: &str) -> bool {
    while let Some((before, after)) = text.split_once('"') {
        text = after;
        if before.trim_end_matches(' ').chars().next_back().is_none_or(is_delimiter) {
            let Some(at) = closing_quote(after) else { return true };
            text = &after[at + 1..];
        }
    }
    false
}

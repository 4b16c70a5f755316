//! Puts rows together into boards, so that a missing row never shifts the boards after it.
//!
//! A *run* is rows with nothing between them; a *gap* is the rules and empty lines between runs.
//! A board is one run of nine, or several short runs: its bands, say. Short runs wait until they
//! make nine rows, and are one damaged board if a title, a wider gap or too long a run comes first.

use super::board::{self, Placed, is_void, record, spacer};
use super::row::{self, Blank, Row};

use crate::format::read::error::{Cause, Fault};
use crate::format::read::line::Line;
use crate::format::read::sink::Sink;

/// A long run is read in parts of this many rows: ten boards, or nine with a row between them.
const PART: usize = 90;

/// How much of the text between two rows is kept.
const LEAD_LIMIT: usize = 4096;

#[derive(Default)]
pub(super) struct Boards {
    /// The waiting runs, and from `run_start` on the current one.
    rows: Vec<Placed>,
    run_start: usize,
    waiting_runs: usize,
    /// What has come since the last row.
    gap: Gap,
    lead: String,
    /// The widest gap inside the latest board.
    inner: Gap,
    /// Only a gap such as boards have inside them lies before the first of `rows`, so a shortfall
    /// may belong to an earlier board.
    is_chained: bool,
    blank: Option<Blank>,
    /// The first lines of the boards in `rows` that were delivered during a pause.
    released: Vec<u64>,
}

#[derive(Clone, Copy, Default, PartialEq)]
struct Gap {
    rules: usize,
    empty_lines: usize,
}

impl Gap {
    fn exceeds(self, other: Gap) -> bool {
        self.rules > other.rules || self.empty_lines > other.empty_lines
    }

    fn max(self, other: Gap) -> Gap {
        Gap {
            rules: self.rules.max(other.rules),
            empty_lines: self.empty_lines.max(other.empty_lines),
        }
    }
}

impl Boards {
    /// Whether a record that comes now needs no call of [`Boards::close`].
    pub fn is_idle(&self) -> bool {
        self.rows.is_empty() && self.lead.is_empty() && self.inner == Gap::default()
    }

    pub fn is_between_boards(&self) -> bool {
        self.rows.is_empty()
    }

    /// Whether `text`, which is no row by itself, sits where an unfinished board needs one.
    pub fn would_mend(&self, text: &str) -> bool {
        let Some(last) = self.rows[self.run_start..].last() else { return false };
        let is_unfinished = !self.rows.len().is_multiple_of(9) && !last.row.is_hollow();
        is_unfinished && row::may_follow(text, last.text.rsplit('\n').next().unwrap_or_default())
    }

    pub fn take_row(&mut self, row: Row, line: &Line, sink: &mut Sink) -> Result<(), Fault> {
        if row.is_hollow() && !self.takes_hollow(&row) {
            return self.take_gap(line, sink);
        }
        if !row.is_hollow() && !board::is_numbering(&line.text) {
            self.learn_blank(&row);
        }
        if self.gap != Gap::default() {
            self.cross_gap(sink)?;
        }
        let text = std::mem::take(&mut self.lead) + &line.text;
        self.rows.push(Placed { row, line: line.number, text });
        if self.rows.len() - self.run_start == 2 * PART {
            self.deliver(self.run_start, sink)?;
            self.deliver_run(PART, sink)?;
            self.is_chained = true;
        }
        Ok(())
    }

    /// Takes a rule or an empty line.
    pub fn take_gap(&mut self, line: &Line, sink: &mut Sink) -> Result<(), Fault> {
        let is_rule = !line.is_blank();
        let is_ninth = self.rows.len() == 9 && self.run_start < 9;
        match self.rows.last_mut().filter(|_| is_rule && is_ninth) {
            Some(last) => last.text.extend(["\n", &line.text]),
            None if self.lead.len() < LEAD_LIMIT => self.lead.extend([&line.text, "\n"]),
            None => {}
        }
        *(if is_rule { &mut self.gap.rules } else { &mut self.gap.empty_lines }) += 1;
        self.end_run(sink)
    }

    pub fn take_title(&mut self, title: &str, sink: &mut Sink) -> Result<(), Fault> {
        self.close(sink)?;
        self.lead.extend([title, "\n"]);
        Ok(())
    }

    /// Delivers what is left, since no more of it can follow.
    pub fn close(&mut self, sink: &mut Sink) -> Result<(), Fault> {
        self.end_run(sink)?;
        self.give_up_waiting(sink)?;
        *self = Boards { blank: self.blank, ..Boards::default() };
        Ok(())
    }

    /// Delivers complete boards without waiting to see that no tenth row follows.
    pub fn release(&mut self, sink: &mut Sink) {
        if board::starts_with_numbering(&self.rows) {
            return;
        }
        let is_one_run =
            self.run_start == 0 && self.rows.get(9).is_some_and(|r| !r.row.is_hollow());
        if self.rows.len() == 9 || is_one_run && self.rows.len().is_multiple_of(9) {
            for rows in self.rows.chunks(9).skip(self.released.len()).filter(|r| !is_void(r)) {
                self.released.push(rows[0].line);
                sink.push(record(rows));
            }
        }
    }

    /// A hollow line is a row only among rows that write their blanks that way.
    fn takes_hollow(&self, row: &Row) -> bool {
        let is_unknown = || row.blank == Some(Blank::EmptyField) || is_void(&self.rows);
        self.blank.map_or_else(is_unknown, |blank| row.blank == Some(blank))
    }

    /// Notes how `row` writes a blank, and drops the hollow lines above it that it shows to be rules.
    fn learn_blank(&mut self, row: &Row) {
        self.blank = row.blank.or(self.blank);
        let blank = self.blank.unwrap_or(Blank::EmptyField);
        if is_void(&self.rows) && self.rows.iter().any(|placed| placed.row.blank != Some(blank)) {
            let rules: String = self.rows.drain(..).map(|placed| placed.text + "\n").collect();
            self.lead.insert_str(0, &rules);
            (self.run_start, self.waiting_runs) = (0, 0);
        }
    }

    fn cross_gap(&mut self, sink: &mut Sink) -> Result<(), Fault> {
        let gap = std::mem::take(&mut self.gap);
        if self.rows.len() > 3 && self.waiting_runs > 1 && gap.exceeds(self.inner) {
            self.give_up_waiting(sink)?;
        }
        if self.rows.is_empty() {
            self.is_chained = !gap.exceeds(std::mem::take(&mut self.inner));
        } else {
            self.inner = self.inner.max(gap);
        }
        Ok(())
    }

    fn end_run(&mut self, sink: &mut Sink) -> Result<(), Fault> {
        let (waiting, run) = (self.run_start, self.rows.len() - self.run_start);
        match (self.waiting_runs, waiting, run) {
            (_, _, 0) => return Ok(()),
            // The last band of one board touches the first band of the next.
            (2, 6, 6) => self.deliver(9, sink)?,
            // One of three bands has a row too many.
            (2, 6..=7, 3..=4) if waiting + run > 9 => self.deliver(waiting + run, sink)?,
            _ if waiting + run > 9 => {
                self.deliver(waiting, sink)?;
                if waiting > 0 {
                    (self.is_chained, self.inner) = (false, Gap::default());
                }
            }
            _ => {}
        }
        match self.rows.len() {
            0 => {}
            count @ 10.. => self.deliver_run(count, sink)?,
            9 => self.deliver(9, sink)?,
            8 if run == 8 => self.deliver(8, sink)?,
            count => (self.run_start, self.waiting_runs) = (count, self.waiting_runs + 1),
        }
        Ok(())
    }

    fn give_up_waiting(&mut self, sink: &mut Sink) -> Result<(), Fault> {
        match self.rows.last() {
            Some(last) if self.is_chained && self.waiting_runs != 3 && !is_void(&self.rows) => {
                Err(Cause::UnevenRows.at(last.line))
            }
            _ => self.deliver(self.rows.len(), sink),
        }
    }

    /// Delivers the first `count` rows, which have nothing between them, as boards.
    fn deliver_run(&mut self, count: usize, sink: &mut Sink) -> Result<(), Fault> {
        let run = &self.rows[..count];
        let is_other_size = run.iter().all(|placed| placed.row.marks.len() == count);
        if board::is_of_frames(run) {
            (0..count / 10).try_for_each(|_| {
                board::unframe(&mut self.rows);
                self.deliver(9, sink)
            })
        } else if let Some(spacer) = spacer(run) {
            let spacers = (spacer..count).step_by(10);
            let rows = count - spacers.len();
            spacers.rev().for_each(|index| drop(self.rows.remove(index)));
            (0..rows).step_by(9).try_for_each(|first| self.deliver((rows - first).min(9), sink))
        } else if count.is_multiple_of(9) {
            (0..count / 9).try_for_each(|_| self.deliver(9, sink))
        } else if count < 12 || is_other_size || is_void(run) {
            self.deliver(count, sink)
        } else {
            Err(Cause::UnevenRows.at(run[count - 1].line))
        }
    }

    /// Delivers the first `count` rows as one board.
    fn deliver(&mut self, count: usize, sink: &mut Sink) -> Result<(), Fault> {
        let rows: Vec<Placed> = self.rows.drain(..count).collect();
        (self.run_start, self.waiting_runs) = (0, 0);
        if is_void(&rows) {
            return Ok(());
        }
        if self.released.is_empty() {
            sink.push(record(&rows));
        } else if self.released.remove(0) != rows[0].line || count != 9 {
            return Err(Cause::UnevenRows.at(rows[count - 1].line));
        }
        Ok(())
    }
}

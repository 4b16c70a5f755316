//! Reads the head of a text, and decides the size of its grids and then its layout.
//!
//! The head is measured in bytes, never in time, so a pipe that pauses gives the same records as a
//! file. Records that are answered before the head is complete are read again once it is.

use std::ops::Range;
use std::sync::Arc;

use super::batch::Batch;
use super::bytes::{Fill, Input};
use super::cells::{Reading, is_meant};
use super::cut::cut_in_a_pause;
use super::damage::Damage;
use super::error::{Cause, Refusal};
use super::fast::FastPath;
use super::find::{SAMPLE, sample_grids};
use super::json::{self, Guess, Json};
use super::layout::{Layout, LayoutKind, Origin};
use super::lines::{self, after_lines, count_lines, line_at, text_of, whole_lines, without_bom};
use super::options::{InputFormat, ReadOptions};
use super::parse::{fast_path, parse};
use super::vote::{grids_in_values, vote};
use super::{names, text};
use crate::grid::{Notation, Shape};

/// The head starts with this many bytes, and doubles until it has a readable record.
const FIRST_HEAD: usize = 16 << 10;

/// How much text may come before the first readable record, not counting comments at the very top.
const MOST_BYTES: usize = 4 << 20;
const MOST_LINES: usize = 10_000;

/// No more of a head than this takes part in the vote on the size.
const MOST_VOTING_BYTES: usize = 256 << 10;

/// Characters that may separate a row's number from its cells. Unless the text is split at them,
/// the number and the cells look like one run of values.
const FIELD_STARTS: [char; 3] = ['"', '\t', '['];

/// What has been learned from the head of an input.
pub struct Head {
    pub origin: Origin,
    pub fast: Option<FastPath>,
    /// The approximate length of a record.
    pub record_bytes: usize,
    /// The bytes of the source from the end of the preamble to the end of the first record.
    pub body: Range<u64>,
    /// If the head is still incomplete, the bytes of the records that may be answered in the
    /// meantime, starting from the input's first record.
    pub early: Option<Vec<u8>>,
}

/// The search for a complete head.
pub struct Sniffer {
    /// The name of the input, and its options.
    origin: Origin,
    /// How many bytes the head should have at the next attempt.
    wanted: usize,
    /// The size of the comments at the very top, which have already been taken from the input.
    comment_bytes: u64,
    comment_lines: u64,
    /// How many bytes of the head have been answered early.
    answered: usize,
}

/// The part of the head that has arrived so far.
struct Window<'a> {
    /// All of the text, including an unfinished last line.
    all: &'a str,
    /// The text up to the end of its last whole line.
    text: &'a str,
    fill: Fill,
    /// Whether the head can grow no further, so that the layout must be decided from this window.
    is_last: bool,
}

impl Sniffer {
    pub fn new(origin: Origin) -> Sniffer {
        Sniffer { origin, wanted: FIRST_HEAD, comment_bytes: 0, comment_lines: 0, answered: 0 }
    }

    /// Waits for a complete head, or for more records that may be answered early. After a complete
    /// head, `input` is positioned at the end of the preamble.
    pub fn next(&mut self, input: &mut Input) -> Result<Head, Refusal> {
        loop {
            let fill = input.fill(self.wanted)?;
            let bytes = input.look(self.wanted, <[u8]>::to_vec)?;
            let whole = if fill == Fill::Ended { &bytes } else { whole_lines(&bytes) };
            let all = text_of(&bytes);
            let text = &all[..whole.len()];
            let lines = lines::lines(text).filter(|(_, line)| !is_blank_or_comment(line)).count();
            // A comment with a grid in it draws a warning, so it must be parsed.
            let may_have_grids =
                || text.split(|c| !matches!(c, '0'..='9' | '.')).any(|run| run.len() >= 16);
            let is_only_comments = lines == 0 && !may_have_grids();
            let can_drop_lines = fill == Fill::Enough && whole.ends_with(b"\n");
            if is_only_comments && can_drop_lines && !self.origin.options.answers {
                self.comment_bytes += whole.len() as u64;
                self.comment_lines += count_lines(whole);
                input.take(whole.len());
                continue;
            }
            // One quoted field may have any number of lines.
            let has_many_lines = lines > MOST_LINES && !text.contains('"');
            let is_at_limit = self.wanted >= MOST_BYTES || has_many_lines;
            let is_last = fill == Fill::Ended || fill == Fill::Enough && is_at_limit;
            let window = Window { all: &all, text, fill, is_last };
            if fill == Fill::Paused {
                match self.answer_early(&window, whole) {
                    Some(head) => return Ok(head),
                    None => input.wait()?,
                }
            } else if let Some((head, _)) =
                window.decide(&self.origin).map_err(|refusal| refusal.after(self.comment_lines))?
            {
                let (head, start) = self.locate_in_input(head, whole);
                input.take(start);
                return Ok(head);
            } else {
                self.wanted *= 2;
            }
        }
    }

    /// Returns a head with the records that may be answered while a pipe pauses. Unless the user
    /// has named the format, these are only grids that fill one line, bare or as JSON. Anything
    /// else waits for a complete head.
    fn answer_early(&mut self, window: &Window, bytes: &[u8]) -> Option<Head> {
        if bytes.len() <= self.answered {
            return None;
        }
        let (head, batch) = window.decide(&self.origin).ok()??;
        let Layout { kind, width, preamble, .. } = &head.origin.layout;
        let has_no_other_text = preamble.lines == 0 && batch.notes.skipped == 0;
        let is_bare = *kind == LayoutKind::List && *width == 1 && has_no_other_text;
        let are_whole = batch.records().all(|record| {
            is_meant(&record.grid().map_err(|damage| *damage))
                && !record.text().contains(['\n', '\r'])
        });
        let is_named = self.origin.options.format.is_some();
        let has_one_line_records = *kind == LayoutKind::JsonLines || is_bare && are_whole;
        if matches!(kind, LayoutKind::JsonDocument | LayoutKind::Xml) {
            return is_named.then(|| self.locate_in_input(head, bytes).0);
        } else if !is_named && !has_one_line_records {
            return None;
        }
        let (mut head, start) = self.locate_in_input(head, bytes);
        let end = cut_in_a_pause(&bytes[start..], &head.origin)
            .map(|cut| start + cut)
            .filter(|&end| end > self.answered)?;
        (self.answered, head.origin.is_provisional) = (end, true);
        Some(Head { early: Some(bytes[start..end].to_vec()), ..head })
    }

    /// Converts the positions in `head`, which count lines of `bytes`, to positions in the whole
    /// input. Also returns the offset in `bytes` at which the preamble ends.
    fn locate_in_input(&self, mut head: Head, bytes: &[u8]) -> (Head, usize) {
        let Layout { preamble, header, .. } = &mut head.origin.layout;
        if let Some(header) = header {
            // The header is written as it came, in whatever encoding.
            let line = line_at(bytes, after_lines(bytes, preamble.lines - 1)).0;
            *header = bytes[line.end - header.len()..line.end].to_vec();
        }
        let [start, first_end] =
            [0, head.body.end].map(|lines| after_lines(bytes, preamble.lines + lines));
        preamble.lines += self.comment_lines;
        preamble.titles.iter_mut().for_each(|(line, _)| *line += self.comment_lines);
        preamble.count.iter_mut().for_each(|(line, _)| *line += self.comment_lines);
        head.origin.lines_before = preamble.lines;
        head.body = self.comment_bytes + start as u64..self.comment_bytes + first_end as u64;
        (head, start)
    }
}

impl Window<'_> {
    /// Decides the notation and the layout, and returns the head and its records. The head's `body`
    /// still counts lines, not bytes. Returns `None` if more bytes are needed, which never happens
    /// for the last window.
    fn decide(&self, origin: &Origin) -> Result<Option<(Head, Batch)>, Refusal> {
        let options = &origin.options;
        self.ensure_text()?;
        let elected = vote(options, |notation| self.grids_in(notation, options));
        let notation = elected.unwrap_or(options.grids.notation(Shape::CLASSIC));
        let layout = match self.kind(notation, options) {
            Guess::Unsure if !self.is_last => return Ok(None),
            Guess::Is(LayoutKind::JsonLines) => {
                json::layout_of_lines(self.text, notation, options)?
            }
            Guess::Is(_)
                if elected.is_none() && !self.is_last && self.all.len() < MOST_VOTING_BYTES =>
            {
                return Ok(None);
            }
            Guess::Is(kind) => {
                let origin = Origin { notation, layout: Layout::of(kind), ..origin.clone() };
                return Ok(Some((
                    Head { origin, fast: None, record_bytes: 1, body: 0..0, early: None },
                    Batch::default(),
                )));
            }
            _ => text::layout_of(self.text, self.is_last, notation, options)?,
        };
        self.parse_head(Origin { notation, layout, ..origin.clone() })
    }

    /// Guesses whether the head is XML, JSON or neither, unless the user has named the format.
    fn kind(&self, notation: Notation, options: &ReadOptions) -> Guess {
        let start = without_bom(self.all).trim_ascii_start();
        match options.format {
            Some(InputFormat::Xml) => Guess::Is(LayoutKind::Xml),
            Some(InputFormat::Json) => Guess::Is(LayoutKind::JsonDocument),
            Some(InputFormat::JsonLines) => Guess::Is(LayoutKind::JsonLines),
            Some(InputFormat::Lines | InputFormat::Boards) => Guess::NoJson,
            None if ["<?xml", "<!--", "<opensudoku", "<game"]
                .iter()
                .any(|tag| start.starts_with(tag)) =>
            {
                Guess::Is(LayoutKind::Xml)
            }
            None => json::kind_of(self.all, self.text, self.fill, notation),
        }
    }

    /// Returns the grids that the head has when it is read in `notation`, before its layout is
    /// known.
    fn grids_in(&self, notation: Notation, options: &ReadOptions) -> Vec<Reading> {
        let limit = |text: &str| {
            (0..=MOST_VOTING_BYTES.min(text.len()))
                .rfind(|&end| text.is_char_boundary(end))
                .unwrap_or(0)
        };
        let (all, text) = (&self.all[..limit(self.all)], &self.text[..limit(self.text)]);
        match self.kind(notation, options) {
            Guess::Is(LayoutKind::JsonLines | LayoutKind::JsonDocument) => grids_in_values(
                &Vec::from_iter(json::leaves(all, notation).into_iter().map(Json::value)),
                notation,
            ),
            _ => {
                let mut grids = sample_grids(text, notation);
                // If no valid grid was found, try again with each field that follows a quote, a tab
                // or a bracket on a line of its own.
                if text.contains(FIELD_STARTS)
                    && !grids.iter().flatten().any(|grid| grid.view().may_be_valid())
                {
                    grids = sample_grids(&text.replace(FIELD_STARTS, "\n"), notation);
                }
                grids.extend(votes_of_header(text, notation));
                grids
            }
        }
    }

    /// Parses the head in the layout of `origin`, and learns from its records.
    fn parse_head(&self, origin: Origin) -> Result<Option<(Head, Batch)>, Refusal> {
        let start = after_lines(self.text.as_bytes(), origin.layout.preamble.lines);
        let is_one_long_line = self.is_last && self.fill != Fill::Ended && self.text.is_empty();
        let body = if is_one_long_line { self.all } else { &self.text[start..] };
        // Keep the text and the solutions for the fast path to learn from. Unlike `keep_solutions`,
        // `keep_columns` does not make an ambiguous solution an error.
        let options = ReadOptions { keep_text: true, keep_columns: true, ..origin.options.clone() };
        let mut batch = Batch::default();
        batch.reset(&Arc::new(Origin { options, ..origin.clone() }));
        let refusal = parse(body.as_bytes(), None, false, &mut batch).err();
        let is_known = batch.readable().len() > 0 || self.fill == Fill::Paused && !batch.is_empty();
        // Uneven rows don't count as an error yet, since the window may end in the middle of a
        // board.
        let is_refused =
            refusal.as_ref().is_some_and(|refusal| !matches!(refusal.cause, Cause::UnevenRows(_)));
        if !is_known && !self.is_last && !is_refused {
            return Ok(None);
        } else if !is_known && refusal.is_none() {
            self.ensure_puzzles(&batch, &origin)?;
        }
        let first_line = batch.records().next().map_or(0, |record| record.line());
        let (fast, record_bytes) =
            (fast_path(&batch, &origin), (body.len() / batch.len().max(1)).max(1));
        Ok(Some((Head { origin, fast, record_bytes, body: 0..first_line, early: None }, batch)))
    }

    /// Fails with the reason why a head has no readable record. The head is accepted if it holds
    /// answers, or if it is the whole input and has either damaged records or nothing at all.
    fn ensure_puzzles(
        &self,
        batch: &Batch,
        Origin { layout, options, notation, .. }: &Origin,
    ) -> Result<(), Refusal> {
        let damages =
            || batch.records().filter_map(|record| Some((record.line(), *record.view().err()?)));
        let is_meant = layout.roles.is_some() || damages().any(|(_, damage)| damage.is_of_a_grid());
        let is_prose = damages().all(|(_, damage)| damage == Damage::Text)
            && layout.kind == LayoutKind::FreeText;
        let is_only_text = is_prose || batch.is_empty() && layout.header.is_none();
        let mut body = lines::lines(self.text).skip(layout.preamble.lines as usize);
        let has_text = body.any(|(_, line)| !is_blank_or_comment(line))
            || batch.notes.skipped > 0
            || !layout.preamble.titles.is_empty();
        let lines = count_lines(self.text.as_bytes());
        if options.answers && !batch.is_empty() {
            Ok(())
        } else if let Some((line, damage)) = damages().find(|(_, damage)| damage.is_foreign()) {
            Err(Cause::Foreign(damage).at(layout.preamble.lines + line))
        } else if self.all.len() - self.text.len() > lines::RECORD_LIMIT {
            Err(Cause::LongRecord.at(lines + 1))
        } else if self.fill != Fill::Ended {
            Err(Cause::LongPreamble.at(lines))
        } else if layout.kind == LayoutKind::JsonLines && !batch.is_empty() && !is_meant {
            Err(json::why_without_puzzles(self.text, *notation, options).into())
        } else if is_only_text && has_text {
            Err(Cause::NoPuzzle("plain text").into())
        } else {
            Ok(())
        }
    }

    /// Fails if the first line has so many control characters that the input must be binary.
    fn ensure_text(&self) -> Result<(), Refusal> {
        let start = &self.all.as_bytes()[..self.all.len().min(1000)];
        let first = &start[line_at(start, 0).0];
        let controls =
            first.iter().filter(|byte| matches!(byte, 0..=8 | 14..=26 | 28..=31)).count();
        if controls < 4
            || 16 * controls < first.len()
            || names::is_comment(without_bom(&text_of(first)))
        {
            return Ok(());
        }
        // In a tar header, the magic word `ustar` follows a field that is padded with zeros.
        let is_tar = memchr::memmem::find(first, b"\0ustar").is_some();
        Err(if is_tar { Cause::Tar } else { Cause::Binary }.at(1))
    }
}

fn is_blank_or_comment(line: &str) -> bool {
    lines::is_blank(line) || names::is_comment(without_bom(line))
}

/// Returns the votes for `notation` of a header that has a column for each cell, such as
/// `id,c1,c2,...,c36` or `,0,1,...,35`. The rows under it may have too many numbers to be
/// recognized as grids.
fn votes_of_header(head: &str, notation: Notation) -> Vec<Reading> {
    // Sixteen numbered columns may also head a 16x16 board, whose grids must outvote them.
    let votes = if notation.cells() == 16 { 1 } else { SAMPLE };
    numbered_header(head, notation).map_or(Vec::new(), |grid| vec![grid; votes])
}

/// Returns an empty grid to vote with, if the first line that is not a comment has a numbered name
/// for each cell of `notation`.
fn numbered_header(head: &str, notation: Notation) -> Option<Reading> {
    let (_, header) = lines::lines(head).find(|(_, line)| !is_blank_or_comment(line))?;
    let names =
        Vec::from_iter(header.split(super::cells::is_filler).filter(|name| !name.is_empty()));
    let cells = names::numbered_alike(&names, notation.cells()).into_iter().next()?;
    let is_header = names[cells]
        .iter()
        .zip(0..)
        .all(|(name, index)| name.starts_with(char::is_alphabetic) || name.parse() == Ok(index));
    (is_header && !notation.has_pencilmarks).then(|| Ok(crate::Grid::empty(notation.shape())))
}

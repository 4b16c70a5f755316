//! Cuts an input into pieces at the ends of records, for the formats whose records are lines.

use std::sync::Arc;

use super::bytes::{Fill, Input};
use super::error::Refusal;
use super::fast::FastPath;
use super::find::grids_in_line;
use super::layout::{LayoutKind, Origin, SolutionsBelow};
use super::lines::{RECORD_LIMIT, line_above, line_at, text_of, whole_lines};
use super::parse::parse;
use super::piece::{Cut, Cutter, MOST_BYTES, Parse};
use super::quoting::{self, Dialect, Quoting, row_end};
use super::text::{Item, Items};

/// How many bytes beyond the target the first search for a cut looks. Tests use a small value, so
/// that even the smallest files are cut.
const FIRST_REACH: usize = if cfg!(any(test, fuzzing)) { 16 } else { 1024 };

/// Each further search looks this many times as far, which keeps long text between records cheap.
const REACH_GROWTH: usize = 16;

/// The furthest that a search looks. If it finds no cut, there is no record here that a cut could
/// split, so any line end will do.
const LAST_REACH: usize = 3 * RECORD_LIMIT;

/// How many records must follow a cut in free text, to be sure that it doesn't change how they
/// read.
const RECORDS_AFTER: usize = 3;

/// The cutter for lists, tables, JSON Lines and free text.
pub struct Lines {
    input: Input,
    origin: Arc<Origin>,
    fast: Option<Arc<FastPath>>,
    /// The approximate length of a record.
    record_bytes: usize,
    /// Whether the last cut was made because a pipe paused.
    is_after_a_pause: bool,
    /// Whether the pipe paused after a CR, so that an LF that comes next is part of that line end.
    is_after_return: bool,
}

impl Lines {
    pub fn new(
        input: Input,
        origin: Arc<Origin>,
        fast: Option<FastPath>,
        record_bytes: usize,
    ) -> Lines {
        let fast = fast.map(Arc::new);
        Lines { input, origin, fast, record_bytes, is_after_a_pause: false, is_after_return: false }
    }

    /// Returns the length of the next piece, which should be about `target` bytes, and the state of
    /// the input when that cut was found.
    fn find_cut(&mut self, target: usize) -> Result<(usize, Fill), Refusal> {
        let (mut reach, mut tried, origin) = (FIRST_REACH, 0, &*self.origin);
        loop {
            let fill = self.input.fill(target + reach)?;
            let cut = match fill {
                Fill::Ended => Some(self.input.len()),
                // Searching a long text again after every short burst would take quadratic time, so
                // wait until the text has doubled.
                Fill::Paused if tried > MOST_BYTES / 32 && self.input.len() < 2 * tried => None,
                Fill::Paused => {
                    tried = self.input.len();
                    self.input
                        .look(usize::MAX, |window| cut_in_a_pause(whole_lines(window), origin))?
                }
                Fill::Enough => self.input.look(target + reach, |window| {
                    let cut = cut_after(window, target, origin);
                    cut.or_else(|| {
                        (reach >= LAST_REACH)
                            .then(|| last_resort(window, target + 2 * RECORD_LIMIT, origin))
                    })
                })?,
            };
            match cut {
                Some(cut) => return Ok((cut, fill)),
                None if fill == Fill::Paused => self.input.wait()?,
                None => reach = LAST_REACH.min(REACH_GROWTH * reach),
            }
        }
    }
}

impl Cutter for Lines {
    fn cut(&mut self, most: usize) -> Result<Option<Cut>, Refusal> {
        if self.is_after_return && self.input.has(1)? && self.input.look(1, |next| next == b"\n")? {
            self.input.take(1);
        }
        let (length, fill) =
            self.find_cut(most.saturating_mul(self.record_bytes).min(MOST_BYTES))?;
        self.is_after_return = length == self.input.len()
            && self.input.look(length, |bytes| bytes.ends_with(b"\r"))?;
        let follows_a_pause =
            self.is_after_a_pause && self.origin.layout.solutions_below == SolutionsBelow::NotSeen;
        self.is_after_a_pause = fill == Fill::Paused;
        let (bytes, fast) = (self.input.take(length), self.fast.clone());
        let parse: Parse = Box::new(move |batch| {
            bytes.look(|bytes| parse(bytes, fast.as_deref(), follows_a_pause, batch))?
        });
        Ok((length > 0).then_some((length.div_ceil(self.record_bytes), parse)))
    }

    fn position(&self) -> u64 {
        self.input.position()
    }
}

/// Returns the first cut at or after `target`, and settles for a line end if there is no better
/// one. The window must reach to the end of the input, or far beyond `target`.
pub fn any_cut(window: &[u8], target: usize, origin: &Origin) -> usize {
    let reaches = std::iter::successors(Some(FIRST_REACH), |&reach| {
        (target + reach < window.len()).then_some(REACH_GROWTH * reach)
    });
    let mut cuts = reaches
        .filter_map(|reach| cut_after(&window[..window.len().min(target + reach)], target, origin));
    let is_near_the_end = window.len() - target < LAST_REACH / 2;
    cuts.next().unwrap_or_else(|| {
        if is_near_the_end { window.len() } else { last_resort(window, target, origin) }
    })
}

/// Returns a cut at or after `target`, if the window shows one. The window must start at a cut.
fn cut_after(window: &[u8], target: usize, origin: &Origin) -> Option<usize> {
    // A CR at the very end may be the first half of a CRLF.
    let window = whole_lines(window.strip_suffix(b"\r").unwrap_or(window));
    if target >= window.len() {
        return None;
    }
    let row = row_after(window, target, origin)?;
    if has_one_row_per_record(origin) {
        return Some(row);
    }
    // Boards with nothing between them can only be told apart by counting rows from the start.
    let is_wide = window.len() - target > 8 * FIRST_REACH * origin.notation.cells().div_ceil(81);
    let from_start = || is_wide.then(|| between_records(window, Some(target), origin))?;
    between_records(&window[row..], None, origin).map(|cut| row + cut).or_else(from_start)
}

/// Whether the layout has exactly one row for each record, so that any row end is a safe cut.
fn has_one_row_per_record(origin: &Origin) -> bool {
    !matches!(origin.layout.kind, LayoutKind::List | LayoutKind::FreeText)
}

/// Returns the start of the first row at or after `target`, if the window shows it.
fn row_after(window: &[u8], target: usize, origin: &Origin) -> Option<usize> {
    match Dialect::of(&origin.layout) {
        Some(dialect) => quoting::next_row(window, target, dialect),
        None => Some(line_at(window, target - 1).1),
    }
}

/// Cuts at the next row, for want of a safe cut. If the row doesn't end within the limit of a
/// record, the whole window goes to the parser, which refuses it.
fn last_resort(window: &[u8], target: usize, origin: &Origin) -> usize {
    let row = row_after(window, target, origin).filter(|&row| row < target + RECORD_LIMIT);
    row.unwrap_or(window.len())
}

/// Returns the end of a record that does not run on into the next.
///
/// With a `target`, `bytes` must start at a cut, and the result is at or after the target. Without
/// one, they may start at any line, so the first record may be the tail of an earlier one.
fn between_records(bytes: &[u8], target: Option<usize>, origin: &Origin) -> Option<usize> {
    let text = text_of(bytes);
    let mut items = Items::new(&text, origin);
    if target.is_none() && !items.resynchronize() {
        return None;
    }
    // `end` is that of the previous record. It becomes the `cut` if the records around it are sure.
    let (mut end, mut cut, mut records_after) = (None, None, 0);
    let mut previous_is_sure = target.is_some();
    while records_after < RECORDS_AFTER {
        match items.next().ok()?? {
            Item::Record(found, next) => {
                // Where a damaged board ends may depend on the boards around it.
                let is_sure = found.puzzle.is_ok() || !found.spans.puzzle.is_empty();
                cut = cut.or(end.filter(|&end| end >= target.unwrap_or(0))).filter(|_| is_sure);
                records_after = if cut.is_some() { records_after + 1 } else { 0 };
                end = next.filter(|_| previous_is_sure && is_sure);
                if next.is_some() {
                    previous_is_sure = is_sure;
                }
            }
            Item::Addition(found) => end = end.map(|_| line_at(bytes, found.spans.text.end).1),
            Item::Skipped(_) => {}
        }
    }
    cut
}

/// Returns the end of the last complete record. This is where to cut when a pipe pauses, so that a
/// program that is waiting for its answers gets them.
pub fn cut_in_a_pause(bytes: &[u8], origin: &Origin) -> Option<usize> {
    let (mut end, dialect) = (0, Dialect::of(&origin.layout));
    while end < bytes.len()
        && let row = row_end(bytes, end, dialect)
        && row.quoting != Quoting::Open
    {
        end = row.next;
    }
    let last_line = || text_of(&bytes[line_above(bytes, end)]);
    let ends_with_a_grid = origin.layout.kind == LayoutKind::List
        && grids_in_line(&last_line(), origin.notation)
            .iter()
            .any(|sighting| sighting.grid.is_ok());
    if has_one_row_per_record(origin) || ends_with_a_grid {
        return Some(end).filter(|&end| end > 0);
    } else if origin.layout.solutions_below != SolutionsBelow::NotSeen {
        return between_records(&bytes[..end], Some(end / 2), origin);
    }
    let text = text_of(&bytes[..end]);
    let (mut items, mut cut) = (Items::new(&text, origin), None);
    while let Ok(Some(item)) = items.next() {
        let (grid, end) = match item {
            Item::Record(found, next) => (Some(found.puzzle).zip(Some(found.spans.puzzle)), next),
            Item::Addition(found) => (None, Some(line_at(bytes, found.spans.text.end).1)),
            Item::Skipped(_) => continue,
        };
        // A damaged board may only be unfinished.
        let may_grow = grid.is_some_and(|(grid, span)| grid.is_err() && span.is_empty());
        cut = end.filter(|_| !may_grow).or(cut);
    }
    cut
}

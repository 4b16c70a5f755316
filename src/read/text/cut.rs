//! Cuts text at the ends of records.

use std::sync::Arc;

use super::list::{Item, Items};
use super::table::end_of_row;
use crate::read::batch::{Batch, Origin};
use crate::read::bytes::{Fill, Input};
use crate::read::error::Refusal;
use crate::read::layout::{Layout, LayoutKind};
use crate::read::lines::{RECORD_LIMIT, decoded, line_at, whole_lines};
use crate::read::options::ReadOptions;
use crate::read::other;
use crate::read::piece::{Cutter, MOST_BYTES, Parse};
use crate::read::quotes::{self, Quoting};

/// How far beyond the place wanted a cut is first looked for. Tests cut even the smallest files.
const FIRST_REACH: usize = if cfg!(any(test, fuzzing)) { 16 } else { 1024 };

/// With no cut this far beyond it, there is no record that any line end could spoil.
const LAST_REACH: usize = 3 * RECORD_LIMIT;

/// So many records must follow a cut in free text, for them to read as they would without it.
const RECORDS_AFTER: usize = 3;

/// A parser of the bytes between two cuts.
pub(in crate::read) type ParseFn = fn(&[u8], &mut Batch) -> Result<(), Refusal>;

/// Cuts a format whose records are one or more lines.
pub(in crate::read) struct Lines {
    input: Input,
    /// Without records: it only tells the layout and the options.
    model: Batch,
    record_bytes: usize,
    parse: ParseFn,
    /// A pipe paused after a CR, so an LF that comes next belongs to that.
    is_after_return: bool,
}

impl Lines {
    pub fn new(
        input: Input,
        layout: &Layout,
        options: &ReadOptions,
        record_bytes: usize,
        parse: ParseFn,
    ) -> Lines {
        Lines { input, model: model(layout, options), record_bytes, parse, is_after_return: false }
    }

    /// How many bytes the next piece has.
    fn find_cut(&mut self, target: usize) -> Result<usize, Refusal> {
        let mut reach = FIRST_REACH;
        loop {
            let (fill, model) = (self.input.fill(target + reach)?, &self.model);
            let cut = match fill {
                Fill::Ended => Some(self.input.len()),
                Fill::Paused => self
                    .input
                    .look(usize::MAX, |window| cut_in_a_pause(whole_lines(window), model))?,
                Fill::Enough if reach >= LAST_REACH => self
                    .input
                    .look(target + reach, |window| Some(last_resort(window, target, model)))?,
                Fill::Enough => {
                    self.input.look(target + reach, |window| cut_after(window, target, model))?
                }
            };
            match cut {
                Some(cut) => return Ok(cut),
                None if fill == Fill::Paused => self.input.wait()?,
                None => reach = LAST_REACH.min(4 * reach),
            }
        }
    }
}

impl Cutter for Lines {
    fn cut(&mut self, most: usize) -> Result<Option<(usize, Parse)>, Refusal> {
        if self.is_after_return && self.input.has(1)? && self.input.look(1, |next| next == b"\n")? {
            self.input.take(1);
        }
        let length = self.find_cut(most.saturating_mul(self.record_bytes).min(MOST_BYTES))?;
        self.is_after_return =
            length == self.input.len() && self.input.look(length, |it| it.ends_with(b"\r"))?;
        let (bytes, parse) = (self.input.take(length), self.parse);
        let parse: Parse = Box::new(move |batch| bytes.look(|bytes| parse(bytes, batch))?);
        Ok((length > 0).then_some((length.div_ceil(self.record_bytes), parse)))
    }

    fn position(&self) -> u64 {
        self.input.position()
    }
}

fn model(layout: &Layout, options: &ReadOptions) -> Batch {
    let mut model = Batch::default();
    model.reset(&Arc::new(Origin {
        file: String::new(),
        layout: layout.clone(),
        options: options.clone(),
    }));
    model
}

/// The first cut at or after `target`, in a window that ends with the input or far beyond that.
pub(in crate::read) fn any_cut(
    window: &[u8],
    target: usize,
    layout: &Layout,
    options: &ReadOptions,
) -> usize {
    let model = model(layout, options);
    let reaches = std::iter::successors(Some(FIRST_REACH), |&it| {
        (target + it < window.len()).then_some(4 * it)
    });
    let mut cuts = reaches
        .filter_map(|reach| cut_after(&window[..window.len().min(target + reach)], target, &model));
    cuts.next().unwrap_or_else(|| {
        if window.len() - target < LAST_REACH / 2 {
            window.len()
        } else {
            last_resort(window, target, &model)
        }
    })
}

/// A cut at or after `target`, if the window shows one. The window starts at a cut.
fn cut_after(window: &[u8], target: usize, model: &Batch) -> Option<usize> {
    // A CR at the very end may be half a line end.
    let window = whole_lines(window.strip_suffix(b"\r").unwrap_or(window));
    let row = (target < window.len()).then(|| row_after(window, target, model.layout()))??;
    if is_a_row_each(model) {
        return Some(row);
    } else if let Some(notation) = model.options().notation {
        let text = decoded(window);
        return other::cut_after(&text, target, notation).map(|cut| in_bytes(window, &text, cut));
    }
    // Boards with nothing between them can only be counted off from the start.
    let is_wide = window.len() - target > 8 * FIRST_REACH;
    let from_start = || is_wide.then(|| between_records(window, Some(target), model))?;
    between_records(&window[row..], None, model).map(|cut| row + cut).or_else(from_start)
}

/// Whether no record reaches beyond its row.
fn is_a_row_each(model: &Batch) -> bool {
    match model.layout().kind {
        LayoutKind::List => model.options().notation.is_some(),
        kind => kind != LayoutKind::FreeText,
    }
}

fn row_after(window: &[u8], target: usize, layout: &Layout) -> Option<usize> {
    match layout.quoted_separator() {
        Some(separator) => quotes::next_row(window, target, separator),
        None => Some(line_at(window, target - 1).1),
    }
}

/// A line that never ends goes to the parser, which refuses it.
fn last_resort(window: &[u8], target: usize, model: &Batch) -> usize {
    let row =
        || row_after(window, target, model.layout()).filter(|&row| row < target + RECORD_LIMIT);
    cut_after(window, target, model).or_else(row).unwrap_or(window.len())
}

/// The end of a record that does not run on into the next. With a `target`, the bytes start at a
/// cut; without, at any line, and what the first record belongs to is not known.
fn between_records(bytes: &[u8], target: Option<usize>, model: &Batch) -> Option<usize> {
    let text = decoded(bytes);
    let mut items = Items::new(&text, model);
    if target.is_none() && !items.finder.resynchronize() {
        return None;
    }
    let (mut end, mut cut, mut after, mut is_sure) = (None, None, 0, target.is_some());
    while after < RECORDS_AFTER {
        match items.next(model).ok()?? {
            Item::Record(found, next) => {
                cut = cut.or(end.filter(|&end| end >= target.unwrap_or(0)));
                after += usize::from(cut.is_some());
                end = next.filter(|_| is_sure);
                // Where a damaged board ends may depend on what follows the next one.
                is_sure = found.puzzle.is_ok() || !found.spans.puzzle.is_empty();
            }
            Item::Addition(_, addition_end) => {
                end = end.map(|_| line_at(text.as_bytes(), addition_end).1)
            }
            Item::Skipped(_) => {}
        }
    }
    cut.map(|cut| in_bytes(bytes, &text, cut))
}

/// The end of the last record that is complete, so that a program that waits gets its answer.
fn cut_in_a_pause(bytes: &[u8], model: &Batch) -> Option<usize> {
    let (mut at, layout) = (0, model.layout());
    while at < bytes.len() {
        let row = end_of_row(bytes, at, layout);
        if row.quoting == Quoting::Open {
            break;
        }
        at = row.next;
    }
    if is_a_row_each(model) {
        return Some(at).filter(|&at| at > 0);
    }
    let text = decoded(&bytes[..at]);
    if let Some(notation) = model.options().notation {
        return other::cut_in_a_pause(&text, notation).map(|cut| in_bytes(bytes, &text, cut));
    }
    let (mut items, mut cut) = (Items::new(&text, model), None);
    while let Ok(Some(item)) = items.next(model) {
        let (grid, end) = match item {
            _ if items.may_lead => continue,
            Item::Record(found, _) if items.awaits_solution(&found) => continue,
            Item::Record(found, next) => (found.puzzle, next),
            Item::Addition(grid, end) => {
                (grid.unwrap_or(Ok(crate::Puzzle::EMPTY)), Some(line_at(text.as_bytes(), end).1))
            }
            Item::Skipped(_) => continue,
        };
        let may_grow = matches!(grid, Err(crate::read::damage::Damage::Rows(_)));
        cut = end.filter(|_| !may_grow).or(cut);
    }
    cut.map(|cut| in_bytes(bytes, &text, cut))
}

/// Where the line that starts at `at` in `text` starts in the `bytes` that it was decoded from.
fn in_bytes(bytes: &[u8], text: &str, at: usize) -> usize {
    if text.len() <= bytes.len() && text.is_ascii() {
        return at;
    }
    let ends = memchr::memchr2_iter(b'\n', b'\r', &text.as_bytes()[..at]).count();
    memchr::memchr2_iter(b'\n', b'\r', bytes).take(ends).last().map_or(0, |end| end + 1)
}

//! Reads text without a header: one-line grids, boards, and the words between them.
//!
//! The [finder](super::find) locates the grids. This module makes records of them, and pairs each
//! puzzle with its solution.

mod items;
mod labels;
mod line;
mod sniff;

use super::batch::{Batch, Found};
use super::damage::Damage;
use super::error::{Cause, Refusal};
use super::fast::FastPath;
use super::layout::{LayoutKind, Origin};
pub use items::{Item, Items};
pub use sniff::layout_of;

/// Adds the records of `text` to `batch`. `lines` is the number of lines before `text`, and the
/// result is the number of lines up to its end.
///
/// `follows_a_pause` means that the input paused just before `text`. The record above has then been
/// answered already, so a solution can no longer be attached to it.
pub fn parse(
    text: &str,
    lines: u64,
    fast: Option<&FastPath>,
    follows_a_pause: bool,
    batch: &mut Batch,
) -> Result<u64, Refusal> {
    let origin = batch.origin.clone();
    let mut items = Items::new(text, &origin);
    items.go_on_from((0, lines), follows_a_pause && batch.is_empty() || last_lacks_solution(batch));
    loop {
        if let Some((fast, place)) = fast.zip(items.place_after_a_record()) {
            let after = fast.take_rows(text.as_bytes(), place, batch);
            if after != place {
                items.go_on_from(after, last_lacks_solution(batch));
            }
        }
        match items.next()? {
            Some(Item::Record(found, _)) => batch.push(checked(found, &origin)?),
            Some(Item::Addition(found)) if batch.is_empty() => {
                return Err(Cause::AnsweredTooSoon.at(found.line));
            }
            Some(Item::Addition(found)) => batch.extend_last(found.spans.text.end, found.solution),
            Some(Item::Skipped(line)) => batch.skip(line),
            None => return Ok(items.place().1),
        }
    }
}

/// Whether the batch's last record, which the fast path read, is a puzzle without a solution.
fn last_lacks_solution(batch: &Batch) -> bool {
    let puzzles = batch.readable();
    let last = puzzles.len().checked_sub(1).map(|index| puzzles.get(index));
    batch.layout().solution().is_none() && last.is_some_and(|puzzle| !puzzle.is_full())
}

/// Finishes a record. In a file of answers, the solution takes the place of the puzzle.
///
/// Fails on a grid of another size in free text, since the size that was guessed from the head may
/// then be wrong.
fn checked(mut found: Found, Origin { layout, options, .. }: &Origin) -> Result<Found, Refusal> {
    let is_guessed = options.grids.shape.is_none() && !options.answers;
    match found.puzzle {
        Err(damage @ Damage::Size(_)) if is_guessed && layout.kind == LayoutKind::FreeText => {
            return Err(Cause::OtherSize(damage).at(found.line));
        }
        _ if options.answers => found.puzzle = found.solution.take().unwrap_or(found.puzzle),
        _ => {}
    }
    Ok(found)
}

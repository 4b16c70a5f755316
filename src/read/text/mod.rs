//! Text without a header: a grid on a line, boards, and the words between them.
//!
//! The [finder](super::find) gives grids. Here they become records, and get their solutions.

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

/// Adds the records of `text`, which has so many `lines` before it. Returns the lines up to its end.
///
/// Where it `follows_a_pause`, the record above has been answered, and can't take a solution now.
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

/// Whether the last record, which the fast path took, is a puzzle with no solution beside it.
fn last_lacks_solution(batch: &Batch) -> bool {
    let puzzles = batch.readable();
    let last = puzzles.len().checked_sub(1).map(|index| puzzles.get(index));
    batch.layout().solution().is_none() && last.is_some_and(|puzzle| !puzzle.is_full())
}

/// In free text, a grid of another size casts doubt on the size that the head showed.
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

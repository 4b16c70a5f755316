//! What the commands that make puzzles from other puzzles share.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::cli::buffer::OutputBuffer;
use crate::cli::human;
use crate::cli::summary::{Summary, Tally};
use crate::grid::GridRef;
use crate::write::{Row, Value};
use crate::{CollectError, Puzzle, Verdict};

/// Writes the puzzles that were found, and counts them.
#[derive(Default)]
pub struct Listing {
    found: AtomicU64,
}

impl Listing {
    /// Writes the puzzles that were `found` from one `source`, and returns how many there were.
    pub fn write(
        &self,
        source: Row,
        found: impl IntoIterator<Item = Result<Puzzle, CollectError>>,
        out: &mut OutputBuffer,
    ) -> u64 {
        let mut count = 0;
        for puzzle in found {
            match puzzle {
                Ok(puzzle) => write_found(source, (&puzzle).into(), out),
                Err(error) => {
                    give_up(source, error, out);
                    break;
                }
            }
            count += 1;
        }
        self.found.fetch_add(count, Relaxed);
        count
    }

    /// The summary, such as `Found 12 neighbours of 3 puzzles` for the `noun` "neighbour".
    pub fn summary(self, noun: &str, tally: &Tally) -> Summary {
        let (found, read) = (self.found.into_inner(), human::counted(tally.puzzles, "puzzle"));
        let headline = format!("Found {} of {read}", human::counted(found, noun));
        Summary::from(headline).stat("found", found)
    }
}

/// Writes the row of one new puzzle. Its extra columns are the new puzzle and its number of clues.
pub fn write_found(source: Row, puzzle: GridRef, out: &mut OutputBuffer) {
    let answer = Value::from(puzzle);
    let extra = &[answer, Value::Count(puzzle.clue_count() as u64)];
    out.row(Row { verdict: Some(Verdict::Unique), answer, extra, ..source });
}

pub fn give_up(source: Row, error: CollectError, out: &mut OutputBuffer) {
    out.page.fault(source.file.unwrap_or_default(), source.line, Verdict::GaveUp, error);
    out.row(source.judged(Verdict::GaveUp, None));
}

//! The puzzles to time.

use crate::grid::{Either, Puzzles};
use crate::printable::printable;
use crate::random::Rng;
use crate::read::bytes::Source;
use crate::read::{Batch, ReadOptions, Reader};
use crate::{Grid, Puzzle, Transform};
use anyhow::{Result, anyhow, ensure};

/// Of a larger file only this many puzzles are timed, since all must fit in memory.
const MOST_PUZZLES: usize = 1_000_000;

const BUILT_IN: [(&str, &str); 4] = [
    ("easy", include_str!("../../../../datasets/easy.txt")),
    ("minimal", include_str!("../../../../datasets/minimal.txt")),
    ("hard", include_str!("../../../../datasets/hard.txt")),
    ("tough", include_str!("../../../../datasets/tough.txt")),
];

pub type Timed = Either<Vec<Puzzle>, Vec<Grid>>;

pub struct Set {
    pub name: String,
    /// Never empty.
    pub puzzles: Timed,
}

impl Set {
    pub fn built_in() -> Result<Vec<Set>> {
        let parse = |(name, text): (&str, &str)| {
            Ok(Set {
                name: name.to_owned(),
                puzzles: Either::Classic(text.lines().map(str::parse).collect::<Result<_, _>>()?),
            })
        };
        BUILT_IN.into_iter().map(parse).collect()
    }

    /// A damaged record is an error here: a figure for part of a file would mislead.
    pub fn read(source: &Source, options: &ReadOptions) -> Result<Set> {
        let (mut reader, mut batch) = (Reader::open(source, options)?, Batch::default());
        let (name, mut puzzles, mut grids) = (source.name(), Vec::new(), Vec::new());
        let mut most = MOST_PUZZLES;
        while puzzles.len() + grids.len() < most
            && reader.read(&mut batch, most - puzzles.len() - grids.len())?
        {
            for record in batch.records() {
                record.any().map_err(|damage| {
                    anyhow!("{}:{}: {damage}", printable(&name), record.line())
                })?;
            }
            puzzles.extend(batch.puzzles());
            grids.extend_from_slice(batch.grids());
            most = in_as_much_memory(MOST_PUZZLES, &grids);
        }
        puzzles.truncate(most);
        grids.truncate(most);
        ensure!(puzzles.len() + grids.len() > 0, "{}: no puzzles to time", printable(&name));
        Ok(Set {
            name,
            puzzles: if grids.is_empty() { Either::Classic(puzzles) } else { Either::Other(grids) },
        })
    }

    /// Random equivalents of the puzzles in random order, as many of each, `at_least` in all; or
    /// fewer, if they are large.
    pub fn shuffled(&self, seed: u64, at_least: usize) -> Timed {
        self.puzzles.as_ref().map(
            |it| {
                copies(it, seed, at_least, |puzzle, index| {
                    Transform::random(seed, index).apply(puzzle)
                })
            },
            |it| {
                copies(it, seed, in_as_much_memory(at_least, it), |grid, index| {
                    grid.shuffled(seed, index)
                })
            },
        )
    }
}

impl Timed {
    pub fn all(&self) -> Puzzles<'_> {
        self.as_ref().map(Vec::as_slice, Vec::as_slice)
    }
}

fn copies<P>(puzzles: &[P], seed: u64, at_least: usize, disguise: impl Fn(&P, u64) -> P) -> Vec<P> {
    let count = at_least.next_multiple_of(puzzles.len()) as u64;
    let mut copies: Vec<P> =
        puzzles.iter().cycle().zip(0..count).map(|(it, index)| disguise(it, index)).collect();
    Rng::new(seed, count).shuffle(&mut copies);
    copies
}

/// How many of such grids take the room of so many classic `puzzles`.
fn in_as_much_memory(puzzles: usize, grids: &[Grid]) -> usize {
    let bytes = |grid: &Grid| grid.values().len() + grid.pencilmarks().map_or(0, size_of_val);
    puzzles * 81 / grids.first().map_or(0, bytes).max(81)
}

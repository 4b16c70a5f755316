//! The puzzles to time.

use crate::format::printable;
use crate::format::read::{Batch, ReadOptions, Reader};
use crate::input::Source;
use crate::random::Rng;
use crate::{Puzzle, Transform};
use anyhow::{Result, anyhow, ensure};

/// Of a larger file only this many puzzles are timed, since all must fit in memory.
const MOST_PUZZLES: usize = 1_000_000;

const BUILT_IN: [(&str, &str); 4] = [
    ("easy", include_str!("../../../../datasets/easy.txt")),
    ("minimal", include_str!("../../../../datasets/minimal.txt")),
    ("hard", include_str!("../../../../datasets/hard.txt")),
    ("tough", include_str!("../../../../datasets/tough.txt")),
];

pub struct Set {
    pub name: String,
    /// Never empty.
    pub puzzles: Vec<Puzzle>,
}

impl Set {
    pub fn built_in() -> Result<Vec<Set>> {
        let parse = |(name, text): (&str, &str)| {
            Ok(Set {
                name: name.to_owned(),
                puzzles: text.lines().map(str::parse).collect::<Result<_, _>>()?,
            })
        };
        BUILT_IN.into_iter().map(parse).collect()
    }

    /// A damaged record is an error here: a figure for part of a file would mislead.
    pub fn read(source: &Source, options: &ReadOptions) -> Result<Set> {
        let (mut reader, mut batch) = (Reader::open(source, options)?, Batch::default());
        let (name, mut puzzles) = (source.name(), Vec::new());
        while puzzles.len() < MOST_PUZZLES
            && reader.read(&mut batch, MOST_PUZZLES - puzzles.len())?
        {
            for record in batch.records() {
                let damaged = |damage| anyhow!("{}:{}: {damage}", printable(&name), record.line());
                puzzles.push(*record.puzzle().map_err(damaged)?);
            }
        }
        puzzles.truncate(MOST_PUZZLES);
        ensure!(!puzzles.is_empty(), "{}: no puzzles to time", printable(&name));
        Ok(Set { name, puzzles })
    }

    /// Random equivalents of the puzzles in random order, as many of each, `at_least` in all.
    pub fn shuffled(&self, seed: u64, at_least: usize) -> Vec<Puzzle> {
        let count = at_least.next_multiple_of(self.puzzles.len()) as u64;
        let disguise = |(puzzle, index)| Transform::random(seed, index).apply(puzzle);
        let mut puzzles: Vec<Puzzle> =
            self.puzzles.iter().cycle().zip(0..count).map(disguise).collect();
        Rng::new(seed, count).shuffle(&mut puzzles);
        puzzles
    }
}

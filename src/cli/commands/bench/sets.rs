//! The puzzles to time.

use crate::Puzzle;
use crate::grid::{Digits, GridSlice, Grids, Notation};
use crate::printable::printable;
use crate::random::Rng;
use crate::read::bytes::Source;
use crate::read::{Batch, ReadOptions, Reader};
use crate::symmetry::Disguise;
use anyhow::{Result, anyhow};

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
    pub puzzles: Grids,
}

impl Set {
    pub fn built_in() -> Result<Vec<Set>> {
        let parse = |(name, text): (&str, &str)| {
            let puzzles: Vec<Puzzle> = text.lines().map(str::parse).collect::<Result<_, _>>()?;
            Ok(Set { name: name.to_owned(), puzzles: GridSlice::from(&puzzles[..]).to_grids() })
        };
        BUILT_IN.into_iter().map(parse).collect()
    }

    /// A damaged record is an error here: a figure for part of a file would mislead.
    pub fn read(source: &Source, options: &ReadOptions) -> Result<Set> {
        let (mut reader, mut batch) = (Reader::open(source, options)?, Batch::default());
        let (name, mut puzzles, mut room) = (source.name(), None, MOST_PUZZLES);
        while room > 0 && reader.read(&mut batch, room)? {
            let puzzles = puzzles.get_or_insert_with(|| {
                room = in_as_much_memory(MOST_PUZZLES, batch.notation());
                Grids::new(batch.notation())
            });
            for record in batch.records().take(room) {
                let refusal = |damage| anyhow!("{}:{}: {damage}", printable(&name), record.line());
                puzzles.push(record.view().map_err(refusal)?);
                room -= 1;
            }
        }
        let puzzles = puzzles.ok_or_else(|| anyhow!("{}: no puzzles to time", printable(&name)))?;
        Ok(Set { name, puzzles })
    }

    /// Random equivalents of the puzzles in random order, as many of each, `at_least` in all; or
    /// fewer, if they are large.
    pub fn shuffled(&self, seed: u64, at_least: usize) -> Grids {
        let (puzzles, notation) = (self.puzzles.all(), self.puzzles.all().notation());
        let count = in_as_much_memory(at_least, notation).next_multiple_of(puzzles.len());
        let (mut order, mut copies) = (Vec::from_iter(0..count), Grids::new(notation));
        Rng::new(seed, count as u64).shuffle(&mut order);
        for index in order {
            let disguise = Disguise::random(notation, seed, index as u64);
            copies.push(disguise.apply(puzzles.get(index % puzzles.len())).view());
        }
        copies
    }
}

/// How many grids in this notation take the room of so many classic `puzzles`.
fn in_as_much_memory(puzzles: usize, notation: Notation) -> usize {
    let pencilmarks = if notation.has_pencilmarks { size_of::<[Digits; 81]>() } else { 0 };
    puzzles * 81 / (notation.cells() + pencilmarks).max(81)
}

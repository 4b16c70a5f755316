//! The puzzles to time: sets, and shuffled copies of them.

use std::ops::Range;
use std::sync::OnceLock;

use anyhow::{Result, anyhow};
use xxhash_rust::xxh3::Xxh3;

use super::verdicts::true_verdicts;
use crate::cli::output;
use crate::grid::{Digits, GridSlice, Grids, Notation};
use crate::printable::printable;
use crate::random::Rng;
use crate::read::bytes::Source;
use crate::read::{Batch, ReadOptions, Reader};
use crate::symmetry::Disguise;
use crate::{Puzzle, Verdict};

/// Of a larger file only this many puzzles are timed, since all must fit in memory.
const MOST_PUZZLES: usize = 1_000_000;

const BUILT_IN: [(&str, &str); 4] = [
    ("easy", include_str!("../../../../datasets/easy.txt")),
    ("minimal", include_str!("../../../../datasets/minimal.txt")),
    ("hard", include_str!("../../../../datasets/hard.txt")),
    ("tough", include_str!("../../../../datasets/tough.txt")),
];

/// The puzzles of one file. There is at least one.
pub struct Set {
    pub name: String,
    puzzles: Grids,
    verdicts: OnceLock<Vec<Verdict>>,
}

/// What the solvers are given: the whole set again and again, each time in a new order and in new
/// disguises, so that no solver can be tuned to it. Copies are made as they are needed.
pub struct Copies<'a> {
    set: &'a Set,
    /// `None` if the set is to be timed once, as it stands.
    seed: Option<u64>,
    puzzles: Grids,
    /// For each copy, the index of its original in the set.
    originals: Vec<u32>,
}

/// Some consecutive copies of a set's puzzles.
pub struct Portion<'a> {
    pub set: &'a Set,
    /// Where they stand among all copies.
    pub range: Range<usize>,
    pub puzzles: GridSlice<'a>,
    /// For each puzzle, the index of its original in the set.
    pub originals: &'a [u32],
}

impl Set {
    pub fn new(name: String, puzzles: Grids) -> Set {
        Set { name, puzzles, verdicts: OnceLock::new() }
    }

    pub fn built_in() -> Result<Vec<Set>> {
        let parse = |(name, text): (&str, &str)| {
            let puzzles: Vec<Puzzle> = text.lines().map(str::parse).collect::<Result<_, _>>()?;
            Ok(Set::new(name.to_owned(), GridSlice::from(&puzzles[..]).to_grids()))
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
        // The reader would say that a count of the puzzles is wrong if it has not read them all.
        if room > 0 {
            reader.remarks().warnings.iter().for_each(output::say);
        }
        let puzzles = puzzles.ok_or_else(|| anyhow!("{}: no puzzles to time", printable(&name)))?;
        Ok(Set::new(name, puzzles))
    }

    pub fn puzzles(&self) -> GridSlice<'_> {
        self.puzzles.all()
    }

    /// Whether each puzzle has no solution, one or several. It is worked out when it is first needed.
    pub fn verdicts(&self) -> &[Verdict] {
        self.verdicts.get_or_init(|| true_verdicts(self.puzzles()))
    }

    /// A hash of the rules and the puzzles, whatever file they came in. Stored baselines are matched
    /// by it, so it must never change.
    pub fn hash(&self) -> String {
        let (rules, mut hasher) = (self.puzzles().notation().rules, Xxh3::new());
        let mut text = format!("{} {}\n", rules.shape, rules.variant).into_bytes();
        for puzzle in self.puzzles().iter() {
            puzzle.write_text(&mut text);
            hasher.update(&text);
            text.clear();
        }
        format!("{:016x}", hasher.digest())
    }
}

impl<'a> Copies<'a> {
    pub fn new(set: &'a Set, seed: Option<u64>) -> Copies<'a> {
        Copies { set, seed, puzzles: Grids::new(set.puzzles().notation()), originals: Vec::new() }
    }

    pub fn set_size(&self) -> usize {
        self.set.puzzles().len()
    }

    /// The fewest and the most copies that a pass may take, if so many classic puzzles would be
    /// `enough`. The most are a whole number of rounds of the set.
    pub fn pass_sizes(&self, enough: usize) -> (usize, usize) {
        let (size, notation) = (self.set_size(), self.set.puzzles().notation());
        match self.seed {
            Some(_) => (1, in_as_much_memory(enough, notation).next_multiple_of(size)),
            None => (size, size),
        }
    }

    pub fn portion(&mut self, range: Range<usize>) -> Portion<'_> {
        while self.originals.len() < range.end {
            self.add_round();
        }
        let (puzzles, originals) =
            (self.puzzles.all().slice(range.clone()), &self.originals[range.clone()]);
        Portion { set: self.set, range, puzzles, originals }
    }

    /// Adds one copy of each of the set's puzzles.
    fn add_round(&mut self) {
        let (puzzles, first) = (self.set.puzzles(), self.originals.len());
        self.originals.extend(0..puzzles.len() as u32);
        let Some(seed) = self.seed else { return self.puzzles = puzzles.to_grids() };
        Rng::new(!seed, first as u64).shuffle(&mut self.originals[first..]);
        for (index, &original) in self.originals.iter().enumerate().skip(first) {
            let disguise = Disguise::random(puzzles.notation(), seed, index as u64);
            self.puzzles.push(disguise.apply(puzzles.get(original as usize)).view());
        }
    }
}

/// How many grids in this notation take the room of so many classic `puzzles`.
fn in_as_much_memory(puzzles: usize, notation: Notation) -> usize {
    let pencilmarks = if notation.has_pencilmarks { size_of::<[Digits; 81]>() } else { 0 };
    puzzles * 81 / (notation.cells() + pencilmarks).max(81)
}

//! The figures of a report, under the names that its JSON has.

use std::collections::BTreeMap;
use std::fmt::{self, Display};

use serde::{Serialize, Serializer};

use crate::grid::{Shape, Verdict};
use crate::solver::logic::{RatingBand, Technique};

/// All that is known of a collection.
#[derive(Serialize)]
pub struct Report {
    pub(crate) parts: Vec<PartFigures>,
    /// There is an entry for every ordered pair of parts.
    pub(crate) overlap: Vec<Overlap>,
    pub(crate) warnings: Vec<Warning>,
    /// These sentences say which measures are left out, and why.
    pub(crate) notes: Vec<String>,
}

/// The figures of one part. A measure that is not defined for its grids is `None`.
#[derive(Serialize)]
pub struct PartFigures {
    pub name: String,
    pub records: u64,
    pub verdicts: Counts<Verdict>,
    pub duplicates: Duplicates,
    pub clues: Counts<usize>,
    pub symmetries: Counts<&'static str>,
    /// For each cell, the share of the puzzles that have a clue there.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub positions: Option<Vec<f64>>,
    /// The shape of the grid that the `positions` are in.
    #[serde(skip)]
    pub shape: Option<Shape>,
    /// The size of the sample, of which the next three figures are taken.
    pub sampled: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub minimal: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ratings: Option<Counts<RatingBand>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub techniques: Option<Counts<Hardest>>,
}

/// The records that repeat an earlier one of their part. Each is counted under the first heading
/// that applies.
#[derive(Serialize)]
pub struct Duplicates {
    pub exact: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub disguised: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub same_solution: Option<u64>,
}

impl Duplicates {
    /// How many records repeat an earlier puzzle, exactly or in disguise.
    pub fn copies(&self) -> u64 {
        self.exact + self.disguised.unwrap_or(0)
    }
}

/// How many records of one part are equivalent to some record of another.
#[derive(Serialize)]
pub struct Overlap {
    pub part: String,
    pub with: String,
    pub records: u64,
    /// The indices of `part` and `with`, since two parts may have the same name.
    #[serde(skip)]
    pub indices: (usize, usize),
}

/// The hardest technique that a puzzle needs.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Hardest {
    Known(Technique),
    /// The puzzle is in the top band, where rating stops.
    Beyond,
}

/// Something that is amiss, and the command that would mend it.
pub struct Warning {
    pub text: String,
    pub command: Option<String>,
}

/// How often each value occurs, in the order of the values.
pub struct Counts<T>(BTreeMap<T, u64>);

impl<T: Ord + Copy> Counts<T> {
    pub fn add(&mut self, value: T, count: u64) {
        *self.0.entry(value).or_default() += count;
    }

    pub fn merge(&mut self, other: &Counts<T>) {
        other.iter().for_each(|(value, count)| self.add(value, count));
    }

    pub fn get(&self, value: T) -> u64 {
        self.0.get(&value).copied().unwrap_or(0)
    }

    pub fn total(&self) -> u64 {
        self.0.values().sum()
    }

    pub fn iter(&self) -> impl Iterator<Item = (T, u64)> {
        self.0.iter().map(|(&value, &count)| (value, count))
    }

    /// The values that occur, each once.
    pub fn values(&self) -> impl DoubleEndedIterator<Item = T> {
        self.0.keys().copied()
    }

    /// The middle value, or the lower of the two in the middle.
    pub fn median(&self) -> Option<T> {
        let (total, mut so_far) = (self.total(), 0);
        self.iter().find_map(|(value, count)| {
            so_far += count;
            (2 * so_far >= total).then_some(value)
        })
    }
}

impl<T> Default for Counts<T> {
    fn default() -> Counts<T> {
        Counts(BTreeMap::new())
    }
}

impl<T: Display> Serialize for Counts<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(value, count)| (value.to_string(), count)))
    }
}

impl Report {
    /// The report as JSON.
    pub fn json(&self) -> String {
        serde_json::to_string_pretty(self).expect("every key is a string")
    }
}

impl Display for Hardest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Hardest::Known(technique) => f.write_str(technique.name()),
            Hardest::Beyond => write!(f, "Harder than {}", RatingBand::CEILING),
        }
    }
}

impl Serialize for Warning {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match &self.command {
            Some(command) => serializer.collect_str(&format_args!("{} {command}", self.text)),
            None => serializer.serialize_str(&self.text),
        }
    }
}

//! Tells what the keys of objects stand for.

use std::collections::{BTreeSet, HashMap};

use crate::format::read::ReadOptions;
use crate::format::read::names::{self, Claim};

/// How many keys are remembered, and how many characters of each.
const KEY_LIMIT: usize = 100;

/// What a key says about its value.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Meaning {
    Puzzle,
    Solution,
    /// Solvers give it to every record, also those without a solution.
    Verdict,
    /// The user asked for another key.
    Unwanted,
    #[default]
    Unknown,
}

pub(super) struct Keys {
    /// The key that the user chose.
    pub wanted: Option<String>,
    answers: bool,
    known: HashMap<String, Meaning>,
    pub has_met_wanted: bool,
}

impl Keys {
    pub fn new(options: &ReadOptions) -> Keys {
        Keys {
            wanted: options.column.clone(),
            answers: options.answers,
            known: HashMap::new(),
            has_met_wanted: false,
        }
    }

    /// Whether a record's solution is read in the place of its puzzle.
    pub fn seek_answers(&self) -> bool {
        self.answers && self.wanted.is_none()
    }

    pub fn claim(&self, key: &str) -> Claim {
        if self.seek_answers() { names::claim(key) } else { Claim::None }
    }

    pub fn shortened(key: &str) -> &str {
        &key[..key.char_indices().nth(KEY_LIMIT).map_or(key.len(), |(at, _)| at)]
    }

    pub fn meaning(&mut self, key: &str) -> Meaning {
        if let Some(&meaning) = self.known.get(key) {
            return meaning;
        }
        let meaning = match &self.wanted {
            Some(wanted) if names::is_same(key, wanted) => Meaning::Puzzle,
            Some(_) if self.answers => Meaning::Unwanted,
            _ if names::is_solution(key) => Meaning::Solution,
            Some(_) => Meaning::Unwanted,
            None if names::is_puzzle(key) => Meaning::Puzzle,
            None if key == "verdict" => Meaning::Verdict,
            None => Meaning::Unknown,
        };
        self.has_met_wanted |= meaning == Meaning::Puzzle;
        self.remember(key, meaning);
        meaning
    }

    /// The first keys of the input, in alphabetical order.
    pub fn met(&self) -> BTreeSet<&str> {
        self.known.keys().map(String::as_str).collect()
    }

    pub fn remember(&mut self, key: &str, meaning: Meaning) {
        if self.known.len() < KEY_LIMIT {
            self.known.insert(key.to_owned(), meaning);
        }
    }
}

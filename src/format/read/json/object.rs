//! An object is one record, a map of records, or a wrapper around some.

use super::keys::Meaning;
use super::value::{Entry, Place, Value};
use crate::format::read::error::Cause;
use crate::format::read::names::{self, Claim};
use crate::format::read::{Damage, cells, damage};

#[derive(Default)]
pub(super) struct Object {
    /// The key whose value comes next.
    pub key: String,
    pub meaning: Meaning,
    pub claim: Claim,
    /// The grid under a puzzle's key, or else what stands there in its place.
    puzzle: Option<(String, Entry)>,
    rival: Option<String>,
    solution: Option<Entry>,
    /// The first few values under the keys of solutions and predictions.
    offers: Vec<Offer>,
    has_verdict: bool,
    /// Grids under other keys, with those keys, and the records of inner values, with none.
    pub entries: Vec<(Option<String>, Entry)>,
    /// Its entries have been delivered, so it can't be one record.
    pub is_map: bool,
    is_under_puzzle_key: bool,
    is_of_answers: bool,
    has_dropped_a_list: bool,
}

/// No record has a use for more.
const MOST_OFFERS: usize = 16;

struct Offer {
    key: String,
    claim: Claim,
    entry: Entry,
}

impl Object {
    pub fn new(is_under_puzzle_key: bool, is_of_answers: bool) -> Object {
        Object { is_under_puzzle_key, is_of_answers, ..Object::default() }
    }

    /// Whether it has a puzzle of its own, which makes any other grid in it a mere remark.
    pub fn has_puzzle(&self) -> bool {
        self.puzzle.as_ref().is_some_and(|(_, entry)| !entry.is_gap)
    }

    pub fn push(&mut self, value: Value, line: u64) {
        match (self.meaning, value) {
            (Meaning::Verdict, _) => self.has_verdict = true,
            (Meaning::Solution, value) => self.push_solution(value, line),
            (_, value) if self.claim != Claim::None && !matches!(value, Value::Records(_)) => {
                self.push_solution(value, line)
            }
            (Meaning::Unwanted, Value::Grid(grid)) if grid.is_full() => {
                _ = self.solution.get_or_insert(grid)
            }
            (_, Value::Records(entries)) if !entries.is_empty() => {
                self.entries.extend(entries.into_iter().map(|entry| (None, entry)));
            }
            (Meaning::Puzzle, Value::Grid(grid)) => self.push_puzzle(grid),
            (Meaning::Puzzle, value) if self.puzzle.is_none() => {
                self.push_puzzle(value.as_gap(line))
            }
            (Meaning::Unknown, Value::Grid(grid)) => {
                self.entries.push((Some(self.key.clone()), grid))
            }
            // A hole in a map from row numbers to puzzles.
            (Meaning::Unknown, value @ Value::Scalar(_))
                if is_index(&self.key) && self.expects_grid(&value) =>
            {
                self.entries.push((Some(self.key.clone()), value.as_gap(line)));
            }
            _ => {}
        }
    }

    /// Gives up its entries, unless they are mere remarks. From then on it is a map.
    pub fn take_entries(&mut self, has_records_inside: bool) -> Vec<Entry> {
        let entries = std::mem::take(&mut self.entries);
        if self.has_puzzle() {
            self.has_dropped_a_list |= entries.len() > 1;
            return Vec::new();
        }
        self.is_map |= has_records_inside || !entries.is_empty();
        entries.into_iter().map(|(_, entry)| entry).collect()
    }

    fn expects_grid(&self, instead: &Value) -> bool {
        let is_cell = matches!(instead, Value::Scalar(text) if text.len() == 1);
        self.is_map || !self.entries.is_empty() || self.is_under_puzzle_key && !is_cell
    }

    /// Whether a list of grids in it will not be read.
    pub fn ignores_a_list(&self) -> bool {
        let listed = self.entries.iter().filter(|(key, _)| key.is_none());
        self.has_dropped_a_list || self.has_puzzle() && listed.count() > 1
    }

    fn push_puzzle(&mut self, grid: Entry) {
        match self.puzzle.take().filter(|(_, earlier)| !earlier.is_gap) {
            None => self.puzzle = Some((self.key.clone(), grid)),
            Some((_, earlier)) if earlier.is_full() && !grid.is_full() => {
                self.solution.get_or_insert(earlier);
                self.puzzle = Some((self.key.clone(), grid));
            }
            Some((key, earlier)) => {
                if grid.is_full() {
                    self.solution.get_or_insert(grid);
                } else if grid.puzzle != earlier.puzzle {
                    self.rival = Some(self.key.clone());
                }
                self.puzzle = Some((key, earlier));
            }
        }
    }

    fn push_solution(&mut self, value: Value, line: u64) {
        let solution = match value {
            Value::Grid(grid) => Some(grid),
            Value::Records(mut entries) if entries.len() == 1 => entries.pop(),
            Value::Records(entries) => {
                self.has_dropped_a_list |= !entries.is_empty();
                None
            }
            value => Some(value.as_gap(line)),
        };
        self.has_verdict = true;
        if let Some(entry) = solution.clone().filter(|_| self.is_of_answers)
            && self.offers.len() < MOST_OFFERS
        {
            self.offers.push(Offer { key: self.key.clone(), claim: self.claim, entry });
        }
        match solution {
            Some(grid) if !grid.is_gap => self.solution = Some(grid),
            Some(other) if self.is_damaged_solution(&other) => {
                _ = self.solution.get_or_insert(other)
            }
            _ => {}
        }
    }

    /// Whether `entry`, which is nothing like a grid, was still meant for the puzzle's solution.
    fn is_damaged_solution(&self, entry: &Entry) -> bool {
        let is_stand_in = !entry.typed.is_empty() && damage::is_stand_in(&entry.typed);
        entry.puzzle != Err(Damage::Missing) && !is_stand_in && names::is_one_solution(&self.key)
    }

    /// Makes the prediction the solution. Once a record has had one, which `best` remembers, the
    /// truth never stands in for it.
    pub fn choose_answer(
        &mut self,
        place: Place,
        line: u64,
        best: &mut Claim,
    ) -> Result<(), Cause> {
        let is_wrapper = !self.has_puzzle() && self.entries.iter().any(|(key, _)| key.is_none());
        let has_grid = self.has_puzzle() || self.solution.is_some();
        if self.is_map || is_wrapper || !has_grid && place != Place::InList {
            return Ok(());
        }
        *best = self.offers.iter().map(|offer| offer.claim).fold(*best, Claim::max);
        if let [first, second, ..] = self.answer_keys(*best)[..] {
            return Err(Cause::two_answers(first, second));
        }
        if *best != Claim::None {
            let offer = self.offers.iter().find(|offer| offer.claim == *best);
            let answer = offer.map_or(Err(Damage::Missing), |offer| offer.entry.puzzle);
            self.solution = Some(Entry::new(answer, line));
            self.entries.clear();
        }
        Ok(())
    }

    /// The keys whose values could be the answer, if it takes this claim to be one.
    fn answer_keys(&self, claim: Claim) -> Vec<&str> {
        let offers = self.offers.iter().filter(|offer| offer.claim == claim);
        let offers = offers.filter(|offer| claim != Claim::None || !offer.entry.is_gap);
        let own = self.puzzle.as_ref().map(|(_, entry)| entry.puzzle);
        let may_answer = |entry: &Entry| match (entry.puzzle, own) {
            _ if entry.is_full() => true,
            (Ok(grid), Some(Ok(puzzle))) => cells::may_answer(&grid, &puzzle),
            _ => self.has_puzzle(),
        };
        let grids = self.entries.iter().filter(|(_, it)| claim == Claim::None && may_answer(it));
        let unnamed = grids.filter_map(|(key, _)| key.as_deref()).filter(|key| !is_index(key));
        offers.map(|offer| &*offer.key).chain(unnamed).collect()
    }

    /// The records of the object, and the key of its puzzle if only the content showed that.
    pub fn close(self, place: Place, answers: bool) -> Result<(Vec<Entry>, Option<String>), Cause> {
        if let (Some((key, _)), Some(rival)) = (&self.puzzle, &self.rival) {
            return Err(Cause::TwoKeys(key.clone(), rival.clone()));
        }
        let lone_answer = || self.solution.clone().filter(|_| answers && self.entries.is_empty());
        let (key, puzzle) = match self.named_puzzle().or_else(lone_answer) {
            Some(puzzle) => (None, puzzle),
            None => match self.unnamed_puzzle(place)? {
                Some(keyed) => keyed.clone(),
                None => {
                    return Ok((self.entries.into_iter().map(|(_, entry)| entry).collect(), None));
                }
            },
        };
        let key = key.filter(|_| puzzle.puzzle.is_ok() && !puzzle.is_full());
        Ok((vec![self.complete(puzzle, answers)], key))
    }

    /// The one entry that is the puzzle by its content, unless the entries are several records.
    fn unnamed_puzzle(&self, place: Place) -> Result<Option<&(Option<String>, Entry)>, Cause> {
        let is_field = |key: &Option<String>| key.as_ref().is_some_and(|key| !is_index(key));
        let mut open = self.entries.iter().filter(|(_, entry)| !entry.is_full());
        match (&self.entries[..], open.next(), open.next()) {
            _ if self.is_map => Ok(None),
            ([inner @ (None, _)], ..) => Ok(Some(inner)),
            (entries, ..) if !entries.iter().all(|(key, _)| is_field(key)) => Ok(None),
            (_, Some(only), None) => Ok(Some(only)),
            _ if place != Place::InList => Ok(None),
            (_, Some((Some(first), _)), Some((Some(second), _))) => {
                Err(Cause::TwoKeys(first.clone(), second.clone()))
            }
            (all_full, ..) => Ok(all_full.first()),
        }
    }

    /// What stands under a puzzle's key: a grid, or anything if only a solution stands beside it.
    fn named_puzzle(&self) -> Option<Entry> {
        let has_open = self.entries.iter().any(|(key, entry)| key.is_none() || !entry.is_full());
        let has_solution = self.solution.is_some() || !self.entries.is_empty();
        let (_, puzzle) = self.puzzle.as_ref()?;
        let is_record = !puzzle.is_gap || has_solution && !has_open && !self.is_map;
        is_record.then(|| Entry { is_gap: false, ..puzzle.clone() })
    }

    /// `puzzle` with the object's solution. An answer that should have one and hasn't is missing.
    fn complete(&self, puzzle: Entry, answers: bool) -> Entry {
        let unnamed = self.entries.iter().filter(|(key, _)| key.is_some()).map(|(_, entry)| entry);
        let mut others = unnamed.filter(|entry| entry.puzzle != puzzle.puzzle);
        let full = others.clone().find(|entry| entry.is_full());
        let likely = full.or_else(|| others.find(|entry| entry.is_faulty_solution()));
        let missing =
            (answers && self.has_verdict).then(|| Entry::new(Err(Damage::Missing), puzzle.line));
        let grid = self.solution.as_ref().filter(|entry| !entry.is_gap).or(likely);
        puzzle.solved_by(grid.or(self.solution.as_ref()).or(missing.as_ref()))
    }
}

fn is_index(key: &str) -> bool {
    key.parse::<u64>().is_ok()
}

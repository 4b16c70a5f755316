//! Follows the open arrays and objects, and passes each complete value to the one around it.
//!
//! Records wait in their container, which may yet turn out to be one record itself. Once it has
//! too many for that they are delivered, so a document of any size needs little memory.

use json_event_parser::JsonEvent;

use super::array::Array;
use super::keys::{Keys, Meaning};
use super::object::Object;
use super::value::{Entry, Place, Value};
use crate::format::read::error::{Cause, Fault};
use crate::format::read::line::Line;
use crate::format::read::names::Claim;
use crate::format::read::sink::Sink;
use crate::format::read::{Damage, PREAMBLE_LIMIT, ReadOptions};

/// A container with this many records is a collection.
const COLLECTION: usize = 256;

pub(super) struct Tree {
    /// Each with the line on which it starts.
    open: Vec<(Container, u64)>,
    /// The values at the top that had no record, while no value has had one.
    gaps: Vec<Entry>,
    keys: Keys,
    answers: bool,
    /// The strongest claim to be the answer that a key of any record has had.
    claim: Claim,
    has_text: bool,
}

enum Container {
    Array(Array),
    Object(Box<Object>),
}

impl Container {
    /// Whether the grids in its current value are solutions or remarks rather than records.
    fn hides_its_inside(&self) -> bool {
        matches!(self, Container::Object(o) if o.has_puzzle() || o.meaning == Meaning::Solution)
    }
}

impl Tree {
    pub fn new(options: &ReadOptions) -> Tree {
        let (keys, answers) = (Keys::new(options), options.answers);
        Tree {
            open: Vec::new(),
            gaps: Vec::new(),
            keys,
            answers,
            claim: Claim::None,
            has_text: false,
        }
    }

    pub fn is_at_top(&self) -> bool {
        self.open.is_empty()
    }

    pub fn is_of_answers(&self) -> bool {
        self.answers
    }

    pub fn take(&mut self, event: JsonEvent, line: u64, sink: &mut Sink) -> Result<(), Fault> {
        self.has_text |= !matches!(event, JsonEvent::StartArray | JsonEvent::EndArray);
        match event {
            JsonEvent::StartArray => self.open.push((Container::Array(Array::default()), line)),
            JsonEvent::StartObject => {
                let object = Object::new(self.is_under(Meaning::Puzzle, 0), self.answers);
                self.open.push((Container::Object(Box::new(object)), line));
            }
            JsonEvent::ObjectKey(key) => self.take_key(&key),
            JsonEvent::EndArray | JsonEvent::EndObject => self.close(line, sink)?,
            JsonEvent::String(text) | JsonEvent::Number(text) => {
                self.pass_up(Value::of_text(&text, line), line, sink)?;
            }
            JsonEvent::Boolean(value) => {
                self.pass_up(Value::Scalar(if value { "true" } else { "false" }), line, sink)?;
            }
            JsonEvent::Null => self.pass_up(Value::Scalar(""), line, sink)?,
        }
        Ok(())
    }

    /// Takes a line that is not JSON.
    pub fn take_broken(&mut self, line: &Line, sink: &mut Sink) -> Result<(), Fault> {
        self.has_text = true;
        let entry = Entry { is_gap: true, ..Entry::new(Err(Damage::Json), line.number) };
        self.deliver(vec![entry], line.number, sink)
    }

    pub fn finish(&self, sink: &Sink) -> Result<(), Fault> {
        match &self.keys.wanted {
            _ if !self.has_text => Ok(()),
            Some(wanted) if sink.count() == 0 || !self.keys.has_met_wanted => {
                Err(Cause::no_such_column(wanted, self.keys.met()).into())
            }
            _ if sink.count() > 0 => Ok(()),
            _ => Err(Cause::NoPuzzle.into()),
        }
    }

    fn take_key(&mut self, key: &str) {
        let key = Keys::shortened(key);
        let meaning = match self.keys.meaning(key) {
            Meaning::Unwanted if self.is_under(Meaning::Puzzle, 1) => Meaning::Unknown,
            meaning => meaning,
        };
        if let Some((Container::Object(object), _)) = self.open.last_mut() {
            key.clone_into(&mut object.key);
            (object.meaning, object.claim) = (meaning, self.keys.claim(key));
        }
    }

    /// Whether an open object, not counting the innermost `skipped` containers, is at such a key.
    fn is_under(&self, meaning: Meaning, skipped: usize) -> bool {
        let mut outer = self.open.iter().rev().skip(skipped);
        outer
            .any(|(container, _)| matches!(container, Container::Object(o) if o.meaning == meaning))
    }

    fn close(&mut self, end: u64, sink: &mut Sink) -> Result<(), Fault> {
        let Some((container, line)) = self.open.pop() else { return Ok(()) };
        let place = match self.open.last() {
            Some((Container::Object(_), _)) => Place::UnderKey,
            None if sink.count() == 0 => Place::First,
            _ => Place::InList,
        };
        let (value, was_delivered) = match container {
            Container::Array(array) => {
                let has_records = array.has_records();
                (array.close(place, line), has_records)
            }
            Container::Object(object) => {
                let is_line = place == Place::First && line == end;
                let (is_map, place) = (object.is_map, if is_line { Place::InList } else { place });
                (Value::Records(self.close_object(*object, place, line, sink)?), is_map)
            }
        };
        match value {
            Value::Records(entries)
                if was_delivered && entries.iter().all(|entry| entry.is_gap) =>
            {
                self.emit(entries, self.open.len(), sink);
                Ok(())
            }
            value => self.pass_up(value, line, sink),
        }
    }

    fn close_object(
        &mut self,
        mut object: Object,
        place: Place,
        line: u64,
        sink: &mut Sink,
    ) -> Result<Vec<Entry>, Fault> {
        if object.ignores_a_list() {
            warn_of_ignored_list(line, sink);
        }
        let answers = self.keys.seek_answers();
        if answers {
            object.choose_answer(place, line, &mut self.claim).map_err(|cause| cause.at(line))?;
        }
        let (entries, key) = object.close(place, answers).map_err(|cause| cause.at(line))?;
        // The next element may have lost its puzzle, and only the key tells then.
        if let Some(key) = key.filter(|_| place == Place::InList) {
            self.keys.remember(&key, Meaning::Puzzle);
        }
        Ok(entries)
    }

    fn pass_up(&mut self, value: Value, line: u64, sink: &mut Sink) -> Result<(), Fault> {
        let value = if self.is_wanted(&value) { value } else { Value::Records(Vec::new()) };
        let waiting = match self.open.last_mut() {
            None => return self.deliver(entries_of(value, line), line, sink),
            Some((Container::Array(array), _)) => {
                let has_overflowed = array.has_overflowed();
                array.push(value, line);
                if has_overflowed && array.has_records() {
                    return Err(Cause::LongPreamble.at(line));
                }
                if array.has_records() { array.entries.len() } else { 0 }
            }
            Some((Container::Object(object), _)) => {
                object.push(value, line);
                object.entries.len()
            }
        };
        if waiting >= COLLECTION {
            self.flush_all(true, sink);
        }
        Ok(())
    }

    /// With a key to look for, a grid in a list counts only if the list is under that key.
    fn is_wanted(&self, value: &Value) -> bool {
        let is_in_object = matches!(self.open.last(), Some((Container::Object(_), _)));
        let is_listed_grid = matches!(value, Value::Grid(_)) && !is_in_object;
        self.keys.wanted.is_none() || !is_listed_grid || self.is_under(Meaning::Puzzle, 0)
    }

    /// Delivers the records before a syntax error.
    pub fn flush(&mut self, sink: &mut Sink) {
        self.flush_all(false, sink);
    }

    /// Delivers the records that wait in open containers, in order.
    fn flush_all(&mut self, is_collection: bool, sink: &mut Sink) {
        for depth in 0..self.open.len() {
            let has_records_inside = is_collection && !self.is_hidden_below(depth);
            let entries = match &mut self.open[depth].0 {
                Container::Array(array) => array.take_entries(has_records_inside),
                Container::Object(object) => object.take_entries(has_records_inside),
            };
            self.emit(entries, depth, sink);
        }
    }

    fn is_hidden_below(&self, depth: usize) -> bool {
        self.open[depth..].iter().any(|(container, _)| container.hides_its_inside())
    }

    /// Makes records of `entries`, unless one of the outermost `depth` containers hides them.
    fn emit(&mut self, entries: Vec<Entry>, depth: usize, sink: &mut Sink) {
        let is_hidden =
            self.open[..depth].iter().any(|(container, _)| container.hides_its_inside());
        let Some(first) = entries.first() else { return };
        if is_hidden {
            warn_of_ignored_list(self.open.first().map_or(first.line, |&(_, line)| line), sink);
        } else {
            for entry in self.gaps.drain(..).chain(entries) {
                sink.push(entry.into_found(self.keys.seek_answers()));
            }
        }
    }

    /// Takes the entries of a value at the top.
    fn deliver(&mut self, entries: Vec<Entry>, line: u64, sink: &mut Sink) -> Result<(), Fault> {
        if sink.count() > 0 || self.answers || entries.iter().any(|entry| !entry.is_gap) {
            self.emit(entries, 0, sink);
        } else {
            self.gaps.extend(entries);
        }
        if self.gaps.len() < PREAMBLE_LIMIT { Ok(()) } else { Err(Cause::LongPreamble.at(line)) }
    }
}

fn entries_of(value: Value, line: u64) -> Vec<Entry> {
    match value {
        Value::Grid(entry) => vec![entry],
        Value::Records(entries) if !entries.is_empty() => entries,
        value => vec![value.as_gap(line)],
    }
}

fn warn_of_ignored_list(line: u64, sink: &mut Sink) {
    if sink.warnings.is_empty() {
        let warning = "a list of other grids beside the puzzles is ignored; --column KEY reads it";
        sink.warnings.push((line, warning.to_owned()));
    }
}

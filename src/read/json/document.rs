//! JSON documents of any size. A value that fits the limit of a record is searched whole; a larger
//! array or object is entered, and its members are taken one by one.

use jiter::Peek;

use super::guess::is_cut_short;
use super::rows::{Keys, MOST_DEPTH, Row, Walker, choose_keys, too_deep, unread_warning};
use super::value::{Json, parser};
use crate::executor::cancel::checkpoint;
use crate::read::batch::{Found, Spans};
use crate::read::bytes::Input;
use crate::read::error::{Cause, Refusal};
use crate::read::layout::LayoutKind;
use crate::read::lines::{RECORD_LIMIT, count_lines, decoded, range_in};
use crate::read::names;
use crate::read::options::ReadOptions;
use crate::read::piece::{Cutter, Parse, Parsed, parsed};

/// So many elements without a puzzle may come before the first with one, and keep their places.
const MOST_FILLERS: usize = 10_000;

pub(in crate::read) struct Document {
    input: Input,
    options: ReadOptions,
    buffer: Vec<u8>,
    /// What has been read of the buffer, and the line there.
    at: usize,
    line: u64,
    open: Vec<Container>,
    keys: Option<Keys>,
    rows: Vec<Parsed>,
    warning: Option<(u64, String)>,
    /// Why there is no record so far, if there has been anything.
    lack: Option<Cause>,
    has_records: bool,
    has_ended: bool,
}

/// An array or an object that has been entered.
#[derive(Default)]
struct Container {
    is_object: bool,
    /// Its members are rows.
    is_list: bool,
    is_ignored: bool,
    has_members: bool,
    /// One of its keys has named the puzzles, so the others are ignored.
    has_wanted_key: bool,
    has_records: bool,
    fillers: Vec<Parsed>,
}

impl Document {
    pub fn new(input: Input, options: &ReadOptions) -> Document {
        let (options, open) =
            (options.clone(), vec![Container { has_members: true, ..Container::default() }]);
        let (buffer, rows) = Default::default();
        Document {
            input,
            options,
            buffer,
            at: 0,
            line: 1,
            open,
            keys: None,
            rows,
            warning: None,
            lack: None,
            has_records: false,
            has_ended: false,
        }
    }

    /// Takes one value, or one end of a container. False at the end of the input.
    fn step(&mut self) -> Result<bool, Cause> {
        let Some(next) = self.next_byte()? else {
            return if self.open.len() > 1 {
                Err(Cause::Json("it is cut short".into()))
            } else {
                Ok(false)
            };
        };
        let depth = self.open.len();
        let container = &mut self.open[depth - 1];
        let is_object = container.is_object;
        if depth > 1 && next == if is_object { b'}' } else { b']' } {
            self.open.pop();
            self.pass(1);
            return Ok(true);
        } else if std::mem::replace(&mut container.has_members, true) && depth > 1 {
            self.expect(b',')?;
        }
        let key = if is_object { self.key()? } else { String::new() };
        self.next_byte()?;
        match self.value_length()? {
            Ok(length) => self.take_value(&key, length)?,
            Err(_) if matches!(self.buffer.get(self.at), Some(b'[' | b'{')) => self.enter(&key)?,
            Err(cause) => return Err(cause),
        }
        Ok(true)
    }

    fn key(&mut self) -> Result<String, Cause> {
        let is_string = self.next_byte()? == Some(b'"');
        let length = self.value_length()??;
        let key = Json(&decoded(&self.buffer[self.at..][..length])).typed().to_owned();
        self.pass(length);
        if is_string {
            self.expect(b':').map(|()| key)
        } else {
            Err(Cause::Json("key must be a string".into()))
        }
    }

    /// Whether the value under `key` is passed over, and whether its members are rows.
    fn regard(&self, key: &str) -> (bool, bool) {
        let walker = Walker { options: &self.options, keys: None, learns: false, unread: None };
        let start = || decoded(&self.buffer[self.at..self.buffer.len().min(self.at + 64)]);
        let container = self.open.last().expect("the top level is never left");
        let is_wanted = container.is_object && !container.is_list && walker.is_wanted(key);
        let is_other = !is_wanted
            && !container.is_list
            && (container.has_wanted_key && !walker.may_hold_more(key, Json(&start()))
                || names::is_solution(key));
        (container.is_ignored || is_other, is_wanted)
    }

    fn enter(&mut self, key: &str) -> Result<(), Cause> {
        let ((is_ignored, is_wanted), is_object) = (self.regard(key), self.buffer[self.at] == b'{');
        if is_ignored && names::is_solution(key) {
            self.warning.get_or_insert((self.line, unread_warning(key)));
        }
        self.open.last_mut().into_iter().for_each(|it| it.has_wanted_key |= is_wanted);
        self.open.push(Container {
            is_object,
            is_list: is_wanted || !is_object,
            is_ignored,
            ..Container::default()
        });
        self.pass(1);
        if self.open.len() > MOST_DEPTH { Err(too_deep()) } else { Ok(()) }
    }

    fn take_value(&mut self, key: &str, length: usize) -> Result<(), Cause> {
        let (text, (is_ignored, _)) =
            (decoded(&self.buffer[self.at..][..length]), self.regard(key));
        let (value, depth) = (Json(&text), self.open.len());
        let mut walker =
            Walker { options: &self.options, keys: self.keys.take(), learns: true, unread: None };
        let container = &mut self.open[depth - 1];
        let rows = match container.is_list {
            _ if is_ignored || text == "[]" && depth == 1 => Vec::new(),
            true => walker.walk_row(value, depth)?,
            false => walker
                .walk(value, false, depth)?
                .into_iter()
                .filter(|it| !(it.is_filler && value.is_leaf()))
                .collect(),
        };
        let (mut line, mut counted) = (self.line, 0);
        for row in &rows {
            let start = range_in(&text, row.field.0).start.max(counted);
            (line, counted) = (line + count_lines(&text.as_bytes()[counted..start]), start);
            container.fillers.push(found(
                row,
                line,
                self.options.keep_columns || self.options.notation.is_some(),
            ));
        }
        container.has_records |= rows.iter().any(|it| !it.is_filler);
        if container.has_records {
            self.rows.append(&mut container.fillers);
        }
        container.fillers.truncate(MOST_FILLERS);
        if let Some((key, address)) = &walker.unread {
            let line = self.line + count_lines(&text.as_bytes()[..address - text.as_ptr().addr()]);
            self.warning.get_or_insert((line, unread_warning(key)));
        }
        if !container.has_records && self.lack.is_none() && text != "[]" {
            self.lack = Some(lack_in(value, &self.options));
        }
        self.keys = walker.keys;
        self.pass(length);
        Ok(())
    }

    /// The length of the next value; or why it has none within the limit.
    fn value_length(&mut self) -> Result<Result<usize, Cause>, Cause> {
        loop {
            let rest = &self.buffer[self.at..];
            let (rest, is_long) =
                (&rest[..rest.len().min(RECORD_LIMIT)], rest.len() > RECORD_LIMIT);
            let mut parser = parser(rest);
            let is_number = parser.peek().is_ok_and(Peek::is_num);
            let outcome = match parser.next_skip() {
                Ok(()) if !is_number || parser.current_index() < rest.len() => {
                    return Ok(Ok(parser.current_index()));
                }
                Ok(()) => Ok(rest.len()),
                Err(error) if !is_cut_short(&error) && error.index + 10 < rest.len() => {
                    return Ok(Err(Cause::Json(error.error_type.to_string())));
                }
                Err(error) => Err(Cause::Json(error.error_type.to_string())),
            };
            if is_long {
                return Ok(Err(Cause::LongRecord));
            } else if !self.read_more()? {
                return Ok(outcome);
            }
        }
    }

    fn expect(&mut self, byte: u8) -> Result<(), Cause> {
        if self.next_byte()? != Some(byte) {
            return Err(Cause::Json(format!("expected `{}`", char::from(byte))));
        }
        self.pass(1);
        Ok(())
    }

    /// Passes white space, and a byte order mark between documents.
    fn next_byte(&mut self) -> Result<Option<u8>, Cause> {
        loop {
            let is_space = |byte: &u8| {
                byte.is_ascii_whitespace()
                    || self.open.len() == 1 && "\u{feff}".as_bytes().contains(byte)
            };
            let rest = &self.buffer[self.at..];
            match rest.iter().position(|byte| !is_space(byte)) {
                Some(spaces) => {
                    self.pass(spaces);
                    return Ok(Some(self.buffer[self.at]));
                }
                None => self.pass(rest.len() - usize::from(rest.ends_with(b"\r"))),
            }
            if !self.read_more()? {
                return Ok(None);
            }
        }
    }

    fn pass(&mut self, length: usize) {
        self.line += count_lines(&self.buffer[self.at..][..length]);
        self.at += length;
    }

    /// Doubles what is unread, so that a long value is not parsed again too often.
    fn read_more(&mut self) -> Result<bool, Cause> {
        self.buffer.drain(..std::mem::take(&mut self.at));
        let most = self.buffer.len().max(1 << 16);
        Ok(self.input.read_into(&mut self.buffer, most)? > 0)
    }
}

impl Cutter for Document {
    fn cut(&mut self, most: usize) -> Result<Option<(usize, Parse)>, Refusal> {
        let mut ending = Ok(());
        // Between documents, a pipe may be waiting for its answers.
        while !self.has_ended
            && self.rows.len() < most
            && (self.rows.is_empty() || self.open.len() > 1)
        {
            checkpoint();
            let step = self.step();
            self.has_ended = !matches!(step, Ok(true));
            self.has_records |= !self.rows.is_empty();
            ending = match step {
                Ok(false) if !self.has_records => {
                    self.lack.take().map_or(Ok(()), |cause| Err(cause.into()))
                }
                step => step.map(drop).map_err(|cause| cause.at(self.line)),
            };
        }
        let (rows, warning) = (std::mem::take(&mut self.rows), self.warning.take());
        if rows.is_empty() && warning.is_none() {
            return ending.map(|()| None);
        }
        let (count, parse) = parsed(rows, ending);
        Ok(Some((
            count,
            Box::new(move |batch| {
                batch.notes.warning = warning;
                parse(batch)
            }),
        )))
    }

    fn position(&self) -> u64 {
        self.input.position()
    }
}

/// The text of a row becomes one line. Inside a string, JSON has no bare line ends.
fn found(row: &Row, line: u64, keeps_text: bool) -> Parsed {
    let (whole, solution) = (row.whole.0, row.solution.and_then(Json::stored_solution));
    let span = |part: Json| range_in(whole, part.typed());
    let spans = Spans {
        puzzle: span(row.field),
        solution: row.solution.map_or(0..0, span),
        ..Spans::default()
    };
    let text = if keeps_text { whole.replace(['\n', '\r'], " ") } else { String::new() };
    Parsed {
        found: Found { solution, spans, ..Found::new(line, row.puzzle) },
        text,
        field: row.field.typed().to_owned(),
    }
}

fn lack_in(value: Json, options: &ReadOptions) -> Cause {
    let rows = if value.is_array() {
        value.members().iter().take(1).map(|it| it.1).collect()
    } else {
        vec![value]
    };
    let cause =
        choose_keys(&rows, options).err().filter(|it| matches!(it, Cause::NoSuchColumn(..)));
    cause.unwrap_or(Cause::NoPuzzle(LayoutKind::JsonDocument.name()))
}

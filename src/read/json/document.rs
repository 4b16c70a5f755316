//! Reads JSON documents of any size. A value within the size limit of a record is searched as a
//! whole. A larger array or object is entered, and its members are read one by one.

use std::sync::Arc;

use super::beside::SiblingFields;
use super::guess::is_cut_short;
use super::lines::why_without_rows;
use super::rows::{MAX_DEPTH, Row, Walker, too_deep, unread_warning};
use super::value::{Json, value_length};
use crate::executor::cancel::checkpoint;
use crate::read::batch::Found;
use crate::read::bytes::Input;
use crate::read::error::{Cause, Refusal};
use crate::read::layout::{LayoutKind, Origin, Roles};
use crate::read::lines::{RECORD_LIMIT, count_lines, into_text, range_in, shown, text_of};
use crate::read::names;
use crate::read::piece::{Cut, Cutter, already_parsed};

/// How many elements without a puzzle may precede the first with one and still be kept as damaged
/// records.
const MAX_FILLERS: usize = 10_000;

pub struct Document {
    input: Input,
    origin: Arc<Origin>,
    buffer: Vec<u8>,
    /// The offset of the first unparsed byte in `buffer`.
    at: usize,
    /// The line number of that byte, from 1.
    line: u64,
    /// The containers that have been entered, from the outermost. The first stands for the top
    /// level.
    open: Vec<Container>,
    roles: Option<Roles>,
    /// The records that are ready for the next cut, each with its text.
    rows: Vec<(Found, String)>,
    warning: Option<(u64, String)>,
    /// The error to report if the input ends without any record. `None` until a value without
    /// records has been seen.
    no_records_cause: Option<Cause>,
    has_records: bool,
    has_ended: bool,
}

/// An array or an object that has been entered.
#[derive(Default)]
struct Container {
    is_object: bool,
    /// Whether each of its members is a record.
    is_list: bool,
    is_ignored: bool,
    has_members: bool,
    /// Whether one of its keys has named the puzzles, so that the others are ignored.
    has_wanted_key: bool,
    has_records: bool,
    /// Rows that are held back until the container turns out to have a puzzle.
    fillers: Vec<(Found, String)>,
    /// The key that it stands under.
    key: String,
    /// Its members so far that have no records.
    beside: SiblingFields,
}

impl Document {
    pub fn new(input: Input, origin: Arc<Origin>) -> Document {
        let open = vec![Container { has_members: true, ..Container::default() }];
        let (buffer, rows) = Default::default();
        Document {
            input,
            origin,
            buffer,
            at: 0,
            line: 1,
            open,
            roles: None,
            rows,
            warning: None,
            no_records_cause: None,
            has_records: false,
            has_ended: false,
        }
    }

    /// Reads one value, or enters or leaves one container. Returns false at the end of the input.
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
            self.leave()?;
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

    /// Whether records are ready and no container is open.
    fn has_finished_document(&self) -> bool {
        !self.rows.is_empty() && self.open.len() <= 1
    }

    fn key(&mut self) -> Result<String, Cause> {
        let is_string = self.next_byte()? == Some(b'"');
        let length = self.value_length()??;
        let key = Json(&text_of(&self.buffer[self.at..][..length])).typed().to_owned();
        walker(&self.origin, None).ensure_no_grid(&key)?;
        self.pass(length);
        if is_string {
            self.expect(b':').map(|()| key)
        } else {
            Err(Cause::Json("key must be a string".into()))
        }
    }

    /// Returns whether the next value, which stands under `key`, is to be ignored, and whether
    /// `key` names the list of puzzles.
    fn classify_member(&self, key: &str) -> (bool, bool) {
        let walker = walker(&self.origin, None);
        let start = || text_of(&self.buffer[self.at..self.buffer.len().min(self.at + 64)]);
        let container = self.open.last().expect("the top level is never left");
        let is_wanted = container.is_object && !container.is_list && walker.is_wanted(key);
        let is_beside_puzzles =
            || container.has_wanted_key && !walker.may_hold_more(key, Json(&start()));
        let is_other =
            !is_wanted && !container.is_list && (is_beside_puzzles() || names::is_solution(key));
        (container.is_ignored || is_other, is_wanted)
    }

    fn enter(&mut self, key: &str) -> Result<(), Cause> {
        let ((is_ignored, is_wanted), is_object) =
            (self.classify_member(key), self.buffer[self.at] == b'{');
        if is_ignored && names::is_solution(key) {
            if self.origin.options.needs_solutions() {
                return Err(Cause::UnpairedSolutions(shown(key)));
            }
            self.warning.get_or_insert((self.line, unread_warning(key)));
        }
        if let Some(outer) = self.open.last_mut() {
            outer.has_wanted_key |= is_wanted;
        }
        self.open.push(Container {
            is_object,
            is_list: is_wanted || !is_object,
            is_ignored,
            key: key.to_owned(),
            ..Container::default()
        });
        self.pass(1);
        if self.open.len() > MAX_DEPTH { Err(too_deep()) } else { Ok(()) }
    }

    /// Leaves the innermost container. Fails if it had no records and other fields are to be kept,
    /// since it is too large to be copied into each row.
    fn leave(&mut self) -> Result<(), Cause> {
        let inner = self.open.pop().expect("one has been entered");
        if !inner.has_records && self.origin.options.keep_columns {
            return Err(Cause::Unkept(shown(&inner.key)));
        }
        if let Some(outer) = self.open.last_mut() {
            outer.has_records |= inner.has_records;
        }
        self.pass(1);
        Ok(())
    }

    /// Reads the records in the next `length` bytes, which are one value under `key`.
    fn take_value(&mut self, key: &str, length: usize) -> Result<(), Cause> {
        let (text, stray_bytes) = into_text(self.buffer[self.at..][..length].to_vec());
        let (options, (is_ignored, _)) = (&self.origin.options, self.classify_member(key));
        if stray_bytes.is_some() && options.keep_columns {
            return Err(Cause::NotUnicode);
        }
        let (value, depth, notation) = (Json(&text), self.open.len(), self.origin.notation);
        let mut walker = walker(&self.origin, self.roles.take());
        let container = &mut self.open[depth - 1];
        let mut rows = match container.is_list {
            _ if is_ignored => walker.pass_over(key, value).map(|()| Vec::new())?,
            true => walker.walk_row(value, depth)?,
            false => walker.walk(value, false, depth)?,
        };
        rows.retain(|row| container.is_list || !(row.is_filler && value.is_leaf(notation)));
        if options.keep_columns && rows.is_empty() && container.is_object {
            // The earlier rows have already been passed on without this field.
            if container.has_records {
                return Err(Cause::Unkept(shown(key)));
            }
            container.beside.add(key, value)?;
        }
        container.has_records |= rows.iter().any(|row| !row.is_filler);
        for Row { whole, found, .. } in &mut rows {
            self.open
                .iter()
                .rev()
                .for_each(|outer| outer.beside.prepend_to(whole, &mut found.spans));
        }
        let container = &mut self.open[depth - 1];
        let (mut line, mut counted) = (self.line, 0);
        for Row { whole, found, place, .. } in rows {
            let start = range_in(&text, place).start.max(counted);
            (line, counted) = (line + count_lines(&text.as_bytes()[counted..start]), start);
            // A row's text is joined into one line. This changes no string, since JSON escapes the
            // line ends in those.
            let text =
                if options.keep_text { whole.replace(['\n', '\r'], " ") } else { String::new() };
            container.fillers.push((Found { line, ..found }, text));
        }
        if container.has_records {
            self.rows.append(&mut container.fillers);
        }
        container.fillers.truncate(MAX_FILLERS);
        self.warning = self.warning.take().or(walker.warning.map(|warning| (self.line, warning)));
        if !container.has_records && self.no_records_cause.is_none() && text != "[]" {
            let rows = if value.is_array() { value.elements() } else { vec![value] };
            let first = &rows[..rows.len().min(1)];
            self.no_records_cause =
                Some(why_without_rows(first, LayoutKind::JsonDocument, notation, options));
        }
        self.roles = walker.roles;
        self.pass(length);
        Ok(())
    }

    /// Returns the length of the next value, reading more input as needed. The inner error says
    /// that the value is invalid or longer than a record may be; the outer one, that reading
    /// failed.
    fn value_length(&mut self) -> Result<Result<usize, Cause>, Cause> {
        loop {
            let rest = &self.buffer[self.at..];
            let (rest, is_long) =
                (&rest[..rest.len().min(RECORD_LIMIT)], rest.len() > RECORD_LIMIT);
            // A number at the end of the buffer may continue in the bytes that are still unread.
            let outcome = match value_length(rest) {
                Ok(length) if length < rest.len() || !rest[length - 1].is_ascii_digit() => {
                    return Ok(Ok(length));
                }
                Ok(length) => Ok(length),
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

    /// Skips white space, and a byte order mark between documents. Returns the next byte without
    /// consuming it, or `None` at the end of the input.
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

    /// Reads more input, and returns whether there was any. The unparsed bytes may double, so that
    /// a long value is not parsed again too often.
    fn read_more(&mut self) -> Result<bool, Cause> {
        self.buffer.drain(..std::mem::take(&mut self.at));
        let most = self.buffer.len().max(1 << 16);
        Ok(self.input.read_into(&mut self.buffer, most)? > 0)
    }
}

impl Cutter for Document {
    fn cut(&mut self, most: usize) -> Result<Option<Cut>, Refusal> {
        let mut outcome = Ok(());
        // Records are returned at the end of each document, since the writer of a pipe may be
        // waiting for their answers.
        while !self.has_ended && self.rows.len() < most && !self.has_finished_document() {
            checkpoint();
            let step = self.step();
            self.has_ended = !matches!(step, Ok(true));
            self.has_records |= !self.rows.is_empty();
            outcome = match step {
                Ok(false) if !self.has_records => {
                    self.no_records_cause.take().map_or(Ok(()), |cause| Err(cause.into()))
                }
                step => step.map(drop).map_err(|cause| cause.at(self.line)),
            };
        }
        already_parsed(std::mem::take(&mut self.rows), self.warning.take(), outcome)
    }

    fn position(&self) -> u64 {
        self.input.position()
    }
}

fn walker(origin: &Origin, roles: Option<Roles>) -> Walker<'_> {
    Walker {
        notation: origin.notation,
        options: &origin.options,
        roles,
        learns_roles: true,
        warning: None,
    }
}

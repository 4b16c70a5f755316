//! A JSON value as it was typed. Its parts are parsed only when they are asked for.

use std::borrow::Cow;

use jiter::{Jiter, JiterError, Peek};

use super::regular;
use crate::grid::Puzzle;
use crate::read::cells::{self, Mark, Reading};
use crate::read::damage::{Damage, is_gridlike};
use crate::read::field::{self, Role};

/// The text of one valid value. `NaN` and `Infinity` are numbers, as Python writes them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Json<'a>(pub &'a str);

pub(super) fn parser(bytes: &[u8]) -> Jiter<'_> {
    Jiter::new(bytes).with_allow_inf_nan()
}

impl<'a> Json<'a> {
    /// Checks that `text` is one value, and shows `visit` the members of an object or an array.
    /// Their keys are as typed, and in an array empty.
    #[inline(always)]
    pub fn parse(
        text: &'a str,
        mut visit: impl FnMut(&'a str, Json<'a>),
    ) -> Result<Json<'a>, JiterError> {
        let mut parser = parser(text.as_bytes());
        let place = |key: &[u8]| {
            let start = key.as_ptr().addr() - text.as_ptr().addr();
            &text[start..start + key.len()]
        };
        // A parser has no state but its place, so a new one can take over after a regular array.
        let mut passed = 0;
        let mut member = |parser: &mut Jiter<'a>, key: &'a str, peek: Peek| {
            let start = passed + parser.current_index();
            let rest = &text.as_bytes()[start..];
            if peek == Peek::Array
                && let Some(length) = regular::length(rest)
            {
                (passed, *parser) = (start + length, self::parser(&rest[length..]));
            } else {
                parser.known_skip(peek)?;
            }
            visit(key, Json(&text[start..passed + parser.current_index()]));
            Ok::<(), JiterError>(())
        };
        match parser.peek()? {
            Peek::Object => {
                let mut next = parser.next_object_bytes()?.map(place);
                while let Some(key) = next {
                    let peek = parser.peek()?;
                    member(&mut parser, key, peek)?;
                    next = parser.next_key_bytes()?.map(place);
                }
            }
            Peek::Array => {
                let mut next = parser.known_array()?;
                while let Some(peek) = next {
                    member(&mut parser, "", peek)?;
                    next = parser.array_step()?;
                }
            }
            scalar => parser.known_skip(scalar)?,
        }
        parser.finish().map(|()| Json(text.trim_ascii()))
    }

    /// The members of an object with their keys, or of an array with their numbers from 1.
    pub fn members(self) -> Vec<(Cow<'a, str>, Json<'a>)> {
        let mut members = Vec::new();
        let _ = Json::parse(self.0, |key, value| {
            members.push((
                if self.is_array() {
                    (members.len() + 1).to_string().into()
                } else {
                    unescaped(key)
                },
                value,
            ));
        });
        members
    }

    pub fn elements(self) -> Vec<Json<'a>> {
        let mut elements = Vec::new();
        let _ = Json::parse(self.0, |_, value| elements.push(value));
        elements
    }

    pub fn get(self, path: &[String]) -> Option<Json<'a>> {
        path.iter().try_fold(self, |value, key| {
            Some(value.members().into_iter().rfind(|it| it.0 == *key)?.1)
        })
    }

    pub fn is_array(self) -> bool {
        self.0.starts_with('[')
    }

    pub fn is_object(self) -> bool {
        self.0.starts_with('{')
    }

    pub fn is_list_of_objects(self) -> bool {
        self.0.strip_prefix('[').is_some_and(|rest| rest.trim_ascii_start().starts_with('{'))
    }

    /// What stands between the quotes of a string; of any other value, all.
    pub fn typed(self) -> &'a str {
        self.0.strip_prefix('"').and_then(|it| it.strip_suffix('"')).unwrap_or(self.0)
    }

    /// What a string says; of any other value, all as typed.
    pub fn text(self) -> Cow<'a, str> {
        if self.0.starts_with('"') { unescaped(self.typed()) } else { self.0.into() }
    }

    /// Whether it is read as one grid rather than searched for grids: a string, a number, a
    /// chat, or an array of cells or of rows.
    pub fn is_leaf(self) -> bool {
        let is_4x4 = |it: &Json| it.0.len() == 18 && is_gridlike(it.typed());
        let is_cell =
            |it: &Json| !it.is_array() && !it.is_object() && it.0.len() < 26 && !is_4x4(it);
        let is_row = |it: &Json| {
            is_cell(it)
                || it.is_array()
                    && it.0.len() < 400
                    && it.elements().iter().all(is_cell)
                    && it.elements().len() <= 25
        };
        !self.is_object()
            && (!self.is_array()
                || plain_numbers(self.0).is_some()
                || self.elements().iter().all(is_row)
                || self.is_chat())
    }

    #[inline]
    pub(in crate::read) fn grid(self, role: Role) -> Reading {
        match self.0.as_bytes() {
            [b'"', inner @ .., b'"'] => cells::bare_grid(inner)
                .map_or_else(|| field::grid(&unescaped(self.typed()), role), Ok),
            [b'[', ..] if !role.is_answer() && self.is_chat() => self.prompt(role)?.grid(role),
            [b'[', ..] => plain_numbers(self.0).map_or_else(|| self.array_grid(role), Ok),
            b"null" | b"NaN" => Err(Damage::Missing),
            [b'{', ..] => self.grid_within(role),
            _ => field::grid(self.0, role),
        }
    }

    /// The solution that it is, unless it only says that there is none.
    #[inline]
    pub fn stored_solution(self) -> Option<Reading> {
        match self.0.as_bytes()[0] {
            b'"' => field::stored_solution(&unescaped(self.typed())),
            b'[' | b'{' => Some(self.grid(Role::Answer)).filter(|it| *it != Err(Damage::Missing)),
            _ => (self.0.len() > 26).then(|| self.grid(Role::Answer)),
        }
    }

    fn array_grid(self, role: Role) -> Reading {
        if let Role::Other(notation, is_answer) = role {
            return notation.likeness(self.0, is_answer);
        }
        let elements = self.elements();
        let row = |it: &Json| match it.is_array() {
            true => it.elements().into_iter().map(Json::mark).collect(),
            false if it.typed().contains([' ', ',']) => it
                .typed()
                .split(cells::is_filler)
                .filter(|it| !it.is_empty())
                .map(Mark::of)
                .collect(),
            false => it.typed().chars().map(Mark::of_char).collect(),
        };
        let is_row = |it: &Json| it.is_array() || it.0.starts_with('"') && it.typed().len() >= 4;
        if self.is_list_of_objects() || !self.is_leaf() {
            self.grid_within(role)
        } else if 2 * elements.iter().filter(|it| is_row(it)).count() <= elements.len() {
            cells::from_marks(&elements.into_iter().map(Json::mark).collect::<Vec<_>>())
        } else {
            let rows: Vec<Vec<Mark>> = elements.iter().map(row).collect();
            let letters = rows.iter().flatten().filter(|it| matches!(it, Mark::Other(_))).count();
            if 2 * letters > rows.iter().map(Vec::len).sum() {
                Err(Damage::Text)
            } else {
                cells::from_rows(&rows)
            }
        }
    }

    /// The grid somewhere in a list of messages, or in one: the last answer, or the last puzzle.
    fn grid_within(self, role: Role) -> Reading {
        let grids = self.elements().into_iter().map(|it| it.grid(role));
        let rank = |it: &Reading| {
            (
                it.is_ok(),
                it.is_ok() && cells::is_open(it) == (role == Role::Puzzle),
                it.is_err_and(Damage::is_of_a_grid),
            )
        };
        grids.max_by_key(rank).unwrap_or(Err(Damage::Missing))
    }

    fn mark(self) -> Mark {
        match self.0 {
            "null" | "\"\"" => Mark::Value(0),
            "true" | "false" => Mark::Fraction,
            _ => Mark::of(self.typed()),
        }
    }
}

/// The strings and the arrays of cells in `text`, which may be cut short.
pub(in crate::read) fn leaves(mut text: &str) -> Vec<Json<'_>> {
    let mut leaves = Vec::new();
    while let Some(start) = text.find(['"', '[']) {
        let (rest, mut parser) = (&text[start..], parser(&text.as_bytes()[start..]));
        let value = parser.next_skip().ok().map(|()| Json(&rest[..parser.current_index()]));
        let leaf = value.filter(|it| it.is_leaf());
        text = &rest[leaf.map_or(1, |it| it.0.len())..];
        leaves.extend(leaf);
    }
    leaves
}

fn unescaped(typed: &str) -> Cow<'_, str> {
    let decoded =
        typed.contains('\\').then(|| serde_json::from_str::<String>(&format!("\"{typed}\"")).ok());
    decoded.flatten().map_or(typed.into(), Cow::Owned)
}

/// Reads an array of 81 digits, or of nine arrays of nine.
fn plain_numbers(array: &str) -> Option<Puzzle> {
    if let Some(grid) = regular::grid(array.as_bytes()) {
        return Some(grid);
    }
    let (mut values, mut count, mut ends, mut commas) = ([0; 81], 0, 0, 0);
    for byte in array.bytes() {
        match byte {
            b'0'..=b'9' if count == commas => {
                (*values.get_mut(count)?, count) = (byte - b'0', count + 1)
            }
            b',' => commas += 1,
            b']' if count == 81 || count == 9 * (ends + 1) => ends += 1,
            b'[' if count % 9 == 0 => {}
            b' ' | b'\n' | b'\r' | b'\t' => {}
            _ => return None,
        }
    }
    (count == 81 && commas == 80 && matches!(ends, 1 | 10)).then(|| Puzzle::from_trusted(values))
}

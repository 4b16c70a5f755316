//! Reads the grid in one field of a table, whatever the format. The grid may stand alone, be a list
//! of cells or of rows, or lie somewhere in a prompt or a model's reply.

mod reply;

use std::borrow::Cow;

use super::cells::{self, Mark, Reading, is_full, is_meant, is_open};
use super::damage::{Damage, fewest_cells};
use super::find::find_grids;
use super::names;
use crate::grid::Notation;

/// What a format has in one field. Formats know nothing of Sudoku; only [`decode`] makes a grid.
#[derive(Clone, Debug)]
pub enum Value<'a> {
    Missing,
    Text(Cow<'a, str>),
    /// A number as it was typed. It may be one cell, but never a grid.
    Number(&'a str),
    /// A boolean.
    Flag,
    /// The numbers of an array and, for a binary format, the offset that was added to each when it
    /// was stored.
    Numbers(Vec<f64>, Option<u8>),
    List(Vec<Value<'a>>),
    /// The messages of a conversation with a model.
    Chat(Vec<(Speaker, Value<'a>)>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Speaker {
    User,
    Model,
    System,
}

/// What a field is read for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    /// The field's one grid with blanks is wanted, or else a full grid that stands alone.
    Puzzle,
    /// The field's last full grid is wanted, or else its last grid with blanks.
    Answer,
}

impl Speaker {
    /// Returns the speaker for a message's `role`. ShareGPT's files use `human` and `gpt`.
    pub fn of(role: &str) -> Option<Speaker> {
        match role {
            "user" | "human" => Some(Speaker::User),
            "assistant" | "model" | "gpt" => Some(Speaker::Model),
            "system" | "developer" | "tool" => Some(Speaker::System),
            _ => None,
        }
    }
}

impl Role {
    pub fn of(is_answer: bool) -> Role {
        if is_answer { Role::Answer } else { Role::Puzzle }
    }
}

/// The grid that `value` holds.
pub fn decode(value: &Value, notation: Notation, role: Role) -> Reading {
    match value {
        Value::Missing | Value::Number("NaN") => Err(Damage::Missing),
        Value::Number(_) | Value::Flag => Err(Damage::Number),
        Value::Text(text) => decode_text(text, notation, role),
        Value::Numbers(numbers, offset) => cells::from_numbers(numbers, *offset, notation),
        Value::List(items) => decode_list(items, notation, role),
        Value::Chat(messages) if role == Role::Puzzle => {
            decode(&messages[prompt_in(messages, notation)?].1, notation, role)
        }
        Value::Chat(messages) => match reply_in(messages, notation) {
            Some(index) => decode(&messages[index].1, notation, role),
            None => Err(Damage::Missing),
        },
    }
}

/// Returns the solution in `value`, readable or damaged. Returns `None` if the field is empty, or
/// holds a verdict such as `unsolvable` or a count of solutions.
pub fn stored_solution(value: &Value, notation: Notation) -> Option<Reading> {
    if matches!(value, Value::Text(text) if names::is_stand_in(text.trim())) {
        return None;
    }
    match (decode(value, notation.of_solutions(), Role::Answer), value) {
        // A number with a digit for each cell was meant as a grid, so it is a damaged solution.
        (number, Value::Number(digits))
            if digits.len() == notation.cells() && !digits.contains('.') =>
        {
            Some(number)
        }
        (Err(Damage::Missing | Damage::Number), _) => None,
        (solution, _) => Some(solution),
    }
}

/// As [`decode`], for a text.
pub fn decode_text(text: &str, notation: Notation, role: Role) -> Reading {
    if let Some(grid) = cells::bare_grid(text.as_bytes(), notation) {
        return Ok(grid);
    } else if role == Role::Answer
        && let Some(grid) = reply::last_full_grid(text, notation)
    {
        return Ok(grid);
    }
    let grids = grids_in_text(text, notation);
    let full = grids.iter().rfind(|grid| is_full(grid));
    let damaged = grids.iter().rfind(|grid| grid.is_err() && is_meant(grid));
    let mut open = grids.iter().filter(|grid| is_open(grid));
    let is_alone = grids.len() == 1 && !cells::has_letters(text, notation);
    let chosen = match (role, open.next_back()) {
        (Role::Puzzle, Some(last)) if open.any(|other| other != last) => {
            return Err(Damage::SeveralPuzzles);
        }
        (Role::Puzzle, last) => last.or(damaged).or(full.filter(|_| is_alone)),
        (Role::Answer, last) => full.or(last).or(damaged),
    };
    match chosen {
        Some(grid) => grid.clone(),
        None if full.is_some() => Err(Damage::Text),
        None => cells::word_grid(text.trim(), notation),
    }
}

/// Every grid in a field's text, readable or damaged.
pub fn grids_in_text(text: &str, notation: Notation) -> Vec<Reading> {
    let is_too_short = text.len() < fewest_cells(notation.shape());
    if is_too_short { Vec::new() } else { find_grids(&reply::without_tags(text), notation) }
}

/// Returns the index of the message that sets the puzzle. The user's messages come before the
/// system's, which may hold an example. The model's messages are attempts, and are ignored.
pub fn prompt_in(messages: &[(Speaker, Value)], notation: Notation) -> Result<usize, Damage> {
    for speaker in [Speaker::User, Speaker::System] {
        let own = (0..messages.len()).filter(|&index| messages[index].0 == speaker);
        let grids = Vec::from_iter(
            own.map(|index| (index, decode(&messages[index].1, notation, Role::Puzzle))),
        );
        let mut open = grids.iter().filter(|(_, grid)| is_open(grid));
        if let Some((index, first)) = open.next() {
            return if open.all(|(_, grid)| grid == first) {
                Ok(*index)
            } else {
                Err(Damage::SeveralPuzzles)
            };
        } else if let Some((index, _)) =
            grids.iter().find(|(_, grid)| grid.is_err() && is_meant(grid))
        {
            return Ok(*index);
        }
    }
    Err(Damage::Missing)
}

/// The index of the model's last message that has a grid, readable or damaged.
pub fn reply_in(messages: &[(Speaker, Value)], notation: Notation) -> Option<usize> {
    messages.iter().rposition(|(speaker, text)| {
        *speaker == Speaker::Model && is_meant(&decode(text, notation.of_solutions(), Role::Answer))
    })
}

/// If `value` is a chat, returns the model's last grid, which counts as the stored solution of the
/// user's puzzle.
pub fn reply_of(value: &Value, notation: Notation) -> Option<Reading> {
    let Value::Chat(messages) = value else { return None };
    stored_solution(&messages[reply_in(messages, notation)?].1, notation)
}

/// Reads a list as the cells of a grid or as its rows. If some item is too large for either,
/// returns the grid of the item that best fits `role`.
fn decode_list(items: &[Value], notation: Notation, role: Role) -> Reading {
    let Some(mut rows) =
        items.iter().map(|item| marks_of(item, notation)).collect::<Option<Vec<_>>>()
    else {
        let rank = |grid: &Reading| {
            (grid.is_ok(), grid.is_ok() && is_open(grid) == (role == Role::Puzzle), is_meant(grid))
        };
        let grids = items.iter().map(|item| decode(item, notation, role));
        return grids.max_by_key(rank).unwrap_or(Err(Damage::Missing));
    };
    let are_rows = 2 * rows.iter().filter(|row| row.len() != 1).count() > rows.len();
    if !are_rows {
        rows = vec![items.iter().map(|item| mark_of(item, notation)).collect()];
    }
    let is_odd = |mark: &&Mark| !mark.is_cell() && !matches!(mark, Mark::Number(0..=25));
    let marks = || rows.iter().flatten();
    match 2 * marks().filter(is_odd).count() > marks().count() {
        true => Err(Damage::Text),
        false if are_rows => cells::from_rows(&rows, notation),
        false => cells::from_marks(&rows[0], notation),
    }
}

/// The cells of an item that is one cell or one row; `None` if it is too large for that.
fn marks_of(item: &Value, notation: Notation) -> Option<Vec<Mark>> {
    let marks: Vec<Mark> = match item {
        Value::Text(text) if text.len() > 4 * notation.side() + 8 => return None,
        Value::Text(text) if text.len() < 4 || mark_of(item, notation).is_cell() => {
            vec![mark_of(item, notation)]
        }
        Value::Text(text) if text.contains([' ', ',']) => {
            let words = text.split(cells::is_filler).filter(|word| !word.is_empty());
            words.map(|word| Mark::of(word, notation)).collect()
        }
        Value::Text(text) => text.chars().map(|c| Mark::of_char(c, notation)).collect(),
        Value::Numbers(numbers, _) => {
            numbers.iter().map(|number| Mark::of(&number.to_string(), notation)).collect()
        }
        Value::List(cells)
            if cells.iter().all(|cell| !matches!(cell, Value::List(_) | Value::Numbers(..))) =>
        {
            cells.iter().map(|cell| mark_of(cell, notation)).collect()
        }
        Value::List(_) | Value::Chat(_) => return None,
        _ => vec![mark_of(item, notation)],
    };
    (marks.len() < fewest_cells(notation.shape())).then_some(marks)
}

fn mark_of(item: &Value, notation: Notation) -> Mark {
    match item {
        Value::Missing => Mark::Value(0),
        Value::Text(text) => Mark::of(text.trim(), notation),
        Value::Number(text) => Mark::of(text, notation),
        _ => Mark::Fraction,
    }
}

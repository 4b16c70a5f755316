//! The grid in one field of a table: bare, or somewhere in a prompt or a model's answer.

use super::cells::{self, Reading, is_full, is_open};
use super::damage::Damage;
use super::find::find_grids;
use super::notation::Notation;
use super::options::ReadOptions;
use super::{names, reply};

/// What a field is read for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Role {
    /// Its one grid with blanks, or else a full one that stands alone.
    Puzzle,
    /// Its last full grid, or else its last with blanks.
    Answer,
    /// The likeness of a grid in another notation; of an answer, if the flag is set.
    Other(Notation, bool),
}

impl Role {
    pub fn of(options: &ReadOptions, is_answer: bool) -> Role {
        match options.notation {
            Some(notation) => Role::Other(notation, is_answer),
            None if is_answer => Role::Answer,
            None => Role::Puzzle,
        }
    }

    pub fn is_answer(self) -> bool {
        matches!(self, Role::Answer | Role::Other(_, true))
    }
}

/// The grid that `field` holds.
#[inline]
pub(super) fn grid(field: &str, role: Role) -> Reading {
    cells::bare_grid(field.as_bytes()).map_or_else(|| search(field, role), Ok)
}

/// The solution in `field`, unless that only says that there is none.
pub(super) fn stored_solution(field: &str) -> Option<Reading> {
    (!names::is_stand_in(field.trim())).then(|| grid(field, Role::Answer))
}

/// The puzzle in `text`: 81 cells or nine rows, alone or among other words.
pub fn puzzle_in(text: &str) -> Reading {
    grid(text, Role::Puzzle)
}

/// The answer in `text`: its last full grid.
pub fn answer_in(text: &str) -> Reading {
    grid(text, Role::Answer)
}

fn search(field: &str, role: Role) -> Reading {
    if let Role::Other(notation, is_answer) = role {
        return notation.likeness(field, is_answer);
    }
    // NumPy wraps a flat array wherever a line is full: `[5 3 0 ... 0\n 0 6 ...]`.
    if field.rfind('[') == Some(0) && field.ends_with(']') && field.contains('\n') {
        return search(&field.replace('\n', " "), role);
    }
    if role == Role::Answer
        && let Some(grid) = reply::last_full_grid(field)
    {
        return Ok(grid);
    }
    let grids = if field.len() < 26 { Vec::new() } else { find_grids(&reply::without_tags(field)) };
    let full = || grids.iter().rfind(|it| it.as_ref().is_ok_and(is_full));
    let damaged = || grids.iter().rfind(|it| it.is_err_and(Damage::is_of_a_grid));
    let is_alone = || {
        !field.contains(char::is_alphabetic)
            && field.matches(|c| matches!(c, '1'..='9')).count() == 81
    };
    let mut open = grids.iter().filter(|it| is_open(it));
    let chosen = match (role, open.next_back()) {
        (Role::Puzzle, Some(last)) if open.any(|it| it != last) => {
            return Err(Damage::SeveralPuzzles);
        }
        (Role::Puzzle, last) => last.or_else(damaged).or_else(|| full().filter(|_| is_alone())),
        (_, last) => full().or(last).or_else(damaged),
    };
    chosen.copied().unwrap_or_else(|| match cells::word_grid(field.trim()) {
        Ok(_) => Err(Damage::Missing),
        Err(_) if full().is_some() => Err(Damage::Text),
        damaged => damaged,
    })
}

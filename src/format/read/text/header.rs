//! Recognises the header of a table.

use super::fields::{Fields, Separator};
use super::shape::{Shape, Survey};
use crate::format::read::line::Line;
use crate::format::read::{cells, damage, names};

/// Whether `text` could be a header at all: it has nothing of a grid in it.
pub(super) fn is_possible(text: &str) -> bool {
    !Fields::new(text, Separator::Loose).iter().any(damage::is_fragment)
        && Survey::of(text, None).is_none()
}

/// Whether `text` is a header on its own evidence: several names, one of which means a grid.
pub(super) fn is_evident(text: &str) -> bool {
    text.contains(char::is_alphabetic)
        && Separator::candidates(text).filter(|&separator| separator != Separator::Loose).any(
            |separator| {
                let fields = Fields::new(text, separator);
                fields.iter().any(|name| names::is_puzzle(name) || names::is_solution(name))
                    && fields.iter().all(|name| name.is_empty() || is_name(name))
                    && fields.iter().filter(|name| !name.is_empty()).count() > 1
            },
        )
        && is_possible(text)
}

/// Whether `lines` are a table without rows: a header, with nothing but titles above it.
pub(super) fn is_all(lines: &[Line]) -> bool {
    let is_lone_name = |text: &str| {
        ["puzzle", "puzzles", "quizzes", "question", "solution"]
            .iter()
            .any(|name| names::is_same(text, name))
    };
    let is_header = |line: &Line| is_evident(&line.text) || is_lone_name(&line.text);
    let is_title = |line: &Line| line.is_blank() || is_name(&line.text) && is_possible(&line.text);
    lines.iter().position(is_header).is_some_and(|first| {
        lines[..first].iter().all(is_title)
            && lines[first..].iter().all(|line| line.is_blank() || is_header(line))
    })
}

/// The index of the line that heads a table of this shape, among the lines above its first
/// readable row. The others are titles if they come before it, and damaged rows if after.
pub(super) fn find(lines: &[Line], shape: &Shape) -> Option<usize> {
    let merits = lines.iter().map(|line| merit(&line.text, shape)).enumerate();
    let best = merits.filter_map(|(index, merit)| Some((merit?, std::cmp::Reverse(index)))).max();
    best.map(|(_, index)| index.0)
}

/// Whether `text` has the fields of `header`, and a grid in the puzzle's, which is not the first.
pub(super) fn heads(header: &str, text: &str, shape: &Shape) -> bool {
    let fields = Fields::new(text, shape.separator);
    let field = &text[fields.place(shape.puzzle.clone())];
    shape.separator != Separator::Loose
        && shape.puzzle.start > 0
        && fields.len() == Fields::new(header, shape.separator).len()
        && (damage::is_gridlike(field) || cells::is_spread(field))
}

/// Whether the line names a grid's column as such, and how many names it has.
fn merit(text: &str, shape: &Shape) -> Option<(bool, usize)> {
    let fields = Fields::new(text, shape.separator);
    let name = fields.get(shape.puzzle.start);
    let is_known = |name| names::is_puzzle(name) || names::is_solution(name);
    let is_strict = shape.separator != Separator::Loose;
    let has_known = fields.iter().any(is_known) && (is_strict || is_known(name));
    let is_table = is_strict || shape.puzzle.len() > 1;
    let fits = fields.len() == shape.width || has_known && is_strict && fields.len() > 1;
    let is_named = has_known || is_table && (is_name(name) || is_numbered(&fields));
    let name_count = fields.iter().filter(|name| is_name(name)).count();
    (fits && is_named && is_possible(text)).then_some((has_known, name_count))
}

fn is_name(field: &str) -> bool {
    (field.contains(char::is_alphabetic) || field == "#") && !damage::is_stand_in(field)
}

/// Like `,0,1`, which data frames write for columns that have no names.
fn is_numbered(fields: &Fields) -> bool {
    let numbers = fields.iter().skip_while(|field| field.is_empty());
    let first = usize::from(fields.len() >= 81 && numbers.clone().next() == Some("1"));
    numbers.clone().count() + 1 >= fields.len()
        && numbers.zip(first..).all(|(field, number)| field.parse() == Ok(number))
}

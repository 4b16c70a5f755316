//! Finds the answer in a model's reply, after removing the markup that would hide its grids.

use std::borrow::Cow;

use crate::grid::{Grid, Notation};
use crate::read::cells::{has_letters, is_full, value_of};
use crate::read::find::find_grids;

/// The end of a reply is searched first, since the answer usually follows much longer reasoning.
/// This is the length of that end, in bytes for each cell of a grid.
const TAIL_BYTES_PER_CELL: usize = 25;

/// What Markdown and LaTeX put among cells, and a line end that is still escaped, each with its
/// replacement.
const MARKUP: [(&str, &str); 7] = [
    ("**", ""),
    ("*", " "),
    ("$", "`"),
    (r"\hline", " "),
    (r"\textbf", ""),
    (r"\mathbf", ""),
    (r"\n", "\n"),
];

/// Returns the last grid without blanks in `reply`. Markup can be removed only in search of such a
/// grid, since in any other `*`, `-` or `.` could be a blank.
pub fn last_full_grid(reply: &str, notation: Notation) -> Option<Grid> {
    let last_in = |text: &str| {
        let plain =
            without_attached_prose(&without_markup(&without_tags(text), notation), notation);
        find_grids(&plain, notation).into_iter().rfind(is_full)?.ok()
    };
    if reply.len() < notation.cells() {
        return None;
    }
    let reasoning = &reply.as_bytes()
        [..reply.len().saturating_sub(TAIL_BYTES_PER_CELL * notation.cells().max(81))];
    memchr::memrchr(b'\n', reasoning)
        .and_then(|cut| last_in(&reply[cut..]))
        .or_else(|| last_in(reply))
}

/// Replaces each tag with a line end, since a tag may touch a row: `<answer>5 3 4`, `7 9<|end|>`.
pub fn without_tags(text: &str) -> Cow<'_, str> {
    let Some((first, rest)) = text.split_once('<') else { return text.into() };
    let is_name = |name: &str| {
        name.contains(char::is_alphabetic)
            && name.chars().all(|c| c.is_alphabetic() || "/|_".contains(c))
    };
    let parts = rest.split('<').flat_map(|part| match part.split_once('>') {
        Some((name, after)) if is_name(name) => ["\n", after],
        _ => ["<", part],
    });
    [first].into_iter().chain(parts).collect::<String>().into()
}

/// Removes bullets and [`MARKUP`], and replaces each line of prose with words that have no digits.
fn without_markup(text: &str, notation: Notation) -> String {
    let mut plain = String::with_capacity(text.len() + 1);
    for line in text.lines().map(str::trim).filter(|&line| line != r"\hline") {
        plain.push_str(match is_prose(line, notation) {
            true if line.ends_with('[') => "some prose [",
            true => "some prose",
            false => line.strip_prefix("- ").unwrap_or(line),
        });
        plain.push('\n');
    }
    MARKUP.iter().fold(plain, |text, (markup, replacement)| {
        if text.contains(markup) { text.replace(markup, replacement) } else { text }
    })
}

/// Whether `line` has words, and too few digits for a row. Right above a board, `so it is 1 2 3`
/// would pass for a damaged row. So would the `{c|c|c|c}` that opens a table in LaTeX, and the
/// `Column 1: 5 6 1 ...` with which a model checks its answer.
fn is_prose(line: &str, notation: Notation) -> bool {
    let digits = line.bytes().filter(|&byte| is_digit(byte, notation)).count();
    let opens_a_table = line.contains(r"\begin{") && !line.contains('&');
    let label = line.trim_start_matches(['-', '*', ' ']).get(..3).map(str::to_ascii_lowercase);
    let is_a_check = matches!(label.as_deref(), Some("col" | "box"));
    let is_sentence = has_letters(line, notation) && digits < notation.side();
    is_sentence || opens_a_table || is_a_check
}

fn is_digit(byte: u8, notation: Notation) -> bool {
    value_of(byte, notation).is_some_and(|value| value > 0 || byte == b'0')
}

/// Replaces with spaces what prose may attach to a grid: the full stop in `1 7 9.` or `9]]. Done`,
/// and the words of a script that is written without spaces, such as Chinese.
fn without_attached_prose(text: &str, notation: Notation) -> String {
    let bytes = text.as_bytes();
    let is_attached_prose = |at: usize, c: char| match c {
        '.' => {
            bytes[..at]
                .last()
                .is_some_and(|&last| is_digit(last, notation) || b"])}`".contains(&last))
                && bytes.get(at + 1).is_none_or(u8::is_ascii_whitespace)
        }
        _ => !c.is_ascii() && (c.is_alphabetic() || "。：，".contains(c)),
    };
    text.char_indices().map(|(at, c)| if is_attached_prose(at, c) { ' ' } else { c }).collect()
}

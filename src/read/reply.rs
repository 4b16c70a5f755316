//! A model's reply, without the markup that would hide its grids from the finder.

use std::borrow::Cow;

use super::cells::is_full;
use super::find::find_grids;
use crate::grid::Puzzle;

/// The answer usually lies within so many bytes of the end, after far more of reasoning.
const ENDING: usize = 2048;

/// What Markdown and LaTeX put among cells, a line end that is still escaped, and their stand-ins.
const MARKUP: [(&str, &str); 7] = [
    ("**", ""),
    ("*", " "),
    ("$", "`"),
    (r"\hline", " "),
    (r"\textbf", ""),
    (r"\mathbf", ""),
    (r"\n", "\n"),
];

/// The last grid with no blank. Only for such a grid is it certain that `*`, `-` or `.` is no cell.
pub(super) fn last_full_grid(reply: &str) -> Option<Puzzle> {
    let last_in = |text: &str| {
        let plain = without_stops(&without_markup(&without_tags(text)));
        find_grids(&plain).into_iter().flatten().rfind(is_full)
    };
    if reply.len() < 81 {
        return None;
    }
    let cut = memchr::memrchr(b'\n', &reply.as_bytes()[..reply.len().saturating_sub(ENDING)]);
    cut.and_then(|cut| last_in(&reply[cut..])).or_else(|| last_in(reply))
}

/// `text` with a line end for each tag, since one may touch a row: `<answer>5 3 4`, `7 9<|end|>`.
pub(super) fn without_tags(text: &str) -> Cow<'_, str> {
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

/// `text` without bullets, [`MARKUP`] and the digits in prose. Indented JSON, which has a cell to a
/// line, gets a row to a line.
fn without_markup(text: &str) -> String {
    let (mut plain, mut is_in_list) = (String::with_capacity(text.len() + 1), false);
    for line in text.lines().map(str::trim).filter(|&line| line != r"\hline") {
        is_in_list = match line.as_bytes() {
            [b'['] | [b'1'..=b'9', b','] => true,
            [b'1'..=b'9'] => is_in_list,
            _ => false,
        };
        plain.push_str(if is_prose(line) {
            "prose"
        } else {
            line.strip_prefix("- ").unwrap_or(line)
        });
        plain.push(if is_in_list { ' ' } else { '\n' });
    }
    MARKUP.iter().fold(plain, |text, (markup, stand_in)| {
        if text.contains(markup) { text.replace(markup, stand_in) } else { text }
    })
}

/// Whether `line` has words, and too few digits for a row. Right above a board, `so it is 1 2 3`
/// would pass for a damaged tenth row.
fn is_prose(line: &str) -> bool {
    line.contains(char::is_alphabetic) && line.bytes().filter(u8::is_ascii_digit).count() < 9
}

/// `text` with spaces for what prose may join to a grid: the stop in `1 7 9.` or `9]]. Done`, and
/// words of a script that has no spaces.
fn without_stops(text: &str) -> String {
    let bytes = text.as_bytes();
    let is_stop = |at: usize, c: char| match c {
        '.' => {
            matches!(bytes[..at].last(), Some(b'1'..=b'9' | b']' | b')' | b'}' | b'`'))
                && bytes.get(at + 1).is_none_or(u8::is_ascii_whitespace)
        }
        _ => !c.is_ascii() && (c.is_alphabetic() || "。：，".contains(c)),
    };
    text.char_indices().map(|(at, c)| if is_stop(at, c) { ' ' } else { c }).collect()
}

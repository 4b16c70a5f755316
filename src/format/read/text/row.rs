//! Recognises the lines of a drawn board: rows and rules.

use crate::format::read::cells::{self, Mark, is_box_drawing, is_cell};

/// The most bytes that a row may have, with its frame and its comment.
const ROW_LIMIT: usize = 1000;

/// How a board writes a blank.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Blank {
    EmptyField,
    /// As R does.
    Na,
    Character(char),
}

/// One row of a board, perhaps damaged.
#[derive(Debug)]
pub(super) struct Row {
    pub marks: Vec<Mark>,
    /// `None` if the row is full.
    pub blank: Option<Blank>,
}

impl Row {
    /// The row that `text` is, if it is close enough to one not to be a title.
    pub fn of(text: &str) -> Option<Row> {
        Row::plain(text).or_else(|| Row::drawn(text))
    }

    /// Nine digits and dots with nothing between them: the commonest row, and quick to tell.
    fn plain(text: &str) -> Option<Row> {
        let is_plain = text.len() == 9 && text.bytes().all(|b| b.is_ascii_digit() || b == b'.');
        is_plain.then(|| Row {
            marks: text.bytes().map(|byte| Mark::Value(byte.saturating_sub(b'0'))).collect(),
            blank: text.chars().find(|&c| is_blank(c)).map(Blank::Character),
        })
    }

    fn drawn(text: &str) -> Option<Row> {
        let text = cells::without_ellipses(Some(text).filter(|text| text.len() <= ROW_LIMIT)?);
        let text = without_variable(without_comment(&text));
        if !is_short(text) || is_label(text) || is_date_or_rating(text) {
            return None;
        }
        let row = Row::anyhow(text);
        let (count, values) = (row.marks.len(), row.marks.iter().filter(|m| m.is_value()).count());
        let is_numeric = !row.marks.iter().any(|mark| matches!(mark, Mark::Other(_)));
        let is_number = text.trim().trim_end_matches('.').parse::<u32>().is_ok();
        let is_row = match count {
            _ if is_rule(text) => count == 9 && values == 9 && is_spaced_blanks(text),
            9 => values >= 7 || is_numeric || has_a_letter_for_blanks(text),
            7..=11 => values + 1 >= count,
            4..=6 => values == count && !is_number,
            _ => cells::is_other_side(count) && is_numeric && cells::groups(text).count() > 1,
        };
        is_row.then_some(row)
    }

    /// `text` as a row, however little it looks like one.
    pub fn anyhow(text: &str) -> Row {
        let marks = cells::spread(text, 9);
        let is_float = |group: &&str| group.len() > 2 && cells::value(group).is_some();
        let written = cells::groups(text).filter(|group| !is_float(group));
        let character = written.flat_map(str::chars).find(|&c| c == '·' || is_blank(c));
        let word = || cells::writes_blanks_as_na(text).then_some(Blank::Na);
        let blank = character.map(Blank::Character).or_else(word).unwrap_or(Blank::EmptyField);
        Row { blank: marks.contains(&Mark::Value(0)).then_some(blank), marks }
    }

    /// How many cells `text` has, if it could be a row of a board of any size.
    pub fn side(text: &str) -> Option<usize> {
        let is_symbols =
            || text.chars().all(|c| c.is_ascii_alphanumeric() || is_cell(c) || cells::is_filler(c));
        let marks = (text.len() < 200 && !is_rule(text) && is_symbols())
            .then(|| cells::spread(text, 12))?;
        let values = marks.iter().filter(|mark| mark.is_value()).count();
        let top = |mark: &Mark| matches!(mark, Mark::Value(0..=4));
        let is_line_of_4x4 =
            marks.len() == 16 && cells::groups(text).count() == 1 && marks.iter().all(top);
        (2 * values >= marks.len() && values > 0 && !is_line_of_4x4).then_some(marks.len())
    }

    /// All blank in a way that could as well be a rule, or an empty row of a spreadsheet.
    pub fn is_hollow(&self) -> bool {
        matches!(self.blank, Some(Blank::EmptyField | Blank::Character('-' | '_' | '*')))
            && self.marks.iter().all(|&mark| mark == Mark::Value(0))
    }
}

/// Whether `text` is enough like the row `above` it to be a damaged row, and not a title.
pub(super) fn may_follow(text: &str, above: &str) -> bool {
    let separators = |text: &str| text.matches([',', ';', '\t']).count();
    let groups = cells::groups(text).count();
    let is_as_wide = text.chars().count() == above.chars().count() && groups != 2;
    let has_as_many_fields = separators(text) >= 8 && separators(text) == separators(above);
    let is_cells = cells::groups(text).all(|group| group.chars().all(is_cell));
    let is_possible = groups > 0 && text.len() <= ROW_LIMIT && !is_date_or_rating(text);
    is_possible && (is_as_wide || has_as_many_fields || is_cells)
}

/// Whether `text` is a drawn line, such as `------+------`.
pub(super) fn is_rule(text: &str) -> bool {
    let is_stroke = |c| matches!(c, '-' | '=' | '_' | '*' | '~' | '+' | '—' | '─' | '━' | '═');
    let is_part = |c: char| is_stroke(c) || is_box_drawing(c) || "|!:.'` \t".contains(c);
    text.chars().all(is_part) && text.contains(is_stroke)
}

/// Nine of the same blank. Dashes with nothing between them are always a rule.
fn is_spaced_blanks(text: &str) -> bool {
    let mut blanks = text.chars().filter(|&c| is_cell(c));
    let first = blanks.next();
    blanks.all(|blank| Some(blank) == first) && !text.contains("----")
}

fn is_blank(c: char) -> bool {
    is_cell(c) && !('1'..='9').contains(&c)
}

/// Too few cells for a whole grid, even with candidates in some.
fn is_short(text: &str) -> bool {
    let cells =
        |group: &str| cells::value(group).map_or_else(|| group.matches(is_cell).count(), |_| 1);
    text.len() < 64 || cells::groups(text).map(cells).sum::<usize>() < 64
}

/// Digits and one letter, set apart: a row with something like `o` for its blanks.
fn has_a_letter_for_blanks(text: &str) -> bool {
    let mut letters = cells::groups(text).filter(|group| cells::value(group).is_none());
    let first = letters.next().filter(|first| first.len() == 1);
    first.is_some_and(|first| letters.all(|it| it == first))
        && text.matches(char::is_numeric).count() >= 2
}

/// Whether `text` is two rows that have lost the line end between them.
pub(super) fn is_two_rows(text: &str) -> bool {
    let marks = cells::groups(text).flat_map(str::chars);
    let is_plain = text.chars().all(|c| c.is_ascii_digit() || c == '.' || cells::is_filler(c));
    is_plain && marks.count() == 18 && text.contains(|c| matches!(c, '1'..='9'))
}

/// A word and hardly a digit, like the title row of a spreadsheet.
fn is_label(text: &str) -> bool {
    let mut words = text.split(|c: char| !c.is_alphabetic() || is_cell(c));
    words.any(|word| word.len() >= 3) && text.matches(char::is_numeric).count() < 3
}

/// Drops the `board = ` or `np.array(` before a list of lists.
fn without_variable(text: &str) -> &str {
    let is_code = |&start: &usize| text[..start].trim_end().ends_with(['=', '(']);
    text.find("[[").filter(is_code).map_or(text, |start| &text[start..])
}

fn without_comment(text: &str) -> &str {
    [" #", " //"].into_iter().fold(text, |text, start| text.split(start).next().unwrap_or(text))
}

/// Like `2024-01-15`, `15.01.2024`, `12:30:45` or `1.2/1.2/1.2`.
pub(super) fn is_date_or_rating(text: &str) -> bool {
    let text = text.trim();
    let is_year =
        |part: &str| part.len() == 4 && (part.starts_with("19") || part.starts_with("20"));
    let is_day = |part: &str| part.len() == 2 && part.parse().is_ok_and(|day: u8| day <= 31);
    let is_date = text.len() == 10
        && matches!(text.split(['-', '.']).collect::<Vec<_>>()[..],
            [a, b, c] if is_day(b) && (is_year(a) && is_day(c) || is_day(a) && is_year(c)));
    let is_joint =
        |w: &[u8]| w[0].is_ascii_digit() && b"/:".contains(&w[1]) && w[2].is_ascii_digit();
    is_date || text.as_bytes().windows(3).any(is_joint)
}

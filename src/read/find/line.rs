//! What one line of free text is: a row of a board, a rule, a title, or a line with whole grids.

use super::words::{Sighting, grids_in_line, words};
use crate::grid::value_of;
use crate::read::cells::{self, Mark, is_box_drawing, is_filler};
use crate::read::damage::is_cell;
use crate::read::{lines, names};

#[derive(Debug)]
pub(in crate::read) enum Kind {
    Empty,
    /// `---+---+---`, or brackets alone.
    Rule,
    Comment,
    Text,
    Grids(Vec<Sighting>),
    /// Nine cells, written so plainly that their values are all there is to know.
    Row([u8; 9]),
    OddRow(Box<OddRow>),
}

/// Any other row.
#[derive(Debug)]
pub(in crate::read) struct OddRow {
    pub marks: Vec<Mark>,
    /// It is damaged, or else no row at all: `2024-01-15`.
    pub is_doubtful: bool,
}

/// The labels of the columns, as pandas writes them.
pub(super) const FROM_ZERO: [u8; 9] = [0, 1, 2, 3, 4, 5, 6, 7, 8];
pub(super) const FROM_ONE: [u8; 9] = [1, 2, 3, 4, 5, 6, 7, 8, 9];

const BARS: [char; 5] = ['|', '│', '║', '┃', '!'];

impl Kind {
    #[inline]
    pub fn of(line: &str, has_dashed_rows: bool) -> Kind {
        match plain_row(line.as_bytes()) {
            None if has_dashed_rows && line.trim_matches([' ', '|']) == "---|---|---" => {
                Kind::Row([0; 9])
            }
            Some(values) if values != FROM_ZERO => Kind::Row(values),
            _ if line.is_empty() => Kind::Empty,
            _ => Kind::of_odd(lines::without_bom(line), line),
        }
    }

    fn of_odd(line: &str, whole: &str) -> Kind {
        if lines::is_blank(line) {
            return Kind::Empty;
        } else if names::is_comment(line) {
            return Kind::Comment;
        }
        let grids = grids_in_line(whole);
        if !grids.is_empty() {
            return Kind::Grids(grids);
        }
        let line = cells::plain(line);
        let marks = if line.len() < 400 { row_marks(&line) } else { Vec::new() };
        let is_whole = marks.len() == 9 && marks.iter().all(|mark| mark.is_cell());
        if is_rule(&line) && (!is_whole || line.contains("---") && !line.contains("- -")) {
            return Kind::Rule;
        }
        OddRow::of(marks).map_or(Kind::Text, |row| Kind::OddRow(Box::new(row)))
    }

    pub fn is_gap(&self) -> bool {
        matches!(self, Kind::Empty | Kind::Rule)
    }

    pub fn is_row(&self) -> bool {
        matches!(self, Kind::Row(_) | Kind::OddRow(_))
    }

    pub fn is_doubtful(&self) -> bool {
        matches!(self, Kind::OddRow(row) if row.is_doubtful)
    }

    /// Whether it is a row of a spreadsheet with nothing in it: `,,,,,,,,`.
    pub fn is_empty_fields(&self) -> bool {
        matches!(self, Kind::OddRow(row) if row.marks.iter().all(|&mark| mark == Mark::Absent))
    }

    /// Whether it is a row with just these values.
    pub fn has(&self, values: [u8; 9]) -> bool {
        self.marks().into_iter().filter(|&mark| mark != Mark::Absent).eq(values.map(Mark::Value))
    }

    pub fn marks(&self) -> Vec<Mark> {
        match self {
            Kind::Row(values) => values.map(Mark::Value).into(),
            Kind::OddRow(row) => row.marks.clone(),
            _ => Vec::new(),
        }
    }
}

impl OddRow {
    fn of(marks: Vec<Mark>) -> Option<OddRow> {
        let count = |test: fn(&Mark) -> bool| marks.iter().filter(|mark| test(mark)).count();
        let (values, letters) =
            (count(|it| matches!(it, Mark::Value(_))), count(|it| matches!(it, Mark::Other(_))));
        let are_cells = marks.iter().all(|mark| mark.is_cell());
        // A tenth cell may be the row's number, or follow a separator at its end.
        let has_spare = marks.len() == 10 && are_cells;
        let is_labels =
            marks.iter().filter(|&&it| it != Mark::Absent).eq(&FROM_ZERO.map(Mark::Value));
        let is_nearly_sound =
            marks.len() == 9 && (are_cells || values > 0 && count(|it| !it.is_cell()) == 1);
        let is_doubtful = is_labels || !is_nearly_sound && !has_spare;
        let is_row = !is_doubtful
            || values > 0 && 2 * letters <= marks.len()
            || marks.len() == 9 && (values > 0 || letters == 9);
        is_row.then_some(OddRow { marks, is_doubtful })
    }
}

/// Nine cells in a row, in threes or one by one, with only spaces, bars or commas between them.
#[inline]
fn plain_row(line: &[u8]) -> Option<[u8; 9]> {
    if let Ok(bare) = <[u8; 9]>::try_from(line)
        && bare
            .iter()
            .fold(true, |all, &byte| all & ((byte.wrapping_sub(b'0') <= 9) | (byte == b'.')))
    {
        return Some(bare.map(|byte| byte.saturating_sub(b'0')));
    }
    let (mut values, mut count, mut starts, mut is_apart) = ([0; 9], 0, 0_u16, true);
    let mut separators = 0;
    for &byte in line {
        if matches!(byte, b' ' | b'|' | b',' | b'\t') {
            is_apart = true;
            separators += usize::from(byte != b' ');
        } else {
            *values.get_mut(count)? = value_of(byte).filter(|_| byte != b'-')?;
            starts |= u16::from(std::mem::take(&mut is_apart)) << count;
            count += 1;
        }
    }
    // With nine separators, one field is empty, and the first may be the row's number.
    let is_plain = count == 9
        && matches!(starts, 0b1 | 0b1001001 | 0b111111111)
        && matches!(separators, 0 | 2 | 4 | 8 | 10);
    is_plain.then_some(values)
}

fn is_rule(line: &str) -> bool {
    let is_ornament = |c| is_filler(c) || "-=_*~+.".contains(c);
    line.chars().all(is_ornament)
        && (!line.contains('.') || line.contains(['-', '=']) || line.matches('.').count() > 12)
}

/// The cells of a row, without its label.
fn row_marks(line: &str) -> Vec<Mark> {
    let line = without_remarks(line);
    if let Some(marks) = between_bars(line).or_else(|| sparse_fields(line)) {
        return marks;
    }
    let mut words: Vec<&str> = words(line).filter(|&word| word != "+").collect();
    if words.len() > 1 && is_label(words[0]) && cell_count(&words[1..]).is_multiple_of(9) {
        words.remove(0);
    }
    if words.len() > 1
        && is_label(words[words.len() - 1])
        && cell_count(&words[..words.len() - 1]) == 9
    {
        words.pop();
    }
    // Among single cells a longer word stays whole, lest `10` make up for a cell that is missing.
    match words[..] {
        [number, ..]
            if number.len() == 1
                && matches!(words.len(), 2 | 4)
                && cell_count(&words[1..]) == 9 =>
        {
            by_character(&words)
        }
        [number] if number.len() == 10 => {
            by_character(&words).into_iter().chain([Mark::Other(' ')]).collect()
        }
        _ if words.len() <= 4 && words.iter().all(|word| word.len() > 1) => by_character(&words),
        _ => words.into_iter().map(Mark::of).collect(),
    }
}

fn by_character(words: &[&str]) -> Vec<Mark> {
    words.iter().flat_map(|word| word.chars()).map(Mark::of_char).collect()
}

fn cell_count(words: &[&str]) -> usize {
    words.iter().map(|word| if Mark::of(word).is_cell() { 1 } else { word.chars().count() }).sum()
}

/// `line` without the code or the words around a row: `board = [[5, 3, ...],  # first`,
/// `Row 1: 5 3 ...`, `- [5, 3, ...]`.
fn without_remarks(line: &str) -> &str {
    let line = line.split_once(" #").or(line.split_once(" //")).map_or(line, |(row, _)| row);
    let listed = line.trim_start().strip_prefix("- ");
    let line = listed.filter(|row| row.starts_with(['[', '"', '\''])).unwrap_or(line);
    let has_words = |text: &&str| text.contains(|c: char| c.is_alphabetic() && !is_cell(c));
    let line = match line
        .rsplit_once(['[', '{'])
        .or(line.split_once(": ").filter(|(_, row)| row.contains(' ')))
    {
        Some((before, row)) if has_words(&before) && row.len() >= 17 => row,
        _ => line,
    };
    line.split_once([']', '}'])
        .filter(|(row, after)| {
            (has_words(after) || after.chars().all(is_filler)) && row.len() >= 17
        })
        .map_or(line, |(row, _)| row)
}

/// `A` to `J`, or `r1`.
fn is_label(word: &str) -> bool {
    matches!(word.as_bytes(), [b'A'..=b'J' | b'a'..=b'j'] | [b'r' | b'R', b'0'..=b'9'])
}

/// The cells of a drawn row whose blanks are spaces: `|   2 1 |   5   |     6 |`.
fn between_bars(line: &str) -> Option<Vec<Mark>> {
    let mut boxes: Vec<&str> = line.split(BARS).collect();
    if boxes.len() == 5 {
        boxes.pop();
        boxes.remove(0);
    }
    let &[left, middle, right] = &boxes[..] else { return None };
    let width = middle.len();
    let places = match width {
        3 => [0, 1, 2],
        5 => [0, 2, 4],
        7 => [1, 3, 5],
        9 => [1, 4, 7],
        _ => return None,
    };
    let mut marks = Vec::new();
    for text in
        [format!("{left:>width$}"), middle.to_owned(), format!("{:width$}", right.trim_end())]
    {
        let fits = |(at, byte): (usize, u8)| {
            byte == b' ' || places.contains(&at) && matches!(byte, b'1'..=b'9')
        };
        if !text.bytes().enumerate().all(fits) {
            return None;
        }
        marks.extend(places.map(|at| Mark::of(text[at..=at].trim())));
    }
    Some(marks)
}

/// The fields of a row whose blanks are empty ones: `5,3,,,7,,,,`.
fn sparse_fields(line: &str) -> Option<Vec<Mark>> {
    let separator =
        [';', '\t', ',', '|', '│'].into_iter().find(|&it| line.matches(it).count() >= 5)?;
    let is_bar = separator == '|' || is_box_drawing(separator);
    let framed = line.trim().strip_prefix(separator).and_then(|it| it.strip_suffix(separator));
    let fields = framed.filter(|_| is_bar).unwrap_or(line).split(separator);
    let mut fields: Vec<&str> = fields.map(|field| field.trim_matches(is_filler)).collect();
    if fields.len() == 10 && is_label(fields[0]) {
        fields.remove(0);
    }
    let marks: Vec<Mark> = fields.iter().map(|field| Mark::of(field)).collect();
    let has_other_blanks =
        marks[1..].contains(&Mark::Value(0)) || marks.len() != 10 && marks[0] == Mark::Value(0);
    let are_single = fields.iter().all(|field| !field.contains(' '));
    (fields.contains(&"") && are_single && !has_other_blanks).then_some(marks)
}

//! Classifies one line of free text: a row of a board, a rule, a title, or a line with whole grids.

use smallvec::SmallVec;

use super::words::{Sighting, grids_in_line, words};
use crate::grid::Notation;
use crate::read::cells::{self, Mark, has_letters, is_box_drawing, is_filler};
use crate::read::layout::BoardStyle;
use crate::read::{lines, names};

/// The cells of a row, and perhaps its number.
type Marks = SmallVec<[Mark; 10]>;

#[derive(Debug)]
pub enum Kind {
    Empty,
    /// A drawn line such as `---+---+---`, or a line of nothing but brackets.
    Rule,
    Comment,
    Text,
    /// A line with whole grids in it, readable or damaged.
    Grids(Vec<Sighting>),
    /// A row of a board. One that `is_doubtful` is either damaged or not a row at all, like the
    /// date `2024-01-15`.
    Row {
        marks: Marks,
        is_doubtful: bool,
    },
}

const BARS: [char; 5] = ['|', '│', '║', '┃', '!'];

impl Kind {
    #[inline]
    pub fn of(whole: &str, notation: Notation, style: BoardStyle) -> Kind {
        let (line, side) = (lines::without_bom(whole), notation.side());
        if let Some(marks) = plain_row(line.as_bytes(), notation) {
            return Kind::of_marks(marks, false, notation);
        } else if lines::is_blank(line) {
            return Kind::Empty;
        } else if names::is_comment(line) {
            return Kind::Comment;
        } else if style.has_dashed_rows && is_dashed_row(line, side) {
            return Kind::of_marks(Marks::from_elem(Mark::Value(0), side), false, notation);
        }
        let grids = grids_in_line(whole, notation);
        if !grids.is_empty() {
            return Kind::Grids(grids);
        }
        let line = cells::plain(line);
        let (marks, has_word) =
            if line.len() < 45 * side { row_marks(&line, notation) } else { Default::default() };
        let is_whole = marks.len() == side && marks.iter().all(|mark| mark.is_cell());
        if is_rule(&line, side) && (!is_whole || line.contains("---") && !line.contains("- -")) {
            return Kind::Rule;
        }
        Kind::of_marks(marks, has_word, notation)
    }

    /// Classifies a line as a row or as text, by how closely its `marks` resemble the cells of a
    /// row. `has_word` says that a word of prose is among them.
    fn of_marks(marks: Marks, has_word: bool, notation: Notation) -> Kind {
        let (side, length) = (notation.side(), marks.len());
        let count = |test: fn(&Mark) -> bool| marks.iter().filter(|mark| test(mark)).count();
        let odd = count(|mark| !mark.is_cell());
        let digits = count(|mark| mark.is_written() || matches!(mark, Mark::Number(0..=25)));
        let letters = count(|mark| matches!(mark, Mark::Other(_)));
        // One extra cell may be the row's label, or the empty field after a trailing separator.
        let has_spare =
            length == side + 1 && !has_word && marks[1..].iter().all(|mark| mark.is_cell());
        let is_sure = has_spare || length == side && (odd == 0 || odd == 1 && digits > 0);
        // In a 4x4 board, `0 1 2 3` is a common row. In a larger one, it heads a data frame.
        let is_heading = side > 4 && counts_from(&marks, 0, side);
        let is_damaged = match has_word {
            true => length.abs_diff(side) <= 1 && digits > letters,
            false => digits > 0 && 2 * letters < length || length == side,
        };
        if is_sure || is_damaged {
            Kind::Row { marks, is_doubtful: !is_sure || is_heading }
        } else {
            Kind::Text
        }
    }

    pub fn is_gap(&self) -> bool {
        matches!(self, Kind::Empty | Kind::Rule)
    }

    pub fn is_row(&self) -> bool {
        matches!(self, Kind::Row { .. })
    }

    pub fn is_sure_row(&self) -> bool {
        matches!(self, Kind::Row { is_doubtful: false, .. })
    }

    pub fn is_doubtful(&self) -> bool {
        matches!(self, Kind::Row { is_doubtful: true, .. })
    }

    /// Whether it is a row of a spreadsheet with nothing in it: `,,,,,,,,`.
    pub fn is_empty_fields(&self) -> bool {
        self.is_row() && self.marks().iter().all(|&mark| mark == Mark::Absent)
    }

    /// Whether the line could be the column numbers above a board: `1 2 3 4 5 6 7 8 9`.
    pub fn is_labels(&self, notation: Notation) -> bool {
        [0, 1].into_iter().any(|first| counts_from(self.marks(), first, notation.side()))
    }

    pub fn marks(&self) -> &[Mark] {
        if let Kind::Row { marks, .. } = self { marks } else { &[] }
    }
}

/// Whether the `marks`, ignoring empty fields, are `count` consecutive numbers from `first`.
fn counts_from(marks: &[Mark], first: u8, count: usize) -> bool {
    let numbers = (first..).take(count).map(Mark::Value);
    marks.iter().copied().filter(|&mark| mark != Mark::Absent).eq(numbers)
}

/// Reads a row in one of the common forms, which need no closer look: `53..7....`,
/// `53. | .7. | ...` or `5,3,0,0,7,0,0,0,0`. Only spaces, tabs, bars and commas may separate its
/// cells.
#[inline]
fn plain_row(line: &[u8], notation: Notation) -> Option<Marks> {
    let (side, mut marks) = (notation.side(), Marks::new());
    let (mut bars, mut commas, mut groups, mut is_apart) = (0, 0, 0, true);
    let mut is_by_boxes = true;
    for &byte in line {
        if matches!(byte, b' ' | b'|' | b',' | b'\t') {
            is_apart = true;
            bars += usize::from(byte == b'|');
            commas += usize::from(byte == b',' || byte == b'\t');
        } else if byte != b'-' && marks.len() < side {
            groups += usize::from(is_apart);
            is_by_boxes &= !is_apart || marks.len() % notation.shape().columns() == 0;
            is_apart = false;
            marks.push(Mark::Value(cells::value_of(byte, notation)?));
        } else {
            return None;
        }
    }
    // An extra separator means an empty field, and then the first field may be the row's number.
    let has_no_empty_field =
        (commas == 0 || commas + 1 == side) && bars != side && bars <= side + 1;
    let is_grouped = groups == side || is_by_boxes && !notation.has_pencilmarks;
    (marks.len() == side && has_no_empty_field && is_grouped).then_some(marks)
}

/// Whether `line` could be a row whose blanks are dashes: `---|---|---`.
fn is_dashed_row(line: &str, side: usize) -> bool {
    let dashes = line.trim_matches([' ', '|']);
    dashes.contains('|') && dashes.replace('|', "") == "-".repeat(side)
}

fn is_rule(line: &str, side: usize) -> bool {
    let is_ornament = |c| is_filler(c) || "-=_*~+.".contains(c);
    let may_be_blanks =
        line.contains('.') && !line.contains(['-', '=']) && line.matches('.').count() <= side + 3;
    line.chars().all(is_ornament) && !may_be_blanks
}

/// Returns the cells of a row without its label, and whether a word of prose is among them.
fn row_marks(line: &str, notation: Notation) -> (Marks, bool) {
    let (line, side, shape) =
        (without_surroundings(line, notation), notation.side(), notation.shape());
    if let Some(marks) = between_bars(line, notation).or_else(|| sparse_fields(line, notation)) {
        return (marks, false);
    }
    let mark = |word: &str| Mark::of(word, notation);
    let cell_count = |words: &[&str]| -> usize {
        words.iter().map(|word| if mark(word).is_cell() { 1 } else { word.chars().count() }).sum()
    };
    let words: Vec<&str> = words(line, notation).filter(|&word| word != "+").collect();
    let mut words = &words[..];
    if let [label, rest @ ..] = words
        && is_label(label, notation)
        && cell_count(rest) == side
    {
        words = rest;
    }
    if let [rest @ .., label] = words
        && is_label(label, notation)
        && cell_count(rest) == side
    {
        words = rest;
    }
    // A row written as one word, or as a word for each box, is not prose even if it has a wrong
    // letter in it.
    let is_row_shaped = [side, shape.columns()]
        .into_iter()
        .any(|width| words.len() * width == side && words.iter().all(|word| word.len() == width))
        && (words.len() == 1 || side > 9);
    let is_prose = |word: &&str| {
        let letters = word.chars().filter(|&c| lines::is_letter(c)).count();
        let is_cells = is_row_shaped || mark(word).is_cell();
        letters > 1
            && word.starts_with(lines::is_letter)
            && has_letters(word, notation)
            && !is_cells
    };
    let has_word = words.iter().any(is_prose);
    // Up to `most` words may be groups of cells, to be split into characters. Among single cells a
    // longer word is not split, or `10` could make up for a missing cell.
    let is_grouped = |words: &[&str], most: usize| {
        let fits = words.len() <= most && words.iter().all(|word| word.len() > 1);
        fits && !has_word && !notation.has_pencilmarks
    };
    let by_character = |words: &[&str]| -> Marks {
        words.iter().flat_map(|word| word.chars()).map(|c| Mark::of_char(c, notation)).collect()
    };
    let stacks = shape.rows().max(shape.columns());
    let marks = match words {
        [number, rest @ ..]
            if number.len() <= side.ilog10() as usize + 1
                && is_grouped(rest, stacks)
                && cell_count(rest) == side =>
        {
            [mark(number)].into_iter().chain(by_character(rest)).collect()
        }
        // A single word with a cell too many has no label. One more mark keeps its first cell from
        // being taken for one.
        [word] if word.len() == side + 1 && !has_word => {
            by_character(words).into_iter().chain([Mark::Other(' ')]).collect()
        }
        _ if is_grouped(words, stacks + 1) => by_character(words),
        _ => words.iter().map(|word| mark(word)).collect(),
    };
    (marks, has_word)
}

/// Strips the code, label or comment around a row, as in `board = [[5, 3, ...],  # first`,
/// `Row 1: 5 3 ...` and `- [5, 3, ...]`.
fn without_surroundings(line: &str, notation: Notation) -> &str {
    let line = line.split_once(" #").or(line.split_once(" //")).map_or(line, |(row, _)| row);
    let listed = line.trim_start().strip_prefix("- ");
    let line = listed.filter(|row| row.starts_with(['[', '"', '\''])).unwrap_or(line);
    let is_spread = |row: &str| row.len() + 1 >= 2 * notation.side();
    let labelled = line.split_once(": ").filter(|(label, row)| {
        let is_named =
            label.trim_start().get(..3).is_some_and(|word| word.eq_ignore_ascii_case("row"));
        is_named || row.contains(' ') && is_spread(row)
    });
    let line = match line.rsplit_once(['[', '{']).filter(|(_, row)| is_spread(row)).or(labelled) {
        Some((before, row)) if has_letters(before, notation) => row,
        _ => line,
    };
    let is_trailing_text =
        |after: &str| has_letters(after, notation) || after.chars().all(is_filler);
    let closed = line
        .split_once([']', '}'])
        .filter(|(row, after)| is_spread(row) && is_trailing_text(after));
    closed.map_or(line, |(row, _)| row)
}

/// Whether `word` is a row label: `r1`, `R12`, or a single letter if the grid uses no letters as
/// digits.
fn is_label(word: &str, notation: Notation) -> bool {
    match word.as_bytes() {
        [b'A'..=b'J' | b'a'..=b'j'] => notation.side() <= 9,
        [b'r' | b'R', number @ ..] => {
            matches!(number.len(), 1 | 2) && number.iter().all(u8::is_ascii_digit)
        }
        _ => false,
    }
}

/// The cells of a drawn row whose blanks are spaces: `|   2 1 |   5   |     6 |`.
fn between_bars(line: &str, notation: Notation) -> Option<Marks> {
    let (stacks, cells) = (notation.shape().rows(), notation.shape().columns());
    let parts: Vec<&str> = line.split(BARS).collect();
    let is_framed = parts.len() == stacks + 2;
    let boxes = if is_framed { &parts[1..=stacks] } else { &parts[..] };
    if boxes.len() != stacks || notation.has_pencilmarks {
        return None;
    }
    // Without a frame, the outer boxes may lack their outer spaces.
    let width = if is_framed || stacks > 2 { boxes[1].len() } else { boxes[0].len() | 1 };
    // Each spacing is the width of a box, the offset of its first cell, and the step between cells.
    let spacings = [(cells, 0, 1), (2 * cells - 1, 0, 2), (2 * cells + 1, 1, 2), (3 * cells, 1, 3)];
    let (_, first, step) = spacings.into_iter().find(|spacing| spacing.0 == width)?;
    let mut marks = Marks::new();
    for (index, text) in boxes.iter().enumerate() {
        let text = if index == 0 {
            format!("{text:>width$}")
        } else {
            format!("{:width$}", text.trim_end())
        };
        for (at, c) in text.chars().enumerate() {
            let is_place = at < width && at % step == first;
            match Mark::of_char(c, notation) {
                _ if c == ' ' && is_place => marks.push(Mark::Absent),
                _ if c == ' ' => {}
                digit @ Mark::Value(1..) if is_place => marks.push(digit),
                _ => return None,
            }
        }
    }
    Some(marks)
}

/// The fields of a row whose blanks are empty ones: `5,3,,,7,,,,`.
fn sparse_fields(line: &str, notation: Notation) -> Option<Marks> {
    let side = notation.side();
    let is_frequent = |&separator: &char| line.matches(separator).count() > side / 2;
    let separator = [';', '\t', ',', '|', '│'].into_iter().find(is_frequent)?;
    let is_bar = separator == '|' || is_box_drawing(separator);
    let framed = line.trim().strip_prefix(separator).and_then(|rest| rest.strip_suffix(separator));
    let fields = framed.filter(|_| is_bar).unwrap_or(line).split(separator);
    let mut fields: Vec<&str> = fields.map(|field| field.trim_matches(is_filler)).collect();
    if fields.len() == side + 1 && is_label(fields[0], notation) {
        fields.remove(0);
    }
    let marks: Marks = fields.iter().map(|field| Mark::of(field, notation)).collect();
    // If there is one field too many, a leading 0 may be the row's number rather than a blank.
    let cells = &marks[usize::from(marks.len() == side + 1 && marks[0] == Mark::Value(0))..];
    let has_other_blanks =
        cells.iter().any(|mark| matches!(mark, Mark::Value(0) | Mark::Number(-1)));
    let are_single = fields.iter().all(|field| !field.contains(' '));
    (fields.contains(&"") && are_single && !has_other_blanks).then_some(marks)
}

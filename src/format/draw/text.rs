//! A board in ASCII. With candidates, a clue is `[5]`, a solved cell `(5)` and a blank `125`.

use super::{Content, Drawing};
use crate::grid::{Cell, Digit, Unit};

/// Whether text may hold a terminal's escape codes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colour {
    /// No escape codes.
    Plain,
    /// Clues are bold and solved cells cyan.
    Ansi,
}

const BOLD: &[u8] = b"\x1b[1m";
const CYAN: &[u8] = b"\x1b[36m";
const RESET: &[u8] = b"\x1b[0m";

impl Drawing<'_> {
    /// Appends the board as 13 lines.
    pub fn write_text(&self, colour: Colour, out: &mut Vec<u8>) {
        let widths = std::array::from_fn(|column| self.width_of(Unit::Column(column as u8)));
        let mut board = Board { drawing: self, colour, widths, out };
        for band in 0..3 {
            board.rule();
            (3 * band..3 * band + 3).for_each(|row| board.row(Unit::Row(row)));
        }
        board.rule();
    }

    fn width_of(&self, column: Unit) -> usize {
        let width = |cell| match self.content(cell) {
            Content::Blank(digits) => digits.len(),
            Content::Clue(_) | Content::Solved(_) => 0,
        };
        self.candidates.map_or(1, |_| column.cells().map(width).into_iter().fold(3, usize::max))
    }
}

struct Board<'a> {
    drawing: &'a Drawing<'a>,
    colour: Colour,
    widths: [usize; 9],
    out: &'a mut Vec<u8>,
}

impl Board<'_> {
    fn rule(&mut self) {
        for stack in self.widths.chunks(3) {
            self.out.push(b'+');
            self.out.extend(std::iter::repeat_n(b'-', stack.iter().sum::<usize>() + 4));
        }
        self.out.extend(b"+\n");
    }

    fn row(&mut self, row: Unit) {
        for triad in row.cells().chunks(3) {
            self.out.extend(b"| ");
            triad.iter().for_each(|&cell| self.cell(cell));
        }
        self.out.extend(b"|\n");
    }

    fn cell(&mut self, cell: Cell) {
        let width = match self.drawing.content(cell) {
            Content::Clue(digit) => self.filled(digit, BOLD, *b"[]"),
            Content::Solved(digit) => self.filled(digit, CYAN, *b"()"),
            Content::Blank([]) => self.put([b'.']),
            Content::Blank(digits) => self.put(digits.iter().copied().map(character)),
        };
        self.put(std::iter::repeat_n(b' ', self.widths[cell.column()] + 1 - width));
    }

    /// Writes a filled cell and returns its width on the screen.
    fn filled(&mut self, digit: Digit, style: &[u8], [open, close]: [u8; 2]) -> usize {
        self.escape(style);
        let width = match self.drawing.candidates {
            Some(_) => self.put([open, character(digit), close]),
            None => self.put([character(digit)]),
        };
        self.escape(RESET);
        width
    }

    /// Writes the characters and returns their number.
    fn put(&mut self, characters: impl IntoIterator<Item = u8>) -> usize {
        let start = self.out.len();
        self.out.extend(characters);
        self.out.len() - start
    }

    fn escape(&mut self, code: &[u8]) {
        if self.colour == Colour::Ansi {
            self.out.extend(code);
        }
    }
}

fn character(digit: Digit) -> u8 {
    b'0' + digit.get()
}

#[cfg(test)]
mod tests {
    use super::super::with_example;
    use super::*;

    fn text(drawing: Drawing, colour: Colour) -> String {
        let mut out = Vec::new();
        drawing.write_text(colour, &mut out);
        String::from_utf8(out).unwrap()
    }

    #[test]
    fn a_board_has_rules_around_its_boxes_and_dots_for_blanks() {
        let puzzle =
            "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
        let expected = "\
+-------+-------+-------+
| 5 3 . | . 7 . | . . . |
| 6 . . | 1 9 5 | . . . |
| . 9 8 | . . . | . 6 . |
+-------+-------+-------+
| 8 . . | . 6 . | . . 3 |
| 4 . . | 8 . 3 | . . 1 |
| 7 . . | . 2 . | . . 6 |
+-------+-------+-------+
| . 6 . | . . . | 2 8 . |
| . . . | 4 1 9 | . . 5 |
| . . . | . 8 . | . 7 9 |
+-------+-------+-------+
";
        assert_eq!(text(Drawing::new(&puzzle.parse().unwrap()), Colour::Plain), expected);
    }

    #[test]
    fn colour_tells_clues_from_solved_cells() {
        let board = with_example(|it| text(Drawing { candidates: None, ..it }, Colour::Ansi));
        let first_row = board.lines().nth(1).unwrap();
        assert_eq!(first_row, "| \x1b[1m5\x1b[0m \x1b[36m3\x1b[0m . | . . . | . . . |");
    }

    #[test]
    fn columns_widen_for_candidates_and_a_lone_candidate_is_no_filled_cell() {
        let expected = "\
+--------------+-------------+-------------+
| [5] (3) 1249 | .   .   .   | .   .   .   |
| 6   .   .    | .   .   .   | .   .   .   |
";
        assert_eq!(&with_example(|it| text(it, Colour::Plain))[..expected.len()], expected);
    }

    #[test]
    fn colour_moves_nothing() {
        let [plain, coloured] =
            [Colour::Plain, Colour::Ansi].map(|colour| with_example(|it| text(it, colour)));
        let strip = |text: String, code| text.replace(str::from_utf8(code).unwrap(), "");
        assert_eq!([BOLD, CYAN, RESET].into_iter().fold(coloured, strip), plain);
    }
}

//! Draws a board in ASCII. If candidates are shown, a clue is `[5]`, a solved cell is `(5)`, and a
//! blank lists its candidates, as in `125`.

use super::{Content, Drawing, values_in};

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
    /// Appends the board: its rows, with a rule around each band.
    pub fn write_text(&self, colour: Colour, out: &mut Vec<u8>) {
        let shape = self.shape();
        let widths = (0..shape.side()).map(|column| self.width_of(column)).collect();
        let mut board = Board { drawing: self, colour, widths, out };
        for row in 0..shape.side() {
            if row.is_multiple_of(shape.rows()) {
                board.rule();
            }
            board.row(row);
        }
        board.rule();
    }

    fn width_of(&self, column: usize) -> usize {
        let width = |cell| match self.content(cell) {
            Content::Blank(digits) => digits.count_ones() as usize,
            Content::Clue(_) | Content::Solved(_) => 0,
        };
        let cells = (column..self.shape().cells()).step_by(self.shape().side());
        self.candidates.map_or(1, |_| cells.map(width).fold(3, usize::max))
    }
}

struct Board<'a> {
    drawing: &'a Drawing<'a>,
    colour: Colour,
    widths: Vec<usize>,
    out: &'a mut Vec<u8>,
}

impl Board<'_> {
    fn rule(&mut self) {
        for stack in self.widths.chunks(self.drawing.shape().columns()) {
            self.out.push(b'+');
            self.out
                .extend(std::iter::repeat_n(b'-', stack.iter().sum::<usize>() + stack.len() + 1));
        }
        self.out.extend(b"+\n");
    }

    fn row(&mut self, row: usize) {
        let shape = self.drawing.shape();
        for column in 0..shape.side() {
            if column.is_multiple_of(shape.columns()) {
                self.out.extend(b"| ");
            }
            self.cell(shape.side() * row + column, self.widths[column]);
        }
        self.out.extend(b"|\n");
    }

    fn cell(&mut self, cell: usize, room: usize) {
        let drawing = self.drawing;
        let width = match drawing.content(cell) {
            Content::Clue(value) => self.filled(drawing.symbol(value), BOLD, *b"[]"),
            Content::Solved(value) => self.filled(drawing.symbol(value), CYAN, *b"()"),
            Content::Blank(0) => self.put([b'.']),
            Content::Blank(digits) => {
                self.put(values_in(digits).map(|value| drawing.symbol(value)))
            }
        };
        self.put(std::iter::repeat_n(b' ', room + 1 - width));
    }

    /// Writes a filled cell and returns its width on the screen.
    fn filled(&mut self, symbol: u8, style: &[u8], [open, close]: [u8; 2]) -> usize {
        self.escape(style);
        let width = match self.drawing.candidates {
            Some(_) => self.put([open, symbol, close]),
            None => self.put([symbol]),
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
        assert_eq!(
            text(Drawing::new((&puzzle.parse::<crate::Puzzle>().unwrap()).into()), Colour::Plain),
            expected
        );
    }

    #[test]
    fn colour_tells_clues_from_solved_cells() {
        let board =
            with_example(|drawing| text(Drawing { candidates: None, ..drawing }, Colour::Ansi));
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
        assert_eq!(
            &with_example(|drawing| text(drawing, Colour::Plain))[..expected.len()],
            expected
        );
    }

    #[test]
    fn colour_moves_nothing() {
        let [plain, coloured] = [Colour::Plain, Colour::Ansi]
            .map(|colour| with_example(|drawing| text(drawing, colour)));
        let strip = |text: String, code| text.replace(str::from_utf8(code).unwrap(), "");
        assert_eq!([BOLD, CYAN, RESET].into_iter().fold(coloured, strip), plain);
    }
}

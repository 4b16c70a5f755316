//! Writes puzzles of any size in many layouts, for the property tests.

use std::sync::LazyLock;

use crate::grid::{Shape, Symbols};
use crate::random::Rng;

/// A full grid of each usual size. Each row is the one above, shifted, in digits of a random order.
pub static SOLUTIONS: LazyLock<Vec<(Shape, String)>> = LazyLock::new(|| {
    let solution = |shape: Shape| {
        let (side, mut digits) =
            (shape.side(), Symbols::FromOne.alphabet()[1..=shape.side()].to_vec());
        Rng::new(1, 1).shuffle(&mut digits);
        let shift = |row: usize| row * shape.columns() + row / shape.rows();
        let digit = |cell: usize| char::from(digits[(shift(cell / side) + cell) % side]);
        (shape, (0..shape.cells()).map(digit).collect())
    };
    Shape::usual().map(solution).collect()
});

pub fn pick<T: Copy>(rng: &mut Rng, items: &[T]) -> T {
    items[rng.below(items.len())]
}

/// Some of the digits of `solution`, with dots for the others. The first cell is always blank, and
/// every row has a clue.
pub fn puzzle(rng: &mut Rng, shape: Shape, solution: &str) -> String {
    let (share, side) = (pick(rng, &[20, 40, 80]), shape.side());
    let keep = |(cell, digit)| {
        let is_fixed = cell / side + cell % side == side - 1;
        if is_fixed || cell > 0 && rng.below(100) < share { digit } else { '.' }
    };
    solution.chars().enumerate().map(keep).collect()
}

/// What one record is made of.
#[derive(Clone, Copy)]
pub struct Parts<'a> {
    pub number: usize,
    pub shape: Shape,
    pub puzzle: &'a str,
    pub solution: &'a str,
}

#[derive(Clone, Copy)]
pub struct Layout {
    pub head: &'static str,
    pub record: fn(Parts) -> String,
    pub tail: &'static str,
    pub has_solutions: bool,
}

impl Layout {
    const fn of(record: fn(Parts) -> String) -> Layout {
        Layout { head: "", record, tail: "", has_solutions: false }
    }

    const fn between(self, head: &'static str, tail: &'static str) -> Layout {
        Layout { head, tail, ..self }
    }

    const fn with_solutions(self) -> Layout {
        Layout { has_solutions: true, ..self }
    }

    pub fn file(self, shape: Shape, puzzles: &[String], solution: &str) -> String {
        let parts = puzzles.iter().enumerate().map(|(number, puzzle)| Parts {
            number,
            shape,
            puzzle,
            solution,
        });
        [self.head, &parts.map(self.record).collect::<String>(), self.tail].concat()
    }
}

/// Splits `text` into groups of `width` characters, and joins them with `separator`.
fn joined(text: &str, width: usize, separator: &str) -> String {
    let groups = (0..text.len()).step_by(width).map(|start| &text[start..start + width]);
    groups.collect::<Vec<_>>().join(separator)
}

/// The cells as decimal numbers with commas between them. A letter that is not a digit of the grid
/// becomes a number that is out of range.
fn numbers(cells: &str, blank: &str) -> String {
    let number = |cell: char| match cell.to_digit(36) {
        None | Some(0 | 33) => blank.to_owned(),
        Some(number) => number.to_string(),
    };
    cells.chars().map(number).collect::<Vec<_>>().join(",")
}

impl Parts<'_> {
    /// The puzzle with each row drawn by `row`, and `rule` between its bands.
    fn drawn(self, rule: &str, row: impl Fn(&str) -> String) -> String {
        let rows = joined(self.puzzle, self.shape.side(), "\n");
        let rows = Vec::from_iter(rows.lines().map(|cells| row(cells) + "\n"));
        Vec::from_iter(rows.chunks(self.shape.rows()).map(<[_]>::concat)).join(rule)
    }

    fn by_boxes(self, rule: &str, separator: &str) -> String {
        self.drawn(rule, |row| joined(row, self.shape.columns(), separator))
    }

    fn framed(self, bar: &str, corner: &str, dash: &str) -> String {
        let edge = dash.repeat(2 * self.shape.columns() + 1) + corner;
        let rule = format!("{corner}{}\n", edge.repeat(self.shape.rows()));
        let row = |row: &str| {
            let cells = joined(&joined(row, self.shape.columns(), "|"), 1, " ");
            format!("{bar} {} {bar}", cells.replace('|', bar))
        };
        format!("{rule}{}{rule}", self.drawn(&rule, row))
    }

    fn solved(self) -> Self {
        Parts { puzzle: self.solution, ..self }
    }

    /// The comma before this record in a JSON list, unless it is the first.
    fn comma(self) -> &'static str {
        if self.number == 0 { "" } else { "," }
    }
}

pub const LAYOUTS: &[Layout] = &[
    Layout::of(|parts| format!("{}\n", parts.puzzle)),
    Layout::of(|parts| format!("{} # {}\n\n", parts.puzzle, parts.number))
        .between("My set\n# note\n", ""),
    Layout::of(|Parts { number, puzzle, .. }| format!("{number:010x} {puzzle}  7.{number}\n")),
    Layout::of(|parts| format!("{}:{}:{}\n", parts.puzzle, parts.number, parts.solution))
        .with_solutions(),
    Layout::of(|parts| format!("{},{}\n", parts.puzzle, parts.solution)).with_solutions(),
    Layout::of(|parts| format!("{},{},{}\n", parts.number.pow(3), parts.puzzle, parts.solution))
        .between(",Quizzes,Solutions\n", "")
        .with_solutions(),
    Layout::of(|parts| {
        format!("{};\"a;\n{}\";\"{}\"\n", parts.solution, parts.number, parts.puzzle)
    })
    .between("Title;;\nsolved;note;given\n", ";;\n")
    .with_solutions(),
    Layout::of(|parts| format!("forum {}\t{}\t\n", parts.number, parts.puzzle))
        .between("source\tq\trating\n", ""),
    Layout::of(|parts| {
        format!("<stdin>,{},{},solved,{}\n", parts.number, parts.puzzle, parts.solution)
    })
    .between("file,line,puzzle,verdict,solution\n", "")
    .with_solutions(),
    Layout::of(|parts| joined(parts.puzzle, 1, " ") + "\n"),
    Layout::of(|parts| numbers(parts.puzzle, "") + "\n"),
    Layout::of(|parts| format!("{},\"[{}]\"\n", parts.number, numbers(parts.puzzle, "0")))
        .between("id,grid\n", ""),
    Layout::of(|parts| {
        format!("Grid {:02}\n{}", parts.number, parts.drawn("", |row| joined(row, 1, " ")))
    }),
    Layout::of(|parts| parts.by_boxes("", " ")),
    Layout::of(|parts| {
        parts.by_boxes(&format!("{}\n", "-".repeat(parts.shape.side() + 2)), "|") + "\n"
    }),
    Layout::of(|parts| parts.by_boxes("------+------\n", " | ")),
    Layout::of(|parts| parts.drawn("\n", |row| joined(row, 1, "\t")) + "\n"),
    Layout::of(|parts| parts.drawn("", |row| numbers(row, "")) + "\n"),
    Layout::of(|parts| parts.framed("|", "+", "-")),
    Layout::of(|parts| parts.framed("│", "┼", "─") + "\n"),
    Layout::of(|Parts { number, puzzle, solution, .. }| {
        format!("{{\"line\":{number},\"puzzle\":\"{puzzle}\",\"solution\":\"{solution}\"}}\n")
    })
    .with_solutions(),
    Layout::of(|parts| format!("[{}]\n", numbers(parts.puzzle, "0"))),
    Layout::of(|parts| {
        let cells = numbers(parts.puzzle, "0").replace(',', ", ");
        format!("{{\"grid\": [{cells}], \"id\": {}}}\n", parts.number)
    }),
    Layout::of(|parts| format!("{}{{\"q\": \"{}\"}}\n", parts.comma(), parts.puzzle))
        .between("{\n\"cases\": [\n", "]}"),
    Layout::of(|parts| {
        let rows = parts.drawn("", |row| numbers(row, "0"));
        format!("{}[[{}]]\n", parts.comma(), rows.trim().replace('\n', "],["))
    })
    .between("[\n", "]"),
    Layout::of(|parts| {
        format!("Puzzle:\n{}Answer:\n{}", parts.by_boxes("", " "), parts.solved().by_boxes("", ""))
    })
    .with_solutions(),
    Layout::of(|parts| {
        parts.drawn("", |row| numbers(row, "")) + &",".repeat(parts.shape.side() - 1) + "\n"
    }),
    Layout::of(|parts| format!(" <game data=\"{}\"/>\n", parts.puzzle))
        .between("<opensudoku>\n", "</opensudoku>\n"),
];

//! The results as a table for a terminal of 80 columns.

use itertools::Itertools;
use textwrap::core::display_width;

use super::row::{Legend, Row, percent};
use crate::cli::human;
use crate::printable::printable;

const WIDTH: usize = 80;
const GAP: usize = 2;

/// The labels keep at least so many columns. A longer one may get a line of its own.
const LABEL_ROOM: usize = 18;

/// If the table is too wide, these columns go, in this order.
const LESSER_COLUMNS: [&str; 3] = ["no guess", "guesses", "time"];

struct Column {
    title: &'static str,
    /// There is a cell for each row.
    cells: Vec<String>,
    width: usize,
}

pub fn text(rows: &[Row], has_baseline: bool) -> String {
    let (legend, sets) = (Legend::of(rows), Vec::from_iter(rows.chunk_by(Row::is_of_the_same_set)));
    // If a set has several rows, its name stands above them.
    let has_headings = sets.len() < rows.len();
    let label = |row: &Row| {
        if has_headings {
            format!("  {}", legend.label(row))
        } else {
            printable(&row.dataset).into_owned()
        }
    };
    let longest_label = rows.iter().map(|row| display_width(&label(row))).max().unwrap_or(0);
    let mut columns = columns(rows, has_baseline);
    let room =
        |columns: &[Column]| WIDTH.saturating_sub(columns.iter().map(|column| column.width).sum());
    for title in LESSER_COLUMNS {
        if room(&columns) < longest_label.min(LABEL_ROOM) {
            columns.retain(|column| column.title != title);
        }
    }
    let label_width = longest_label.min(room(&columns));
    let line = |label: &str, cell: &dyn Fn(&Column) -> &str| {
        let cells =
            columns.iter().map(|column| format!("{:>1$}", cell(column), column.width)).join("");
        let line = match label_width.checked_sub(display_width(label)) {
            Some(padding) => format!("{label}{:padding$}{cells}", ""),
            None => format!("{label}\n{:label_width$}{cells}", ""),
        };
        line.trim_end().to_owned()
    };

    let mut lines = Vec::from(legend.heading.clone());
    lines.push(line("", &|column| column.title));
    for (index, row) in rows.iter().enumerate() {
        if has_headings && (index == 0 || !row.is_of_the_same_set(&rows[index - 1])) {
            lines.push(printable(&row.dataset).into_owned());
        }
        lines.push(line(&label(row), &|column| &column.cells[index]));
        let indented =
            textwrap::Options::new(WIDTH).initial_indent("    ").subsequent_indent("    ");
        lines.extend(row.remark().map(|remark| textwrap::fill(&remark, indented)));
    }
    lines.join("\n") + "\n"
}

/// The columns in which some row has a figure.
fn columns(rows: &[Row], has_baseline: bool) -> Vec<Column> {
    let column = |title: &'static str, cell: &dyn Fn(&Row) -> Option<String>| {
        let cells = Vec::from_iter(rows.iter().map(|row| cell(row).unwrap_or_default()));
        let widest =
            cells.iter().map(|cell| cell.chars().count()).max().filter(|&widest| widest > 0)?;
        Some(Column { title, cells, width: GAP + widest.max(title.len()) })
    };
    let against = if has_baseline { "against baseline" } else { "against first" };
    let columns = [
        column("puzzles/s", &|row| Some(row.rate())),
        column("spread", &|row| Some(format!("±{}", percent(row.spread?)))),
        column("time", &|row| row.ns_per_puzzle.map(time)),
        column("CPU", &|row| row.cpu_ns_per_puzzle.map(time)),
        column("guesses", &|row| row.guesses_per_puzzle.map(guesses)),
        column("no guess", &|row| row.no_guess_share.map(percent)),
        column("speed-up", &|row| Some(format!("{:.2}×", row.speed_up?))),
        column(against, &|row| comparison(row, has_baseline)),
    ];
    columns.into_iter().flatten().collect()
}

/// How a row compares, in words. A row that the baseline lacks is `new`.
pub fn comparison(row: &Row, has_baseline: bool) -> Option<String> {
    let is_new = has_baseline && row.failure.is_none();
    row.comparison.map(|comparison| comparison.to_string()).or(is_new.then(|| "new".to_owned()))
}

/// Formats a time, as in `46.3 ns`, `230 µs` or `1.50 s`.
fn time(nanoseconds: f64) -> String {
    let (value, unit) = match nanoseconds {
        ..999.5 => (nanoseconds, "ns"),
        ..999.5e3 => (nanoseconds / 1e3, "µs"),
        ..999.5e6 => (nanoseconds / 1e6, "ms"),
        _ => (nanoseconds / 1e9, "s"),
    };
    format!("{} {unit}", human::three_digits(value))
}

/// Formats the guesses per puzzle, of which the backtracking engine makes millions.
fn guesses(per_puzzle: f64) -> String {
    if per_puzzle < 999.5 { format!("{per_puzzle:.2}") } else { human::rate(per_puzzle) }
}

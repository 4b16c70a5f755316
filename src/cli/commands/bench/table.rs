//! The results as a table of at most 80 columns.

use crate::printable::printable;
use itertools::Itertools;

use super::line::{Line, Setting};
use crate::cli::human;

const WIDTH: usize = 80;

struct Column {
    title: &'static str,
    width: usize,
    cell: fn(&Line) -> String,
}

/// A column for a part of the setting, which the heading tells instead if all rows share it.
struct SettingColumn {
    column: Column,
    words: fn(&Setting) -> String,
}

const SETTINGS: [SettingColumn; 3] = [
    SettingColumn {
        column: Column { title: "engine", width: 9, cell: |line| line.setting.engine.clone() },
        words: |setting| format!("{} engine", setting.engine),
    },
    SettingColumn {
        column: Column { title: "back end", width: 8, cell: |line| line.setting.backend.clone() },
        words: |setting| setting.backend.clone(),
    },
    SettingColumn {
        column: Column { title: "threads", width: 7, cell: |it| it.setting.threads.to_string() },
        words: |setting| human::counted(setting.threads as u64, "thread"),
    },
];

const FIGURES: [Column; 5] = [
    Column { title: "puzzles/s", width: 9, cell: |line| human::rate(line.puzzles_per_second) },
    Column { title: "spread", width: 6, cell: |line| format!("±{}", percent(line.spread)) },
    Column { title: "time", width: 7, cell: |line| time(line.ns_per_puzzle) },
    Column { title: "guesses", width: 7, cell: |line| guesses(line.guesses_per_puzzle) },
    Column { title: "no guess", width: 8, cell: |line| percent(line.no_guess_share) },
];

const CHANGE: Column = Column { title: "change", width: 7, cell: |line| change(line.change) };

/// Lays lines out one at a time, so that each appears as soon as it is measured.
pub struct Table {
    /// What all rows share, in words.
    shared: Vec<String>,
    columns: Vec<Column>,
    name_width: usize,
    gap: usize,
}

impl Table {
    /// A table for rows with these settings.
    pub fn new(settings: &[Setting], has_baseline: bool) -> Table {
        let (mut shared, mut columns) = (Vec::new(), Vec::new());
        for SettingColumn { column, words } in SETTINGS {
            match settings.iter().map(words).all_equal_value() {
                Ok(words) => shared.push(words),
                Err(_) => columns.push(column),
            }
        }
        columns.extend(FIGURES.into_iter().chain(has_baseline.then_some(CHANGE)));
        let names = settings.iter().map(|setting| printable(&setting.dataset).chars().count());
        let longest = names.fold("set".len(), usize::max);
        let width = |gap| columns.iter().map(|column| gap + column.width).sum::<usize>();
        let gap = if longest + width(2) <= WIDTH { 2 } else { 1 };
        Table { name_width: longest.min(WIDTH - width(gap)), shared, columns, gap }
    }

    pub fn heading(&self, goal: &str) -> String {
        let summary =
            std::iter::once(goal).chain(self.shared.iter().map(String::as_str)).join(", ");
        format!("{summary}\n{}", self.lay_out("set", |column| column.title.to_owned()))
    }

    pub fn line(&self, line: &Line) -> String {
        let row = self.lay_out(&printable(&line.setting.dataset), |column| (column.cell)(line));
        if line.unfinished_share > 0.0 {
            return format!("{row}  {} unfinished\n", percent(line.unfinished_share));
        }
        row
    }

    /// A name that is too long for its column gets a line of its own.
    fn lay_out(&self, name: &str, cell: impl Fn(&Column) -> String) -> String {
        let pad = |column| format!("{:>1$}", cell(column), self.gap + column.width);
        let (cells, width) = (self.columns.iter().map(pad).join(""), self.name_width);
        if name.chars().count() > width {
            return format!("{name}\n{:width$}{cells}\n", "");
        }
        format!("{name:width$}{cells}\n")
    }
}

fn percent(share: f64) -> String {
    format!("{:.*}%", usize::from(share.abs() < 0.9995), 100.0 * share)
}

fn change(share: Option<f64>) -> String {
    share.map_or("new".into(), |it| format!("{}{}", if it < 0.0 { "" } else { "+" }, percent(it)))
}

/// `46.3 ns`, `230 µs`, `1.5 s`.
fn time(nanoseconds: f64) -> String {
    let (value, unit) = match nanoseconds {
        ..999.5 => (nanoseconds, "ns"),
        ..999.5e3 => (nanoseconds / 1e3, "µs"),
        ..999.5e6 => (nanoseconds / 1e6, "ms"),
        _ => (nanoseconds / 1e9, "s"),
    };
    let decimals = usize::from(value < 99.95) + usize::from(value < 9.995);
    format!("{value:.decimals$} {unit}")
}

/// The backtracking engine makes millions.
fn guesses(per_puzzle: f64) -> String {
    if per_puzzle < 999.5 { format!("{per_puzzle:.2}") } else { human::rate(per_puzzle) }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn line(dataset: &str, engine: &str, backend: &str, threads: usize) -> Line {
        let [dataset, engine, backend] = [dataset, engine, backend].map(String::from);
        Line {
            setting: Setting { dataset, engine, backend, threads, unique: false },
            cpu: String::new(),
            puzzles: 1,
            puzzles_per_pass: 1,
            passes: 3,
            puzzles_per_second: 12.5,
            spread: 1.234,
            ns_per_puzzle: 8e7,
            guesses_per_puzzle: 45_600_000.0,
            no_guess_share: 1.0,
            unfinished_share: 0.25,
            change: Some(-0.5),
        }
    }

    fn render(lines: &[Line], has_baseline: bool) -> String {
        let settings: Vec<_> = lines.iter().map(|line| line.setting.clone()).collect();
        let table = Table::new(&settings, has_baseline);
        table.heading("one solution") + &lines.iter().map(|line| table.line(line)).join("")
    }

    #[test]
    fn what_all_rows_share_is_in_the_heading() {
        let lines = [1, 2].map(|threads| line("easy", "logic", "avx2", threads));
        let expected = "\
one solution, logic engine, avx2
set   threads  puzzles/s  spread     time  guesses  no guess
easy        1       12.5   ±123%  80.0 ms   45.6 M      100%
  25.0% unfinished
";
        assert!(render(&lines, false).starts_with(expected), "{}", render(&lines, false));
    }

    #[test]
    fn every_column_at_once_fits_beside_a_long_name() {
        let name = "some/folder/far/down/puzzles.txt";
        let lines = [line(name, "backtrack", "portable", 1024), line("p", "sat", "avx2", 1)];
        let table = render(&lines, true);
        assert!(table.lines().all(|line| line.chars().count() <= 80), "{table}");
        assert!([name, "backtrack portable    1024", "-50.0%"].iter().all(|it| table.contains(it)));
    }
}

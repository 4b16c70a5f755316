//! The results as Markdown to publish, and as CSV.

use anyhow::Result;
use itertools::Itertools;
use serde_json::Value as Json;

use super::row::{Legend, Row};
use super::table::comparison;
use crate::printable::printable;
use crate::write::Value;

/// The columns of the CSV, which are the keys of the JSON.
const COLUMNS: &str = "dataset,dataset_hash,puzzles,solver,whole_process,engine,backend,threads,\
    unique,version,cpu,passes,puzzles_per_pass,puzzles_per_second,spread,ns_per_puzzle,\
    cpu_ns_per_puzzle,guesses_per_puzzle,no_guess_share,unfinished_share,wrong,failure,speed_up,\
    ratio,uncertainty,within_noise,change";

/// A table with a line for each set and a column for each solver, and below it how it was measured.
pub fn markdown(rows: &[Row], has_baseline: bool) -> String {
    let (legend, sets) = (Legend::of(rows), Vec::from_iter(rows.chunk_by(Row::is_of_the_same_set)));
    let line = |first: &str, cells: Vec<String>| {
        format!("| {} | {} |\n", escaped(first), cells.iter().map(|cell| escaped(cell)).join(" | "))
    };
    let cell = |row: &Row| {
        let remarks = comparison(row, has_baseline).into_iter().chain(row.remark()).join("; ");
        let rate = row.rate();
        if remarks.is_empty() { rate } else { format!("{rate} ({remarks})") }
    };
    let mut text = line("Puzzles a second", sets[0].iter().map(|row| legend.label(row)).collect());
    text += &format!("|---|{}\n", "--:|".repeat(sets[0].len()));
    for set in sets {
        text += &line(&printable(&set[0].dataset), set.iter().map(cell).collect());
    }
    text + &format!("\n{}.\n", escaped(&legend.heading.join("; ")))
}

/// `text` with a backslash before each character that Markdown would act on.
fn escaped(text: &str) -> String {
    let mut escaped = String::new();
    for character in text.chars() {
        if "\\`*_[]<>|&~$!".contains(character) {
            escaped.push('\\');
        }
        escaped.push(character);
    }
    escaped
}

pub fn csv(rows: &[Row]) -> Result<String> {
    let mut out = format!("{COLUMNS}\n").into_bytes();
    for row in rows {
        let row = serde_json::to_value(row)?;
        for key in COLUMNS.split(',') {
            match &row[key] {
                Json::Null => {}
                Json::String(text) => Value::Text(text).write_field(',', &mut out),
                number => out.extend(number.to_string().bytes()),
            }
            out.push(b',');
        }
        out.pop();
        out.push(b'\n');
    }
    Ok(String::from_utf8(out)?)
}

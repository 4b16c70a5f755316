//! A report as text of 80 columns. Only a command to paste is never broken, and may be longer.

use itertools::Itertools;
use textwrap::WordSplitter::NoHyphenation;
use textwrap::core::display_width;

use super::table::{Section, sections};
use crate::printable::printable;
use crate::report::Report;

const WIDTH: usize = 80;

/// The columns of the labels, with their indent.
const LABEL_WIDTH: usize = 24;

/// If a part's name is wider, the parts are numbered, and a legend gives their names.
const WIDEST_NAME: usize = LABEL_WIDTH - 2;

pub fn text(report: &Report) -> String {
    let mut names =
        Vec::from_iter(report.parts.iter().map(|part| printable(&part.name).into_owned()));
    let mut paragraphs = Vec::new();
    if names.iter().any(|name| display_width(name) > WIDEST_NAME) {
        let numbers = Vec::from_iter((1..=names.len()).map(|number| format!("part {number}")));
        let line = |(number, name)| wrapped(&format!("{number}: {name}"), "");
        paragraphs.push(numbers.iter().zip(&names).map(line).join("\n"));
        names = numbers;
    }
    paragraphs.extend(tables(&names, &sections(report, &names)));
    paragraphs.extend(report.notes.iter().map(|note| wrapped(note, "Note: ")));
    for warning in &report.warnings {
        let command = warning.command.iter().map(|command| format!("\n    {}", printable(command)));
        paragraphs
            .push(wrapped(&printable(&warning.text), "Warning: ") + &String::from_iter(command));
    }
    if report.warnings.is_empty() {
        paragraphs.push("No warnings.".to_owned());
    }
    paragraphs.join("\n\n") + "\n"
}

/// The table, or several below each other if the parts do not fit side by side.
fn tables(names: &[String], sections: &[Section]) -> Vec<String> {
    let cells = sections.iter().flat_map(|section| &section.rows).flat_map(|row| &row.cells);
    let width = 2 + cells.chain(names).map(|text| display_width(text)).max().unwrap_or(0);
    let columns = ((WIDTH - LABEL_WIDTH) / width).max(1);
    let table = |first: usize| {
        let line = |label: &str, cells: &[String]| {
            let cells = cells.iter().skip(first).take(columns);
            let cells = cells.map(|cell| format!("{}{cell}", padding(cell, width)));
            format!("{label}{}{}", padding(label, LABEL_WIDTH), String::from_iter(cells))
        };
        let mut lines = vec![line("", names)];
        for Section { title, rows } in sections {
            lines.push((*title).to_owned());
            lines.extend(rows.iter().map(|row| line(&format!("  {}", row.label), &row.cells)));
        }
        lines.join("\n")
    };
    (0..names.len()).step_by(columns).map(table).collect()
}

/// The spaces that fill `text` up to `width` columns.
fn padding(text: &str, width: usize) -> String {
    " ".repeat(width.saturating_sub(display_width(text)))
}

fn wrapped(text: &str, lead: &str) -> String {
    let options = textwrap::Options::new(WIDTH).word_splitter(NoHyphenation);
    textwrap::fill(text, options.initial_indent(lead).subsequent_indent("  "))
}

//! `gridlane inspect`: shows what the reader has decided about each file.

use std::fmt::Write;

use anyhow::Result;
use clap::Args;

use crate::cli::args::InputArgs;
use crate::cli::human::Damaged;
use crate::cli::{Status, output};
use crate::grid::Notation;
use crate::printable::printable;
use crate::read::bytes::Source;
use crate::read::lines::shown;
use crate::read::{Batch, Column, Layout, ReadOptions, Reader, Record};

/// Say how a file is read: its layout, columns and first record
#[derive(Args)]
#[command(after_help = "\
Only the start of each file is read.

Example:
  gridlane inspect datasets/minimal.txt")]
pub struct Inspect {
    #[command(flatten)]
    input: InputArgs,
}

/// A label, a value, and the flag that would change it.
type Fact = (&'static str, String, &'static str);

/// The most column names that are listed.
const MOST_NAMES: usize = 12;

impl Inspect {
    /// Describes each file. One that cannot be read does not keep the others from being described.
    pub fn run(self) -> Result<Status> {
        let options = ReadOptions { keep_solutions: true, ..self.input.read_options() };
        let mut status = Status::Fine;
        for source in self.input.sources()? {
            match describe(&source, &options) {
                Ok(text) => {
                    output::print(text.as_bytes())?;
                }
                Err(error) => status = output::fail(&error),
            }
        }
        Ok(status)
    }
}

fn describe(source: &Source, options: &ReadOptions) -> Result<String> {
    let (mut reader, mut batch) = (Reader::open(source, options)?, Batch::default());
    reader.read(&mut batch, 1)?;
    let first = batch
        .records()
        .next()
        .map_or_else(|| vec![("first record", "none".to_owned(), "")], facts_of_record);
    let mut text = format!("{}\n", printable(&source.name()));
    for (label, value, flag) in facts_of_layout(reader.layout())
        .into_iter()
        .chain(facts_of_grids(reader.notation()))
        .chain(first)
    {
        let flag = if flag.is_empty() { String::new() } else { format!("  (change with {flag})") };
        writeln!(text, "  {label:<13}{}{flag}", printable(&value))?;
    }
    Ok(text)
}

fn facts_of_layout(layout: &Layout) -> Vec<Fact> {
    let title = |column: &Column| format!("column {}", column.title());
    let facts = [
        ("packing", (!layout.packing.is_empty()).then(|| layout.packing.join(", then ")), ""),
        ("layout", Some(layout.kind.name().to_owned()), "--input-format"),
        ("separator", layout.separator.filter(|_| layout.width > 1).map(separator), ""),
        ("header", (!layout.names.is_empty()).then(|| names(&layout.names)), ""),
        (
            "puzzle",
            Some(layout.puzzle().map_or("wherever a grid is found".to_owned(), title)),
            "--column",
        ),
        ("solution", layout.solution().map(title), "--solution-column"),
    ];
    facts.into_iter().filter_map(|(label, value, flag)| Some((label, value?, flag))).collect()
}

fn facts_of_grids(notation: Notation) -> Vec<Fact> {
    let shape = notation.shape();
    if notation.side() == 9 && !notation.has_pencilmarks {
        return Vec::new();
    }
    let symbols =
        (shape.side() == 16).then(|| ("symbols", notation.symbols.name().to_owned(), "--symbols"));
    [("kind", format!("{notation}, with {shape} boxes"), "--box")]
        .into_iter()
        .chain(symbols)
        .collect()
}

fn facts_of_record(record: Record) -> Vec<Fact> {
    let grids = [Some(record.view()), record.solution_view()].into_iter().flatten();
    let texts = grids.map(|grid| {
        grid.map_or_else(|damage| format!("invalid: {}", Damaged(damage)), |grid| grid.to_string())
    });
    let place = ("first record", format!("line {}", record.line()), "");
    std::iter::once(place)
        .chain(
            ["  puzzle", "  solution"]
                .into_iter()
                .zip(texts)
                .map(|(label, text)| (label, text, "")),
        )
        .collect()
}

fn separator(byte: u8) -> String {
    match byte {
        b'\t' => "tab".to_owned(),
        b' ' => "spaces".to_owned(),
        _ => format!("'{}'", char::from(byte)),
    }
}

fn names(names: &[String]) -> String {
    let listed: Vec<_> = names.iter().take(MOST_NAMES).map(|name| shown(name)).collect();
    let more = names.len() - listed.len();
    listed.join(", ") + &if more > 0 { format!(" and {more} more") } else { String::new() }
}

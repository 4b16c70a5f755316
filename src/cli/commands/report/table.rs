//! The table of a report, which has a column for each part. The terminal and the page both show it.

use std::collections::BTreeSet;

use crate::Verdict;
use crate::cli::human::Count;
use crate::report::{Counts, PartFigures, Report};

/// What stands in a cell whose figure is not defined.
const UNDEFINED: &str = "-";

pub struct Section {
    pub title: &'static str,
    pub rows: Vec<Row>,
}

pub struct Row {
    pub label: String,
    /// There is a cell for each part.
    pub cells: Vec<String>,
}

/// The sections of the table, in which the parts go by these `names`.
pub fn sections(report: &Report, names: &[String]) -> Vec<Section> {
    let parts = Parts(&report.parts);
    let mut records = vec![parts.counts("all", |part| Some(part.records))];
    records.extend(parts.each_value(|part| Some(&part.verdicts), in_words, count_of));
    let duplicates = vec![
        parts.counts("exact", |part| Some(part.duplicates.exact)),
        parts.counts("in disguise", |part| part.duplicates.disguised),
        parts.counts("same solution only", |part| part.duplicates.same_solution),
    ];
    let clues = vec![
        parts.counts("fewest", |part| Some(part.clues.values().next()? as u64)),
        parts.counts("median", |part| Some(part.clues.median()? as u64)),
        parts.counts("most", |part| Some(part.clues.values().next_back()? as u64)),
    ];
    let symmetries = parts.each_value(|part| Some(&part.symmetries), str::to_owned, count_of);
    let mut sample = vec![
        parts.counts("puzzles", |part| part.minimal.and(Some(part.sampled))),
        parts.row("minimal", |part| share_of(part.minimal?, part)),
    ];
    let rated = |band| format!("rated {band}");
    sample.extend(parts.each_value(|part| part.ratings.as_ref(), rated, share_of));
    let sections = [
        ("Records", records),
        ("Duplicates", duplicates),
        ("Records also in", overlap(report, names)),
        ("Clues", clues),
        ("Symmetry of the clues", symmetries),
        ("Random sample", sample),
    ];
    sections.into_iter().filter_map(|(title, rows)| Section::new(title, rows)).collect()
}

/// The section on techniques, for which only the page has room.
pub fn techniques(report: &Report) -> Option<Section> {
    let name = |hardest| format!("{hardest}");
    let rows = Parts(&report.parts).each_value(|part| part.techniques.as_ref(), name, share_of);
    Section::new("Hardest technique, in the sample", rows)
}

impl Section {
    /// The section with those of the `rows` that have a figure, if any has.
    fn new(title: &'static str, mut rows: Vec<Row>) -> Option<Section> {
        rows.retain(|row| row.cells.iter().any(|cell| cell != UNDEFINED));
        (!rows.is_empty()).then_some(Section { title, rows })
    }
}

/// A row for each part that shares puzzles with another; or, if none does, one row that says so.
fn overlap(report: &Report, names: &[String]) -> Vec<Row> {
    let mut rows =
        Vec::from_iter(names.iter().map(|name| Row {
            label: name.clone(),
            cells: vec![UNDEFINED.to_owned(); names.len()],
        }));
    for pair in &report.overlap {
        rows[pair.indices.1].cells[pair.indices.0] = Count(pair.records).to_string();
    }
    rows.retain(|row| row.cells.iter().any(|cell| cell != UNDEFINED && cell != "0"));
    if rows.is_empty() && names.len() > 1 {
        rows.push(Parts(&report.parts).counts("another part", |_| Some(0)));
    }
    rows
}

#[derive(Clone, Copy)]
struct Parts<'a>(&'a [PartFigures]);

impl<'a> Parts<'a> {
    fn row(self, label: &str, cell: impl Fn(&'a PartFigures) -> Option<String>) -> Row {
        let cells = self.0.iter().map(|part| cell(part).unwrap_or_else(|| UNDEFINED.to_owned()));
        Row { label: label.to_owned(), cells: cells.collect() }
    }

    fn counts(self, label: &str, count: impl Fn(&PartFigures) -> Option<u64>) -> Row {
        self.row(label, |part| count_of(count(part)?, part))
    }

    /// A row for each value that occurs in the `counts` of any part.
    fn each_value<T: Ord + Copy + 'a>(
        self,
        counts: impl Fn(&'a PartFigures) -> Option<&'a Counts<T>>,
        label: impl Fn(T) -> String,
        cell: fn(u64, &PartFigures) -> Option<String>,
    ) -> Vec<Row> {
        let values =
            BTreeSet::from_iter(self.0.iter().filter_map(&counts).flat_map(Counts::values));
        let row = |value| self.row(&label(value), |part| cell(counts(part)?.get(value), part));
        values.into_iter().map(row).collect()
    }
}

fn count_of(count: u64, _: &PartFigures) -> Option<String> {
    Some(Count(count).to_string())
}

/// A count as a share of the part's sample. Only all of it is 100%, and only none is 0%.
fn share_of(count: u64, part: &PartFigures) -> Option<String> {
    (part.sampled > 0).then(|| match count {
        0 => "0%".to_owned(),
        _ if count == part.sampled => "100%".to_owned(),
        _ => format!("{:.1}%", (100.0 * count as f64 / part.sampled as f64).clamp(0.1, 99.9)),
    })
}

fn in_words(verdict: Verdict) -> String {
    let words = match verdict {
        Verdict::Unique => "one solution",
        Verdict::Multiple => "several solutions",
        Verdict::Unsolvable => "no solution",
        Verdict::Invalid => "unreadable",
        Verdict::WrongAnswer => "wrong stored solution",
        other => other.word(),
    };
    words.to_owned()
}

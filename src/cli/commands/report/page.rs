//! A report as one HTML page, with its charts as inline SVG. The template escapes all text.

use askama::Template;
use itertools::Itertools;

use super::table::{self, Section};
use crate::cli::human::Count;
use crate::report::{Counts, PartFigures, Report};

/// The size of a chart's plot, in the units of its SVG.
const PLOT_WIDTH: f64 = 280.0;
const PLOT_HEIGHT: f64 = 110.0;

/// A chart labels at most so many of its bars.
const MOST_LABELS: usize = 8;

#[derive(Template)]
#[template(path = "report.html")]
struct Page<'a> {
    report: &'a Report,
    sections: Vec<Section>,
    cards: Vec<Card<'a>>,
}

/// The charts of one part.
struct Card<'a> {
    name: &'a str,
    charts: Vec<Chart>,
    heat_map: Option<HeatMap>,
}

struct Chart {
    title: &'static str,
    /// The share at the top of the plot, in percent.
    top: f64,
    bars: Vec<Bar>,
}

struct Bar {
    left: f64,
    width: f64,
    height: f64,
    /// What stands below the bar; it may be empty.
    label: String,
    tooltip: String,
}

struct HeatMap {
    side: usize,
    box_rows: usize,
    box_columns: usize,
    cells: Vec<HeatCell>,
    /// The lowest and the highest share of a cell, in percent.
    range: (f64, f64),
}

struct HeatCell {
    row: usize,
    column: usize,
    percent: f64,
    /// How dark it is, from 0 to 1.
    shade: f64,
}

pub fn html(report: &Report) -> askama::Result<String> {
    let parts = &report.parts;
    let names = Vec::from_iter(parts.iter().map(|part| part.name.clone()));
    let mut sections = table::sections(report, &names);
    sections.extend(table::techniques(report));

    // All parts share their axes, so that their charts can be compared.
    let clue_counts = parts.iter().flat_map(|part| part.clues.values()).minmax().into_option();
    let clue_counts = Vec::from_iter(clue_counts.into_iter().flat_map(|(low, high)| low..=high));
    let clues_top = top_share(parts.iter().map(|part| &part.clues));
    let ratings_top = top_share(parts.iter().filter_map(|part| part.ratings.as_ref()));
    let darkest = parts.iter().filter_map(|part| part.positions.as_ref()).flatten();
    let darkest = darkest.copied().fold(f64::MIN_POSITIVE, f64::max);
    let cards = parts.iter().map(|part| {
        let clues = Chart::new("Number of clues", &part.clues, &clue_counts, clues_top);
        let ratings = part.ratings.as_ref().and_then(|counts| {
            let bands = Vec::from_iter(counts.values());
            Chart::new("Rating, in the sample", counts, &bands, ratings_top)
        });
        let charts = clues.into_iter().chain(ratings).collect();
        Card { name: &part.name, charts, heat_map: HeatMap::new(part, darkest) }
    });
    Page { report, sections, cards: cards.collect() }.render()
}

/// The largest share that a value has in any of the `counts`, in percent, rounded up to a ten.
fn top_share<'a, T: Ord + Copy + 'a>(counts: impl Iterator<Item = &'a Counts<T>>) -> f64 {
    let tens = |counts: &Counts<T>| {
        let total = counts.total().max(1);
        counts.iter().map(|(_, count)| (10 * count).div_ceil(total)).max()
    };
    10.0 * counts.filter_map(tens).max().unwrap_or(0).max(1) as f64
}

impl Chart {
    /// A bar for each of the `values`, unless nothing was counted.
    fn new<T: Ord + Copy + ToString>(
        title: &'static str,
        counts: &Counts<T>,
        values: &[T],
        top: f64,
    ) -> Option<Chart> {
        let total = Some(counts.total()).filter(|&total| total > 0)?;
        let (width, stride) =
            (PLOT_WIDTH / values.len() as f64, values.len().div_ceil(MOST_LABELS));
        let bar = |(index, &value): (usize, &T)| {
            let (count, name) = (counts.get(value), value.to_string());
            let percent = 100.0 * count as f64 / total as f64;
            // A value that occurs at all gets a bar that can be seen.
            let least_height = if count > 0 { 1.0 } else { 0.0 };
            Bar {
                left: index as f64 * width,
                width,
                height: (PLOT_HEIGHT * percent / top).max(least_height),
                tooltip: format!("{name}: {} ({percent:.1}%)", Count(count)),
                label: if index % stride == 0 { name } else { String::new() },
            }
        };
        Some(Chart { title, top, bars: values.iter().enumerate().map(bar).collect() })
    }
}

impl HeatMap {
    /// The map of a part's clues, in which a cell with the share `darkest` is fully dark.
    fn new(part: &PartFigures, darkest: f64) -> Option<HeatMap> {
        let (shares, shape) = (part.positions.as_ref()?, part.shape?);
        let side = shape.side();
        let cell = |(index, share): (usize, &f64)| HeatCell {
            row: index / side,
            column: index % side,
            percent: 100.0 * share,
            shade: share / darkest,
        };
        Some(HeatMap {
            side,
            box_rows: shape.rows(),
            box_columns: shape.columns(),
            cells: shares.iter().enumerate().map(cell).collect(),
            range: shares.iter().map(|share| 100.0 * share).minmax().into_option()?,
        })
    }
}

//! The results as an SVG chart: a panel for each set, with a bar for each row. The template escapes
//! all text.

use askama::Template;
use textwrap::core::display_width;

use super::row::{GRIDLANE, Legend, Row};
use crate::printable::printable;

/// These are in pixels. The reader's font is unknown, so a character's width is a guess.
const CHARACTER_WIDTH: usize = 7;
const LONGEST_BAR: usize = 220;
const LINE_HEIGHT: usize = 18;
const HEADING_HEIGHT: usize = 72;

/// So many panels stand side by side.
const PANELS_ACROSS: usize = 2;

#[derive(Template)]
#[template(path = "bench.svg")]
struct Chart {
    heading: [String; 2],
    width: usize,
    height: usize,
    /// Where the bars start, from the left of their panel.
    bars_left: usize,
    panels: Vec<Panel>,
}

struct Panel {
    left: usize,
    top: usize,
    title: String,
    bars: Vec<Bar>,
}

struct Bar {
    label: String,
    /// The fastest row of a set has the longest bar.
    length: usize,
    rate: String,
    is_gridlane: bool,
}

/// The text beside a row's bar, such as `5.3 M` or `99 k, 45% unfinished`.
fn rate_of(row: &Row) -> String {
    match row.remark() {
        Some(remark) if row.failure.is_none() => format!("{}, {remark}", row.rate()),
        _ => row.rate(),
    }
}

pub fn svg(rows: &[Row]) -> askama::Result<String> {
    let (legend, sets) = (Legend::of(rows), Vec::from_iter(rows.chunk_by(Row::is_of_the_same_set)));
    let width_of = |text: &str| CHARACTER_WIDTH * (display_width(text) + 2);
    let bars_left = rows.iter().map(|row| width_of(&legend.label(row))).max().unwrap_or(0);
    let titles = rows.iter().map(|row| width_of(&printable(&row.dataset)));
    let rates =
        rows.iter().map(|row| width_of(&rate_of(row))).fold(width_of("999.9 M"), usize::max);
    let panel_width = titles.fold(bars_left + LONGEST_BAR + rates, usize::max);
    let panel_height = LINE_HEIGHT * (sets[0].len() + 2);
    let panel = |(index, set): (usize, &&[Row])| {
        let fastest = set.iter().filter_map(|row| row.puzzles_per_second).fold(0.0, f64::max);
        let length = |rate: f64| (LONGEST_BAR as f64 * rate / fastest).ceil() as usize;
        let bar = |row: &Row| Bar {
            label: legend.label(row),
            length: row.puzzles_per_second.map_or(0, length),
            rate: rate_of(row),
            is_gridlane: row.setting.solver == GRIDLANE,
        };
        Panel {
            left: index % PANELS_ACROSS * panel_width,
            top: HEADING_HEIGHT + index / PANELS_ACROSS * panel_height,
            title: printable(&set[0].dataset).into_owned(),
            bars: set.iter().map(bar).collect(),
        }
    };
    let panels_width = panel_width * sets.len().min(PANELS_ACROSS);
    let chart = Chart {
        width: legend.heading.iter().map(|line| width_of(line)).fold(panels_width, usize::max),
        height: HEADING_HEIGHT + panel_height * sets.len().div_ceil(PANELS_ACROSS),
        bars_left,
        panels: sets.iter().enumerate().map(panel).collect(),
        heading: legend.heading.clone(),
    };
    Ok(chart.render()? + "\n")
}

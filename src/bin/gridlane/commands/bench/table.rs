//! The results, as JSON and as a table.

use std::path::Path;

use anyhow::{Context, Result};
use gridlane::internal::printable;
use serde::{Deserialize, Serialize};

use crate::human;

/// What was timed. Rows of two runs are compared where this is the same.
#[derive(Serialize, Deserialize, PartialEq)]
pub struct Setting {
    pub dataset: String,
    pub engine: String,
    pub backend: String,
    pub threads: usize,
    pub unique: bool,
}

#[derive(Serialize)]
pub struct Line {
    #[serde(flatten)]
    pub setting: Setting,
    pub cpu: String,
    pub puzzles: usize,
    pub puzzles_per_pass: usize,
    pub passes: usize,
    /// The median of the passes.
    pub puzzles_per_second: f64,
    /// Half the distance between their quartiles, as a share of the median.
    pub spread: f64,
    pub ns_per_puzzle: f64,
    pub guesses_per_puzzle: f64,
    pub no_guess_share: f64,
    pub unfinished_share: f64,
    /// The rate's change from the baseline's, as a share of that.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub change: Option<f64>,
}

/// A line of an earlier run. Users keep these files, so a field added here needs a default.
#[derive(Deserialize)]
pub struct Earlier {
    #[serde(flatten)]
    pub setting: Setting,
    pub puzzles_per_second: f64,
}

pub fn read_baseline(path: &Path) -> Result<Vec<Earlier>> {
    let text = std::fs::read_to_string(path).with_context(|| human::path(path))?;
    let lines = serde_json::from_str(text.trim_start_matches('\u{feff}'));
    lines.with_context(|| format!("{}: not the output of bench --json", human::path(path)))
}

/// Lays lines out one at a time, so that each appears as soon as it is measured.
pub struct Table {
    pub name_width: usize,
    pub has_baseline: bool,
}

impl Table {
    pub fn heading(&self) -> String {
        let titles = [
            "set",
            "engine",
            "back end",
            "threads",
            "puzzles/s",
            "spread",
            "ns/puzzle",
            "guesses",
            "no guess",
            "change",
        ];
        self.lay_out(titles.map(String::from), "")
    }

    pub fn line(&self, line: &Line) -> String {
        let cells = [
            printable(&line.setting.dataset).into_owned(),
            line.setting.engine.clone(),
            line.setting.backend.clone(),
            line.setting.threads.to_string(),
            human::rate(line.puzzles_per_second),
            format!("±{:.1}%", 100.0 * line.spread),
            human::Count(line.ns_per_puzzle.round() as u64).to_string(),
            format!("{:.2}", line.guesses_per_puzzle),
            format!("{:.1}%", 100.0 * line.no_guess_share),
            line.change.map_or("new".to_owned(), |change| format!("{:+.1}%", 100.0 * change)),
        ];
        let note = format!("  ({:.1}% unfinished)", 100.0 * line.unfinished_share);
        self.lay_out(cells, if line.unfinished_share > 0.0 { &note } else { "" })
    }

    fn lay_out(&self, cells: [String; 10], note: &str) -> String {
        let [set, engine, backend, threads, rate, spread, ns, guesses, no_guess, change] = cells;
        let (width, change) = (self.name_width.max(3), format!("  {change:>7}"));
        let change = if self.has_baseline { &change } else { "" };
        format!(
            "{set:width$}  {engine:9}  {backend:8}  {threads:>7}  {rate:>9}  {spread:>6}  \
             {ns:>11}  {guesses:>10}  {no_guess:>8}{change}{note}\n"
        )
    }
}

//! One measured setting, as `--json` writes it and `--baseline` reads it.

use std::path::Path;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use crate::cli::human;

/// What was timed. Rows of two runs are compared where this is the same.
#[derive(Clone, Serialize, Deserialize, PartialEq)]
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

impl Line {
    /// In all passes together.
    pub fn answers(&self) -> usize {
        self.puzzles_per_pass * self.passes
    }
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

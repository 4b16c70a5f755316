//! Compares rows with each other and with a stored baseline, allowing for noise.

use std::fmt;
use std::path::{Component, Path};

use anyhow::{Context, Result};
use serde::Deserialize;

use super::row::{Comparison, Row, Setting};
use crate::cli::human;

/// However steady its passes are, a row is never trusted more than this spread allows.
const LEAST_SPREAD: f64 = 0.005;

/// Another shuffle may leave this much more of a set unfinished.
const UNFINISHED_TOLERANCE: f64 = 0.01;

/// A row of an earlier run, of this release or of any before it.
#[derive(Deserialize)]
pub struct Earlier {
    dataset: String,
    dataset_hash: Option<String>,
    #[serde(flatten)]
    setting: Setting,
    puzzles_per_second: Option<f64>,
    spread: Option<f64>,
    unfinished_share: Option<f64>,
}

pub fn read_baseline(path: &Path) -> Result<Vec<Earlier>> {
    let text = std::fs::read_to_string(path).with_context(|| human::path(path))?;
    let rows = serde_json::from_str(text.trim_start_matches('\u{feff}'));
    rows.with_context(|| format!("{}: not the output of bench --json", human::path(path)))
}

/// Gives each row its speed-up, and its comparison with the `baseline` or with its set's first row.
pub fn compare(rows: &mut [Row], baseline: Option<&[Earlier]>) {
    for rows in rows.chunk_by_mut(Row::is_of_the_same_set) {
        for index in 0..rows.len() {
            let row = &rows[index];
            let earlier = baseline.into_iter().flatten().find(|earlier| earlier.matches(row));
            let finishes_fewer = earlier.is_some_and(|earlier| earlier.finished_more_than(row));
            let reference = match baseline {
                Some(_) => earlier.and_then(Earlier::speed),
                None => speed_of(&rows[0]).filter(|_| index > 0),
            };
            let comparison =
                speed_of(row).zip(reference).map(|(own, reference)| Comparison::of(own, reference));
            rows[index].speed_up = speed_up(row, rows);
            rows[index].change = baseline.and(comparison).map(|comparison| comparison.ratio - 1.0);
            rows[index].comparison = comparison;
            rows[index].finishes_fewer = finishes_fewer;
        }
    }
}

/// A rate and its spread.
type Speed = (f64, f64);

fn speed_of(row: &Row) -> Option<Speed> {
    row.puzzles_per_second.zip(row.spread)
}

/// The rate of `row` as a multiple of the same setting's on the fewest threads, if there are several.
fn speed_up(row: &Row, rows: &[Row]) -> Option<f64> {
    let is_alike = |other: &&Row| {
        Setting { threads: row.setting.threads, ..other.setting.clone() } == row.setting
    };
    let fewest = rows.iter().filter(is_alike).min_by_key(|other| other.setting.threads)?;
    let has_others =
        rows.iter().filter(is_alike).any(|other| other.setting.threads != fewest.setting.threads);
    Some(row.puzzles_per_second? / fewest.puzzles_per_second?).filter(|_| has_others)
}

impl Earlier {
    /// A set is known by its hash; or, in a baseline from before there were hashes, by its path.
    fn matches(&self, row: &Row) -> bool {
        let is_same_set = match &self.dataset_hash {
            Some(hash) => *hash == row.dataset_hash,
            None => steps_of(&self.dataset).eq(steps_of(&row.dataset)),
        };
        is_same_set && self.setting == row.setting
    }

    fn finished_more_than(&self, row: &Row) -> bool {
        let allowed = self.unfinished_share.unwrap_or(0.0) + UNFINISHED_TOLERANCE;
        row.unfinished_share.is_some_and(|share| share > allowed)
    }

    fn speed(&self) -> Option<Speed> {
        Some((self.puzzles_per_second.filter(|&rate| rate > 0.0)?, self.spread.unwrap_or(0.0)))
    }
}

/// The steps of a path, so that `./x.txt` is the same as `x.txt`.
fn steps_of(path: &str) -> impl Iterator<Item = Component<'_>> {
    Path::new(path).components().filter(|&step| step != Component::CurDir)
}

impl Comparison {
    /// Twice its spread is about the 95% interval of a median of five passes. More passes are not
    /// taken to narrow it, since a machine's speed drifts more slowly than passes follow each other.
    fn of((rate, spread): Speed, (reference, reference_spread): Speed) -> Comparison {
        let uncertainty = 2.0 * spread.max(LEAST_SPREAD).hypot(reference_spread.max(LEAST_SPREAD));
        let ratio = rate / reference;
        Comparison { ratio, uncertainty, within_noise: ratio.max(1.0 / ratio) <= 1.0 + uncertainty }
    }

    pub fn is_surely_below(self, ratio: f64) -> bool {
        self.ratio * (1.0 + self.uncertainty) < ratio
    }
}

impl fmt::Display for Comparison {
    /// Prints as `1.95× faster ±2%`, `16.2× slower ±3%` or `within noise`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.within_noise {
            return f.write_str("within noise");
        }
        let (factor, word) =
            if self.ratio > 1.0 { (self.ratio, "faster") } else { (1.0 / self.ratio, "slower") };
        write!(f, "{}× {word} ±{:.0}%", human::three_digits(factor), 100.0 * self.uncertainty)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_difference_counts_only_beyond_the_noise_of_both_rows() {
        let compared = |rate, spread| Comparison::of((rate, spread), (100.0, 0.04));
        assert_eq!(compared(109.0, 0.03).to_string(), "within noise");
        assert_eq!(compared(111.0, 0.03).to_string(), "1.11× faster ±10%");
        assert_eq!(compared(5.0, 0.03).to_string(), "20.0× slower ±10%");
        assert!(
            compared(81.0, 0.03).is_surely_below(0.9) && !compared(82.0, 0.03).is_surely_below(0.9)
        );
    }
}

//! How often each value occurred, counted from many threads and drawn in the summary.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::sync::Mutex;

use serde_json::Value;

use crate::cli::human::Count;
use crate::cli::summary::Summary;
use crate::executor::cancel::lock;
use crate::solver::logic::{Rating, RatingBand};

const BAR_WIDTH: u64 = 40;

/// With more values than this, neighbours share a bar.
const MOST_BARS: usize = 20;

pub struct Histogram<T>(Mutex<BTreeMap<T, u64>>);

impl<T> Default for Histogram<T> {
    fn default() -> Self {
        Histogram(Mutex::default())
    }
}

impl<T: Ord + Display> Histogram<T> {
    pub fn extend(&self, values: impl IntoIterator<Item = T>) {
        self.add_counts(values.into_iter().map(|value| (value, 1)));
    }

    pub fn add_counts(&self, counts: impl IntoIterator<Item = (T, u64)>) {
        let mut totals = lock(&self.0);
        for (value, count) in counts.into_iter().filter(|&(_, count)| count > 0) {
            *totals.entry(value).or_default() += count;
        }
    }

    pub fn has(&self, value: &T) -> bool {
        lock(&self.0).contains_key(value)
    }

    /// The count of each value, for the statistics.
    pub fn json(&self) -> Value {
        self.counts().into_iter().collect()
    }

    /// Adds the bars under the heading `key`, and the counts to the statistics under that key.
    pub fn add_to(self, summary: Summary, key: &str) -> Summary {
        let counts = self.counts();
        let bars =
            counts.chunks(counts.len().div_ceil(MOST_BARS).max(1)).map(|group| match group {
                [(first, _), .., (last, _)] => {
                    (format!("{first}-{last}"), group.iter().map(|(_, count)| count).sum())
                }
                _ => group[0].clone(),
            });
        with_bars(summary, key, &Vec::from_iter(bars)).stat(key, self.json())
    }

    fn counts(&self) -> Vec<(String, u64)> {
        lock(&self.0).iter().map(|(value, &count)| (value.to_string(), count)).collect()
    }
}

impl Histogram<Rating> {
    /// As [`Histogram::add_to`], with a bar for each of these `bands`, whatever the ratings are.
    pub fn add_in_bands(self, summary: Summary, bands: &[RatingBand]) -> Summary {
        let bar = |band: &RatingBand| {
            let counts = lock(&self.0);
            let within = counts.iter().filter(|&(&rating, _)| band.contains(rating));
            (band.to_string(), within.map(|(_, count)| count).sum())
        };
        let bars = Vec::from_iter(bands.iter().map(bar));
        with_bars(summary, "ratings", &bars).stat("ratings", self.json())
    }
}

/// Adds a line for each label and its count, under a `heading`, unless nothing was counted.
fn with_bars(mut summary: Summary, heading: &str, bars: &[(String, u64)]) -> Summary {
    let Some(most) = bars.iter().map(|&(_, count)| count).max().filter(|&most| most > 0) else {
        return summary;
    };
    let width = Count(most).to_string().len();
    let draw = |(label, count): &(String, u64)| {
        let bar = "#".repeat((count * BAR_WIDTH).div_ceil(most) as usize);
        format!("{label:>7}  {:>width$}  {bar}", Count(*count).to_string()).trim_end().to_owned()
    };
    summary.details.push(format!("{heading}:"));
    summary.details.extend(bars.iter().map(draw));
    summary
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn many_values_share_bars_but_keep_their_own_counts_in_the_statistics() {
        let histogram = Histogram::default();
        histogram.extend((1..=21).chain([1; 1998]));
        let summary = histogram.add_to(Summary::default(), "clues");
        assert_eq!(summary.details[1], format!("    1-2  2,000  {}", "#".repeat(40)));
        assert_eq!(summary.details[11], "     21      1  #");
        assert_eq!(summary.stats["clues"]["1"], 1999);
    }
}

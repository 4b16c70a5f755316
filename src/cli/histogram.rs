//! How often each value occurred, counted from many threads and drawn in the summary.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::sync::Mutex;

use serde_json::Value;

use crate::cli::human::Count;
use crate::cli::summary::Summary;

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
        let mut totals = self.0.lock().expect("no job panicked");
        for (value, count) in counts.into_iter().filter(|&(_, count)| count > 0) {
            *totals.entry(value).or_default() += count;
        }
    }

    pub fn has(&self, value: &T) -> bool {
        self.0.lock().expect("no job panicked").contains_key(value)
    }

    /// Adds the bars under the heading `key`, and the counts to the statistics under that key.
    pub fn add_to(self, mut summary: Summary, key: &str) -> Summary {
        let totals = self.0.into_inner().expect("no job panicked");
        let counts: Vec<_> =
            totals.iter().map(|(value, &count)| (value.to_string(), count)).collect();
        if !counts.is_empty() {
            summary.details.push(format!("{key}:"));
            summary.details.extend(bars(&counts));
        }
        summary.stat(key, counts.into_iter().collect::<Value>())
    }
}

fn bars(counts: &[(String, u64)]) -> Vec<String> {
    let merge = |group: &[(String, u64)]| match group {
        [(first, _), .., (last, _)] => {
            (format!("{first}-{last}"), group.iter().map(|(_, n)| n).sum())
        }
        _ => group[0].clone(),
    };
    let rows: Vec<(String, u64)> =
        counts.chunks(counts.len().div_ceil(MOST_BARS)).map(merge).collect();
    let most = rows.iter().map(|&(_, count)| count).max().unwrap_or(1);
    let width = Count(most).to_string().len();
    let draw = |(label, count): &(String, u64)| {
        let bar = "#".repeat((count * BAR_WIDTH).div_ceil(most) as usize);
        format!("{label:>6}  {:>width$}  {bar}", Count(*count).to_string())
    };
    rows.iter().map(draw).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn many_values_share_bars_but_keep_their_own_counts_in_the_statistics() {
        let histogram = Histogram::default();
        histogram.extend((1..=21).chain([1; 1998]));
        let summary = histogram.add_to(Summary::default(), "clues");
        assert_eq!(summary.details[1], format!("   1-2  2,000  {}", "#".repeat(40)));
        assert_eq!(summary.details[11], "    21      1  #");
        assert_eq!(summary.stats["clues"]["1"], 1999);
    }
}

//! What a run counts, and the summary that it prints at the end: in words, and as JSON.

use std::collections::BTreeMap;
use std::time::Duration;

use serde_json::{Map, Value, json};

use crate::cli::Status;
use crate::cli::human::{self, Count};
use crate::{Backend, Verdict};

/// What every command counts.
#[derive(Default)]
pub struct Tally {
    /// The number of records read, including the damaged ones.
    pub puzzles: u64,
    /// The number of puzzles written, for a command whose speed is measured by those.
    pub made: Option<u64>,
    pub faults: BTreeMap<Verdict, u64>,
    pub skipped_lines: u64,
}

impl Tally {
    pub fn add_fault(&mut self, verdict: Verdict) {
        *self.faults.entry(verdict).or_default() += 1;
    }

    pub fn merge(&mut self, other: &Tally) {
        self.puzzles += other.puzzles;
        self.skipped_lines += other.skipped_lines;
        for (&verdict, count) in &other.faults {
            *self.faults.entry(verdict).or_default() += count;
        }
    }

    pub fn failed(&self) -> u64 {
        self.faults.values().sum()
    }

    pub fn json(&self) -> Value {
        let faults = self.faults.iter().map(|(verdict, &count)| (verdict.word(), count));
        json!({
            "puzzles": self.puzzles,
            "failed": self.failed(),
            "faults": faults.collect::<Value>(),
            "skipped_lines": self.skipped_lines,
        })
    }

    pub fn status(&self) -> Status {
        if self.failed() == 0 { Status::Fine } else { Status::Faults }
    }

    /// A headline such as `Solved 9 of 10 puzzles`.
    pub fn headline(&self, verb: &str) -> String {
        let fine = Count(self.puzzles - self.failed());
        format!("{verb} {fine} of {}", human::counted(self.puzzles, "puzzle"))
    }
}

/// A command's own part of the summary.
#[derive(Default)]
pub struct Summary {
    /// What was done, such as `Solved 9 of 10 puzzles`.
    pub headline: String,
    /// Lines to print below it.
    pub details: Vec<String>,
    /// Keys to add to `--stats`.
    pub stats: Map<String, Value>,
}

impl From<String> for Summary {
    fn from(headline: String) -> Summary {
        Summary { headline, ..Summary::default() }
    }
}

impl Summary {
    pub fn stat(mut self, key: &str, value: impl Into<Value>) -> Summary {
        self.stats.insert(key.to_owned(), value.into());
        self
    }

    pub fn detail(mut self, line: String) -> Summary {
        self.details.push(line);
        self
    }
}

/// All that the summary of a run is made from.
pub struct FinishedRun {
    pub summary: Summary,
    pub tally: Tally,
    pub elapsed: Duration,
    pub threads: usize,
    pub backend: Backend,
}

impl FinishedRun {
    pub fn words(&self) -> String {
        let headline = format!(
            "{} in {}: {} puzzles/s ({}, {})",
            self.summary.headline,
            human::duration(self.elapsed),
            human::rate(self.rate()),
            human::counted(self.threads as u64, "thread"),
            self.backend,
        );
        let details =
            self.faults_and_skips().into_iter().chain(self.summary.details.iter().cloned());
        details.fold(headline, |words, line| format!("{words}\n  {line}"))
    }

    pub fn json(&self) -> Value {
        let mut stats = self.tally.json();
        stats["seconds"] = self.elapsed.as_secs_f64().into();
        stats["puzzles_per_second"] = self.rate().into();
        stats["threads"] = self.threads.into();
        stats["backend"] = self.backend.name().into();
        self.summary.stats.iter().for_each(|(key, value)| stats[key] = value.clone());
        stats
    }

    /// A line such as `2 unsolvable, 1 invalid, 3 lines skipped`, or `None` if all went well.
    fn faults_and_skips(&self) -> Option<String> {
        let faults = self.tally.faults.iter();
        let mut parts: Vec<_> =
            faults.map(|(verdict, &n)| format!("{} {verdict}", Count(n))).collect();
        if self.tally.skipped_lines > 0 {
            parts.push(format!("{} skipped", human::counted(self.tally.skipped_lines, "line")));
        }
        (!parts.is_empty()).then(|| parts.join(", "))
    }

    fn rate(&self) -> f64 {
        self.tally.made.unwrap_or(self.tally.puzzles) as f64 / self.elapsed.as_secs_f64().max(1e-9)
    }
}

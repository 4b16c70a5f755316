//! One measured row, under the names that the JSON and the CSV have.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::cpu;
use super::sets::Set;
use crate::cli::human;
use crate::printable::printable;

/// The name of our own rows.
pub const GRIDLANE: &str = "gridlane";

/// What was timed. Users keep these as baselines, so a field that is added needs a default.
#[derive(Clone, Serialize, Deserialize, PartialEq)]
pub struct Setting {
    #[serde(default = "gridlane")]
    pub solver: String,
    #[serde(default)]
    pub whole_process: bool,
    /// The engine, the back end and the threads are unknown for another solver.
    pub engine: Option<String>,
    pub backend: Option<String>,
    pub threads: Option<usize>,
    pub unique: bool,
}

fn gridlane() -> String {
    GRIDLANE.to_owned()
}

/// The result of one setting on one set. A figure is `None` if it was not measured.
#[derive(Serialize)]
pub struct Row {
    pub dataset: String,
    pub dataset_hash: String,
    pub puzzles: usize,
    #[serde(flatten)]
    pub setting: Setting,
    pub version: &'static str,
    pub cpu: String,
    pub passes: usize,
    pub puzzles_per_pass: usize,
    /// The median of the passes.
    pub puzzles_per_second: Option<f64>,
    /// Half the distance between their quartiles, as a share of the median.
    pub spread: Option<f64>,
    pub ns_per_puzzle: Option<f64>,
    pub cpu_ns_per_puzzle: Option<f64>,
    pub guesses_per_puzzle: Option<f64>,
    pub no_guess_share: Option<f64>,
    pub unfinished_share: Option<f64>,
    /// The answers that were wrong or missing, in the pass that ended the row.
    pub wrong: usize,
    /// Why the row has no figures.
    pub failure: Option<String>,
    /// The rate as a multiple of that on the fewest threads.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub speed_up: Option<f64>,
    #[serde(flatten)]
    pub comparison: Option<Comparison>,
    /// The rate's change from the baseline's, as a share of that.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub change: Option<f64>,
    /// Whether the solver leaves more puzzles unfinished than it did in the baseline.
    #[serde(skip)]
    pub finishes_fewer: bool,
}

/// A row's rate against that of its baseline, or else of the first row of its set.
#[derive(Clone, Copy, Serialize)]
pub struct Comparison {
    pub ratio: f64,
    /// The true ratio may be higher or lower by this share.
    pub uncertainty: f64,
    pub within_noise: bool,
}

impl Row {
    /// A row without figures.
    pub fn new(set: &Set, setting: Setting) -> Row {
        Row {
            dataset: set.name.clone(),
            dataset_hash: set.hash(),
            puzzles: set.puzzles().len(),
            setting,
            version: env!("CARGO_PKG_VERSION"),
            cpu: cpu::name(),
            passes: 0,
            puzzles_per_pass: 0,
            puzzles_per_second: None,
            spread: None,
            ns_per_puzzle: None,
            cpu_ns_per_puzzle: None,
            guesses_per_puzzle: None,
            no_guess_share: None,
            unfinished_share: None,
            wrong: 0,
            failure: None,
            speed_up: None,
            comparison: None,
            change: None,
            finishes_fewer: false,
        }
    }

    /// The answers of all timed passes.
    pub fn answers(&self) -> usize {
        self.puzzles_per_pass * self.passes
    }

    pub fn is_of_the_same_set(&self, other: &Row) -> bool {
        self.dataset == other.dataset && self.dataset_hash == other.dataset_hash
    }

    /// The speed as it is printed, such as `5.3 M`; or `failed`.
    pub fn rate(&self) -> String {
        self.puzzles_per_second.map_or("failed".into(), human::rate)
    }

    /// What a reader must know beside the figures: why there are none, or how many puzzles were
    /// left unfinished.
    pub fn remark(&self) -> Option<String> {
        let unfinished = self.unfinished_share.filter(|&share| share > 0.0);
        let remark = self
            .failure
            .clone()
            .or(unfinished.map(|share| format!("{} unfinished", percent(share))));
        remark.map(|remark| printable(&remark).into_owned())
    }
}

/// How some rows are told apart in a table or a chart.
pub struct Legend {
    /// The machine, and all that the rows share.
    pub heading: [String; 2],
    /// Whether the solver, the engine, the back end and the threads differ between the rows.
    differs: [bool; 4],
}

impl Legend {
    /// The legend of some `rows`, of which there must be at least one.
    pub fn of(rows: &[Row]) -> Legend {
        let words =
            |part: usize| rows.iter().filter_map(move |row| words_for(&row.setting)[part].take());
        let differs = std::array::from_fn(|part| !words(part).all_equal());
        let Row { setting, cpu, version, .. } = &rows[0];
        let goal = if setting.unique { "proving uniqueness" } else { "one solution" };
        let extent = if setting.whole_process { "whole processes" } else { "in memory" };
        let shared = (1..4).filter(|&part| !differs[part]).filter_map(|part| words(part).next());
        let own = [format!("gridlane {version}")].into_iter().chain(shared).join(", ");
        Legend { heading: [format!("{cpu}; {extent}, {goal}"), own], differs }
    }

    /// What tells a row from the others of its set.
    pub fn label(&self, row: &Row) -> String {
        let parts = words_for(&row.setting).into_iter().zip(self.differs);
        let label = parts.filter_map(|(words, differs)| words.filter(|_| differs)).join(", ");
        if label.is_empty() { GRIDLANE.to_owned() } else { label }
    }
}

fn words_for(setting: &Setting) -> [Option<String>; 4] {
    [
        Some(printable(&setting.solver).into_owned()),
        setting.engine.clone(),
        setting.backend.clone(),
        setting.threads.map(|threads| human::counted(threads as u64, "thread")),
    ]
}

/// Formats a share, as in `12.5%` or `100%`.
pub fn percent(share: f64) -> String {
    format!("{:.*}%", usize::from(share.abs() < 0.9995), 100.0 * share)
}

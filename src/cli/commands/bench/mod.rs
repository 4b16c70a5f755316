mod cpu;
mod line;
mod measure;
mod sets;
mod table;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, ensure};
use clap::Args;
use itertools::iproduct;

use super::solve::accepted_by;
use crate::cli::args::{self, InputArgs, MachineArgs, OutputArgs};
use crate::cli::session::Session;
use crate::executor::{on_threads, usable_threads};
use crate::grid::Grids;
use crate::read::Accepted;
use crate::read::bytes::Source;
use crate::write::FileKind;
use crate::{Backend, Engine, Solver, Variant};

use crate::cli::summary::Summary;
use crate::cli::{Status, human, output};
use line::{Earlier, Line, Setting, read_baseline};
use measure::measure;
use sets::Set;
use table::Table;

/// Measure puzzles per second, on built-in sets or your files
#[derive(Args)]
#[command(after_help = "\
Puzzles are shuffled by symmetry, and every answer is checked outside the timed
part. Of a file, the first million puzzles are used. The built-in sets are easy,
minimal, hard (for people) and tough (for the lane engine).

Columns:
  engine, back end, threads   Shown if they differ between rows
  puzzles/s   The median of the row's passes over the set, on all its threads
  spread      Half the distance between the quartiles of those passes
  time        One second divided by puzzles/s
  guesses     Guesses per puzzle; for backtrack, digits written
  no guess    The share of puzzles that were finished without one
  change      With --baseline, the change in puzzles/s; new if it lacks the row

A line below a row gives the share on which the engine got stuck or gave up.

Examples:
  gridlane bench --seconds 0.1
  gridlane bench --seconds 0.1 -j 1,2 --backend auto,portable datasets/hard.txt
  gridlane bench --seconds 0.1 -j 1 --json -o old.json datasets/hard.txt
  gridlane bench --seconds 0.1 -j 1 --baseline old.json datasets/hard.txt")]
pub struct Bench {
    /// Prove that each solution is the only one
    #[arg(short, long)]
    unique: bool,

    /// The engines to time: lanes, backtrack, logic or sat
    #[arg(long, value_name = "NAME,...", value_delimiter = ',', default_value = "lanes")]
    engine: Vec<Engine>,

    /// The numbers of threads to time [default: all]
    #[arg(short = 'j', long, value_name = "N,...", value_delimiter = ',', value_parser = args::thread_counts())]
    threads: Vec<usize>,

    /// The vector units to time: auto, portable, avx2, avx512, avx512-256, avx512-512 or neon
    #[arg(long, value_name = "NAME,...", value_delimiter = ',', default_value = "auto")]
    backend: Vec<Backend>,

    /// How long to time each row
    #[arg(long, value_name = "S", default_value = "1", value_parser = seconds)]
    seconds: Duration,

    /// The seed of the shuffle
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,

    /// Time each whole file exactly as it stands
    #[arg(long)]
    no_shuffle: bool,

    /// Write a JSON list instead of a table
    #[arg(long)]
    json: bool,

    /// Show the change from an earlier run's --json output
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,

    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    output: OutputArgs,
}

/// Small sets are timed on copies, so that the engine's tail does not count for much.
const PUZZLES_A_THREAD: usize = 50_000;
const MOST_COPIES: usize = 2_000_000;

impl Bench {
    pub fn run(mut self) -> Result<Status> {
        self.input.ensure_whole("bench")?;
        let sources =
            if self.input.files.is_empty() { Vec::new() } else { self.input.sources()? };
        let machine =
            MachineArgs { threads: self.threads.iter().copied().max(), backend: self.backend[0] };

        let baseline = self.baseline.as_deref().map(read_baseline).transpose()?.unwrap_or_default();
        let read: Vec<_> =
            sources.iter().cloned().chain(self.baseline.clone().map(Source::File)).collect();
        let plan = self.output.text_plan(&[FileKind::Json], None)?;
        self.json |= plan.file_kind().is_some();
        // The usual summary has one rate, back end and thread count, which no row would share.
        let (is_quiet, started) = (std::mem::replace(&mut self.output.quiet, true), Instant::now());
        let mut session = Session::start(read, &self.output, &machine, plan)?;
        let read = |source| Set::read(source, &self.input.read_options());
        let sets = if sources.is_empty() {
            Set::built_in()?
        } else {
            sources.iter().map(read).collect::<Result<_>>()?
        };

        let has_grids = sets.iter().any(|set| set.puzzles.all().as_puzzles().is_none());
        for (accepted, engine) in self.engine.iter().map(|&engine| accepted_by(engine)) {
            ensure!(
                accepted == Accepted::All || !has_grids,
                "{engine} serves only classic puzzles"
            );
        }
        ensure!(
            has_grids || self.input.rules.variant == Variant::Classic,
            "the built-in sets are classic; name a file"
        );

        let lines = self.time_all(&sets, &baseline, &mut session)?;
        if self.json {
            session.append(format!("{}\n", serde_json::to_string_pretty(&lines)?).as_bytes())?;
        }
        let answers = lines.iter().map(|line| line.answers() as u64).sum();
        let timed: f64 = lines.iter().map(|it| it.answers() as f64 / it.puzzles_per_second).sum();
        session.tally().puzzles = answers;
        let status = session
            .finish(|_| Summary::default().stat("puzzles_per_second", answers as f64 / timed))?;
        if !is_quiet {
            output::say(footer(lines.len(), answers, started.elapsed()));
        }
        Ok(status)
    }

    fn time_all(
        &self,
        sets: &[Set],
        baseline: &[Earlier],
        session: &mut Session,
    ) -> Result<Vec<Line>> {
        let mut threads = Vec::from_iter(self.threads.iter().copied().map(usable_threads));
        if threads.is_empty() {
            threads.push(session.threads());
        }
        let cases = iproduct!(sets, self.engine.clone(), self.backend.clone(), threads)
            .map(|(set, engine, backend, threads)| Case { set, engine, backend, threads });
        let settings: Vec<Setting> = cases.clone().map(|case| case.setting(self.unique)).collect();
        let table = Table::new(&settings, self.baseline.is_some());
        let mut print =
            |text: String| session.append(if self.json { b"" } else { text.as_bytes() });
        let goal = if self.unique { "proving uniqueness" } else { "one solution" };
        print(format!("{}\n{}", cpu::name(), table.heading(goal)))?;
        let mut lines = Vec::new();
        for case in cases {
            let mut line = self.time(&case)?;
            let earlier = baseline.iter().find(|earlier| earlier.setting == line.setting);
            line.change =
                earlier.map(|earlier| line.puzzles_per_second / earlier.puzzles_per_second - 1.0);
            print(table.line(&line))?;
            lines.push(line);
        }
        Ok(lines)
    }

    fn time(&self, case: &Case) -> Result<Line> {
        let solver = Solver::new().engine(case.engine).unique(self.unique).backend(case.backend)?;
        let puzzles = self.puzzles(case.set, case.threads);
        let measured = on_threads(case.threads, || {
            measure(&solver, puzzles.all(), self.seconds, !self.no_shuffle)
        })?;
        let (median, share) = (measured.quantile(0.5), |part: f64| part / measured.puzzles as f64);
        Ok(Line {
            setting: case.setting(self.unique),
            cpu: cpu::name(),
            puzzles: case.set.puzzles.all().len(),
            puzzles_per_pass: measured.puzzles,
            passes: measured.rates.len(),
            puzzles_per_second: median,
            spread: (measured.quantile(0.75) - measured.quantile(0.25)) / 2.0 / median,
            ns_per_puzzle: 1e9 / median,
            guesses_per_puzzle: share(measured.work.guesses as f64),
            no_guess_share: share(measured.without_a_guess() as f64),
            unfinished_share: share(measured.unfinished as f64),
            change: None,
        })
    }

    fn puzzles(&self, set: &Set, threads: usize) -> Grids {
        if self.no_shuffle {
            set.puzzles.clone()
        } else {
            set.shuffled(self.seed, MOST_COPIES.min(PUZZLES_A_THREAD * threads))
        }
    }
}

/// What one row times.
struct Case<'a> {
    set: &'a Set,
    engine: Engine,
    backend: Backend,
    threads: usize,
}

impl Case<'_> {
    fn setting(&self, unique: bool) -> Setting {
        let (engine, backend) = (self.engine.to_string(), self.backend.to_string());
        Setting { dataset: self.set.name.clone(), engine, backend, threads: self.threads, unique }
    }
}

fn footer(rows: usize, answers: u64, elapsed: Duration) -> String {
    let (rows, answers) = (human::counted(rows as u64, "row"), human::counted(answers, "answer"));
    format!("Timed {rows} and checked {answers} in {}", human::duration(elapsed))
}

fn seconds(text: &str) -> Result<Duration> {
    Duration::try_from_secs_f64(text.parse()?).map_err(|_| anyhow!("it is negative or too large"))
}

//! `gridlane bench`: times gridlane and other solvers on the same puzzles, and checks every answer.
//!
//! Each *row* is one solver with one setting on one set. A row is timed in *passes*, each over a
//! portion of the set's shuffled copies. The rows of a set take turns, so that a change in the
//! machine's speed touches them all alike.

mod chart;
mod child;
mod compare;
mod cpu;
mod in_memory;
mod marks;
mod process;
mod publish;
mod row;
mod sets;
mod table;
mod timing;
mod verdicts;

use std::ffi::OsStr;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, ensure};
use clap::Args;
use itertools::{Itertools, iproduct};

use super::solve::accepted_by;
use crate::cli::args::{self, InputArgs, MachineArgs, OutputArgs};
use crate::cli::progress::Progress;
use crate::cli::session::Session;
use crate::cli::summary::Summary;
use crate::cli::{Status, human, output};
use crate::executor::usable_threads;
use crate::printable::printable;
use crate::read::Accepted;
use crate::read::bytes::Source;
use crate::write::{FileKind, Plan};
use crate::{Backend, Engine, Solver, Variant};
use in_memory::InMemory;
use process::{OtherSolver, Process};
use row::{GRIDLANE, Row, Setting};
use sets::{Copies, Set};
use timing::{Runner, Timer};

/// Measure puzzles per second, of gridlane or of any other solver
#[derive(Args)]
#[command(mut_arg("files", |arg| arg.help("Files or folders of puzzles [default: the built-in sets]")))]
#[command(after_help = "\
With no file, the built-in sets are timed: easy, minimal, hard (for people) and
tough (for the lane engine). Puzzles are shuffled by symmetry, and every answer
is checked outside the timed part. A wrong answer gives exit code 1.

Columns:
  puzzles/s   The median of the row's passes, on all its threads
  spread      Half the distance between the quartiles of those passes
  time, CPU   The time that passes for each puzzle, and the CPU time it takes
  guesses     Guesses per puzzle; for backtrack, digits written
  no guess    The share of puzzles that were finished without one
  speed-up    The rate as a multiple of that on the fewest threads
  against     How the row compares with the set's first row, or its baseline

Examples:
  gridlane bench --seconds 0.1
  gridlane bench --seconds 0.1 -j 1,2 --backend auto,portable datasets/hard.txt
  gridlane bench --seconds 0.1 -j 1 -o old.json datasets/hard.txt
  gridlane bench --seconds 0.1 -j 1 --baseline old.json datasets/hard.txt
  gridlane bench --solver 'sat=gridlane solve --engine sat' datasets/hard.txt")]
pub struct Bench {
    /// Also time this program; may be repeated
    ///
    /// It gets one puzzle on each line of its standard input, or of a file whose name replaces {}
    /// in the command. It must print an answer for each.
    #[arg(long, value_name = "NAME=COMMAND")]
    solver: Vec<OtherSolver>,

    /// Time gridlane as a whole process, with its reading and writing, as --solver does
    #[arg(long)]
    whole: bool,

    /// Prove that each solution is the only one
    #[arg(short, long)]
    unique: bool,

    /// The engines to time: lanes, backtrack, logic or sat
    #[arg(long, value_name = "NAME,...", value_delimiter = ',', default_value = "lanes")]
    engine: Vec<Engine>,

    /// The threads to time gridlane on [default: all]
    #[arg(short = 'j', long, value_name = "N,...", value_delimiter = ',', value_parser = args::thread_counts())]
    threads: Vec<usize>,

    /// The vector instructions to time: auto, portable, avx2, avx512, avx512-256, avx512-512 or neon
    #[arg(long, value_name = "NAME,...", value_delimiter = ',', default_value = "auto")]
    backend: Vec<Backend>,

    /// How long to time each solver on each set
    #[arg(long, value_name = "S", default_value = "1", value_parser = seconds)]
    seconds: Duration,

    /// Stop a process that takes longer than this for one pass
    #[arg(long, value_name = "S", default_value = "10", value_parser = seconds)]
    timeout: Duration,

    /// The seed of the shuffle
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,

    /// Time each whole file exactly as it stands
    #[arg(long)]
    no_shuffle: bool,

    /// Compare with an earlier run's JSON
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,

    /// Exit with 1 if a row is below this share of its baseline, beyond the noise, or leaves more
    /// puzzles unfinished
    #[arg(long, value_name = "PERCENT", requires = "baseline", value_parser = percentage)]
    fail_below: Option<f64>,

    /// Write a table (.md), a chart (.svg) or the data (.csv, .json); may be repeated
    #[arg(short, long, value_name = "FILE", help_heading = "Output")]
    output: Vec<PathBuf>,

    /// Print JSON instead of a table
    #[arg(long, help_heading = "Output")]
    json: bool,

    /// Write the summary to FILE as JSON
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    stats: Option<PathBuf>,

    /// Print no progress or summary; only errors
    #[arg(short, long, help_heading = "Output")]
    quiet: bool,

    #[command(flatten)]
    input: InputArgs,
}

const FILE_KINDS: &[FileKind] = &[FileKind::Json, FileKind::Csv, FileKind::Markdown, FileKind::Svg];

impl Bench {
    /// Runs the benchmark. `program` is the path or name that starts gridlane itself.
    pub fn run(self, program: &OsStr) -> Result<Status> {
        self.input.ensure_whole("bench")?;
        let names = self.solver.iter().map(|solver| solver.name.as_str());
        ensure!(names.chain([GRIDLANE]).all_unique(), "each --solver needs a name of its own");
        let sources =
            if self.input.files.is_empty() { Vec::new() } else { self.input.sources()? };
        let baseline = self.baseline.as_deref().map(compare::read_baseline).transpose()?;
        let started = Instant::now();
        let (mut session, kinds) = self.open_outputs(&sources)?;
        let sets = self.read_sets(&sources)?;

        let mut rows = self.time_all(&sets, program, session.threads())?;
        compare::compare(&mut rows, baseline.as_deref());
        ensure!(
            self.fail_below.is_none()
                || rows.iter().any(|row| row.change.is_some() || row.failure.is_some()),
            "--fail-below has nothing to compare: no row of the baseline has this set and setting"
        );
        for (index, kind) in kinds.into_iter().enumerate() {
            session.append_to(index, render(&rows, kind, baseline.is_some())?.as_bytes())?;
        }

        let answers = rows.iter().map(Row::answers).sum::<usize>() as u64;
        let timed =
            rows.iter().filter_map(|row| Some(row.answers() as f64 / row.puzzles_per_second?));
        let rate = answers as f64 / timed.sum::<f64>();
        session.tally().puzzles = answers;
        session.finish(|_| Summary::default().stat("puzzles_per_second", rate))?;
        if !self.quiet {
            if !self.output.is_empty() {
                output::say(table::text(&rows, baseline.is_some()).trim_end());
            }
            let (rows, answers) =
                (human::counted(rows.len() as u64, "row"), human::counted(answers, "answer"));
            let elapsed = human::duration(started.elapsed());
            output::say(format_args!("Timed {rows} and checked {answers} in {elapsed}"));
        }
        let complaints = Vec::from_iter(rows.iter().filter_map(|row| self.complaint(row)));
        complaints.iter().for_each(output::say);
        Ok(if complaints.is_empty() { Status::Fine } else { Status::Faults })
    }

    /// Opens every output before any work, and returns the kind of file that each is to be.
    fn open_outputs(&self, sources: &[Source]) -> Result<(Session, Vec<Option<FileKind>>)> {
        let plan_for = |path: Option<&PathBuf>| {
            let kinds = if self.json { &FILE_KINDS[..1] } else { FILE_KINDS };
            Plan::of_own_text(path.map(PathBuf::as_path), kinds)
        };
        let kind_of = |plan: Plan| if self.json { Some(FileKind::Json) } else { plan.file_kind() };
        // The usual summary has one rate, back end and thread count, which no row would share.
        let first = OutputArgs::quiet(self.output.first().cloned(), self.stats.clone());
        let machine =
            MachineArgs { threads: self.threads.iter().copied().max(), backend: self.backend[0] };
        let inputs = sources.iter().cloned().chain(self.baseline.clone().map(Source::File));
        let plan = plan_for(self.output.first())?;
        let (mut session, mut kinds) =
            (Session::start(inputs.collect(), &first, &machine, plan)?, vec![kind_of(plan)]);
        for path in self.output.iter().skip(1) {
            let plan = plan_for(Some(path))?;
            session.add_output(path, plan)?;
            kinds.push(kind_of(plan));
        }
        Ok((session, kinds))
    }

    fn read_sets(&self, sources: &[Source]) -> Result<Vec<Set>> {
        let sets = if sources.is_empty() {
            ensure!(
                self.input.rules.variant == Variant::Classic,
                "the built-in sets are classic; name a file"
            );
            Set::built_in()?
        } else {
            let options = self.input.read_options();
            sources.iter().map(|source| Set::read(source, &options)).collect::<Result<_>>()?
        };
        let are_classic = sets.iter().all(|set| set.puzzles().as_puzzles().is_some());
        for (accepted, engine) in self.engine.iter().map(|&engine| accepted_by(engine)) {
            ensure!(
                accepted == Accepted::All || are_classic,
                "{engine} serves only classic puzzles"
            );
        }
        Ok(sets)
    }

    fn time_all(&self, sets: &[Set], program: &OsStr, all_threads: usize) -> Result<Vec<Row>> {
        let (progress, mut rows) =
            (Progress::new(Some(sets.len() as u64), !self.quiet), Vec::new());
        for set in sets {
            progress.describe(format!("timing {}", printable(&set.name)));
            let mut copies = Copies::new(set, (!self.no_shuffle).then_some(self.seed));
            let mut timers = self.timers(set, program, all_threads)?;
            timing::take_turns(&mut timers, &mut copies)?;
            rows.extend(timers.into_iter().map(|timer| timer.into_row(set)));
            progress.step();
        }
        Ok(rows)
    }

    /// A timer for each row of a `set`: gridlane's settings first, and then the other solvers.
    fn timers(&self, set: &Set, program: &OsStr, all_threads: usize) -> Result<Vec<Timer>> {
        let whole_process = self.whole || !self.solver.is_empty();
        let setting = |solver: &str| Setting {
            solver: solver.to_owned(),
            whole_process,
            engine: None,
            backend: None,
            threads: None,
            unique: self.unique,
        };
        let threads = if self.threads.is_empty() { &[all_threads] } else { &self.threads[..] };
        let mut timers = Vec::new();
        for (&engine, &backend, &threads) in iproduct!(&self.engine, &self.backend, threads) {
            let solver = Solver::new().engine(engine).unique(self.unique).backend(backend)?;
            let (engine, backend) = (Some(engine.to_string()), Some(backend.to_string()));
            let threads = usable_threads(threads);
            let setting = Setting { engine, backend, threads: Some(threads), ..setting(GRIDLANE) };
            let runner: Box<dyn Runner> = if whole_process {
                Box::new(Process::of_gridlane(program, &setting, set, self.timeout))
            } else {
                Box::new(InMemory::new(solver, threads))
            };
            timers.push(Timer::new(setting, runner, self.seconds));
        }
        for other in &self.solver {
            let runner = Box::new(Process::of(other, self.timeout));
            timers.push(Timer::new(setting(&other.name), runner, self.seconds));
        }
        Ok(timers)
    }

    /// Why a row makes the command fail, if it does.
    fn complaint(&self, row: &Row) -> Option<String> {
        let too_slow = || {
            let (percent, comparison) = (self.fail_below?, row.comparison?);
            comparison.is_surely_below(percent / 100.0).then(|| {
                format!(
                    "{:.0}% of the baseline's speed, which is below {percent}%",
                    100.0 * comparison.ratio
                )
            })
        };
        // A solver must not pass by giving up sooner.
        let too_few = || {
            let remark =
                row.remark().filter(|_| self.fail_below.is_some() && row.finishes_fewer)?;
            Some(format!("{remark}, which is more than in the baseline"))
        };
        let cause = row.failure.clone().or_else(too_few).or_else(too_slow)?;
        Some(printable(&format!("{} on {}: {cause}", row.setting.solver, row.dataset)).into_owned())
    }
}

fn render(rows: &[Row], kind: Option<FileKind>, has_baseline: bool) -> Result<String> {
    Ok(match kind {
        Some(FileKind::Json) => serde_json::to_string_pretty(rows)? + "\n",
        Some(FileKind::Csv) => publish::csv(rows)?,
        Some(FileKind::Markdown) => publish::markdown(rows, has_baseline),
        Some(FileKind::Svg) => chart::svg(rows)?,
        _ => table::text(rows, has_baseline),
    })
}

fn seconds(text: &str) -> Result<Duration> {
    Duration::try_from_secs_f64(text.parse()?).map_err(|_| anyhow!("it is negative or too large"))
}

fn percentage(text: &str) -> Result<f64> {
    let percent: f64 = text.trim_end_matches('%').parse()?;
    ensure!(percent > 0.0 && percent.is_finite(), "it must be above 0");
    Ok(percent)
}

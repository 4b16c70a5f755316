//! Times a solver as a whole process, from a file of puzzles to a file of answers.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Write};
use std::ops::Range;
use std::process::{Command, Stdio};
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use tempfile::NamedTempFile;
use xxhash_rust::xxh3::Xxh3;

use super::child::{self, Ending, Limits};
use super::marks::{Marker, Marks};
use super::row::Setting;
use super::sets::{Portion, Set};
use super::timing::{Pass, Runner};
use crate::Verdict;
use crate::cli::{human, output};
use crate::read::bytes::Source;
use crate::read::{Batch, ReadOptions, Reader, Record};
use crate::solver::Judged;

/// In a command, this stands for the file of puzzles.
const PLACEHOLDER: &str = "{}";

/// The most puzzles in a pass. As text they take 164 MB, and their answers as much.
const MOST_PUZZLES: usize = 2_000_000;

/// A pass should take so many times as long as a run on one puzzle, which is mostly start-up.
const START_UPS_A_PASS: u32 = 25;

/// A solver may print so many times the bytes of its input, and a megabyte more.
const OUTPUT_FACTOR: u64 = 16;

/// Another solver, as `--solver` names it.
#[derive(Clone)]
pub struct OtherSolver {
    pub name: String,
    words: Vec<String>,
}

pub struct Process {
    /// The program and its arguments.
    words: Vec<OsString>,
    timeout: Duration,
    /// The file of puzzles, and the range of the copies that it holds.
    puzzles: Option<(Range<usize>, NamedTempFile)>,
    /// What the last run printed, unless it had to be stopped.
    answers: Option<NamedTempFile>,
}

impl FromStr for OtherSolver {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<OtherSolver> {
        let (name, command) = text.split_once('=').unwrap_or_default();
        let words = shlex::split(command).context("a quote in the command is not closed")?;
        ensure!(
            !name.is_empty() && !words.is_empty(),
            "expected NAME=COMMAND, such as 'mine=./solver --fast'"
        );
        Ok(OtherSolver { name: name.to_owned(), words })
    }
}

impl Process {
    pub fn of(solver: &OtherSolver, timeout: Duration) -> Process {
        let words = solver.words.iter().map(OsString::from).collect();
        Process { words, timeout, puzzles: None, answers: None }
    }

    /// `gridlane solve` with this `setting`, under the rules of a `set`.
    pub fn of_gridlane(
        program: &OsStr,
        setting: &Setting,
        set: &Set,
        timeout: Duration,
    ) -> Process {
        let notation = set.puzzles().notation();
        let flags = [
            ("engine", setting.engine.clone()),
            ("backend", setting.backend.clone()),
            ("threads", setting.threads.map(|threads| threads.to_string())),
            ("box", Some(notation.shape().to_string())),
            ("variant", Some(notation.rules.variant.to_string())),
            ("symbols", (notation.side() == 16).then(|| notation.symbols.name().to_owned())),
        ];
        let mut words = vec![program.to_owned(), "solve".into(), "--quiet".into()];
        words.extend(
            flags
                .into_iter()
                .filter_map(|(flag, value)| Some(format!("--{flag}={}", value?).into())),
        );
        words.extend(setting.unique.then(|| "--unique".into()));
        Process { words, timeout, puzzles: None, answers: None }
    }

    /// The command, which gets the `puzzles` in place of `{}`, or else on standard input.
    fn command(&self, puzzles: &NamedTempFile) -> io::Result<Command> {
        let (mut command, mut is_named) = (Command::new(&self.words[0]), false);
        for word in &self.words[1..] {
            match word.to_str().filter(|word| word.contains(PLACEHOLDER)) {
                Some(word) => {
                    is_named = true;
                    command.arg(word.replace(PLACEHOLDER, &puzzles.path().to_string_lossy()))
                }
                None => command.arg(word),
            };
        }
        command.stdin(if is_named { Stdio::null() } else { puzzles.reopen()?.into() });
        Ok(command)
    }
}

impl Runner for Process {
    fn run(&mut self, portion: &Portion) -> Result<Pass> {
        self.answers = None;
        let puzzles = match self.puzzles.take().filter(|(range, _)| *range == portion.range) {
            Some((_, file)) => file,
            None => write_puzzles(portion).context(NO_TEMPORARY_FILE)?,
        };
        let (answers, errors) =
            (temporary_file()?, tempfile::tempfile().context(NO_TEMPORARY_FILE)?);
        let mut command = self.command(&puzzles)?;
        command.stdout(answers.reopen()?).stderr(errors.try_clone()?);
        let bytes = OUTPUT_FACTOR * puzzles.as_file().metadata()?.len() + (1 << 20);
        let limits = Limits { time: self.timeout, bytes, outputs: [answers.as_file(), &errors] };
        let program = human::path(self.words[0].as_ref());
        let run = child::run(command, &limits)
            .map_err(|error| anyhow!("cannot start {program}: {error}"))?;
        self.puzzles = Some((portion.range.clone(), puzzles));

        let mut pass = Pass { wall: run.wall, cpu: Some(run.cpu), ..Pass::default() };
        match run.ending {
            Ending::TimedOut => {
                pass.failure =
                    Some(format!("stopped after {}, the --timeout", human::duration(self.timeout)));
            }
            Ending::Flooded => {
                pass.failure = Some("stopped, since it prints without end".to_owned())
            }
            Ending::Exited(status) => {
                let cause = || format!("it ended with {status}{}", last_line(&errors));
                // Like gridlane, a solver may exit with 1 because some puzzle has no solution.
                match status.code() {
                    Some(0) => {}
                    Some(1) => pass.excuse = Some(cause()),
                    _ => pass.failure = Some(format!("crashed: {}", cause())),
                }
                pass.hash = hash_of(answers.reopen()?)?;
                self.answers = Some(answers);
            }
        }
        Ok(pass)
    }

    /// Checks what the solver printed. An answer that cannot be read counts as missing.
    fn mark(&self, portion: &Portion, unique: bool) -> Marks {
        let notation = Some(portion.puzzles.notation().of_solutions());
        let mut options =
            ReadOptions { answers: true, keep_text: true, notation, ..ReadOptions::default() };
        options.grids.accepted = crate::read::Accepted::All;
        let open = |file: &NamedTempFile| Reader::open(&Source::from(file.path()), &options).ok();
        let (mut marker, mut batch) = (Marker::new(portion, unique), Batch::default());
        if let Some(mut reader) = self.answers.as_ref().and_then(open) {
            while let Ok(true) = reader.read(&mut batch, 1 << 14) {
                for record in batch.records() {
                    // What follows the last answer and has no grid is a summary or an empty line.
                    if !marker.is_done() || record.view().is_ok() {
                        marker.mark(claim_of(record));
                    }
                }
            }
        }
        marker.finish()
    }

    fn enough_puzzles(&self) -> usize {
        MOST_PUZZLES
    }

    fn pass_time(&self, usual: Duration, first: Duration) -> Duration {
        usual.max(START_UPS_A_PASS * first).min(self.timeout / 5)
    }
}

/// What a solver says in one `record` of its output.
fn claim_of(record: Record<'_>) -> Judged<'_> {
    let is_said = |verdict: &Verdict| record.text().trim() == verdict.word();
    match record.view().ok().filter(|grid| grid.is_full()) {
        Some(grid) => (Verdict::Solved, Some(grid)),
        None => (
            [Verdict::Stuck, Verdict::GaveUp].into_iter().find(is_said).unwrap_or(Verdict::Invalid),
            None,
        ),
    }
}

const NO_TEMPORARY_FILE: &str = "cannot write to the temporary folder (TMPDIR)";

fn temporary_file() -> Result<NamedTempFile> {
    let file = NamedTempFile::with_suffix(".txt").context(NO_TEMPORARY_FILE)?;
    output::remove_on_signal(file.path());
    Ok(file)
}

fn write_puzzles(portion: &Portion) -> Result<NamedTempFile> {
    let (mut file, mut line) = (BufWriter::with_capacity(1 << 20, temporary_file()?), Vec::new());
    for puzzle in portion.puzzles.iter() {
        line.clear();
        puzzle.write_text(&mut line);
        line.push(b'\n');
        file.write_all(&line)?;
    }
    Ok(file.into_inner()?)
}

fn hash_of(file: File) -> io::Result<u64> {
    let mut hasher = Xxh3::new();
    io::copy(&mut BufReader::with_capacity(1 << 18, file), &mut hasher)?;
    Ok(hasher.digest())
}

/// The last words of a solver's standard error, after a colon; or nothing.
fn last_line(mut errors: &File) -> String {
    let lines = io::Seek::rewind(&mut errors).map(|()| BufReader::new(errors).lines());
    let last = lines
        .into_iter()
        .flatten()
        .map_while(Result::ok)
        .filter(|line| !line.trim().is_empty())
        .last();
    last.map(|line| format!(": {:.200}", line.trim())).unwrap_or_default()
}

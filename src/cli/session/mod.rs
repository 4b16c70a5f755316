//! One run of a command: it joins the inputs, a job and the output, and sums up at the end.

mod run;
mod start;

use std::sync::Mutex;
use std::time::Instant;

use anyhow::{Error, Result, ensure};

use crate::Backend;
use crate::cli::Status;
use crate::cli::buffer::OutputBuffer;
use crate::cli::human::counted;
use crate::cli::inputs::Input;
use crate::cli::output::{self, Monitor, Target};
use crate::cli::progress::Progress;
use crate::cli::summary::{FinishedRun, Summary, Tally};
use crate::executor::cancel::lock;
use crate::executor::{Pipeline, on_threads};
use crate::files::Chunk;
use crate::read::bytes::Source;
use crate::read::{Accepted, ReadOptions};
use crate::write::file::{Destination, Writer};

pub struct Session {
    /// How the inputs are read. It already keeps all that the output needs.
    pub options: ReadOptions,
    /// The command or flag to name when a grid is refused that `options` do not accept.
    task: &'static str,
    /// The inputs that this run works on, without those of other shards and those already done.
    inputs: Vec<Input>,
    /// Every file that the command reads. No output may overwrite one of them.
    sources: Vec<Source>,
    /// The file that decides the columns of the output, if it belongs to another shard. With it,
    /// all shards have the same columns.
    model: Option<Source>,
    outputs: Outputs,
    /// Whether what is written of one input depends on those before it.
    are_inputs_linked: bool,
    /// How many inputs were passed over, since their outputs exist.
    skipped: Option<usize>,
    /// The inputs that got no output, by their index, and why.
    failures: Vec<(usize, String)>,
    monitor: Mutex<Monitor>,
    stats: Option<Destination>,
    started: Instant,
    threads: usize,
    backend: Backend,
    quiet: bool,
}

enum Outputs {
    /// The writer of the results, and then that of a second output, if there is one.
    Joined(Vec<Writer>),
    /// A target for each input.
    Folder(Vec<Target>),
}

/// The chunks of some inputs, on their way to a job.
pub type Chunks<'a, T = Chunk> = Pipeline<'a, T, Error>;

impl Session {
    /// Lets the session read every kind of grid. By default it reads only classic puzzles.
    pub fn any_grid(self) -> Session {
        self.serving(Accepted::All, "")
    }

    /// Lets the session read the `accepted` grids. The error for any other grid names `task`.
    pub fn serving(mut self, accepted: Accepted, task: &'static str) -> Session {
        self.options.grids.accepted = accepted;
        Session { task, ..self }
    }

    /// Says that in this `task` each input depends on those before it. Into a folder, they are then
    /// done in order, and the first that fails ends the run.
    pub fn link_inputs(&mut self, task: &str) -> Result<()> {
        ensure!(
            self.skipped.is_none(),
            "--skip-existing does not serve {task}, in which each file depends on those before it"
        );
        self.are_inputs_linked = true;
        Ok(())
    }

    /// Runs `job` on every chunk of the inputs.
    pub fn read(&mut self, job: impl Fn(&Chunk, &mut OutputBuffer) + Sync) -> Result<()> {
        self.read_sized(|chunks| chunks, job)
    }

    /// As [`Session::read`], for a job that may take seconds a puzzle.
    pub fn read_slowly(&mut self, job: impl Fn(&Chunk, &mut OutputBuffer) + Sync) -> Result<()> {
        self.read_sized(in_parts, job)
    }

    /// As [`Session::read`], with the chunks that `resize` makes.
    pub fn read_sized(
        &mut self,
        resize: fn(Chunks) -> Chunks,
        job: impl Fn(&Chunk, &mut OutputBuffer) + Sync,
    ) -> Result<()> {
        self.read_through(
            |chunks| resize(chunks).map(|chunk| Ok((chunk, ()))),
            |chunk, (), out| {
                job(chunk, out);
                Ok(())
            },
        )
    }

    /// Runs `job` on every item of a `pipeline` that reads no input. The progress bar is full when
    /// the `advance` of the job's pages adds up to `total`.
    pub fn process<T>(
        &mut self,
        pipeline: Chunks<T>,
        total: u64,
        job: impl Fn(T, &mut OutputBuffer) -> Result<()> + Sync,
    ) -> Result<()> {
        self.show_progress(Progress::new(Some(total), self.wants_progress()));
        let (writers, monitor) = (self.outputs.writers(), &self.monitor);
        let result = on_threads(self.threads, || run::pump(pipeline, writers, monitor, job));
        lock(&self.monitor).progress = None;
        result
    }

    /// Writes output that comes from no chunk.
    pub fn append(&mut self, text: &[u8]) -> Result<()> {
        self.append_to(0, text)
    }

    /// As [`Session::append`], to one of several outputs.
    pub fn append_to(&mut self, output: usize, text: &[u8]) -> Result<()> {
        let written = self.outputs.writers()[output].write_text(text);
        written.map_err(|error| output::with_status(error, &lock(&self.monitor).tally))
    }

    pub fn tally(&mut self) -> &mut Tally {
        &mut self.monitor.get_mut().expect("no job panicked").tally
    }

    /// The inputs, by the index that a chunk has as its `source`.
    pub fn inputs(&self) -> &[Input] {
        &self.inputs
    }

    pub fn threads(&self) -> usize {
        self.threads
    }

    pub fn writes_to_a_terminal(&self) -> bool {
        matches!(&self.outputs, Outputs::Joined(writers) if writers[0].destination().is_terminal())
    }

    fn wants_progress(&self) -> bool {
        !self.quiet && !self.writes_to_a_terminal()
    }

    fn show_progress(&self, progress: Progress) {
        lock(&self.monitor).progress = Some(progress);
    }

    /// Completes the outputs and prints the summary.
    pub fn finish<S: Into<Summary>>(mut self, summary: impl FnOnce(&Tally) -> S) -> Result<Status> {
        let monitor = std::mem::take(&mut *lock(&self.monitor));
        let writers = if let Outputs::Joined(writers) = &mut self.outputs {
            std::mem::take(writers)
        } else {
            Vec::new()
        };
        let results = writers.into_iter().map(Writer::finish).collect::<Result<Vec<_>, _>>();
        let results = results.map_err(|error| output::with_status(error, &monitor.tally))?;
        monitor.finish();
        let summary = self.with_files(summary(&monitor.tally).into(), &monitor);
        let status = if self.failures.is_empty() { monitor.tally.status() } else { Status::Failed };
        let Session { mut stats, started, threads, backend, quiet, .. } = self;
        let run = FinishedRun {
            summary,
            tally: monitor.tally,
            elapsed: started.elapsed(),
            threads,
            backend,
        };
        if let Some(stats) = &mut stats {
            stats.write(format!("{:#}\n", run.json()).as_bytes())?;
        }
        results.into_iter().chain(stats).try_for_each(Destination::commit)?;
        if !quiet {
            output::say(run.words());
        }
        Ok(status)
    }

    /// Adds to `summary` what became of each input.
    fn with_files(&self, mut summary: Summary, monitor: &Monitor) -> Summary {
        if let Outputs::Folder(targets) = &self.outputs {
            let written = (targets.len() - self.failures.len()) as u64;
            let mut parts = vec![format!("{} written", counted(written, "file"))];
            parts.extend(self.skipped.map(|count| format!("{count} skipped as done")));
            if !self.failures.is_empty() {
                parts.push(format!("{} failed", self.failures.len()));
            }
            summary =
                summary.detail(parts.join(", ")).stat("skipped_files", self.skipped.unwrap_or(0));
        }
        let file = |(index, input): (usize, &Input)| {
            let mut entry = monitor.by_input.get(&index).unwrap_or(&Tally::default()).json();
            entry["file"] = input.source.name().into();
            if let Some((_, error)) = self.failures.iter().find(|(failed, _)| *failed == index) {
                entry["error"] = error.as_str().into();
            }
            entry
        };
        let wanted = self.inputs.iter().enumerate().filter(|_| self.stats.is_some());
        summary.stat("files", Vec::from_iter(wanted.map(file)))
    }
}

impl Outputs {
    /// The writers that all inputs share. There are none if each input has its own output.
    fn writers(&mut self) -> &mut [Writer] {
        match self {
            Outputs::Joined(writers) => writers,
            Outputs::Folder(_) => &mut [],
        }
    }
}

/// Splits the chunks into small ones, so that all threads stay busy on slow puzzles.
pub fn in_parts(chunks: Chunks) -> Chunks {
    chunks.in_parts(|chunk| chunk.batch.len(), Chunk::part)
}

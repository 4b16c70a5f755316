//! One run of a command: it joins the inputs, a job and the output, and sums up at the end.

use std::fs;
use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Context, Error, Result, anyhow, ensure};

use crate::cli::args::{Common, MachineArgs, OutputArgs};
use crate::cli::buffer::{OutputBuffer, Sent};
use crate::cli::output::{self, Sink};
use crate::cli::progress::Progress;
use crate::cli::summary::{Report, Summary, Tally};
use crate::cli::{Status, human};
use crate::executor::cancel::lock;
use crate::executor::{BufferPool, Pipeline, on_threads};
use crate::files::{Chunk, chunks, with_headings};
use crate::read::bytes::Source;
use crate::read::{Accepted, GridOptions, ReadError, ReadOptions, Remedy};
use crate::write::file::{Destination, Writer};
use crate::write::{FileKind, Plan};
use crate::{Backend, Variant};

pub struct Session {
    /// How the inputs are read. It already keeps all that the output needs.
    pub options: ReadOptions,
    /// What refuses the grids that `options` do not accept.
    task: &'static str,
    inputs: Vec<Source>,
    /// Every file that the command reads.
    sources: Vec<Source>,
    /// One for each of the sink's writers.
    plans: Vec<Plan>,
    sink: Sink,
    stats: Option<Destination>,
    started: Instant,
    threads: usize,
    backend: Backend,
    quiet: bool,
}

/// The chunks of some inputs, on their way to a job.
pub type Chunks<'a, T = Chunk> = Pipeline<'a, T, Error>;

impl Session {
    /// Starts a session that reads puzzles. `also_read` are its other sources.
    pub fn reading(args: &Common, plan: Plan, also_read: &[Source]) -> Result<Session> {
        ensure!(
            args.input.shard.is_none() || plan.can_be_joined(),
            "--shard cannot write golf, npy, parquet or .json, whose files cannot be joined; use csv or jsonl"
        );
        let inputs = args.input.sources()?;
        let all = [&inputs, also_read].concat();
        let readers = all.iter().filter(|&source| *source == Source::Stdin).count();
        ensure!(
            readers <= 1,
            "standard input can be read only once; name a file for one of the inputs"
        );
        let session = Session::start(all, &args.output, &args.machine, plan)?;
        let mut options = plan.read_options(args.input.read_options());
        options.grids.accepted = Accepted::Classic;
        Ok(Session { inputs, options, ..session })
    }

    /// Lets it read every kind of grid. At first it reads only classic puzzles.
    pub fn any_grid(self) -> Session {
        self.serving(Accepted::All, "")
    }

    /// Lets it read the `accepted` grids, and refuse others in the name of `task`.
    pub fn serving(mut self, accepted: Accepted, task: &'static str) -> Session {
        self.options.grids.accepted = accepted;
        Session { task, ..self }
    }

    /// Checks all that can be checked before any work: that `sources`, which must include every
    /// file that the command will read, exist, and that the outputs can be written.
    pub fn start(
        sources: Vec<Source>,
        args: &OutputArgs,
        machine: &MachineArgs,
        plan: Plan,
    ) -> Result<Session> {
        let started = Instant::now();
        sources.iter().try_for_each(|source| size_of(source).map(drop))?;
        let results = output::open(args.output.as_deref().unwrap_or("-".as_ref()), &sources, &[])?;
        Plan::of_own_text(args.stats.as_deref(), &[FileKind::Json])?;
        let stats = args
            .stats
            .as_deref()
            .map(|path| output::open(path, &sources, &[&results]))
            .transpose()?;
        Ok(Session {
            options: ReadOptions::default(),
            task: "this command",
            inputs: Vec::new(),
            sources,
            plans: vec![plan],
            sink: Sink::new(Writer::new(results, plan)?),
            stats,
            started,
            threads: machine.threads(),
            backend: machine.backend,
            quiet: args.quiet,
        })
    }

    /// Opens the output that [`OutputBuffer::second`] writes to.
    pub fn add_output(&mut self, path: &Path, plan: Plan) -> Result<()> {
        let others: Vec<_> =
            self.sink.writers.iter().map(Writer::destination).chain(&self.stats).collect();
        let destination = output::open(path, &self.sources, &others)?;
        ensure!(
            !(destination.is_stdout() && others[0].is_stdout()),
            "two outputs would go to standard output"
        );
        self.sink.writers.push(Writer::new(destination, plan)?);
        self.plans.push(plan);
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

    /// As [`Session::read`], after some `stages` that give each chunk a value for the job.
    pub fn read_through<'a, T: 'a>(
        &mut self,
        stages: impl FnOnce(Chunks<'a>) -> Chunks<'a, (Chunk, T)>,
        job: impl Fn(&Chunk, T, &mut OutputBuffer) -> Result<()> + Sync,
    ) -> Result<()> {
        let plan = self.plans[0];
        let stages = |chunks| stages(with_headings(chunks, plan));
        self.scan(self.inputs.clone(), self.options.clone(), stages, |chunk, value, out| {
            out.begin(&chunk.batch, chunk.headed.clone());
            out.page.tally.puzzles += chunk.batch.len() as u64;
            job(chunk, value, out)
        })
    }

    /// As [`Session::read_through`] for any `sources`. It writes no header and counts no puzzles.
    pub fn scan<'a, T: 'a>(
        &mut self,
        sources: Vec<Source>,
        options: ReadOptions,
        stages: impl FnOnce(Chunks<'a>) -> Chunks<'a, (Chunk, T)>,
        job: impl Fn(&Chunk, T, &mut OutputBuffer) -> Result<()> + Sync,
    ) -> Result<()> {
        let (GridOptions { accepted, variant, .. }, task) = (options.grids, self.task);
        ensure!(
            accepted > Accepted::Classic || variant == Variant::Classic,
            "{task} does not serve --variant {variant}"
        );
        let share =
            |size| options.shard.map(|it| it.range(size)).map_or(size, |it| it.end - it.start);
        let total = sources.iter().map(|source| size_of(source).ok().flatten().map(share)).sum();
        let totals = Arc::default();
        let chunks = stages(chunks(sources, options, Arc::clone(&totals)));
        self.process(chunks, total, |(mut chunk, value), out| {
            job(&chunk, value, out)?;
            out.page.position = Some(chunk.position);
            chunk.error.take().map_or(Ok(()), |error| Err(error.into()))
        })
        .map_err(|error| match error.downcast_ref().and_then(ReadError::remedy) {
            Some(Remedy::AnyGrid) => anyhow!("{error}, which {task} does not serve"),
            _ => error,
        })?;
        let remarks = lock(&totals).remarks();
        self.sink.tally.skipped_lines += remarks.skipped_lines;
        remarks.warnings.iter().filter(|_| !self.quiet).for_each(output::say);
        Ok(())
    }

    /// Runs `job` on all that `pipeline` gives. Its pages' positions end at `total`, if that is
    /// known. What a job has written before it fails still reaches the output.
    pub fn process<T>(
        &mut self,
        pipeline: Chunks<T>,
        total: Option<u64>,
        job: impl Fn(T, &mut OutputBuffer) -> Result<()> + Sync,
    ) -> Result<()> {
        let mut progress = Progress::new(total, !self.quiet && !self.writes_to_a_terminal());
        let pool = BufferPool::default();
        let work = |item, send: &dyn Fn(Sent)| {
            let mut out = OutputBuffer::new(&self.plans, &pool, send);
            let result = job(item, &mut out);
            out.finish();
            result
        };
        let write = |(parts, page): Sent| {
            let parts = parts?;
            self.sink.write(&parts, page, &mut progress)?;
            parts.into_iter().for_each(|part| pool.give_back(part.bytes));
            Ok(())
        };
        on_threads(self.threads, || pipeline.run(work, write))
    }

    /// Writes output that comes from no chunk.
    pub fn append(&mut self, bytes: &[u8]) -> Result<()> {
        self.sink.append(bytes)
    }

    pub fn tally(&mut self) -> &mut Tally {
        &mut self.sink.tally
    }

    pub fn threads(&self) -> usize {
        self.threads
    }

    pub fn writes_to_a_terminal(&self) -> bool {
        self.sink.writers[0].destination().is_terminal()
    }

    /// Completes the outputs and tells the summary.
    pub fn finish<S: Into<Summary>>(self, summary: impl FnOnce(&Tally) -> S) -> Result<Status> {
        let Session { sink, mut stats, started, threads, backend, quiet, .. } = self;
        let (tally, results) = sink.finish()?;
        let (status, summary) = (tally.status(), summary(&tally).into());
        let report = Report { summary, tally, elapsed: started.elapsed(), threads, backend };
        if let Some(stats) = &mut stats {
            stats.write(format!("{:#}\n", report.json()).as_bytes())?;
        }
        results.into_iter().chain(stats).try_for_each(Destination::commit)?;
        if !quiet {
            output::say(report.words());
        }
        Ok(status)
    }
}

/// The same records, a few at a time.
pub fn in_parts(chunks: Chunks) -> Chunks {
    chunks.in_parts(|chunk| chunk.batch.len(), Chunk::part)
}

/// The bytes in a source, if it is a regular file.
fn size_of(source: &Source) -> Result<Option<u64>> {
    let Source::File(path) = source else { return Ok(None) };
    let metadata = fs::metadata(path).with_context(|| human::path(path))?;
    ensure!(!metadata.is_dir(), "{}: is a directory; name the files in it", human::path(path));
    Ok(metadata.is_file().then_some(metadata.len()))
}

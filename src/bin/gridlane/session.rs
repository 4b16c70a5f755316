//! One run of a command: it joins a feed, a job and the output, and sums up at the end.

use std::fs;
use std::time::Instant;

use anyhow::{Context, Error, Result, ensure};
use gridlane::Backend;
use gridlane::internal::{
    Chunk, Columns, Feed, Format, Inputs, Kind, ReadOptions, Source, fan_out, printable,
};
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::Status;
use crate::args::{Common, MachineArgs, OutputArgs};
use crate::human;
use crate::output::{self, Destination, Writer};
use crate::progress::Progress;
use crate::sheet::{Layout, Sheet, Spares};
use crate::summary::{Report, Summary, Tally};

pub struct Session {
    started: Instant,
    pool: ThreadPool,
    backend: Backend,
    layout: Layout,
    quiet: bool,
    writer: Writer,
    stats: Option<Destination>,
}

impl Common {
    /// Starts a session, and gives the sources of its puzzles. `also_read` are its other inputs.
    pub fn start(
        &self,
        format: Format,
        columns: Columns,
        also_read: &[Source],
    ) -> Result<(Session, Vec<Source>)> {
        let sources = self.input.sources()?;
        let layout = Layout { format, columns, shard: self.input.shard };
        let session =
            Session::start(&[&sources, also_read].concat(), &self.output, &self.machine, layout)?;
        Ok((session, sources))
    }
}

impl Session {
    /// Checks all that can be checked before any work: that `sources`, which must include every
    /// file that the command will read, exist, and that the outputs can be written.
    pub fn start(
        sources: &[Source],
        args: &OutputArgs,
        machine: &MachineArgs,
        layout: Layout,
    ) -> Result<Session> {
        let started = Instant::now();
        ensure_possible(layout, args)?;
        sources.iter().try_for_each(|source| size_of(source).map(drop))?;
        let (results, stats) = output::open(args, sources)?;
        let pool = thread_pool(machine.threads)?;
        let writer = Writer::new(results, layout)?;
        Ok(Session {
            started,
            pool,
            backend: machine.backend,
            layout,
            quiet: args.quiet,
            writer,
            stats,
        })
    }

    /// Runs `job` on every chunk of records in `sources`.
    pub fn read(
        &mut self,
        sources: Vec<Source>,
        mut options: ReadOptions,
        job: impl Fn(&Chunk, &mut Sheet) -> Result<()> + Sync,
    ) -> Result<()> {
        let layout = self.layout;
        options.keep_text |= layout.format.echoes_input();
        self.read_reference(sources, options, |chunk, sheet| {
            // The job runs even so: later chunks may be waiting for it at a turnstile.
            let begun = begin_chunk(layout, chunk, sheet);
            let done = job(chunk, sheet);
            begun.and(done)
        })
    }

    /// As [`Session::read`], for records that are only consulted: they are not counted.
    pub fn read_reference(
        &mut self,
        sources: Vec<Source>,
        options: ReadOptions,
        job: impl Fn(&Chunk, &mut Sheet) -> Result<()> + Sync,
    ) -> Result<()> {
        let share =
            |size| options.shard.map(|it| it.range(size)).map_or(size, |it| it.end - it.start);
        let total = sources.iter().map(|source| size_of(source).ok().flatten().map(share)).sum();
        let mut inputs = Inputs::new(sources, options);
        self.process(&mut inputs, total, |chunk, sheet| {
            job(chunk, sheet)?;
            sheet.page.position = Some(chunk.position);
            Ok(())
        })?;
        self.writer.tally.skipped_lines += inputs.skipped_lines;
        inputs.warnings.iter().filter(|_| !self.quiet && !self.is_closed()).for_each(output::say);
        Ok(())
    }

    /// Runs `job` on every chunk of `feed`. Its pages' positions end at `total`, if that is known.
    pub fn process<F: Feed>(
        &mut self,
        feed: &mut F,
        total: Option<u64>,
        job: impl Fn(&F::Chunk, &mut Sheet) -> Result<()> + Sync,
    ) -> Result<()>
    where
        Error: From<F::Error>,
    {
        let (layout, spares) = (self.layout, Spares::default());
        let mut progress = Progress::new(total, !self.quiet && !self.writer.is_terminal());
        let work = |chunk: &F::Chunk, emit: &dyn Fn(_) -> bool| {
            let mut sheet = Sheet::new(layout, &spares, emit);
            let result = job(chunk, &mut sheet);
            sheet.finish(result);
        };
        let result = fan_out(&self.pool, feed, work, |page| {
            self.writer.write(page, &mut progress).map(|bytes| spares.give_back(bytes))
        });
        if self.writer.is_closed() { Ok(()) } else { result }
    }

    /// Writes output that comes from no chunk.
    pub fn append(&mut self, bytes: &[u8]) -> Result<()> {
        self.writer.append(bytes)
    }

    pub fn tally(&mut self) -> &mut Tally {
        &mut self.writer.tally
    }

    pub fn threads(&self) -> usize {
        self.pool.current_num_threads()
    }

    pub fn writes_to_a_terminal(&self) -> bool {
        self.writer.is_terminal()
    }

    /// Whether the output is a pipe whose reader has left.
    pub fn is_closed(&self) -> bool {
        self.writer.is_closed()
    }

    /// Completes the outputs and tells the summary. After a closed pipe it only ends, quietly.
    pub fn finish<S: Into<Summary>>(self, summary: impl FnOnce(&Tally) -> S) -> Result<Status> {
        let (tally, is_whole) = self.writer.finish()?;
        let status = if tally.failed() == 0 { Status::Fine } else { Status::Faults };
        let (elapsed, threads) = (self.started.elapsed(), self.pool.current_num_threads());
        let report = Report {
            summary: summary(&tally).into(),
            tally,
            elapsed,
            threads,
            backend: self.backend,
        };
        if let Some(mut stats) = self.stats {
            stats.write(format!("{:#}\n", report.json()).as_bytes())?;
            stats.commit()?;
        }
        if is_whole && !self.quiet {
            output::say(report.words());
        }
        Ok(status)
    }
}

/// With no number, a thread for each core.
pub fn thread_pool(threads: Option<usize>) -> Result<ThreadPool> {
    ThreadPoolBuilder::new()
        .num_threads(threads.unwrap_or(0))
        .build()
        .context("cannot start the threads")
}

fn ensure_possible(Layout { format, columns, shard }: Layout, args: &OutputArgs) -> Result<()> {
    let has_file = args.output.as_ref().is_some_and(|path| path.as_os_str() != "-");
    ensure!(has_file || !format.is_binary(), "npy and parquet are binary; name a file with -o");
    ensure!(
        columns.kind == Kind::Grid || !matches!(format, Format::Npy { .. }),
        "npy holds grids, and this command's answer is none; use --format csv or parquet"
    );
    ensure!(
        shard.is_none() || !(format.is_counted() || format.is_binary()),
        "--shard cannot write golf, npy or parquet, whose files cannot be joined; use csv or pairs"
    );
    Ok(())
}

fn begin_chunk(layout: Layout, chunk: &Chunk, sheet: &mut Sheet) -> Result<()> {
    let Chunk { batch, numbers, .. } = chunk;
    if layout.format == Format::Append {
        let file = printable(batch.file());
        let needs = || format!("{file}: --format append needs lines or a table; use csv or pairs");
        sheet.separator = batch.separator().with_context(needs).inspect_err(|_| sheet.void())?;
    }
    if numbers.start == 0 {
        sheet.write(|bytes| layout.format.write_header(&layout.columns, batch, bytes));
    }
    sheet.page.tally.puzzles += batch.len() as u64;
    Ok(())
}

/// The bytes in a source, if it is a regular file.
fn size_of(source: &Source) -> Result<Option<u64>> {
    let Source::File(path) = source else { return Ok(None) };
    let metadata = fs::metadata(path).with_context(|| human::path(path))?;
    ensure!(!metadata.is_dir(), "{}: is a directory; name the files in it", human::path(path));
    Ok(metadata.is_file().then_some(metadata.len()))
}

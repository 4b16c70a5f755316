//! One run of a command: it joins a feed, a job and the output, and sums up at the end.

use std::fs;
use std::time::Instant;

use anyhow::{Context, Error, Result, ensure};
use gridlane::Backend;
use gridlane::internal::{Chunk, Feed, Format, Inputs, ReadOptions, Source, fan_out, printable};
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::Status;
use crate::args::{MachineArgs, OutputArgs};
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
        sources.iter().try_for_each(|source| size_of(source).map(drop))?;
        let (results, stats) = output::open(args, sources)?;
        let pool = ThreadPoolBuilder::new().num_threads(machine.threads.unwrap_or(0)).build();
        let pool = pool.context("cannot start the threads")?;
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
        let total = sources.iter().map(|source| size_of(source).ok().flatten()).sum();
        let layout = self.layout;
        options.keep_text |= layout.format.echoes_input();
        let mut inputs = Inputs::new(sources, options);
        self.process(&mut inputs, total, |chunk, sheet| {
            begin_chunk(layout, chunk, sheet)?;
            job(chunk, sheet)?;
            sheet.page.position = Some(chunk.position);
            Ok(())
        })?;
        self.writer.tally.skipped_lines += inputs.skipped_lines;
        inputs.warnings.iter().filter(|_| !self.quiet).for_each(output::say);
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

fn begin_chunk(layout: Layout, chunk: &Chunk, sheet: &mut Sheet) -> Result<()> {
    let Chunk { batch, numbers, .. } = chunk;
    if layout.format == Format::Append {
        let file = printable(batch.file());
        let needs = || format!("{file}: --format append needs lines or a table; use csv or pairs");
        sheet.separator = batch.separator().with_context(needs)?;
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

//! One run of a command: it joins a feed, a job and the output, and sums up at the end.

use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::time::Instant;

use anyhow::{Context, Error, Result, anyhow, bail, ensure};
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

impl Session {
    /// Starts a session that reads puzzles, and gives their sources. `also_read` are its others.
    pub fn reading(
        args: &Common,
        format: Format,
        columns: Columns,
        also_read: &[Source],
    ) -> Result<(Session, Vec<Source>)> {
        let (sources, layout) =
            (args.input.sources()?, Layout { format, columns, shard: args.input.shard });
        let all = [&sources, also_read].concat();
        let readers = all.iter().filter(|&source| *source == Source::Stdin).count();
        ensure!(
            readers <= 1,
            "standard input can be read only once; name a file for one of the inputs"
        );
        Ok((Session::start(&all, &args.output, &args.machine, layout)?, sources))
    }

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
        self.scan(sources, options, |chunk, sheet| {
            // The job runs even so: later chunks may be waiting for it at a turnstile.
            let begun = begin_chunk(layout, chunk, sheet);
            let done = job(chunk, sheet);
            begun.and(done)
        })
    }

    /// As [`Session::read`], but it writes no header and counts no puzzles.
    pub fn scan(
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
            // Later chunks might wait for this one for ever, or be written after a gap.
            let result = catch_unwind(AssertUnwindSafe(|| job(chunk, &mut sheet)));
            sheet.finish(
                result.unwrap_or_else(|_| output::abandon(&anyhow!("please report this bug"))),
            );
        };
        fan_out(&self.pool, feed, work, |page| {
            let bytes = self.writer.write(page, &mut progress).unwrap_or_else(|error| {
                progress.clear();
                output::abandon(&error)
            });
            spares.give_back(bytes);
            Ok(())
        })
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

    /// Completes the outputs and tells the summary.
    pub fn finish<S: Into<Summary>>(self, summary: impl FnOnce(&Tally) -> S) -> Result<Status> {
        let (tally, results) = self.writer.finish()?;
        let status = tally.status();
        let (elapsed, threads) = (self.started.elapsed(), self.pool.current_num_threads());
        let report = Report {
            summary: summary(&tally).into(),
            tally,
            elapsed,
            threads,
            backend: self.backend,
        };
        let mut stats = self.stats;
        stats
            .iter_mut()
            .try_for_each(|stats| stats.write(format!("{:#}\n", report.json()).as_bytes()))?;
        [results].into_iter().chain(stats).try_for_each(Destination::commit)?;
        if !self.quiet {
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
    if let Some(packer) = args.output.as_deref().and_then(packer_named_by) {
        bail!("results are written uncompressed; leave out -o, and pipe them to {packer}");
    }
    ensure!(
        columns.kind == Kind::Grid || !matches!(format, Format::Npy { .. } | Format::Grid),
        "this format holds grids, and this command's answer is none; use --format csv"
    );
    ensure!(
        shard.is_none() || !(format.is_counted() || format.is_binary()),
        "--shard cannot write golf, npy or parquet, whose files cannot be joined; use csv or pairs"
    );
    Ok(())
}

/// The program that makes files with names like this one.
fn packer_named_by(path: &Path) -> Option<&'static str> {
    let packers = [("gz", "gzip"), ("zst", "zstd"), ("bz2", "bzip2"), ("xz", "xz"), ("zip", "zip")];
    let extension = path.extension()?;
    packers.into_iter().find(|(name, _)| extension.eq_ignore_ascii_case(name)).map(|it| it.1)
}

fn begin_chunk(layout: Layout, chunk: &Chunk, sheet: &mut Sheet) -> Result<()> {
    let Chunk { batch, numbers, .. } = chunk;
    if layout.format == Format::Append {
        let file = printable(batch.file());
        let needs = || format!("{file}: --format append needs lines or a table; use csv or pairs");
        sheet.separator = batch
            .layout()
            .separator
            .map(char::from)
            .with_context(needs)
            .inspect_err(|_| sheet.void())?;
        sheet.warn_of_another_header(chunk);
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

//! Takes the inputs through a command's stages and its job, into one output or into one each.

use std::sync::{Arc, Mutex};

use anyhow::{Result, anyhow, ensure};

use super::{Chunks, Outputs, Session};
use crate::Variant;
use crate::cli::buffer::{OutputBuffer, Sent};
use crate::cli::human;
use crate::cli::inputs::Input;
use crate::cli::output::{self, Monitor, Target, folder};
use crate::cli::progress::Progress;
use crate::cli::summary::Tally;
use crate::executor::cancel::lock;
use crate::executor::{BufferPool, on_threads, side_by_side};
use crate::files::{Chunk, Sources, chunks, with_headings};
use crate::read::bytes::Source;
use crate::read::{Accepted, GridOptions, ReadError, ReadOptions, Remedy};
use crate::write::file::Writer;

/// A command's stages and job, and all that they need besides inputs and writers.
struct Pass<'s, 'a, T> {
    stages: &'s (dyn Fn(Chunks<'a>) -> Chunks<'a, (Chunk, T)> + Sync),
    job: &'s (dyn Fn(&Chunk, T, &mut OutputBuffer) -> Result<()> + Sync),
    options: ReadOptions,
    task: &'static str,
    monitor: &'s Mutex<Monitor>,
    quiet: bool,
}

impl Session {
    /// As [`Session::read`], after some `stages` that give each chunk a value for the job.
    pub fn read_through<'a, T: 'a>(
        &mut self,
        stages: impl Fn(Chunks<'a>) -> Chunks<'a, (Chunk, T)> + Sync,
        job: impl Fn(&Chunk, T, &mut OutputBuffer) -> Result<()> + Sync,
    ) -> Result<()> {
        self.begin(&self.inputs, &self.options)?;
        let (options, task, monitor, quiet) =
            (self.options.clone(), self.task, &self.monitor, self.quiet);
        let pass = Pass { stages: &stages, job: &job, options, task, monitor, quiet };
        let result = match &mut self.outputs {
            Outputs::Joined(writers) => on_threads(self.threads, || {
                pass.run(&self.inputs, Some(0), self.model.clone(), writers)
            }),
            Outputs::Folder(targets) => folder::prepare(targets.iter()).and_then(|()| {
                let write = |index: usize| pass.write_file(&self.inputs, index, &targets[index]);
                if self.are_inputs_linked {
                    return on_threads(self.threads, || (0..targets.len()).try_for_each(write));
                }
                self.failures = each_alone(&self.inputs, self.threads, monitor, write);
                Ok(())
            }),
        };
        lock(monitor).progress = None;
        result
    }

    /// As [`Session::read_through`], for other `inputs` such as the `--against` files. Nothing is
    /// written for them, and only their faults are counted.
    pub fn scan<'a, T: 'a>(
        &mut self,
        inputs: &[Input],
        options: ReadOptions,
        stages: impl Fn(Chunks<'a>) -> Chunks<'a, (Chunk, T)> + Sync,
        job: impl Fn(&Chunk, T, &mut OutputBuffer) -> Result<()> + Sync,
    ) -> Result<()> {
        self.begin(inputs, &options)?;
        let pass = Pass {
            stages: &stages,
            job: &job,
            options,
            task: self.task,
            monitor: &self.monitor,
            quiet: self.quiet,
        };
        let result = on_threads(self.threads, || pass.run(inputs, None, None, &mut []));
        lock(&self.monitor).progress = None;
        result
    }

    /// Checks that the command can handle the variant, and starts the progress bar.
    fn begin(&self, inputs: &[Input], options: &ReadOptions) -> Result<()> {
        let (GridOptions { accepted, variant, .. }, task) = (options.grids, self.task);
        ensure!(
            accepted >= Accepted::Clues || variant == Variant::Classic,
            "{task} does not serve --variant {variant}"
        );
        let share = |size| {
            options
                .shard
                .map(|shard| shard.range(size))
                .map_or(size, |range| range.end - range.start)
        };
        let total = inputs.iter().map(|input| input.size.map(share)).sum();
        self.show_progress(Progress::new(total, self.wants_progress()).of_files(inputs.len()));
        Ok(())
    }
}

impl<'a, T: 'a> Pass<'_, 'a, T> {
    /// Runs the job on `inputs`, and writes to `writers`. `first` is the index of the first input
    /// among the session's own, or `None` if these inputs are only scanned.
    fn run(
        &self,
        inputs: &[Input],
        first: Option<usize>,
        model: Option<Source>,
        writers: &mut [Writer],
    ) -> Result<()> {
        let plan = writers.first().map(Writer::plan);
        let options =
            plan.map_or(self.options.clone(), |plan| plan.read_options(self.options.clone()));
        let (all, totals) =
            (inputs.iter().map(|input| input.source.clone()).collect(), Arc::default());
        let chunks = chunks(Sources { all, model, options }, Arc::clone(&totals));
        let chunks = (self.stages)(plan.into_iter().fold(chunks, with_headings));
        let pumped = pump(chunks, writers, self.monitor, |(mut chunk, value), out| {
            out.input = first.map(|first| first + chunk.source);
            if first.is_some() {
                out.begin(&chunk.batch, chunk.headed.clone());
                out.page.tally.puzzles += chunk.batch.len() as u64;
            }
            (self.job)(&chunk, value, out)?;
            out.page.advance = chunk.bytes();
            chunk.error.take().map_or(Ok(()), |error| Err(error.into()))
        });
        pumped.map_err(|error| match error.downcast_ref().and_then(ReadError::remedy) {
            Some(Remedy::AnyGrid) => anyhow!("{error}, which {} does not serve", self.task),
            _ => error,
        })?;
        let mut monitor = lock(self.monitor);
        for (index, remarks) in lock(&totals).remarks_of_each().into_iter().enumerate() {
            let tally = Tally { skipped_lines: remarks.skipped_lines, ..Tally::default() };
            monitor.count(first.map(|first| first + index), &tally);
            if !self.quiet {
                remarks.warnings.iter().for_each(|warning| monitor.say(warning));
            }
        }
        Ok(())
    }

    /// Runs the job on one input, into an output of its own, which appears only if all goes well.
    fn write_file(&self, inputs: &[Input], index: usize, target: &Target) -> Result<()> {
        let mut writers = [Writer::new(output::open(&target.path, &[], &[])?, target.plan)?];
        self.run(&inputs[index..=index], Some(index), None, &mut writers)?;
        let [writer] = writers;
        Ok(writer.finish()?.commit()?)
    }
}

/// Runs `write` for each input in parallel, and returns the index and the error of each that
/// failed. A failure is printed at once, and does not stop the other inputs.
fn each_alone(
    inputs: &[Input],
    threads: usize,
    monitor: &Mutex<Monitor>,
    write: impl Fn(usize) -> Result<()> + Sync,
) -> Vec<(usize, String)> {
    let (sizes, failures) = (
        Vec::from_iter(inputs.iter().map(|input| input.size.unwrap_or(0))),
        Mutex::new(Vec::new()),
    );
    side_by_side(&sizes, threads, |index| {
        if let Err(error) = write(index) {
            let message = format!("{error:#}{}", human::remedy(&error));
            lock(monitor).say(&format!("gridlane: {message}"));
            lock(&failures).push((index, message));
        }
    });
    failures.into_inner().expect("no job panicked")
}

/// Runs `job` on all that `pipeline` gives, and hands its pages to the `writers` and the `monitor`.
/// What a job has written before it fails still reaches them.
pub(super) fn pump<T>(
    pipeline: Chunks<T>,
    writers: &mut [Writer],
    monitor: &Mutex<Monitor>,
    job: impl Fn(T, &mut OutputBuffer) -> Result<()> + Sync,
) -> Result<()> {
    let (plans, pool) = (Vec::from_iter(writers.iter().map(Writer::plan)), BufferPool::default());
    let work = |item, send: &dyn Fn(Sent)| {
        let mut out = OutputBuffer::new(&plans, &pool, send);
        let result = job(item, &mut out);
        out.finish();
        result
    };
    let write = |(parts, page): Sent| {
        let parts = parts?;
        let written =
            writers.iter_mut().zip(&parts).try_for_each(|(writer, part)| writer.write(part));
        let mut monitor = lock(monitor);
        if let Err(error) = written {
            monitor.count(page.input, &page.tally);
            return Err(output::with_status(error, &monitor.tally));
        }
        monitor.take(page);
        parts.into_iter().for_each(|part| pool.give_back(part.bytes));
        Ok(())
    };
    pipeline.run(work, write)
}

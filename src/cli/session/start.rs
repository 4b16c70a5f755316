//! Checks all that can be checked before any work: that the inputs exist, and that the outputs can
//! be written without destroying any of them.

use std::path::Path;
use std::time::Instant;

use anyhow::{Result, bail, ensure};

use super::{Outputs, Session};
use crate::cli::args::{Common, MachineArgs, OutputArgs};
use crate::cli::inputs::{Input, dealt_to, first_with_columns, inputs_of};
use crate::cli::output::{self, folder};
use crate::read::bytes::Source;
use crate::read::{Accepted, ReadOptions};
use crate::write::file::Writer;
use crate::write::{FileKind, Plan};

impl Session {
    /// Starts a session that reads puzzles. `also_read` are its other inputs.
    pub fn reading(args: &Common, mut plan: Plan, also_read: &[Input]) -> Result<Session> {
        let (started, arguments) = (Instant::now(), args.input.arguments()?);
        let inputs = inputs_of(&arguments)?;
        let read = [&inputs, also_read].concat();
        let sources = Vec::from_iter(read.iter().map(|input| input.source.clone()));
        let readers = sources.iter().filter(|&source| *source == Source::Stdin).count();
        ensure!(
            readers <= 1,
            "standard input can be read only once; name a file for one of the inputs"
        );

        let mut options = plan.read_options(args.input.read_options());
        options.grids.accepted = Accepted::Classic;
        // The reader splits one file into shards. Several files are shared out whole, below.
        let is_one_file = inputs.len() == 1 && arguments[0] == inputs[0].source;
        let shard = options.shard.take_if(|_| !is_one_file || args.output.folder().is_some());
        ensure!(
            options.shard.is_none() || plan.can_be_joined(),
            "--shard of one file cannot write golf, npy, parquet or .json, whose parts cannot be joined; use csv or jsonl"
        );
        let mut is_wanted =
            shard.map_or(vec![true; inputs.len()], |shard| dealt_to(shard, &inputs));
        let (mut skipped, mut model) = (None, None);
        if let Some(path) = &args.output.output {
            folder::ensure_outside(path, &arguments)?;
        }
        let outputs = if let Some(folder) = args.output.folder() {
            let targets = folder::targets(folder, &inputs, &read, plan)?;
            if args.skip_existing {
                let mut done = 0;
                for (is_wanted, target) in is_wanted.iter_mut().zip(&targets) {
                    if *is_wanted && target.path.exists() {
                        *is_wanted = false;
                        done += 1;
                    }
                }
                skipped = Some(done);
            }
            // `--stats` may name a file in the folder, and is opened before any work.
            if args.output.stats.is_some() {
                folder::create(folder)?;
            }
            Outputs::Folder(only_wanted(targets, &is_wanted))
        } else {
            ensure!(!args.skip_existing, "--skip-existing needs a folder of outputs: -o FOLDER/");
            if shard.is_some() && options.keep_columns {
                let first = first_with_columns(&inputs, &options);
                plan.has_header = is_wanted[first];
                model = (!is_wanted[first]).then(|| inputs[first].source.clone());
            }
            Outputs::one(&args.output, &sources, plan)?
        };
        let inputs = only_wanted(inputs, &is_wanted);
        let session = Session::new(sources, outputs, &args.output, &args.machine)?;
        Ok(Session { inputs, options, model, skipped, started, ..session })
    }

    /// Starts a session that has one output, and no puzzles to read unless it does so itself.
    /// `sources` must include every file that the command will read.
    pub fn start(
        sources: Vec<Source>,
        args: &OutputArgs,
        machine: &MachineArgs,
        plan: Plan,
    ) -> Result<Session> {
        args.ensure_one_file("this command")?;
        let outputs = Outputs::one(args, &sources, plan)?;
        Session::new(sources, outputs, args, machine)
    }

    fn new(
        sources: Vec<Source>,
        mut outputs: Outputs,
        args: &OutputArgs,
        machine: &MachineArgs,
    ) -> Result<Session> {
        // This refuses a name for `--stats` that promises anything but JSON.
        Plan::of_own_text(args.stats.as_deref(), &[FileKind::Json])?;
        let others = Vec::from_iter(outputs.writers().iter().map(Writer::destination));
        let stats =
            args.stats.as_deref().map(|path| output::open(path, &sources, &others)).transpose()?;
        if let (Outputs::Folder(targets), Some(path)) = (&outputs, &args.stats) {
            let is_shared = targets.iter().any(|target| {
                std::path::absolute(&target.path).ok() == std::path::absolute(path).ok()
            });
            ensure!(
                !is_shared,
                "two outputs would go to the same file, {}",
                crate::cli::human::path(path)
            );
        }
        Ok(Session {
            options: ReadOptions::default(),
            task: "this command",
            inputs: Vec::new(),
            sources,
            model: None,
            outputs,
            are_inputs_linked: false,
            skipped: None,
            failures: Vec::new(),
            monitor: Default::default(),
            stats,
            started: Instant::now(),
            threads: machine.threads(),
            backend: machine.backend,
            quiet: args.quiet,
        })
    }

    /// Opens the output that [`OutputBuffer::second`](crate::cli::buffer::OutputBuffer::second)
    /// writes to.
    pub fn add_output(&mut self, path: &Path, plan: Plan) -> Result<()> {
        let Outputs::Joined(writers) = &mut self.outputs else {
            bail!("a second output does not go with -o FOLDER/");
        };
        let others: Vec<_> = writers.iter().map(Writer::destination).chain(&self.stats).collect();
        let destination = output::open(path, &self.sources, &others)?;
        ensure!(
            !(destination.is_stdout() && others.iter().any(|other| other.is_stdout())),
            "two outputs would go to standard output"
        );
        writers.push(Writer::new(destination, plan)?);
        Ok(())
    }
}

impl Outputs {
    fn one(args: &OutputArgs, sources: &[Source], plan: Plan) -> Result<Outputs> {
        let destination =
            output::open(args.output.as_deref().unwrap_or("-".as_ref()), sources, &[])?;
        Ok(Outputs::Joined(vec![Writer::new(destination, plan)?]))
    }
}

fn only_wanted<T>(items: Vec<T>, is_wanted: &[bool]) -> Vec<T> {
    items
        .into_iter()
        .zip(is_wanted)
        .filter_map(|(item, &is_wanted)| is_wanted.then_some(item))
        .collect()
}

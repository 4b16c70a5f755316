//! The flags that several commands share, as the user typed them.

use std::hash::{BuildHasher, RandomState};
use std::io::IsTerminal;
use std::num::NonZero;
use std::path::{Path, PathBuf};

use crate::cli::help;
use crate::executor::{cores, usable_threads};
use crate::grid::{Symbols, value_of};
use crate::read::bytes::Source;
use crate::read::{Accepted, Encoding, GridOptions, InputFormat, ReadOptions, Shard, files_of};
use crate::solver::DEFAULT_MAX_STEPS;
use crate::write::{Codec, Columns, FileKind, Format, Kind, Plan, Task};
use crate::{Backend, Grid, Shape, Solver, Variant};
use anyhow::{Result, ensure};
use clap::Args;
use clap::builder::{PossibleValuesParser, RangedU64ValueParser, TypedValueParser};
use itertools::Itertools;

/// The limit of `--threads`, which is far more than any machine has cores.
const MOST_THREADS: u64 = 1024;

/// The flags of every command that reads puzzles.
#[derive(Args)]
pub struct Common {
    #[command(flatten)]
    pub input: InputArgs,
    #[command(flatten)]
    pub output: OutputArgs,
    /// Resume a run into -o FOLDER/: skip each input whose output exists
    #[arg(long, help_heading = "Output")]
    pub skip_existing: bool,
    #[command(flatten)]
    pub machine: MachineArgs,
}

/// Where puzzles come from.
#[derive(Args)]
pub struct InputArgs {
    /// Files or folders of puzzles, or a puzzle [default: standard input]
    #[arg(value_name = "FILE", help_heading = None)]
    pub files: Vec<PathBuf>,

    /// Read the input as this layout, instead of detecting it
    #[arg(long, value_name = "LAYOUT", value_parser = input_formats(), help_heading = "Input")]
    input_format: Option<InputFormat>,

    /// The column or JSON key that holds the puzzles, by name or by number from 1
    #[arg(long, value_name = "NAME|N", help_heading = "Input")]
    column: Option<String>,

    /// The column or JSON key that holds the stored solutions; `none` ignores them
    #[arg(long, value_name = "NAME|N", help_heading = "Input")]
    solution_column: Option<String>,

    /// The encoding of text without a byte order mark, such as windows-1251 or utf-16le
    #[arg(long, value_name = "LABEL", help_heading = "Input")]
    encoding: Option<Encoding>,

    /// Split the work into N parts, and do only part I. One file is split by bytes, and several
    /// are shared out whole. Joined in order, the parts' outputs are that of one whole run
    #[arg(long, value_name = "I/N", help_heading = "Input")]
    pub shard: Option<Shard>,

    /// Read files instead of mapping them into memory
    #[arg(long, help_heading = "Input")]
    no_mmap: bool,

    #[command(flatten)]
    pub offset: OffsetArgs,

    #[command(flatten)]
    pub rules: RulesArgs,

    /// The digits of 16x16 grids [default: found from the first records]
    #[arg(long, value_name = "RANGE", value_parser = alphabets(), help_heading = "Other grids")]
    symbols: Option<Symbols>,
}

/// The rules of the puzzles, if they are not those of classic Sudoku.
#[derive(Args)]
#[command(next_help_heading = "Other grids")]
pub struct RulesArgs {
    /// The shape of the boxes, such as 2x3 for 6x6 grids [default: as square as the size allows,
    /// and no higher than wide]
    #[arg(long = "box", value_name = "ROWSxCOLUMNS")]
    pub shape: Option<Shape>,

    /// Extra rules: x if both diagonals hold each digit once, windoku if the four windows do
    #[arg(long, value_name = "NAME", default_value_t)]
    pub variant: Variant,
}

/// How long a search may take.
#[derive(Args)]
#[command(next_help_heading = "Other grids")]
pub struct BudgetArgs {
    /// Give up on a grid that is not classic 9x9 after N search steps without a new solution
    #[arg(long, value_name = "N", default_value_t = DEFAULT_MAX_STEPS)]
    pub max_steps: u64,
}

/// How arrays store their values.
#[derive(Args)]
pub struct OffsetArgs {
    /// With 1, the numbers in .npy and Parquet arrays are stored plus one, and a blank is 1
    #[arg(long, value_name = "0|1", default_value_t = 0, value_parser = clap::value_parser!(u8).range(0..=1), help_heading = "Arrays")]
    pub offset: u8,
}

/// Where results go.
#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct OutputArgs {
    /// Write to FILE, in the format that its extension names; FOLDER/ gets an output for each input
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,

    /// How to compress a Parquet file, its grids included, or each file in -o FOLDER/
    #[arg(long, value_name = "NAME", value_parser = codecs())]
    compression: Option<Codec>,

    /// Write the summary to FILE as JSON
    #[arg(long, value_name = "FILE")]
    pub stats: Option<PathBuf>,

    /// Print no progress, warnings or summary; only errors
    #[arg(short, long)]
    pub quiet: bool,
}

/// How results are written. A command that has other formats replaces the long help.
#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct FormatArgs {
    /// What to write, such as line, csv or jsonl
    #[arg(short, long, value_parser = formats(), hide_possible_values = true)]
    #[arg(long_help = help::formats(&[Task::Answer], Kind::Grid))]
    pub format: Option<Format>,
}

/// The threads and the vector instructions that do the work.
#[derive(Args)]
#[command(next_help_heading = "Machine")]
pub struct MachineArgs {
    /// Threads to use [default: all]
    #[arg(short = 'j', long, value_name = "N", value_parser = thread_counts())]
    pub threads: Option<usize>,

    /// The vector instructions to use: auto, portable, avx2, avx512, avx512-256, avx512-512 or neon
    #[arg(long, value_name = "NAME", default_value = "auto")]
    pub backend: Backend,
}

/// The seed of a command that makes random choices.
#[derive(Args)]
pub struct SeedArgs {
    /// The same seed gives the same output [default: random, and named in the summary]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
}

impl InputArgs {
    /// The files to read, with each folder replaced by the files below it.
    pub fn sources(&self) -> Result<Vec<Source>> {
        Ok(self.arguments()?.iter().map(files_of).flatten_ok().collect::<Result<_, _>>()?)
    }

    /// The files and folders as they were named. If there are none and standard input is a
    /// terminal, this fails with a hint, so that the command does not seem to hang.
    pub fn arguments(&self) -> Result<Vec<Source>> {
        if self.files.is_empty() {
            ensure!(
                !std::io::stdin().is_terminal(),
                "no puzzles given: name a file, pipe them in, or pass - to type them (see --help)"
            );
            return Ok(vec![Source::Stdin]);
        }
        Ok(self.files.iter().cloned().map(source).collect())
    }

    pub fn read_options(&self) -> ReadOptions {
        let RulesArgs { shape, variant } = self.rules;
        ReadOptions {
            format: self.input_format,
            column: self.column.clone(),
            solution_column: self.solution_column.clone(),
            encoding: self.encoding,
            no_mmap: self.no_mmap,
            offset: self.offset.offset,
            shard: self.shard,
            grids: GridOptions { accepted: Accepted::All, shape, variant, symbols: self.symbols },
            ..ReadOptions::default()
        }
    }

    /// Refuses `--shard` for a `task` that does not treat each puzzle alone.
    pub fn ensure_whole(&self, task: &str) -> Result<()> {
        ensure!(self.shard.is_none(), "--shard does not serve {task}, which needs the whole input");
        Ok(())
    }
}

impl FormatArgs {
    /// How a command that reads puzzles writes its answers.
    pub fn plan(&self, columns: Columns, common: &Common) -> Result<Plan> {
        common.plan(Task::Answer, self.format, columns)
    }
}

impl Common {
    /// The plan for writing `format`. Without one, the name of the output decides.
    pub fn plan(&self, task: Task, format: Option<Format>, columns: Columns) -> Result<Plan> {
        let mut plan = self.output.plan(task, format, columns)?;
        plan.offset = self.input.offset.offset;
        plan.has_header = self.input.shard.is_none_or(Shard::is_first);
        Ok(plan)
    }
}

impl OutputArgs {
    /// The settings for a command that has its own `-o` and `--stats`, and prints its own summary.
    pub fn quiet(output: Option<PathBuf>, stats: Option<PathBuf>) -> OutputArgs {
        OutputArgs { output, compression: None, stats, quiet: true }
    }

    /// The folder that gets an output for each input, if `-o` names one.
    pub fn folder(&self) -> Option<&Path> {
        let is_folder = |path: &&Path| {
            path.to_string_lossy().ends_with(std::path::is_separator) || path.is_dir()
        };
        self.output.as_deref().filter(is_folder)
    }

    /// Refuses a folder for a `task` that has only one thing to write.
    pub fn ensure_one_file(&self, task: &str) -> Result<()> {
        ensure!(
            self.folder().is_none(),
            "{task} writes one file, so -o must name a file, not a folder"
        );
        Ok(())
    }

    pub fn plan(&self, task: Task, format: Option<Format>, columns: Columns) -> Result<Plan> {
        Ok(match self.folder() {
            Some(_) => Plan::for_a_folder(task, format, columns, self.compression)?,
            None => Plan::new(task, format, self.output.as_deref(), columns)?
                .with_codec(self.compression)?,
        })
    }

    /// The plan for a command that writes its own text instead of rows. The output's name may ask
    /// for one of these `kinds`. The files in an output folder are of the `usual` kind.
    pub fn text_plan(&self, kinds: &[FileKind], usual: Option<FileKind>) -> Result<Plan> {
        Ok(match self.folder() {
            Some(_) => Plan::of_own_text_in_a_folder(usual, self.compression),
            None => {
                Plan::of_own_text(self.output.as_deref(), kinds)?.with_codec(self.compression)?
            }
        })
    }
}

impl MachineArgs {
    pub fn solver(&self) -> Result<Solver> {
        Ok(Solver::new().backend(self.backend)?)
    }

    /// The number of threads: that of `--threads`, or else of `RAYON_NUM_THREADS`, or else one for
    /// each core. It is never more than a run can use.
    pub fn threads(&self) -> usize {
        let from_environment = || std::env::var("RAYON_NUM_THREADS").ok()?.parse().ok();
        let all = || from_environment().map_or_else(cores, NonZero::get);
        usable_threads(self.threads.unwrap_or_else(all))
    }
}

impl SeedArgs {
    /// A random seed has 53 bits, so that every JSON reader keeps it whole.
    pub fn get(&self) -> u64 {
        self.seed.unwrap_or_else(|| RandomState::new().hash_one(()) >> 11)
    }
}

/// What an argument stands for. One that looks like a puzzle is taken for a puzzle, unless a file
/// has that name.
pub fn source(path: PathBuf) -> Source {
    let is_cell = |byte| value_of(byte).is_some();
    let is_puzzle =
        |text: &str| text.len() > 60 && text.bytes().all(is_cell) || text.parse::<Grid>().is_ok();
    match path.to_str() {
        Some("-") => Source::Stdin,
        Some(text) if is_puzzle(text) && !path.exists() => Source::Text(text.to_owned()),
        _ => Source::File(path),
    }
}

pub fn thread_counts() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=MOST_THREADS)
}

fn formats() -> impl TypedValueParser<Value = Format> {
    let names = Format::ALL.iter().map(|(_, name, _)| *name);
    PossibleValuesParser::new(names).map(|typed| {
        Format::ALL.iter().find(|(_, name, _)| *name == typed).expect("clap checked it").0
    })
}

fn codecs() -> impl TypedValueParser<Value = Codec> {
    let all = [
        ("none", Codec::None),
        ("snappy", Codec::Snappy),
        ("gzip", Codec::Gzip),
        ("zstd", Codec::Zstd),
    ];
    PossibleValuesParser::new(all.map(|(name, _)| name)).map(move |typed| {
        all.into_iter().find(|(name, _)| *name == typed).expect("clap checked it").1
    })
}

fn alphabets() -> impl TypedValueParser<Value = Symbols> {
    PossibleValuesParser::new(Symbols::ALL.map(Symbols::name))
        .map(|name| Symbols::named(&name).expect("clap checked it"))
}

fn input_formats() -> impl TypedValueParser<Value = InputFormat> {
    PossibleValuesParser::new(InputFormat::ALL.iter().map(|format| format.name()))
        .try_map(|name| name.parse::<InputFormat>())
}

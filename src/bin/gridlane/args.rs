//! The flags that commands share, as typed.

use std::hash::{BuildHasher, RandomState};
use std::io::IsTerminal;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, RangedU64ValueParser, TypedValueParser};
use gridlane::internal::{Format, InputFormat, ReadOptions, Source};
use gridlane::{Backend, Solver};

/// Far more than any machine has cores; each thread costs some megabytes.
const MOST_THREADS: u64 = 1024;

/// What every command that reads puzzles takes.
#[derive(Args)]
pub struct Common {
    #[command(flatten)]
    pub input: InputArgs,
    #[command(flatten)]
    pub output: OutputArgs,
    #[command(flatten)]
    pub machine: MachineArgs,
}

/// Where puzzles come from.
#[derive(Args)]
pub struct InputArgs {
    /// Files of puzzles, read in order, or a puzzle itself; `-` is standard input
    #[arg(value_name = "FILE", help_heading = None)]
    pub files: Vec<PathBuf>,

    /// The layout of the input [default: found from its content]
    #[arg(long, value_name = "LAYOUT", value_parser = input_formats(), help_heading = "Input")]
    input_format: Option<InputFormat>,

    /// The column or JSON key that holds the puzzles, by name or by number from 1
    #[arg(long, value_name = "NAME|N", help_heading = "Input")]
    column: Option<String>,

    /// Read files instead of mapping them into memory
    #[arg(long, help_heading = "Input")]
    no_mmap: bool,
}

/// Where results go.
#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct OutputArgs {
    /// Write the results to FILE, which appears whole or not at all
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,

    /// Write the summary to FILE as JSON
    #[arg(long, value_name = "FILE")]
    pub stats: Option<PathBuf>,

    /// Print no progress, warnings or summary; only errors
    #[arg(short, long)]
    pub quiet: bool,
}

/// How results are written.
#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct FormatArgs {
    /// What to write for each puzzle
    #[arg(short, long, default_value = "line", value_parser = formats())]
    pub format: Format,
}

/// What does the work.
#[derive(Args)]
#[command(next_help_heading = "Machine")]
pub struct MachineArgs {
    /// Threads to use [default: all]
    #[arg(short = 'j', long, value_name = "N", value_parser = thread_counts())]
    pub threads: Option<usize>,

    /// The vector unit: auto, portable, avx2, avx512 or neon
    #[arg(long, value_name = "NAME", default_value = "auto")]
    pub backend: Backend,
}

/// Where chance comes from.
#[derive(Args)]
pub struct SeedArgs {
    /// The same seed gives the same output [default: a random one, which the summary names]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
}

impl InputArgs {
    /// The sources to read. With none on a terminal, a hint instead of waiting for typing.
    pub fn sources(&self) -> Result<Vec<Source>> {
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
        let (format, column) = (self.input_format, self.column.clone());
        ReadOptions { format, column, no_mmap: self.no_mmap, ..ReadOptions::default() }
    }
}

impl MachineArgs {
    pub fn solver(&self) -> Result<Solver> {
        Ok(Solver::new().backend(self.backend)?)
    }
}

impl SeedArgs {
    /// A random seed has 53 bits, so that every JSON reader keeps it whole.
    pub fn get(&self) -> u64 {
        self.seed.unwrap_or_else(|| RandomState::new().hash_one(()) >> 11)
    }
}

/// An argument that looks like a puzzle is one, unless a file has that name.
pub fn source(path: PathBuf) -> Source {
    let is_cell = |character: char| character.is_ascii_digit() || "._-*?xX".contains(character);
    match path.to_str() {
        Some("-") => Source::Stdin,
        Some(text) if text.len() > 60 && text.chars().all(is_cell) && !path.exists() => {
            Source::Text(text.to_owned())
        }
        _ => Source::File(path),
    }
}

pub fn thread_counts() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=MOST_THREADS)
}

fn formats() -> impl TypedValueParser<Value = Format> {
    let values = Format::ALL.iter().map(|&(_, name, help)| PossibleValue::new(name).help(help));
    PossibleValuesParser::new(values).map(|typed| {
        Format::ALL.iter().find(|(_, name, _)| *name == typed).expect("clap checked it").0
    })
}

fn input_formats() -> impl TypedValueParser<Value = InputFormat> {
    PossibleValuesParser::new(InputFormat::ALL.iter().map(|format| format.name()))
        .try_map(|name| name.parse::<InputFormat>())
}

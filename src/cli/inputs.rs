//! The files that a command reads: its arguments, with each folder replaced by the files below it.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::cli::human;
use crate::read::bytes::Source;
use crate::read::{Batch, LayoutKind, ReadError, ReadOptions, Reader, Shard, files_of};

/// One input of a command.
#[derive(Clone)]
pub struct Input {
    pub source: Source,
    /// The index of the argument that names this file, or a folder above it.
    pub argument: usize,
    /// The size in bytes, if the input is a regular file.
    pub size: Option<u64>,
    /// Where its output goes within an output folder; `None` if it has no name.
    pub relative: Option<PathBuf>,
}

/// The inputs that the `arguments` stand for. Each must exist.
///
/// The relative path of a file in a folder starts below that folder. Among several arguments it
/// starts with the folder's name, so that `train` and `test` stay apart.
pub fn inputs_of(arguments: &[Source]) -> Result<Vec<Input>> {
    let mut inputs = Vec::new();
    for (index, argument) in arguments.iter().enumerate() {
        for source in files_of(argument)? {
            let (size, relative) = match (argument, &source) {
                (Source::File(given), Source::File(path)) => {
                    let metadata = fs::metadata(path).with_context(|| human::path(path))?;
                    (
                        metadata.is_file().then_some(metadata.len()),
                        relative_path(given, path, arguments.len() > 1),
                    )
                }
                _ => (None, None),
            };
            inputs.push(Input { source, argument: index, size, relative });
        }
    }
    Ok(inputs)
}

fn relative_path(argument: &Path, file: &Path, keeps_folder: bool) -> Option<PathBuf> {
    let below = file.strip_prefix(argument).ok().filter(|below| !below.as_os_str().is_empty());
    match below {
        Some(below) if keeps_folder => {
            Some(Path::new(argument.file_name().unwrap_or_default()).join(below))
        }
        Some(below) => Some(below.to_owned()),
        None => file.file_name().map(PathBuf::from),
    }
}

/// Whether each of the `inputs` belongs to `shard`. The shards get runs of whole files of about
/// equal size. The first file always belongs to the first shard.
pub fn dealt_to(shard: Shard, inputs: &[Input]) -> Vec<bool> {
    // An empty file counts too, so that every file has a place of its own.
    let weights = inputs.iter().map(|input| input.size.unwrap_or(0) + 1);
    let (range, mut before) = (shard.range(weights.clone().sum()), 0);
    let is_own = |weight: u64| {
        let start = before;
        before += weight;
        if start == 0 { shard.is_first() } else { range.contains(&(start + weight / 2)) }
    };
    weights.map(is_own).collect()
}

/// The index of the input that gives a joined output its columns: the first that has any records,
/// or else the last. Parquet has columns even without records.
pub fn first_with_columns(inputs: &[Input], options: &ReadOptions) -> usize {
    let has_columns = |input: &Input| -> Result<bool, ReadError> {
        let (mut reader, mut batch) = (Reader::open(&input.source, options)?, Batch::default());
        Ok(reader.layout().kind == LayoutKind::Parquet || reader.read(&mut batch, 1)?)
    };
    // A pipe cannot be read twice. An error is left to the shard that has the file.
    let decides = |input: &Input| input.size.is_none() || has_columns(input).unwrap_or(true);
    inputs.iter().position(decides).unwrap_or(inputs.len() - 1)
}

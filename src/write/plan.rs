//! What is written, as the format that was asked for and the output's name decide it.

use std::io::Write;
use std::path::Path;

use super::error::{Refusal, WriteError};
use super::npy;
use super::row::Columns;
use super::value::Kind;
use crate::read::ReadOptions;

/// Names that promise a kind of file which is never written.
const FOREIGN: &str =
    "arrow db doc docx feather h5 hdf5 jpeg jpg npz ods orc pdf pickle pkl png pt sqlite xls xlsx";
const PACKERS: &str = "7z br bz2 lz4 rar tar tgz xz zip";

/// A format, as it is asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Line,
    Pairs,
    Golf,
    Append,
    Same,
    Csv,
    Jsonl,
    Grid,
    Npy,
    Parquet,
}

/// What a command writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    /// Something about each puzzle.
    Answer,
    /// Some of the records.
    Filter,
    /// All of the records, in another kind of file.
    Convert,
}

/// How the rows of one output are written.
#[derive(Clone, Copy, Debug)]
pub struct Plan {
    pub(super) shape: Shape,
    pub(super) columns: Columns,
    compression: Option<Compression>,
    /// What is added to each value of an array.
    pub offset: u8,
    /// How many cells a grid has.
    pub cells: usize,
    /// False for a shard that follows others.
    pub has_header: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Shape {
    /// The command's own columns, or some of them.
    Results(Format),
    /// The records as plain text: unchanged if they were that, or else their puzzles.
    Plain,
    /// The records with their own fields, and the answer if the columns name one.
    Own(Container),
}

/// The kind of file that own fields are written in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Container {
    /// That of the input. For Parquet, which is no text, the one that the name suggests.
    AsInput {
        suggested: Option<Format>,
    },
    Csv,
    Jsonl,
    Parquet,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Compression {
    Gzip,
    Zstd,
}

impl Format {
    /// Every format, with its name and what a record is in it.
    pub const ALL: &[(Format, &str, &str)] = &[
        (Format::Line, "line", "the answer alone"),
        (Format::Pairs, "pairs", "puzzle,answer"),
        (Format::Golf, "golf", "as pairs, after a line with their number"),
        (Format::Append, "append", "the input's own fields, then the answer"),
        (Format::Same, "same", "each record that is kept, whole"),
        (Format::Csv, "csv", "file, line, puzzle, verdict, solution, ..."),
        (Format::Jsonl, "jsonl", "the fields of csv, a JSON object a line"),
        (Format::Grid, "grid", "a drawn board"),
        (Format::Npy, "npy", "a NumPy array, a row a grid; needs -o"),
        (Format::Parquet, "parquet", "the columns of csv, typed; needs -o"),
    ];

    fn is_binary(self) -> bool {
        matches!(self, Format::Npy | Format::Parquet)
    }
}

impl Plan {
    /// With no `path`, it goes to standard output.
    pub fn new(
        task: Task,
        format: Option<Format>,
        path: Option<&Path>,
        columns: Columns,
    ) -> Result<Plan, WriteError> {
        let path = path.filter(|path| path.as_os_str() != "-");
        let (ending, compression) = endings(path)?;
        let named = [
            ("csv", Format::Csv),
            ("jsonl", Format::Jsonl),
            ("ndjson", Format::Jsonl),
            ("npy", Format::Npy),
            ("parquet", Format::Parquet),
        ];
        let suggested =
            named.into_iter().find(|(name, _)| *name == ending).map(|(_, format)| format);
        let shape = shape(task, format, suggested)?;
        let columns = if task == Task::Answer {
            columns
        } else {
            Columns { kind: Kind::Grid, ..Columns::NONE }
        };
        let plan = Plan { shape, columns, compression, offset: 0, cells: 81, has_header: true };
        let binary = if plan.is_parquet() {
            Some(Format::Parquet)
        } else {
            plan.format().filter(|it| it.is_binary())
        };
        Err(WriteError::from(match plan.format() {
            _ if binary.is_some() && path.is_none() => Refusal::Binary,
            _ if suggested.is_some_and(Format::is_binary) && suggested != binary => {
                Refusal::Promise(ending)
            }
            _ if task == Task::Convert
                && format.is_none()
                && ["json", "tsv", "xml"].contains(&&*ending) =>
            {
                Refusal::Promise(ending)
            }
            _ if plan.is_parquet() && compression.is_some() => Refusal::PackedParquet,
            Some(Format::Npy | Format::Grid) if columns.kind != Kind::Grid => Refusal::NoGrid,
            _ => return Ok(plan),
        }))
    }

    /// The format of the command's own results; `None` where records are written with their fields.
    pub fn format(&self) -> Option<Format> {
        if let Shape::Results(format) = self.shape { Some(format) } else { None }
    }

    /// Whether it has only the answers, and nothing of the input.
    pub fn is_bare(&self) -> bool {
        matches!(self.format(), Some(Format::Line | Format::Grid | Format::Npy))
    }

    pub fn is_parquet(&self) -> bool {
        matches!(self.shape, Shape::Results(Format::Parquet) | Shape::Own(Container::Parquet))
    }

    /// Whether it starts with its number of rows.
    pub fn is_counted(&self) -> bool {
        matches!(self.format(), Some(Format::Golf | Format::Npy))
    }

    /// `options`, keeping all that is to be written.
    pub fn read_options(&self, mut options: ReadOptions) -> ReadOptions {
        options.keep_text |= !self.is_bare();
        options.keep_columns = matches!(self.shape, Shape::Own(_));
        options
    }

    /// What comes before the first row, whatever the input.
    pub fn preamble(&self) -> Vec<u8> {
        let has_names = self.has_header && self.format() == Some(Format::Csv);
        if has_names {
            format!("{}\n", self.columns.names().collect::<Vec<_>>().join(",")).into()
        } else {
            Vec::new()
        }
    }

    /// What goes before so many rows, if it [`is_counted`](Plan::is_counted).
    pub fn count_header(&self, rows: u64) -> Result<Vec<u8>, WriteError> {
        if self.format() == Some(Format::Npy) {
            npy::header(rows, self.cells).map_err(WriteError::encoding)
        } else {
            Ok(format!("{rows}\n").into())
        }
    }

    /// `bytes` as one member of a compressed file; any number may follow each other. Their own
    /// buffer holds the result, so that it can be used again.
    pub fn compressed(&self, mut bytes: Vec<u8>) -> Result<Vec<u8>, WriteError> {
        let Some(compression) = self.compression else { return Ok(bytes) };
        let packed = compression.pack(&bytes).map_err(WriteError::encoding)?;
        bytes.clone_from(&packed);
        Ok(bytes)
    }
}

impl Compression {
    /// At low levels: digits have few repeats for higher ones to find.
    fn pack(self, bytes: &[u8]) -> std::io::Result<Vec<u8>> {
        if self == Compression::Zstd {
            let mut compressor = zstd::bulk::Compressor::new(1)?;
            compressor.include_checksum(true)?;
            return compressor.compress(bytes);
        }
        let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::new(2));
        encoder.write_all(bytes).and_then(|()| encoder.finish())
    }
}

fn shape(task: Task, format: Option<Format>, suggested: Option<Format>) -> Result<Shape, Refusal> {
    let own = if suggested == Some(Format::Parquet) {
        Container::Parquet
    } else {
        Container::AsInput { suggested }
    };
    let implied = suggested.filter(|it| task == Task::Convert || it.is_binary());
    Ok(match (task, format.or(implied)) {
        (Task::Answer, Some(Format::Append)) => Shape::Own(own),
        (Task::Answer, Some(Format::Same)) => return Err(Refusal::Format),
        (Task::Answer, format) => Shape::Results(format.unwrap_or(Format::Line)),
        (Task::Filter, None | Some(Format::Line)) => Shape::Plain,
        (Task::Filter, Some(Format::Same)) if suggested == Some(Format::Npy) => {
            Shape::Results(Format::Npy)
        }
        (Task::Filter, Some(Format::Same)) => Shape::Own(own),
        (Task::Convert, None | Some(Format::Line)) => Shape::Results(Format::Line),
        (Task::Convert, Some(Format::Csv)) => Shape::Own(Container::Csv),
        (Task::Convert, Some(Format::Jsonl)) => Shape::Own(Container::Jsonl),
        (_, Some(Format::Npy)) => Shape::Results(Format::Npy),
        (_, Some(Format::Parquet)) => Shape::Own(Container::Parquet),
        _ => return Err(Refusal::Format),
    })
}

/// The last ending of a name that is not that of its compression, in lower case; and that.
fn endings(path: Option<&Path>) -> Result<(String, Option<Compression>), Refusal> {
    let ending = |path: Option<&Path>| {
        path.and_then(Path::extension).unwrap_or_default().to_string_lossy().to_lowercase()
    };
    let compression = match ending(path).as_str() {
        "gz" => Some(Compression::Gzip),
        "zst" => Some(Compression::Zstd),
        _ => None,
    };
    let ending = ending(if compression.is_some() {
        path.and_then(Path::file_stem).map(Path::new)
    } else {
        path
    });
    match ending {
        _ if PACKERS.split(' ').any(|it| it == ending) => Err(Refusal::Packer(ending)),
        _ if FOREIGN.split(' ').any(|it| it == ending) => Err(Refusal::Promise(ending)),
        _ => Ok((ending, compression)),
    }
}

//! Decides what an output holds, from the format that was asked for and the output's name.

use std::path::{Path, PathBuf};

use super::error::{Refusal, WriteError};
use super::name::{Codec, Compression, FileKind, Name, split_compression};
use super::npy;
use super::row::Columns;
use super::value::Kind;
use crate::read::ReadOptions;

/// How many of the first records decide a table's columns and their types.
const SAMPLE_RECORDS: usize = 1024;

/// A value of `--format`. [`Format::ALL`] describes each.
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
    /// An answer for each puzzle, such as its solution or its rating.
    Answer,
    /// Some of the records.
    Filter,
    /// All of the records, in another kind of file.
    Convert,
}

/// How the rows of one output are written.
#[derive(Clone, Copy, Debug)]
pub struct Plan {
    /// The format of the command's own results; `None` where records are written with their fields.
    format: Option<Format>,
    /// The format that the user asked for, if any.
    asked: Option<Format>,
    /// The kind of file, if the format or the name has settled it.
    pub(super) file: Option<FileKind>,
    pub(super) task: Task,
    pub(super) columns: Columns,
    /// The compression of the whole file, as its name says.
    compression: Option<Compression>,
    /// The compression that the user asked for, if any.
    pub(super) codec: Option<Codec>,
    /// How many of the extra columns, counted from the last, are added to a record's own fields
    /// after the answer.
    pub appended_extras: usize,
    /// The number that is added to each cell's value in a NumPy array.
    pub offset: u8,
    /// How many cells a grid has.
    pub cells: usize,
    /// Whether to write a header. It is false for every shard but the first.
    pub has_header: bool,
}

impl Format {
    /// Every format, with its name and its description in the help.
    pub const ALL: &[(Format, &str, &str)] = &[
        (Format::Line, "line", "the answer alone; of a record, its puzzle"),
        (Format::Pairs, "pairs", "puzzle,answer"),
        (Format::Golf, "golf", "as pairs, after a line with their number"),
        (Format::Append, "append", "the input's own fields, then the answer"),
        (Format::Same, "same", "each record that is kept, whole"),
        (Format::Csv, "csv", "a table with a header"),
        (Format::Jsonl, "jsonl", "the fields of csv, a JSON object a line"),
        (Format::Grid, "grid", "a drawn board"),
        (Format::Npy, "npy", "a NumPy array, a row a grid; needs -o"),
        (Format::Parquet, "parquet", "the columns of csv, typed; needs -o"),
    ];

    /// Returns the kind of file that the format makes, if that has a file extension of its own.
    fn file_kind(self) -> Option<FileKind> {
        match self {
            Format::Pairs | Format::Golf | Format::Csv => Some(FileKind::Csv),
            Format::Jsonl => Some(FileKind::Jsonl),
            Format::Npy => Some(FileKind::Npy),
            Format::Parquet => Some(FileKind::Parquet),
            Format::Line | Format::Grid | Format::Append | Format::Same => None,
        }
    }

    /// The format that a file of this kind holds, if no other is asked for.
    fn of(file: FileKind) -> Option<Format> {
        match file {
            FileKind::Csv | FileKind::Tsv => Some(Format::Csv),
            FileKind::Jsonl | FileKind::Json => Some(Format::Jsonl),
            FileKind::Npy => Some(Format::Npy),
            FileKind::Parquet => Some(Format::Parquet),
            FileKind::Svg | FileKind::Html | FileKind::Markdown | FileKind::Xml => None,
        }
    }

    /// Whether a command with this task and an answer of this `kind` can write the format.
    pub fn serves(self, task: Task, kind: Kind) -> bool {
        match self {
            Format::Line | Format::Csv | Format::Jsonl | Format::Parquet => true,
            Format::Pairs | Format::Golf | Format::Append => task == Task::Answer,
            Format::Same => task == Task::Filter,
            Format::Grid => task == Task::Answer && kind == Kind::Grid,
            Format::Npy => task != Task::Answer || kind == Kind::Grid,
        }
    }

    /// Whether the format can be written to a file whose extension stands for this kind.
    fn fits(self, file: FileKind) -> bool {
        match self {
            Format::Append => Format::of(file).is_some() && file != FileKind::Npy,
            Format::Same => Format::of(file).is_some() || file == FileKind::Xml,
            _ => self.file_kind() == Some(file),
        }
    }
}

impl Default for Plan {
    /// Returns the plan for plain lines, in a file whose extension stands for no format.
    fn default() -> Plan {
        Plan::lines(&Name::default())
    }
}

impl Plan {
    /// Returns the plan for the format that was `asked` for, or else for the one that the extension
    /// of `path` stands for. Without a `path`, the output goes to standard output.
    pub fn new(
        task: Task,
        asked: Option<Format>,
        path: Option<&Path>,
        columns: Columns,
    ) -> Result<Plan, WriteError> {
        let mut name = Name::of(path)?;
        if name.file == Some(FileKind::Markdown) {
            name.file = None;
        }
        let adds_columns = task == Task::Convert && !columns.extra.is_empty();
        let format = match (asked, name.file) {
            (Some(format), Some(file)) if !format.fits(file) => return Err(name.broken_promise()),
            (Some(format), _) => format,
            (None, _)
                if task == Task::Filter && name.file.is_none_or(|file| Format::Same.fits(file)) =>
            {
                Format::Same
            }
            (None, Some(file)) => Format::of(file).ok_or_else(|| name.broken_promise())?,
            (None, None) if adds_columns => Format::Append,
            (None, None) => Format::Line,
        };
        let is_chosen_for_added_columns = adds_columns && asked.is_none();
        if adds_columns && matches!(format, Format::Line | Format::Npy) {
            return Err(Refusal::NoColumns.into());
        } else if !format.serves(task, columns.kind) && !is_chosen_for_added_columns {
            let needs_a_grid = task == Task::Answer && matches!(format, Format::Grid | Format::Npy);
            return Err(if needs_a_grid { Refusal::NoGrid } else { Refusal::Format }.into());
        }
        let file = name.file.or(format.file_kind());
        let is_stdout = path.is_none_or(|path| path.as_os_str() == "-");
        if is_stdout && matches!(file, Some(FileKind::Npy | FileKind::Parquet)) {
            return Err(Refusal::Binary.into());
        } else if file == Some(FileKind::Parquet) && name.compression.is_some() {
            return Err(Refusal::CompressedParquet.into());
        }
        let format = match format {
            _ if file == Some(FileKind::Npy) => Some(Format::Npy),
            Format::Append | Format::Same => None,
            Format::Csv | Format::Jsonl | Format::Parquet if task != Task::Answer => None,
            format => Some(format),
        };
        let columns = if task == Task::Answer || adds_columns {
            columns
        } else {
            Columns { kind: Kind::Grid, ..Columns::NONE }
        };
        let appended_extras = if adds_columns { columns.extra.len() } else { 0 };
        Ok(Plan { format, asked, file, task, columns, appended_extras, ..Plan::lines(&name) })
    }

    /// Returns the plan with the compression that the user asked for. The output's name must agree
    /// with it (`.gz` for gzip), except for Parquet, which is compressed internally.
    pub fn with_codec(self, codec: Option<Codec>) -> Result<Plan, WriteError> {
        let agrees_with_name =
            |codec: Codec| codec != Codec::Snappy && codec.of_whole_file() == self.compression;
        if self.is_parquet() || codec.is_none_or(agrees_with_name) {
            Ok(Plan { codec, ..self })
        } else {
            Err(Refusal::Codec.into())
        }
    }

    /// Returns the plan for a folder of outputs. [`Plan::under`] derives each file's plan from it.
    pub fn for_a_folder(
        task: Task,
        asked: Option<Format>,
        columns: Columns,
        codec: Option<Codec>,
    ) -> Result<Plan, WriteError> {
        Ok(Plan { codec, ..Plan::new(task, asked, Some("unnamed".as_ref()), columns)? })
    }

    /// Returns the name of the output for the file at `input`. Records that keep their format keep
    /// the file's extension and compression. Other outputs get the extension of their format.
    pub fn name_for(&self, input: &Path) -> PathBuf {
        let (mut name, mut compression) = split_compression(input);
        let converts_to_no_format = self.task == Task::Convert && self.asked.is_none();
        let keeps_input_format =
            self.file.is_none() && (self.format.is_none() || converts_to_no_format);
        if !keeps_input_format {
            name.set_extension(self.file.map_or("txt", FileKind::extension));
            compression = None;
        }
        let is_parquet =
            Name::of(Some(&name)).is_ok_and(|name| name.file == Some(FileKind::Parquet));
        if let Some(compression) =
            self.codec.map_or(compression, Codec::of_whole_file).filter(|_| !is_parquet)
        {
            name.as_mut_os_string().push(format!(".{}", compression.extension()));
        }
        name
    }

    /// Returns the plan for the output at `path`, given this plan for its folder.
    pub fn under(&self, path: &Path) -> Result<Plan, WriteError> {
        // A command that makes its own text has no format to ask for.
        let named = match self.format == Some(Format::Line) && self.file.is_some() {
            true => Plan::of_own_text(Some(path), self.file.as_slice())?,
            false => Plan::new(self.task, self.asked, Some(path), self.columns)?,
        };
        Plan { offset: self.offset, appended_extras: self.appended_extras, ..named }
            .with_codec(self.codec)
    }

    /// The names and the kinds of the columns that are added to a record's own fields.
    pub(super) fn added(&self) -> impl Iterator<Item = (&'static str, Kind)> + Clone {
        let Columns { answer, kind, extra } = self.columns;
        answer
            .map(|name| (name, kind))
            .into_iter()
            .chain(extra[extra.len() - self.appended_extras..].iter().copied())
    }

    /// Returns the plan for a command that makes its own text, such as a report. The extension of
    /// `path` must stand for one of `kinds`, for Markdown, or for no format.
    pub fn of_own_text(path: Option<&Path>, kinds: &[FileKind]) -> Result<Plan, WriteError> {
        let name = Name::of(path)?;
        let is_allowed =
            name.file.is_none_or(|file| file == FileKind::Markdown || kinds.contains(&file));
        if is_allowed { Ok(Plan::lines(&name)) } else { Err(name.broken_promise()) }
    }

    /// Like [`Plan::of_own_text`], for a folder of files of one kind.
    pub fn of_own_text_in_a_folder(file: Option<FileKind>, codec: Option<Codec>) -> Plan {
        Plan { file, codec, ..Plan::default() }
    }

    fn lines(name: &Name) -> Plan {
        Plan {
            format: Some(Format::Line),
            asked: None,
            codec: None,
            appended_extras: 0,
            file: name.file,
            task: Task::Answer,
            columns: Columns::NONE,
            compression: name.compression,
            offset: 0,
            cells: 81,
            has_header: true,
        }
    }

    /// The format of the command's own results; `None` where records are written with their fields.
    pub fn format(&self) -> Option<Format> {
        self.format
    }

    /// The kind of file, if the format or the name has settled it.
    pub fn file_kind(&self) -> Option<FileKind> {
        self.file
    }

    /// Whether the output has only the answers, and nothing of the input.
    pub fn is_bare(&self) -> bool {
        matches!(self.format, Some(Format::Line | Format::Grid | Format::Npy))
    }

    pub fn is_parquet(&self) -> bool {
        self.file == Some(FileKind::Parquet)
    }

    /// Whether the output starts with its number of rows.
    pub fn is_counted(&self) -> bool {
        matches!(self.format, Some(Format::Golf | Format::Npy))
    }

    /// Whether concatenating the outputs for the shards of an input gives the output for all of it.
    pub fn can_be_joined(&self) -> bool {
        !self.is_counted() && !matches!(self.file, Some(FileKind::Parquet | FileKind::Json))
    }

    /// Returns the byte that separates the fields of a table.
    pub(super) fn separator(&self) -> u8 {
        if self.file == Some(FileKind::Tsv) { b'\t' } else { b',' }
    }

    /// Returns `options`, changed so that the reader keeps everything that this plan writes.
    pub fn read_options(&self, mut options: ReadOptions) -> ReadOptions {
        let is_table = matches!(self.file, Some(FileKind::Csv | FileKind::Tsv | FileKind::Parquet));
        options.keep_text |= !self.is_bare();
        options.keep_columns |= self.format.is_none();
        options.sample_records = if self.format.is_none() && is_table { SAMPLE_RECORDS } else { 0 };
        options
    }

    /// Returns the header of a table of results, which does not depend on the input. It is empty
    /// for other outputs.
    pub fn preamble(&self) -> Vec<u8> {
        if !self.has_header || self.format != Some(Format::Csv) {
            return Vec::new();
        }
        let names = Vec::from_iter(self.columns.names().map(str::as_bytes));
        [names.join(&self.separator()), b"\n".into()].concat()
    }

    /// Returns the header that states the number of rows, for an output that
    /// [`is_counted`](Plan::is_counted).
    pub fn count_header(&self, rows: u64) -> Result<Vec<u8>, WriteError> {
        if self.format == Some(Format::Npy) {
            npy::header(rows, self.cells).map_err(WriteError::encoding)
        } else {
            Ok(format!("{rows}\n").into())
        }
    }

    /// Compresses `bytes`, if the output is compressed, as one gzip member or zstd frame. Any
    /// number of those may be concatenated. The result is in the same buffer, so that it can be
    /// reused.
    pub fn compressed(&self, mut bytes: Vec<u8>) -> Result<Vec<u8>, WriteError> {
        let Some(compression) = self.compression else { return Ok(bytes) };
        let compressed = compression.compress(&bytes).map_err(WriteError::encoding)?;
        bytes.clone_from(&compressed);
        Ok(bytes)
    }
}

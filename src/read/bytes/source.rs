//! Opens a file, standard input or an argument, as either a mapping or a stream.

use std::fmt;
use std::fs::File;
use std::io::{self, Read, Seek};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::mapped::Mapping;
use super::relay::PIECE;
use super::stream::Stream;
use super::unpack::{self, Declared};
use super::window::Input;

/// Where an input comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Source {
    /// Standard input.
    Stdin,
    /// A file, a named pipe or a device. A folder must first be replaced by its files.
    File(PathBuf),
    /// Text that was given in place of a file.
    Text(String),
}

impl Source {
    /// Returns the source's name for messages: `<stdin>`, `<argument>`, or the path as given.
    pub fn name(&self) -> String {
        self.to_string()
    }

    /// Opens the source if it is a regular file that needs no unpacking or decoding. Otherwise the
    /// inner error says what it is instead, such as `standard input`.
    pub(crate) fn plain_file(&self, declared: Declared) -> io::Result<Result<File, &'static str>> {
        let mut file = match self {
            Source::File(path) if path.metadata()?.is_file() => File::open(path)?,
            Source::File(_) => return Ok(Err("a pipe or a device")),
            Source::Stdin => return Ok(Err("standard input")),
            Source::Text(_) => return Ok(Err("an argument")),
        };
        Ok(unpack::packing(&mut file, declared)?.map_or(Ok(file), Err))
    }

    /// Whether the source is a regular file of at least `least` bytes that must be unpacked.
    pub(crate) fn is_packed_file_of(&self, least: u64) -> bool {
        let is_large =
            |path: &Path| path.metadata().is_ok_and(|file| file.is_file() && file.len() >= least);
        matches!(self, Source::File(path) if is_large(path))
            && matches!(self.plain_file(None), Ok(Err(_)))
    }

    /// Opens the source. If `may_map` is set, a regular file is mapped into memory where possible.
    pub(crate) fn open(&self, may_map: bool, declared: Declared) -> io::Result<Input> {
        match self {
            Source::File(path) if is_named_pipe(path) => {
                from_pipe(Box::new(NamedPipe { path: path.clone(), file: None }), declared)
            }
            Source::File(path) => from_file(File::open(path)?, may_map, declared),
            Source::Text(text) => from_bytes(text.as_bytes().into(), PIECE, None),
            Source::Stdin => match stdin_as_file() {
                Some(file) => from_file(file, may_map, declared),
                None => from_pipe(Box::new(io::stdin()), declared),
            },
        }
    }
}

impl From<&Path> for Source {
    fn from(path: &Path) -> Source {
        Source::File(path.to_owned())
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Source::Stdin => f.pad("<stdin>"),
            Source::Text(_) => f.pad("<argument>"),
            Source::File(path) => path.display().fmt(f),
        }
    }
}

/// A named pipe that is opened at its first read. Opening one blocks until there is a writer, so it
/// is left to the reading thread, and the wait for that thread can be cancelled.
struct NamedPipe {
    path: PathBuf,
    file: Option<File>,
}

impl Read for NamedPipe {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match &mut self.file {
            Some(file) => file.read(buffer),
            None => self.file.insert(File::open(&self.path)?).read(buffer),
        }
    }
}

#[cfg(unix)]
fn is_named_pipe(path: &Path) -> bool {
    use std::os::unix::fs::FileTypeExt;
    path.metadata().is_ok_and(|metadata| metadata.file_type().is_fifo())
}

#[cfg(not(unix))]
fn is_named_pipe(_: &Path) -> bool {
    false
}

/// Opens an input that may pause, and can be read only once.
pub(crate) fn from_pipe(read: Box<dyn Read + Send>, declared: Declared) -> io::Result<Input> {
    Stream::from_pipe(read, declared).map(Input::stream)
}

/// Opens an input that yields `bytes`, at most `read_size` at a time, and never pauses.
pub(crate) fn from_bytes(
    bytes: Arc<[u8]>,
    read_size: usize,
    declared: Declared,
) -> io::Result<Input> {
    let size = bytes.len() as u64;
    Stream::from_file(io::Cursor::new(bytes), size, read_size.clamp(1, PIECE), declared)
        .map(Input::stream)
}

fn from_file(mut file: File, may_map: bool, declared: Declared) -> io::Result<Input> {
    let metadata = file.metadata()?;
    if metadata.is_dir() {
        return Err(io::Error::new(io::ErrorKind::IsADirectory, "is a directory"));
    }
    // Files under /proc claim to be empty, and a shell may hand over a file that is partly read.
    if !metadata.is_file() || metadata.len() == 0 || file.stream_position()? != 0 {
        return from_pipe(Box::new(file), declared);
    }
    if may_map
        && unpack::packing(&mut file, declared)?.is_none()
        && let Ok(mapping) = Mapping::new(&file)
    {
        let whole = 0..mapping.len();
        return Ok(Input::mapped(mapping, whole));
    }
    Stream::from_file(file, metadata.len(), PIECE, declared).map(Input::stream)
}

/// Opens a range of the bytes of a plain file.
pub(crate) fn from_range(mut file: File, range: Range<u64>, may_map: bool) -> io::Result<Input> {
    let mapping = may_map.then(|| Mapping::new(&file).ok()).flatten();
    if let Some(mapping) = mapping.filter(|mapping| mapping.len() as u64 >= range.end) {
        return Ok(Input::mapped(mapping, range.start as usize..range.end as usize));
    }
    let size = range.end - file.seek(io::SeekFrom::Start(range.start))?;
    Ok(Input::stream(Stream::from_plain(file.take(size), size, PIECE)))
}

#[cfg(unix)]
fn stdin_as_file() -> Option<File> {
    use std::os::fd::AsFd;
    io::stdin().as_fd().try_clone_to_owned().ok().map(File::from)
}

#[cfg(not(unix))]
fn stdin_as_file() -> Option<File> {
    None
}

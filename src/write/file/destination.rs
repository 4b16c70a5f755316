//! Opens a place to write to. A regular file appears whole or not at all.

use std::fs::{self, File, OpenOptions};
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::path::{Path, PathBuf};

use super::draft::Draft;
use crate::printable::printable;
use crate::write::{Refusal, WriteError};

/// The longest chain of symbolic links that is followed, which is the same as on Linux.
const MOST_LINKS: usize = 40;

/// An open output: standard output, a stream, or a temporary file that is yet to be renamed.
pub struct Destination {
    name: String,
    sink: Sink,
}

enum Sink {
    Stdout(io::Stdout),
    /// A device or a pipe, which cannot be replaced.
    Stream(File),
    /// A temporary file beside `target`, to be renamed over it.
    Draft {
        draft: Draft,
        target: PathBuf,
    },
}

impl Destination {
    /// Opens `path`, where `-` means standard output. If a temporary file is needed, `on_draft` is
    /// called with its path just before it is created.
    pub fn open(path: &Path, on_draft: fn(&Path)) -> Result<Destination, WriteError> {
        if path.as_os_str() == "-" {
            let name = "standard output".to_owned();
            return Ok(Destination { name, sink: Sink::Stdout(io::stdout()) });
        }
        let name = printable(&path.to_string_lossy()).into_owned();
        match open_sink(path, on_draft) {
            Ok(sink) => Ok(Destination { name, sink }),
            Err(error) => Err(Refusal::Destination { name, is_unchanged: false, error }.into()),
        }
    }

    /// Writes `bytes`, leaving none of them in a buffer.
    pub fn write(&mut self, bytes: &[u8]) -> Result<(), WriteError> {
        let result = match &mut self.sink {
            Sink::Stdout(stdout) => stdout.write_all(bytes).and_then(|()| stdout.flush()),
            Sink::Stream(file) => file.write_all(bytes),
            Sink::Draft { draft, .. } => draft.file().write_all(bytes),
        };
        let is_unchanged = self.target().is_some();
        result.map_err(|error| {
            Refusal::Destination { name: self.name.clone(), is_unchanged, error }.into()
        })
    }

    /// Renames the temporary file to the output's name. If the destination is dropped without this
    /// call, a file that already had the name is unchanged.
    pub fn commit(self) -> Result<(), WriteError> {
        let Destination { name, sink: Sink::Draft { draft, target } } = self else { return Ok(()) };
        draft
            .rename_to(&target)
            .map_err(|error| Refusal::Destination { name, is_unchanged: true, error }.into())
    }

    pub fn is_terminal(&self) -> bool {
        match &self.sink {
            Sink::Stdout(stdout) => stdout.is_terminal(),
            Sink::Stream(file) => file.is_terminal(),
            Sink::Draft { .. } => false,
        }
    }

    pub fn is_stdout(&self) -> bool {
        matches!(self.sink, Sink::Stdout(_))
    }

    pub fn replaces_the_same_file_as(&self, other: &Destination) -> bool {
        self.target().is_some() && self.target() == other.target()
    }

    fn target(&self) -> Option<&Path> {
        if let Sink::Draft { target, .. } = &self.sink { Some(target) } else { None }
    }
}

fn open_sink(path: &Path, on_draft: fn(&Path)) -> io::Result<Sink> {
    // Opening the existing file also rejects a directory, or a file that its owner made read-only.
    let existing = match OpenOptions::new().append(true).open(path) {
        Ok(file) => Some((file.metadata()?, file)),
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    match (existing, replaceable_target(path)?) {
        (Some((metadata, file)), target) if !metadata.is_file() || target.is_none() => {
            Ok(Sink::Stream(file))
        }
        (existing, Some(target)) => {
            let draft = Draft::beside(
                &target,
                existing.map(|(metadata, _)| metadata.permissions()),
                on_draft,
            )?;
            Ok(Sink::Draft { draft, target })
        }
        (_, None) => Err(io::Error::other("it is not the name of a file")),
    }
}

/// Follows symbolic links to the path that the output is to replace, whether or not it exists yet.
/// Returns `None` for a name like `/dev/stdout`, which stands for an open descriptor rather than
/// for an entry in a directory.
fn replaceable_target(path: &Path) -> io::Result<Option<PathBuf>> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        let is_folder = path.as_os_str().to_string_lossy().ends_with(std::path::is_separator);
        let (Some(folder), Some(name), false) = (path.parent(), path.file_name(), is_folder) else {
            break;
        };
        let folder = folder.canonicalize()?;
        if folder.starts_with("/proc") || folder == Path::new("/dev/fd") {
            break;
        }
        match fs::read_link(&path) {
            Ok(link) => path = folder.join(link),
            Err(_) => return Ok(Some(folder.join(name))),
        }
    }
    Ok(None)
}

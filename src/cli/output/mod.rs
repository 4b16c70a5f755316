//! Standard output, standard error and output files.

pub mod folder;
mod interrupt;
mod monitor;

use std::fmt::Display;
use std::io::{ErrorKind, Write};
use std::path::Path;

use anyhow::{Error, Result, ensure};
use itertools::Itertools;
use same_file::Handle;
use terminal_size::{Width, terminal_size_of};
use textwrap::WordSplitter::NoHyphenation;

use crate::cli::summary::Tally;
use crate::cli::{Status, human};
use crate::read::bytes::Source;
use crate::write::WriteError;
use crate::write::file::Destination;
pub use folder::Target;
#[cfg(unix)]
pub use interrupt::ProcessGroup;
pub use interrupt::remove_on_signal;
pub use monitor::Monitor;

/// Prints a line on standard error, broken between words if that is a narrow terminal. Unlike
/// `eprintln!` it does not panic if that has closed.
pub fn say(message: impl Display) {
    let mut text = message.to_string();
    if let Some((Width(width), _)) = terminal_size_of(std::io::stderr()) {
        let options = textwrap::Options::new(width.into())
            .break_words(false)
            .word_splitter(NoHyphenation)
            .subsequent_indent("  ");
        text = text.lines().map(|line| textwrap::fill(line, &options)).join("\n");
    }
    let _ = std::io::stderr().write_all((text + "\n").as_bytes());
}

/// The exit code that a run had earned when its output pipe was closed.
#[derive(Debug, thiserror::Error)]
#[error("the output has closed")]
struct Earned(Status);

/// Prints an error, and returns the exit code. A closed pipe, as in `gridlane ... | head`, is not
/// printed and is no failure.
pub fn fail(error: &Error) -> Status {
    if error.downcast_ref().is_some_and(is_closed) {
        return error.downcast_ref().map_or(Status::Fine, |Earned(status)| *status);
    }
    say(format_args!("gridlane: {error:#}{}", human::remedy(error)));
    Status::Failed
}

/// Wraps a write error. If it is only a closed pipe, it carries the exit code of this `tally`.
pub fn with_status(error: WriteError, tally: &Tally) -> Error {
    if is_closed(&error) { Error::new(error).context(Earned(tally.status())) } else { error.into() }
}

fn is_closed(error: &WriteError) -> bool {
    error.io_error().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe)
}

/// Opens the output at `path`, unless it would destroy a source, or one of the `others`.
pub fn open(path: &Path, sources: &[Source], others: &[&Destination]) -> Result<Destination> {
    ensure_no_source_is(path, sources)?;
    let destination = Destination::open(path, remove_on_signal)?;
    let redirected =
        regular_stream(Handle::stdout()).filter(|_| others.iter().any(|other| other.is_stdout()));
    let is_redirected = redirected.is_some() && regular_file(path) == redirected;
    let is_shared = others.iter().any(|other| destination.replaces_the_same_file_as(other));
    ensure!(
        !is_shared && !is_redirected,
        "two outputs would go to the same file, {}",
        human::path(path)
    );
    Ok(destination)
}

/// Writes all of a command's output to standard output.
pub fn print(bytes: &[u8]) -> Result<Status> {
    open("-".as_ref(), &[], &[])?.write(bytes)?;
    Ok(Status::Fine)
}

fn ensure_no_source_is(output: &Path, sources: &[Source]) -> Result<()> {
    let (name, written) = match output.to_str() {
        Some("-") => ("standard output".to_owned(), regular_stream(Handle::stdout())),
        _ => (human::path(output), regular_file(output)),
    };
    let read = |source: &Source| match source {
        Source::Stdin => regular_stream(Handle::stdin()),
        Source::File(path) => regular_file(path),
        _ => None,
    };
    let is_read = written.is_some() && sources.iter().any(|source| read(source) == written);
    ensure!(
        !is_read,
        "{name} is also an input, which writing it would destroy; choose another file"
    );
    Ok(())
}

/// The identity of a regular file. Nothing else is opened, since opening a named pipe would wait
/// for its other end.
fn regular_file(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok())?
}

fn regular_stream(stream: std::io::Result<Handle>) -> Option<Handle> {
    stream.ok().filter(|handle| handle.as_file().metadata().is_ok_and(|file| file.is_file()))
}

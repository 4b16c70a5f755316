//! Standard output, standard error and output files.

mod destination;
mod interrupt;
mod writer;

use std::fmt::Display;
use std::io::Write;
use std::path::Path;

use anyhow::{Error, Result, ensure};
use gridlane::internal::Source;
use same_file::Handle;

use crate::args::OutputArgs;
use crate::{FAILED, Status, human};
use destination::Closed;
pub use destination::Destination;
pub use writer::Writer;

/// Prints a line on standard error. Unlike `eprintln!` it does not panic if that has closed.
pub fn say(message: impl Display) {
    let _ = std::io::stderr().write_all(format!("{message}\n").as_bytes());
}

/// Ends the process at once, and leaves every unfinished output file as it was. Waiting for the
/// workers could take for ever, since one may be reading a pipe that stays silent.
pub fn abandon(error: &Error) -> ! {
    let _no_more_drafts = interrupt::remove_drafts();
    if error.is::<Closed>() {
        std::process::exit(
            error.downcast_ref().map_or(Status::Fine, |Earned(status)| *status) as i32
        );
    }
    say(format_args!("gridlane: {error:#}{}", human::remedy(error)));
    std::process::exit(FAILED.into())
}

/// The status of a run so far, which a closed pipe leaves standing.
#[derive(Debug, thiserror::Error)]
#[error("the run was cut short")]
struct Earned(Status);

/// Opens the destinations of the results and of `--stats`, unless one would destroy a source.
pub fn open(args: &OutputArgs, sources: &[Source]) -> Result<(Destination, Option<Destination>)> {
    let results = args.output.as_deref().unwrap_or("-".as_ref());
    let stats = args.stats.as_deref();
    for path in [results].into_iter().chain(stats) {
        ensure_no_source_is(path, sources)?;
    }
    let (results, stats) = (Destination::open(results)?, stats.map(Destination::open).transpose()?);
    let is_shared = stats.as_ref().is_some_and(|stats| stats.replaces_the_same_file_as(&results));
    let redirected = regular_stream(Handle::stdout()).filter(|_| args.output.is_none());
    let is_redirected =
        redirected.is_some() && args.stats.as_deref().and_then(regular_file) == redirected;
    ensure!(!is_shared && !is_redirected, "the results and --stats would go to the same file");
    Ok((results, stats))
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

/// Looks before it opens, since opening a named pipe would wait for its other end.
fn regular_file(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok())?
}

fn regular_stream(stream: std::io::Result<Handle>) -> Option<Handle> {
    stream.ok().filter(|handle| handle.as_file().metadata().is_ok_and(|file| file.is_file()))
}

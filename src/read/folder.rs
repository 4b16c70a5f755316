//! Lists the data files below a folder, so that a folder can be given wherever a file can.

use std::io;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::bytes::{Source, is_data_name};
use super::error::ReadError;

/// Returns the data files below `source`, sorted by path, if it is a folder; or else `source`
/// alone.
pub fn files_of(source: &Source) -> Result<Vec<Source>, ReadError> {
    match source {
        Source::File(path) if path.is_dir() => {
            Ok(files_below(path)?.into_iter().map(Source::File).collect())
        }
        _ => Ok(vec![source.clone()]),
    }
}

fn files_below(folder: &Path) -> Result<Vec<PathBuf>, ReadError> {
    let fail = |path: &Path, error: io::Error| ReadError::new(&path.to_string_lossy(), error);
    let is_wanted =
        |entry: &DirEntry| entry.depth() == 0 || is_data_name(&entry.file_name().to_string_lossy());
    let mut files = Vec::new();
    for entry in WalkDir::new(folder)
        .follow_links(true)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(is_wanted)
    {
        let entry = entry.map_err(|error| {
            let path = error.path().unwrap_or(folder).to_owned();
            let looped = || io::Error::other("this link leads back to a folder above it");
            fail(&path, error.into_io_error().unwrap_or_else(looped))
        })?;
        if entry.file_type().is_file() {
            files.push(entry.into_path());
        } else if !entry.file_type().is_dir() {
            return Err(fail(
                entry.path(),
                io::Error::other("this is a pipe or a device, not a file"),
            ));
        }
    }
    if files.is_empty() {
        return Err(fail(
            folder,
            io::Error::new(io::ErrorKind::NotFound, "the folder holds no data file"),
        ));
    }
    Ok(files)
}

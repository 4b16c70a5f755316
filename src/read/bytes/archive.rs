//! Picks the data out of a zip archive.

use std::io::{self, Read, Seek};

use zip::ZipArchive;
use zip::result::ZipError;

use super::refusal;

pub(super) const WORKBOOK: &str = "a workbook or another office document";

/// Calls `take` with a reader of the one data file in the archive. Fails if there are several,
/// since no guess among them is safe.
pub(super) fn member(
    file: impl Read + Seek,
    take: impl FnOnce(&mut dyn Read) -> io::Result<()>,
) -> io::Result<()> {
    let mut archive = ZipArchive::new(file).map_err(unreadable)?;
    let names = archive.file_names_raw().map(|name| String::from_utf8_lossy(name).into_owned());
    let members: Vec<(usize, String)> =
        names.enumerate().filter(|(_, name)| is_data(name)).collect();
    if members.iter().any(|(_, name)| name == "[Content_Types].xml" || name == "mimetype") {
        return Err(refusal(format!("this is {WORKBOOK}; export it as text or CSV")));
    }
    match &members[..] {
        [] => Err(refusal("the zip archive holds no data file")),
        [(index, _)] => take(&mut archive.by_index(*index).map_err(unreadable)?),
        [(_, first), (_, second), ..] => Err(refusal(format!(
            "the zip archive holds {} files, such as {first:?} and {second:?}; \
             pipe one in with `unzip -p ARCHIVE NAME`",
            members.len()
        ))),
    }
}

fn is_data(path: &str) -> bool {
    let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
    !name.is_empty() && is_data_name(name) && !path.starts_with("__MACOSX/")
}

/// Whether a file of this name is data. A hidden file is not, nor is a marker such as `_SUCCESS`,
/// nor are the notes that come with a data set: `README.txt`, `README_zh.md`, `LICENSE-MIT`. A name
/// that only starts like those, such as `license_free.txt`, is data.
pub fn is_data_name(name: &str) -> bool {
    let lower_case = name.to_ascii_lowercase();
    let is_notes = |word: &&str| {
        lower_case.strip_prefix(word).is_some_and(|rest| {
            let is_one_of_several = rest.starts_with('-') && !rest.contains('.');
            rest.is_empty() || rest.starts_with('.') || rest.ends_with(".md") || is_one_of_several
        })
    };
    !name.starts_with(['.', '_']) && !["readme", "license", "licence"].iter().any(is_notes)
}

fn unreadable(error: ZipError) -> io::Error {
    refusal(format!("can't unpack the zip data: {error}"))
}

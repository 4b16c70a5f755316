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

/// Whether a file of this name is data, rather than hidden, a marker such as `_SUCCESS`, or the
/// notes that come with a data set.
pub fn is_data_name(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    ![".", "_", "readme", "license", "licence"].iter().any(|start| name.starts_with(start))
}

fn unreadable(error: ZipError) -> io::Error {
    refusal(format!("can't unpack the zip data: {error}"))
}

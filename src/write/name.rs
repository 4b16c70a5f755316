//! What the name of an output promises. Every command's output is decided here.

use std::io::Write;
use std::path::Path;

use super::error::{Refusal, WriteError};

/// File extensions that promise a kind of file which is never written.
const FOREIGN: &str =
    "arrow db doc docx feather h5 hdf5 jpeg jpg npz ods orc pdf pickle pkl png pt sqlite xls xlsx";
const PACKERS: &str = "7z br bz2 lz4 rar tar tgz xz zip";

/// A kind of file that has an extension of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Csv,
    Tsv,
    Jsonl,
    /// One array, of what would be the lines of JSON Lines.
    Json,
    Parquet,
    Npy,
    Svg,
    Xml,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Compression {
    Gzip,
    Zstd,
}

/// The extensions of an output's name: `out.CSV.gz` promises CSV, compressed with gzip.
pub(super) struct Name {
    extension: String,
    /// `None` if the name promises nothing, as `out.txt` does.
    pub file: Option<FileKind>,
    pub compression: Option<Compression>,
}

impl FileKind {
    const EXTENSIONS: [(&str, FileKind); 9] = [
        ("csv", FileKind::Csv),
        ("tsv", FileKind::Tsv),
        ("jsonl", FileKind::Jsonl),
        ("ndjson", FileKind::Jsonl),
        ("json", FileKind::Json),
        ("parquet", FileKind::Parquet),
        ("npy", FileKind::Npy),
        ("svg", FileKind::Svg),
        ("xml", FileKind::Xml),
    ];
}

impl Name {
    pub fn of(path: Option<&Path>) -> Result<Name, Refusal> {
        let extension_of =
            |path: &Path| path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let path = path.unwrap_or("".as_ref());
        let compression = match extension_of(path).as_str() {
            "gz" => Some(Compression::Gzip),
            "zst" => Some(Compression::Zstd),
            _ => None,
        };
        let extension = extension_of(&if compression.is_some() {
            path.with_extension("")
        } else {
            path.into()
        });
        let is_among = |list: &str| list.split(' ').any(|listed| listed == extension);
        if is_among(PACKERS) {
            return Err(Refusal::Packer(extension));
        } else if is_among(FOREIGN) {
            return Err(Refusal::Promise(extension));
        }
        let file = FileKind::EXTENSIONS.into_iter().find(|(known, _)| *known == extension);
        Ok(Name { file: file.map(|(_, file)| file), extension, compression })
    }

    /// The error for an output that is not what this name promises.
    pub fn broken_promise(&self) -> WriteError {
        Refusal::Promise(self.extension.clone()).into()
    }
}

impl Compression {
    /// Compresses at a low level, since digits have few repeats for a higher one to find.
    pub fn pack(self, bytes: &[u8]) -> std::io::Result<Vec<u8>> {
        if self == Compression::Zstd {
            let mut compressor = zstd::bulk::Compressor::new(1)?;
            compressor.include_checksum(true)?;
            return compressor.compress(bytes);
        }
        let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::new(2));
        encoder.write_all(bytes).and_then(|()| encoder.finish())
    }
}

//! Reads the kind of file and its compression from an output's file extensions, and compresses.

use std::io;
use std::path::{Path, PathBuf};

use zlib_rs::{DeflateConfig, ReturnCode, Strategy};

use super::error::{Refusal, WriteError};

/// The file extensions of formats that cannot be written. An output with one is refused.
const UNSUPPORTED_FORMATS: &str =
    "arrow db doc docx feather h5 hdf5 jpeg jpg npz ods orc pdf pickle pkl png pt sqlite xls xlsx";
/// The file extensions of compressions and archives that cannot be written.
const UNSUPPORTED_COMPRESSIONS: &str = "7z br bz2 lz4 rar tar tgz xz zip";

/// Asks zlib for the largest window (15) and for gzip's framing (16).
const GZIP_WINDOW_BITS: i32 = 15 + 16;
/// The size of a gzip member's header and trailer.
const GZIP_FRAME_BYTES: usize = 18;

/// A kind of file that has an extension of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Csv,
    Tsv,
    Jsonl,
    /// One JSON array, whose elements are what JSON Lines would have as lines.
    Json,
    Parquet,
    Npy,
    Svg,
    Html,
    /// Any text is valid Markdown, so this extension accepts every text format.
    Markdown,
    Xml,
}

/// The compression of a whole file.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Compression {
    Gzip,
    Zstd,
}

/// How the user wants an output compressed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Codec {
    None,
    /// Only within Parquet.
    Snappy,
    Gzip,
    Zstd,
}

/// The extensions of an output's name: `out.CSV.gz` promises CSV, compressed with gzip.
#[derive(Default)]
pub(super) struct Name {
    extension: String,
    /// `None` if the name promises nothing, as `out.txt` does.
    pub file: Option<FileKind>,
    pub compression: Option<Compression>,
}

impl FileKind {
    const EXTENSIONS: [(&str, FileKind); 12] = [
        ("csv", FileKind::Csv),
        ("tsv", FileKind::Tsv),
        ("jsonl", FileKind::Jsonl),
        ("ndjson", FileKind::Jsonl),
        ("json", FileKind::Json),
        ("parquet", FileKind::Parquet),
        ("npy", FileKind::Npy),
        ("svg", FileKind::Svg),
        ("html", FileKind::Html),
        ("htm", FileKind::Html),
        ("md", FileKind::Markdown),
        ("xml", FileKind::Xml),
    ];

    pub(super) fn extension(self) -> &'static str {
        FileKind::EXTENSIONS.into_iter().find(|&(_, kind)| kind == self).expect("each has one").0
    }
}

impl Codec {
    /// Returns the compression of a whole file that this codec stands for, if there is one.
    pub(super) fn of_whole_file(self) -> Option<Compression> {
        match self {
            Codec::Gzip => Some(Compression::Gzip),
            Codec::Zstd => Some(Compression::Zstd),
            Codec::None | Codec::Snappy => None,
        }
    }
}

/// Splits `a/b.csv.gz` into `a/b.csv` and its compression. An extension like `.xz`, which cannot be
/// written, is removed too, but gives `None`.
pub(super) fn split_compression(path: &Path) -> (PathBuf, Option<Compression>) {
    let extension = extension_of(path);
    let compression = [Compression::Gzip, Compression::Zstd]
        .into_iter()
        .find(|known| known.extension() == extension);
    let is_compressed = compression.is_some()
        || UNSUPPORTED_COMPRESSIONS.split(' ').any(|listed| listed == extension);
    (if is_compressed { path.with_extension("") } else { path.to_owned() }, compression)
}

fn extension_of(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

impl Name {
    pub fn of(path: Option<&Path>) -> Result<Name, Refusal> {
        let path = path.unwrap_or("".as_ref());
        let (inner, compression) = split_compression(path);
        let extension = extension_of(if compression.is_some() { &inner } else { path });
        let is_among = |list: &str| list.split(' ').any(|listed| listed == extension);
        if is_among(UNSUPPORTED_COMPRESSIONS) {
            return Err(Refusal::UnsupportedCompression(extension));
        } else if is_among(UNSUPPORTED_FORMATS) {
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
    pub fn extension(self) -> &'static str {
        if self == Compression::Gzip { "gz" } else { "zst" }
    }

    /// Compresses `bytes` at a low level, since grids have few repeats for a higher one to find.
    pub fn compress(self, bytes: &[u8]) -> io::Result<Vec<u8>> {
        if self == Compression::Zstd {
            let mut compressor = zstd::bulk::Compressor::new(1)?;
            compressor.include_checksum(true)?;
            return compressor.compress(bytes);
        }
        // If the data is nearly all grids, looking for repeats only makes the file larger.
        let start = &bytes[..bytes.len().min(4096)];
        let cells = start.iter().filter(|byte| matches!(byte, b'0'..=b'9' | b'.')).count();
        let strategy =
            if 10 * cells > 9 * start.len() { Strategy::HuffmanOnly } else { Strategy::Default };
        let config = DeflateConfig {
            level: 2,
            strategy,
            window_bits: GZIP_WINDOW_BITS,
            ..DeflateConfig::default()
        };
        let mut compressed = vec![0; zlib_rs::compress_bound(bytes.len()) + GZIP_FRAME_BYTES];
        match zlib_rs::compress_slice(&mut compressed, bytes, config) {
            (used, ReturnCode::Ok) => Ok(used.to_vec()),
            (_, code) => Err(io::Error::other(format!("gzip failed with {code:?}"))),
        }
    }
}

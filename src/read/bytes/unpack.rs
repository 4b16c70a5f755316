//! Unpacks the text of an input that is compressed, archived or encoded.
//!
//! The packing is recognized by its first bytes. An encoding is never guessed: it comes from a byte
//! order mark or from the user.

use std::io::{self, Read, Seek};

use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::relay::Relay;
use super::{archive, gzip, refusal};

pub const PARQUET_MAGIC: &[u8] = b"PAR1\x15";
pub const NPY_MAGIC: &[u8] = b"\x93NUMPY";

/// A decoder may use 2^27 bytes, 128 MB: enough for `xz -9` and `zstd --ultra -22`.
const MEMORY_LOG: u32 = 27;

/// How many layers of packing there may be. An archive can be made to contain itself.
const MOST_LAYERS: usize = 4;

/// A reader of the unpacked text, and the names of the layers of packing, from the outermost.
type Unpacked = (Box<dyn Read + Send>, Vec<&'static str>);

/// The encoding that the user has named for a text without a byte order mark.
pub type Declared = Option<super::Encoding>;

enum Kind {
    Plain,
    Gzip,
    Zstd,
    Bzip2,
    Xz,
    Zip,
    /// Text in an encoding other than UTF-8.
    Encoded(&'static Encoding),
    /// A format that can't be read, with its name for the error message.
    Foreign(&'static str),
}

impl Kind {
    fn of(head: &[u8], declared: Declared) -> Kind {
        match head {
            [0x1f, 0x8b, ..] => Kind::Gzip,
            [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => Kind::Zstd,
            [b'B', b'Z', b'h', b'1'..=b'9', 0x31, 0x41, ..] => Kind::Bzip2,
            [b'B', b'Z', b'h', b'1'..=b'9', 0x17, 0x72, ..] => Kind::Bzip2,
            [0xfd, b'7', b'z', b'X', b'Z', 0, ..] => Kind::Xz,
            [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => Kind::Zip,
            [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => Kind::Foreign("UTF-32 text"),
            [0xd0, 0xcf, 0x11, 0xe0, ..] => Kind::Foreign(archive::WORKBOOK),
            [b'%', b'P', b'D', b'F', ..] => Kind::Foreign("a binary PDF file"),
            [0x89, b'P', b'N', b'G', ..] | [0xff, 0xd8, 0xff, ..] => {
                Kind::Foreign("a binary image")
            }
            [b'7', b'z', 0xbc, 0xaf, ..] => Kind::Foreign("a binary 7z archive"),
            [b'R', b'a', b'r', b'!', 0x1a, ..] => Kind::Foreign("a binary RAR archive"),
            _ if head.starts_with(PARQUET_MAGIC) || head.starts_with(NPY_MAGIC) => Kind::Plain,
            _ => match Encoding::for_bom(head)
                .map(|(encoding, _)| encoding)
                .or(declared.map(|named| named.0))
            {
                Some(encoding) if encoding != UTF_8 => Kind::Encoded(encoding),
                _ => Kind::Plain,
            },
        }
    }

    /// Looks at the start of `file`, and rewinds it.
    fn of_file(file: &mut (impl Read + Seek), declared: Declared) -> io::Result<Kind> {
        let kind = Kind::of(&head(file)?, declared);
        file.rewind().map(|()| kind)
    }
}

fn head(read: &mut dyn Read) -> io::Result<Vec<u8>> {
    let mut head = Vec::new();
    read.take(6).read_to_end(&mut head).map(|_| head)
}

/// Returns what `file` is, such as `compressed data`, or `None` if it can be parsed as it is.
pub(super) fn packing(
    file: &mut (impl Read + Seek),
    declared: Declared,
) -> io::Result<Option<&'static str>> {
    Ok(match Kind::of_file(file, declared)? {
        Kind::Plain => None,
        Kind::Gzip | Kind::Zstd | Kind::Bzip2 | Kind::Xz | Kind::Zip => Some("compressed data"),
        Kind::Encoded(_) => Some("text that must be decoded"),
        Kind::Foreign(name) => Some(name),
    })
}

/// Returns a reader of the text in `file`, which is unpacked by whichever thread reads it.
pub(super) fn file(
    mut file: impl Read + Seek + Send + 'static,
    declared: Declared,
) -> io::Result<Unpacked> {
    match Kind::of_file(&mut file, declared)? {
        Kind::Zip => unpack(Box::new(zip_member(file)?), vec!["zip"], declared),
        _ => stream(Box::new(file), declared),
    }
}

/// Returns a reader of the text in `read`, which need not be seekable.
pub(super) fn stream(read: Box<dyn Read + Send>, declared: Declared) -> io::Result<Unpacked> {
    unpack(read, Vec::new(), declared)
}

/// Removes all packing from `inner`. `layers` names the packing that has been removed already.
fn unpack(
    mut inner: Box<dyn Read + Send>,
    mut layers: Vec<&'static str>,
    declared: Declared,
) -> io::Result<Unpacked> {
    fn named(
        name: &'static str,
        decoder: impl Read + Send + 'static,
    ) -> (&'static str, Box<dyn Read + Send>) {
        (name, Box::new(Named { name, decoder }))
    }
    let head = head(&mut inner)?;
    let (kind, read) = (Kind::of(&head, declared), io::Cursor::new(head).chain(inner));
    let (name, decoder) = match kind {
        Kind::Plain => return Ok((Box::new(read), layers)),
        Kind::Encoded(encoding) => {
            layers.push(encoding.name());
            return Ok((Box::new(text_decoder(encoding, read)), layers));
        }
        Kind::Foreign(name) => {
            return Err(refusal(format!("this is {name}; export it as text or CSV")));
        }
        _ if layers.len() == MOST_LAYERS => {
            return Err(refusal(format!("packed more than {MOST_LAYERS} times over")));
        }
        Kind::Gzip => named("gzip", gzip::Members::new(read)),
        Kind::Zstd => named("zstd", zstd_decoder(read)?),
        Kind::Bzip2 => named("bzip2", bzip2::read::MultiBzDecoder::new(read)),
        Kind::Xz => named("xz", xz_decoder(read)),
        Kind::Zip => ("zip", Box::new(zip_member(spool(read)?)?) as _),
    };
    layers.push(name);
    unpack(decoder, layers, declared)
}

/// The decoder of a member borrows its archive, so both stay on a thread of their own.
fn zip_member(file: impl Read + Seek + Send + 'static) -> io::Result<Relay> {
    Relay::spawn(|take| {
        archive::member(file, |decoder| take(&mut Named { name: "zip", decoder }, &[]))
    })
}

fn zstd_decoder(read: impl Read) -> io::Result<impl Read> {
    let mut decoder = zstd::Decoder::new(read)?;
    decoder.window_log_max(MEMORY_LOG).map(|()| decoder)
}

fn xz_decoder(read: impl Read) -> impl Read {
    let kilobytes = 1 << (MEMORY_LOG - 10);
    lzma_rust2::XzReader::new_mem_limit(io::BufReader::new(read), true, kilobytes)
}

/// Returns a reader that converts `encoding` to UTF-8. It is buffered, since the decoder loses part
/// of its last character if it is given a very short buffer.
fn text_decoder(encoding: &'static Encoding, read: impl Read) -> impl Read {
    io::BufReader::new(DecodeReaderBytesBuilder::new().encoding(Some(encoding)).build(read))
}

/// Copies `read` to a temporary file. A zip archive has its table of contents at the end, so it
/// can't be unpacked straight from a pipe.
fn spool(mut read: impl Read) -> io::Result<std::fs::File> {
    let mut file = tempfile::tempfile()?;
    io::copy(&mut read, &mut file)?;
    file.rewind().map(|()| file)
}

/// A decoder whose errors say which format they are about.
struct Named<R> {
    name: &'static str,
    decoder: R,
}

impl<R: Read> Read for Named<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.decoder.read(buffer).map_err(|error| {
            let name = self.name;
            let cause = match error.kind() {
                io::ErrorKind::UnexpectedEof => format!("the {name} data is cut short"),
                _ => format!("can't unpack the {name} data: {error}"),
            };
            io::Error::new(error.kind(), cause)
        })
    }
}

//! Gets at the UTF-8 text inside compressed, archived or UTF-16 input, known by its first bytes.

use std::io::{self, Read, Seek};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::{archive, refusal};

/// A decoder may use 2^27 bytes, 128 MB: enough for `xz -9` and `zstd --ultra -22`.
const MEMORY_LOG: u32 = 27;

/// How many layers of packing there may be. An archive can be made to contain itself.
const MOST_LAYERS: usize = 4;

/// The names of the layers of packing around some bytes, from the outermost.
type Layers<'a> = &'a [&'static str];

/// What is to be done with the text.
pub(super) type Take<'a> = &'a mut dyn FnMut(&mut dyn Read, Layers) -> io::Result<()>;

enum Kind {
    Plain,
    Gzip,
    Zstd,
    Bzip2,
    Xz,
    Zip,
    Utf16(&'static Encoding),
    /// Something that can't be read, and its name.
    Foreign(&'static str),
}

impl Kind {
    fn of(head: &[u8]) -> Kind {
        match head {
            [0x1f, 0x8b, ..] => Kind::Gzip,
            [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => Kind::Zstd,
            [b'B', b'Z', b'h', b'1'..=b'9', 0x31, 0x41, ..] => Kind::Bzip2,
            [b'B', b'Z', b'h', b'1'..=b'9', 0x17, 0x72, ..] => Kind::Bzip2,
            [0xfd, b'7', b'z', b'X', b'Z', 0, ..] => Kind::Xz,
            [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => Kind::Zip,
            [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => Kind::Foreign("UTF-32 text"),
            [0xff, 0xfe, ..] | [1..=127, 0, 1..=127, 0, 1..=127, 0, ..] => Kind::Utf16(UTF_16LE),
            [0xfe, 0xff, ..] | [0, 1..=127, 0, 1..=127, 0, 1..=127, ..] => Kind::Utf16(UTF_16BE),
            [0xd0, 0xcf, 0x11, 0xe0, ..] => Kind::Foreign(archive::WORKBOOK),
            [b'%', b'P', b'D', b'F', ..] => Kind::Foreign("a binary PDF file"),
            [0x89, b'P', b'N', b'G', ..] | [0xff, 0xd8, 0xff, ..] => {
                Kind::Foreign("a binary image")
            }
            [b'7', b'z', 0xbc, 0xaf, ..] => Kind::Foreign("a binary 7z archive"),
            [b'R', b'a', b'r', b'!', 0x1a, ..] => Kind::Foreign("a binary RAR archive"),
            _ => Kind::Plain,
        }
    }

    /// Looks at the start of `file`, and rewinds it.
    fn of_file(file: &mut (impl Read + Seek)) -> io::Result<Kind> {
        let kind = Kind::of(&head(file)?);
        file.rewind().map(|()| kind)
    }
}

fn head(read: &mut dyn Read) -> io::Result<Vec<u8>> {
    let mut head = Vec::new();
    read.take(6).read_to_end(&mut head).map(|_| head)
}

/// What `file` is, unless it can be parsed as it is.
pub(super) fn packing(file: &mut (impl Read + Seek)) -> io::Result<Option<&'static str>> {
    Ok(match Kind::of_file(file)? {
        Kind::Plain => None,
        Kind::Gzip | Kind::Zstd | Kind::Bzip2 | Kind::Xz | Kind::Zip => Some("compressed data"),
        Kind::Utf16(_) => Some("UTF-16 text"),
        Kind::Foreign(name) => Some(name),
    })
}

/// Gives `take` the text in `file`.
pub(super) fn file(mut file: impl Read + Seek, take: Take) -> io::Result<()> {
    match Kind::of_file(&mut file)? {
        Kind::Zip => archive::member(file, |member| layer("zip", member, &[], take)),
        _ => stream(&mut file, &[], take),
    }
}

/// Gives `take` the text in `read`, which lies inside these layers of packing.
pub(super) fn stream(read: &mut dyn Read, layers: Layers, take: Take) -> io::Result<()> {
    let head = head(read)?;
    let mut read = head.as_slice().chain(read);
    match Kind::of(&head) {
        Kind::Plain => take(&mut read, layers),
        Kind::Gzip => layer("gzip", flate2::read::MultiGzDecoder::new(read), layers, take),
        Kind::Zstd => layer("zstd", zstd_decoder(read)?, layers, take),
        Kind::Bzip2 => layer("bzip2", bzip2::read::MultiBzDecoder::new(read), layers, take),
        Kind::Xz => layer("xz", xz_decoder(read), layers, take),
        Kind::Zip => archive::member(spool(read)?, |member| layer("zip", member, layers, take)),
        Kind::Utf16(encoding) => {
            take(&mut utf16_decoder(encoding, read), &[layers, &["UTF-16"]].concat())
        }
        Kind::Foreign(name) => Err(refusal(format!("this is {name}; export it as text or CSV"))),
    }
}

fn layer(name: &'static str, decoder: impl Read, layers: Layers, take: Take) -> io::Result<()> {
    if layers.len() == MOST_LAYERS {
        return Err(refusal(format!("packed more than {MOST_LAYERS} times over")));
    }
    stream(&mut Named { name, decoder }, &[layers, &[name]].concat(), take)
}

fn zstd_decoder(read: impl Read) -> io::Result<impl Read> {
    let mut decoder = zstd::Decoder::new(read)?;
    decoder.window_log_max(MEMORY_LOG).map(|()| decoder)
}

fn xz_decoder(read: impl Read) -> impl Read {
    let kilobytes = 1 << (MEMORY_LOG - 10);
    lzma_rust2::XzReader::new_mem_limit(io::BufReader::new(read), true, kilobytes)
}

/// Buffered, since the decoder loses part of its last character to a very short read.
fn utf16_decoder(encoding: &'static Encoding, read: impl Read) -> impl Read {
    io::BufReader::new(DecodeReaderBytesBuilder::new().encoding(Some(encoding)).build(read))
}

/// A zip archive has its table of contents at the end, so one from a pipe waits on disk.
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

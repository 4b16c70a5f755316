//! Opens an input, and cuts it into pieces.

use std::sync::Arc;

use super::batch::{Batch, Origin};
use super::error::{Cause, ReadError, Refusal};
use super::layout::{Layout, LayoutKind};
use super::numbering::{Numbering, Remarks};
use super::options::ReadOptions;
use super::piece::{Cutter, Piece};
use super::sniff::{Head, sniff};
use super::{json, npy, shard, text, xml};
use crate::read::bytes::{self as input, Input, Source};

/// With the first byte of a Thrift structure, which no title has.
const PARQUET_MAGIC: &[u8] = b"PAR1\x15";

/// Reads one input from start to end, in bounded memory.
pub struct Reader {
    origin: Arc<Origin>,
    /// `None` after an error.
    cutter: Option<Box<dyn Cutter>>,
    /// The lines before the first piece.
    lines_before: u64,
    /// Those of [`Reader::read`]: an error waits until the records before it have been delivered.
    numbering: Numbering,
    error: Option<ReadError>,
}

struct Opened {
    layout: Layout,
    /// With the notation that was found.
    options: ReadOptions,
    cutter: Box<dyn Cutter>,
    lines_before: u64,
}

impl Reader {
    /// Opens a file or standard input, and reads enough of it to know its layout.
    pub fn open(source: &Source, options: &ReadOptions) -> Result<Reader, ReadError> {
        let opened = || {
            if options.shard.is_some() {
                source.plain_file()?.map_err(Cause::Unshardable)?;
            }
            open(source.open(!options.no_mmap)?, Some(source), options)
        };
        Reader::new(&source.name(), opened())
    }

    /// Reads `read` as it would a pipe, under the name `name`.
    #[cfg(test)]
    pub fn from_read(
        name: &str,
        read: Box<dyn std::io::Read + Send>,
        options: &ReadOptions,
    ) -> Result<Reader, ReadError> {
        Reader::new(name, open(input::from_pipe(read).unwrap(), None, options))
    }

    /// Reads `bytes` as it would a file that gives at most `read_size` of them at a time.
    pub fn from_bytes(
        name: &str,
        bytes: Arc<[u8]>,
        read_size: usize,
        options: &ReadOptions,
    ) -> Result<Reader, ReadError> {
        let opened = || open(input::from_bytes(bytes, read_size)?, None, options);
        Reader::new(name, opened())
    }

    fn new(name: &str, opened: Result<Opened, Refusal>) -> Result<Reader, ReadError> {
        let Opened { layout, options, cutter, lines_before } =
            opened.map_err(|it| ReadError::new(name, it))?;
        let origin = Arc::new(Origin { file: name.to_owned(), layout, options });
        let numbering = Numbering::new(&origin, lines_before);
        Ok(Reader { origin, cutter: Some(cutter), lines_before, numbering, error: None })
    }

    /// How the input is laid out.
    pub fn layout(&self) -> &Layout {
        &self.origin.layout
    }

    /// Cuts off about `most` records; fewer if they are long, or a pipe pauses. An error becomes
    /// a last piece, so that it keeps its place.
    pub fn cut(&mut self, most: usize) -> Option<Piece> {
        let (records, parse) =
            self.cutter.as_mut()?.cut(most.max(1)).transpose()?.unwrap_or_else(|refusal| {
                self.cutter = None;
                (1, Box::new(|_| Err(refusal)))
            });
        Some(Piece { origin: Arc::clone(&self.origin), parse, records })
    }

    /// A piece without records.
    pub fn empty_piece(&self) -> Piece {
        Piece { origin: Arc::clone(&self.origin), parse: Box::new(|_| Ok(())), records: 1 }
    }

    /// What the batches of the pieces must pass, in order.
    pub fn numbering(&self) -> Numbering {
        Numbering::new(&self.origin, self.lines_before)
    }

    /// Cuts, parses and numbers the next records on this thread; false if there are none.
    pub fn read(&mut self, batch: &mut Batch, most: usize) -> Result<bool, ReadError> {
        while self.error.is_none()
            && let Some(piece) = self.cut(most)
        {
            piece.parse(batch);
            self.error = self.numbering.number(batch).err();
            if !batch.is_empty() {
                return Ok(true);
            }
        }
        self.cutter = None;
        self.error.take().map_or(Ok(false), Err)
    }

    /// What was odd about all that [`Reader::read`] has read.
    pub fn remarks(self) -> Remarks {
        let mut remarks = Remarks::default();
        self.numbering.finish(&mut remarks);
        remarks
    }

    /// How many bytes of the source have been read, as stored.
    pub fn position(&self) -> u64 {
        self.cutter.as_ref().map_or(0, |cutter| cutter.position())
    }
}

fn open(
    mut input: Input,
    source: Option<&Source>,
    options: &ReadOptions,
) -> Result<Opened, Refusal> {
    let Head { mut layout, record_bytes, body, notation, .. } = match binary_kind(&mut input)? {
        Some(kind) => Head::unread(kind, options),
        None => sniff(&mut input, options)?,
    };
    let options =
        &mut options.for_notation(notation.filter(|_| layout.kind != LayoutKind::Xml), layout.kind);
    layout.packing = input.packing();
    let mut lines_before = layout.preamble.lines;
    if let Some((shard, source)) = options.shard.zip(source) {
        (input, lines_before) = shard::open(source, shard, &layout, body, options)?;
    }
    let cutter: Box<dyn Cutter> = match layout.kind {
        LayoutKind::Parquet => parquet(input, source, &mut layout, options)?,
        LayoutKind::Npy => Box::new(npy::Npy::open(input, options)?),
        LayoutKind::Xml => Box::new(xml::Xml::new(input, options)),
        LayoutKind::JsonDocument => Box::new(json::Document::new(input, options)),
        _ => {
            let parse =
                if layout.kind == LayoutKind::JsonLines { json::parse_lines } else { text::parse };
            Box::new(text::Lines::new(input, &layout, options, record_bytes, parse))
        }
    };
    if let Some(notation) = options.notation
        && notation.needs()? > options.grids.accepted
    {
        return Err(Cause::Unwanted(notation).into());
    }
    Ok(Opened { layout, options: options.clone(), cutter, lines_before })
}

/// Waits for no more bytes than it takes to tell.
fn binary_kind(input: &mut Input) -> Result<Option<LayoutKind>, Refusal> {
    for (magic, kind) in [(PARQUET_MAGIC, LayoutKind::Parquet), (npy::MAGIC, LayoutKind::Npy)] {
        let may_be = |input: &Input| input.look(magic.len(), |head| magic.starts_with(head));
        if input.has(1)? && may_be(input)? && input.has(magic.len())? && may_be(input)? {
            return Ok(Some(kind));
        }
    }
    Ok(None)
}

/// Parquet has its table of contents at the end, so what is no plain file waits on disk.
#[cfg(feature = "parquet")]
fn parquet(
    mut input: Input,
    source: Option<&Source>,
    layout: &mut Layout,
    options: &mut ReadOptions,
) -> Result<Box<dyn Cutter>, Refusal> {
    let file = match source.map(Source::plain_file).transpose()? {
        Some(Ok(file)) => file,
        _ => input.spool(u64::MAX)?,
    };
    Ok(Box::new(super::parquet::Parquet::open(file, layout, options)?))
}

#[cfg(not(feature = "parquet"))]
fn parquet(
    _: Input,
    _: Option<&Source>,
    _: &mut Layout,
    _: &mut ReadOptions,
) -> Result<Box<dyn Cutter>, Refusal> {
    Err(super::error::without_parquet().into())
}

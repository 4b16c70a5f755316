//! Opens an input, and cuts it into pieces.

use std::collections::VecDeque;
use std::sync::Arc;

use super::batch::Batch;
use super::bytes::{self, Input, Source};
use super::cut::Lines;
use super::error::{Cause, ReadError, Refusal};
use super::layout::{Layout, LayoutKind, Origin};
use super::numbering::{Numbering, Remarks};
use super::options::ReadOptions;
use super::parse::parse;
use super::piece::{Cut, Cutter, Piece};
use super::sniff::{Head, Sniffer};
use super::{json, npy, shard, xml};
use crate::grid::{Notation, Rules};

/// A sample ends early once its text has this many bytes.
const MOST_SAMPLE_BYTES: usize = 64 << 20;

/// Reads one input from start to end, in bounded memory.
pub struct Reader {
    origin: Arc<Origin>,
    state: State,
    /// The batches that were parsed for the sample, and that [`Reader::cut`] has yet to return.
    ahead: VecDeque<Batch>,
    /// The totals of the batches that [`Reader::read`] has returned.
    numbering: Numbering,
    /// An error that [`Reader::read`] holds back until it has returned the records before it.
    error: Option<ReadError>,
}

enum State {
    /// A pipe has paused before its head was complete. The cut holds the records that may be
    /// answered in the meantime, until it is taken.
    Early(Box<Sniffer>, Input, Option<Cut>),
    Cutting(Box<dyn Cutter>),
    Ended,
}

impl Reader {
    /// Opens a file or standard input, and reads enough of it to know its layout.
    pub fn open(source: &Source, options: &ReadOptions) -> Result<Reader, ReadError> {
        let input = || {
            if options.shard.is_some() {
                source.plain_file(options.encoding)?.map_err(Cause::Unshardable)?;
            }
            Ok(source.open(!options.no_mmap, options.encoding)?)
        };
        Reader::new(&source.name(), input(), Some(source), options)
    }

    /// Reads `read` as it would a pipe, under the name `name`.
    #[cfg(test)]
    pub fn from_read(
        name: &str,
        read: Box<dyn std::io::Read + Send>,
        options: &ReadOptions,
    ) -> Result<Reader, ReadError> {
        Reader::new(name, Ok(bytes::from_pipe(read, options.encoding).unwrap()), None, options)
    }

    /// Reads `bytes` as it would a file that gives at most `read_size` of them at a time.
    pub fn from_bytes(
        name: &str,
        bytes: Arc<[u8]>,
        read_size: usize,
        options: &ReadOptions,
    ) -> Result<Reader, ReadError> {
        let input = bytes::from_bytes(bytes, read_size, options.encoding);
        Reader::new(name, input.map_err(Refusal::from), None, options)
    }

    fn new(
        name: &str,
        input: Result<Input, Refusal>,
        source: Option<&Source>,
        options: &ReadOptions,
    ) -> Result<Reader, ReadError> {
        let origin =
            Origin { file: name.to_owned(), options: options.clone(), ..Origin::default() };
        let opened = input.and_then(|input| open(input, source, origin));
        let (origin, state) = opened.map_err(|refusal| ReadError::new(name, refusal))?;
        Ok(Reader {
            origin,
            state,
            ahead: VecDeque::new(),
            numbering: Numbering::default(),
            error: None,
        })
    }

    /// How the input is laid out.
    pub(crate) fn layout(&self) -> &Layout {
        &self.origin.layout
    }

    pub(crate) fn notation(&self) -> Notation {
        self.origin.notation
    }

    /// Cuts off about `most` records, or fewer if they are long or a pipe pauses. An error becomes
    /// a last piece, so that it is reported after the records before it.
    pub fn cut(&mut self, most: usize) -> Option<Piece> {
        self.ahead.pop_front().map(Piece::of_parsed).or_else(|| self.cut_input(most))
    }

    /// Returns a copy of the first `count` records, waiting out any pauses of a pipe. The records
    /// are not consumed: [`Reader::cut`] still returns them.
    pub(crate) fn sample(&mut self, count: usize) -> Vec<Batch> {
        let (mut sample, mut records, mut bytes, mut lines) = (Vec::new(), 0, 0, 0);
        while records < count
            && bytes < MOST_SAMPLE_BYTES
            && let Some(piece) = self.cut_input(count - records)
        {
            let mut batch = Batch::default();
            piece.parse(&mut batch);
            // Records that were read in a pause will come again.
            if !batch.origin.is_provisional && !batch.is_empty() {
                batch.lines_before = batch.origin.lines_before + lines;
                sample.push(batch.part(0..batch.len().min(count - records)));
                (records, bytes) = (records + batch.len(), bytes + batch.text.len());
            }
            if !batch.origin.is_provisional {
                lines += batch.notes.lines;
            }
            self.ahead.push_back(batch);
        }
        sample
    }

    fn cut_input(&mut self, most: usize) -> Option<Piece> {
        let (records, parse) = self.next_cut(most.max(1)).transpose()?.unwrap_or_else(|refusal| {
            self.state = State::Ended;
            (1, Box::new(|_| Err(refusal)))
        });
        Some(Piece { origin: Arc::clone(&self.origin), parse, records })
    }

    fn next_cut(&mut self, most: usize) -> Result<Option<Cut>, Refusal> {
        if let State::Early(_, _, None) = self.state
            && let State::Early(sniffer, input, _) =
                std::mem::replace(&mut self.state, State::Ended)
        {
            // If sniffing fails now, the error's line number counts from the start of the input, so
            // no lines may be added to it.
            self.origin = Arc::new(Origin { lines_before: 0, ..Origin::clone(&self.origin) });
            (self.origin, self.state) = open_text(*sniffer, input, None)?;
        }
        match &mut self.state {
            State::Early(_, _, early) => Ok(early.take()),
            State::Cutting(cutter) => cutter.cut(most),
            State::Ended => Ok(None),
        }
    }

    /// A piece without records.
    pub fn empty_piece(&self) -> Piece {
        Piece { origin: Arc::clone(&self.origin), parse: Box::new(|_| Ok(())), records: 1 }
    }

    /// Cuts, parses and numbers the next records on this thread. Returns false if there are none.
    pub fn read(&mut self, batch: &mut Batch, most: usize) -> Result<bool, ReadError> {
        while self.error.is_none() {
            let piece = self.cut(most);
            let is_last = piece.is_none();
            piece.unwrap_or_else(|| self.empty_piece()).parse(batch);
            self.error = self.numbering.number(batch).err();
            if !batch.is_empty() {
                return Ok(true);
            } else if is_last {
                break;
            }
        }
        self.state = State::Ended;
        self.error.take().map_or(Ok(false), Err)
    }

    /// Returns the warnings about everything that [`Reader::read`] has read.
    pub fn remarks(self) -> Remarks {
        let mut remarks = Remarks::default();
        self.numbering.finish(&mut remarks);
        remarks
    }

    /// Returns how many bytes of the source have been read, counted before any unpacking.
    pub fn position(&self) -> u64 {
        match &self.state {
            State::Early(_, input, _) => input.position(),
            State::Cutting(cutter) => cutter.position(),
            State::Ended => 0,
        }
    }
}

fn open(
    mut input: Input,
    source: Option<&Source>,
    mut origin: Origin,
) -> Result<(Arc<Origin>, State), Refusal> {
    let Some(kind) = binary_kind(&mut input)? else {
        return open_text(Sniffer::new(origin), input, source);
    };
    if origin.options.shard.is_some() {
        return Err(Cause::Unshardable(kind.name()).into());
    }
    origin.layout = Layout { packing: input.packing(), ..Layout::of(kind) };
    let cutter = match kind {
        LayoutKind::Npy => Box::new(npy::Npy::open(input, &mut origin)?),
        _ => open_parquet(input, source, &mut origin)?,
    };
    Ok((accepted(origin)?, State::Cutting(cutter)))
}

fn open_text(
    mut sniffer: Sniffer,
    mut input: Input,
    source: Option<&Source>,
) -> Result<(Arc<Origin>, State), Refusal> {
    let Head { mut origin, fast, record_bytes, body, early } = sniffer.next(&mut input)?;
    origin.layout.packing = input.packing();
    if let Some((shard, source)) = origin.options.shard.zip(source) {
        (input, origin.lines_before) = shard::open(source, shard, body, &origin)?;
    }
    let origin = accepted(origin)?;
    let state = match (origin.layout.kind, early) {
        (_, Some(bytes)) => {
            let cut: Cut = (1, Box::new(move |batch| parse(&bytes, fast.as_ref(), false, batch)));
            State::Early(Box::new(sniffer), input, Some(cut))
        }
        (LayoutKind::Xml, _) => State::Cutting(Box::new(xml::Xml::new(input, &origin))),
        (LayoutKind::JsonDocument, _) => {
            State::Cutting(Box::new(json::Document::new(input, Arc::clone(&origin))))
        }
        _ => State::Cutting(Box::new(Lines::new(input, Arc::clone(&origin), fast, record_bytes))),
    };
    Ok((origin, state))
}

/// Returns `origin` ready to be shared. Fails if the caller can't use its grids, or has named a
/// solution column in a format that has no columns.
fn accepted(origin: Origin) -> Result<Arc<Origin>, Cause> {
    let Origin { notation, layout, options, .. } = &origin;
    Rules::new(notation.shape(), notation.rules.variant)?;
    let has_no_columns =
        matches!(layout.kind, LayoutKind::FreeText | LayoutKind::Xml | LayoutKind::Npy);
    if !options.grids.accepted.admits(*notation) {
        return Err(Cause::Unwanted(*notation));
    }
    if let Some(wanted) = &options.solution_column
        && has_no_columns
        && !options.ignores_solutions()
    {
        return Err(Cause::NoSuchColumn("solution", wanted.clone(), Vec::new()));
    }
    Ok(Arc::new(origin))
}

/// Recognizes Parquet and `.npy` by their first bytes. It waits for more than one byte only if the
/// input may be one of them, so that a pipe with a short first line is not held up.
fn binary_kind(input: &mut Input) -> Result<Option<LayoutKind>, Refusal> {
    for (magic, kind) in
        [(bytes::PARQUET_MAGIC, LayoutKind::Parquet), (bytes::NPY_MAGIC, LayoutKind::Npy)]
    {
        let may_be = |input: &Input| input.look(magic.len(), |head| magic.starts_with(head));
        let starts_alike = input.has(1)? && may_be(input)?;
        if starts_alike && input.has(magic.len())? && may_be(input)? {
            return Ok(Some(kind));
        }
    }
    Ok(None)
}

/// Opens a Parquet input. Its table of contents is at the end, so any input other than a plain file
/// is first copied to a temporary file.
#[cfg(feature = "parquet")]
fn open_parquet(
    mut input: Input,
    source: Option<&Source>,
    origin: &mut Origin,
) -> Result<Box<dyn Cutter>, Refusal> {
    let file = match source.map(|source| source.plain_file(None)).transpose()? {
        Some(Ok(file)) => file,
        _ => input.spool(u64::MAX)?,
    };
    Ok(Box::new(super::parquet::Parquet::open(file, origin)?))
}

#[cfg(not(feature = "parquet"))]
fn open_parquet(_: Input, _: Option<&Source>, _: &mut Origin) -> Result<Box<dyn Cutter>, Refusal> {
    Err(super::error::without_parquet().into())
}

//! One of several parts of a file, for runs that share it.
//!
//! A shard has the records that the parser finds within its range of bytes. What a line is depends
//! on those above it (a header, a count, another table joined on), and so does its number. So the
//! bytes before the range go through the same parser, and only their records are dropped.

use std::io::Read;
use std::ops::Range;
use std::str::FromStr;

use super::array::Npy;
use super::error::{Cause, Fault};
use super::opening::PARQUET_MAGIC;
use super::parser::Parsed;
use super::reader::{Progress, Supply};
use super::sink::Sink;
use super::{Batch, ReadOptions, detect};
use crate::input::Source;

/// Part I of N, written `I/N`, with I from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    number: u64,
    count: u64,
}

/// A text that is no [`Shard`].
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("expected I/N with I from 1 to N, such as 1/8")]
pub struct ParseShardError;

impl Shard {
    /// Whether its output comes before all others.
    pub fn is_first(self) -> bool {
        self.number == 1
    }

    /// Its bytes in a file of `size`.
    pub fn range(self, size: u64) -> Range<u64> {
        let cut = |number| (u128::from(size) * u128::from(number) / u128::from(self.count)) as u64;
        cut(self.number - 1)..cut(self.number)
    }
}

impl FromStr for Shard {
    type Err = ParseShardError;

    fn from_str(text: &str) -> Result<Shard, ParseShardError> {
        match text.split_once('/').map(|(number, count)| (number.parse(), count.parse())) {
            Some((Ok(number @ 1..), Ok(count))) if number <= count => Ok(Shard { number, count }),
            _ => Err(ParseShardError),
        }
    }
}

/// The records of one shard.
pub(super) struct Part {
    whole: Parsed,
    range: Range<u64>,
    /// Only the last shard sees the file end.
    is_last: bool,
    consumed: u64,
    has_arrived: bool,
}

impl Part {
    pub fn open(source: &Source, shard: Shard, options: &ReadOptions) -> Result<Part, Fault> {
        let size = size_of_text(source)?;
        let open = || {
            let input = source.open(!options.no_mmap);
            input.map(|input| Parsed { input, parser: detect::parser(options) })
        };
        ensure_starts_with_lines(open()?, options)?;
        let (range, is_last) = (shard.range(size), shard.number == shard.count);
        Ok(Part { whole: open()?, range, is_last, consumed: 0, has_arrived: false })
    }

    fn run(&mut self, sink: &mut Sink) -> Result<Progress, Fault> {
        if !std::mem::replace(&mut self.has_arrived, true) {
            self.pass_over_earlier_shards(sink).inspect_err(|_| sink.discard())?;
        }
        if self.is_last { self.whole.fill(sink) } else { self.parse_up_to(self.range.end, sink) }
    }

    fn pass_over_earlier_shards(&mut self, sink: &mut Sink) -> Result<(), Fault> {
        let keep_text = std::mem::take(&mut sink.keep_text);
        while self.parse_up_to(self.range.start, sink)? == Progress::More {
            sink.pass_over();
        }
        sink.pass_over();
        sink.keep_text = keep_text;
        Ok(())
    }

    /// Parses until the sink is full, or the parser has done all it can with the bytes before `cut`.
    fn parse_up_to(&mut self, cut: u64, sink: &mut Sink) -> Result<Progress, Fault> {
        let Parsed { input, parser } = &mut self.whole;
        loop {
            let left = usize::try_from(cut - self.consumed).unwrap_or(usize::MAX);
            let length = input.window().len().min(left);
            let used = parser.parse(&input.window()[..length], sink)?;
            input.consume(used);
            self.consumed += used as u64;
            if sink.is_full() {
                return Ok(Progress::More);
            }
            if length == left || !input.extend()? {
                return Ok(Progress::Done);
            }
        }
    }
}

impl Supply for Part {
    fn fill(&mut self, sink: &mut Sink) -> Result<Progress, Fault> {
        self.whole.input.watch();
        let progress = self.run(sink);
        let is_sound = self.whole.input.verify().map_err(Fault::from);
        is_sound.and_then(|()| ensure_lines(&self.whole)).inspect_err(|_| sink.discard())?;
        progress
    }

    fn position(&self) -> u64 {
        self.whole.position().clamp(self.range.start, self.range.end) - self.range.start
    }
}

fn size_of_text(source: &Source) -> Result<u64, Fault> {
    let (file, mut head) = (source.plain_file()?.map_err(Cause::Unshardable)?, Vec::new());
    (&file).take(8).read_to_end(&mut head)?;
    match &head {
        _ if head.starts_with(Npy::MAGIC) => Err(Cause::Unshardable("a NumPy array").into()),
        _ if head.starts_with(PARQUET_MAGIC) => Err(Cause::Unshardable("Parquet").into()),
        _ => Ok(file.metadata()?.len()),
    }
}

/// Reads the first record, so that every shard refuses alike, however short it is.
fn ensure_starts_with_lines(mut whole: Parsed, options: &ReadOptions) -> Result<(), Fault> {
    let mut sink = Sink::new("", options);
    sink.begin(&mut Batch::default(), 1);
    // Any other fault is for the shard that it lies in to report.
    let _ = whole.fill(&mut sink);
    ensure_lines(&whole)
}

fn ensure_lines(whole: &Parsed) -> Result<(), Fault> {
    whole.parser.unlike_lines().map_or(Ok(()), |what| Err(Cause::Unshardable(what).into()))
}

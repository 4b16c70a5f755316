use std::io;
use std::sync::Arc;

use super::error::Fault;
use super::opening::Opening;
use super::shard::Part;
use super::sink::Sink;
use super::{Batch, ReadError, ReadOptions};
use crate::format::printable;
use crate::input::{self, Input, Source};

/// Reads one input from start to end, a batch of records at a time, in bounded memory.
pub struct Reader {
    supply: Box<dyn Supply>,
    sink: Sink,
    progress: Progress,
    /// Waits until the records before it have been delivered.
    fault: Option<Fault>,
}

/// Something that has records. A format that is read front to back only needs to be a
/// [`Parser`](super::parser::Parser).
pub(super) trait Supply: Send {
    /// Adds records to `sink`: at least one, unless there are no more.
    fn fill(&mut self, sink: &mut Sink) -> Result<Progress, Fault>;
    fn position(&self) -> u64;
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Progress {
    More,
    Done,
}

impl Reader {
    /// Opens a file or standard input.
    pub fn open(source: &Source, options: &ReadOptions) -> Result<Reader, ReadError> {
        let name = source.name();
        let Some(shard) = options.shard else {
            return Reader::new(&name, source.open(!options.no_mmap), Some(source), options);
        };
        let part = Part::open(source, shard, options).map_err(|it| ReadError::new(&name, it))?;
        Ok(Reader::from_supply(&name, Box::new(part), options))
    }

    /// Reads `read` as it would a pipe, under the name `name`.
    #[cfg(test)]
    pub fn from_read(
        name: &str,
        read: Box<dyn io::Read + Send>,
        options: &ReadOptions,
    ) -> Result<Reader, ReadError> {
        Reader::new(name, input::from_pipe(read), None, options)
    }

    /// Reads `bytes` as it would a file that gives at most `read_size` of them at a time.
    pub fn from_bytes(
        name: &str,
        bytes: Arc<[u8]>,
        read_size: usize,
        options: &ReadOptions,
    ) -> Result<Reader, ReadError> {
        Reader::new(name, input::from_bytes(bytes, read_size), None, options)
    }

    fn new(
        name: &str,
        input: io::Result<Box<dyn Input>>,
        source: Option<&Source>,
        options: &ReadOptions,
    ) -> Result<Reader, ReadError> {
        let input = input.map_err(|error| ReadError::new(name, error))?;
        let supply = Box::new(Opening::new(input, source, options));
        Ok(Reader::from_supply(name, supply, options))
    }

    pub(super) fn from_supply(
        name: &str,
        supply: Box<dyn Supply>,
        options: &ReadOptions,
    ) -> Reader {
        Reader { supply, sink: Sink::new(name, options), progress: Progress::More, fault: None }
    }

    /// Replaces the records of `batch` with the next 1 to `most`; false if there are none.
    ///
    /// The batch ends early when it has kept a few MB of text, or when a pipe pauses. The records
    /// before an error are delivered first, and the next call gives the error.
    pub fn read(&mut self, batch: &mut Batch, most: usize) -> Result<bool, ReadError> {
        self.sink.begin(batch, most);
        if self.progress == Progress::More && !self.sink.is_full() {
            self.progress = self.supply.fill(&mut self.sink).unwrap_or_else(|fault| {
                self.fault = Some(fault);
                Progress::Done
            });
        }
        *batch = self.sink.end();
        match self.fault.take_if(|_| batch.is_empty()) {
            Some(fault) => Err(ReadError::new(batch.file(), fault)),
            None => Ok(!batch.is_empty()),
        }
    }

    /// How many records the source has up to the end of the last batch, with those of earlier
    /// shards.
    pub fn records(&self) -> u64 {
        self.sink.delivered
    }

    /// How many bytes of the source have been read, as stored.
    pub fn position(&self) -> u64 {
        self.supply.position()
    }

    /// How many lines of text were passed over as titles or remarks. Empty lines, rules, headers
    /// and count lines are not among them, nor are comments unless they hold a grid.
    pub fn skipped_lines(&self) -> u64 {
        self.sink.skipped_lines
    }

    /// What was odd but no obstacle, each as `FILE:LINE: ...`. Complete at the end of the input.
    pub fn warnings(&self) -> Vec<String> {
        let file = printable(&self.sink.origin.file);
        self.sink.warnings.iter().map(|(line, text)| format!("{file}:{line}: {text}")).collect()
    }
}

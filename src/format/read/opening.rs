//! Tells binary formats from text by their first bytes. It waits for those at the first read, so
//! that opening a pipe never does.

use std::io;

use super::array::Npy;
use super::error::Fault;
use super::parser::Parsed;
use super::reader::{Progress, Supply};
use super::sink::Sink;
use super::{ReadOptions, detect};
use crate::input::{Input, Source};

/// With the first byte of a Thrift structure, which no title has.
pub(super) const PARQUET_MAGIC: &[u8] = b"PAR1\x15";

pub(super) struct Opening {
    /// Until the first read.
    input: Option<Box<dyn Input>>,
    /// From the first read on.
    supply: Option<Box<dyn Supply>>,
    source: Option<Source>,
    options: ReadOptions,
}

impl Opening {
    pub fn new(input: Box<dyn Input>, source: Option<&Source>, options: &ReadOptions) -> Opening {
        let (source, options) = (source.cloned(), options.clone());
        Opening { input: Some(input), supply: None, source, options }
    }

    fn choose(&self, mut input: Box<dyn Input>) -> Result<Box<dyn Supply>, Fault> {
        if starts_with(&mut *input, PARQUET_MAGIC)? {
            return parquet(input, self.source.as_ref(), &self.options);
        }
        let is_npy = starts_with(&mut *input, Npy::MAGIC)?;
        let parser =
            if is_npy { Box::new(Npy::new(&self.options)) } else { detect::parser(&self.options) };
        Ok(Box::new(Parsed { input, parser }))
    }
}

impl Supply for Opening {
    fn fill(&mut self, sink: &mut Sink) -> Result<Progress, Fault> {
        if let Some(input) = self.input.take() {
            self.supply = Some(self.choose(input)?);
        }
        self.supply.as_mut().map_or(Ok(Progress::Done), |supply| supply.fill(sink))
    }

    fn position(&self) -> u64 {
        self.supply.as_ref().map_or(0, |supply| supply.position())
    }
}

/// Waits for no more bytes than it takes to tell.
fn starts_with(input: &mut dyn Input, magic: &[u8]) -> io::Result<bool> {
    input.watch();
    while magic.starts_with(input.window()) && input.extend()? {}
    let is_so = input.window().starts_with(magic);
    input.verify().map(|()| is_so)
}

/// Parquet has its table of contents at the end, so what is no plain file waits on disk.
#[cfg(feature = "parquet")]
fn parquet(
    input: Box<dyn Input>,
    source: Option<&Source>,
    options: &ReadOptions,
) -> Result<Box<dyn Supply>, Fault> {
    let file = match source.map(Source::plain_file).transpose()? {
        Some(Ok(file)) => file,
        _ => spool(input)?,
    };
    Ok(Box::new(super::array::Parquet::open(file, options)?))
}

#[cfg(not(feature = "parquet"))]
fn parquet(
    _: Box<dyn Input>,
    _: Option<&Source>,
    _: &ReadOptions,
) -> Result<Box<dyn Supply>, Fault> {
    Err(crate::format::without_parquet().into())
}

#[cfg(feature = "parquet")]
fn spool(mut input: Box<dyn Input>) -> io::Result<std::fs::File> {
    let mut file = tempfile::tempfile()?;
    loop {
        io::Write::write_all(&mut file, input.window())?;
        input.consume(input.window().len());
        if !input.extend()? {
            return input.verify().map(|()| file);
        }
    }
}

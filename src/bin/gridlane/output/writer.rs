//! The end of the pipeline: it takes the jobs' pages in order.

use std::io::{BufRead, BufReader, Seek, Write};

use anyhow::{Context, Result};
use gridlane::internal::{Format, ParquetEncoder};
use tempfile::SpooledTempFile;

use super::{Closed, Destination, Earned, say};
use crate::human;
use crate::progress::Progress;
use crate::sheet::{Layout, MOST_MESSAGES, Page};
use crate::summary::Tally;

/// How much of a spool stays in memory before it moves to a temporary file.
const SPOOL_BYTES: usize = 8 << 20;
const SPOOL_FAILURE: &str = "cannot spool the results in the temporary folder (TMPDIR)";

pub struct Writer {
    pub tally: Tally,
    destination: Destination,
    route: Route,
    rows: u64,
    said: usize,
    unsaid: u64,
}

/// How rows get to the destination.
enum Route {
    Direct,
    /// They wait, since the format starts with their number.
    Spooled(SpooledTempFile, Format),
    Parquet(Box<ParquetEncoder>),
}

impl Writer {
    pub fn new(mut destination: Destination, layout: Layout) -> Result<Writer> {
        let mut preamble = Vec::new();
        if layout.shard.is_none_or(|shard| shard.is_first()) {
            layout.format.write_preamble(&layout.columns, &mut preamble);
        }
        destination.write(&preamble)?;
        let route = match layout.format {
            Format::Parquet => Route::Parquet(ParquetEncoder::new(&layout.columns)?.into()),
            format if format.is_counted() => {
                Route::Spooled(SpooledTempFile::new(SPOOL_BYTES), format)
            }
            _ => Route::Direct,
        };
        Ok(Writer { tally: Tally::default(), destination, route, rows: 0, said: 0, unsaid: 0 })
    }

    /// Writes a page, and returns its buffer.
    pub fn write(&mut self, page: Page, progress: &mut Progress) -> Result<Vec<u8>> {
        self.tally.merge(page.tally);
        self.rows += page.rows;
        self.append(&page.bytes)?;
        if let Some(notes) = page.notes.strip_suffix('\n') {
            progress.say(notes);
        }
        let room = page.messages.len().min(MOST_MESSAGES - self.said);
        page.messages[..room].iter().for_each(|message| progress.say(message));
        self.said += room;
        self.unsaid += page.unsaid + (page.messages.len() - room) as u64;
        if let Some(position) = page.position {
            progress.advance(position, self.tally.puzzles);
        }
        page.error.map_or(Ok(page.bytes), Err)
    }

    pub fn append(&mut self, bytes: &[u8]) -> Result<()> {
        match &mut self.route {
            Route::Direct => self.send(bytes),
            Route::Spooled(spool, _) => spool.write_all(bytes).context(SPOOL_FAILURE),
            Route::Parquet(encoder) => {
                let encoded = encoder.encode(bytes)?;
                self.send(&encoded)
            }
        }
    }

    /// Writes what was held back. Returns the tally, and the destination to commit.
    pub fn finish(mut self) -> Result<(Tally, Destination)> {
        match std::mem::replace(&mut self.route, Route::Direct) {
            Route::Direct => {}
            Route::Spooled(spool, format) => {
                self.send(&format.count_header(self.rows)?)?;
                self.unspool(spool)?;
            }
            Route::Parquet(encoder) => self.send(&encoder.finish()?)?,
        }
        if self.unsaid > 0 {
            say(format_args!("... and {}", human::counted(self.unsaid, "more fault")));
        }
        Ok((self.tally, self.destination))
    }

    pub fn is_terminal(&self) -> bool {
        self.destination.is_terminal()
    }

    fn send(&mut self, bytes: &[u8]) -> Result<()> {
        let earned = Earned(self.tally.status());
        self.destination
            .write(bytes)
            .map_err(|it| if it.is::<Closed>() { it.context(earned) } else { it })
    }

    fn unspool(&mut self, mut spool: SpooledTempFile) -> Result<()> {
        spool.rewind().context(SPOOL_FAILURE)?;
        let mut spool = BufReader::with_capacity(1 << 18, spool);
        while !spool.fill_buf().context(SPOOL_FAILURE)?.is_empty() {
            self.send(spool.buffer())?;
            spool.consume(spool.buffer().len());
        }
        Ok(())
    }
}

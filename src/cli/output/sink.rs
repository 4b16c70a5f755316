//! The end of the pipeline: it takes the jobs' pages in order.

use anyhow::{Error, Result};

use super::{Earned, is_closed, say};
use crate::cli::buffer::{MOST_MESSAGES, Page};
use crate::cli::human;
use crate::cli::progress::Progress;
use crate::cli::summary::Tally;
use crate::write::file::{Destination, Writer};
use crate::write::{Part, WriteError};

pub struct Sink {
    pub tally: Tally,
    /// That of the results, and then that of a second output, if there is one.
    pub writers: Vec<Writer>,
    said: usize,
    unsaid: u64,
}

impl Sink {
    pub fn new(results: Writer) -> Sink {
        Sink { tally: Tally::default(), writers: vec![results], said: 0, unsaid: 0 }
    }

    /// Writes a part to each output, and tells what its page says.
    pub fn write(&mut self, parts: &[Part], page: Page, progress: &mut Progress) -> Result<()> {
        self.tally.merge(page.tally);
        for (writer, part) in self.writers.iter_mut().zip(parts) {
            writer.write(part).map_err(|error| with_status(error, &self.tally))?;
        }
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
        Ok(())
    }

    /// Writes bytes that are no rows to the results.
    pub fn append(&mut self, bytes: &[u8]) -> Result<()> {
        self.writers[0].write_text(bytes).map_err(|error| with_status(error, &self.tally))
    }

    /// Writes what was held back. Returns the tally, and the destinations to commit.
    pub fn finish(self) -> Result<(Tally, Vec<Destination>)> {
        let destinations = self.writers.into_iter().map(Writer::finish).collect::<Result<_, _>>();
        let destinations = destinations.map_err(|error| with_status(error, &self.tally))?;
        if self.unsaid > 0 {
            say(format_args!("... and {}", human::counted(self.unsaid, "more fault")));
        }
        Ok((self.tally, destinations))
    }
}

fn with_status(error: WriteError, tally: &Tally) -> Error {
    if is_closed(&error) { Error::new(error).context(Earned(tally.status())) } else { error.into() }
}

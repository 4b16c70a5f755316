//! Drives a parser over an input.

use super::error::Fault;
use super::reader::{Progress, Supply};
use super::sink::Sink;
use crate::input::Input;

/// A state machine that finds the records of one format.
pub(super) trait Parser: Send {
    /// Takes records from the start of `window` until the sink is full or the rest is incomplete,
    /// and returns how many bytes it is done with. The others come again, with more after them.
    /// Even with a full sink it takes some, if it can.
    fn parse(&mut self, window: &[u8], sink: &mut Sink) -> Result<usize, Fault>;

    /// The input has paused: a record that is complete should not wait for what follows it.
    fn pause(&mut self, _sink: &mut Sink) {}

    /// What the input has shown itself to be, if that is not one record a line.
    fn unlike_lines(&self) -> Option<&'static str> {
        None
    }

    /// The input has ended, with `rest` left over.
    fn finish(&mut self, rest: &[u8], sink: &mut Sink) -> Result<(), Fault>;
}

/// The records that a parser finds in an input.
pub(super) struct Parsed {
    pub input: Box<dyn Input>,
    pub parser: Box<dyn Parser>,
}

impl Parsed {
    fn run(&mut self, sink: &mut Sink) -> Result<Progress, Fault> {
        loop {
            let used = self.parser.parse(self.input.window(), sink)?;
            self.input.consume(used);
            if sink.is_full() || self.hands_over_in_a_pause(sink) {
                return Ok(Progress::More);
            }
            if !self.input.extend()? {
                self.parser.finish(self.input.window(), sink)?;
                self.input.consume(self.input.window().len());
                return Ok(Progress::Done);
            }
        }
    }

    fn hands_over_in_a_pause(&mut self, sink: &mut Sink) -> bool {
        self.input.is_paused() && {
            self.parser.pause(sink);
            !sink.batch.is_empty()
        }
    }
}

impl Supply for Parsed {
    fn fill(&mut self, sink: &mut Sink) -> Result<Progress, Fault> {
        self.input.watch();
        let progress = self.run(sink);
        self.input.verify().inspect_err(|_| sink.discard())?;
        progress
    }

    fn position(&self) -> u64 {
        self.input.position()
    }
}

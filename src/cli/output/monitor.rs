//! Adds up the counts of a run and prints its messages, as pages arrive from its pipelines.

use std::collections::BTreeMap;

use super::say;
use crate::cli::buffer::{MOST_MESSAGES, Page};
use crate::cli::human;
use crate::cli::progress::Progress;
use crate::cli::summary::Tally;

#[derive(Default)]
pub struct Monitor {
    pub tally: Tally,
    /// The part of the tally that is about each input, by its index.
    pub by_input: BTreeMap<usize, Tally>,
    /// The bar of the work that is under way.
    pub progress: Option<Progress>,
    said: usize,
    unsaid: u64,
}

impl Monitor {
    /// Adds a page's counts to the totals, prints its messages, and moves the progress bar.
    pub fn take(&mut self, page: Page) {
        self.count(page.input, &page.tally);
        if let Some(notes) = page.notes.strip_suffix('\n') {
            self.say(notes);
        }
        let room = page.messages.len().min(MOST_MESSAGES - self.said);
        page.messages[..room].iter().for_each(|message| self.say(message));
        self.said += room;
        self.unsaid += page.unsaid + (page.messages.len() - room) as u64;
        if let Some(progress) = self.progress.as_mut().filter(|_| page.advance > 0) {
            progress.advance(page.advance, self.by_input.len(), self.tally.puzzles);
        }
    }

    pub fn count(&mut self, input: Option<usize>, tally: &Tally) {
        self.tally.merge(tally);
        if let Some(input) = input {
            self.by_input.entry(input).or_default().merge(tally);
        }
    }

    /// Prints a message above the progress bar.
    pub fn say(&self, message: &str) {
        match &self.progress {
            Some(progress) => progress.say(message),
            None => say(message),
        }
    }

    /// Prints how many faults have had no message of their own.
    pub fn finish(&self) {
        if self.unsaid > 0 {
            say(format_args!("... and {}", human::counted(self.unsaid, "more fault")));
        }
    }
}

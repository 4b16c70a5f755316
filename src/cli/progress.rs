//! The progress bar, and the messages that appear above it.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::cli::{human, output};

/// A run that ends sooner shows no bar.
const DELAY: Duration = Duration::from_millis(250);

pub struct Progress {
    bar: ProgressBar,
    started: Instant,
    /// Whether the bar is yet to appear.
    pending: bool,
}

impl Progress {
    /// A bar that ends at `total`, or a spinner if that is unknown. Off a terminal it stays hidden.
    pub fn new(total: Option<u64>, wanted: bool) -> Progress {
        let template = match total {
            Some(_) => "{wide_bar} {percent:>3}%  {msg}, {eta} left",
            None => "{spinner} {msg}",
        };
        let style = ProgressStyle::with_template(template).expect("the template is valid");
        let bar = ProgressBar::with_draw_target(total, ProgressDrawTarget::hidden());
        Progress { bar: bar.with_style(style), started: Instant::now(), pending: wanted }
    }

    pub fn advance(&mut self, position: u64, puzzles: u64) {
        let elapsed = self.started.elapsed();
        self.bar.set_position(position);
        if self.pending && elapsed >= DELAY {
            self.pending = false;
            self.bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        if !self.bar.is_hidden() {
            let rate = human::rate(puzzles as f64 / elapsed.as_secs_f64());
            self.bar
                .set_message(format!("{}, {rate} puzzles/s", human::counted(puzzles, "puzzle")));
        }
    }

    pub fn clear(&self) {
        self.bar.finish_and_clear();
    }

    pub fn say(&self, message: &str) {
        self.bar.suspend(|| output::say(message));
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.clear();
    }
}

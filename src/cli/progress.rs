//! The progress bar, and the messages that appear above it.

use std::io::{IsTerminal, stderr};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use indicatif::{DecimalBytes, ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::cli::{human, output};

/// A run that ends sooner shows no bar.
const DELAY: Duration = Duration::from_millis(250);

const TICK: Duration = Duration::from_millis(100);

pub struct Progress {
    bar: ProgressBar,
    started: Instant,
    /// How many files there are, if the bar counts their bytes.
    files: Option<usize>,
    /// Whether the bar is yet to appear.
    pending: bool,
    /// Dropping it ends the wait of [`animate`].
    animation: Option<Sender<()>>,
}

impl Progress {
    /// A bar that ends at `total`, or a spinner if that is unknown. Off a terminal it stays hidden.
    pub fn new(total: Option<u64>, wanted: bool) -> Progress {
        let template = match total {
            Some(_) => "{spinner} {wide_bar} {percent:>3}%  {msg}, {eta} left",
            None => "{spinner} {msg}",
        };
        let style = ProgressStyle::with_template(template).expect("the template is valid");
        let bar = ProgressBar::with_draw_target(total, ProgressDrawTarget::hidden());
        let bar = bar.with_style(style).with_message("starting");
        // With no total the input may be typed, or come from a command that draws a bar itself.
        let is_animated = wanted && total.is_some() && stderr().is_terminal();
        let animation = is_animated.then(|| animate(bar.clone()));
        Progress {
            bar,
            started: Instant::now(),
            files: None,
            pending: wanted && !is_animated,
            animation,
        }
    }

    /// Makes the bar show the bytes that have been read, and which of the `files` it is at.
    pub fn of_files(mut self, files: usize) -> Progress {
        self.files = Some(files);
        self
    }

    /// Moves the bar on by `step`. `begun` counts the files started so far, and `puzzles` the
    /// puzzles done.
    pub fn advance(&mut self, step: u64, begun: usize, puzzles: u64) {
        let elapsed = self.started.elapsed();
        self.bar.inc(step);
        if self.pending && elapsed >= DELAY {
            self.pending = false;
            self.bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        if !self.bar.is_hidden() || self.animation.is_some() {
            let rate = human::rate(puzzles as f64 / elapsed.as_secs_f64());
            let files = self
                .files
                .filter(|&files| files > 1)
                .map(|files| format!("file {begun} of {files}, "));
            let bytes = self.files.map(|_| format!("{}, ", DecimalBytes(self.bar.position())));
            let (files, bytes) = (files.unwrap_or_default(), bytes.unwrap_or_default());
            self.bar.set_message(format!("{files}{bytes}{rate} puzzles/s"));
        }
    }

    /// Says what is being done, in place of a rate.
    pub fn describe(&self, task: String) {
        self.bar.set_message(task);
    }

    /// Moves on by one step of the task that has been described.
    pub fn step(&self) {
        self.bar.inc(1);
    }

    pub fn clear(&self) {
        self.bar.finish_and_clear();
    }

    pub fn say(&self, message: &str) {
        self.bar.suspend(|| output::say(message));
    }
}

/// Shows the bar after the delay and keeps it moving, also while one puzzle takes seconds.
fn animate(bar: ProgressBar) -> Sender<()> {
    let (running, ended) = mpsc::channel();
    std::thread::spawn(move || {
        if ended.recv_timeout(DELAY) == Err(RecvTimeoutError::Timeout) {
            bar.set_draw_target(ProgressDrawTarget::stderr());
            bar.enable_steady_tick(TICK);
        }
    });
    running
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.clear();
    }
}

//! The progress bar, and the messages that appear above it.

use std::io::{IsTerminal, stderr};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::cli::{human, output};

/// A run that ends sooner shows no bar.
const DELAY: Duration = Duration::from_millis(250);

const TICK: Duration = Duration::from_millis(100);

pub struct Progress {
    bar: ProgressBar,
    started: Instant,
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
        let bar = bar.with_style(style).with_message("0 puzzles");
        // With no total the input may be typed, or come from a command that draws a bar itself.
        let is_animated = wanted && total.is_some() && stderr().is_terminal();
        let animation = is_animated.then(|| animate(bar.clone()));
        Progress { bar, started: Instant::now(), pending: wanted && !is_animated, animation }
    }

    pub fn advance(&mut self, position: u64, puzzles: u64) {
        let elapsed = self.started.elapsed();
        self.bar.set_position(position);
        if self.pending && elapsed >= DELAY {
            self.pending = false;
            self.bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        if !self.bar.is_hidden() || self.animation.is_some() {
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

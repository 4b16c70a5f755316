//! Sizing chunks by measured time, since a puzzle may take 50 nanoseconds or a second.

use std::time::Duration;

/// Long enough that the engine's tail, some 0.2 ms a chunk, hardly counts.
const TARGET: Duration = Duration::from_millis(10);

/// A chunk too small to fill the lanes is slow for its size, and would shrink further. So it
/// keeps this many items unless they take longer than [`LONGEST`].
const LANEFUL: f64 = 512.0;
const LONGEST: Duration = Duration::from_millis(200);

/// Small, so that a file of a few hundred hard puzzles still reaches every core.
const FIRST: usize = 64;

/// Keeps a chunk's puzzles, answers and text to a few megabytes.
const MOST: usize = 16_384;

/// How much larger than the last a chunk may be: early items say little about later ones.
const GROWTH: usize = 4;

/// The size of a worker's next chunk.
pub struct Pace {
    items: usize,
}

impl Default for Pace {
    fn default() -> Pace {
        Pace { items: FIRST }
    }
}

impl Pace {
    /// How many items the next chunk should have.
    pub fn items(&self) -> usize {
        self.items
    }

    /// Learns from the time that a chunk took.
    pub fn record(&mut self, items: usize, took: Duration) {
        let fit_in = |time: Duration| items as f64 * time.div_duration_f64(took);
        let fitting = fit_in(TARGET).max(fit_in(LONGEST).min(LANEFUL));
        self.items = (fitting as usize).clamp(1, MOST.min(GROWTH * self.items.max(items)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn settled(each: Duration) -> usize {
        let mut pace = Pace::default();
        (0..10).for_each(|_| pace.record(pace.items(), each * pace.items() as u32));
        pace.items()
    }

    #[test]
    fn chunks_settle_at_the_target_time_within_their_bounds() {
        assert_eq!(settled(Duration::ZERO), MOST);
        assert_eq!(settled(Duration::from_micros(7)), 1428);
        assert_eq!(settled(Duration::from_micros(100)), 512);
        assert_eq!(settled(Duration::from_secs(1)), 1);
    }
}

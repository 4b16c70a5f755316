//! Sizes chunks by measured time, since a puzzle may take 50 nanoseconds or a second.

use std::time::Duration;

/// How long a chunk should take. It is long enough that the engine's tail, about 0.2 ms for each
/// chunk, hardly counts.
const TARGET_TIME: Duration = Duration::from_millis(10);

/// A chunk that is too small to fill the lanes is slow for its size, and would shrink further. So a
/// chunk keeps this many items unless they take longer than [`LONGEST_TIME`].
const ITEMS_TO_FILL_LANES: f64 = 512.0;
const LONGEST_TIME: Duration = Duration::from_millis(200);

/// The size of a worker's first chunk. It is small, so that a file of a few hundred hard puzzles
/// still reaches every core.
const FIRST_ITEMS: usize = 64;

/// The size of the largest chunk, which keeps its puzzles, answers and text to a few megabytes.
const MOST_ITEMS: usize = 16_384;

/// How many times larger than the last a chunk may be. Early items say little about later ones.
const MOST_GROWTH: usize = 4;

/// The size of a worker's next chunk.
pub struct Pace {
    items: usize,
}

impl Default for Pace {
    fn default() -> Pace {
        Pace { items: FIRST_ITEMS }
    }
}

impl Pace {
    /// How many items the next chunk should have.
    pub fn items(&self) -> usize {
        self.items
    }

    /// Adjusts the size of the next chunk, given that a chunk of `items` items `took` this long.
    pub fn record(&mut self, items: usize, took: Duration) {
        let fit_in = |time: Duration| items as f64 * time.div_duration_f64(took);
        let fitting = fit_in(TARGET_TIME).max(fit_in(LONGEST_TIME).min(ITEMS_TO_FILL_LANES));
        self.items =
            (fitting as usize).clamp(1, MOST_ITEMS.min(MOST_GROWTH * self.items.max(items)));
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
        assert_eq!(settled(Duration::ZERO), MOST_ITEMS);
        assert_eq!(settled(Duration::from_micros(7)), 1428);
        assert_eq!(settled(Duration::from_micros(100)), 512);
        assert_eq!(settled(Duration::from_secs(1)), 1);
    }
}

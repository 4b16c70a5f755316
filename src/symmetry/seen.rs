//! Remembers which puzzles have come before, in little memory.

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use xxhash_rust::xxh3::xxh3_128;

use crate::grid::GridRef;

/// The number of hash tables. While a table grows it briefly needs half as much memory again, so
/// there are many small ones instead of one large one.
const SHARDS: usize = 64;

/// A 128-bit hash of a puzzle's cells.
///
/// The chance that two of a billion different puzzles share one is about one in 10^21.
// It has two halves, since the alignment of a `u128` would pad a table's entry from 24 bytes to 32.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fingerprint {
    high: u64,
    low: u64,
}

impl Fingerprint {
    /// Returns the fingerprint of exactly these cells or pencilmarks.
    #[inline]
    pub fn of(grid: GridRef) -> Fingerprint {
        match grid.pencilmarks() {
            Some(pencilmarks) => {
                Fingerprint::of_bytes(pencilmarks.map(u32::to_le_bytes).as_flattened())
            }
            None => Fingerprint::of_bytes(grid.values()),
        }
    }

    #[inline]
    fn of_bytes(bytes: &[u8]) -> Fingerprint {
        let hash = xxh3_128(bytes);
        Fingerprint { high: (hash >> 64) as u64, low: hash as u64 }
    }

    /// Returns the fingerprint of the same grid within one `part` of a collection. It differs for
    /// each part, so that all parts can share one table.
    pub fn within(self, part: usize) -> Fingerprint {
        const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
        Fingerprint { low: self.low ^ ODD.wrapping_mul(part as u64), ..self }
    }

    /// Returns the index of the table that holds this fingerprint. The first table gets twice the
    /// share of the last, so that the tables do not all double, and stand half empty, at once.
    fn shard(self) -> usize {
        let fraction = (self.high >> 32) as f64 / 2f64.powi(32);
        (fraction * (fraction + 2.0) / 3.0 * SHARDS as f64) as usize
    }
}

/// A map from each fingerprint seen so far to a value, such as the position at which it first
/// appeared.
///
/// With a value of 8 bytes it takes a few kilobytes plus at most 64 bytes a fingerprint, even while
/// it grows.
#[derive(Debug)]
pub struct Seen<V> {
    shards: [HashTable<(Fingerprint, V)>; SHARDS],
}

impl<V> Default for Seen<V> {
    fn default() -> Seen<V> {
        Seen { shards: [const { HashTable::new() }; SHARDS] }
    }
}

impl<V: Copy + Default> Seen<V> {
    /// Returns the stored value if `fingerprint` has been seen before. Otherwise it stores `value`
    /// and returns `None`.
    pub fn first_seen(&mut self, fingerprint: Fingerprint, value: V) -> Option<V> {
        match self.entry(fingerprint) {
            Entry::Occupied(entry) => Some(entry.get().1),
            Entry::Vacant(entry) => {
                entry.insert((fingerprint, value));
                None
            }
        }
    }

    /// Returns the value of `fingerprint`, first storing the default value if it is new.
    pub fn value_mut(&mut self, fingerprint: Fingerprint) -> &mut V {
        &mut self.entry(fingerprint).or_insert((fingerprint, V::default())).into_mut().1
    }

    /// Returns the value of `fingerprint`, if it has been seen.
    pub fn get(&self, fingerprint: Fingerprint) -> Option<V> {
        let shard = &self.shards[fingerprint.shard()];
        shard.find(fingerprint.low, |&(key, _)| key == fingerprint).map(|&(_, value)| value)
    }

    fn entry(&mut self, fingerprint: Fingerprint) -> Entry<'_, (Fingerprint, V)> {
        let shard = &mut self.shards[fingerprint.shard()];
        shard.entry(fingerprint.low, |&(key, _)| key == fingerprint, |(key, _)| key.low)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Returns a different fingerprint for each number: that of a puzzle whose cells are its
    /// digits.
    fn fingerprint(number: u64) -> Fingerprint {
        Fingerprint::of((&format!("{number:081}").parse::<crate::Puzzle>().unwrap()).into())
    }

    #[test]
    fn every_duplicate_gets_the_first_position() {
        let mut seen = Seen::default();
        for position in 0..15_000 {
            let first = position % 5000;
            let expected = (position != first).then_some(first);
            assert_eq!(seen.first_seen(fingerprint(first), position), expected);
        }
    }

    #[test]
    fn both_halves_of_a_fingerprint_count() {
        let mut seen = Seen::default();
        for (high, low) in [(0, 0), (1, 0), (0, 1), (u64::MAX, 0)] {
            assert_eq!(seen.first_seen(Fingerprint { high, low }, 0), None);
        }
    }

    #[test]
    fn the_tables_keep_to_64_bytes_a_fingerprint() {
        let mut seen = Seen::default();
        for count in 1..20_000 {
            seen.first_seen(fingerprint(count), count);
            let sizes = seen.shards.each_ref().map(|shard| shard.allocation_size() as u64);
            let while_growing = sizes.iter().sum::<u64>() + sizes.iter().max().unwrap();
            assert!(while_growing <= 64 * count + 4096, "{while_growing} bytes for {count}");
        }
    }
}

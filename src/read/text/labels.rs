//! What the words between two grids say about the second.

use std::ops::Range;

use crate::read::lines::{is_letter, lines};
use crate::read::names;

/// The last line with a word between two grids of `text`. What follows the first on its own line is
/// about that one.
pub fn label_in(text: &str, between: Range<usize>) -> &str {
    let starts_line = between.start == 0 || text[..between.start].ends_with(['\n', '\r']);
    let below = text[between.clone()].split_once(['\n', '\r']).filter(|_| !starts_line);
    let below = below.map_or(&text[between], |(_, below)| below);
    below.split(['\n', '\r']).rfind(|line| line.contains(is_letter)).unwrap_or("")
}

/// The 3 of `Puzzle 3:`.
pub fn number_in(label: &str) -> Option<u64> {
    label.trim_end_matches([':', ' ', '*']).rsplit([' ', '#']).next()?.parse().ok()
}

/// Whether an item of a YAML list starts in `between`.
pub fn starts_item(between: &str) -> bool {
    between.contains("- ") && lines(between).any(|(_, line)| line.trim_start().starts_with("- "))
}

/// Whether the item that goes on in `after` has a key for a puzzle. Sorted keys put the solution
/// on top:
///
/// ```text
/// - answer: 534678912...
///   question: 53..7....
/// ```
pub fn item_has_puzzle(after: &str) -> bool {
    let own = lines(after).skip(1).take(64).map_while(|(_, line)| {
        line.strip_prefix(' ')
            .map(str::trim_start)
            .filter(|entry| !entry.starts_with("- ") || !entry.contains(':'))
    });
    own.filter_map(|entry| entry.split_once(':')).any(|(key, _)| names::is_puzzle(key))
}

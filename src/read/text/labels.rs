//! Reads the label of a grid, such as `Solution 3:`, from the text between it and the grid before.

use std::ops::Range;

use crate::read::lines::{is_letter, lines};
use crate::read::names;

/// Returns the last line with a letter in the range `between` two grids, or `""`. If the second
/// grid is on a later line, the rest of the first grid's line is ignored, since it describes that
/// grid.
pub fn label_in(text: &str, between: Range<usize>) -> &str {
    let starts_line = between.start == 0 || text[..between.start].ends_with(['\n', '\r']);
    let below = text[between.clone()].split_once(['\n', '\r']).filter(|_| !starts_line);
    let below = below.map_or(&text[between], |(_, below)| below);
    below.split(['\n', '\r']).rfind(|line| line.contains(is_letter)).unwrap_or("")
}

/// Returns the number at the end of a label: 3 for `Puzzle 3:`.
pub fn number_in(label: &str) -> Option<u64> {
    label.trim_end_matches([':', ' ', '*']).rsplit([' ', '#']).next()?.parse().ok()
}

/// Whether an item of a YAML list starts in `between`.
pub fn starts_item(between: &str) -> bool {
    between.contains("- ") && lines(between).any(|(_, line)| line.trim_start().starts_with("- "))
}

/// Whether the rest of a YAML item, which continues in `after`, has a key for a puzzle. Sorting the
/// keys puts the solution first:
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

//! Steps in words: the reason, and then what to do.

mod chains;
mod list;
mod patterns;
mod uniqueness;

use super::advance::Grounds;
use super::area::Area;
use super::candidates::Candidates;
use super::pencil::Pencil;
use crate::grid::{Cell, Digit};
use list::list;

/// Explains a step in one sentence. `state` is the grid before the step, and `placed` and `removed`
/// are what the step changes.
pub fn explain(
    state: &Candidates,
    grounds: &Grounds,
    placed: Option<(Cell, Digit)>,
    removed: &[(Cell, Digit)],
) -> String {
    let pencil = || Pencil::new(state);
    let reason = match grounds {
        &Grounds::Pattern(pattern) => patterns::reason(state, pattern, placed),
        &Grounds::Loop { cells, pair, escape } => uniqueness::ring(&pencil(), cells, pair, escape),
        Grounds::Grave { surplus, escape } => uniqueness::grave(surplus, *escape),
        &Grounds::Aligned { base, excluders } => aligned(&pencil(), base, excluders, removed),
        Grounds::Chain(chain) => chains::reason(&chain.proof(&pencil())),
    };
    format!("{reason}, so {}.", action(placed, removed))
}

/// Gives the reason for an aligned exclusion.
fn aligned(pencil: &Pencil, base: Area, excluders: Area, removed: &[(Cell, Digit)]) -> String {
    let marked = |cells: Area| cells.iter().map(|cell| patterns::marked(pencil.state, cell));
    format!(
        "every way to fill {} that has {} repeats a digit in a unit or leaves no digit for {}",
        list(marked(base), "and"),
        list(removed.iter().map(|(cell, digit)| format!("{digit} in {cell}")), "or"),
        list(marked(excluders), "or"),
    )
}

/// Says what to do: `place 3 in r3c6`, or `remove 5 from r1c7 and r1c8; 6 from r1c8`.
fn action(placed: Option<(Cell, Digit)>, removed: &[(Cell, Digit)]) -> String {
    if let Some((cell, digit)) = placed {
        return format!("place {digit} in {cell}");
    }
    let removals = Digit::all().filter_map(|digit| {
        let of_digit = removed.iter().filter(|&&(_, other)| other == digit);
        let mut cells = of_digit.map(|&(cell, _)| cell).peekable();
        cells.peek().is_some().then(|| format!("{digit} from {}", list(cells, "and")))
    });
    format!("remove {}", Vec::from_iter(removals).join("; "))
}

//! Steps in words: the reason, and then what to do.

mod chains;
mod patterns;
mod uniqueness;

use std::fmt::Display;

use super::Step;
use super::deduction::Grounds;
use super::pencil::{Area, Pencil};
use crate::grid::{Cell, Digit};

pub fn explain(step: &Step) -> String {
    let (state, pencil) = (&step.before, || Pencil::new(&step.before));
    let reason = match &step.advance.grounds {
        &Grounds::Pattern(pattern) => patterns::reason(state, pattern, step.placed().pop()),
        &Grounds::Loop { cells, pair, escape } => uniqueness::ring(&pencil(), cells, pair, escape),
        Grounds::Grave { surplus, escape } => uniqueness::grave(surplus, *escape),
        &Grounds::Aligned { base, excluders } => {
            aligned(&pencil(), base, excluders, &step.removed())
        }
        Grounds::Chain(chain) => chains::reason(&chain.proof(&pencil())),
    };
    format!("{reason}, so {}.", action(step))
}

fn aligned(pencil: &Pencil, base: Area, excluders: Area, removed: &[(Cell, Digit)]) -> String {
    let marked = |cells: Area| cells.iter().map(|cell| patterns::marked(pencil.state, cell));
    format!(
        "every way to fill {} that has {} repeats a digit in a unit or leaves no digit for {}",
        list(marked(base), "and"),
        list(removed.iter().map(|(cell, digit)| format!("{digit} in {cell}")), "or"),
        list(marked(excluders), "or"),
    )
}

/// `place 3 in r3c6`, or `remove 5 from r1c7 and r1c8; 6 from r1c8`
fn action(step: &Step) -> String {
    if let Some((cell, digit)) = step.placed().pop() {
        return format!("place {digit} in {cell}");
    }
    let removed = step.removed();
    let removals = Digit::all().filter_map(|digit| {
        let mut cells = removed.iter().filter(|it| it.1 == digit).map(|it| it.0).peekable();
        cells.peek().is_some().then(|| format!("{digit} from {}", list(cells, "and")))
    });
    format!("remove {}", Vec::from_iter(removals).join("; "))
}

/// `a`, `a and b`, `a, b and c`
fn list(items: impl Iterator<Item = impl Display>, conjunction: &str) -> String {
    let items: Vec<String> = items.map(|item| item.to_string()).collect();
    match items.as_slice() {
        [most @ .., last] if !most.is_empty() => {
            format!("{} {conjunction} {last}", most.join(", "))
        }
        _ => items.concat(),
    }
}

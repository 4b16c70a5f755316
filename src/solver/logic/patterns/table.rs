//! The pigeonhole argument behind hidden sets, naked sets and fish.
//!
//! Nine *items* each need one of nine *options*, and no two may share. Where N items have only N
//! options between them, the other items cannot have those.
//!
//! | technique  | a slot for each        | items  | options        |
//! |------------|------------------------|--------|----------------|
//! | hidden set | unit                   | digits | places         |
//! | naked set  | unit                   | places | digits         |
//! | fish       | digit and kind of line | lines  | crossing lines |

use crate::grid::{Digit, Unit};
use crate::solver::logic::candidates::Candidates;
use crate::solver::logic::masks::{FULL, Masks, at_most};
use crate::solver::logic::set::{Member, Set};

/// For each item, its options in every slot. An item that is settled has none.
pub struct Table(pub [Masks; 9]);

/// Some items of one slot that have only as many options between them as there are items.
pub struct Group {
    pub slot: usize,
    pub items: Set<usize>,
    pub options: Set<usize>,
    /// The other items that still have any of the options. There is at least one.
    pub rivals: Set<usize>,
}

/// The nine rows or the nine columns. The value is the unit number of the first of them.
#[derive(Clone, Copy)]
pub enum Lines {
    Rows = 0,
    Columns = 9,
}

impl Lines {
    pub fn nth(self, line: usize) -> Unit {
        Unit::numbered(self as usize + line)
    }
}

/// Returns what a slot of [`Table::of_lines`] stands for: its digit, the lines that are its items,
/// and the crossing lines that are its options.
pub fn digit_and_lines(slot: usize) -> (Digit, Lines, Lines) {
    match slot {
        0..9 => (Digit::at(slot), Lines::Rows, Lines::Columns),
        _ => (Digit::at(slot - 9), Lines::Columns, Lines::Rows),
    }
}

impl Table {
    /// Makes the table for hidden sets: for each digit, its places in every unit.
    pub fn of_digits(state: &Candidates) -> Table {
        Table(std::array::from_fn(|index| state.homes(Digit::at(index)).masks()))
    }

    /// Makes the table for fish. Item `n` holds each digit's places in row `n` (slots 0 to 8) and
    /// in column `n` (slots 9 to 17).
    pub fn of_lines(state: &Candidates) -> Table {
        let mut lines = [Masks::EMPTY; 9];
        for digit in 0..9 {
            let units = state.homes(Digit::at(digit)).masks().0;
            for (line, slots) in lines.iter_mut().enumerate() {
                slots.0[digit] = units[line];
                slots.0[9 + digit] = units[9 + line];
            }
        }
        Table(lines)
    }

    /// The table with items and options exchanged.
    pub fn transposed(&self) -> Table {
        let mut transposed = [Masks::EMPTY; 9];
        for (option, items) in transposed.iter_mut().enumerate() {
            for options in self.0.iter().rev() {
                *items = items.zip(*options, |items, options| items << 1 | options >> option & 1);
            }
        }
        Table(transposed)
    }

    /// Visits the groups of `N` items.
    pub fn for_each_group<const N: usize>(&self, mut visit: impl FnMut(Group)) {
        let Some(pruned) = self.pruned::<N>() else { return };
        pruned.for_each_choice::<N>(|items, options| {
            for slot in options.slots_where(|options| at_most(N, options)).iter() {
                if let Some(group) = self.group(slot, items, options.get(slot)) {
                    visit(group);
                }
            }
        });
    }

    /// Returns a copy of the table in which whatever cannot be in a useful group has all nine
    /// options, so that the search skips it. That applies to settled items, and to whole slots with
    /// too few open items. Returns `None` if no slot is left.
    ///
    /// A slot needs more than `N` open items, or no rival is left outside the group. For quads it
    /// needs eight: four out of seven or fewer imply a smaller group in the transposed table, which
    /// a basic technique finds.
    fn pruned<const N: usize>(&self) -> Option<Table> {
        let open = self.0.iter().fold(Masks::EMPTY, |all, &options| all.union(options));
        let too_few = if N == 4 { 7 } else { N };
        let veto = open.map(|open| if at_most(too_few, open) { FULL } else { 0 });
        if veto.slots_where::<usize>(|veto| veto == 0).is_empty() {
            return None;
        }
        let mut pruned = self.0;
        for options in &mut pruned {
            *options = options.map(|mask| if mask == 0 { FULL } else { mask }).union(veto);
        }
        Some(Table(pruned))
    }

    /// Visits every pair, triple or quad of items with the options that they have between them.
    #[inline(always)]
    fn for_each_choice<const N: usize>(&self, mut visit: impl FnMut(Set<usize>, Masks)) {
        const { assert!(2 <= N && N <= 4) };
        // The loops are those for a quad. A pair or a triple repeats its last item to fill them.
        let next = |nth: usize, last: usize| if nth > N { last..last + 1 } else { last + 1..9 };
        for a in 0..9 {
            for b in a + 1..9 {
                let (pair, options) = (Set::of(a) | Set::of(b), self.0[a].union(self.0[b]));
                for c in next(3, b) {
                    let (triple, options) = (pair | Set::of(c), options.union(self.0[c]));
                    next(4, c).for_each(|d| visit(triple | Set::of(d), options.union(self.0[d])));
                }
            }
        }
    }

    /// Returns these items as a group, if they have as many options as items, and have a rival.
    fn group(&self, slot: usize, items: Set<usize>, options: Set<usize>) -> Option<Group> {
        let wants = |item: usize| !(self.0[item].get(slot) & options).is_empty();
        let rivals = Set::of_those(wants) - items;
        let is_group = !rivals.is_empty() && options.len() == items.len();
        is_group.then_some(Group { slot, items, options, rivals })
    }
}

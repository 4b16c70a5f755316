//! Sets of cells that can be read unit by unit.

use std::ops::{BitAnd, BitOr, Sub};

use super::area::Area;
use super::masks::{Masks, at_most};
use super::set::{Member, Set};
use crate::grid::{Cell, Unit};

/// A bitboard, kept three times over so that every unit's share of it is ready to read.
///
/// ```text
/// slot    0 ... 8   9 ... 17   18 ... 26   27 ... 31
/// unit     rows      columns     boxes       empty
/// ```
///
/// Bit *n* of a slot is the unit's *place* *n*: its cell number *n* in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cells(Masks);

/// The cells of each unit, by the unit's number.
static UNITS: [Cells; 27] = {
    let (mut units, mut index) = ([Cells::NONE; 27], 0);
    while index < 81 {
        let cell = Cell::at(index);
        units[cell.row()].insert(cell);
        units[9 + cell.column()].insert(cell);
        units[18 + cell.block()].insert(cell);
        index += 1;
    }
    units
};

/// For each cell, the set of that cell alone and the set of its peers.
static NEIGHBOURHOODS: [(Cells, Cells); 81] = {
    let (mut table, mut pair) = ([(Cells::NONE, Cells::NONE); 81], 0);
    while pair < 81 * 81 {
        let (cell, other) = (Cell::at(pair / 81), Cell::at(pair % 81));
        let (alone, peers) = &mut table[cell.index()];
        if cell.index() == other.index() {
            alone.insert(other);
        } else if share_a_unit(cell, other) {
            peers.insert(other);
        }
        pair += 1;
    }
    table
};

const fn share_a_unit(a: Cell, b: Cell) -> bool {
    a.row() == b.row() || a.column() == b.column() || a.block() == b.block()
}

impl Cells {
    pub const NONE: Cells = Cells(Masks::EMPTY);

    pub const ALL: Cells = {
        let (mut cells, mut index) = (Cells::NONE, 0);
        while index < 81 {
            cells.insert(Cell::at(index));
            index += 1;
        }
        cells
    };

    pub fn of(cell: Cell) -> Cells {
        NEIGHBOURHOODS[cell.index()].0
    }

    /// The 20 other cells that share a unit with `cell`.
    pub fn peers(cell: Cell) -> Cells {
        NEIGHBOURHOODS[cell.index()].1
    }

    pub fn unit(unit: Unit) -> Cells {
        UNITS[unit.number()]
    }

    /// The cells at these places of `unit`.
    pub fn at(unit: Unit, places: Set<usize>) -> Cells {
        places.iter().map(|place| Cells::of(unit.cell(place))).fold(Cells::NONE, Cells::bitor)
    }

    const fn insert(&mut self, cell: Cell) {
        let (row, column, slots) = (cell.row(), cell.column(), &mut self.0.0);
        slots[row] |= 1 << column;
        slots[9 + column] |= 1 << row;
        slots[18 + cell.block()] |= 1 << (row % 3 * 3 + column % 3);
    }

    pub fn masks(&self) -> Masks {
        self.0
    }

    pub fn contains(&self, cell: Cell) -> bool {
        self.0.0[cell.row()] >> cell.column() & 1 == 1
    }

    pub fn is_empty(&self) -> bool {
        self.0.0[..9].iter().fold(0, |any, row| any | row) == 0
    }

    /// The places of `unit` that are in the set.
    pub fn places(&self, unit: Unit) -> Set<usize> {
        self.0.get(unit.number())
    }

    /// The units that hold any of the cells.
    pub fn units(&self) -> Set<Unit> {
        self.0.slots_where(|mask| mask != 0)
    }

    /// The units that hold exactly one of the cells.
    #[inline(always)]
    pub fn lone_units(&self) -> Set<Unit> {
        self.0.slots_where(|mask| (mask != 0) & at_most(1, mask))
    }

    /// The one cell of the set in `unit`, if there is exactly one.
    #[inline(always)]
    pub fn only_in(&self, unit: Unit) -> Option<Cell> {
        self.places(unit).only().map(|place| unit.cell(place))
    }

    pub fn area(&self) -> Area {
        Area((0..9).fold(0, |bits, row| bits | u128::from(self.0.0[row]) << (9 * row)))
    }

    /// The cells, in reading order.
    pub fn iter(&self) -> impl Iterator<Item = Cell> + Clone + use<> {
        self.area().iter()
    }
}

impl From<Masks> for Cells {
    /// The masks of the rows, the columns and the boxes must describe the same cells.
    fn from(masks: Masks) -> Cells {
        Cells(masks)
    }
}

impl From<Area> for Cells {
    fn from(area: Area) -> Cells {
        area.iter().map(Cells::of).fold(Cells::NONE, Cells::bitor)
    }
}

impl BitAnd for Cells {
    type Output = Cells;

    #[inline(always)]
    fn bitand(self, other: Cells) -> Cells {
        Cells(self.0.zip(other.0, |ours, theirs| ours & theirs))
    }
}

impl BitOr for Cells {
    type Output = Cells;

    #[inline(always)]
    fn bitor(self, other: Cells) -> Cells {
        Cells(self.0.union(other.0))
    }
}

impl Sub for Cells {
    type Output = Cells;

    #[inline(always)]
    fn sub(self, other: Cells) -> Cells {
        Cells(self.0.zip(other.0, |ours, theirs| ours & !theirs))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_columns_and_boxes_tell_of_the_same_cells() {
        for (cell, unit) in Cell::all().flat_map(|cell| Unit::all().map(move |unit| (cell, unit))) {
            let peers = Cells::peers(cell);
            assert_eq!(peers.iter().count(), 20);
            let expected = (0..9).filter(|&place| peers.contains(unit.cell(place))).collect();
            assert_eq!(peers.places(unit), expected, "{cell} in {unit}");
        }
    }
}

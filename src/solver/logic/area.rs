//! Sets of cells as one 81-bit number.

use std::ops::{BitAnd, BitOr, Sub};

use super::set::{Member, Set};
use crate::grid::{Cell, Unit};

/// A set of cells, with a bit for each in reading order. It is a quarter the size of a `Cells`, but
/// cannot be read unit by unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area(pub u128);

/// The cells of each unit, by the unit's number.
static UNITS: [Area; 27] = {
    let (mut units, mut index) = ([Area::NONE; 27], 0);
    while index < 81 {
        let cell = Cell::at(index);
        units[cell.row()].0 |= 1 << index;
        units[9 + cell.column()].0 |= 1 << index;
        units[18 + cell.block()].0 |= 1 << index;
        index += 1;
    }
    units
};

static PEERS: [Area; 81] = {
    let (mut peers, mut index) = ([Area::NONE; 81], 0);
    while index < 81 {
        let cell = Cell::at(index);
        let units = UNITS[cell.row()].0 | UNITS[9 + cell.column()].0 | UNITS[18 + cell.block()].0;
        peers[index].0 = units & !(1 << index);
        index += 1;
    }
    peers
};

/// The cells of every set of rows, of columns and of boxes. `UNIONS[0][0b101]` is the first row and
/// the third.
static UNIONS: [[Area; 512]; 3] = {
    let (mut unions, mut index) = ([[Area::NONE; 512]; 3], 0usize);
    while index < 3 * 511 {
        let (kind, set) = (index % 3, 1 + index / 3);
        let lowest = UNITS[9 * kind + set.trailing_zeros() as usize];
        unions[kind][set].0 = unions[kind][set & (set - 1)].0 | lowest.0;
        index += 1;
    }
    unions
};

impl Area {
    pub const NONE: Area = Area(0);

    pub fn of(cell: Cell) -> Area {
        Area(1 << cell.index())
    }

    pub fn unit(unit: Unit) -> Area {
        UNITS[unit.number()]
    }

    pub fn units(units: Set<Unit>) -> Area {
        let of_kind = |kind: usize| UNIONS[kind][(units.bits() >> (9 * kind)) as usize % 512];
        of_kind(0) | of_kind(1) | of_kind(2)
    }

    pub fn peers(cell: Cell) -> Area {
        PEERS[cell.index()]
    }

    /// The cells that come after `cell` in reading order.
    pub fn after(cell: Cell) -> Area {
        Area(!1 << cell.index())
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn has_several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn contains(self, cell: Cell) -> bool {
        self.0 >> cell.index() & 1 == 1
    }

    /// The cells, in reading order.
    pub fn iter(self) -> impl Iterator<Item = Cell> + Clone {
        let mut bits = self.0;
        std::iter::from_fn(move || {
            let lowest = std::num::NonZero::new(bits)?.trailing_zeros();
            bits &= bits - 1;
            Some(Cell::at(lowest as usize))
        })
    }

    /// Returns the cells that are peers of every cell in the set.
    pub fn common_peers(self) -> Area {
        self.iter().fold(Area(u128::MAX), |all, cell| all & Area::peers(cell))
    }

    /// Returns the cells that are peers of at least two cells in the set.
    pub fn seen_twice(self) -> Area {
        let count = |(once, twice), peers| (once | peers, twice | once & peers);
        self.iter().map(Area::peers).fold((Area::NONE, Area::NONE), count).1
    }

    /// The units that hold all of these cells: a box, then a row or a column.
    pub fn shared_units(self) -> impl Iterator<Item = Unit> {
        let units = self.iter().next().into_iter().flat_map(units_of);
        units.filter(move |&unit| (self - Area::unit(unit)).is_empty())
    }
}

/// Returns a cell's box, row and column, which is the order in which Sudoku Explainer visits them.
pub fn units_of(cell: Cell) -> [Unit; 3] {
    [Unit::Box(cell.block() as u8), Unit::Row(cell.row() as u8), Unit::Column(cell.column() as u8)]
}

impl FromIterator<Cell> for Area {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Area {
        cells.into_iter().map(Area::of).fold(Area::NONE, Area::bitor)
    }
}

impl BitAnd for Area {
    type Output = Area;

    fn bitand(self, other: Area) -> Area {
        Area(self.0 & other.0)
    }
}

impl BitOr for Area {
    type Output = Area;

    fn bitor(self, other: Area) -> Area {
        Area(self.0 | other.0)
    }
}

impl Sub for Area {
    type Output = Area;

    fn sub(self, other: Area) -> Area {
        Area(self.0 & !other.0)
    }
}

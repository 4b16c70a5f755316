//! `Grid`, the public type for a puzzle or a solution of any size and variant.

use std::fmt;
use std::str::FromStr;

use smallvec::SmallVec;

use super::puzzle::value_of;
use super::{Digits, GridError, GridRef, PENCILMARKS, Puzzle, Rules, Shape, Symbols, Variant};

/// The values of one grid. Up to 9x9 they need no allocation.
pub type Values = SmallVec<[u8; 81]>;

/// A puzzle or a solution of any size and variant. A 9x9 grid may hold pencilmarks, which list the
/// digits that each cell may take.
///
/// As text, a grid is one character for each cell, in reading order. The digits are `1-9` and then
/// `A-P`, and a blank is written as in a [`Puzzle`]. A 16x16 grid may use `0-F` or `A-P` instead,
/// and its solution then prints in the same symbols.
///
/// Pencilmarks are 729 characters, nine for each cell. Each is its digit if the cell may take it,
/// and a blank if not: `1.3.....9` allows 1, 3 and 9.
///
/// ```
/// use gridlane::{Grid, Solver, Variant};
///
/// let grid: Grid = "12.......3......".parse()?;
/// let grids = [grid.clone(), grid.with_variant(Variant::X)?];
/// assert_eq!(Solver::new().count_grids(&grids, 100), [Some(6), Some(1)]);
/// # Ok::<(), gridlane::GridError>(())
/// ```
#[derive(Clone)]
pub struct Grid {
    rules: Rules,
    symbols: Symbols,
    values: Values,
    /// Each cell's candidates, if the grid has pencilmarks. A cell with one candidate also has that
    /// digit in `values`.
    pencilmarks: Option<Box<[Digits; 81]>>,
}

impl Grid {
    /// The grid with no clues.
    pub fn empty(shape: Shape) -> Grid {
        Grid::from_trusted(shape, Values::from_elem(0, shape.cells()))
    }

    /// Returns the grid with these values in reading order: digits from 1, and 0 for a blank. Fails
    /// if the number of values does not fit `shape`, or if a value is above its highest digit.
    pub fn from_values(shape: Shape, values: &[u8]) -> Result<Grid, GridError> {
        if values.len() != shape.cells() {
            return Err(GridError::Length(values.len(), shape));
        }
        match first_too_high(shape, values) {
            Some(cell) => Err(GridError::Value(cell, values[cell].into(), shape)),
            None => Ok(Grid::from_trusted(shape, Values::from_slice(values))),
        }
    }

    /// Returns the 9x9 grid with these pencilmarks: a bit mask of candidates for each cell, in
    /// reading order. Bit 0 stands for the digit 1, and bits above the ninth are ignored.
    pub fn from_candidates(candidates: [u32; 81]) -> Grid {
        let candidates = candidates.map(|digits| digits & Shape::CLASSIC.all_digits());
        // This multiplies by 0 or 1, since a branch would often be mispredicted.
        let value = |digits: Digits| {
            u8::from(digits.is_power_of_two()) * (digits.trailing_zeros() as u8 + 1)
        };
        let grid = Grid::from_trusted(Shape::CLASSIC, Values::from_slice(&candidates.map(value)));
        Grid { pencilmarks: Some(Box::new(candidates)), ..grid }
    }

    #[inline]
    fn from_trusted(shape: Shape, values: Values) -> Grid {
        let rules = Rules { shape, variant: Variant::Classic };
        Grid { rules, symbols: Symbols::FromOne, values, pencilmarks: None }
    }

    /// Returns the grid with these values, or `None` if their number is wrong or one is too high.
    pub(crate) fn checked(rules: Rules, symbols: Symbols, values: Values) -> Option<Grid> {
        let fits =
            values.len() == rules.shape.cells() && first_too_high(rules.shape, &values).is_none();
        fits.then_some(Grid { rules, symbols, values, pencilmarks: None })
    }

    /// Parses one character for each cell. Returns `None` if the length or a character is wrong.
    pub(crate) fn from_symbols(rules: Rules, symbols: Symbols, text: &[u8]) -> Option<Grid> {
        let values = text.iter().map(|&byte| symbols.values()[usize::from(byte)]).collect();
        Grid::checked(rules, symbols, values)
    }

    /// Parses pencilmarks: nine characters for each cell, such as `1.3.....9`.
    pub(crate) fn from_pencilmarks(text: &[u8; PENCILMARKS]) -> Result<Grid, GridError> {
        const ALL_CANDIDATES: [u8; PENCILMARKS] = {
            let (mut full, mut at) = ([0; PENCILMARKS], 0);
            while at < PENCILMARKS {
                (full[at], at) = (b'1' + (at % 9) as u8, at + 1);
            }
            full
        };
        let is_valid = |at: usize| text[at] == ALL_CANDIDATES[at] || value_of(text[at]) == Some(0);
        let has_only_digits_and_dots = text
            .iter()
            .zip(ALL_CANDIDATES)
            .fold(true, |all, (&byte, digit)| all & ((byte == digit) | (byte == b'.')));
        if !has_only_digits_and_dots && let Some(at) = (0..PENCILMARKS).find(|&at| !is_valid(at)) {
            let found = String::from_utf8_lossy(&text[at..]).chars().next().unwrap_or_default();
            return Err(GridError::Pencilmark(at + 1, found));
        }
        let is_held: [u8; PENCILMARKS] =
            std::array::from_fn(|at| u8::from(text[at] == ALL_CANDIDATES[at]));
        let cells = is_held.as_chunks::<9>().0;
        Ok(Grid::from_candidates(std::array::from_fn(|cell| {
            let [first_eight @ .., ninth] = cells[cell];
            // The product gathers the lowest bit of each byte in the top byte.
            let gathered =
                u64::from_le_bytes(first_eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
            gathered as Digits | Digits::from(ninth) << 8
        })))
    }

    /// Returns the same cells with another shape of box, such as `3x2` in place of `2x3`. Fails if
    /// `shape` is for another size of grid.
    pub fn with_shape(self, shape: Shape) -> Result<Grid, GridError> {
        if shape.cells() != self.values.len() {
            return Err(GridError::Length(self.values.len(), shape));
        }
        Ok(Grid { rules: Rules { shape, ..self.rules }, ..self })
    }

    /// Returns the same cells under the rules of `variant`. Fails for [`Variant::Windoku`] unless
    /// the grid is 9x9.
    pub fn with_variant(self, variant: Variant) -> Result<Grid, GridError> {
        Ok(Grid { rules: Rules::new(self.shape(), variant)?, ..self })
    }

    /// Returns a grid with these values, the same rules and symbols, and no pencilmarks.
    #[inline]
    pub(crate) fn with_values(&self, values: Values) -> Grid {
        debug_assert!(
            values.len() == self.values.len() && first_too_high(self.shape(), &values).is_none()
        );
        Grid { values, pencilmarks: None, ..*self }
    }

    /// The shape of its boxes.
    pub const fn shape(&self) -> Shape {
        self.rules.shape
    }

    /// The variant whose rules apply to the grid.
    pub const fn variant(&self) -> Variant {
        self.rules.variant
    }

    pub(crate) const fn rules(&self) -> Rules {
        self.rules
    }

    /// The values in reading order: digits from 1, and 0 for a cell that is not decided.
    #[inline]
    pub fn values(&self) -> &[u8] {
        &self.values
    }

    /// Returns each cell's candidates in the form that [`Grid::from_candidates`] takes, or `None`
    /// if the grid has no pencilmarks.
    pub fn pencilmarks(&self) -> Option<&[u32; 81]> {
        self.pencilmarks.as_deref()
    }

    #[inline(always)]
    pub(crate) fn view(&self) -> GridRef<'_> {
        let Grid { rules, symbols, .. } = *self;
        GridRef { rules, symbols, values: &self.values, pencilmarks: self.pencilmarks() }
    }

    /// How many cells hold a digit. With pencilmarks, those are the cells with one candidate.
    pub fn clue_count(&self) -> usize {
        self.view().clue_count()
    }

    /// Makes a cell blank. The grid must not have pencilmarks.
    pub(crate) fn clear(&mut self, cell: usize) {
        self.values[cell] = 0;
    }
}

/// The first cell whose value is higher than any digit.
fn first_too_high(shape: Shape, values: &[u8]) -> Option<usize> {
    let is_too_high = |value: u8| usize::from(value) > shape.side();
    let highest = values.iter().fold(0, |highest, &value| value.max(highest));
    is_too_high(highest).then(|| values.iter().take_while(|&&value| !is_too_high(value)).count())
}

impl From<Puzzle> for Grid {
    fn from(puzzle: Puzzle) -> Grid {
        Grid::from_trusted(Shape::CLASSIC, Values::from_slice(puzzle.values()))
    }
}

impl From<GridRef<'_>> for Grid {
    #[inline]
    fn from(GridRef { rules, symbols, values, pencilmarks }: GridRef) -> Grid {
        let pencilmarks = pencilmarks.map(|digits| Box::new(*digits));
        Grid { rules, symbols, values: Values::from_slice(values), pencilmarks }
    }
}

impl FromStr for Grid {
    type Err = GridError;

    /// Parses a classic grid, whose size follows from the length of the text. Its boxes are no
    /// higher than wide. White space around the text is ignored.
    fn from_str(text: &str) -> Result<Grid, GridError> {
        let text = text.trim();
        if let Ok(pencilmarks) = text.as_bytes().try_into() {
            return Grid::from_pencilmarks(pencilmarks);
        }
        let cells = text.chars().count();
        let shape = Shape::of_cells(cells).ok_or(GridError::Size(cells))?;
        let symbols =
            if cells == 256 { Symbols::of_grids([text.as_bytes()]) } else { Symbols::FromOne };
        let rules = Rules { shape, variant: Variant::Classic };
        Grid::from_symbols(rules, symbols, text.as_bytes()).ok_or_else(|| {
            let is_invalid = |&(_, c): &(usize, char)| {
                symbols.value_of(c).is_none_or(|value| usize::from(value) > shape.side())
            };
            let (cell, character) = text.chars().enumerate().find(is_invalid).unwrap_or_default();
            GridError::Character(cell, character, shape)
        })
    }
}

impl PartialEq for Grid {
    /// Compares the rules and the cells. The symbols that a grid prints in make no difference.
    fn eq(&self, other: &Grid) -> bool {
        (self.rules, &self.values, &self.pencilmarks)
            == (other.rules, &other.values, &other.pencilmarks)
    }
}

impl Eq for Grid {}

impl std::hash::Hash for Grid {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        (self.rules, &self.values, &self.pencilmarks).hash(state);
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.view().fmt(f)
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grid({} {} {self})", self.shape(), self.variant())
    }
}

//! The characters that stand for a grid's digits.

use crate::grid::puzzle::value_of;

/// An alphabet. Letters are read in either case, and `0` is a blank wherever it is no digit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Symbols {
    /// `1-9`, then `A-P`.
    #[default]
    FromOne,
    /// `0-F`, for 16x16.
    FromZero,
    /// `A-P`, for 16x16.
    Letters,
}

/// What [`Symbols::values`] gives for a character that is neither a digit nor a blank.
const NO_VALUE: u8 = u8::MAX;

impl Symbols {
    /// Every alphabet.
    pub const ALL: [Symbols; 3] = [Symbols::FromOne, Symbols::FromZero, Symbols::Letters];

    /// The alphabet's name, which is the range of its digits in a 16x16 grid, such as `0-F`.
    pub const fn name(self) -> &'static str {
        match self {
            Symbols::FromOne => "1-G",
            Symbols::FromZero => "0-F",
            Symbols::Letters => "A-P",
        }
    }

    /// The alphabet with this [name](Symbols::name).
    pub fn named(name: &str) -> Option<Symbols> {
        Symbols::ALL.into_iter().find(|symbols| symbols.name() == name)
    }

    /// The characters, indexed by value. The first is `.`, for a blank.
    pub const fn alphabet(self) -> &'static [u8] {
        match self {
            Symbols::FromOne => b".123456789ABCDEFGHIJKLMNOP",
            Symbols::FromZero => b".0123456789ABCDEF",
            Symbols::Letters => b".ABCDEFGHIJKLMNOP",
        }
    }

    /// The character of one value.
    pub fn of_value(self, value: u8) -> char {
        self.alphabet()[usize::from(value)].into()
    }

    /// Returns the value that `character` stands for, or 0 for a blank. It may be too high for a
    /// small grid.
    pub fn value_of(self, character: char) -> Option<u8> {
        let value = self.values()[usize::from(u8::try_from(character).ok()?)];
        (value != NO_VALUE).then_some(value)
    }

    /// Returns a table of each byte's value. A byte that is neither a digit nor a blank has a value
    /// above every digit.
    pub fn values(self) -> &'static [u8; 256] {
        static TABLES: [[u8; 256]; 3] =
            [Symbols::FromOne.table(), Symbols::FromZero.table(), Symbols::Letters.table()];
        &TABLES[self as usize]
    }

    const fn table(self) -> [u8; 256] {
        let (mut table, mut byte) = ([NO_VALUE; 256], 0);
        while byte < 256 {
            if let Some(0) = value_of(byte as u8) {
                table[byte] = 0;
            }
            byte += 1;
        }
        let mut value = 1;
        while value < self.alphabet().len() {
            let symbol = self.alphabet()[value];
            table[symbol as usize] = value as u8;
            table[symbol.to_ascii_lowercase() as usize] = value as u8;
            value += 1;
        }
        table
    }

    /// Detects the alphabet of some 16x16 grids.
    ///
    /// `0` is a digit if there is no letter after `F`, and either the grids have another blank or
    /// none has more than 16 zeros. So `*5**6**E*F*C*0**` is in `0-F`, but a grid of rows like
    /// `0500600E0F0C0000` has `0` for a blank.
    pub fn of_grids<'a>(grids: impl IntoIterator<Item = &'a [u8]>) -> Symbols {
        let (mut most_zeros, mut has_other_blanks) = (0, false);
        let (mut has_numerals, mut last_letter) = (false, 0);
        for grid in grids {
            most_zeros = most_zeros.max(grid.iter().filter(|&&byte| byte == b'0').count());
            for byte in grid.iter().map(u8::to_ascii_uppercase) {
                match byte {
                    b'1'..=b'9' => has_numerals = true,
                    b'A'..=b'P' => last_letter = last_letter.max(byte),
                    _ => has_other_blanks |= byte != b'0',
                }
            }
        }
        match last_letter {
            b'G'.. if !has_numerals => Symbols::Letters,
            ..=b'F' if most_zeros > 0 && (has_other_blanks || most_zeros <= 16) => {
                Symbols::FromZero
            }
            _ => Symbols::FromOne,
        }
    }
}

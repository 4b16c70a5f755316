//! Writes and places the guesses of all lanes while the nodes are in plane form.

use super::bits::any;
use super::gates::{and_not_both, or_both};
use super::node::{COLUMNS, GUESS, GUESS_BOX, GUESS_COLUMN, GUESS_ROW, ROWS};
use super::plane::{Plane, array, vectorized};
use super::planes::Planes;

/// One cell in each lane, given by its box and by its row and column within the box. In each lane,
/// one plane of each array is set.
#[derive(Clone, Copy)]
pub struct ChosenCell<P> {
    pub block: [P; 9],
    pub row: [P; 3],
    pub column: [P; 3],
}

/// Writes `cell` and its candidates as the guess of each `stalled` lane. The other lanes get a
/// guess with no digits.
#[inline(always)]
pub fn write_guesses<P: Plane>(planes: &mut Planes<P>, cell: ChosenCell<P>, stalled: P) {
    let in_row = digits_of(planes, ROWS, cell.block, cell.row);
    let in_column = digits_of(planes, COLUMNS, cell.block, cell.column);
    write::<P, 9>(planes, 0, array![digit => in_row[digit] & in_column[digit] & stalled]);
    write(planes, GUESS_BOX, cell.block);
    write(planes, GUESS_ROW, cell.row);
    write(planes, GUESS_COLUMN, cell.column);
}

/// Narrows each guess to its lowest digit, and forgets the others.
#[inline(always)]
pub fn keep_lowest_digits<P: Plane>(planes: &mut Planes<P>) {
    let mut lower = planes[0][0].none();
    for digit in 0..9 {
        let guessed = planes.bit(GUESS, digit);
        (*guessed, lower) = (*guessed & !lower, lower | *guessed);
    }
}

/// Places each lane's guessed digit, by removing it from the triads of the box that do not contain
/// the guessed cell. Also clears the digit from the guess.
#[inline(never)]
pub fn place_guesses<P: Plane>(planes: &mut Planes<P>) {
    vectorized!(planes[0][0], {
        let digits: [P; 9] = read(planes, 0);
        if any(digits).count() == 0 {
            return;
        }
        write(planes, 0, [digits[0].none(); 9]);
        let blocks: [P; 9] = read(planes, GUESS_BOX);
        for (start, own) in [(ROWS, GUESS_ROW), (COLUMNS, GUESS_COLUMN)] {
            let own: [P; 3] = read(planes, own);
            for block in 0..9 {
                for line in 0..3 {
                    let misses = blocks[block] & !own[line];
                    for digit in 0..9 {
                        let triad = &mut planes[digit][start + 3 * block + line];
                        *triad = and_not_both(*triad, misses, digits[digit]);
                    }
                }
            }
        }
    })
}

/// Returns the digits of the triad that `blocks` and `lines` select in each lane. `start` is
/// [`ROWS`] or [`COLUMNS`].
#[inline(always)]
fn digits_of<P: Plane>(planes: &Planes<P>, start: usize, blocks: [P; 9], lines: [P; 3]) -> [P; 9] {
    let mut digits = [blocks[0].none(); 9];
    for block in 0..9 {
        for line in 0..3 {
            let (chosen, triad) = (blocks[block] & lines[line], start + 3 * block + line);
            digits = array![digit => or_both(digits[digit], planes[digit][triad], chosen)];
        }
    }
    digits
}

/// Reads `N` planes of the guess, starting at its bit `first`.
#[inline(always)]
fn read<P: Plane, const N: usize>(planes: &mut Planes<P>, first: usize) -> [P; N] {
    array![bit => *planes.bit(GUESS, first + bit)]
}

/// Writes `N` planes of the guess, starting at its bit `first`.
#[inline(always)]
fn write<P: Plane, const N: usize>(planes: &mut Planes<P>, first: usize, bits: [P; N]) {
    for bit in 0..N {
        *planes.bit(GUESS, first + bit) = bits[bit];
    }
}

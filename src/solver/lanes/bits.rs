//! Counting in all lanes at once.

use super::plane::{Plane, array};

/// A small number in each lane, lowest bit first.
pub type Counter<P, const BITS: usize> = [P; BITS];

/// The lanes that are set in at least one of the planes.
#[inline(always)]
pub fn any<P: Plane, const N: usize>(planes: [P; N]) -> P {
    let mut any = planes[0];
    for index in 1..N {
        any |= planes[index];
    }
    any
}

/// Takes nine planes as three rows of three, and gives the unions of the rows and of the columns.
#[inline(always)]
pub fn lines_of<P: Plane>(square: [P; 9]) -> [[P; 3]; 2] {
    [
        array![row => square[3 * row] | square[3 * row + 1] | square[3 * row + 2]],
        array![column => square[column] | square[column + 3] | square[column + 6]],
    ]
}

/// The lanes that are set in at least two of three planes.
#[inline(always)]
pub fn two_of_three<P: Plane>([a, b, c]: [P; 3]) -> P {
    (a & b) | ((a | b) & c)
}

/// The lanes that are set in at least one, and in at least two, of nine planes.
#[inline(always)]
pub fn once_and_twice<P: Plane>(planes: [P; 9]) -> (P, P) {
    let (mut once, mut twice) = (planes[0] | planes[1], planes[0] & planes[1]);
    for index in 2..9 {
        twice |= once & planes[index];
        once |= planes[index];
    }
    (once, twice)
}

/// In each lane, how many of three planes are set.
#[inline(always)]
pub fn count_three<P: Plane>([a, b, c]: [P; 3]) -> Counter<P, 2> {
    [a ^ b ^ c, (a & b) | ((a ^ b) & c)]
}

/// Adds two counters. The sum must fit in `SUM` bits.
#[inline(always)]
pub fn add<P: Plane, const A: usize, const B: usize, const SUM: usize>(
    a: Counter<P, A>,
    b: Counter<P, B>,
) -> Counter<P, SUM> {
    let none = a[0].none();
    let mut carry = none;
    array![bit => {
        let (x, y) = (*a.get(bit).unwrap_or(&none), *b.get(bit).unwrap_or(&none));
        let sum;
        [sum, carry] = count_three([x, y, carry]);
        sum
    }]
}

/// The lanes that are set in at least two, three and four of nine planes.
#[inline(always)]
pub fn two_three_and_four<P: Plane>(planes: [P; 9]) -> [P; 3] {
    let thirds: [Counter<P, 2>; 3] = array![i => count_three(array![j => planes[3 * i + j]])];
    let [_, carry] = count_three(array![i => thirds[i][0]]);
    let [twos, fours] = count_three(array![i => thirds[i][1]]);
    let odd = thirds[0][0] ^ thirds[1][0] ^ thirds[2][0];
    let (two, four) = (carry | twos | fours, (carry & twos) | fours);
    [two, four | (two & odd), four]
}

//! Bit-sliced counting and arithmetic, in all lanes at once.

use super::gates::{any_of, carry_of, gate, odd_of, or_both, two_of};
use super::plane::{Plane, array};

/// A small number in each lane, stored as one plane for each bit, lowest bit first.
pub type Counter<P, const BITS: usize> = [P; BITS];

/// The lanes that are set in at least one of the planes.
#[inline(always)]
pub fn any<P: Plane, const N: usize>(planes: [P; N]) -> P {
    const { assert!(N % 2 == 1) };
    let mut any = planes[0];
    for pair in 0..N / 2 {
        any = any_of(any, planes[2 * pair + 1], planes[2 * pair + 2]);
    }
    any
}

/// The lanes in which, for some `i`, both `a[i]` and `b[i]` are set.
#[inline(always)]
pub fn any_both<P: Plane>(a: [P; 9], b: [P; 9]) -> P {
    let mut any = a[0] & b[0];
    for index in 1..9 {
        any = or_both(any, a[index], b[index]);
    }
    any
}

/// Treats nine planes as a 3x3 square, and returns the union of each row and of each column.
#[inline(always)]
pub fn lines_of<P: Plane>(square: [P; 9]) -> [[P; 3]; 2] {
    [
        array![row => any_of(square[3 * row], square[3 * row + 1], square[3 * row + 2])],
        array![column => any_of(square[column], square[column + 3], square[column + 6])],
    ]
}

/// The lanes that are set in at most one of nine planes, given their [`lines_of`].
#[inline(always)]
pub fn at_most_one<P: Plane>([[a, b, c], [d, e, f]]: [[P; 3]; 2]) -> P {
    !(two_of(a, b, c) | two_of(d, e, f))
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
    [odd_of(a, b, c), carry_of(a, b, c)]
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
        let sum;
        [sum, carry] = match (a.get(bit), b.get(bit)) {
            (Some(&a), Some(&b)) if bit == 0 => [a ^ b, a & b],
            (Some(&a), Some(&b)) => count_three([a, b, carry]),
            (Some(&only), None) | (None, Some(&only)) => [only ^ carry, only & carry],
            (None, None) => [carry, none],
        };
        sum
    }]
}

/// The lanes in which `left` is the greater number.
#[inline(always)]
pub fn is_greater<P: Plane, const BITS: usize>(
    left: Counter<P, BITS>,
    right: Counter<P, BITS>,
) -> P {
    let mut greater = left[0] & !right[0];
    for bit in 1..BITS {
        let (left, right) = (left[bit], right[bit]);
        // Where the two bits differ, they overrule all lower ones.
        greater = gate!(greater, left, right => greater ^ ((left ^ right) & (left ^ greater)));
    }
    greater
}

/// The lanes that are set in at least one, two, three and four of nine planes.
#[inline(always)]
pub fn up_to_four<P: Plane>(planes: [P; 9]) -> [P; 4] {
    let ([odd, two], four) = count_nine(planes);
    [two | odd, two, or_both(four, two, odd), four]
}

/// Counts how many of nine planes are set in each lane. Returns the count, which is exact up to
/// three, and the lanes that have four or more. In those lanes the counter's high bit is set, and
/// its low bit says whether the count is odd.
#[inline(always)]
pub fn count_nine<P: Plane>(planes: [P; 9]) -> (Counter<P, 2>, P) {
    let thirds: [Counter<P, 2>; 3] = array![i => count_three(array![j => planes[3 * i + j]])];
    let [odd, carry] = count_three(array![i => thirds[i][0]]);
    let [a, b, c] = array![i => thirds[i][1]];
    let twos = any_of(a, b, c);
    ([odd, twos | carry], or_both(two_of(a, b, c), twos, carry))
}

//! Gates: bitwise functions of three planes. With AVX-512 each is a single ternary-logic
//! instruction. On other CPUs its formula is evaluated as written.
//!
//! Gates are spelled out because the compiler, given plain formulas, finds only some of these
//! instructions, and regroups other formulas.

use super::plane::Plane;

/// `gate!(a, b, c => formula)` evaluates a formula of the three planes `a`, `b` and `c` as a gate.
macro_rules! gate {
    ($a:ident, $b:ident, $c:ident => $formula:expr) => {{
        /// The formula's truth table, computed for all eight combinations of inputs at once.
        const TABLE: i32 = {
            let ($a, $b, $c) = (0b1111_0000, 0b1100_1100, 0b1010_1010);
            $formula & 0xff
        };
        $a.by_table::<TABLE>($b, $c).unwrap_or($formula)
    }};
}
pub(super) use gate;

/// Defines a function for each named gate.
macro_rules! gates {
    ($($(#[$doc:meta])* $name:ident($a:ident, $b:ident, $c:ident) = $formula:expr;)*) => {$(
        $(#[$doc])*
        #[inline(always)]
        pub fn $name<P: Plane>($a: P, $b: P, $c: P) -> P {
            gate!($a, $b, $c => $formula)
        }
    )*};
}

gates! {
    any_of(a, b, c) = a | b | c;
    two_of(a, b, c) = (a & b) | ((a | b) & c);
    /// The same function as [`two_of`], in a form that shares `a ^ b` with [`odd_of`].
    carry_of(a, b, c) = (a & b) | ((a ^ b) & c);
    odd_of(a, b, c) = a ^ b ^ c;
    or_both(a, b, c) = a | (b & c);
    or_differing(a, b, c) = a | (b ^ c);
    and_neither(a, b, c) = a & !(b | c);
    and_not_both(a, b, c) = a & !(b & c);
    /// Keeps `a` except in the lanes where `b` is set and `c` is not.
    and_implies(a, b, c) = a & !(b & !c);
    /// Takes `set` in the lanes where `mask` is set, and `clear` in the others.
    select(mask, set, clear) = clear ^ (mask & (set ^ clear));
}

//! Functions of three planes. Each is one instruction with AVX-512, and its formula elsewhere.
//!
//! The compiler finds some of them in plain formulas, but misses many, and regroups others.

use super::plane::Plane;

/// `gate!(a, b, c => formula)`: the formula, in three planes that have these names.
macro_rules! gate {
    ($a:ident, $b:ident, $c:ident => $formula:expr) => {{
        /// The formula on all eight inputs at once.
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
    /// As [`two_of`], in a form that shares a step with [`odd_of`].
    carry_of(a, b, c) = (a & b) | ((a ^ b) & c);
    odd_of(a, b, c) = a ^ b ^ c;
    or_both(a, b, c) = a | (b & c);
    or_differing(a, b, c) = a | (b ^ c);
    and_neither(a, b, c) = a & !(b | c);
    and_not_both(a, b, c) = a & !(b & c);
    /// `a`, but where `b` is set only if `c` is too.
    and_implies(a, b, c) = a & !(b & !c);
    /// `set` where `mask` is set, and `clear` elsewhere.
    select(mask, set, clear) = clear ^ (mask & (set ^ clear));
}

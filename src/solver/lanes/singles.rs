//! Propagation by naked and hidden singles alone, with a hypothesis in each lane.
//!
//! Trial-and-error depth is defined in terms of singles, so it cannot use the engine's usual sweep,
//! which deduces more.

use super::bits::once_and_twice;
use super::plane::{Plane, array, vectorized};
use crate::grid::Unit;

/// Each cell's candidates, a bit for each digit.
pub type Masks = [u16; 81];

/// A cell and a digit, both by index.
pub type Hypothesis = (usize, usize);

const UNITS: [[u8; 9]; 27] = {
    let mut units = [[0; 9]; 27];
    let mut at = 0;
    while at < 27 * 9 {
        let (number, place) = ((at / 27) as u8, at % 9);
        let unit = [Unit::Box(number), Unit::Row(number), Unit::Column(number)][at / 9 % 3];
        units[at / 9][place] = unit.cell(place).index() as u8;
        at += 1;
    }
    units
};

/// Tries many hypotheses at once. Lane 0 holds the candidates unchanged, and each other lane holds
/// them with one hypothesis assumed.
pub struct Trials<P> {
    planes: Box<[[P; 9]; 81]>,
    /// The lanes that have met a contradiction.
    pub dead: P,
}

impl<P: Plane> Trials<P> {
    pub const MOST_HYPOTHESES: usize = P::LANES - 1;

    pub fn new(none: P) -> Trials<P> {
        Trials { planes: Box::new([[none; 9]; 81]), dead: none }
    }

    /// Copies `masks` into every lane, and assumes hypothesis `n` in lane `n + 1`.
    pub fn load(&mut self, masks: &Masks, hypotheses: &[Hypothesis]) {
        vectorized!(self.dead, {
            self.dead = self.dead.none();
            let planes = [self.dead, !self.dead];
            for cell in 0..81 {
                self.planes[cell] = array![digit => planes[usize::from(masks[cell] >> digit & 1)]];
            }
            for (lane, &(cell, kept)) in (1..).zip(hypotheses) {
                let only = self.dead.lanes_below(lane + 1) & !self.dead.lanes_below(lane);
                let digits = &mut self.planes[cell];
                let own = digits[kept];
                *digits = array![digit => digits[digit] & !only];
                digits[kept] = own;
            }
        })
    }

    /// Visits every unit once. Returns whether a lane that is still alive lost a candidate.
    pub fn sweep(&mut self) -> bool {
        vectorized!(self.dead, {
            let mut changed = self.dead.none();
            for unit in &UNITS {
                changed |= self.place_singles(unit);
            }
            (changed & !self.dead).count() > 0
        })
    }

    /// Returns the candidates that remain in lane 0, which has no hypothesis.
    pub fn base(&self) -> Masks {
        vectorized!(
            self.dead,
            array![cell => (0..9).fold(0, |mask, digit| {
                mask | u16::from(self.planes[cell][digit].contains(0)) << digit
            })]
        )
    }

    /// Applies hidden and naked singles in one unit. Returns the lanes that lost a candidate.
    #[inline(always)]
    fn place_singles(&mut self, unit: &[u8; 9]) -> P {
        let cell: [usize; 9] = array![place => usize::from(unit[place]).min(80)];
        let none = self.dead.none();
        let (mut many_places, mut many_digits, mut changed) = ([none; 9], [none; 9], none);
        for digit in 0..9 {
            let (once, twice) = once_and_twice(array![place => self.planes[cell[place]][digit]]);
            many_places[digit] = twice;
            self.dead |= !once;
        }
        for place in 0..9 {
            let digits = &mut self.planes[cell[place]];
            let (once, twice) = once_and_twice(*digits);
            let (taken, taken_twice) =
                once_and_twice(array![digit => digits[digit] & !many_places[digit]]);
            *digits = array![digit => digits[digit] & !(many_places[digit] & taken)];
            many_digits[place] = twice & !taken;
            changed |= twice & taken;
            self.dead |= !once | taken_twice;
        }
        for digit in 0..9 {
            let alone = array![place => self.planes[cell[place]][digit] & !many_digits[place]];
            let (placed, placed_twice) = once_and_twice(alone);
            for place in 0..9 {
                self.planes[cell[place]][digit] &= !(many_digits[place] & placed);
            }
            changed |= placed & many_places[digit];
            self.dead |= placed_twice;
        }
        changed
    }
}

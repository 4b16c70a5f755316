//! The bivalue universal grave.
//!
//! If every blank cell had two candidates, and every digit two places in each unit that lacks it,
//! then a solution would give a second one by taking the other candidate everywhere. So where the
//! grid is like that but for some *surplus* candidates, one of those is true.

use crate::grid::{Cell, Digit, Unit};
use crate::solver::logic::advance::{Advance, Escape, Grounds};
use crate::solver::logic::area::Area;
use crate::solver::logic::cells::Cells;
use crate::solver::logic::deduction::Effect;
use crate::solver::logic::masks::at_most;
use crate::solver::logic::pencil::Pencil;
use crate::solver::logic::rating::Rating;
use crate::solver::logic::set::Set;
use crate::solver::logic::technique::Technique;

/// Finds the deduction that avoids a grave, if the grid is one but for its surplus candidates.
pub fn grave(pencil: &Pencil) -> Option<Advance> {
    let surplus = surplus(pencil)?;
    let cells: Area = surplus.iter().map(|&(cell, _)| cell).collect();
    let digits = surplus.iter().fold(Set::EMPTY, |all, &(_, digits)| all | digits);
    let (escape, tenths, effects) = match surplus[..] {
        [] => return None,
        [(cell, _)] => {
            (Escape::OneCell, 0, vec![Effect::remove(cells, pencil.digits(cell) - digits)])
        }
        _ => one_digit(pencil, cells, digits)
            .or_else(|| locked_digit(pencil, &surplus, cells, digits))
            .or_else(|| naked_set(pencil, cells, digits))?,
    };
    let rating = Rating::from_tenths(Technique::Bug.rating().tenths() + tenths);
    Some(Advance {
        technique: Technique::Bug,
        rating,
        grounds: Grounds::Grave { surplus, escape },
        effects,
    })
}

/// The surplus candidates, by cell, if the grid is a grave without them.
fn surplus(pencil: &Pencil) -> Option<Vec<(Cell, Set<Digit>)>> {
    let crowded = pencil.blanks - pencil.bivalue;
    let odd_units = |homes: Cells| -> Set<Unit> {
        homes
            .masks()
            .slots_where(|places| (places != 0) & (at_most(1, places) | !at_most(2, places)))
    };
    let mut spare = [Area::NONE; 9];
    for (digit, spare) in Digit::all().zip(&mut spare) {
        let homes = *pencil.state.homes(digit);
        for unit in odd_units(homes).iter() {
            let suspects = pencil.homes(digit) & Area::unit(unit) & crowded;
            *spare = if suspects.has_several() { *spare } else { *spare | suspects };
        }
        if !odd_units(homes - Cells::from(*spare)).is_empty() {
            return None;
        }
    }
    let surplus_of = |cell| {
        let digits = Set::of_those(|digit: Digit| spare[digit.index()].contains(cell));
        ((pencil.digits(cell) - digits).len() == 2).then_some((cell, digits))
    };
    crowded.iter().map(surplus_of).collect()
}

/// How the grave is avoided, the tenths that this adds to the rating, and the effects.
type Found = Option<(Escape, u8, Vec<Effect>)>;

/// Type 2: the surplus is all one digit, so no cell that sees all of `cells` can hold that digit.
fn one_digit(pencil: &Pencil, cells: Area, digits: Set<Digit>) -> Found {
    let victims = cells.common_peers() & pencil.homes(digits.only()?);
    (!victims.is_empty()).then(|| (Escape::OneDigit, 1, vec![Effect::remove(victims, digits)]))
}

/// Type 4: the surplus is in two cells of a unit that share one other digit. One of them holds that
/// digit and the other a surplus digit, so their remaining candidates are false.
fn locked_digit(
    pencil: &Pencil,
    surplus: &[(Cell, Set<Digit>)],
    cells: Area,
    digits: Set<Digit>,
) -> Found {
    let &[(a, _), (b, _)] = surplus else { return None };
    let unit = cells.shared_units().next()?;
    let digit = ((pencil.digits(a) & pencil.digits(b)) - digits).only()?;
    let loss =
        |&(cell, own)| Effect::remove(Area::of(cell), pencil.digits(cell) - own - Set::of(digit));
    Some((Escape::Locked { unit, digit }, 1, surplus.iter().map(loss).collect()))
}

/// Type 3: the cells with a surplus lie in one unit, where they act as one cell of a naked set.
fn naked_set(pencil: &Pencil, guards: Area, extras: Set<Digit>) -> Found {
    guards.shared_units().filter(|_| extras.len() > 1).find_map(|unit| {
        let others = (Area::unit(unit) & pencil.blanks) - guards;
        let (cells, digits) = (2..=6).find_map(|size| pencil.naked_set(extras, others, size))?;
        let effects = vec![Effect::remove(others - cells, digits)];
        Some((Escape::NakedSet { unit, cells, digits }, digits.len() as u8, effects))
    })
}

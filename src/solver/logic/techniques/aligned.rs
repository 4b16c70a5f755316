//! Aligned exclusion: try every way to fill two or three *base* cells.
//!
//! A way is impossible if it repeats a digit in a unit, or takes all candidates of an *excluder*,
//! a cell that sees every base cell. A candidate that is in no possible way is false.

use crate::grid::{Cell, Digit};
use crate::solver::logic::Technique;
use crate::solver::logic::deduction::{Advance, Effect, Grounds};
use crate::solver::logic::pencil::{Area, Pencil};
use crate::solver::logic::set::Set;

/// The first pair with an effect, by its later cell and then its earlier one.
pub fn aligned_pair(pencil: &Pencil) -> Option<Advance> {
    let mut pairs = Vec::new();
    for digit in Digit::all() {
        // With `digit` in one cell, each excluder that has it keeps one digit from the other cell.
        let excluders = pencil.bivalue & pencil.homes(digit);
        for cell in (excluders.seen_twice() & pencil.homes(digit)).iter() {
            let mut barred = [Area::NONE; 9];
            barred[digit.index()] = Area::peers(cell);
            for excluder in (excluders & Area::peers(cell)).iter() {
                for other in (pencil.digits(excluder) - Set::of(digit)).iter() {
                    barred[other.index()] = barred[other.index()] | Area::peers(excluder);
                }
            }
            let open = |it: Digit| pencil.homes(it) - barred[it.index()];
            let emptied = Digit::all().fold(pencil.blanks, |rest, it| rest - open(it));
            pairs.extend(emptied.iter().map(|other| [cell.max(other), cell.min(other)]));
        }
    }
    pairs.sort_unstable();
    let exclude = |base: [Cell; 2]| exclude(pencil, Area::from_iter(base), pencil.bivalue);
    pairs.into_iter().find_map(exclude)
}

/// The first triple with an effect, in the order of [`turn`].
pub fn aligned_triple(pencil: &Pencil) -> Option<Advance> {
    let small = pencil.bivalue | pencil.trivalue;
    let mut first = None;
    for a in pencil.blanks.iter() {
        let of_a = small & Area::peers(a);
        for b in (of_a.seen_twice() & pencil.blanks & Area::after(a)).iter() {
            let of_both = of_a & Area::peers(b);
            for c in (of_both.seen_twice() & pencil.blanks & Area::after(b)).iter() {
                if has_effect(pencil, [a, b, c], of_both & Area::peers(c))
                    && let Some(turn) = turn(small, [a, b, c])
                {
                    first = Some(first.map_or(turn, |first: Turn| first.min(turn)));
                }
            }
        }
    }
    let (later, earlier, _, third) = first?;
    exclude(pencil, Area::from_iter([earlier, later, third]), small)
}

type Turn = (Cell, Cell, bool, Cell);

/// When Sudoku Explainer comes to a triple, if it does. It goes through pairs, and adds to each a
/// third cell that is small and sees one of the two.
fn turn(small: Area, [a, b, c]: [Cell; 3]) -> Option<Turn> {
    let turns =
        [(b, a, c), (c, a, b), (c, b, a)].into_iter().filter_map(|(later, earlier, third)| {
            let sees = |cell| (small & Area::peers(cell)).contains(third);
            (sees(earlier) || sees(later)).then_some((later, earlier, !sees(earlier), third))
        });
    turns.min()
}

#[inline(always)]
fn has_effect(pencil: &Pencil, base: [Cell; 3], excluders: Area) -> bool {
    // Within one unit, all that this can find is a naked or hidden set, and those are gone.
    if (Area::from_iter(base) | excluders).shared_units().next().is_some() {
        return false;
    }
    let digits = base.map(|cell| pencil.digits(cell));
    let foreign = Set::from_bits(0o777) - digits[0] - digits[1] - digits[2];
    let excluders = excluders - pencil.homes_of(foreign);
    !excluders.is_empty() && survivors(pencil, &base, excluders) != digits
}

/// For each base cell, the candidates that are in some possible way.
fn survivors(pencil: &Pencil, base: &[Cell], excluders: Area) -> [Set<Digit>; 3] {
    let [a, b, last] = [base[0], base[base.len() - 2], base[base.len() - 1]];
    let barred = |by: Cell, digit, cell| {
        if Area::peers(by).contains(cell) { Set::of(digit) } else { Set::EMPTY }
    };
    let mut survivors = [Set::EMPTY; 3];
    for x in pencil.digits(a).iter() {
        // A pair is the triple that repeats its first cell.
        let ys = if a == b { Set::of(x) } else { pencil.digits(b) - barred(a, x, b) };
        for y in ys.iter() {
            let mut zs = pencil.digits(last) - barred(a, x, last) - barred(b, y, last);
            for excluder in excluders.iter() {
                match pencil.digits(excluder) - Set::of(x) - Set::of(y) {
                    left if left.is_empty() => zs = Set::EMPTY,
                    left if left.only().is_some() => zs = zs - left,
                    _ => {}
                }
            }
            if !zs.is_empty() {
                survivors =
                    [survivors[0] | Set::of(x), survivors[1] | Set::of(y), survivors[2] | zs];
            }
        }
    }
    survivors
}

fn exclude(pencil: &Pencil, base: Area, small: Area) -> Option<Advance> {
    let (cells, excluders) = (Vec::from_iter(base.iter()), base.common_peers() & small);
    let survivors = survivors(pencil, &cells, excluders);
    let losses = cells.iter().zip(&survivors[3 - cells.len()..]).filter_map(|(&cell, &kept)| {
        let lost = pencil.digits(cell) - kept;
        (!lost.is_empty()).then(|| Effect::remove(Area::of(cell), lost))
    });
    let effects = Vec::from_iter(losses);
    let technique =
        if cells.len() == 2 { Technique::AlignedPair } else { Technique::AlignedTriple };
    let is_useful = excluders.has_several() && !effects.is_empty();
    let excluders = excluders - pencil.homes_of(Set::from_bits(0o777) - pencil.digits_in(base));
    let grounds = Grounds::Aligned { base, excluders };
    is_useful.then(|| Advance { technique, rating: technique.rating(), grounds, effects })
}

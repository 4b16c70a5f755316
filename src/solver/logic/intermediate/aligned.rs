//! Aligned exclusion: try every way to fill two or three *base* cells.
//!
//! A way is impossible if it repeats a digit in a unit, or takes all candidates of an *excluder*,
//! a cell that sees every base cell. A candidate that is in no possible way is false.

use crate::grid::{Cell, Digit};
use crate::solver::logic::advance::{Advance, Grounds};
use crate::solver::logic::area::Area;
use crate::solver::logic::deduction::Effect;
use crate::solver::logic::pencil::Pencil;
use crate::solver::logic::set::Set;
use crate::solver::logic::technique::Technique;

/// Finds the first pair that removes a candidate. Pairs are ordered by their later cell, and then
/// by their earlier one.
pub fn aligned_pair(pencil: &Pencil) -> Option<Advance> {
    let mut pairs = Vec::new();
    for digit in Digit::all() {
        // If `cell` holds `digit`, each excluder that has `digit` must take its other candidate,
        // and so bars that from its peers. A cell that loses all candidates forms a pair with
        // `cell`.
        let excluders = pencil.bivalue & pencil.homes(digit);
        for cell in (excluders.seen_twice() & pencil.homes(digit)).iter() {
            let mut barred = [Area::NONE; 9];
            barred[digit.index()] = Area::peers(cell);
            for excluder in (excluders & Area::peers(cell)).iter() {
                for other in (pencil.digits(excluder) - Set::of(digit)).iter() {
                    barred[other.index()] = barred[other.index()] | Area::peers(excluder);
                }
            }
            let open = |other: Digit| pencil.homes(other) - barred[other.index()];
            let emptied = Digit::all().fold(pencil.blanks, |rest, other| rest - open(other));
            pairs.extend(emptied.iter().map(|other| [cell.max(other), cell.min(other)]));
        }
    }
    pairs.sort_unstable();
    let exclude = |base: [Cell; 2]| exclude(pencil, Area::from_iter(base), pencil.bivalue);
    pairs.into_iter().find_map(exclude)
}

/// Finds the first triple that removes a candidate, in the order of [`scan_position`].
pub fn aligned_triple(pencil: &Pencil) -> Option<Advance> {
    let small = pencil.bivalue | pencil.trivalue;
    let (mut first, mut confined) = (None, [small; 512]);
    // `confined` holds, for each set of digits, the small cells that have none of them. Only those
    // can be emptied by a base that lacks these digits.
    for lacking in 1..512usize {
        let homes = pencil.homes(Digit::at(lacking.trailing_zeros() as usize));
        confined[lacking] = confined[lacking & (lacking - 1)] - homes;
    }
    for a in pencil.blanks.iter() {
        let of_a = small & Area::peers(a);
        for b in (of_a.seen_twice() & pencil.blanks & Area::after(a)).iter() {
            let of_both = of_a & Area::peers(b);
            for c in (of_both.seen_twice() & pencil.blanks & Area::after(b)).iter() {
                let digits = pencil.digits(a) | pencil.digits(b) | pencil.digits(c);
                let excluders = of_both & Area::peers(c) & confined[!digits.bits() as usize % 512];
                if has_effect(pencil, [a, b, c], excluders)
                    && let Some(position) = scan_position(small, [a, b, c])
                {
                    first = Some(first.map_or(position, |first: ScanPosition| first.min(position)));
                }
            }
        }
    }
    let (later, earlier, _, third) = first?;
    exclude(pencil, Area::from_iter([earlier, later, third]), small)
}

/// The sort key of a triple: the later and the earlier cell of its pair, whether the third cell
/// sees only the later one, and the third cell.
type ScanPosition = (Cell, Cell, bool, Cell);

/// Returns the position of a triple in Sudoku Explainer's scan, or `None` if the scan misses it.
/// The scan goes through pairs, and adds to each a third cell that sees one of the two and is in
/// `small`, the cells with two or three candidates.
fn scan_position(small: Area, [a, b, c]: [Cell; 3]) -> Option<ScanPosition> {
    let positions =
        [(b, a, c), (c, a, b), (c, b, a)].into_iter().filter_map(|(later, earlier, third)| {
            let sees = |cell| (small & Area::peers(cell)).contains(third);
            (sees(earlier) || sees(later)).then_some((later, earlier, !sees(earlier), third))
        });
    positions.min()
}

/// Whether the excluders rule out a candidate of one of the base cells.
#[inline(always)]
fn has_effect(pencil: &Pencil, base: [Cell; 3], excluders: Area) -> bool {
    // With one excluder, or within one unit, this can find only a naked or a hidden set.
    excluders.has_several()
        && (Area::from_iter(base) | excluders).shared_units().next().is_none()
        && survivors(pencil, &base, excluders) != base.map(|cell| pencil.digits(cell))
}

/// A set of ways to fill two cells. Bit `9 * y + z` stands for the digit y in the first cell and z
/// in the second.
type Ways = u128;

/// The ways that have the lowest digit in the second cell.
const FIRST_COLUMN: Ways = 0o001_001_001_001_001_001_001_001_001;
const SAME_DIGIT: Ways = 0o400_200_100_040_020_010_004_002_001;

/// For each set of digits, the ways that have one of them in the first cell, and the ways that use
/// up all of them.
static WAYS: [(Ways, Ways); 512] = {
    let (mut table, mut digits) = ([(0, Ways::MAX); 512], 1usize);
    while digits < 512 {
        let lowest = digits.trailing_zeros();
        let (first, second) = (0o777 << (9 * lowest), FIRST_COLUMN << lowest);
        let rest = table[digits & (digits - 1)];
        table[digits] = (rest.0 | first, rest.1 & (first | second));
        digits += 1;
    }
    table
};

/// Returns, for each base cell, the candidates that are in some possible way. A pair is treated as
/// a triple that repeats its first cell.
fn survivors(pencil: &Pencil, base: &[Cell], excluders: Area) -> [Set<Digit>; 3] {
    let [a, b, c] = [base[0], base[base.len() - 2], base[base.len() - 1]];
    let sees = |cell, other| Area::peers(cell).contains(other);
    let (mut of_a, mut all) = (Set::EMPTY, 0);
    for x in pencil.digits(a).iter().map(Set::of) {
        let left = |cell| pencil.digits(cell) - if sees(a, cell) { x } else { Set::EMPTY };
        let (ys, zs) = (if a == b { x } else { left(b) }, left(c));
        let mut ways = WAYS[ys.bits() as usize].0 & (FIRST_COLUMN * Ways::from(zs.bits()));
        ways &= if sees(b, c) { !SAME_DIGIT } else { Ways::MAX };
        for excluder in excluders.iter() {
            ways &= !WAYS[(pencil.digits(excluder) - x).bits() as usize].1;
        }
        (of_a, all) = (if ways == 0 { of_a } else { of_a | x }, all | ways);
    }
    let with = |y: Digit| Set::from_bits((all >> (9 * y.index())) as u32 & 0o777);
    let of_c = (0..9).fold(Set::EMPTY, |of_c, y| of_c | with(Digit::at(y)));
    [of_a, Set::of_those(|y| !with(y).is_empty()), of_c]
}

/// Returns the deduction for this base, if there is one. Its excluders are taken from `small`.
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

//! Decides the size of an input's grids, by a vote of the records in its head.

use super::cells::{Reading, is_open};
use super::damage::Damage;
use super::decode::{Role, Value, decode, grids_in_text};
use super::find::SAMPLE;
use super::options::{GridOptions, ReadOptions};
use crate::grid::{Grid, Notation, Rules, Shape, Symbols, Variant};

/// A size below 9x9 gets votes only if this many grids are readable in it, or one is free of
/// clashes. The start of a 9x9 puzzle may have just the digits of a smaller grid, but seldom obeys
/// its rules.
const ENOUGH_GRIDS: usize = 4;

/// Returns the notation in which most of a head's records are readable, or `None` if no record is
/// readable in any. `grids_in` reads the head in one notation. 9x9 wins a tie, and a shape that the
/// user has named is always used.
pub fn vote(
    options: &ReadOptions,
    grids_in: impl Fn(Notation) -> Vec<Reading>,
) -> Option<Notation> {
    if options.notation.is_some() || options.answers {
        return Some(options.notation.unwrap_or_default());
    }
    // Vote under the classic rules. The user's variant may not exist in some size, which is an
    // error only if that size wins.
    let plain = GridOptions { variant: Variant::Classic, ..options.grids };
    let read = |notation: Notation| match notation.side() == 16 && plain.symbols.is_none() {
        true => in_likeliest_symbols(notation, &grids_in),
        false => (notation, grids_in(notation)),
    };
    let (first, grids) = read(plain.notation(plain.shape.unwrap_or(Shape::CLASSIC)));
    let winner = if first.side() != 9 || is_clearly_9x9(&grids) {
        first
    } else {
        let others =
            Shape::usual().filter(|&shape| plain.shape.is_none() && shape != Shape::CLASSIC);
        let pencilmarks = Notation { has_pencilmarks: true, ..first };
        let (mut votes, mut best) = (count_votes(first, &grids), first);
        for (rival, grids) in
            others.map(|shape| plain.notation(shape)).chain([pencilmarks]).map(read)
        {
            let rival_votes = count_votes(rival, &grids);
            // If this is the first notation with votes, and a full sample is valid in it, no other
            // can do better.
            let is_unanimous =
                votes == (0, 0) && grids.len() >= SAMPLE && rival_votes.0 >= grids.len();
            if rival_votes > votes {
                (votes, best) = (rival_votes, rival);
            }
            if is_unanimous && grids.iter().all(Result::is_ok) {
                break;
            }
        }
        Some(best).filter(|_| votes > (0, 0))?
    };
    Some(Notation { rules: Rules { variant: options.grids.variant, ..winner.rules }, ..winner })
}

/// Runs [`vote`] on the grids in `values`. If there is no winner, the size is 9x9.
pub fn vote_on_values(options: &ReadOptions, values: &[Value]) -> Notation {
    vote(options, |notation| grids_in_values(values, notation))
        .unwrap_or(options.grids.notation(Shape::CLASSIC))
}

/// Returns every grid in `values`, readable or damaged.
pub fn grids_in_values(values: &[Value], notation: Notation) -> Vec<Reading> {
    let grids = values.iter().flat_map(|value| match value {
        Value::Text(text) => grids_in_text(text, notation),
        _ => vec![decode(value, notation, Role::Puzzle)],
    });
    grids.collect()
}

/// Whether these 9x9 grids leave no doubt, so that no other size need be tried.
fn is_clearly_9x9(grids: &[Reading]) -> bool {
    let damaged = grids
        .iter()
        .filter(|grid| grid.as_ref().is_err_and(|damage| damage.is_of_a_grid()))
        .count();
    let open = grids.iter().filter(|grid| is_open(grid)).count();
    (damaged == 0 || open > damaged)
        && grids.iter().flatten().any(|grid| grid.view().may_be_valid())
}

/// Returns the votes for `notation`: first for the grids that are free of clashes, then for all
/// readable ones. Clashes matter because sixteen 4x4 puzzles look like one 16x16 board, but read
/// that way their clues clash.
fn count_votes(notation: Notation, grids: &[Reading]) -> (usize, usize) {
    let damaged = |test: fn(Damage) -> bool| {
        grids.iter().filter(|grid| grid.as_ref().is_err_and(|damage| test(*damage))).count()
    };
    let readable = grids.iter().flatten().count();
    let valid = grids.iter().flatten().filter(|grid| grid.view().may_be_valid()).count();
    let with_a_bad_cell = damaged(Damage::is_of_a_cell);
    if notation == Notation::CLASSIC {
        // A slightly damaged 9x9 grid still votes for 9x9, so that a truncated one is not solved as
        // a smaller grid.
        let near =
            |damage: Damage| damage.length().is_some_and(|(cells, _)| cells.abs_diff(81) <= 11);
        let slips = (with_a_bad_cell + damaged(near)).min(SAMPLE / 2);
        return (valid + slips, readable + slips);
    }
    let is_sure = valid > 0 || readable >= ENOUGH_GRIDS || notation.side() >= 9;
    // A large grid gets more votes, since its pieces may pass for several damaged 9x9 grids.
    let weight = notation.cells().div_ceil(81);
    if is_sure && readable >= with_a_bad_cell {
        (weight * valid, weight * readable)
    } else {
        (0, 0)
    }
}

/// Chooses the symbols of 16x16 grids, and returns that notation with the grids read in it.
///
/// `0` is taken for a digit if most grids are then readable, and either have other blanks or have
/// at most 16 zeros. So `*5**6**E*F*C*0**` is in `0-F`, but `0500600E0F0C0000` has `0` for a blank.
fn in_likeliest_symbols(
    notation: Notation,
    grids_in: impl Fn(Notation) -> Vec<Reading>,
) -> (Notation, Vec<Reading>) {
    let [from_one, from_zero, letters] = Symbols::ALL.map(|symbols| {
        let notation = Notation { symbols, ..notation };
        (notation, grids_in(notation))
    });
    let count = |grids: &[Reading], test: fn(&Grid) -> bool| {
        grids.iter().flatten().filter(|grid| test(grid)).count()
    };
    let has_zero_as_digit = |grid: &Grid| {
        let zeros = grid.values().iter().filter(|&&value| value == 1).count();
        zeros > 0 && (zeros <= 16 || !grid.view().is_full())
    };
    let readable = count(&from_one.1, |_| true);
    // Arrays of numbers have no symbols, and so read alike in all.
    let is_unlike = |grids: &[Reading]| !grids.iter().flatten().eq(from_one.1.iter().flatten());
    if count(&letters.1, |_| true) > readable {
        letters
    } else if 2 * count(&from_zero.1, has_zero_as_digit) > readable && is_unlike(&from_zero.1) {
        from_zero
    } else {
        from_one
    }
}

//! The patterns that a trial uses when no single is left, and what each of them depends on.

use super::bits::Bits;
use super::choice::Choice;
use super::graph::{Graph, Marks};
use crate::grid::Unit;
use crate::solver::logic::candidates::Candidates;
use crate::solver::logic::cells::Cells;
use crate::solver::logic::deduction::{Effect, Pattern};
use crate::solver::logic::masks::{FULL, Masks};
use crate::solver::logic::set::Member;
use crate::solver::logic::technique::Technique;

/// Returns every pattern of the first kind that `marks` has, each with the candidates that it
/// removes. The kinds are locked candidates, hidden pairs, naked pairs and X-wings, in that order.
pub fn patterns<const W: usize>(
    graph: &Graph<W>,
    marks: &Marks<W>,
) -> Vec<(Technique, Pattern, Bits<W>)> {
    use Technique::*;
    let homes = std::array::from_fn(|digit| Cells::from(Masks(marks.places.as_chunks().0[digit])));
    let (state, mut found) = (Candidates::of_homes(homes), Vec::new());
    for techniques in [&[Pointing, Claiming][..], &[HiddenPair], &[NakedPair], &[XWing]] {
        for &technique in techniques {
            technique.search(&state, |deduction| {
                let Effect::Remove(cells, digits) = deduction.effect else { return };
                let cells_of = |digit| (cells & *state.homes(digit)).iter();
                let ids =
                    digits.iter().flat_map(|digit| cells_of(digit).map(move |cell| (cell, digit)));
                let victims = ids.map(|(cell, digit)| graph.id(cell, digit)).collect();
                found.push((technique, deduction.pattern, victims));
            });
        }
        if !found.is_empty() {
            break;
        }
    }
    found.sort_by_key(|&(technique, pattern, _)| (technique, scan_order(pattern)));
    found
}

/// Returns a key that sorts patterns as Sudoku Explainer finds them. It scans boxes, then columns,
/// then rows.
fn scan_order(pattern: Pattern) -> [usize; 4] {
    let turn = |unit: Unit| 2 - unit.number() / 9;
    match pattern {
        Pattern::Locked { digit, base, cover } => {
            [turn(base) + turn(cover), base.number(), cover.number(), digit.index()]
        }
        Pattern::Hidden { unit, digits } => [turn(unit), unit.number(), digits.bits() as usize, 0],
        Pattern::Naked { unit, places, .. } => {
            [turn(unit), unit.number(), places.bits() as usize, 0]
        }
        Pattern::Fish { digit, bases, .. } => {
            [usize::from(bases.bits() < 1 << 9), bases.bits() as usize, digit.index(), 0]
        }
        _ => [0; 4],
    }
}

/// Visits the choices that a pattern depends on, each with the places that the choice must have
/// lost for the pattern to hold.
pub fn for_each_premise(pattern: Pattern, marks: &[u16], mut visit: impl FnMut(Choice, u16)) {
    let mut outside = |choice, kept: u32| visit(choice, FULL & !(kept as u16));
    match pattern {
        Pattern::Locked { digit, base, cover } => {
            outside(Choice::of_unit(base, digit), Cells::unit(cover).places(base).bits());
        }
        Pattern::Hidden { unit, digits } => {
            let choices = digits.iter().map(|digit| Choice::of_unit(unit, digit));
            let kept = choices.clone().fold(0, |kept, choice| kept | marks[choice.index()]);
            choices.for_each(|choice| outside(choice, kept.into()));
        }
        Pattern::Naked { unit, places, digits } => {
            places
                .iter()
                .for_each(|place| outside(Choice::of_cell(unit.cell(place)), digits.bits()));
        }
        Pattern::Fish { digit, bases, covers } => {
            let kept = covers.iter().fold(0, |kept, line| kept | 1 << (line.number() % 9));
            bases.iter().for_each(|line| outside(Choice::of_unit(line, digit), kept));
        }
        _ => {}
    }
}

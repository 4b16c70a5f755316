//! Nishio: an assumption leads to a contradiction within its own digit.

use super::branch::Branch;
use super::choice::Choice;
use super::finding::Pool;
use super::graph::{Fact, Graph, Links, Marks, Scene};
use super::trial::Trial;
use crate::grid::{Digit, Unit};
use crate::solver::logic::area::Area;
use crate::solver::logic::technique::Technique;

/// Offers the pool the Nishio contradictions.
///
/// An assumption cannot fail if it agrees with some way to place its digit in all rows. Those ways
/// are few, so listing them first is cheap, and leaves hardly any assumptions to try.
pub fn search<const W: usize>(graph: &Graph<W>, marks: &Marks<W>, pool: &mut Pool) {
    let scene = Scene { graph, marks };
    for digit in Digit::all() {
        let rows = (0..9).map(|row| (row, marks.of(Choice::of_unit(Unit::Row(row), digit))));
        let homes = Area(rows.fold(0, |all, (row, places)| all | u128::from(places) << (9 * row)));
        let (mut in_any, mut in_all) = (Area::NONE, homes);
        for_each_way(homes, homes, &mut |way| (in_any, in_all) = (in_any | way, in_all & way));
        let id = |cell| graph.id(cell, digit);
        let doomed = (homes - in_any).iter().map(id).map(Fact::yes);
        for assumed in doomed.chain(in_all.iter().map(id).map(Fact::no)) {
            let mut branch = Branch::new(scene, &Trial::new(graph, marks), assumed, Links::X);
            branch.offer_contradiction(scene, Technique::Nishio.rating(), assumed, pool);
        }
    }
}

/// Visits each way to pick one cell of `free` in every row that `undecided` has cells in, such that
/// no two picked cells are peers.
fn for_each_way(free: Area, undecided: Area, visit: &mut impl FnMut(Area)) {
    let Some(first) = undecided.iter().next() else { return visit(free) };
    let row = Area::unit(Unit::Row(first.row() as u8));
    for cell in (free & row).iter() {
        for_each_way(free - Area::peers(cell), undecided - row, visit);
    }
}

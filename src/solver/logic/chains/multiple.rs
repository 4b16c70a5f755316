//! Multiple chains: every candidate of a choice leads to the same fact, by static links.

use super::bits::{Bits, Id};
use super::choice::{Choice, Subject};
use super::finding::{Argument, Kind, Pool, Rank};
use super::graph::{Fact, Graph, Links, Marks, is_pair};
use super::reach::Reach;
use crate::grid::Unit;
use crate::solver::logic::masks::at_most;
use crate::solver::logic::rating::Rating;
use crate::solver::logic::technique::Technique;

/// Offers the pool the multiple chains of every choice with three candidates or more. `marks` must
/// have no static chain, so that no branch contradicts itself.
pub fn search<const W: usize>(graph: &Graph<W>, marks: &Marks<W>, pool: &mut Pool) {
    let mut reach = Reach::new(graph, marks, Links::All, marks.alive);
    reach.extend_to(usize::MAX);
    let branching = |places| !at_most(2, places);
    marks.for_each_choice(Links::All, branching, |choice| {
        let cases = graph.members(choice, marks.of(choice));
        let ruled_out =
            cases.clone().fold(marks.alive, |all, id| all & reach.within(usize::MAX, id));
        let first = graph.first_member(choice, marks.of(choice));
        // Sudoku Explainer comes to a choice through its first candidate, and skips cells that have
        // only two candidates.
        if ruled_out.is_empty() || is_pair(marks.of(graph.candidate(first).choices[0])) {
            return;
        }
        // A true candidate rules out its partners. So every candidate that all cases make true is a
        // partner of one that they all rule out.
        let partners = |id| graph.partners(marks, id, Links::All).map(|(partner, _)| partner);
        let forced: Bits<W> = (ruled_out & reach.linked).iter().flat_map(partners).collect();
        for fact in forced.iter().map(Fact::yes).chain(ruled_out.iter().map(Fact::no)) {
            let size = |case| branch_size(graph, marks, &reach, case, fact);
            let complexity = cases.clone().map(size).sum::<Option<u32>>();
            if let Some(complexity) = complexity.filter(|&total| total <= pool.limit(fact)) {
                let base = Technique::MultipleChains.rating();
                let rank = rank(base, complexity, choice, first, fact, size(first).unwrap_or(0));
                pool.offer(rank, Argument::Cases(choice, fact));
            }
        }
    });
}

/// Returns the number of facts on the shortest way from a true `case` to `fact`.
fn branch_size<const W: usize>(
    graph: &Graph<W>,
    marks: &Marks<W>,
    reach: &Reach<W>,
    case: Id,
    fact: Fact,
) -> Option<u32> {
    let to_false = |id| reach.distance(case, id).map(|links| 2 * links as u32 + 2);
    if !fact.holds {
        return to_false(fact.id);
    }
    let partners = graph.partners(marks, fact.id, Links::All);
    Some(partners.filter_map(|(partner, _)| to_false(partner)).min()? + 1)
}

/// Returns the rank of a finding in which every candidate of `choice` leads to `fact`.
///
/// Sudoku Explainer's scan meets a choice at its `first` candidate, and there takes the box, then
/// the row, then the column. See [`order`] for `when`.
pub fn rank(
    base: Rating,
    complexity: u32,
    choice: Choice,
    first: Id,
    fact: Fact,
    when: u32,
) -> Rank {
    let (kind, turn) = match choice.subject() {
        Subject::Cell(_) => (Kind::Cell, 0),
        Subject::Unit(Unit::Box(_), _) => (Kind::Unit, 0),
        Subject::Unit(Unit::Row(_), _) => (Kind::Unit, 1),
        Subject::Unit(Unit::Column(_), _) => (Kind::Unit, 2),
    };
    Rank::new(base, complexity, kind, order(3 * u32::from(first) + turn, fact, when))
}

/// Returns a finding's position in the scan. `turn` is the position of its cases. Within one turn,
/// true conclusions come before false ones, each sorted by `when` the first branch reaches it.
pub fn order(turn: u32, fact: Fact, when: u32) -> u32 {
    (2 * turn + u32::from(!fact.holds)) << 16 | when
}

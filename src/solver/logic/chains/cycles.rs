//! Cycles: a true candidate leads back to itself.
//!
//! Then either all of the cycle's true candidates hold, or all of its false ones do. A candidate
//! outside its cells that is a rival of one of each is false.

use super::bits::{Bits, Id};
use super::choice::Choice;
use super::finding::{Argument, Cycle, Pool, Rank, static_rank};
use super::graph::{Graph, Links, Marks};
use super::reach::Reach;
use crate::solver::logic::technique::Technique;

/// No cycle has more links than the grid has choices.
const LONGEST: usize = 324;

pub fn technique(links: Links) -> Technique {
    match links {
        Links::X => Technique::XCycle,
        Links::Y => Technique::YCycle,
        Links::All => Technique::Cycle,
    }
}

/// Offers the pool the cycles that have a victim.
///
/// Which cycles Sudoku Explainer finds depends on the order of its breadth-first search, so this
/// runs the same search. But it visits only the few candidates that, according to `reach`, can lead
/// back to the start within the links that are left.
pub fn find<const W: usize>(
    graph: &Graph<W>,
    marks: &Marks<W>,
    links: Links,
    reach: &mut Reach<W>,
    pool: &mut Pool,
) {
    let Some(longest) = longest_wanted(pool, links, 0) else { return };
    let starts = starts(graph, marks, links, reach, longest);
    let mut search = Search { graph, marks, links, reach, visits: Vec::new() };
    for start in starts.iter() {
        let Some(longest) = longest_wanted(pool, links, start) else { return };
        search.run(start, longest, pool);
    }
}

/// The most links that a cycle from `start` may have for the pool to want it.
fn longest_wanted(pool: &Pool, links: Links, start: Id) -> Option<usize> {
    let is_wanted = |length: &usize| pool.wants(rank_of(links, *length, start));
    if is_wanted(&LONGEST) { Some(LONGEST) } else { (2..).take_while(is_wanted).last() }
}

fn rank_of(links: Links, length: usize, start: Id) -> Rank {
    static_rank(technique(links), links, 2 * length, 3 * usize::from(start))
}

/// The candidates that may lie on a cycle that has a victim and no more than `longest` links.
///
/// The victim rules itself out, by a chain that goes along the cycle. And it has two rivals on the
/// cycle, each of which is true exactly when the other is false.
fn starts<const W: usize>(
    graph: &Graph<W>,
    marks: &Marks<W>,
    links: Links,
    reach: &mut Reach<W>,
    longest: usize,
) -> Bits<W> {
    let (mut starts, victims) = (Bits::NONE, reach.refuted(longest));
    reach.extend_to(if victims.is_empty() { 0 } else { longest - 2 });
    let partners = |id| graph.partners(marks, id, links).map(|(partner, _)| partner);
    let mut tried = Bits::NONE;
    for a in
        victims.iter().flat_map(|victim| (graph.rivals(victim, Links::X) & reach.linked).iter())
    {
        if tried.contains(a) {
            continue;
        }
        tried.insert(a);
        let seen = (graph.rivals(a, Links::X) & victims)
            .iter()
            .map(|victim| graph.rivals(victim, Links::X));
        let others = seen.fold(Bits::NONE, |all, rivals| all | rivals) & (reach.linked - tried);
        for b in (others & reach.within(longest - 2, a)).iter() {
            // With no bound on their length, the cycles through one candidate give all the others.
            if longest == LONGEST && starts.contains(a) {
                break;
            }
            // The cycle goes from `a` to `b`, and back by way of a partner of each.
            let there = reach.distance(a, b).unwrap_or(0);
            for c in partners(b) {
                let near = reach.within(longest - 2 - there, c);
                for d in partners(a).filter(|&d| near.contains(d)) {
                    let back = reach.distance(c, d).unwrap_or(0);
                    starts |= reach.between(a, b, longest - 2 - back);
                    starts |= reach.between(c, d, longest - 2 - there);
                }
            }
        }
    }
    starts
}

/// A breadth-first search for the cycles through one candidate.
struct Search<'a, const W: usize> {
    graph: &'a Graph<W>,
    marks: &'a Marks<W>,
    links: Links,
    reach: &'a Reach<W>,
    visits: Vec<Visit>,
}

/// A candidate that became true because its partner, a rival of an earlier visit, became false.
#[derive(Clone, Copy)]
struct Visit {
    id: Id,
    partner: Id,
    choice: Choice,
    /// The index of the visit that led to this one.
    earlier: usize,
    /// The number of links from the start.
    length: usize,
}

impl<const W: usize> Search<'_, W> {
    /// Returns the candidates that, if true, make `id` true by at most `links` links.
    fn leading_to(&self, id: Id, links: usize) -> Bits<W> {
        let Some(before) = links.checked_sub(1) else { return Bits::NONE };
        let partners = self.graph.partners(self.marks, id, self.links);
        partners.fold(Bits::NONE, |all, (partner, _)| all | self.reach.within(before, partner))
    }

    /// Offers the pool the cycles through `start` that have at most `longest` links.
    fn run(&mut self, start: Id, longest: usize, pool: &mut Pool) {
        let (graph, marks, links) = (self.graph, self.marks, self.links);
        self.visits.clear();
        self.visits.push(Visit { id: start, partner: 0, choice: Choice(0), earlier: 0, length: 0 });
        let (mut seen, mut earlier) = (Bits::NONE, 0);
        while let Some(&Visit { id, length, .. }) = self.visits.get(earlier) {
            let length = length + 1;
            let can_return = self.leading_to(start, longest - length);
            let mut untried = self.path(earlier).fold(self.reach.linked, |mut rest, visit| {
                rest.remove(visit.partner);
                rest
            });
            graph.for_each_rival(marks, id, links, |partner| {
                if !untried.contains(partner) {
                    return;
                }
                untried.remove(partner);
                for (id, choice) in graph.partners(marks, partner, links) {
                    let visit = Visit { id, partner, choice, earlier, length };
                    if id == start && length > 1 {
                        self.close(visit, pool);
                    } else if id != start && (can_return - seen).contains(id) {
                        seen.insert(id);
                        self.visits.push(visit);
                    }
                }
            });
            earlier += 1;
        }
    }

    /// Returns this visit and those that led to it, backwards and without the start.
    fn path(&self, visit: usize) -> impl Iterator<Item = Visit> {
        let visits = std::iter::successors(Some(self.visits[visit]), |later| {
            Some(self.visits[later.earlier])
        });
        visits.take_while(|visit| visit.length > 0)
    }

    /// Offers the pool the cycle that `last` closes, if it has a victim.
    fn close(&self, last: Visit, pool: &mut Pool) {
        let path = || std::iter::once(last).chain(self.path(last.earlier));
        let (mut if_true, mut if_false, mut inside) = (Bits::NONE, Bits::NONE, Bits::NONE);
        for Visit { id, partner, .. } in path() {
            if_true |= self.graph.rivals(id, Links::X);
            if_false |= self.graph.rivals(partner, Links::X);
            inside |= self.graph.cell_of(id) | self.graph.cell_of(partner);
        }
        let victims = (if_true & if_false & self.marks.alive) - inside;
        if victims.is_empty() {
            return;
        }
        let mut path = Vec::from_iter(path().map(|visit| (visit.partner, visit.id, visit.choice)));
        path.reverse();
        let links = self.links;
        let rank = rank_of(links, last.length, last.id);
        let cycle = Cycle { links, path, victims: victims.iter().collect() };
        pool.offer(rank, Argument::Cycle(Box::new(cycle)));
    }
}

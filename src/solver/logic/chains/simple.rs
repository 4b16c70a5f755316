//! Static forcing chains: an assumption leads, link by link, to its own opposite.

use super::bits::{Bits, Id};
use super::cycles;
use super::finding::{Argument, Pool, static_rank};
use super::graph::{Fact, Graph, Links, Marks};
use super::reach::Reach;
use crate::solver::logic::technique::Technique;

/// Finds the static chains and cycles of every kind.
pub fn search<const W: usize>(graph: &Graph<W>, marks: &Marks<W>, pool: &mut Pool) {
    for links in [Links::X, Links::Y, Links::All] {
        if !pool.wants(static_rank(cycles::technique(links), links, 4, 0)) {
            continue;
        }
        let mut reach = Reach::new(graph, marks, links, Bits::NONE);
        // An open chain through cells alone counts as a mixed one.
        if links != Links::Y {
            find_chains(graph, marks, links, &mut reach, pool);
        }
        cycles::find(graph, marks, links, &mut reach, pool);
    }
}

/// Returns the technique of an open chain that follows these links.
pub fn technique(links: Links) -> Technique {
    if links == Links::X { Technique::XChain } else { Technique::ForcingChain }
}

/// Tries ever longer chains, for as long as the pool wants them.
fn find_chains<const W: usize>(
    graph: &Graph<W>,
    marks: &Marks<W>,
    links: Links,
    reach: &mut Reach<W>,
    pool: &mut Pool,
) {
    let mut known = Bits::NONE;
    for length in 1.. {
        let rank = |order| static_rank(technique(links), links, 2 * length + 2, order);
        if !pool.wants(rank(0)) || !reach.extend_to(length / 2) {
            return;
        }
        let refuted = reach.refuted(length) - known;
        known |= refuted;
        for id in refuted.iter() {
            pool.offer(rank(3 * usize::from(id) + 1), Argument::Chain(links, Fact::no(id)));
        }
        // If `id` is false, a partner is true and rules out another, so `id` is true after all.
        // Read from either partner, the same ring of links refutes that partner.
        for first in (refuted & reach.linked).iter() {
            for (id, _) in graph.partners(marks, first, links) {
                for (last, _) in graph.partners(marks, id, links) {
                    if last > first && refuted.contains(last) {
                        let rank = rank(3 * usize::from(id) + 2);
                        if pool.wants(rank) && rules_out(reach, first, last, length - 1) {
                            pool.offer(rank, Argument::Chain(links, Fact::yes(id)));
                        }
                    }
                }
            }
        }
    }
}

/// Whether `id` rules out `other` by at most `links` links.
fn rules_out<const W: usize>(reach: &mut Reach<W>, id: Id, other: Id, links: usize) -> bool {
    reach.extend_to(links);
    reach.within(links, id).contains(other)
}

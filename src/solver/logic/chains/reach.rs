//! What every candidate implies by static links, found for all of them at once.

use super::bits::{Bits, Id};
use super::graph::{Graph, Links, Marks, is_pair};

/// For each number of links and each candidate, the candidates that are false if that one is true.
///
/// A *link* here is a step from a false candidate to its partner, and *level* n holds the sets for
/// n links. With no link, a candidate reaches its rivals. With one more, it reaches all that its
/// rivals' partners reach. So a level costs a few unions for each candidate, where a search would
/// visit each member of each set.
///
/// The relation is symmetric, since a chain can be read backwards: if `a` rules out `b`, then `b`
/// rules out `a`, by as many links.
pub struct Reach<const W: usize> {
    /// The sets of level 0, then those of level 1, and so on.
    sets: Vec<Bits<W>>,
    candidates: usize,
    levels: usize,
    /// Whether further levels would add nothing.
    is_complete: bool,
    /// Every pair of partners.
    pairs: Vec<[Id; 2]>,
    /// The candidates that have a partner. Only they can lie inside a chain.
    pub linked: Bits<W>,
    /// Each candidate whose sets are kept, and the index at which its part of `onward` ends.
    starts: Vec<(Id, u16)>,
    /// For each candidate of `starts` in turn, those of its rivals that have a partner.
    onward: Vec<Id>,
    /// For each linked candidate, all that its partners reach at the last level.
    if_false: Vec<Bits<W>>,
}

impl<const W: usize> Reach<W> {
    /// Computes level 0. Sets are kept only for the candidates that have a partner, and for
    /// `others`.
    pub fn new(graph: &Graph<W>, marks: &Marks<W>, links: Links, others: Bits<W>) -> Self {
        let mut pairs = Vec::with_capacity(graph.len());
        marks.for_each_choice(links, is_pair, |choice| {
            let places = marks.of(choice);
            pairs
                .push([places, places & (places - 1)].map(|rest| graph.first_member(choice, rest)));
        });
        let linked: Bits<W> = pairs.as_flattened().iter().copied().collect();
        let mut sets = Vec::with_capacity(8 * graph.len());
        sets.resize(graph.len(), Bits::NONE);
        let (mut starts, mut onward) =
            (Vec::with_capacity(graph.len()), Vec::with_capacity(8 * graph.len()));
        for id in (linked | others).iter() {
            let rivals = graph.rivals(id, links) & marks.alive;
            sets[usize::from(id)] = rivals;
            (rivals & linked).iter().for_each(|rival| onward.push(rival));
            starts.push((id, onward.len() as u16));
        }
        let (candidates, if_false) = (graph.len(), vec![Bits::NONE; graph.len()]);
        let is_complete = false;
        Reach { sets, candidates, levels: 1, is_complete, pairs, linked, starts, onward, if_false }
    }

    /// Computes the levels up to `links`. Returns false if the sets stop growing before that
    /// level.
    pub fn extend_to(&mut self, links: usize) -> bool {
        while self.levels <= links && !self.is_complete {
            self.add_level();
        }
        links < self.levels
    }

    fn add_level(&mut self) {
        let last = self.sets.len() - self.candidates;
        self.sets.extend_from_within(last..);
        let sets = &mut self.sets[last + self.candidates..];
        for pair in &self.pairs {
            let [a, b] = pair.map(usize::from);
            self.if_false[a] |= sets[b];
            self.if_false[b] |= sets[a];
        }
        let (mut start, mut added) = (0, Bits::NONE);
        for &(id, end) in &self.starts {
            let (set, rivals) = (&mut sets[usize::from(id)], &self.onward[start..end.into()]);
            let grown =
                rivals.iter().fold(*set, |set, &rival| set | self.if_false[usize::from(rival)]);
            added |= grown - *set;
            (*set, start) = (grown, end.into());
        }
        self.is_complete = added.is_empty();
        self.levels += usize::from(!self.is_complete);
    }

    /// Returns the candidates that `id` rules out by at most `links` links. If that level has not
    /// been computed, the last one is used.
    pub fn within(&self, links: usize, id: Id) -> Bits<W> {
        self.sets[links.min(self.levels - 1) * self.candidates + usize::from(id)]
    }

    /// The fewest links by which `id` rules out `other`.
    pub fn distance(&self, id: Id, other: Id) -> Option<usize> {
        let sets = self.sets[id.into()..].iter().step_by(self.candidates);
        sets.take(self.levels).position(|set| set.contains(other))
    }

    /// Returns the candidates on the ways by which `from` rules out `to` in at most `links` links.
    pub fn between(&self, from: Id, to: Id, links: usize) -> Bits<W> {
        let mut between = Bits::NONE.with(from).with(to);
        let Some(inner) = links.checked_sub(1) else { return between };
        let (near, far) = (self.within(inner, from), self.within(inner, to));
        let length = |a, b| self.distance(from, a).unwrap_or(0) + self.distance(to, b).unwrap_or(0);
        let is_short = |a, b| inner >= 2 * self.levels || length(a, b) <= inner;
        for (a, b) in self.pairs.iter().flat_map(|&[a, b]| [(a, b), (b, a)]) {
            if near.contains(a) & far.contains(b) && is_short(a, b) {
                between = between.with(a).with(b);
            }
        }
        between
    }

    /// Returns the candidates that rule themselves out by at most `links` links, which must be 1 or
    /// more. Such a candidate is ruled out by both partners in the middle of its chain.
    pub fn refuted(&mut self, links: usize) -> Bits<W> {
        let (near, far) = ((links - 1) / 2, links / 2);
        self.extend_to(far);
        let both = |a, b| self.within(near, a) & self.within(far, b);
        self.pairs.iter().fold(Bits::NONE, |all, &[a, b]| all | both(a, b) | both(b, a))
    }
}

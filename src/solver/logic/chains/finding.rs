//! What a search for chains finds, and which finding goes first.

use super::bits::{Bits, Id};
use super::choice::Choice;
use super::graph::{Fact, Graph, Links, Marks};
use crate::solver::logic::rating::Rating;
use crate::solver::logic::technique::Technique;

/// A deduction, with just enough of its reasoning that the rest can be found again.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    pub rank: Rank,
    pub argument: Argument,
}

/// The shape of a finding's reasoning. The [`Fact`] in a variant is the conclusion.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Argument {
    /// The opposite of the conclusion leads to the conclusion.
    Chain(Links, Fact),
    Cycle(Box<Cycle>),
    /// The opposite of the conclusion makes some candidate both true and false.
    Contradiction(Fact),
    /// The conclusion follows whether this candidate is true or false.
    Double(Id, Fact),
    /// The conclusion follows from each candidate of the choice.
    Cases(Choice, Fact),
}

/// A closed chain, and the candidates that it removes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cycle {
    pub links: Links,
    /// Each false candidate, the partner that it makes true, and the choice that they share. The
    /// last partner is the start of the cycle.
    pub path: Vec<(Id, Id, Choice)>,
    pub victims: Vec<Id>,
}

impl Finding {
    /// Returns the candidates that the finding removes. If it shows that a candidate is true, they
    /// are the others in that cell.
    pub fn victims<const W: usize>(&self, graph: &Graph<W>, marks: &Marks<W>) -> Bits<W> {
        match (&self.argument, self.argument.conclusion()) {
            (Argument::Cycle(cycle), _) => cycle.victims.iter().copied().collect(),
            (_, Some(fact)) if fact.holds => {
                (graph.cell_of(fact.id) & marks.alive) - Bits::NONE.with(fact.id)
            }
            (_, fact) => fact.iter().map(|fact| fact.id).collect(),
        }
    }
}

impl Argument {
    /// Returns the fact that the argument shows, or `None` for a cycle, which has victims instead.
    pub fn conclusion(&self) -> Option<Fact> {
        match *self {
            Argument::Cycle(_) => None,
            Argument::Chain(_, fact)
            | Argument::Contradiction(fact)
            | Argument::Double(_, fact)
            | Argument::Cases(_, fact) => Some(fact),
        }
    }
}

/// The kind of a finding. Among findings of the same rating and complexity, the earlier kind wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Double,
    X,
    Y,
    Mixed,
    Cell,
    Unit,
    Contradiction,
}

/// The sort key of a finding. Sudoku Explainer takes the finding with the lowest rank.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank {
    /// The bits of the rating as an `f64`, which sort as the number does. Rounding errors must
    /// match Sudoku Explainer's, because they break ties: 6.6 + 0.1 is below 6.5 + 0.2.
    difficulty: u64,
    /// The number of facts in the reasoning.
    pub complexity: u32,
    kind: Kind,
    /// The position at which a scan by cells and digits would come across the finding.
    order: u32,
}

impl Rank {
    pub fn new(base: Rating, complexity: u32, kind: Kind, order: u32) -> Rank {
        let surcharge = (0..tenths_for(complexity)).fold(0.0, |sum, _| sum + 0.1);
        let difficulty = (f64::from(base.tenths()) / 10.0 + surcharge).to_bits();
        Rank { difficulty, complexity, kind, order }
    }

    pub fn rating(self) -> Rating {
        Rating::from_tenths((f64::from_bits(self.difficulty) * 10.0).round() as u8)
    }
}

/// Returns the rank of a static chain or cycle that has this many facts.
///
/// The scan takes each candidate three times, so `order` is `3 * id` for the candidate's cycles,
/// one more for assuming it true, and two more for assuming it false.
pub fn static_rank(technique: Technique, links: Links, facts: usize, order: usize) -> Rank {
    let kind = match links {
        Links::X => Kind::X,
        Links::Y => Kind::Y,
        Links::All => Kind::Mixed,
    };
    Rank::new(technique.rating(), facts as u32, kind, order as u32)
}

/// Returns the tenths that a chain's length adds to its rating: one for each of 4, 6, 8, 12, 16,
/// 24, ... that `complexity - 2` exceeds.
fn tenths_for(complexity: u32) -> usize {
    let steps = (0..48).map(|step| (4 + 2 * (step % 2)) << (step / 2));
    steps.take_while(|&step: &u32| complexity > step + 2).count()
}

/// The collection to which a search offers its findings.
pub enum Pool {
    /// Keeps only the best finding, as a step needs. A search may skip whatever cannot beat it.
    Best(Option<Finding>),
    /// Keeps the best finding for every conclusion, as a trial needs.
    All {
        findings: Vec<Finding>,
        /// For each fact, the index in `findings` of the finding that concludes it.
        places: Vec<Option<u16>>,
    },
}

impl Pool {
    pub fn for_all(candidates: usize) -> Pool {
        Pool::All { findings: Vec::new(), places: vec![None; 2 * candidates] }
    }

    /// Whether a finding of this rank might be kept.
    pub fn wants(&self, rank: Rank) -> bool {
        !matches!(self, Pool::Best(Some(best)) if best.rank <= rank)
    }

    /// Returns the highest complexity at which a finding with this conclusion might still be kept.
    /// This holds only if all findings in the pool have the same base rating.
    pub fn limit(&self, conclusion: Fact) -> u32 {
        let rival = match self {
            Pool::Best(best) => best.as_ref(),
            Pool::All { findings, places } => {
                places[conclusion.index()].map(|place| &findings[usize::from(place)])
            }
        };
        rival.map_or(u32::MAX, |rival| rival.rank.complexity)
    }

    /// Keeps the finding, unless the pool has a better one in its place.
    pub fn offer(&mut self, rank: Rank, argument: Argument) {
        let is_wanted = self.wants(rank);
        let (conclusion, finding) = (argument.conclusion(), Finding { rank, argument });
        match self {
            Pool::Best(best) if is_wanted => *best = Some(finding),
            Pool::Best(_) => {}
            Pool::All { findings, places } => {
                let end = findings.len() as u16;
                let place = conclusion.map_or(end, |fact| *places[fact.index()].get_or_insert(end));
                match findings.get_mut(usize::from(place)) {
                    Some(rival) if rank < rival.rank => *rival = finding,
                    Some(_) => {}
                    None => findings.push(finding),
                }
            }
        }
    }

    /// Returns the findings that were kept, the best first.
    pub fn into_findings(self) -> Vec<Finding> {
        let mut findings = match self {
            Pool::Best(best) => Vec::from_iter(best),
            Pool::All { findings, .. } => findings,
        };
        findings.sort_by_key(|finding| finding.rank);
        findings
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_surcharge_rises_just_after_each_threshold() {
        let thresholds = [6, 8, 10, 14, 18, 26, 34, 50, 66, 98, 130, 194, 258, 386, 514, 770];
        for (tenths, complexity) in thresholds.into_iter().enumerate() {
            assert_eq!((tenths_for(complexity), tenths_for(complexity + 1)), (tenths, tenths + 1));
        }
    }

    #[test]
    fn an_x_chain_beats_a_cycle_that_also_rates_6_7() {
        let chain = Rank::new(Rating::from_tenths(66), 8, Kind::X, 0);
        let cycle = Rank::new(Rating::from_tenths(65), 10, Kind::X, 0);
        assert_eq!(chain.rating(), cycle.rating());
        assert!(chain.difficulty < cycle.difficulty);
    }
}

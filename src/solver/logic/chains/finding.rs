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

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cycle {
    pub links: Links,
    /// Each false candidate and the partner that it makes true. The last partner is the start.
    pub path: Vec<(Id, Id, Choice)>,
    pub victims: Vec<Id>,
}

impl Finding {
    /// What a finding removes. For a true candidate, that is the rest of its cell.
    pub fn victims<const W: usize>(&self, graph: &Graph<W>, marks: &Marks<W>) -> Bits<W> {
        match (&self.argument, self.argument.conclusion()) {
            (Argument::Cycle(cycle), _) => cycle.victims.iter().copied().collect(),
            (_, Some(fact)) if fact.holds => {
                (graph.cell_of(fact.id) & marks.alive) - Bits::NONE.with(fact.id)
            }
            (_, fact) => fact.iter().map(|it| it.id).collect(),
        }
    }
}

impl Argument {
    /// The one fact that it shows; a cycle has its victims instead.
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

/// Among findings of the same rating and complexity, the earlier kind wins.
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

/// The lowest rank is the finding that Sudoku Explainer takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank {
    /// The bits of the rating as a double, which sort as it does. The rounding matters: 6.6 + 0.1
    /// is below 6.5 + 0.2.
    difficulty: u64,
    /// The number of facts in the reasoning.
    pub complexity: u32,
    kind: Kind,
    /// When a scan by cells and digits would come across it.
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

/// Each candidate is scanned for its cycles, then assumed true, then assumed false.
pub fn static_rank(technique: Technique, links: Links, facts: usize, order: usize) -> Rank {
    let kind = match links {
        Links::X => Kind::X,
        Links::Y => Kind::Y,
        Links::All => Kind::Mixed,
    };
    Rank::new(technique.rating(), facts as u32, kind, order as u32)
}

/// A tenth for each of 4, 6, 8, 12, 16, 24, ... that `complexity - 2` exceeds.
fn tenths_for(complexity: u32) -> usize {
    let steps = (0..48).map(|step| (4 + 2 * (step % 2)) << (step / 2));
    steps.take_while(|&step: &u32| complexity > step + 2).count()
}

/// Where a search leaves its findings.
pub enum Pool {
    /// A step takes only the best, so a search may skip whatever cannot beat it.
    Best(Option<Finding>),
    /// A trial takes every conclusion, by the best argument for it.
    All {
        findings: Vec<Finding>,
        /// For each fact, where in `findings` it is concluded.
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

    /// The highest complexity at which a technique that has one base rating might still have this
    /// conclusion kept.
    pub fn limit(&self, conclusion: Fact) -> u32 {
        let rival = match self {
            Pool::Best(best) => best.as_ref(),
            Pool::All { findings, places } => {
                places[conclusion.index()].map(|place| &findings[usize::from(place)])
            }
        };
        rival.map_or(u32::MAX, |it| it.rank.complexity)
    }

    pub fn offer(&mut self, rank: Rank, argument: Argument) {
        let is_wanted = self.wants(rank);
        let (conclusion, finding) = (argument.conclusion(), Finding { rank, argument });
        match self {
            Pool::Best(best) if is_wanted => *best = Some(finding),
            Pool::Best(_) => {}
            Pool::All { findings, places } => {
                let end = findings.len() as u16;
                let place = conclusion.map_or(end, |it| *places[it.index()].get_or_insert(end));
                match findings.get_mut(usize::from(place)) {
                    Some(rival) if rank < rival.rank => *rival = finding,
                    Some(_) => {}
                    None => findings.push(finding),
                }
            }
        }
    }

    /// What was kept, the best first.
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

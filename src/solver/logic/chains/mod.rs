//! Chains: reasoning from an assumption, from a single line of links up to chains within chains.
//!
//! Sudoku Explainer rates a chain by its length, and always takes the shortest. So a step must, in
//! effect, measure every chain from every candidate. To make that quick, all candidates of a grid
//! are numbered, so that any set of them is a few machine words. A search keeps no reasoning, only
//! a finding; the proof is found again when it is wanted.
//!
//! A *fact* says that a candidate is true, or that it is false. The *complexity* of a chain is the
//! number of facts in it, and its *victims* are the candidates that it removes. A link is *static*
//! if it holds in the grid as it is, and *dynamic* if it appears only under an assumption.
//!
//! Each module imports only from those before it in this list:
//!
//! 1. [bits]: sets of candidates.
//! 2. [choice]: the groups of candidates of which exactly one is true.
//! 3. [graph]: the numbered candidates of a grid, and the links between them.
//! 4. [method]: the kinds of search, and the helpers that each may use.
//! 5. [finding]: what a search finds, and which finding is the best.
//! 6. [helpers]: the patterns that a dynamic chain may use.
//! 7. [proof]: the reasoning of a finding, as data.
//! 8. [reach]: follows the static links from all candidates at once.
//! 9. [cycles], [simple], [multiple]: the searches that read their chains off the sets of `reach`.
//! 10. [trial]: follows one assumption by singles.
//! 11. [branch]: adds the helpers' findings to a trial, and measures the facts that are asked for.
//! 12. [nishio], [dynamic]: the searches that need a branch for each assumption.
//! 13. [prove]: builds the proof of a finding.
//! 14. [nested]: lets a branch run searches and build proofs of its own.

mod bits;
mod branch;
mod choice;
mod cycles;
mod dynamic;
mod finding;
mod graph;
mod helpers;
mod method;
mod multiple;
mod nested;
mod nishio;
mod proof;
mod prove;
mod reach;
mod simple;
mod trial;

use super::cells::Cells;
use super::deduction::Effect;
use super::pencil::Pencil;
use super::rating::Rating;
use super::set::Set;
use super::technique::Technique;
use crate::grid::Solution;
use bits::{Bits, Id};
pub use choice::Subject;
use dynamic::Dynamic;
use finding::{Argument, Finding, Pool};
use graph::{Fact, Graph, Scene};
pub use method::Method;
use nested::inner_chains;
pub use proof::{Form, Inference, Proof, Reason};

/// The chain that a step takes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chain {
    method: Method,
    finding: Finding,
}

/// Evaluates `$body` with `$graph` bound to the narrowest graph that the grid fits.
///
/// A puzzle with one solution has 17 clues or more, of at least 8 digits. That leaves it fewer
/// than 512 candidates.
macro_rules! with_graph {
    ($pencil:expr, $graph:ident => $body:expr) => {
        match $pencil.candidates() {
            0..128 => with_graph!(2, $pencil, $graph => $body),
            128..256 => with_graph!(4, $pencil, $graph => $body),
            _ => with_graph!(8, $pencil, $graph => $body),
        }
    };
    ($words:literal, $pencil:expr, $graph:ident => $body:expr) => {{
        let $graph = &Graph::<$words>::new($pencil);
        $body
    }};
}

impl Chain {
    /// Returns the best chain of the first method that finds any, and the chain's effects. Giving
    /// the solution makes the search faster, but does not change its result.
    pub fn find(
        pencil: &Pencil,
        solution: Option<&Solution>,
        methods: &mut dyn Iterator<Item = Method>,
    ) -> Option<(Chain, Vec<Effect>)> {
        with_graph!(pencil, graph => {
            let chain = find(graph, solution, methods)?;
            let effects = chain.effects(graph);
            Some((chain, effects))
        })
    }

    pub fn rating(&self) -> Rating {
        self.finding.rank.rating()
    }

    pub fn technique(&self) -> Technique {
        match (self.method, &self.finding.argument) {
            (_, Argument::Cycle(cycle)) => cycles::technique(cycle.links),
            (_, Argument::Chain(links, _)) => simple::technique(*links),
            (Method::Nishio, _) => Technique::Nishio,
            (Method::Static | Method::Multiple, _) => Technique::MultipleChains,
            (Method::Dynamic(0), _) => Technique::DynamicChains,
            (Method::Dynamic(1), _) => Technique::DynamicChainsPlus,
            (Method::Dynamic(_), _) => Technique::NestedChains,
        }
    }

    /// Returns the chain's reasoning. `pencil` must be the grid that the chain was found in.
    pub fn proof(&self, pencil: &Pencil) -> Proof {
        with_graph!(pencil, graph => {
            let scene = Scene { graph, marks: &graph.marks };
            prove::prove(scene, self.method, &self.finding.argument, inner_chains())
        })
    }

    fn effects<const W: usize>(&self, graph: &Graph<W>) -> Vec<Effect> {
        let cell_and_digit = |id: Id| (graph.candidate(id).cell, graph.candidate(id).digit);
        if let Some(Fact { id, holds: true }) = self.finding.argument.conclusion() {
            let (cell, digit) = cell_and_digit(id);
            return vec![Effect::Place(cell, digit)];
        }
        let victims = self.finding.victims(graph, &graph.marks).iter().map(cell_and_digit);
        victims.map(|(cell, digit)| Effect::Remove(Cells::of(cell), Set::of(digit))).collect()
    }
}

fn find<const W: usize>(
    graph: &Graph<W>,
    solution: Option<&Solution>,
    methods: &mut dyn Iterator<Item = Method>,
) -> Option<Chain> {
    let marks = &graph.marks;
    let truth = || solution.map(|solution| true_candidates(graph, solution));
    let mut trials = None;
    for method in methods {
        let mut pool = Pool::Best(None);
        match method {
            Method::Static => simple::search(graph, marks, &mut pool),
            Method::Nishio => nishio::search(graph, marks, &mut pool),
            Method::Multiple => multiple::search(graph, marks, &mut pool),
            Method::Dynamic(depth) => {
                trials
                    .get_or_insert_with(|| {
                        Dynamic::new(Scene { graph, marks }, inner_chains(), truth())
                    })
                    .search(depth, &mut pool);
            }
        }
        if let Pool::Best(Some(finding)) = pool {
            return Some(Chain { method, finding });
        }
    }
    None
}

fn true_candidates<const W: usize>(graph: &Graph<W>, solution: &Solution) -> Bits<W> {
    let is_true = |&id: &Id| solution.get(graph.candidate(id).cell) == graph.candidate(id).digit;
    graph.marks.alive.iter().filter(is_true).collect()
}

//! Chains: reasoning from an assumption, from a single line of links up to chains within chains.
//!
//! Sudoku Explainer rates a chain by its length, and always takes the shortest. So a step must, in
//! effect, measure every chain from every candidate. Here all candidates of a grid are numbered in
//! a [graph], so that any set of them is a few words.
//!
//! - Static links are the same for every assumption, so [reach] follows them from all candidates
//!   at once. [simple] chains, [cycles] and [multiple] chains are read off its sets.
//! - [nishio] and [dynamic] chains need a [trial] for each assumption. A [branch] adds what the
//!   [helpers] find, and measures only the facts that a conclusion might use.
//!
//! A search keeps no reasoning, only a [finding]. The [proof] is found again when it is wanted.

mod bits;
mod branch;
mod choice;
mod cycles;
mod dynamic;
mod finding;
mod graph;
mod helpers;
mod multiple;
mod nishio;
mod proof;
mod reach;
mod simple;
mod trial;

use super::cells::Cells;
use super::deduction::Effect;
use super::pencil::Pencil;
use super::set::Set;
use super::{Rating, Technique};
use crate::grid::Solution;
use bits::{Bits, Id};
use branch::Scene;
pub use choice::Subject;
use dynamic::{DEEPEST, Depth, Dynamic};
use finding::{Argument, Finding, Pool};
use graph::{Fact, Graph};
pub use proof::{Form, Inference, Proof, Reason};

/// A search for chains. Each covers one or more techniques.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    Static,
    Nishio,
    Multiple,
    Dynamic(Depth),
}

impl Method {
    /// Those that come after static chains, in order.
    pub fn branching() -> impl Iterator<Item = Method> {
        [Method::Nishio, Method::Multiple].into_iter().chain((0..=DEEPEST).map(Method::Dynamic))
    }

    /// What its shortest chains rate.
    pub fn least_rating(self) -> Rating {
        match self {
            Method::Static => Technique::XCycle.rating(),
            Method::Nishio => Technique::Nishio.rating(),
            Method::Multiple => Technique::MultipleChains.rating(),
            Method::Dynamic(depth) => dynamic::base_rating(depth),
        }
    }
}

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
    /// The best chain of the first method that has any, and what follows from it. The solution
    /// changes nothing but the time that this takes.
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

    /// Its reasoning, given the grid that it was found in.
    pub fn proof(&self, pencil: &Pencil) -> Proof {
        with_graph!(pencil, graph => {
            Proof::new(Scene { graph, marks: &graph.marks }, self.method, &self.finding.argument)
        })
    }

    fn effects<const W: usize>(&self, graph: &Graph<W>) -> Vec<Effect> {
        let of = |id: Id| (graph.candidate(id).cell, graph.candidate(id).digit);
        if let Some(Fact { id, holds: true }) = self.finding.argument.conclusion() {
            return vec![Effect::Place(of(id).0, of(id).1)];
        }
        let victims = helpers::victims(graph, &graph.marks, &self.finding).iter().map(of);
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
                    .get_or_insert_with(|| Dynamic::new(graph, marks, truth()))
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

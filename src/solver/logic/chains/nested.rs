//! Chains within chains: hands the searches and the prover to the branches that they make.

use super::branch::InnerChains;
use super::dynamic::Dynamic;
use super::finding::{Finding, Pool};
use super::graph::Scene;
use super::method::Method;
use super::prove::prove;
use super::{multiple, nishio, simple};

/// Returns the functions with which a branch finds and proves chains of its own.
pub fn inner_chains<const W: usize>() -> InnerChains<W> {
    InnerChains {
        find_all,
        prove: |scene, method, argument| prove(scene, method, argument, inner_chains()),
    }
}

/// Returns every conclusion that `method` finds in the scene, the best first.
fn find_all<const W: usize>(scene: Scene<W>, method: Method) -> Vec<Finding> {
    let Scene { graph, marks } = scene;
    let mut pool = Pool::for_all(graph.len());
    match method {
        Method::Static => simple::search(graph, marks, &mut pool),
        Method::Multiple => multiple::search(graph, marks, &mut pool),
        Method::Nishio => nishio::search(graph, marks, &mut pool),
        Method::Dynamic(depth) => {
            Dynamic::new(scene, inner_chains(), None).search(depth, &mut pool)
        }
    }
    pool.into_findings()
}

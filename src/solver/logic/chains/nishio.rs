//! Nishio: an assumption leads to a contradiction within its own digit.

use super::bits::Bits;
use super::branch::{Branch, Scene};
use super::dynamic::{may_fail, offer_contradiction};
use super::finding::Pool;
use super::graph::{Fact, Graph, Links, Marks};
use super::trial::Trial;
use crate::solver::logic::Technique;

pub fn search<const W: usize>(
    graph: &Graph<W>,
    marks: &Marks<W>,
    truth: Option<Bits<W>>,
    pool: &mut Pool,
) {
    let (scene, blank) = (Scene { graph, marks }, Trial::new(graph, marks));
    let facts = marks.alive.iter().flat_map(|id| [Fact::yes(id), Fact::no(id)]);
    for assumed in facts.filter(|&it| may_fail(truth, it)) {
        let mut branch = Branch::new(scene, &blank, assumed, Links::X);
        offer_contradiction(scene, Technique::Nishio.rating(), assumed, &mut branch, pool);
    }
}

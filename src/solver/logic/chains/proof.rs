//! A finding's reasoning in full, inference by inference.

use std::rc::Rc;

use super::bits::{Bits, Id, PerCandidate};
use super::branch::{Branch, Scene};
use super::choice::Choice;
use super::finding::{Argument, Cycle};
use super::graph::{Fact, Graph, Links};
use super::trial::Trial;
use super::{Method, helpers};
use crate::grid::{Cell, Digit};
use crate::solver::logic::Technique;
use crate::solver::logic::deduction::Pattern;
use crate::solver::logic::masks::FULL;

pub struct Proof {
    pub form: Form,
    /// Each starts with its assumption.
    pub branches: Vec<Vec<Inference>>,
    /// Tells proofs with other facts apart.
    pub fingerprint: u64,
}

#[derive(Clone, Copy)]
pub enum Form {
    /// One branch, which ends in the opposite of something in it.
    Contradiction,
    /// One branch, which ends where it starts.
    Cycle,
    /// Two branches from opposite assumptions, which end alike.
    Double,
    /// A branch for each candidate of the choice, which all end alike.
    Cases(Choice),
}

pub struct Inference {
    pub cell: Cell,
    pub digit: Digit,
    pub holds: bool,
    pub reason: Reason,
}

pub enum Reason {
    Assumed,
    /// A rival in this cell is true.
    Rival(Cell),
    /// All other candidates of this choice are false.
    Last(Choice),
    Pattern(Technique, Pattern),
    Chain(Rc<Proof>),
}

impl Inference {
    pub fn new<const W: usize>(graph: &Graph<W>, fact: Fact, reason: Reason) -> Inference {
        let candidate = graph.candidate(fact.id);
        Inference { cell: candidate.cell, digit: candidate.digit, holds: fact.holds, reason }
    }

    fn number(&self) -> u64 {
        (2 * (9 * self.cell.index() + self.digit.index()) + usize::from(self.holds)) as u64
    }
}

impl Proof {
    /// Finds again what `method` found in the scene.
    pub fn new<const W: usize>(scene: Scene<W>, method: Method, argument: &Argument) -> Proof {
        let way = |from: Fact, to: Fact| match method {
            Method::Multiple => shortest_way(scene, Links::All, from, to),
            _ => branch(scene, method, from).way_to(scene, to.id),
        };
        let (form, branches): (_, Vec<Vec<Inference>>) = match *argument {
            Argument::Chain(links, fact) => {
                (Form::Contradiction, vec![shortest_way(scene, links, fact.opposite(), fact)])
            }
            Argument::Cycle(ref cycle) => (Form::Cycle, vec![way_around(scene.graph, cycle)]),
            Argument::Contradiction(fact) => (
                Form::Contradiction,
                vec![branch(scene, method, fact.opposite()).way_to_clash(scene)],
            ),
            Argument::Double(id, fact) => {
                (Form::Double, vec![way(Fact::yes(id), fact), way(Fact::no(id), fact)])
            }
            Argument::Cases(choice, fact) => {
                let cases = scene.graph.members(choice, scene.marks.of(choice));
                (Form::Cases(choice), cases.map(|id| way(Fact::yes(id), fact)).collect())
            }
        };
        let mix = |sum: u64, it: &Inference| (sum ^ it.number()).wrapping_mul(0x100_0000_01b3);
        let fingerprint = branches.iter().flatten().fold(0xcbf2_9ce4_8422_2325, mix);
        Proof { form, branches, fingerprint }
    }

    /// Visits the choices that it rests on, each with the places that matter.
    pub fn for_each_premise(&self, marks: &[u16], visit: &mut dyn FnMut(Choice, u16)) {
        if let Form::Cases(choice) = self.form {
            visit(choice, FULL);
        }
        for inference in self.branches.iter().flatten() {
            match &inference.reason {
                Reason::Assumed | Reason::Rival(_) => {}
                &Reason::Last(choice) => visit(choice, FULL),
                &Reason::Pattern(_, pattern) => {
                    helpers::for_each_premise(pattern, marks, &mut *visit)
                }
                Reason::Chain(inner) => inner.for_each_premise(marks, visit),
            }
        }
    }
}

fn branch<const W: usize>(scene: Scene<W>, method: Method, assumed: Fact) -> Branch<W> {
    let links = if method == Method::Nishio { Links::X } else { Links::All };
    let mut branch = Branch::new(scene, &Trial::new(scene.graph, scene.marks), assumed, links);
    if let Method::Dynamic(depth) = method {
        branch.extend(scene, helpers::of_depth(depth));
    }
    branch
}

fn way_around<const W: usize>(graph: &Graph<W>, cycle: &Cycle) -> Vec<Inference> {
    let mut last = cycle.path[cycle.path.len() - 1].1;
    let mut way = vec![Inference::new(graph, Fact::yes(last), Reason::Assumed)];
    for &(rival, partner, choice) in &cycle.path {
        way.push(Inference::new(graph, Fact::no(rival), Reason::Rival(graph.candidate(last).cell)));
        way.push(Inference::new(graph, Fact::yes(partner), Reason::Last(choice)));
        last = partner;
    }
    way
}

/// The first shortest way by static links that a breadth-first search finds. There must be one.
fn shortest_way<const W: usize>(
    scene: Scene<W>,
    links: Links,
    from: Fact,
    to: Fact,
) -> Vec<Inference> {
    let Scene { graph, marks } = scene;
    // For each sign and candidate, the candidate before it and the choice that they share.
    let mut before =
        [const { None }; 2].map(|it: Option<(Id, Choice)>| PerCandidate::<_, W>::filled(it));
    let mut queue = Vec::with_capacity(2 * graph.len());
    let mut seen = [Bits::<W>::NONE; 2];
    seen[usize::from(from.holds)].insert(from.id);
    queue.push(from);
    let mut next = 0;
    while !seen[usize::from(to.holds)].contains(to.id) {
        let fact = queue[next];
        let sign = usize::from(!fact.holds);
        let mut reach = |id, choice| {
            if !seen[sign].contains(id) {
                seen[sign].insert(id);
                before[sign][id] = Some((fact.id, choice));
                queue.push(Fact { id, holds: !fact.holds });
            }
        };
        if fact.holds {
            graph.for_each_rival(marks, fact.id, links, |id| reach(id, Choice(0)));
        } else {
            graph.partners(marks, fact.id, links).for_each(|(id, choice)| reach(id, choice));
        }
        next += 1;
    }
    let (mut way, mut fact) = (Vec::new(), to);
    while let Some((id, choice)) = before[usize::from(fact.holds)][fact.id] {
        let reason =
            if fact.holds { Reason::Last(choice) } else { Reason::Rival(graph.candidate(id).cell) };
        way.push(Inference::new(graph, fact, reason));
        fact = Fact { id, holds: !fact.holds };
    }
    way.push(Inference::new(graph, from, Reason::Assumed));
    way.reverse();
    way
}

//! Builds the proof of a finding, by repeating the part of the search that led to it.

use super::bits::{Bits, Id, PerCandidate};
use super::branch::{Branch, InnerChains};
use super::choice::Choice;
use super::finding::{Argument, Cycle};
use super::graph::{Fact, Graph, Links, Scene};
use super::method::{Method, helpers_at};
use super::proof::{Form, Inference, Proof, Reason};
use super::trial::Trial;

/// Builds the proof of an argument that `method` found in the scene.
pub fn prove<const W: usize>(
    scene: Scene<W>,
    method: Method,
    argument: &Argument,
    inner: InnerChains<W>,
) -> Proof {
    let way = |from: Fact, to: Fact| match method {
        Method::Multiple => shortest_way(scene, Links::All, from, to),
        _ => branch(scene, method, from, inner).way_to(scene, to.id),
    };
    let (form, branches): (_, Vec<Vec<Inference>>) = match *argument {
        Argument::Chain(links, fact) => {
            (Form::Contradiction, vec![shortest_way(scene, links, fact.opposite(), fact)])
        }
        Argument::Cycle(ref cycle) => (Form::Cycle, vec![way_around(scene.graph, cycle)]),
        Argument::Contradiction(fact) => (
            Form::Contradiction,
            vec![branch(scene, method, fact.opposite(), inner).way_to_clash(scene)],
        ),
        Argument::Double(id, fact) => {
            (Form::Double, vec![way(Fact::yes(id), fact), way(Fact::no(id), fact)])
        }
        Argument::Cases(choice, fact) => {
            let cases = scene.graph.members(choice, scene.marks.of(choice));
            (Form::Cases(choice), cases.map(|id| way(Fact::yes(id), fact)).collect())
        }
    };
    Proof::new(form, branches)
}

/// Follows an assumption again, as `method` did during the search.
fn branch<const W: usize>(
    scene: Scene<W>,
    method: Method,
    assumed: Fact,
    inner: InnerChains<W>,
) -> Branch<W> {
    let links = if method == Method::Nishio { Links::X } else { Links::All };
    let mut branch = Branch::new(scene, &Trial::new(scene.graph, scene.marks), assumed, links);
    if let Method::Dynamic(depth) = method {
        branch.extend(scene, helpers_at(depth), inner);
    }
    branch
}

/// Returns the inferences that lead once around a cycle.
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

/// Returns the inferences that lead from one fact to another by static links, along the first
/// shortest way that a breadth-first search finds. Such a way must exist.
fn shortest_way<const W: usize>(
    scene: Scene<W>,
    links: Links,
    from: Fact,
    to: Fact,
) -> Vec<Inference> {
    let Scene { graph, marks } = scene;
    // For each false fact and each true one, the candidate before it and the choice that they
    // share.
    let mut before =
        [const { None }; 2].map(|none: Option<(Id, Choice)>| PerCandidate::<_, W>::filled(none));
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

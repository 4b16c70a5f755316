//! A trial with its helpers' findings, and what each of its facts depends on.

use std::rc::Rc;

use super::bits::{Bits, Id};
use super::choice::Choice;
use super::finding::{Argument, Finding, Kind, Pool, Rank};
use super::graph::{Fact, Links, Marks, Scene};
use super::helpers;
use super::method::{Helper, Method};
use super::proof::{Inference, Proof, Reason};
use super::trial::{Cause, Trial};
use crate::executor::cancel::checkpoint;
use crate::solver::logic::deduction::Pattern;
use crate::solver::logic::rating::Rating;
use crate::solver::logic::technique::Technique;

/// The functions with which a branch finds and proves chains of its own.
///
/// Nested chains are recursive: a search makes branches, and a branch runs searches. The branch is
/// handed the searches, so that this file need not import the files that import it.
#[derive(Clone, Copy)]
pub struct InnerChains<const W: usize> {
    /// Returns every conclusion that a method finds in a scene, the best first.
    pub find_all: fn(Scene<W>, Method) -> Vec<Finding>,
    pub prove: Prover<W>,
}

/// A function that builds the proof of an argument that a method found in a scene.
type Prover<const W: usize> = fn(Scene<W>, Method, &Argument) -> Proof;

/// A trial, the findings of its helpers, and the supports of its facts.
///
/// A fact's *support* is the fact and all that it depends on. Most facts of a trial lead nowhere,
/// so a support is computed only when asked for, and so is the proof of an inner chain.
pub struct Branch<const W: usize> {
    pub trial: Trial<W>,
    /// The candidates known to be false (index 0), and those known to be true (index 1).
    pub known: [Bits<W>; 2],
    /// The number of helpers, from the first on, that have nothing to add.
    exhausted: usize,
    helps: Vec<Help<W>>,
    /// The candidates that an inner chain ruled out.
    nested: Bits<W>,
    supports: Vec<Bits<W>>,
    /// For each candidate, one more than the index of its support in `supports`, or 0 if that has
    /// not been computed.
    support_places: Vec<u16>,
}

/// One finding of a helper.
enum Help<const W: usize> {
    Pattern {
        technique: Technique,
        pattern: Pattern,
        premises: Bits<W>,
    },
    Chain {
        method: Method,
        marks: Rc<Marks<W>>,
        finding: Finding,
        prover: Prover<W>,
        proved: Option<Proved<W>>,
    },
}

/// The proof of an inner chain, and the false candidates of the trial that it depends on.
#[derive(Clone)]
struct Proved<const W: usize> {
    proof: Rc<Proof>,
    premises: Bits<W>,
}

/// A running count of the complexity of an argument.
#[derive(Default)]
pub struct Tally {
    pub complexity: u32,
    /// The fingerprints of the inner chains counted so far. Each counts once, however many branches
    /// use it.
    inner: Vec<u64>,
}

impl<const W: usize> Branch<W> {
    /// Adds an assumption to a blank trial, and follows it by singles.
    pub fn new(scene: Scene<W>, blank: &Trial<W>, assumed: Fact, links: Links) -> Self {
        let mut trial = blank.clone();
        trial.learn(assumed, Cause::Assumed);
        trial.propagate(scene.graph, links);
        let known = [trial.known(false), trial.known(true)];
        let (helps, supports, support_places) = (Vec::new(), Vec::new(), Vec::new());
        Branch { trial, known, exhausted: 0, helps, nested: Bits::NONE, supports, support_places }
    }

    /// Continues the trial with these helpers, until it clashes or none of them finds anything. The
    /// list must start with the helpers of any earlier call.
    pub fn extend(&mut self, scene: Scene<W>, helpers: &[Helper], inner: InnerChains<W>) {
        while self.trial.clash.is_none()
            && let Some(&helper) = helpers.get(self.exhausted)
        {
            let helps = self.helps.len();
            match helper {
                Helper::Patterns => self.use_patterns(scene),
                Helper::Chains(method) => self.use_chains(scene, method, inner),
            }
            if self.helps.len() == helps {
                self.exhausted += 1;
            } else {
                self.trial.propagate(scene.graph, Links::All);
                (self.known, self.exhausted) =
                    ([false, true].map(|holds| self.trial.known(holds)), 0);
            }
        }
    }

    fn use_patterns(&mut self, scene: Scene<W>) {
        let marks = self.trial.open_marks(scene.graph).clone();
        for (technique, pattern, victims) in helpers::patterns(scene.graph, &marks) {
            if !self.rule_out(victims).is_empty() {
                let mut premises = Bits::NONE;
                helpers::for_each_premise(pattern, &marks.places, |choice, places| {
                    premises |= lost(scene, &marks, choice, places);
                });
                self.helps.push(Help::Pattern { technique, pattern, premises });
            }
        }
    }

    fn use_chains(&mut self, scene: Scene<W>, method: Method, inner: InnerChains<W>) {
        checkpoint();
        let marks = Rc::new(self.trial.open_marks(scene.graph).clone());
        for finding in (inner.find_all)(Scene { graph: scene.graph, marks: &marks }, method) {
            let victims = self.rule_out(finding.victims(scene.graph, &marks));
            if !victims.is_empty() {
                self.nested |= victims;
                self.helps.push(Help::Chain {
                    method,
                    marks: marks.clone(),
                    finding,
                    prover: inner.prove,
                    proved: None,
                });
            }
        }
    }

    /// Makes those of `victims` that are still open false, and returns them. Their cause is the
    /// entry that the caller is about to add to `helps`.
    fn rule_out(&mut self, victims: Bits<W>) -> Bits<W> {
        let cause = Cause::Helper(self.helps.len() as u16);
        victims.iter().filter(|&id| self.trial.learn(Fact::no(id), cause)).collect()
    }

    /// Returns the candidates from whose facts `cause` directly derives the fact about `id`.
    fn premises(&mut self, scene: Scene<W>, id: Id, cause: Cause) -> Bits<W> {
        match cause {
            Cause::Assumed => Bits::NONE,
            Cause::Rival(rival) => Bits::NONE.with(rival),
            Cause::Last(choice) => scene
                .graph
                .members(choice, scene.marks.of(choice))
                .filter(|&other| other != id)
                .collect(),
            Cause::Helper(number) => match &mut self.helps[usize::from(number)] {
                Help::Pattern { premises, .. } => *premises,
                Help::Chain { method, marks, finding, prover, proved } => {
                    let prove = || prove_inner(scene, *method, marks, finding, *prover);
                    proved.get_or_insert_with(prove).premises
                }
            },
        }
    }

    /// Returns the candidates that `cause` depends on, directly or not.
    fn grounds(&mut self, scene: Scene<W>, id: Id, cause: Cause) -> Bits<W> {
        let premises = self.premises(scene, id, cause);
        premises.iter().fold(Bits::NONE, |all, premise| all | self.support(scene, premise))
    }

    fn support(&mut self, scene: Scene<W>, id: Id) -> Bits<W> {
        let cause = self.trial.fact(id).1;
        if let Cause::Rival(rival) = cause {
            return self.support(scene, rival).with(id);
        }
        self.support_places.resize(scene.graph.len(), 0);
        if let Some(place) = self.support_places[usize::from(id)].checked_sub(1) {
            return self.supports[usize::from(place)];
        }
        let support = self.grounds(scene, id, cause).with(id);
        self.supports.push(support);
        self.support_places[usize::from(id)] = self.supports.len() as u16;
        support
    }

    /// Adds to `tally` the complexity of the reasoning for the fact that is known of `id`.
    pub fn count(&mut self, scene: Scene<W>, id: Id, tally: &mut Tally) {
        let support = self.support(scene, id);
        self.count_all(support, tally);
    }

    /// If the trial has ended in a clash, offers the pool the finding that `assumed` is wrong.
    pub fn offer_contradiction(
        &mut self,
        scene: Scene<W>,
        base: Rating,
        assumed: Fact,
        pool: &mut Pool,
    ) {
        if let Some(complexity) = self.contradiction(scene) {
            let rank = Rank::new(base, complexity, Kind::Contradiction, assumed.index() as u32);
            pool.offer(rank, Argument::Contradiction(assumed.opposite()));
        }
    }

    /// Returns the complexity of the reasoning for both sides of the clash, if there is one.
    fn contradiction(&mut self, scene: Scene<W>) -> Option<u32> {
        let (fact, cause) = self.trial.clash?;
        let mut tally = Tally { complexity: 1, inner: Vec::new() };
        let grounds = self.grounds(scene, fact.id, cause);
        self.count_all(grounds, &mut tally);
        self.count(scene, fact.id, &mut tally);
        Some(tally.complexity)
    }

    /// Adds to `tally` the facts of `support`, and the inner chains that it has not yet counted.
    fn count_all(&self, support: Bits<W>, tally: &mut Tally) {
        tally.complexity += support.len();
        for id in (support & self.nested).iter() {
            if let Cause::Helper(number) = self.trial.fact(id).1
                && let Help::Chain { finding, proved: Some(proved), .. } =
                    &self.helps[usize::from(number)]
                && !tally.inner.contains(&proved.proof.fingerprint)
            {
                tally.inner.push(proved.proof.fingerprint);
                tally.complexity += finding.rank.complexity;
            }
        }
    }

    /// The inferences that lead to what is known of `id`, each after those that it needs.
    pub fn way_to(&mut self, scene: Scene<W>, id: Id) -> Vec<Inference> {
        let (mut way, mut written) = (Vec::new(), Bits::NONE);
        self.write(scene, self.trial.fact(id), &mut written, &mut way);
        way
    }

    /// The inferences that lead to both sides of the clash.
    pub fn way_to_clash(&mut self, scene: Scene<W>) -> Vec<Inference> {
        let (mut way, mut written) = (Vec::new(), Bits::NONE);
        if let Some(clash) = self.trial.clash {
            self.write(scene, self.trial.fact(clash.0.id), &mut written, &mut way);
            self.write(scene, clash, &mut written, &mut way);
        }
        way
    }

    /// Appends the inference for a fact to `way`, after those of its premises that are not yet
    /// `written`.
    fn write(
        &mut self,
        scene: Scene<W>,
        (fact, cause): (Fact, Cause),
        written: &mut Bits<W>,
        way: &mut Vec<Inference>,
    ) {
        for premise in self.premises(scene, fact.id, cause).iter() {
            if !written.contains(premise) {
                self.write(scene, self.trial.fact(premise), written, way);
            }
        }
        written.insert(fact.id);
        way.push(Inference::new(scene.graph, fact, self.reason(scene, cause)));
    }

    fn reason(&self, scene: Scene<W>, cause: Cause) -> Reason {
        match cause {
            Cause::Assumed => Reason::Assumed,
            Cause::Rival(rival) => Reason::Rival(scene.graph.candidate(rival).cell),
            Cause::Last(choice) => Reason::Last(choice),
            Cause::Helper(number) => match &self.helps[usize::from(number)] {
                &Help::Pattern { technique, pattern, .. } => Reason::Pattern(technique, pattern),
                Help::Chain { proved, .. } => {
                    Reason::Chain(proved.as_ref().expect("its premises came first").proof.clone())
                }
            },
        }
    }
}

/// Returns the candidates at these places of a choice that are in the scene, but no longer in
/// `marks`.
fn lost<const W: usize>(scene: Scene<W>, marks: &Marks<W>, choice: Choice, places: u16) -> Bits<W> {
    scene.graph.members(choice, places & scene.marks.of(choice) & !marks.of(choice)).collect()
}

/// Proves an inner chain that was found in `marks`. Its premises are all candidates that the trial
/// had removed from the choices that the chain depends on.
fn prove_inner<const W: usize>(
    scene: Scene<W>,
    method: Method,
    marks: &Marks<W>,
    finding: &Finding,
    prover: Prover<W>,
) -> Proved<W> {
    let proof = prover(Scene { marks, ..scene }, method, &finding.argument);
    let mut premises = Bits::NONE;
    proof.for_each_premise(&marks.places, &mut |choice, places| {
        premises |= lost(scene, marks, choice, places);
    });
    Proved { proof: Rc::new(proof), premises }
}

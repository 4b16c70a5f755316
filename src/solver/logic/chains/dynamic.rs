//! Dynamic chains: trials, in which each false candidate may open new links. At a depth above 0,
//! a trial may also use patterns, and chains of its own.

use super::bits::{Bits, Id};
use super::branch::{Branch, InnerChains, Tally};
use super::finding::{Argument, Kind, Pool, Rank};
use super::graph::{Fact, Links, Scene, is_pair};
use super::method::{Depth, base_rating, helpers_at};
use super::multiple;
use super::trial::Trial;

/// The trials of one grid. A search at a greater depth resumes them where they stopped, if it only
/// adds helpers.
pub struct Dynamic<'a, const W: usize> {
    scene: Scene<'a, W>,
    inner: InnerChains<W>,
    /// The candidates of the solution, if it is known. They are used only to skip trials.
    truth: Option<Bits<W>>,
    depth: Depth,
    branches: Vec<Branch<W>>,
    /// For each fact, the index of the branch that assumes it.
    places: Vec<Option<u16>>,
}

/// Whether an assumption might lead to a contradiction. A true one cannot.
fn may_fail<const W: usize>(truth: Option<Bits<W>>, assumed: Fact) -> bool {
    truth.is_none_or(|truth| truth.contains(assumed.id) != assumed.holds)
}

impl<'a, const W: usize> Dynamic<'a, W> {
    pub fn new(scene: Scene<'a, W>, inner: InnerChains<W>, truth: Option<Bits<W>>) -> Self {
        let places = vec![None; 2 * scene.graph.len()];
        Dynamic { scene, inner, truth, depth: 0, branches: Vec::new(), places }
    }

    /// Offers the pool the contradictions, double chains and multiple chains of this depth.
    pub fn search(&mut self, depth: Depth, pool: &mut Pool) {
        if !helpers_at(depth).starts_with(helpers_at(self.depth)) {
            *self = Dynamic::new(self.scene, self.inner, self.truth);
        }
        self.depth = depth;
        self.run_trials(pool);
        let Scene { graph, marks } = self.scene;
        for id in marks.alive.iter() {
            if !self.is_bivalue(id) {
                self.offer_doubles(id, pool);
            }
        }
        marks.for_each_choice(
            Links::All,
            |places| places != 0,
            |choice| {
                let cases = graph.members(choice, marks.of(choice)).map(Fact::yes);
                let first = graph.first_member(choice, marks.of(choice));
                self.for_each_agreement(cases, pool, |pool, fact, complexity, when| {
                    let rank =
                        multiple::rank(base_rating(depth), complexity, choice, first, fact, when);
                    pool.offer(rank, Argument::Cases(choice, fact));
                });
            },
        );
    }

    /// Whether the cell of `id` has exactly two candidates.
    fn is_bivalue(&self, id: Id) -> bool {
        is_pair(self.scene.marks.of(self.scene.graph.candidate(id).choices[0]))
    }

    /// Runs or resumes every trial that is needed, and offers the pool the contradictions.
    fn run_trials(&mut self, pool: &mut Pool) {
        let scene = self.scene;
        let blank = Trial::new(scene.graph, scene.marks);
        self.branches
            .reserve((2 * scene.marks.alive.len() as usize).saturating_sub(self.branches.len()));
        for assumed in scene.marks.alive.iter().flat_map(|id| [Fact::yes(id), Fact::no(id)]) {
            if !self.is_needed(assumed) {
                continue;
            }
            let place = *self.places[assumed.index()].get_or_insert_with(|| {
                self.branches.push(Branch::new(scene, &blank, assumed, Links::All));
                self.branches.len() as u16 - 1
            });
            let branch = &mut self.branches[usize::from(place)];
            branch.extend(scene, helpers_at(self.depth), self.inner);
            branch.offer_contradiction(scene, base_rating(self.depth), assumed, pool);
        }
    }

    /// Whether a trial of this assumption can contribute to a finding.
    ///
    /// Assuming a candidate true is always needed, as a case of its choices. Assuming it false
    /// serves only a contradiction or a double chain, and leads nowhere without a partner or a
    /// helper.
    fn is_needed(&self, assumed: Fact) -> bool {
        let Scene { graph, marks } = self.scene;
        let leads_on =
            || self.depth > 0 || graph.partners(marks, assumed.id, Links::All).next().is_some();
        let is_useful = || may_fail(self.truth, assumed) || !self.is_bivalue(assumed.id);
        assumed.holds || is_useful() && leads_on()
    }

    /// Offers the pool the facts that follow both if `id` is true and if it is false.
    fn offer_doubles(&mut self, id: Id, pool: &mut Pool) {
        let base = base_rating(self.depth);
        let cases = [Fact::yes(id), Fact::no(id)].into_iter();
        self.for_each_agreement(cases, pool, |pool, fact, complexity, when| {
            let order = multiple::order(id.into(), fact, when);
            pool.offer(
                Rank::new(base, complexity, Kind::Double, order),
                Argument::Double(id, fact),
            );
        });
    }

    /// Visits each fact that follows from all the cases and is simple enough for the pool. `visit`
    /// also gets the fact's complexity, and its position in the first case's trial.
    fn for_each_agreement(
        &mut self,
        cases: impl Iterator<Item = Fact> + Clone,
        pool: &mut Pool,
        visit: impl Fn(&mut Pool, Fact, u32, u32),
    ) {
        let (mut places, mut count) = ([0; 9], 0);
        for case in cases {
            let Some(place) = self.places[case.index()] else { return };
            (places[count], count) = (usize::from(place), count + 1);
        }
        let places = &places[..count];
        for holds in [true, false] {
            let known = |&place: &usize| self.branches[place].known[usize::from(holds)];
            let agreed =
                places.iter().map(known).fold(self.scene.marks.alive, |all, ids| all & ids);
            for fact in agreed.iter().map(|id| Fact { id, holds }) {
                if let Some(complexity) = self.complexity(places, fact.id, pool.limit(fact)) {
                    let first = self.branches[places[0]].trial.list(holds);
                    let when = first.iter().take_while(|&&id| id != fact.id).count();
                    visit(pool, fact, complexity, when as u32);
                }
            }
        }
    }

    /// Returns the total complexity of the fact about `id` in the branches with these indices, or
    /// `None` if that is above `limit`.
    fn complexity(&mut self, places: &[usize], id: Id, limit: u32) -> Option<u32> {
        let mut tally = Tally::default();
        for &place in places {
            self.branches[place].count(self.scene, id, &mut tally);
            if tally.complexity > limit {
                return None;
            }
        }
        Some(tally.complexity)
    }
}

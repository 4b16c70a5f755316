//! Solving, rating and explaining with all techniques, including those above 4.4.
//!
//! Unlike the basic techniques, the harder ones can spoil each other: a removal may break a unique
//! rectangle or a short chain. So they go strictly one deduction at a time, and rating and
//! explaining take the same path. Some of them hold only in a puzzle that has exactly one solution.

use std::ops::{ControlFlow, RangeInclusive};

use super::advance::{Advance, Grounds};
use super::basic::apply_easiest;
use super::candidates::Candidates;
use super::chains::{Chain, Method};
use super::deduction::Effect;
use super::intermediate::{aligned_pair, aligned_triple, grave, unique_loop};
use super::outcome::Outcome;
use super::pencil::Pencil;
use super::rating::Rating;
use super::step::Step;
use super::technique::Technique;
use crate::executor::cancel::checkpoint;
use crate::grid::{Puzzle, Solution};

/// A puzzle's three ratings on Sudoku Explainer's whole scale. They are always numbers, never
/// `>4.4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct FullRating {
    /// The rating of the hardest step, or `20.0` if the techniques do not solve the puzzle.
    pub rating: Rating,
    /// The rating of the hardest step up to and including the first that places a digit.
    pub pearl: Rating,
    /// The rating of the first step.
    pub diamond: Rating,
}

/// The ratings of a puzzle whose only solution is `solution`.
pub fn rate_fully(puzzle: &Puzzle, solution: &Solution) -> FullRating {
    let (mut pearl, mut diamond) = (None, None);
    let state = &mut Candidates::new(puzzle);
    let hardest = walk(state, solution, Rating::UNSOLVED, |hardest, has_placed| {
        diamond.get_or_insert(hardest);
        if has_placed {
            pearl.get_or_insert(hardest);
        }
        ControlFlow::Continue(())
    });
    let rating = hardest.map_or(Rating::UNSOLVED, |(rating, _)| rating);
    FullRating { rating, pearl: pearl.unwrap_or(rating), diamond: diamond.unwrap_or(rating) }
}

/// Whether the puzzle's rating is in the range, which takes less work than to find the rating.
/// `>4.4` as either end stands for all ratings above 4.4.
pub fn rates_within(puzzle: &Puzzle, solution: &Solution, range: &RangeInclusive<Rating>) -> bool {
    let (low, high) = Rating::ends(range);
    let is_settled = |hardest| hardest > high || hardest >= low && high == Rating::UNSOLVED;
    // A puzzle that needs a technique above the ceiling is inside a range that is open at the top,
    // and outside any other range. Either way, such techniques need not be tried.
    let ceiling =
        if high == Rating::UNSOLVED { Rating::from_tenths(low.tenths() - 1) } else { high };
    let hardest = walk(&mut Candidates::new(puzzle), solution, ceiling, |hardest, _| {
        if is_settled(hardest) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    (low..=high).contains(&hardest.map_or(Rating::UNSOLVED, |(rating, _)| rating))
}

/// The rating and the technique of the puzzle's hardest step, unless that is above `ceiling`.
pub fn hardest_step(
    puzzle: &Puzzle,
    solution: &Solution,
    ceiling: Rating,
) -> Option<(Rating, Technique)> {
    let hardest = walk(&mut Candidates::new(puzzle), solution, ceiling, |hardest, _| {
        if hardest > ceiling { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    hardest.filter(|&(rating, _)| rating <= ceiling)
}

/// Applies all techniques to a puzzle whose only solution is `solution`, until none is left.
pub fn solve_fully(puzzle: &Puzzle, solution: &Solution) -> Outcome {
    let mut state = Candidates::new(puzzle);
    walk(&mut state, solution, Rating::UNSOLVED, |_, _| ControlFlow::Continue(()));
    state.outcome()
}

/// Returns the steps by all techniques, and the outcome that they lead to, for a puzzle whose only
/// solution is `solution`.
pub fn all_steps(puzzle: &Puzzle, solution: &Solution) -> (Vec<Step>, Outcome) {
    let (mut state, mut steps) = (Candidates::new(puzzle), Vec::new());
    while !state.blanks().is_empty()
        && let Some(advance) =
            Advance::basic(&state).or_else(|| advance(&state, Some(solution), Rating::UNSOLVED))
    {
        steps.push(Step::take(advance, &mut state));
    }
    (steps, state.outcome())
}

/// Solves as far as it can, and returns the hardest step on the way, or `None` if it gets stuck
/// or would need a technique above `ceiling`. After each advance, `watch` is told the hardest
/// rating so far and whether a digit has been placed, and may end the walk.
fn walk(
    state: &mut Candidates,
    solution: &Solution,
    ceiling: Rating,
    mut watch: impl FnMut(Rating, bool) -> ControlFlow<()>,
) -> Option<(Rating, Technique)> {
    let blanks = *state.blanks();
    let mut basic = Technique::LastCell;
    let mut hardest = (basic.rating(), basic);
    while !state.blanks().is_empty() {
        if let Some(used) = apply_easiest(basic, state) {
            (basic, hardest) = (basic.max(used), hardest.max((used.rating(), used)));
        } else {
            let advance = advance(state, Some(solution), ceiling)?;
            advance.effects.iter().for_each(|effect| state.apply(effect));
            (basic, hardest) =
                (Technique::XyzWing, hardest.max((advance.rating, advance.technique)));
        }
        if watch(hardest.0, *state.blanks() != blanks).is_break() {
            break;
        }
    }
    Some(hardest)
}

/// The next deduction in a grid where no basic technique applies. It tries no technique whose
/// least rating is above `ceiling`.
pub(super) fn advance(
    state: &Candidates,
    solution: Option<&Solution>,
    ceiling: Rating,
) -> Option<Advance> {
    let allows = |technique: Technique| technique.rating() <= ceiling;
    if !allows(Technique::UniqueRectangle) {
        return None;
    }
    checkpoint();
    let pencil = &Pencil::new(state);
    let by = |technique, find: fn(&Pencil) -> Option<Advance>| {
        allows(technique).then(|| find(pencil))?
    };
    let by_chains = |methods: &mut dyn Iterator<Item = Method>| {
        let mut methods = methods.take_while(|method| method.least_rating() <= ceiling);
        Chain::find(pencil, solution, &mut methods).map(by_chain)
    };
    unique_loop(pencil)
        .or_else(|| {
            Technique::QUADS
                .into_iter()
                .filter(|&quad| allows(quad))
                .find_map(|quad| Advance::first(quad, state))
        })
        .or_else(|| by(Technique::Bug, grave))
        .or_else(|| by(Technique::AlignedPair, aligned_pair))
        .or_else(|| by_chains(&mut [Method::Static].into_iter()))
        .or_else(|| by(Technique::AlignedTriple, aligned_triple))
        .or_else(|| by_chains(&mut Method::branching()))
}

fn by_chain((chain, effects): (Chain, Vec<Effect>)) -> Advance {
    Advance {
        technique: chain.technique(),
        rating: chain.rating(),
        grounds: Grounds::Chain(chain),
        effects,
    }
}

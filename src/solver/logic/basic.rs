//! Solving, rating and explaining with the *basic* techniques, which rate up to 4.4.
//!
//! [`steps`] takes one deduction at a time, to explain it. [`solve`] and [`rate`] take all that a
//! technique offers at once. They end in the same place, because a deduction is never lost by
//! making another first: it still applies, or easier techniques now do its work.

use super::advance::Advance;
use super::candidates::Candidates;
use super::outcome::Outcome;
use super::rating::Rating;
use super::step::Step;
use super::technique::Technique;
use crate::grid::Puzzle;

/// Applies the techniques until none is left to apply.
pub fn solve(puzzle: &Puzzle) -> Outcome {
    let mut state = Candidates::new(puzzle);
    exhaust(&mut state);
    state.outcome()
}

/// Returns the rating of the hardest technique needed, or `>4.4` if the basic techniques get stuck.
/// The puzzle must have exactly one solution.
pub fn rate(puzzle: &Puzzle) -> Rating {
    let mut state = Candidates::new(puzzle);
    let hardest = exhaust(&mut state);
    if state.blanks().is_empty() { hardest.rating() } else { Rating::BEYOND }
}

/// Returns the steps that a person would take, each by the easiest technique that works, and the
/// outcome that they lead to.
pub fn steps(puzzle: &Puzzle) -> (Vec<Step>, Outcome) {
    let (mut state, mut steps) = (Candidates::new(puzzle), Vec::new());
    while !state.is_contradictory()
        && let Some(advance) = Advance::basic(&state)
    {
        steps.push(Step::take(advance, &mut state));
    }
    (steps, state.outcome())
}

/// Applies techniques for as long as one works. Returns the hardest that was needed.
fn exhaust(state: &mut Candidates) -> Technique {
    let mut hardest = Technique::LastCell;
    while !state.blanks().is_empty()
        && let Some(used) = apply_easiest(hardest, state)
    {
        hardest = hardest.max(used);
    }
    hardest
}

/// Applies all deductions of one basic technique, and returns that technique. It tries one that is
/// harder than `hardest` only if none of the others applies.
pub(super) fn apply_easiest(hardest: Technique, state: &mut Candidates) -> Option<Technique> {
    let before = state.clone();
    hardest.agenda().find(|&technique| apply_all(technique, &before, state))
}

/// Applies to `state` all that `technique` finds in `before`. Returns whether it found anything.
pub(super) fn apply_all(technique: Technique, before: &Candidates, state: &mut Candidates) -> bool {
    let mut found = false;
    technique.search(before, |deduction| {
        state.apply(&deduction.effect);
        found = true;
    });
    found
}

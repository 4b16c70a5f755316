//! Trial-and-error depth, after Denis Berthier.
//!
//! Depth 0 uses only singles. At depth `n`, a candidate may also be removed if assuming it leads to
//! a contradiction at depth `n - 1`. One removal never prevents another, so they can be made in any
//! order. The cheap ones go first, and at depth 1 the hypotheses run side by side, one in each
//! lane.

use super::plane::Plane;
use super::singles::{Hypothesis, Masks, Trials};
use crate::executor::cancel::checkpoint;
use crate::grid::{Puzzle, Solution};

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Open,
    Solved,
    Dead,
}

/// Returns the least depth that solves a puzzle whose only solution is `solution`.
pub fn trial_depth<P: Plane>(none: P, puzzle: &Puzzle, solution: &Solution) -> u8 {
    let mut trials = Trials::new(none);
    let mut masks = puzzle.values().map(|value| if value == 0 { 0x1ff } else { 1 << (value - 1) });
    let is_true = |(cell, digit): Hypothesis| usize::from(solution.values()[cell]) == digit + 1;
    let mut depth = 0;
    while reduce(&mut trials, &mut masks, depth, &is_true) == State::Open {
        depth += 1;
    }
    depth
}

/// Removes every candidate that can be removed at `depth`. Hypotheses for which `is_true` holds
/// cannot lead to a contradiction, so they need not be tried.
fn reduce<P: Plane>(
    trials: &mut Trials<P>,
    masks: &mut Masks,
    depth: u8,
    is_true: &dyn Fn(Hypothesis) -> bool,
) -> State {
    if depth <= 1 {
        return reduce_in_lanes(trials, masks, depth);
    }
    let mut state = reduce(trials, masks, depth - 1, is_true);
    let mut tried_in_vain = 0;
    for (cell, digit) in every_hypothesis().cycle() {
        if state != State::Open || tried_in_vain == 729 {
            break;
        }
        tried_in_vain += 1;
        if is_open(masks, (cell, digit)) && !is_true((cell, digit)) {
            let mut assumed = *masks;
            assumed[cell] = 1 << digit;
            if reduce(trials, &mut assumed, depth - 1, &|_| false) == State::Dead {
                masks[cell] &= !(1 << digit);
                (state, tried_in_vain) = (reduce(trials, masks, depth - 1, is_true), 0);
            }
        }
    }
    state
}

/// Implements [`reduce`] for depths 0 and 1.
fn reduce_in_lanes<P: Plane>(trials: &mut Trials<P>, masks: &mut Masks, depth: u8) -> State {
    loop {
        let before = *masks;
        let open = every_hypothesis().filter(|&candidate| depth > 0 && is_open(masks, candidate));
        let hypotheses: Vec<Hypothesis> = open.collect();
        // Singles must run even if there is no hypothesis to try.
        if hypotheses.is_empty() && !run_trials(trials, masks, &[]) {
            return State::Dead;
        }
        for group in hypotheses.chunks(Trials::<P>::MOST_HYPOTHESES) {
            if !run_trials(trials, masks, group) {
                return State::Dead;
            }
        }
        if *masks == before {
            let is_solved = masks.iter().all(|mask| mask.is_power_of_two());
            return if is_solved { State::Solved } else { State::Open };
        }
    }
}

/// Applies singles to `masks`, and removes each of the `hypotheses` that singles refute. Returns
/// false if `masks` itself leads to a contradiction.
fn run_trials<P: Plane>(
    trials: &mut Trials<P>,
    masks: &mut Masks,
    hypotheses: &[Hypothesis],
) -> bool {
    checkpoint();
    trials.load(masks, hypotheses);
    while trials.sweep() {}
    *masks = trials.base();
    for (lane, &(cell, digit)) in (1..).zip(hypotheses) {
        masks[cell] &= !(u16::from(trials.dead.contains(lane)) << digit);
    }
    !trials.dead.contains(0)
}

fn every_hypothesis() -> impl Iterator<Item = Hypothesis> + Clone {
    (0..729).map(|index| (index / 9, index % 9))
}

/// Whether the digit is one of several candidates of the cell.
fn is_open(masks: &Masks, (cell, digit): Hypothesis) -> bool {
    masks[cell] >> digit & 1 == 1 && masks[cell] != 1 << digit
}

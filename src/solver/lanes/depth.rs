//! Trial-and-error depth, after Denis Berthier.
//!
//! Depth 0 is singles. At depth `n`, a candidate may also be removed if assuming it leads to a
//! contradiction at depth `n - 1`. A removal never prevents another, so their order is free: the
//! cheap ones go first, and at depth 1 all hypotheses run at once, one a lane.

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

/// The least depth that solves a puzzle, whose only solution is `solution`.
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

/// Removes all that `depth` can. Hypotheses known to be true need no trial.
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

fn reduce_in_lanes<P: Plane>(trials: &mut Trials<P>, masks: &mut Masks, depth: u8) -> State {
    loop {
        let before = *masks;
        let open = every_hypothesis().filter(|&it| depth > 0 && is_open(masks, it));
        let hypotheses: Vec<Hypothesis> = open.collect();
        let groups = hypotheses.chunks(Trials::<P>::MOST_HYPOTHESES);
        for group in groups.chain(hypotheses.is_empty().then_some(&[][..])) {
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

/// Removes what singles remove, and the hypotheses that they refute. False on a contradiction.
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

fn is_open(masks: &Masks, (cell, digit): Hypothesis) -> bool {
    masks[cell] >> digit & 1 == 1 && masks[cell] != 1 << digit
}

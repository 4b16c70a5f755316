//! The lane engine: constraint propagation and backtracking on hundreds of puzzles at once.
//!
//! A solver that takes one puzzle at a time spends its time on branches that the CPU cannot
//! predict. This one turns the problem sideways: a [plane] is one vector register for one
//! candidate, with a bit for each lane's puzzle, so one `and` works on all of them.
//!
//! Each lane holds a [node], which is one state of one puzzle's search. A puzzle's first node is
//! built by [convert], or starts out holding just the [clues]. One round of the [board] works on
//! all lanes: it [transpose]s the nodes into [planes], places each lane's [guess], [propagate]s,
//! [choose]s new guesses, and transposes back.
//!
//! Between rounds, each [search] branches, takes a node off its [stack], or reports a solution. A
//! search has one lane while the [stream] of new puzzles lasts, and many lanes in the [tail] of the
//! batch. If guesses are rarely wrong, a [dive] saves time by keeping no stack. A search that makes
//! no progress gets help from a SAT solver in the [fallback].
//!
//! Many functions take a plane called `none`, in which no lane is set. Its type selects the vector
//! instructions, and having one proves that the CPU supports them.

#![allow(clippy::needless_range_loop, reason = "iterators over arrays of vectors are not unrolled")]

#[cfg(target_arch = "x86_64")]
pub(super) mod avx512;
mod bits;
mod board;
mod choose;
mod clues;
mod convert;
mod depth;
mod dive;
mod fallback;
mod gates;
pub(super) mod general;
mod guess;
mod lane_set;
mod node;
mod plane;
mod planes;
mod propagate;
mod queue;
mod search;
mod singles;
mod stack;
mod stream;
mod tail;
#[cfg(test)]
mod tests;
mod transpose;

use std::ops::ControlFlow;

use super::backend::{Backend, with_backend};
use crate::grid::{Puzzle, Solution};
use board::Board;
use plane::{Plane, vectorized};
use search::Reporter;
pub use search::{Found, Root, Wanted, Work};

/// Searches every root, and calls `report` with the wanted solutions. Returning `Break` ends the
/// search of that root only.
pub fn search(
    backend: Backend,
    roots: &[impl Root],
    wanted: Wanted,
    report: impl FnMut(Found) -> ControlFlow<()>,
) -> Work {
    with_backend!(backend, none => search_on(none, roots, wanted, report))
}

/// Counts the solutions of each puzzle, stopping at `limit`.
pub fn count(backend: Backend, puzzles: &[Puzzle], limit: u64) -> Vec<u64> {
    let mut counts = vec![0; puzzles.len()];
    search(
        backend,
        puzzles,
        Wanted::Any(limit),
        #[inline(always)]
        |found| {
            counts[found.root] = found.nth + 1;
            ControlFlow::Continue(())
        },
    );
    counts
}

/// The trial-and-error depth of a puzzle whose only solution is `solution`.
pub fn trial_depth(backend: Backend, puzzle: &Puzzle, solution: &Solution) -> u8 {
    with_backend!(backend, none => depth::trial_depth(none, puzzle, solution))
}

fn search_on<P: Plane>(
    none: P,
    roots: &[impl Root],
    wanted: Wanted,
    report: impl FnMut(Found) -> ControlFlow<()>,
) -> Work {
    vectorized!(none, {
        let mut board = Board::new(none);
        let mut reporter = Reporter::new(wanted, report);
        let mut work = Work::default();
        let roots = if reporter.limit == 0 { &[] } else { roots };
        let unfinished = stream::run(none, &mut board, roots, &mut reporter, &mut work);
        tail::run(none, &mut board, roots, unfinished, &mut reporter, &mut work);
        work
    })
}

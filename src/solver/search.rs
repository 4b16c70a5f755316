//! Searches a batch of grids with the right lane engine: the classic one for classic puzzles, and
//! the general one for all other grids.

use std::ops::ControlFlow::{self, Continue};

use super::lanes::general::{self, Node, Request, RootResult};
use super::lanes::{self, Wanted};
use super::{Engine, Solver, Work};
use crate::grid::{GridSlice, Rules, Values};

/// A solution of the grid at `index`. `nth` numbers that grid's solutions from 0.
pub struct Found<'a> {
    pub index: usize,
    pub nth: u64,
    pub values: &'a [u8],
}

/// What is known once a search is over, besides the solutions.
pub struct Searched {
    /// The indices of the grids whose search ran out of steps. This never happens to a classic
    /// puzzle.
    pub gave_up: Vec<usize>,
    pub work: Work,
}

/// Searches every grid on the calling thread, and calls `visit` with the wanted solutions. One
/// grid's solutions come in order, but interleaved with those of other grids. Returning `Break`
/// ends the search of that grid only.
#[inline(always)]
pub fn search(
    solver: &Solver,
    grids: GridSlice,
    wanted: Wanted,
    mut visit: impl FnMut(Found) -> ControlFlow<()>,
) -> Searched {
    if let Some(puzzles) = grids.as_puzzles() {
        let work = lanes::search(
            solver.backend,
            puzzles,
            wanted,
            #[inline(always)]
            |lanes::Found { root, nth, solution }| {
                visit(Found { index: root, nth, values: solution.values() })
            },
        );
        return Searched { gave_up: Vec::new(), work };
    }
    let (Wanted::First(limit) | Wanted::Any(limit)) = wanted;
    let mut counts = vec![0; grids.len()];
    let mut report = |index: usize, values: Values| {
        counts[index] += 1;
        visit(Found { index, nth: counts[index] - 1, values: &values })
    };
    let (results, work) = search_with_general_engine(solver, grids, limit, Some(&mut report));
    let gave_up = (0..results.len()).filter(|&index| results[index].gave_up).collect();
    Searched { gave_up, work }
}

/// Counts the solutions of each grid, stopping at `limit`. The count is `None` if the search gave
/// up.
pub fn count(solver: &Solver, grids: GridSlice, limit: u64) -> Vec<Option<u64>> {
    match grids.as_puzzles() {
        Some(puzzles) => {
            lanes::count(solver.backend, puzzles, limit).into_iter().map(Some).collect()
        }
        None => {
            let (results, _) =
                search_with_general_engine(&solver.engine(Engine::Lanes), grids, limit, None);
            results.into_iter().map(RootResult::count).collect()
        }
    }
}

/// Hands `visit` the first `limit` solutions of each grid, in depth-first order. Returns the
/// indices of the grids whose search gave up.
pub fn list(
    solver: &Solver,
    grids: GridSlice,
    limit: u64,
    visit: &mut dyn FnMut(Found) -> ControlFlow<()>,
) -> Vec<usize> {
    search(&solver.engine(Engine::Lanes), grids, Wanted::First(limit), visit).gave_up
}

/// Works like [`list`], for a visitor that never stops a search early.
pub fn list_all(
    solver: &Solver,
    grids: GridSlice,
    limit: u64,
    mut visit: impl FnMut(Found),
) -> Vec<usize> {
    list(solver, grids, limit, &mut |found| {
        visit(found);
        Continue(())
    })
}

/// Translates the solver's settings into a request for the general engine.
pub(super) fn request(solver: &Solver, rules: Rules, limit: u64) -> Request {
    let Solver { backend, max_steps, engine, .. } = *solver;
    Request { backend, rules, limit, max_steps, prefers_sat: engine == Engine::Sat }
}

fn search_with_general_engine(
    solver: &Solver,
    grids: GridSlice,
    limit: u64,
    report: Option<&mut dyn FnMut(usize, Values) -> ControlFlow<()>>,
) -> (Vec<RootResult>, Work) {
    let roots = |index, node: &mut Node| node.set(grids.get(index));
    let request = request(solver, grids.notation().rules, limit);
    general::search(request, grids.len(), &roots, report.map(|report| report as _))
}

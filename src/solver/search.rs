//! The one place that picks a lane engine for some grids: the classic one, or the general one.

use std::ops::ControlFlow::{self, Continue};

use super::lanes::general::{self, Ending, Node, Request};
use super::lanes::{self, Wanted};
use super::{Engine, Solver, Work};
use crate::grid::{GridSlice, Rules, Values};

/// A solution of the grid at `index`, which is its `nth`, from 0.
pub struct Found<'a> {
    pub index: usize,
    pub nth: u64,
    pub values: &'a [u8],
}

/// What is known once a search is over, besides the solutions.
pub struct Searched {
    /// The indices of the grids whose search ran out of steps. No classic puzzle's does.
    pub gave_up: Vec<usize>,
    pub work: Work,
}

/// Searches every grid on the calling thread, and hands `visit` the wanted solutions. One grid's
/// come in order, but mixed with those of others. Breaking ends that grid's search.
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
    let (endings, work) = search_generally(solver, grids, limit, Some(&mut report));
    let gave_up = (0..endings.len()).filter(|&index| endings[index].gave_up).collect();
    Searched { gave_up, work }
}

/// Each grid's number of solutions, or `limit` if it has at least that many; `None` if the search
/// gave up.
pub fn count(solver: &Solver, grids: GridSlice, limit: u64) -> Vec<Option<u64>> {
    match grids.as_puzzles() {
        Some(puzzles) => {
            lanes::count(solver.backend, puzzles, limit).into_iter().map(Some).collect()
        }
        None => {
            let (endings, _) = search_generally(&solver.engine(Engine::Lanes), grids, limit, None);
            endings.into_iter().map(Ending::count).collect()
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

/// As [`list`], for a visitor that never breaks.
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

/// What the general engine is asked, on behalf of `solver`.
pub(super) fn request(solver: &Solver, rules: Rules, limit: u64) -> Request {
    let Solver { backend, max_steps, engine, .. } = *solver;
    Request { backend, rules, limit, max_steps, prefers_sat: engine == Engine::Sat }
}

fn search_generally(
    solver: &Solver,
    grids: GridSlice,
    limit: u64,
    report: Option<&mut dyn FnMut(usize, Values) -> ControlFlow<()>>,
) -> (Vec<Ending>, Work) {
    let roots = |index, node: &mut Node| node.set(grids.get(index));
    let request = request(solver, grids.notation().rules, limit);
    general::search(request, grids.len(), &roots, report.map(|report| report as _))
}

//! Solving, counting, validating and scoring grids of any kind, on the calling thread.

use std::ops::ControlFlow::{self, Continue};

use super::lanes::general::{self, Ending, Node, Request};
use super::{Engine, Score, Solver, Validator, Work};
use crate::grid::{Grid, GridFault, Values, Verdict};

/// A grid's only solution, or what is wrong with it.
pub type GridValidity = Result<Grid, GridFault>;

/// Takes a grid's index and one of its solutions. Breaking ends that grid's search.
type Visit<'a> = &'a mut dyn FnMut(usize, Values) -> ControlFlow<()>;

/// What a search starts from.
pub trait Root {
    fn grid(&self) -> &Grid;

    fn write(&self, node: &mut Node) {
        node.set(self.grid());
    }
}

impl Root for Grid {
    fn grid(&self) -> &Grid {
        self
    }
}

/// Searches each run of roots that have the same rules.
fn search(
    solver: &Solver,
    roots: &[impl Root],
    limit: u64,
    mut visit: Option<Visit>,
) -> (Vec<Ending>, Work) {
    let (mut endings, mut works) = (Vec::with_capacity(roots.len()), Vec::new());
    for run in roots.chunk_by(|a, b| a.grid().rules() == b.grid().rules()) {
        let Solver { backend, max_steps, engine, .. } = *solver;
        let (rules, first) = (run[0].grid().rules(), endings.len());
        let request =
            Request { backend, rules, limit, max_steps, prefers_sat: engine == Engine::Sat };
        let mut report =
            visit.as_mut().map(|visit| move |root, values| visit(first + root, values));
        let report = report.as_mut().map(|report| report as Visit);
        let (ended, work) =
            general::search(request, run.len(), &|root, node| run[root].write(node), report);
        endings.extend(ended);
        works.push(work);
    }
    (endings, works.into_iter().sum())
}

/// Each grid's solution, or the verdict that it has instead.
pub fn solve_grids(solver: &Solver, grids: &[Grid]) -> (Vec<Result<Grid, Verdict>>, Work) {
    let mut answers = vec![Err(Verdict::Unsolvable); grids.len()];
    let mut keep = |index: usize, values| {
        answers[index] = Ok(grids[index].with_values(values));
        Continue(())
    };
    let (endings, work) = search(solver, grids, 1 + u64::from(solver.unique), Some(&mut keep));
    for (answer, ending) in answers.iter_mut().zip(endings) {
        if ending.gave_up || ending.solutions > 1 {
            *answer = Err(if ending.gave_up { Verdict::GaveUp } else { Verdict::Multiple });
        }
    }
    (answers, work)
}

/// Each grid's number of solutions, or `limit` if it has at least that many; `None` if the search
/// gave up.
pub fn count_grids(solver: &Solver, grids: &[Grid], limit: u64) -> Vec<Option<u64>> {
    counts(search(&solver.engine(Engine::Lanes), grids, limit, None).0)
}

/// As [`count_grids`], and hands `visit` each solution with its grid's index.
pub fn list_grids(
    solver: &Solver,
    grids: &[Grid],
    limit: u64,
    visit: &mut dyn FnMut(usize, Grid) -> ControlFlow<()>,
) -> Vec<Option<u64>> {
    let mut visit = |index: usize, values| visit(index, grids[index].with_values(values));
    counts(search(&solver.engine(Engine::Lanes), grids, limit, Some(&mut visit)).0)
}

fn counts(endings: Vec<Ending>) -> Vec<Option<u64>> {
    endings.into_iter().map(|ending| (!ending.gave_up).then_some(ending.solutions)).collect()
}

/// Each grid's only solution, or its fault. Pencilmarks have no clues, and so count as `minimal`.
pub fn validate_grids(validator: &Validator, grids: &[Grid]) -> Vec<GridValidity> {
    validate_grids_with(validator, grids, GridFault::unsolvable)
}

/// As [`validate_grids`], but `unsolvable` gives the fault of each grid without a solution.
pub fn validate_grids_with(
    validator: &Validator,
    grids: &[Grid],
    unsolvable: fn(&Grid) -> GridFault,
) -> Vec<GridValidity> {
    let Validator { solver, minimal } = validator;
    let mut found: Vec<Option<GridValidity>> = vec![None; grids.len()];
    let counts = list_grids(solver, grids, 2, &mut |index, solution| {
        found[index] = Some(match found[index].take() {
            Some(Ok(first)) => Err(GridFault::multiple(first, &solution)),
            _ => Ok(solution),
        });
        Continue(())
    });
    let results =
        found.into_iter().zip(counts).zip(grids).map(|((found, count), grid)| match count {
            Some(_) => found.unwrap_or_else(|| Err(unsolvable(grid))),
            None => Err(GridFault::gave_up()),
        });
    let mut results: Vec<GridValidity> = results.collect();
    if *minimal {
        // Enough grids that their tests fill the lanes, in a few megabytes.
        for (grids, results) in grids.chunks(256).zip(results.chunks_mut(256)) {
            find_spare_clues(solver, grids, results);
        }
    }
    results
}

/// Tries a few clues of each grid at a time, since one that is spare settles it.
fn find_spare_clues(solver: &Solver, grids: &[Grid], results: &mut [GridValidity]) {
    let most_cells = grids.iter().map(|grid| grid.values().len()).max().unwrap_or(0);
    let (cells, mut gave_up) = (Vec::from_iter(0..most_cells), vec![false; grids.len()]);
    for cells in cells.chunks(32) {
        let (mut owners, mut tests) = (Vec::new(), Vec::new());
        for (index, grid) in grids.iter().enumerate() {
            if results[index].is_ok() && grid.pencilmarks().is_none() {
                let own = cells.chunks(1).filter(|cell| cell[0] < grid.values().len());
                tests.extend(own.flat_map(|cell| GridWithout::each_of(grid, cell)));
                owners.resize(tests.len(), index);
            }
        }
        for ((&owner, test), has_one) in
            owners.iter().zip(&tests).zip(have_alternatives(solver, &tests))
        {
            gave_up[owner] |= has_one.is_none();
            if let (Ok(solution), Some(false)) = (&results[owner], has_one) {
                results[owner] = Err(GridFault::not_minimal(solution.clone(), test.changed));
            }
        }
    }
    let in_doubt =
        results.iter_mut().zip(gave_up).filter(|(result, gave_up)| *gave_up && result.is_ok());
    in_doubt.for_each(|(result, _)| *result = Err(GridFault::gave_up()));
}

/// Takes into account an answer that may be unreadable. Returns the cause of that, if it is the
/// puzzle's worst fault.
pub fn check_given<E>(
    validity: &mut GridValidity,
    puzzle: &Grid,
    answer: Result<&Grid, E>,
) -> Option<E> {
    match (&*validity, answer) {
        (Err(fault), _) if !fault.is_of_a_unique_puzzle() => None,
        (_, Err(cause)) => Some(cause),
        (Ok(solution), Ok(answer)) if solution.values() == answer.values() => None,
        (_, Ok(answer)) => {
            puzzle.check(answer).unwrap_or_else(|fault| *validity = Err(fault));
            None
        }
    }
}

/// A grid without the clues in `cells`, one of which must now take another digit.
pub struct GridWithout<'a> {
    grid: &'a Grid,
    cells: &'a [usize],
    changed: usize,
}

impl<'a> GridWithout<'a> {
    /// One for each clue in `cells`.
    pub fn each_of(grid: &'a Grid, cells: &'a [usize]) -> impl Iterator<Item = GridWithout<'a>> {
        let clues = cells.iter().filter(|&&cell| grid.values()[cell] != 0);
        clues.map(move |&changed| GridWithout { grid, cells, changed })
    }
}

impl Root for GridWithout<'_> {
    fn grid(&self) -> &Grid {
        self.grid
    }

    fn write(&self, node: &mut Node) {
        node.set(self.grid);
        self.cells.iter().for_each(|&cell| node.allow_all(cell));
        node.rule_out(self.changed, self.grid.allowed(self.changed));
    }
}

/// For each test, whether it has a solution; `None` if the search gave up.
pub fn have_alternatives(solver: &Solver, tests: &[GridWithout]) -> Vec<Option<bool>> {
    let counts = counts(search(&solver.engine(Engine::Lanes), tests, 1, None).0);
    counts.into_iter().map(|count| Some(count? > 0)).collect()
}

/// Scores one answer, `None` if it is unreadable. `validity` is that of the puzzle alone.
pub fn score_grid(puzzle: &Grid, validity: &GridValidity, answer: Option<&Grid>) -> Score {
    let blanks = (puzzle.values().len() - puzzle.clue_count()) as u64;
    let nothing = Score { answers: 1, blanks, ..Score::default() };
    let Some(answer) = answer.filter(|it| it.values().len() == puzzle.values().len()) else {
        return nothing;
    };
    let first = validity.as_ref().map_or_else(GridFault::solution, Some).map(Grid::values);
    if first == Some(answer.values()) || puzzle.check(answer).is_ok() {
        return Score { exact: 1, right_blanks: blanks, ..nothing };
    }
    let cells = first.unwrap_or_default().iter().zip(answer.values()).zip(puzzle.values());
    let right = cells.filter(|&((right, given), &clue)| clue == 0 && right == given);
    Score { right_blanks: right.count() as u64, ..nothing }
}

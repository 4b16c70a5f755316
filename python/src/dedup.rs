//! Finds the puzzles that duplicate earlier ones.

use gridlane::{Deduplicator, Sameness};
use numpy::PyReadwriteArray1;
use pyo3::prelude::*;

use crate::input::{Grids, Input};
use crate::run::{Threads, run};

/// How many items are read at once. It bounds the memory that their copies take.
const BATCH: usize = 1 << 16;

/// Sets `out` to true for each puzzle that duplicates an earlier one, or one in `against`.
#[pyfunction]
pub fn duplicated(
    puzzles: Input,
    against: Option<Input>,
    mut out: PyReadwriteArray1<bool>,
    exact: bool,
    by_solution: bool,
    threads: Threads,
) -> PyResult<()> {
    let (puzzles, against) = (puzzles.grids()?, against.as_ref().map(Input::grids).transpose()?);
    let (py, marks) = (out.py(), out.as_slice_mut()?);
    run(py, threads, || {
        let mut seen = Deduplicator::new(Sameness::new().exact(exact).by_solution(by_solution));
        if let Some(against) = &against {
            for_each_duplicate(&mut seen, against, |_| {});
        }
        for_each_duplicate(&mut seen, &puzzles, |index| marks[index] = true);
    })
}

fn for_each_duplicate(seen: &mut Deduplicator, grids: &Grids, mut take: impl FnMut(usize)) {
    for start in (0..grids.count).step_by(BATCH) {
        let batch = grids.batch(start..grids.count.min(start + BATCH));
        for (index, first) in batch.align(seen.repeats(&batch.puzzles)) {
            if let Ok(Some(_)) = first {
                take(index);
            }
        }
    }
}

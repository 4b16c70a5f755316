//! Picks the cells out of a grid that has other characters among them, always in the same places.

use fearless_simd::prelude::*;

use super::vector::{every_second, splat, vector_at, vector_starts};
use crate::grid::GridRef;
use crate::read::cells;
use crate::read::layout::LayoutKind;

/// Room for the cells of the largest grid, and for one more vector.
pub const CELL_BUFFER_SIZE: usize = 625 + 16;
pub type CellBuffer = [u8; CELL_BUFFER_SIZE];

/// The greatest distance in bytes from one cell of a run to the next.
const MAX_STEP: usize = 4;

/// How many bytes are read from the start of a run, even if that goes beyond the end of the grid.
const OVERREACH: usize = 16 * MAX_STEP;

/// A template for grids with separators between their cells, such as `[5, 3, 0, ...]` or a drawn
/// board.
pub struct Stencil {
    /// The text of the sample grid.
    text: Vec<u8>,
    /// 0 in the place of a cell, and 255 elsewhere.
    mask: Vec<u8>,
    runs: Vec<Run>,
}

/// Up to 16 cells that are evenly spaced.
struct Run {
    start: usize,
    step: usize,
    count: usize,
}

impl Stencil {
    /// Returns the stencil of `text`, which holds `grid`. Returns `Some(None)` if the cells are
    /// adjacent and need no stencil, and `None` if `text` has anything but cells and separators.
    pub fn unless_bare(text: &str, grid: GridRef, kind: LayoutKind) -> Option<Option<Stencil>> {
        let (notation, bytes) = (grid.notation(), text.as_bytes());
        if cells::bare_grid(bytes, notation).is_some_and(|bare| bare.view() == grid) {
            return Some(None);
        }
        let is_between = |c: char| match kind {
            LayoutKind::FreeText => " \t\r\n,;|+-=".contains(c) || cells::is_box_drawing(c),
            _ => " \t,;|[]\"".contains(c),
        };
        let value = |at: usize| cells::value_of(bytes[at], notation).filter(|_| bytes[at] != b'-');
        let places = Vec::from_iter((0..bytes.len()).filter(|&at| value(at).is_some()));
        let is_plain = places.iter().filter_map(|&at| value(at)).eq(grid.values().iter().copied())
            && text.chars().all(|c| is_between(c) || cells::is_cell(c, notation));
        // The digits of a large grid may be letters, which are not valid JSON outside quotes.
        let may_break_json = kind.is_json() && notation.side() > 9;
        if !is_plain || may_break_json || notation.has_pencilmarks {
            return None;
        }
        let mask = (0..bytes.len()).map(|at| if value(at).is_some() { 0 } else { 255 }).collect();
        Some(Some(Stencil { text: bytes.to_vec(), mask, runs: runs(&places) }))
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.text.len()
    }

    /// Copies the cells to the start of `buffer` and returns all of it. Returns `None` if `bytes`
    /// differ from the sample anywhere but in the cells.
    #[inline(always)]
    pub fn gather<'a>(&self, bytes: &[u8], buffer: &'a mut CellBuffer) -> Option<&'a [u8]> {
        let bytes = bytes.get(..self.len() + OVERREACH)?;
        self.copy_cells(bytes, buffer);
        self.matches(bytes).then_some(&buffer[..])
    }

    #[inline(always)]
    fn matches(&self, bytes: &[u8]) -> bool {
        let mut differences = splat(0);
        for at in vector_starts(self.len()) {
            let changes = vector_at(bytes, at) ^ vector_at(&self.text, at);
            differences |= changes & vector_at(&self.mask, at);
        }
        differences.simd_eq(0).all_true()
    }

    /// Copies the cells run by run. A run may write a whole vector, since the next run overwrites
    /// the excess.
    #[inline(always)]
    fn copy_cells(&self, bytes: &[u8], buffer: &mut CellBuffer) {
        let mut done = 0;
        for &Run { start, step, count } in &self.runs {
            let (text, cells) = (&bytes[start..][..OVERREACH], &mut buffer[done..][..16]);
            match step {
                1 => cells.copy_from_slice(&text[..16]),
                2 if cfg!(target_endian = "little") => every_second(text).store_slice(cells),
                _ => (0..count).for_each(|cell| cells[cell] = text[cell * step]),
            }
            done += count;
        }
    }
}

/// Groups the offsets of the cells, `places`, into runs that are as long as possible.
fn runs(places: &[usize]) -> Vec<Run> {
    let mut runs: Vec<Run> = Vec::new();
    for &place in places {
        match runs.last_mut() {
            Some(run) if run.count == 1 && place - run.start <= MAX_STEP => {
                (run.step, run.count) = (place - run.start, 2);
            }
            Some(run) if run.count < 16 && place == run.start + run.count * run.step => {
                run.count += 1
            }
            _ => runs.push(Run { start: place, step: 1, count: 1 }),
        }
    }
    runs
}

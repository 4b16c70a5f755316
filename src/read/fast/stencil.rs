//! Picks the cells out of a grid that has other characters among them, always in the same places.

use fearless_simd::prelude::*;

use super::vector::{every_second, splat, vector_at, vector_starts};
use crate::grid::GridRef;
use crate::read::cells;
use crate::read::layout::LayoutKind;

/// The cells of the largest grid, and a vector more.
pub const ROOM: usize = 625 + 16;
pub type Room = [u8; ROOM];

/// The cells of a run lie at most so far apart.
const MOST_STEP: usize = 4;

/// A run may be read so far, even beyond the end of the grid.
const OVERREACH: usize = 16 * MOST_STEP;

/// The text of a grid whose cells are set apart, such as `[5, 3, 0, ...]` or a drawn board.
pub struct Stencil {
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
    /// The stencil of `text`, which holds `grid`; `Some(None)` if it needs none, and `None` if it
    /// has anything but cells and what sets them apart.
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
        // Outside quotes, JSON takes no letter for a digit.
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

    /// The characters of the cells and some more, if `bytes` start with a text like this.
    #[inline(always)]
    pub fn gather<'a>(&self, bytes: &[u8], room: &'a mut Room) -> Option<&'a [u8]> {
        let bytes = bytes.get(..self.len() + OVERREACH)?;
        self.copy_cells(bytes, room);
        self.matches(bytes).then_some(&room[..])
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

    /// A run may write a whole vector, since the next run overwrites what was too much.
    #[inline(always)]
    fn copy_cells(&self, bytes: &[u8], room: &mut Room) {
        let mut done = 0;
        for &Run { start, step, count } in &self.runs {
            let (text, cells) = (&bytes[start..][..OVERREACH], &mut room[done..][..16]);
            match step {
                1 => cells.copy_from_slice(&text[..16]),
                2 if cfg!(target_endian = "little") => every_second(text).store_slice(cells),
                _ => (0..count).for_each(|cell| cells[cell] = text[cell * step]),
            }
            done += count;
        }
    }
}

/// The `places` of the cells, as the longest runs that they make.
fn runs(places: &[usize]) -> Vec<Run> {
    let mut runs: Vec<Run> = Vec::new();
    for &place in places {
        match runs.last_mut() {
            Some(run) if run.count == 1 && place - run.start <= MOST_STEP => {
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

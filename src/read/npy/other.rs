//! Arrays of grids that are not 9x9 clues.

use std::io;

use super::element::Element;
use super::header::Header;
use crate::grid::Shape;
use crate::read::batch::{Batch, Spans};
use crate::read::bytes::Input;
use crate::read::notation::Notation;
use crate::read::options::ReadOptions;
use crate::read::other::census_of_fields;

/// So many bytes of rows show what an array holds.
const HEAD: usize = 32 << 10;

/// Strings tell their notation, and numbers their size. `input` is at the first row.
pub(super) fn notation_of(
    header: &mut Header,
    input: &mut Input,
    options: &ReadOptions,
) -> io::Result<Option<Notation>> {
    let Header { element, rows, row_bytes, .. } = *header;
    let (cells, named) = (row_bytes / element.size(), options.grids.other_shape());
    if !element.is_text() && cells == 81 && named.is_none() {
        return Ok(None);
    }
    let length = row_bytes * rows.min(HEAD.div_ceil(row_bytes) as u64) as usize;
    input.fill(length)?;
    let head = input.look(length, <[u8]>::to_vec)?;
    if element.is_text() {
        let texts: Vec<String> =
            head.chunks_exact(row_bytes).filter_map(|row| element.text(row)).collect();
        return Ok(census_of_fields(
            &Vec::from_iter(texts.iter().map(String::as_str)),
            &options.grids,
        ));
    }
    // The shape (16, 16) is that of sixteen 4x4 grids, and of one 16x16 grid.
    let is_large = || element.numbers(&head).iter().any(|&it| it > f64::from(4 + options.offset));
    if (rows, cells) == (16, 16) && named.map_or_else(is_large, |it| it.side() == 16) {
        let fortran_sides = header.fortran_sides.map(|_| (16, 16));
        *header = Header { rows: 1, row_bytes: 16 * row_bytes, fortran_sides, element };
    }
    Ok(named
        .or(Shape::of_cells(header.row_bytes / element.size()))
        .map(|it| options.grids.notation(it)))
}

pub(super) fn push(element: Element, row: &[u8], line: u64, notation: Notation, batch: &mut Batch) {
    let ReadOptions { answers, offset, .. } = *batch.options();
    let (grid, spans) = match element.text(row) {
        Some(text) => (notation.read(&text, answers), batch.keep_field(&text)),
        None => (notation.grid_of_numbers(&element.numbers(row), offset), Spans::default()),
    };
    batch.push_grid(line, grid, None, spans);
}

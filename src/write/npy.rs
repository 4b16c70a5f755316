//! NumPy's `.npy`: a row for each answer, with a byte for each cell.

use std::io;

use npyz::{DType, WriteOptions, WriterBuilder};

use super::Value;

/// Returns the header of an array of bytes with the shape `(rows, cells)`.
pub(super) fn header(rows: u64, cells: usize) -> io::Result<Vec<u8>> {
    let bytes = DType::new_scalar("|u1".parse().map_err(io::Error::other)?);
    let options = WriteOptions::new_header_only().dtype(bytes).shape(&[rows, cells as u64]);
    options.writer(Vec::new()).write_header_only()
}

/// Appends one row. An answer that is not a grid becomes all zeros, whatever the offset.
pub(super) fn write_row(answer: Value, offset: u8, cells: usize, out: &mut Vec<u8>) {
    match answer {
        Value::Grid(grid) => out.extend(grid.values().iter().map(|value| value + offset)),
        _ => out.resize(out.len() + cells, 0),
    }
}

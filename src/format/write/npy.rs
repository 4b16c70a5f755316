//! NumPy's `.npy`: a row of 81 bytes for each answer.

use std::io;

use npyz::{DType, WriteOptions, WriterBuilder};

use super::Value;

/// What goes before so many rows.
pub(super) fn header(rows: u64) -> io::Result<Vec<u8>> {
    let bytes = DType::new_scalar("|u1".parse().map_err(io::Error::other)?);
    let options = WriteOptions::new_header_only().dtype(bytes).shape(&[rows, 81]);
    options.writer(Vec::new()).write_header_only()
}

/// An answer that is no grid is all zeros, whatever the offset.
pub(super) fn write_row(answer: Value, offset: u8, out: &mut Vec<u8>) {
    out.extend_from_slice(&match answer {
        Value::Grid(grid) => grid.values().map(|value| value + offset),
        _ => [0; 81],
    });
}

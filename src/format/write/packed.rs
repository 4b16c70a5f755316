//! Rows on their way from the jobs to a Parquet file, whose groups of rows must not depend on
//! where chunks end. A value is its length in four bytes, then its bytes.

use super::Value;

/// The length of a missing value.
const MISSING: u32 = u32::MAX;

pub(super) fn pack(value: Value, out: &mut Vec<u8>) {
    let mut put = |bytes: &[u8]| {
        out.extend_from_slice(&(bytes.len() as u32).to_le_bytes());
        out.extend_from_slice(bytes);
    };
    match value {
        Value::Grid(grid) => put(&grid.text()),
        Value::Text(text) => put(text.as_bytes()),
        Value::Count(count) => put(&count.to_le_bytes()),
        Value::Flag(flag) => put(&[flag.into()]),
        Value::Missing => out.extend_from_slice(&MISSING.to_le_bytes()),
    }
}

/// Takes a value's bytes from the start of `rest`; `None` for a missing value.
#[cfg(feature = "parquet")]
pub(super) fn unpack<'a>(rest: &mut &'a [u8]) -> Option<&'a [u8]> {
    let (length, after) = rest.split_first_chunk().expect("rows are whole");
    *rest = after;
    let length = Some(u32::from_le_bytes(*length)).filter(|&length| length != MISSING)?;
    rest.split_off(..length as usize)
}

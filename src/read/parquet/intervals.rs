//! Makes sure that no months are lost from a column of intervals.
//!
//! A Parquet interval has months, days and milliseconds, as DuckDB writes it. The `parquet` crate
//! decodes either the months or the other two. It drops the months unless the file's Arrow schema
//! asks for them.

use std::sync::Arc;

use arrow_array::Array;
use arrow_schema::{DataType, IntervalUnit, Schema};

use super::table::Table;
use crate::read::error::Cause;
use crate::read::schema::{leaves, map_leaves, retyped};

const DAYS: DataType = DataType::Interval(IntervalUnit::DayTime);
const MONTHS: DataType = DataType::Interval(IntervalUnit::YearMonth);

/// Fails if a column that is decoded as days and milliseconds has any months.
pub(super) fn ensure_no_months(table: &Table) -> Result<(), Cause> {
    let fields = table.schemas.decoded.fields();
    let kinds = leaves(fields);
    let intervals =
        Vec::from_iter(table.all_leaves().filter(|&leaf| kinds.get(leaf) == Some(&DAYS)));
    if intervals.is_empty() {
        return Ok(());
    }
    let as_months = map_leaves(fields, &mut |leaf| {
        if *leaf.data_type() == DAYS { retyped(leaf, MONTHS) } else { leaf.clone() }
    });
    let table = table.decoded_as(Arc::new(Schema::new(as_months)))?;
    for group in 0..table.groups() {
        for rows in table.read(group, 0..table.rows_of(group), 1 << 16, &intervals)? {
            let mut arrays = Vec::from_iter(rows?.columns().iter().map(Array::to_data));
            while let Some(array) = arrays.pop() {
                if *array.data_type() == MONTHS && array.buffers()[0].iter().any(|&byte| byte != 0)
                {
                    return Err(Cause::Months);
                }
                arrays.extend_from_slice(array.child_data());
            }
        }
    }
    Ok(())
}

//! Rows to bytes, in each output format.

mod npy;
mod packed;
#[cfg_attr(not(feature = "parquet"), path = "no_parquet.rs")]
mod parquet;
mod row;
mod text;
mod value;

pub use parquet::ParquetEncoder;
pub use row::{Columns, Row};
pub use text::{Format, write_line};
pub use value::{Kind, Value};

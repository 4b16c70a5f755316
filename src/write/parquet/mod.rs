//! Writes Parquet. The workers build Arrow arrays in parallel, which are then encoded in order.

mod builder;
mod file;
mod printer;
mod types;

pub(super) use builder::TableBuilder;
pub use file::ParquetEncoder;
pub(super) use printer::RowPrinter;
pub(super) use types::Types;

//! Rows to bytes, in each output format.

mod row;
mod text;
mod value;

pub use row::{Columns, Row};
pub use text::Format;
pub use value::Value;

//! Encodes results and records in each output format, and writes them to files.
//!
//! A [`Plan`] says what is written. On each worker an [`Encoder`] encodes and compresses one
//! [`Part`] of the output, and a [`file::Writer`] joins the parts in order.
//!
//! An output holds either a command's *results*, in the columns of a [`Row`], or the records' *own
//! fields*, which are those that they had in the input. A command may follow the own fields with
//! *added* columns, such as the solution. To go from one kind of file to another, own fields first
//! become named fields or a JSON object, so each kind needs only one conversion in and one out.

pub mod draw;
mod encoder;
mod error;
mod fields;
pub mod file;
mod heading;
mod name;
mod npy;
mod own;
#[cfg_attr(not(feature = "parquet"), path = "no_parquet.rs")]
mod parquet;
mod part;
mod plan;
pub mod rewrite;
mod row;
mod text;
mod value;

pub use encoder::Encoder;
pub use error::{Refusal, WriteError};
pub use heading::{Headed, Headings};
pub use name::{Codec, FileKind};
pub use own::{Converter, place_of};
pub use parquet::ParquetEncoder;
pub use part::Part;
pub use plan::{Format, Plan, Task};
pub use row::{Columns, Row};
pub use value::{Kind, Value};

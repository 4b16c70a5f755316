//! Rows and records to bytes, in each output format.
//!
//! A [`Plan`] says what is written. On each worker an [`Encoder`] makes a [`Part`] of it, compressed
//! if need be, and the parts are joined in order. Own columns that change their kind of file go by
//! way of named fields or a JSON object, so each kind needs only one way in and one way out.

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

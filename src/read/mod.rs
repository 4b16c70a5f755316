//! Turns the bytes of an input into batches of records.
//!
//! ```text
//! bytes -> sniff the head -> Layout                      once; it never changes
//!   |                          |
//!   +-> cut at record ends -> Piece -> parse -> Batch -> number its lines
//!       (one thread)                   (any thread)      (in order)
//! ```
//!
//! A parser is a function of a layout and some bytes, and a cut falls only where nothing before it
//! bears on what follows. So the records never depend on where the cuts fell.
//!
//! Three functions serve all formats: [`columns::choose_columns`], [`field::grid`] and
//! [`find::find_grids`].

mod batch;
pub mod bytes;
mod cells;
mod columns;
mod damage;
mod error;
mod field;
mod find;
mod json;
mod layout;
mod lines;
mod names;
mod notation;
mod npy;
mod numbering;
mod options;
mod other;
mod own;
#[cfg(feature = "parquet")]
mod parquet;
mod piece;
mod quotes;
mod reader;
mod reply;
mod rewrite;
mod shard;
mod sniff;
#[cfg(test)]
mod tests;
mod text;
mod xml;

pub use batch::{Batch, Record};
pub use damage::Damage;
#[cfg(not(feature = "parquet"))]
pub use error::without_parquet;
pub use error::{ReadError, Remedy};
pub use field::{answer_in, puzzle_in};
pub(super) use json::Json;
pub use layout::{Column, Layout, LayoutKind};
#[cfg(feature = "parquet")]
pub(super) use names::is_name_of_grids;
pub use notation::{Accepted, GridOptions};
pub use numbering::{Numbering, Remarks};
pub use options::{InputFormat, ReadOptions, Shard};
pub use other::TextReader;
pub(super) use own::OwnFields;
pub use piece::Piece;
pub use reader::Reader;

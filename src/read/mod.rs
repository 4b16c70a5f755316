//! Turns the bytes of an input into batches of records, for grids of every size.
//!
//! ```text
//! bytes -> sniff the head -> Notation, Layout
//!   |                          |
//!   +-> cut at record ends -> Piece -> parse -> Batch -> number its lines
//!       (one thread)                   (any thread)      (in order)
//! ```
//!
//! A parser is a function of a layout and some bytes, and a cut falls only where nothing before it
//! bears on what follows. So the records never depend on where the cuts fell.
//!
//! Three functions serve all formats: [`columns::choose_columns`] says where the grids of a table
//! are, [`decode::decode`] makes a grid of one field, and [`find::Finder`] finds those in free
//! text. A module imports only those that stand above it in the list below.

// The basic types and helpers that all formats share.
pub mod bytes;
pub mod lines;
pub mod names;
#[cfg(feature = "parquet")]
pub mod schema;

mod damage;
mod error;
mod folder;
mod layout;
mod options;

mod batch;
mod numbering;
mod piece;

// From text to grids.
pub mod cells;
pub mod quoting;

mod find;

mod decode;
mod vote;

mod columns;

// The formats.
mod fast;

mod csv;
mod json;
mod npy;
#[cfg(feature = "parquet")]
mod parquet;
mod xml;

mod text;

// One input from start to end.
mod parse;

mod cut;

mod shard;
mod sniff;

mod reader;
#[cfg(test)]
mod tests;
mod texts;

pub use batch::{Batch, Record};
pub use bytes::{Encoding, UnknownEncoding};
pub use damage::Damage;
#[cfg(not(feature = "parquet"))]
pub use error::without_parquet;
pub use error::{ReadError, Remedy};
pub use folder::files_of;
pub use json::Json;
#[cfg(feature = "parquet")]
pub use json::without_surrogates;
pub use layout::{Column, Layout, LayoutKind};
pub use numbering::{Numbering, Remarks};
pub use options::{Accepted, GridOptions, InputFormat, ReadOptions, Shard};
pub use piece::Piece;
pub use reader::Reader;
pub use texts::{TextReader, answer_in, puzzle_in};

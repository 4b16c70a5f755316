//! Reads JSON Lines and JSON documents.

mod beside;
mod document;
mod guess;
mod keys;
mod lines;
mod rows;
mod value;

pub use document::Document;
pub use guess::{Guess, kind_of};
pub use keys::fields_of;
pub use lines::{layout_of_lines, parse_lines, why_without_puzzles};
#[cfg(feature = "parquet")]
pub use value::without_surrogates;
pub use value::{Json, leaves};

//! JSON Lines and JSON documents.

mod chat;
mod document;
mod guess;
mod lines;
mod regular;
mod rows;
mod value;

pub(super) use document::Document;
pub(super) use guess::{Guess, kind_of};
pub(super) use lines::{layout_of_lines, lines_without_puzzles, parse_lines};
pub(crate) use value::Json;
pub(super) use value::leaves;

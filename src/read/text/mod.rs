//! Lists, delimited tables and free text.

mod cut;
mod fields;
mod header;
mod labels;
mod list;
mod other_sniff;
mod regular;
mod sample;
mod sniff;
mod table;

use super::batch::Batch;
use super::error::Refusal;
use super::layout::LayoutKind;
use super::lines::decode;
use super::other;
pub(super) use cut::{Lines, ParseFn, any_cut};
pub(super) use fields::Splitter;
pub(super) use sniff::layout_of;

/// Adds the records in `bytes`, which lie between two cuts.
pub(super) fn parse(bytes: &[u8], batch: &mut Batch) -> Result<(), Refusal> {
    let origin = batch.origin.clone();
    let notation = origin.options.notation.filter(|_| origin.layout.kind != LayoutKind::Table);
    let shape = regular::Shape::of(&origin.layout);
    // Where nothing is kept of them, regular rows need not even be copied.
    let (start, lines) =
        if origin.options.keep_text { (0, 0) } else { shape.take_rows(bytes, (0, 0), batch) };
    let mut text = std::mem::take(&mut batch.text);
    decode(&bytes[start..], &mut text);
    let parsed = match (origin.layout.kind, notation) {
        (_, Some(notation)) => other::parse(&text, notation, batch),
        (LayoutKind::Table, _) => table::parse(&text, lines, &shape, batch),
        _ => list::parse(&text, lines, &shape, batch),
    };
    batch.text = text;
    parsed.map(|lines| batch.notes.lines = lines)
}

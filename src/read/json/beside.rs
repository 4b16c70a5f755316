//! Gives each row of a list the fields that stand beside that list, so that none is lost when the
//! rows are written: `{"day": 1, "puzzles": [A, B]}` has the rows `{"day":1,"puzzle":A}` and
//! `{"day":1,"puzzle":B}`.

use std::borrow::Cow;

use super::value::Json;
use crate::read::batch::Spans;
use crate::read::error::Cause;
use crate::read::lines::shown;

/// The limit on the total size of the fields, since every row repeats them.
const MAX_BYTES: usize = 16 << 10;

/// The keys and the values of the fields beside a list.
#[derive(Default)]
pub struct SiblingFields {
    fields: Vec<(String, String)>,
    bytes: usize,
}

impl SiblingFields {
    pub fn add(&mut self, key: &str, value: Json) -> Result<(), Cause> {
        self.bytes += key.len() + value.0.len();
        self.fields.push((key.to_owned(), value.0.to_owned()));
        if self.bytes > MAX_BYTES { Err(Cause::Unkept(shown(key))) } else { Ok(()) }
    }

    /// Puts the fields in front of the row's own, and shifts `spans` to match. A key that the row
    /// already has gets the prefix `outer_`.
    pub fn prepend_to(&self, row: &mut Cow<str>, spans: &mut Spans) {
        if self.fields.is_empty() {
            return;
        }
        let whole = Json(row);
        let mut taken =
            Vec::from_iter(whole.members().into_iter().map(|(key, _)| key.into_owned()));
        let is_empty_object = whole.is_object() && taken.is_empty();
        if !whole.is_object() {
            taken.push("puzzle".to_owned());
        }
        let mut members = Vec::new();
        for (key, value) in &self.fields {
            let mut key = key.clone();
            while taken.contains(&key) {
                key.insert_str(0, "outer_");
            }
            members.push(format!("{}:{value}", serde_json::Value::from(&*key)));
            taken.push(key);
        }
        let (members, comma) = (members.join(","), if is_empty_object { "" } else { "," });
        let (text, closing) = match whole.0.strip_prefix('{') {
            Some(rest) => (format!("{{{members}{comma}{rest}"), ""),
            None => (format!("{{{members},\"puzzle\":{}", whole.0), "}"),
        };
        let shift = text.len() - whole.0.len();
        for span in [&mut spans.puzzle, &mut spans.solution] {
            *span = span.start + shift..span.end + shift;
        }
        spans.text = 0..text.len() + closing.len();
        *row = (text + closing).into();
    }
}

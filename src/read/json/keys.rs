//! Treats the keys of JSON objects as the columns of a table.

use super::value::Json;
use crate::grid::Notation;
use crate::read::cells::is_open;
use crate::read::columns::{Sample, choose_columns};
use crate::read::decode::{Role, Value, decode};
use crate::read::error::Cause;
use crate::read::layout::{Column, Roles};
use crate::read::names;
use crate::read::options::ReadOptions;

/// Keys beyond this number are ignored.
const MAX_KEYS: usize = 1000;

/// Objects that are nested deeper than this in a row are ignored.
const MAX_KEY_DEPTH: usize = 8;

/// Decides which key of these `rows` holds the puzzles, and which their solutions.
pub fn choose_keys(
    rows: &[Json],
    notation: Notation,
    options: &ReadOptions,
) -> Result<Roles, Cause> {
    let mut columns: Vec<(Column, Vec<Value>)> = Vec::new();
    for (index, &row) in rows.iter().enumerate() {
        // In a file of answers any field counts, since a reply may be a list of messages in any
        // form.
        for (path, field) in fields_of(row, notation)
            .into_iter()
            .filter(|(_, field)| options.answers || field.is_leaf(notation))
        {
            let at =
                columns.iter().position(|(column, _)| column.path == path).unwrap_or(columns.len());
            if at == columns.len() && at < MAX_KEYS {
                let name = if row.is_array() { String::new() } else { path.join(".") };
                columns.push((
                    Column { name, fields: at..at + 1, path },
                    vec![Value::Missing; rows.len()],
                ));
            }
            if let Some((_, values)) = columns.get_mut(at) {
                values[index] = field.value();
            }
        }
    }
    let samples =
        columns.into_iter().map(|(column, values)| Sample::new(column, values, notation, options));
    choose_columns(&samples.collect::<Vec<_>>(), options)
}

/// The members of a row and of the objects in it, each with the keys that lead to it.
pub fn fields_of(row: Json<'_>, notation: Notation) -> Vec<(Vec<String>, Json<'_>)> {
    fn add<'a>(
        value: Json<'a>,
        parents: &[String],
        notation: Notation,
        fields: &mut Vec<(Vec<String>, Json<'a>)>,
    ) {
        for (key, member) in value.members().into_iter().take(MAX_KEYS) {
            let path = [parents, &[key.into_owned()]].concat();
            if !member.is_object() {
                fields.push((path, member));
            } else if path.len() <= MAX_KEY_DEPTH && !is_collection(member, notation) {
                add(member, &path, notation, fields);
            }
        }
    }
    let mut fields = Vec::new();
    add(row, &[], notation, &mut fields);
    fields
}

/// Whether `value` may hold many records: an array that is not a grid, an object of several
/// puzzles, or a column as pandas writes it, `{"0": ..., "1": ...}`.
pub fn is_collection(value: Json, notation: Notation) -> bool {
    if !value.is_object() {
        return !value.is_leaf(notation);
    }
    let members = value.members();
    let may_be_record = |member: Json| {
        member.is_object() || is_open(&decode(&member.value(), notation, Role::Puzzle))
    };
    let has_several =
        || members.iter().filter(|(_, member)| may_be_record(*member)).nth(1).is_some();
    members.iter().all(|(key, _)| key.parse::<u64>().is_ok())
        || !members.iter().any(|(key, _)| names::is_puzzle(key)) && has_several()
}

/// Turns `columns` of equal length, each with its name, into one JSON object for each row.
pub fn transposed(columns: &[(&str, Vec<Json>)]) -> Vec<String> {
    let keys =
        Vec::from_iter(columns.iter().map(|(name, _)| serde_json::Value::from(*name).to_string()));
    let row = |index: usize| {
        let members =
            keys.iter().zip(columns).map(|(key, (_, values))| format!("{key}:{}", values[index].0));
        format!("{{{}}}", members.collect::<Vec<_>>().join(","))
    };
    (0..columns[0].1.len()).map(row).collect()
}

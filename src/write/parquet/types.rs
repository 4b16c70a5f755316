//! The types of the columns.

use std::sync::Arc;

use arrow_schema::{DataType, Field, Fields, Schema, SchemaRef};

use crate::read::{Batch, Json, Layout};
use crate::write::error::WriteError;
use crate::write::plan::Plan;
use crate::write::value::Kind;

/// Deeper JSON has no type.
const MOST_DEPTH: usize = 32;

/// Those of an output with its records' own fields.
#[derive(Clone)]
pub(in crate::write) struct Types {
    /// Of the own fields alone.
    pub(super) own: SchemaRef,
    /// With the answer.
    pub(super) stated: SchemaRef,
    /// Whether they are those of a Parquet file, rather than of the first objects.
    is_given: bool,
}

impl Types {
    pub fn of(
        batch: &Batch,
        objects: &[String],
        answer: Option<(&str, Kind)>,
    ) -> Result<Types, WriteError> {
        let given = batch.layout().schema.clone();
        let own = given.clone().unwrap_or_else(|| {
            // A field that fits no type keeps its first, and is refused when its row is written.
            let all = objects
                .iter()
                .fold(Fields::empty(), |all, object| merged(&all, Json(object), 0).unwrap_or(all));
            Arc::new(Schema::new(all.iter().map(|field| settled(field)).collect::<Fields>()))
        });
        let fields = own.fields().iter().cloned().chain(answer.map(|it| Arc::new(field(it))));
        let stated =
            Arc::new(Schema::new_with_metadata(fields.collect::<Fields>(), own.metadata().clone()));
        Ok(Types { own, stated, is_given: given.is_some() })
    }

    /// Whether the rows of another file can follow.
    pub fn admits(&self, layout: &Layout) -> bool {
        !self.is_given || layout.schema.as_ref().is_some_and(|it| it.fields() == self.own.fields())
    }

    /// Fails with the key of a member of `object` that does not fit.
    pub(super) fn check(&self, object: &str) -> Result<(), String> {
        let fits = |key: &str, value| {
            let known = self.own.fields().find(key).map(|(_, field)| field.data_type());
            known.is_some_and(|known| widened(known, value, 0).as_ref() == Some(known))
        };
        Json(object)
            .members()
            .into_iter()
            .find(|(key, value)| !fits(key, *value))
            .map_or(Ok(()), |it| Err(it.0.into_owned()))
    }
}

/// The columns of a command's own results; of an input without records, what it would have had.
pub(super) fn results_schema(plan: &Plan) -> Schema {
    let own = [("puzzle", Kind::Grid)]
        .into_iter()
        .chain(plan.columns.answer.map(|name| (name, plan.columns.kind)));
    Schema::new(if plan.format().is_some() {
        plan.columns.all().map(field).collect::<Fields>()
    } else {
        own.map(field).collect()
    })
}

fn field((name, kind): (&str, Kind)) -> Field {
    let kind = match kind {
        Kind::Grid | Kind::Text => DataType::Utf8,
        Kind::Count => DataType::Int64,
        Kind::Tenths => DataType::Float64,
        Kind::Flag => DataType::Boolean,
    };
    Field::new(name, kind, true)
}

/// The type that holds both `known` and `value`, if any does.
fn widened(known: &DataType, value: Json, depth: usize) -> Option<DataType> {
    use DataType::*;
    let is_whole = value.0.bytes().all(|byte| byte.is_ascii_digit() || byte == b'-');
    match (value.0.as_bytes()[0], known) {
        _ if depth > MOST_DEPTH => None,
        (b'n', _) => Some(known.clone()),
        (b'"', Null | Utf8) => Some(Utf8),
        (b't' | b'f', Null | Boolean) => Some(Boolean),
        (b'{', Null) => merged(&Fields::empty(), value, depth + 1).map(Struct),
        (b'{', Struct(fields)) => merged(fields, value, depth + 1).map(Struct),
        (b'[', Null | List(_)) => {
            let item = if let List(item) = known { item.data_type().clone() } else { Null };
            let item = value
                .elements()
                .into_iter()
                .try_fold(item, |item, it| widened(&item, it, depth + 1))?;
            Some(DataType::new_list(item, true))
        }
        (b'"' | b't' | b'f' | b'{' | b'[', _) => None,
        // Too many digits for any number, such as the 81 of a puzzle.
        (_, Null | Int64) if is_whole && value.0.parse::<i64>().is_err() => Some(Utf8),
        (_, Utf8) if is_whole => Some(Utf8),
        (_, Null | Int64) if value.0.parse::<i64>().is_ok() => Some(Int64),
        (_, Null | Int64 | Float64) if !is_whole || value.0.len() <= 15 => Some(Float64),
        _ => None,
    }
}

fn merged(known: &Fields, object: Json, depth: usize) -> Option<Fields> {
    let mut fields: Vec<Field> = known.iter().map(|it| (**it).clone()).collect();
    for (key, value) in object.members() {
        let at = fields.iter().position(|it| *it.name() == key).unwrap_or_else(|| {
            fields.push(Field::new(key, DataType::Null, true));
            fields.len() - 1
        });
        let kind = widened(fields[at].data_type(), value, depth)?;
        fields[at].set_data_type(kind);
    }
    Some(fields.into())
}

/// A field that has only been null so far is most likely text.
fn settled(field: &Field) -> Field {
    field.clone().with_data_type(match field.data_type() {
        DataType::Null => DataType::Utf8,
        DataType::List(item) => DataType::List(settled(item).into()),
        DataType::Struct(fields) => DataType::Struct(fields.iter().map(|it| settled(it)).collect()),
        other => other.clone(),
    })
}

//! Decides the column types of a Parquet output: those of a Parquet input, or else inferred from
//! the records as JSON.

use std::sync::Arc;

use arrow_schema::{DataType, Field, Fields, Schema, SchemaRef};

use crate::read::schema::{Schemas, map_leaves, retyped};
use crate::read::{Batch, Json, Layout};
use crate::write::error::WriteError;
use crate::write::plan::Plan;
use crate::write::value::Kind;

/// The keys in a footer under which Spark and Avro list the columns. They are dropped when a column
/// is added, since those libraries would not see it.
const FOREIGN_SCHEMAS: [&str; 2] =
    ["org.apache.spark.sql.parquet.row.metadata", "parquet.avro.schema"];

/// The deepest nesting of JSON for which a type is inferred.
const MOST_DEPTH: usize = 32;

/// The column types of an output that holds its records' own fields.
#[derive(Clone)]
pub(in crate::write) struct Types {
    /// The own fields, as they are in memory and in the file.
    pub(super) own: SchemaRef,
    /// The own fields and the added ones, as the footer states them for Arrow.
    pub(super) stated: SchemaRef,
    /// The schemas of the first input, if that is a Parquet file.
    given: Option<Schemas>,
}

impl Types {
    /// Takes the types from `batch` if it came from Parquet, and otherwise infers them from
    /// `objects`, the first records as JSON. The `added` columns follow.
    pub fn of(
        batch: &Batch,
        objects: &[String],
        added: &[(&str, Kind)],
    ) -> Result<Types, WriteError> {
        let given = batch.layout().schemas.clone();
        let Schemas { stated, decoded: own } = given.clone().unwrap_or_else(|| {
            // A field that fits no type keeps its first, and is refused when its row is written.
            let all = objects
                .iter()
                .fold(Fields::empty(), |all, object| merged(&all, Json(object), 0).unwrap_or(all));
            let schema = Arc::new(Schema::new(
                all.iter().map(|field| with_null_as_text(field)).collect::<Fields>(),
            ));
            Schemas { stated: Arc::clone(&schema), decoded: schema }
        });
        let mut metadata = stated.metadata().clone();
        if !added.is_empty() {
            metadata.retain(|key, _| !FOREIGN_SCHEMAS.contains(&key.as_str()));
        }
        let own_fields = map_leaves(stated.fields(), &mut with_any_categories);
        let fields =
            own_fields.iter().cloned().chain(added.iter().map(|&column| Arc::new(field(column))));
        let stated = Arc::new(Schema::new_with_metadata(fields.collect::<Fields>(), metadata));
        Ok(Types { own, stated, given })
    }

    /// Whether the rows of another file can follow: it has the same columns, in any order.
    pub fn admits(&self, layout: &Layout) -> bool {
        let columns = |schemas: &Schemas| {
            let both = schemas.stated.fields().iter().zip(schemas.decoded.fields());
            let mut columns = Vec::from_iter(both.map(|(stated, decoded)| {
                (
                    stated.name().clone(),
                    normalized(stated.data_type()),
                    normalized(decoded.data_type()),
                )
            }));
            columns.sort();
            columns
        };
        self.given.as_ref().map(columns) == layout.schemas.as_ref().map(columns)
    }

    /// Checks that each member of `object` fits its column and appears once. Fails with the key of
    /// the first that does not.
    pub(super) fn check(&self, object: &str) -> Result<(), String> {
        let fits = |key: &str, value| {
            let known = self.own.fields().find(key).map(|(_, field)| field.data_type());
            known.is_some_and(|known| widened(known, value, 0).as_ref() == Some(known))
        };
        let members = Json(object).members();
        let is_repeated = |at: usize| members[..at].iter().any(|(key, _)| *key == members[at].0);
        let misfit =
            (0..members.len()).find(|&at| !fits(&members[at].0, members[at].1) || is_repeated(at));
        misfit.map_or(Ok(()), |at| Err(members[at].0.clone().into_owned()))
    }
}

/// Gives a categorical column 32-bit keys and no order. The output lists the categories as they
/// come, not in the input's order, and the input's row groups may together have more than its keys
/// can count. A column from Polars is left alone, since its metadata lists the categories.
fn with_any_categories(leaf: &Field) -> Field {
    match leaf.data_type() {
        DataType::Dictionary(_, values)
            if !leaf.metadata().keys().any(|key| key.starts_with("_PL_")) =>
        {
            let kind = DataType::Dictionary(Box::new(DataType::Int32), values.clone());
            retyped(leaf, kind).with_dict_is_ordered(false)
        }
        _ => leaf.clone(),
    }
}

/// Returns the type without the details that only concern memory, in which libraries differ: pandas
/// writes a `large_string` where pyarrow writes a `string`.
fn normalized(kind: &DataType) -> DataType {
    use DataType::*;
    let plain =
        |name: &str, field: &Field| Arc::new(Field::new(name, normalized(field.data_type()), true));
    match kind {
        LargeUtf8 | Utf8View => Utf8,
        LargeBinary | BinaryView => Binary,
        Dictionary(_, values) => normalized(values),
        Timestamp(unit, Some(_)) => Timestamp(*unit, Some("UTC".into())),
        List(item)
        | LargeList(item)
        | ListView(item)
        | LargeListView(item)
        | FixedSizeList(item, _) => List(plain("", item)),
        Map(entries, _) => Map(plain("", entries), false),
        Struct(fields) => Struct(fields.iter().map(|field| plain(field.name(), field)).collect()),
        other => other.clone(),
    }
}

/// Returns the schema of a command's results. If the plan writes the records' own fields, this is
/// the schema for an input with no records: `puzzle` and the added columns.
pub(super) fn results_schema(plan: &Plan) -> Schema {
    let own = [("puzzle", Kind::Grid)].into_iter().chain(plan.added());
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

/// Returns a type that holds both the values of `known` and `value`, if there is one.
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
                .try_fold(item, |item, element| widened(&item, element, depth + 1))?;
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

/// Returns the `known` fields, extended and widened to hold the members of `object`, if they can
/// be.
fn merged(known: &Fields, object: Json, depth: usize) -> Option<Fields> {
    let mut fields: Vec<Field> = known.iter().map(|field| (**field).clone()).collect();
    for (key, value) in object.members() {
        let at = fields.iter().position(|field| *field.name() == key).unwrap_or_else(|| {
            fields.push(Field::new(key, DataType::Null, true));
            fields.len() - 1
        });
        let kind = widened(fields[at].data_type(), value, depth)?;
        fields[at].set_data_type(kind);
    }
    Some(fields.into())
}

/// Gives the string type to a field that has only held nulls so far, since it is most likely text.
fn with_null_as_text(field: &Field) -> Field {
    field.clone().with_data_type(match field.data_type() {
        DataType::Null => DataType::Utf8,
        DataType::List(item) => DataType::List(with_null_as_text(item).into()),
        DataType::Struct(fields) => {
            DataType::Struct(fields.iter().map(|field| with_null_as_text(field)).collect())
        }
        other => other.clone(),
    })
}

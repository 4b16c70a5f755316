//! The types of a Parquet file's columns: as its writer stated them, and as they are decoded.
//!
//! Columns are decoded by their Parquet types alone, so that they are written back as the same
//! types, whichever library wrote them. What Arrow's own metadata adds, such as categories or
//! 64-bit offsets, is only stated again in the footer of the output.

use std::sync::Arc;

use arrow_array::{ArrayRef, Int64Array, RecordBatch};
use arrow_schema::{ArrowError, DataType, Field, FieldRef, Fields, Schema, SchemaRef, TimeUnit};
use parquet::arrow::ARROW_SCHEMA_META_KEY;
use parquet::basic::Type;
use parquet::file::metadata::FileMetaData;
use serde_json::{Value, json};

/// The two schemas of a file, which have the same columns.
#[derive(Clone, Debug)]
pub struct Schemas {
    /// The schema as the writer stated it. Its metadata holds the keys of the file's footer.
    pub stated: SchemaRef,
    /// The schema that rows are decoded with. Strings are views, so that a long one in a dictionary
    /// is not copied for each row.
    pub decoded: SchemaRef,
}

/// The ids that pandas stores as a range in the footer instead of as a column.
#[derive(Clone, Copy)]
pub struct RangeIndex {
    start: i64,
    step: i64,
}

impl Schemas {
    /// Derives both schemas. `stated` includes the Arrow metadata that the writer stored, and
    /// `plain` comes from the Parquet types alone.
    pub fn new(stated: &Schema, plain: &Schema, file: &FileMetaData) -> Schemas {
        let mut keys = file.key_value_metadata().into_iter().flatten();
        let is_from_arrow = keys.any(|pair| pair.key == ARROW_SCHEMA_META_KEY);
        let are_int96 =
            || file.schema_descr().columns().iter().map(|leaf| leaf.physical_type() == Type::INT96);
        // Spark's INT96 timestamps are microseconds in UTC. Nanoseconds would end in the year 2262.
        let mut int96 = are_int96();
        let fields = map_leaves(stated.fields(), &mut |leaf| match int96.next() {
            Some(true) if !is_from_arrow => {
                retyped(leaf, DataType::Timestamp(TimeUnit::Microsecond, Some("UTC".into())))
            }
            _ => leaf.clone(),
        });
        let mut others = leaves(&fields).into_iter().zip(are_int96());
        let decoded =
            map_leaves(plain.fields(), &mut |leaf| match (leaf.data_type(), others.next()) {
                (_, Some((stated @ DataType::Timestamp(..), true))) => retyped(leaf, stated),
                (_, Some((stated @ DataType::Interval(_), _))) => retyped(leaf, stated),
                (DataType::Utf8, _) => retyped(leaf, DataType::Utf8View),
                (DataType::Binary, _) => retyped(leaf, DataType::BinaryView),
                _ => leaf.clone(),
            });
        let stated = Schema::new_with_metadata(fields, stated.metadata().clone());
        Schemas { stated: Arc::new(stated), decoded: Arc::new(Schema::new(decoded)) }
    }

    /// Adds a column for the ids that pandas stored as a range, since a range could not describe
    /// the rows that a filter keeps. Does nothing if the range doesn't have one id for each of the
    /// file's `rows`, or is unnamed and merely numbers them from 0.
    pub fn add_index(&mut self, rows: u64) -> Option<RangeIndex> {
        let mut pandas: Value = serde_json::from_str(self.stated.metadata().get("pandas")?).ok()?;
        let range = pandas["index_columns"].get(0)?.clone();
        let [start, stop, step] = ["start", "stop", "step"].map(|key| range[key].as_i64());
        let (index, name) = (RangeIndex { start: start?, step: step? }, range["name"].as_str());
        let count = (stop?.checked_sub(index.start)? as f64 / index.step as f64).ceil();
        if count != rows as f64 || name.is_none() && (index.start, index.step) == (0, 1) {
            return None;
        }
        let column = name
            .filter(|name| self.stated.field_with_name(name).is_err())
            .unwrap_or("__index_level_0__");
        pandas["index_columns"] = json!([column]);
        let entry = json!({
            "name": name,
            "field_name": column,
            "pandas_type": "int64",
            "numpy_type": "int64",
            "metadata": null,
        });
        pandas["columns"].as_array_mut()?.push(entry);
        let mut metadata = self.stated.metadata().clone();
        metadata.insert("pandas".to_owned(), pandas.to_string());
        let field = Arc::new(Field::new(column, DataType::Int64, true));
        let extended =
            |schema: &Schema| Fields::from([schema.fields(), &[Arc::clone(&field)][..]].concat());
        self.stated = Arc::new(Schema::new_with_metadata(extended(&self.stated), metadata));
        self.decoded = Arc::new(Schema::new(extended(&self.decoded)));
        Some(index)
    }
}

impl RangeIndex {
    /// Returns `rows` with their ids added as the last column of `schema`. `before` is the number
    /// of rows that precede them in the file.
    pub fn add_to(
        self,
        rows: &RecordBatch,
        before: u64,
        schema: &SchemaRef,
    ) -> Result<RecordBatch, ArrowError> {
        let id = |row: u64| self.start.wrapping_add(self.step.wrapping_mul(row.cast_signed()));
        let ids: ArrayRef =
            Arc::new(Int64Array::from_iter_values((before..).take(rows.num_rows()).map(id)));
        RecordBatch::try_new(Arc::clone(schema), [rows.columns(), &[ids]].concat())
    }
}

pub fn retyped(field: &Field, kind: DataType) -> Field {
    field.clone().with_data_type(kind)
}

/// The types of the fields that have no others inside, in the order of Parquet's own columns.
pub fn leaves(fields: &[FieldRef]) -> Vec<DataType> {
    let mut leaves = Vec::new();
    map_leaves(fields, &mut |leaf| {
        leaves.push(leaf.data_type().clone());
        leaf.clone()
    });
    leaves
}

/// Returns `fields` with each of their [`leaves`] replaced by the result of `change`.
pub fn map_leaves(fields: &[FieldRef], change: &mut dyn FnMut(&Field) -> Field) -> Fields {
    let map_field = |field: &FieldRef| {
        let mut inner = |item: &FieldRef| map_leaves(std::slice::from_ref(item), change)[0].clone();
        let kind = match field.data_type() {
            DataType::List(item) => DataType::List(inner(item)),
            DataType::LargeList(item) => DataType::LargeList(inner(item)),
            DataType::ListView(item) => DataType::ListView(inner(item)),
            DataType::LargeListView(item) => DataType::LargeListView(inner(item)),
            DataType::FixedSizeList(item, size) => DataType::FixedSizeList(inner(item), *size),
            DataType::Map(entries, is_sorted) => DataType::Map(inner(entries), *is_sorted),
            DataType::Struct(members) => DataType::Struct(members.iter().map(inner).collect()),
            _ => return change(field),
        };
        retyped(field, kind)
    };
    fields.iter().map(map_field).collect()
}

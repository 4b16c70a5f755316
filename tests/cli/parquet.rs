//! Parquet files keep their types and values, whichever library wrote them.

use std::fs::File;
use std::sync::Arc;

use arrow_array::builder::{Int32Builder, MapBuilder, StringBuilder};
use arrow_array::cast::AsArray;
use arrow_array::types::{Int64Type, TimestampMicrosecondType};
use arrow_array::{
    ArrayRef, FixedSizeBinaryArray, Float64Array, Int64Array, NullArray, RecordBatch, StringArray,
    StructArray, UInt32Array,
};
use arrow_cast::cast;
use arrow_schema::{DataType, Field, IntervalUnit, TimeUnit};
use arrow_select::take::take;
use gridlane::internal::Rng;
use parquet::arrow::ArrowWriter;
use parquet::arrow::arrow_reader::ParquetRecordBatchReaderBuilder;
use parquet::basic::LogicalType;

use crate::cases::with_cases;
use crate::run::*;

const ROWS: usize = 12;

/// Every type that Parquet can hold and that a column of integers can be cast to.
fn plain_types() -> Vec<DataType> {
    use DataType::*;
    use TimeUnit::*;
    let item = |kind| Arc::new(Field::new("element", kind, true));
    let mut types = vec![
        Boolean,
        Int8,
        Int16,
        Int32,
        Int64,
        UInt8,
        UInt16,
        UInt32,
        UInt64,
        Float16,
        Float32,
        Float64,
        Utf8,
        LargeUtf8,
        Utf8View,
        Binary,
        LargeBinary,
        Date32,
        Date64,
        Time32(Second),
        Time32(Millisecond),
        Interval(IntervalUnit::YearMonth),
        Decimal32(7, 2),
        Decimal64(15, 2),
        Decimal128(30, 4),
        Decimal256(50, 4),
        Dictionary(Int8.into(), Utf8.into()),
        List(item(Int32)),
        LargeList(item(LargeUtf8)),
        FixedSizeList(item(Float32), 1),
    ];
    for unit in [Second, Millisecond, Microsecond, Nanosecond] {
        types.extend([
            Timestamp(unit, None),
            Timestamp(unit, Some("+01:00".into())),
            Duration(unit),
        ]);
    }
    types
}

/// Puzzles with repeats and a fault among them, and random values with nulls in every other column.
fn table(rng: &mut Rng) -> RecordBatch {
    let puzzles = (0..ROWS).map(|_| [PUZZLE, TWO_WAYS, SOLUTION, CLASH][rng.below(4)]);
    let mut columns: Vec<ArrayRef> = vec![Arc::new(StringArray::from_iter_values(puzzles))];
    let mut numbers = || -> ArrayRef {
        let values = (0..ROWS).map(|_| Some(rng.below(100) as i32).filter(|&value| value > 20));
        Arc::new(arrow_array::Int32Array::from_iter(values))
    };
    for kind in plain_types() {
        let narrow = numbers();
        let wide = || cast(&cast(&narrow, &DataType::Int64)?, &kind);
        columns.push(cast(&narrow, &kind).or_else(|_| wide()).unwrap());
    }
    let instants = arrow_array::TimestampMicrosecondArray::from_iter_values(0..ROWS as i64);
    let instants: ArrayRef = Arc::new(instants.with_timezone("Europe/Oslo"));
    let floats = (0..ROWS).map(|row| [f64::INFINITY, f64::NEG_INFINITY, f64::NAN, 0.1][row % 4]);
    let floats: ArrayRef = Arc::new(Float64Array::from_iter_values(floats));
    let mut map = MapBuilder::new(None, StringBuilder::new(), Int32Builder::new());
    for row in 0..ROWS {
        map.keys().append_value("𠮷");
        map.values().append_value(row as i32);
        map.append(true).unwrap();
    }
    columns.extend([
        Arc::new(StructArray::try_from(vec![("at", instants), ("loss", floats)]).unwrap())
            as ArrayRef,
        Arc::new(map.finish()),
        Arc::new(NullArray::new(ROWS)),
        Arc::new(FixedSizeBinaryArray::try_from_iter((0..ROWS).map(|row| [row as u8; 3])).unwrap()),
        Arc::new(Int64Array::from_iter_values(0..ROWS as i64)),
    ]);
    let last = columns.len() - 1;
    let name = |at| match at {
        0 => "puzzle".to_owned(),
        _ if at == last => "row".to_owned(),
        _ => format!("c{}", "x".repeat(at)),
    };
    RecordBatch::try_from_iter_with_nullable(
        columns.into_iter().enumerate().map(|(at, column)| (name(at), column, true)),
    )
    .unwrap()
}

fn write(folder: &Folder, name: &str, table: &RecordBatch) {
    let file = File::create(folder.path().join(name)).unwrap();
    let mut writer = ArrowWriter::try_new(file, table.schema(), None).unwrap();
    writer.write(table).and_then(|()| writer.close()).unwrap();
}

fn open(folder: &Folder, name: &str) -> ParquetRecordBatchReaderBuilder<File> {
    ParquetRecordBatchReaderBuilder::try_new(File::open(folder.path().join(name)).unwrap()).unwrap()
}

fn read(folder: &Folder, name: &str) -> RecordBatch {
    open(folder, name).build().unwrap().next().unwrap().unwrap()
}

/// Categories may get wider keys, so they are compared as their values.
fn without_categories(column: &ArrayRef) -> ArrayRef {
    match column.data_type() {
        DataType::Dictionary(_, values) => cast(column, values).unwrap(),
        _ => Arc::clone(column),
    }
}

#[test]
fn an_interval_that_would_lose_its_months_is_refused() {
    let folder = Folder::new();
    for (months, code) in [(0, 0), (14, 2)] {
        let intervals = arrow_array::IntervalYearMonthArray::from(vec![months]);
        let puzzles: ArrayRef = Arc::new(StringArray::from(vec![PUZZLE]));
        let table = RecordBatch::try_from_iter([("puzzle", puzzles), ("age", Arc::new(intervals))])
            .unwrap();
        // Like DuckDB, this writer does not note which parts of an interval it has filled.
        let options =
            parquet::arrow::arrow_writer::ArrowWriterOptions::new().with_skip_arrow_metadata(true);
        let file = File::create(folder.path().join("in.parquet")).unwrap();
        let mut writer = ArrowWriter::try_new_with_options(file, table.schema(), options).unwrap();
        writer.write(&table).and_then(|()| writer.close()).unwrap();
        folder
            .run("dedup in.parquet -o out.parquet", &[])
            .ends(code, if code == 2 { "months" } else { "" });
    }
}

#[test]
fn every_type_passes_through_each_filter_and_conversion() {
    let commands = [
        "convert",
        "dedup --exact",
        "validate --keep bad",
        "rate --keep 1-4.4",
        "count --limit 2 -f append",
    ];
    for (command, seed) in commands.into_iter().zip(1..) {
        let (folder, table) = (Folder::new(), table(&mut Rng::new(22, seed)));
        write(&folder, "in.parquet", &table);
        let run = |output: &str| {
            let run = folder.run(&format!("{command} in.parquet -o {output}"), &[]);
            assert!(run.code < 2, "{command} {output}: {run:?}");
        };
        ["out.parquet", "out.jsonl", "out.csv"].into_iter().for_each(run);
        let written = read(&folder, "out.parquet");
        let rows = cast(&written["row"], &DataType::UInt32).unwrap();
        let rows: &UInt32Array = rows.as_primitive();
        for (own, kept) in table.columns().iter().zip(written.columns()) {
            assert_eq!(
                &take(&without_categories(own), rows, None).unwrap(),
                &without_categories(kept),
                "{command}"
            );
        }
        for (format, name) in [("jsonl", "out.jsonl"), ("csv", "out.csv")] {
            let text = folder.read(name);
            assert_eq!(text.lines().count(), rows.len() + usize::from(format == "csv"));
            assert!(text.contains("𠮷") && text.contains("1970-01-01T00:00:00"), "{text}");
            if !command.starts_with("count") {
                assert_eq!(folder.run(&format!("convert -f {format} out.parquet"), &[]).out, text);
            }
        }
    }
}

#[test]
fn files_are_joined_by_the_names_of_their_columns() {
    let (folder, table) = (Folder::new(), table(&mut Rng::new(22, 0)));
    let reversed = table.project(&Vec::from_iter((0..table.num_columns()).rev())).unwrap();
    write(&folder, "a", &table);
    write(&folder, "b", &reversed);
    write(&folder, "c", &table.project(&[0, 1]).unwrap());
    assert!(folder.run("convert a b -o out.parquet", &[]).code < 2);
    let joined = read(&folder, "out.parquet");
    assert_eq!(joined.slice(0, ROWS), joined.slice(ROWS, ROWS));
    folder.run("convert a c -o out.parquet", &[]).ends(2, "c: its columns or their types differ");
    let strings = with_cases(&["by-pandas.parquet", "by-pyarrow.parquet"]);
    strings
        .run("convert by-pandas.parquet by-pyarrow.parquet -o out.parquet", &[])
        .ends(0, "6 of 6");
}

fn converted(command: &str, name: &str) -> Folder {
    let folder = with_cases(&[name]);
    folder.run(&format!("{command} {name} -o out.parquet"), &[]).ends(0, "");
    folder
}

#[test]
fn the_timestamps_of_spark_reach_the_year_9999() {
    let written = read(&converted("convert", "int96.parquet"), "out.parquet");
    let latest = written["x"].as_primitive::<TimestampMicrosecondType>().iter().flatten().max();
    assert_eq!(latest.unwrap() / (86_400 * 1_000_000), 2_932_896, "days up to 9999-12-31");
}

#[test]
fn logical_types_stay() {
    for (name, kind) in [("uuid.parquet", LogicalType::Uuid), ("date64.parquet", LogicalType::Date)]
    {
        let file = open(&converted("convert", name), "out.parquet");
        assert_eq!(file.parquet_schema().column(1).logical_type_ref(), Some(&kind));
    }
}

#[test]
fn categories_claim_no_false_order_and_no_narrow_keys() {
    for name in ["ordered.parquet", "cat-two-groups.parquet"] {
        let written = read(&converted("convert", name), "out.parquet");
        let field = written.schema_ref().field(1);
        assert!(
            matches!(field.data_type(), DataType::Dictionary(keys, _) if **keys == DataType::Int32)
        );
        assert_eq!(field.dict_is_ordered(), Some(false));
    }
}

#[test]
fn a_filter_keeps_the_ids_of_pandas_and_the_keys_of_the_footer() {
    let folder = converted("dedup", "range-index.parquet");
    let ids = read(&folder, "out.parquet")["id"].as_primitive::<Int64Type>().values().to_vec();
    assert_eq!(ids, [101, 103, 104]);
    let file = open(&folder, "out.parquet");
    let keys = file.metadata().file_metadata().key_value_metadata().unwrap();
    let pandas = keys.iter().find(|pair| pair.key == "pandas").unwrap().value.as_ref().unwrap();
    assert!(pandas.contains(r#""index_columns":["id"]"#), "{pandas}");
}

#[test]
fn an_infinity_and_a_rare_character_survive_a_conversion() {
    let infinite = with_cases(&["inf.parquet"]).run("convert -f csv inf.parquet", &[]);
    assert!(infinite.lines()[1].ends_with(",Infinity"), "{infinite:?}");
    let written = read(&converted("convert", "astral.jsonl"), "out.parquet");
    assert_eq!(written["author"].as_string::<i32>().value(0), "𠮷田");
}

#[test]
fn types_come_from_the_first_thousand_rows_however_long_they_are() {
    let row = |score: f64| {
        format!(
            "{{\"puzzle\":\"{PUZZLE}\",\"text\":\"{}\",\"score\":{score}}}\n",
            "x ".repeat(2000)
        )
    };
    let folder = Folder::new().with("in", row(1.0).repeat(999) + &row(0.5));
    folder.run("convert in -o out.parquet", &[]).ends(0, "");
    assert_eq!(read(&folder, "out.parquet")["score"].data_type(), &DataType::Float64);
}

//! Some rows of an output, on their way from a worker to the file.

#[derive(Default)]
pub struct Part {
    /// The encoded rows, compressed if the output is.
    pub bytes: Vec<u8>,
    pub rows: u64,
    /// How many cells each grid in these rows has.
    pub cells: usize,
    /// The text that must end the output, such as `</opensudoku>`, if these rows have opened it.
    pub closing: Option<&'static str>,
    /// For a Parquet file, the rows and the schema that its footer is to state.
    #[cfg(feature = "parquet")]
    pub(super) table: Option<(arrow_array::RecordBatch, arrow_schema::SchemaRef)>,
}

impl Part {
    pub(super) fn new(mut buffer: Vec<u8>) -> Part {
        buffer.clear();
        Part { bytes: buffer, ..Part::default() }
    }
}

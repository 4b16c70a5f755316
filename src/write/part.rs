//! Some rows of an output, on their way from a worker to the file.

#[derive(Default)]
pub struct Part {
    /// Compressed, if the output is.
    pub bytes: Vec<u8>,
    pub rows: u64,
    /// How many cells their grids have.
    pub cells: usize,
    /// What the output must end in, if these rows have opened something.
    pub closing: Option<&'static str>,
    /// The rows of a Parquet file, and the types that it is to state for them.
    #[cfg(feature = "parquet")]
    pub(super) table: Option<(arrow_array::RecordBatch, arrow_schema::SchemaRef)>,
}

impl Part {
    pub(super) fn new(mut buffer: Vec<u8>) -> Part {
        buffer.clear();
        Part { bytes: buffer, ..Part::default() }
    }
}

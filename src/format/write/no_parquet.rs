//! Takes the place of the Parquet encoder in a build without the feature.

use std::io;

use super::Columns;

/// There never is one.
pub enum ParquetEncoder {}

impl ParquetEncoder {
    /// Says how to get the feature.
    pub fn new(_: &Columns) -> io::Result<ParquetEncoder> {
        Err(crate::format::without_parquet())
    }

    /// Cannot be called.
    pub fn encode(&mut self, _: &[u8]) -> io::Result<Vec<u8>> {
        match *self {}
    }

    /// Cannot be called.
    pub fn finish(self) -> io::Result<Vec<u8>> {
        match self {}
    }
}

//! Stands in for the `parquet` module in a build without that feature. Such a build can open no
//! Parquet input or output, so nothing here ever gets a row to encode.

use super::error::WriteError;
use super::part::Part;
use super::plan::Plan;
use super::rewrite::Replacement;
use super::row::Row;
use super::value::{Kind, Value};
use crate::read::{Batch, Layout, Record};

pub enum ParquetEncoder {}
pub(super) enum Types {}
pub(super) enum RowPrinter {}
pub(super) struct TableBuilder;

fn refusal() -> WriteError {
    WriteError::encoding(crate::read::without_parquet())
}

impl ParquetEncoder {
    pub fn new(_: Plan) -> Result<ParquetEncoder, WriteError> {
        Err(refusal())
    }

    pub fn encode(&mut self, _: &Part) -> Result<Vec<u8>, WriteError> {
        match *self {}
    }

    pub fn finish(self) -> Result<Vec<u8>, WriteError> {
        match self {}
    }
}

impl Types {
    pub fn of(_: &Batch, _: &[String], _: &[(&str, Kind)]) -> Result<Types, WriteError> {
        Err(refusal())
    }

    pub fn admits(&self, _: &Layout) -> bool {
        match *self {}
    }
}

impl RowPrinter {
    pub fn of(_: &Batch) -> Result<Option<RowPrinter>, WriteError> {
        Ok(None)
    }

    pub fn object(&self, _: usize) -> &[u8] {
        match *self {}
    }
}

impl TableBuilder {
    pub fn new(_: Plan) -> TableBuilder {
        TableBuilder
    }

    pub fn len(&self) -> usize {
        0
    }

    pub fn begin(&mut self, _: &Batch, types: &Types) {
        match *types {}
    }

    pub fn push_results(&mut self, _: Row) {}

    pub fn push_object<'a>(
        &mut self,
        _: &str,
        _: impl Iterator<Item = Value<'a>>,
    ) -> Result<(), String> {
        Ok(())
    }

    pub fn push_row<'a>(
        &mut self,
        _: Record,
        _: Replacement,
        _: impl Iterator<Item = Value<'a>>,
    ) -> Result<(), WriteError> {
        Err(refusal())
    }

    pub fn finish(&mut self, _: &mut Part) -> Result<(), WriteError> {
        Ok(())
    }
}

//! The parts of a Parquet table that can hold grids, read as grids.

use parquet::basic::Type;
use parquet::errors::Result;
use parquet::file::reader::FileReader;
use parquet::schema::types::ColumnDescPtr;

use super::Table;
use super::leaf::Leaf;
use crate::format::read::Damage;
use crate::format::read::array::{Entry, grid_of};

pub(super) struct Column {
    pub name: String,
    storage: Storage,
    leaves: Vec<Leaf>,
    offset: u8,
}

#[derive(Clone, Copy, PartialEq)]
enum Storage {
    Bytes,
    /// Lists of lists are flattened.
    Lists,
    /// A leaf of numbers for each of the 81 cells.
    Cells,
}

impl Column {
    /// Every column of `table` whose type can hold grids. A run of 81 columns of numbers, whose
    /// names differ only in their digits, counts as one under its first name.
    pub fn all(table: &Table, offset: u8) -> Vec<Column> {
        let leaves = table.metadata().file_metadata().schema_descr().columns();
        let kinds: Vec<_> =
            leaves.iter().map(|leaf| (storage_of(leaf), stem_of(leaf))).enumerate().collect();
        let mut columns = Vec::new();
        for run in kinds.chunk_by(|(_, a), (_, b)| a == b) {
            let (_, (Some(storage), _)) = run[0] else { continue };
            let width = if storage == Storage::Cells { 81 } else { 1 };
            columns.extend(run.chunks(width).filter(|_| run.len() % width == 0).map(|part| {
                Column {
                    name: name_of(&leaves[part[0].0]).to_owned(),
                    storage,
                    leaves: part.iter().map(|&(index, _)| Leaf::new(index)).collect(),
                    offset,
                }
            }));
        }
        columns
    }

    /// Its place among the schema's leaves.
    pub fn index(&self) -> usize {
        self.leaves[0].index
    }

    pub fn has_a_leaf_for_each_cell(&self) -> bool {
        self.storage == Storage::Cells
    }

    pub fn rewind(&mut self) {
        self.leaves.iter_mut().for_each(|leaf| *leaf = Leaf::new(leaf.index));
    }

    /// The next `count` rows; fewer only at the end.
    pub fn read(&mut self, table: &Table, count: usize) -> Result<Vec<Entry<'static>>> {
        let offset = self.offset;
        Ok(match self.storage {
            Storage::Bytes => {
                let rows = self.leaves[0].bytes(table, count, |it| entry_of_bytes(it, offset))?;
                let missing = || Entry::untyped(Err(Damage::Missing));
                rows.values.into_iter().map(|entry| entry.unwrap_or_else(missing)).collect()
            }
            Storage::Lists => {
                let rows = self.leaves[0].numbers(table, count)?;
                let mut numbers = rows.values.into_iter();
                let rows = rows.repeats.chunk_by(|_, &next| next != 0);
                rows.map(|row| entry_of_numbers(numbers.by_ref().take(row.len()).collect(), offset))
                    .collect()
            }
            Storage::Cells => {
                let cells =
                    self.leaves.iter_mut().map(|leaf| Ok(leaf.numbers(table, count)?.values));
                let cells: Vec<Vec<Option<f64>>> = cells.collect::<Result<_>>()?;
                let rows = 0..cells.iter().map(Vec::len).min().unwrap_or(0);
                rows.map(|row| {
                    entry_of_numbers(cells.iter().map(|cell| cell[row]).collect(), offset)
                })
                .collect()
            }
        })
    }
}

fn storage_of(leaf: &ColumnDescPtr) -> Option<Storage> {
    let is_list = leaf.max_rep_level() > 0;
    match leaf.physical_type() {
        Type::BYTE_ARRAY | Type::FIXED_LEN_BYTE_ARRAY => (!is_list).then_some(Storage::Bytes),
        Type::INT32 | Type::INT64 | Type::FLOAT | Type::DOUBLE => {
            Some(if is_list { Storage::Lists } else { Storage::Cells })
        }
        Type::BOOLEAN | Type::INT96 => None,
    }
}

/// A list's leaf has a name like `element`, so a list goes by the name at its top.
fn name_of(leaf: &ColumnDescPtr) -> &str {
    let top = leaf.path().parts().first().filter(|_| leaf.max_rep_level() > 0);
    top.map_or(leaf.name(), String::as_str)
}

fn stem_of(leaf: &ColumnDescPtr) -> String {
    name_of(leaf).replace(|c: char| c.is_ascii_digit(), "")
}

/// Bytes are text, or else the values themselves.
fn entry_of_bytes(bytes: &[u8], offset: u8) -> Entry<'static> {
    if !bytes.is_empty() && bytes.iter().all(u8::is_ascii_control) {
        return Entry::untyped(grid_of(bytes.iter().copied().map(f64::from), offset));
    }
    Entry::of_text(String::from_utf8_lossy(bytes).into_owned().into())
}

fn entry_of_numbers(numbers: Vec<Option<f64>>, offset: u8) -> Entry<'static> {
    Entry::untyped(if numbers.iter().all(Option::is_none) {
        Err(Damage::Missing)
    } else {
        grid_of(numbers.into_iter().map(|number| number.unwrap_or(f64::NAN)), offset)
    })
}

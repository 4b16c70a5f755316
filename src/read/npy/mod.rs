//! Reads NumPy's `.npy` format: a header, then the rows. Arrays that were saved one after another
//! are read as one.

mod element;
mod header;

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};

use super::batch::{Batch, Found, Spans};
use super::bytes::{Fill, Input};
use super::decode::{Role, Value, decode};
use super::error::Refusal;
use super::layout::Origin;
use super::options::ReadOptions;
use super::piece::{Cut, Cutter, MOST_BYTES, Parse};
use super::vote::vote_on_values;
use crate::grid::{Notation, Shape};
use header::{Header, cut_short};

/// How many bytes of rows are examined to guess the notation.
const HEAD_BYTES: usize = 32 << 10;

pub(super) struct Npy {
    input: Input,
    header: Header,
    /// How many rows of the current array have been cut into pieces.
    done: u64,
    /// The same count over all arrays.
    all_done: u64,
    /// The data of an array in Fortran order. It is in a file, since each row has to be gathered
    /// from all over the array.
    columns: Option<File>,
}

impl Npy {
    /// Reads the first header, and sets the notation of `origin`.
    pub fn open(mut input: Input, origin: &mut Origin) -> Result<Npy, Refusal> {
        let mut header = Header::read(&mut input)?;
        origin.notation = notation_of(&mut header, &mut input, &origin.options)?;
        Ok(Npy { input, header, done: 0, all_done: 0, columns: None })
    }

    /// Returns how many of the `wanted` rows are available. If the input pauses, waits for only the
    /// first of them.
    fn arrived(&mut self, wanted: usize) -> io::Result<usize> {
        let row_bytes = self.header.row_bytes;
        if self.input.fill(wanted * row_bytes - 1)? == Fill::Paused {
            self.input.has(row_bytes)?;
        }
        Ok(wanted.min(self.input.len() / row_bytes))
    }

    /// The next `count` rows of an array in Fortran order, in C order.
    fn gather(&mut self, count: usize, (height, width): (usize, usize)) -> io::Result<Vec<u8>> {
        let Header { element, rows, row_bytes, .. } = self.header;
        let file = match &mut self.columns {
            Some(file) => file,
            none => none.insert(self.input.spool(rows.saturating_mul(row_bytes as u64))?),
        };
        if file.metadata()?.len() < rows.saturating_mul(row_bytes as u64) {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        let size = element.size();
        let (mut gathered, mut column) = (vec![0; count * row_bytes], vec![0; count * size]);
        for stored in 0..height * width {
            let first = (stored as u64).saturating_mul(rows).saturating_add(self.done);
            file.seek(SeekFrom::Start(first.saturating_mul(size as u64)))?;
            file.read_exact(&mut column)?;
            let cell = stored % height * width + stored / height;
            for (row, value) in gathered.chunks_mut(row_bytes).zip(column.chunks(size)) {
                row[cell * size..][..size].copy_from_slice(value);
            }
        }
        Ok(gathered)
    }
}

impl Cutter for Npy {
    fn cut(&mut self, most: usize) -> Result<Option<Cut>, Refusal> {
        while self.done == self.header.rows {
            if !self.input.has(1)? {
                return Ok(None);
            }
            (self.header, self.done, self.columns) = (Header::read(&mut self.input)?, 0, None);
        }
        let (header, first) = (self.header, self.all_done + 1);
        let wanted =
            (header.rows - self.done).min(most.min(MOST_BYTES / header.row_bytes) as u64) as usize;
        let (count, parse): (usize, Parse) = if let Some(sides) = header.fortran_sides {
            let rows = self.gather(wanted, sides).map_err(|_| cut_short())?;
            (wanted, Box::new(move |batch| parse(header, &rows, first, batch)))
        } else {
            let count = self.arrived(wanted)?;
            let rows = self.input.take(count * header.row_bytes);
            (count, Box::new(move |batch| rows.look(|rows| parse(header, rows, first, batch))?))
        };
        self.done += count as u64;
        self.all_done += count as u64;
        if count == 0 { Err(cut_short().at(first)) } else { Ok(Some((count, parse))) }
    }

    fn position(&self) -> u64 {
        self.input.position()
    }
}

/// Guesses the notation from the strings of an array, or from the shape of an array of numbers.
/// `input` must be at the first row. Changes `header` if the array turns out to be one 16x16 grid.
fn notation_of(
    header: &mut Header,
    input: &mut Input,
    options: &ReadOptions,
) -> io::Result<Notation> {
    let Header { element, rows, row_bytes, .. } = *header;
    let may_be_one_board = (rows, row_bytes) == (16, 16 * element.size()) && !element.is_text();
    let mut head = Vec::new();
    if element.is_text() || may_be_one_board {
        let length = row_bytes * rows.min(HEAD_BYTES.div_ceil(row_bytes) as u64) as usize;
        input.has(length)?;
        head = input.look(length, <[u8]>::to_vec)?;
    }
    let values =
        Vec::from_iter(head.chunks_exact(row_bytes).map(|row| element.value(row, options.offset)));
    if element.is_text() {
        return Ok(vote_on_values(options, &values));
    }
    // The shape (16, 16) may be sixteen 4x4 grids or one 16x16 grid.
    let named = options.notation.map(Notation::shape).or(options.grids.shape);
    let is_above_four = |&number: &f64| number > f64::from(4 + options.offset);
    let is_large =
        |row: &Value| matches!(row, Value::Numbers(cells, _) if cells.iter().any(is_above_four));
    if may_be_one_board
        && named.map_or_else(|| values.iter().any(is_large), |shape| shape.side() == 16)
    {
        let fortran_sides = header.fortran_sides.map(|_| (16, 16));
        *header = Header { rows: 1, row_bytes: 16 * row_bytes, fortran_sides, element };
    }
    let shape =
        named.or(Shape::of_cells(header.row_bytes / element.size())).unwrap_or(Shape::CLASSIC);
    Ok(options.notation.unwrap_or(options.grids.notation(shape)))
}

/// Adds `rows` to `batch` as records, with line numbers that count from `first`.
fn parse(
    Header { element, row_bytes, .. }: Header,
    rows: &[u8],
    first: u64,
    batch: &mut Batch,
) -> Result<(), Refusal> {
    /// How many rows are checked at once: few enough to stay in the L1 cache.
    const GROUP_ROWS: usize = 64;
    let origin = batch.origin.clone();
    let (notation, ReadOptions { offset, answers, no_fast_path, .. }) =
        (origin.notation, &origin.options);
    let may_copy_cells = row_bytes == notation.cells() * element.size()
        && !notation.has_pencilmarks
        && !no_fast_path;
    let mut buffer = Vec::new();
    for (group, line) in rows.chunks(GROUP_ROWS * row_bytes).zip((first..).step_by(GROUP_ROWS)) {
        let subtract_offset = |bytes: &[u8], values: &mut [u8]| {
            values
                .iter_mut()
                .zip(bytes)
                .for_each(|(value, byte)| *value = byte.wrapping_sub(*offset));
            usize::from(values.iter().fold(0, |highest, &value| value.max(highest)))
                <= notation.side()
        };
        let bytes = element.as_bytes(group, &mut buffer).filter(|_| may_copy_cells);
        if bytes.is_some_and(|bytes| {
            batch.puzzles_mut().push_with(bytes.len(), |values| subtract_offset(bytes, values))
        }) {
            batch.push_places(line..line + (group.len() / row_bytes) as u64, |_| 0..0);
            continue;
        }
        for (row, line) in group.chunks_exact(row_bytes).zip(line..) {
            let value = element.value(row, *offset);
            let spans = if let Value::Text(text) = &value {
                batch.keep_field(text)
            } else {
                Spans::default()
            };
            batch.push(Found {
                spans,
                ..Found::new(line, decode(&value, notation, Role::of(*answers)))
            });
        }
    }
    Ok(())
}

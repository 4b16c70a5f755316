//! NumPy's `.npy`: a header, then the rows. Arrays that were saved one after another are read as
//! one.

mod element;
mod header;
mod other;

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};

use super::batch::{Batch, Found};
use super::damage::Damage;
use super::error::Refusal;
use super::field;
use super::options::ReadOptions;
use super::piece::{Cutter, MOST_BYTES, Parse, infallible};
use crate::read::bytes::{Fill, Input};
pub(super) use header::MAGIC;
use header::{Header, cut_short};

pub(super) struct Npy {
    input: Input,
    header: Header,
    /// The rows of this array that have been cut, and those of all arrays.
    done: u64,
    all_done: u64,
    /// The values of an array in Fortran order, whose rows are gathered from all over it.
    columns: Option<File>,
}

impl Npy {
    /// Adds the notation to `options`.
    pub fn open(mut input: Input, options: &mut ReadOptions) -> Result<Npy, Refusal> {
        let mut header = Header::read(&mut input)?;
        if options.seeks_notation() {
            options.notation = other::notation_of(&mut header, &mut input, options)?;
        }
        Ok(Npy { input, header, done: 0, all_done: 0, columns: None })
    }

    /// How many of `wanted` rows have arrived, once any has.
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
    fn cut(&mut self, most: usize) -> Result<Option<(usize, Parse)>, Refusal> {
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
            (wanted, infallible(move |batch| parse(header, &rows, first, batch)))
        } else {
            let count = self.arrived(wanted)?;
            let rows = self.input.take(count * header.row_bytes);
            (count, Box::new(move |batch| Ok(rows.look(|it| parse(header, it, first, batch))?)))
        };
        self.done += count as u64;
        self.all_done += count as u64;
        if count == 0 { Err(cut_short().at(first)) } else { Ok(Some((count, parse))) }
    }

    fn position(&self) -> u64 {
        self.input.position()
    }
}

fn parse(Header { element, row_bytes, .. }: Header, rows: &[u8], first: u64, batch: &mut Batch) {
    let (offset, role) = (batch.options().offset, batch.role());
    for (row, line) in rows.chunks_exact(row_bytes).zip(first..) {
        if let Some(notation) = batch.options().notation {
            other::push(element, row, line, notation, batch);
            continue;
        }
        match element.text(row) {
            None if row_bytes != 81 * element.size() => {
                batch.push(Found::new(line, Err(Damage::of_length(row_bytes / element.size()))))
            }
            Some(text) => batch.push_field(Found::new(line, field::grid(&text, role)), &text),
            None => batch.push(Found::new(line, element.grid(row, offset))),
        }
    }
}

//! NumPy's `.npy`: a header that names the type and shape, then the rows. Arrays that were saved
//! one after another are read as one.

use npyz::{DType, NpyHeader, Order};

use super::element::Element;
use crate::format::read::error::{Cause, Fault};
use crate::format::read::parser::Parser;
use crate::format::read::sink::Sink;
use crate::format::read::{RECORD_LIMIT, ReadOptions};

/// As in NumPy itself.
const HEADER_LIMIT: usize = 10_000;

pub(in crate::format::read) struct Npy {
    offset: u8,
    /// `None` before a header.
    array: Option<Array>,
}

struct Array {
    element: Element,
    row_bytes: usize,
    rows_left: u64,
}

impl Npy {
    pub const MAGIC: &[u8] = b"\x93NUMPY";

    pub fn new(options: &ReadOptions) -> Npy {
        Npy { offset: options.offset, array: None }
    }

    /// Takes a header or a row from `rest`, if it has a whole one.
    fn step(&mut self, rest: &mut &[u8], sink: &mut Sink) -> Result<bool, Cause> {
        if let Some(array) = &mut self.array {
            let Some(row) = rest.split_off(..array.row_bytes) else { return Ok(false) };
            array.element.entry(row, self.offset).push(None, sink);
            array.rows_left -= 1;
        } else {
            let Some(header) = take_header(rest)? else { return Ok(false) };
            self.array = Some(Array::new(&header)?);
        }
        self.array.take_if(|array| array.rows_left == 0);
        Ok(true)
    }
}

impl Parser for Npy {
    fn parse(&mut self, window: &[u8], sink: &mut Sink) -> Result<usize, Fault> {
        let mut rest = window;
        while self.step(&mut rest, sink)? && !sink.is_full() {}
        Ok(window.len() - rest.len())
    }

    fn finish(&mut self, rest: &[u8], sink: &mut Sink) -> Result<(), Fault> {
        let is_whole = self.array.is_none() && rest.is_empty();
        if is_whole { Ok(()) } else { Err(refusal("is cut short").at(sink.count() + 1)) }
    }
}

impl Array {
    fn new(header: &NpyHeader) -> Result<Array, Cause> {
        let (element, width) = element_of(header)?;
        let (rows_left, elements) = match (header.shape(), width) {
            ([81] | [9, 9], 1) => (1, 81),
            (&[rows, 81] | &[rows, 9, 9], 1) => (rows, 81),
            ([], 2..) => (1, width),
            (&[rows] | &[rows, 1], 2..) => (rows, width),
            (shape, _) => return Err(wrong_shape(shape)),
        };
        if header.order() == Order::Fortran && header.shape().len() > 1 {
            return Err(refusal("is in Fortran order; save numpy.ascontiguousarray(array)"));
        }
        let row_bytes = elements * element.size();
        let array = Array { element, row_bytes, rows_left };
        if row_bytes <= RECORD_LIMIT { Ok(array) } else { Err(Cause::LongRecord) }
    }
}

/// With how many of them make one item: the width of a string, or else 1.
fn element_of(header: &NpyHeader) -> Result<(Element, usize), Cause> {
    if header.uses_pickled_array() {
        return Err(refusal("holds pickled objects; save array.astype(str)"));
    }
    let dtype = header.dtype();
    let element = if let DType::Plain(plain) = &dtype { Element::of(plain) } else { None };
    let (element, bytes) = element.zip(dtype.num_bytes()).ok_or_else(|| {
        refusal(format!("has the type {}; expected integers, floats or strings", dtype.descr()))
    })?;
    Ok((element, bytes / element.size()))
}

fn take_header(rest: &mut &[u8]) -> Result<Option<NpyHeader>, Cause> {
    let (start, length) = match rest.strip_prefix(Npy::MAGIC) {
        Some(&[1, _, a, b, ..]) => (10, u32::from_le_bytes([a, b, 0, 0]) as usize),
        Some(&[_, _, a, b, c, d, ..]) => (12, u32::from_le_bytes([a, b, c, d]) as usize),
        None if !Npy::MAGIC.starts_with(rest) => return Err(refusal("has bytes after its end")),
        _ => return Ok(None),
    };
    if length > HEADER_LIMIT {
        return Err(refusal("has a header longer than the limit of 10,000 bytes"));
    }
    let Some(header) = rest.split_off(..start + length) else { return Ok(None) };
    ensure_simple(&header[start..])?;
    NpyHeader::from_reader(header).map(Some).map_err(|_| refusal("has a broken header"))
}

/// `npyz` backtracks through nested brackets, and multiplies the shape without a check.
fn ensure_simple(dictionary: &[u8]) -> Result<(), Cause> {
    if dictionary.iter().filter(|byte| b"([{".contains(byte)).count() > 2 {
        return Err(refusal("has named fields; save the field that holds the puzzles"));
    }
    let fits_64_bits = dictionary.iter().filter(|byte| byte.is_ascii_digit()).count() < 20;
    if fits_64_bits { Ok(()) } else { Err(refusal("has a broken header")) }
}

fn wrong_shape(shape: &[u64]) -> Cause {
    let sides: Vec<String> = shape.iter().map(u64::to_string).collect();
    let sides = sides.join(", ");
    refusal(format!("has the shape ({sides}); expected (N, 81), (N, 9, 9) or N strings"))
}

fn refusal(predicate: impl Into<String>) -> Cause {
    Cause::Npy(predicate.into())
}

//! Reads the header of an array, which states its element type and its shape.

use npyz::{DType, NpyHeader, Order};

use super::element::Element;
use crate::grid::Shape;
use crate::read::bytes::{Input, NPY_MAGIC};
use crate::read::error::Cause;
use crate::read::lines::RECORD_LIMIT;

/// The longest header in bytes. NumPy itself has the same limit.
const HEADER_LIMIT: usize = 10_000;

#[derive(Clone, Copy)]
pub(super) struct Header {
    pub element: Element,
    pub rows: u64,
    pub row_bytes: usize,
    /// The height and the width of one row, if the array is in Fortran order. Such an array stores
    /// the first cell of every row, then another cell of every row, and so on.
    pub fortran_sides: Option<(usize, usize)>,
}

impl Header {
    /// Takes a header from `input`.
    pub fn read(input: &mut Input) -> Result<Header, Cause> {
        input.has(12)?;
        let (start, length) = input.look(12, |head| match head.strip_prefix(NPY_MAGIC) {
            Some(&[1, _, a, b, ..]) => Ok((10, u32::from_le_bytes([a, b, 0, 0]) as usize)),
            Some(&[_, _, a, b, c, d]) => Ok((12, u32::from_le_bytes([a, b, c, d]) as usize)),
            None if !NPY_MAGIC.starts_with(head) => Err(refusal("has bytes after its end")),
            _ => Err(cut_short()),
        })??;
        if length > HEADER_LIMIT {
            return Err(refusal("has a header longer than the limit of 10,000 bytes"));
        } else if !input.has(start + length)? {
            return Err(cut_short());
        }
        let bytes = input.take(start + length).look(<[u8]>::to_vec)?;
        ensure_simple(&bytes[start..])?;
        Header::of(&NpyHeader::from_reader(&bytes[..]).map_err(|_| refusal("has a broken header"))?)
    }

    fn of(header: &NpyHeader) -> Result<Header, Cause> {
        let (element, width) = element_of(header)?;
        let is_cells = |cells: u64| Shape::of_cells(cells as usize).is_some();
        let is_square =
            |height: u64, width: u64| height == width && is_cells(height.saturating_mul(width));
        let (rows, sides) = match (header.shape(), width) {
            (&[cells], 1) if is_cells(cells) => (1, (cells as usize, 1)),
            (&[rows, cells], 1) if is_cells(cells) => (rows, (cells as usize, 1)),
            (&[side, other], 1) if is_square(side, other) => (1, (side as usize, side as usize)),
            (&[rows, side, other], 1) if is_square(side, other) => {
                (rows, (side as usize, side as usize))
            }
            ([], 2..) => (1, (width, 1)),
            (&[rows] | &[rows, 1], 2..) => (rows, (width, 1)),
            (shape, _) => return Err(wrong_shape(shape)),
        };
        let row_bytes = sides.0 * sides.1 * element.size();
        let fortran_sides = (header.order() == Order::Fortran && width == 1).then_some(sides);
        let header = Header { element, rows, row_bytes, fortran_sides };
        if row_bytes <= RECORD_LIMIT { Ok(header) } else { Err(Cause::LongRecord) }
    }
}

pub(super) fn cut_short() -> Cause {
    refusal("is cut short")
}

/// Returns the element type, and how many elements make one item of the array: the width of a
/// string, or 1 for a number.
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

/// Rejects a header that `npyz` can't parse safely. It backtracks through nested brackets, and
/// multiplies the shape without checking for overflow.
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
    refusal(format!(
        "has the shape ({sides}); expected (N, 81), (N, 9, 9) or N strings, or their like for \
         another size"
    ))
}

fn refusal(predicate: impl Into<String>) -> Cause {
    Cause::Npy(predicate.into())
}

//! Boards as one SVG document. Lengths are in quarters of a millimetre, so that a row of two
//! boards, 81 mm each, fits across A4 and Letter paper.

use super::{Content, Drawing, values_in};

/// The most boards in one document, which is then 4.5 metres long.
pub const MAX_SVG_BOARDS: usize = 100;

const BOARDS_IN_A_ROW: usize = 2;
const CELL: usize = 36;
const BOARD: usize = 9 * CELL;
const MARGIN: usize = CELL;

const CLUE: &str = r#"font-size="24" font-weight="bold""#;
const SOLVED: &str = r##"font-size="24" fill="#5878a8""##;

/// There are more boards than [`MAX_SVG_BOARDS`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("an SVG document holds at most {MAX_SVG_BOARDS} boards")]
pub struct TooManyBoards;

/// Appends one document with all the boards, in reading order, or nothing if they are too many.
pub fn write_svg(boards: &[Drawing], out: &mut Vec<u8>) -> Result<(), TooManyBoards> {
    if boards.len() > MAX_SVG_BOARDS {
        return Err(TooManyBoards);
    }
    out.extend(opening(boards.len()).bytes());
    for (number, drawing) in boards.iter().enumerate() {
        out.extend(board(number, drawing).bytes());
    }
    out.extend(b"</svg>\n");
    Ok(())
}

/// The distance from the page's edge to the far side of `boards` boards and their margins.
fn extent(boards: usize) -> usize {
    MARGIN + boards * (BOARD + MARGIN)
}

fn opening(boards: usize) -> String {
    let width = extent(boards.min(BOARDS_IN_A_ROW));
    let height = extent(boards.div_ceil(BOARDS_IN_A_ROW));
    let (width_mm, height_mm) = (width / 4, height / 4);
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width_mm}mm" height="{height_mm}mm"
 viewBox="0 0 {width} {height}" font-family="Helvetica, Arial, sans-serif" text-anchor="middle">
<rect width="{width}" height="{height}" fill="white"/>
"#
    )
}

/// Returns the SVG group for one board. A grid of any size is scaled to the size of a 9x9 board.
fn board(number: usize, drawing: &Drawing) -> String {
    let (x, y) = (extent(number % BOARDS_IN_A_ROW), extent(number / BOARDS_IN_A_ROW));
    let (shape, side) = (drawing.shape(), drawing.shape().side());
    let scale = if side == 9 { String::new() } else { format!(" scale({})", 9.0 / side as f32) };
    let (cell_lines, block_lines) =
        (lines(side, (1, 1), 0.75), lines(side, (shape.rows(), shape.columns()), 2.5));
    let digits: String = (0..shape.cells()).map(|cell| digits_in(drawing, cell)).collect();
    let shading = shading(drawing);
    format!(
        "<g transform=\"translate({x} {y}){scale}\">\n\
         {shading}{cell_lines}{block_lines}{digits}</g>\n"
    )
}

/// Returns grey squares for the cells of a variant's own units: its diagonals or windows.
fn shading(drawing: &Drawing) -> String {
    let side = drawing.shape().side();
    let square = |cell: usize| {
        let (x, y) = (cell % side * CELL, cell / side * CELL);
        format!("<rect x=\"{x}\" y=\"{y}\" width=\"{CELL}\" height=\"{CELL}\" fill=\"#e4e4e4\"/>\n")
    };
    drawing.puzzle.rules().unit_cells().into_iter().skip(3 * side).flatten().map(square).collect()
}

/// Returns a path with a line across the board every `rows` cells, and one down it every `columns`.
fn lines(side: usize, (rows, columns): (usize, usize), weight: f32) -> String {
    let cross = |line: usize| {
        let (at, end) = (line * CELL, side * CELL);
        let across =
            if line.is_multiple_of(rows) { format!("M0 {at}H{end}") } else { String::new() };
        if line.is_multiple_of(columns) { format!("{across}M{at} 0V{end}") } else { across }
    };
    let path: String = (0..=side).map(cross).collect();
    let stroke = format!(r#"stroke="black" stroke-width="{weight}" stroke-linecap="square""#);
    format!("<path d=\"{path}\" {stroke}/>\n")
}

/// Returns the text elements for a cell's digit or candidates. The baselines have fixed offsets,
/// since not every viewer can centre text vertically.
fn digits_in(drawing: &Drawing, cell: usize) -> String {
    let side = drawing.shape().side();
    let text = |value: u8, right: usize, down: usize, style: &str| {
        let (x, y) = (cell % side * CELL + right, cell / side * CELL + down);
        format!("<text x=\"{x}\" y=\"{y}\" {style}>{}</text>\n", char::from(drawing.symbol(value)))
    };
    let in_a_row = (side - 1).isqrt() + 1;
    let size = 30 / in_a_row.max(3);
    let candidate = |value: u8| {
        let (row, column) = (usize::from(value - 1) / in_a_row, usize::from(value - 1) % in_a_row);
        let style = format!(r##"font-size="{size}" fill="#555""##);
        text(value, 3 + size / 2 + size * column, 2 + size + size * row, &style)
    };
    match drawing.content(cell) {
        Content::Clue(value) => text(value, CELL / 2, 27, CLUE),
        Content::Solved(value) => text(value, CELL / 2, 27, SOLVED),
        Content::Blank(digits) => values_in(digits).map(candidate).collect(),
    }
}

#[cfg(test)]
mod tests {
    use roxmltree::Document;

    use super::super::with_example;
    use super::*;

    fn copies(count: usize) -> Result<String, TooManyBoards> {
        with_example(|drawing| {
            let mut out = Vec::new();
            write_svg(&vec![drawing; count], &mut out).map(|()| String::from_utf8(out).unwrap())
        })
    }

    /// For each element called `tag`, the values of these attributes.
    fn attributes(svg: &str, tag: &str, names: &[&str]) -> Vec<String> {
        let document = Document::parse(svg).unwrap();
        let elements = document.descendants().filter(|node| node.has_tag_name(tag));
        let values = |node: roxmltree::Node| {
            names.iter().filter_map(|&name| node.attribute(name)).collect::<Vec<_>>().join(" ")
        };
        elements.map(values).collect()
    }

    #[test]
    fn clues_solved_cells_and_candidates_each_have_their_look_and_place() {
        let svg = copies(1).unwrap();
        let texts = attributes(&svg, "text", &["x", "y", "font-size", "font-weight", "fill"]);
        assert_eq!(texts[..3], ["18 27 24 bold", "54 27 24 #5878a8", "80 12 10 #555"]);
        assert_eq!(texts[5..], ["100 32 10 #555", "28 58 10 #555"]);
        assert!(svg.contains(&format!("{CLUE}>5<")) && svg.contains(&format!("{SOLVED}>3<")));
    }

    #[test]
    fn several_boards_make_one_document_in_rows() {
        let svg = copies(3).unwrap();
        assert_eq!(attributes(&svg, "svg", &["width", "viewBox"]), ["189mm 0 0 756 756"]);
        let corners = ["translate(36 36)", "translate(396 36)", "translate(36 396)"];
        assert_eq!(attributes(&svg, "g", &["transform"]), corners);
    }

    #[test]
    fn any_number_of_boards_up_to_the_limit_is_drawn() {
        for count in [0, MAX_SVG_BOARDS] {
            assert_eq!(attributes(&copies(count).unwrap(), "g", &[]).len(), count);
        }
        assert_eq!(copies(MAX_SVG_BOARDS + 1), Err(TooManyBoards));
    }
}

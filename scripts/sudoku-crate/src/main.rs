//! A solver that `gridlane bench --solver` can time: it reads a puzzle a line, and prints a line
//! for each. With `--unique`, it prints a solution only if there is no other.

use std::error::Error;
use std::io::{BufRead, BufReader, BufWriter, Write, stdin, stdout};

use sudoku::Sudoku;

/// Both streams are buffered, so that system calls hardly count.
const BUFFER_BYTES: usize = 1 << 16;

fn main() -> Result<(), Box<dyn Error>> {
    let is_unique = std::env::args().any(|argument| argument == "--unique");
    let mut input = BufReader::with_capacity(BUFFER_BYTES, stdin().lock());
    let mut output = BufWriter::with_capacity(BUFFER_BYTES, stdout().lock());
    let mut line = String::new();
    while input.read_line(&mut line)? > 0 {
        let puzzle = Sudoku::from_str_line(line.trim_end())?;
        match if is_unique { puzzle.solution() } else { puzzle.some_solution() } {
            Some(solution) => output.write_all(solution.to_str_line().as_bytes())?,
            None => output.write_all(b"none")?,
        }
        output.write_all(b"\n")?;
        line.clear();
    }
    Ok(output.flush()?)
}

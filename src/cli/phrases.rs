//! Lays out the text of a solving step for a terminal of 80 columns.

use textwrap::{Options, WordSplitter};

const WIDTH: usize = 80;

/// Breaks `text` between its words. The first line already has `indent` characters, and the others
/// are indented as far.
pub fn wrap(text: &str, indent: usize) -> String {
    let options = Options::new(WIDTH - indent).word_splitter(WordSplitter::NoHyphenation);
    textwrap::wrap(text, options).join(&format!("\n{:indent$}", ""))
}

/// Breaks `text` between its phrases. Each case after a `;` starts a line, and a chain in square
/// brackets stands further in. The first line already has `indent` characters.
pub fn lay_out(text: &str, indent: usize) -> String {
    let (mut lines, mut column, mut depth) = (String::new(), indent, 0);
    let mut starts_line = false;
    for phrase in text.split_inclusive([',', ';', '[']).map(str::trim) {
        if starts_line || column > indent && column + 1 + phrase.len() > WIDTH {
            column = indent + 2 + 2 * depth;
            lines += &format!("\n{:column$}", "");
        } else if column > indent {
            lines.push(' ');
            column += 1;
        }
        // A phrase that is too long for a line of its own is broken between words.
        let phrase = &wrap(phrase, column);
        lines += phrase;
        column = phrase.rsplit_once('\n').map_or(column + phrase.len(), |(_, last)| last.len());
        depth = (depth + phrase.matches('[').count()).saturating_sub(phrase.matches(']').count());
        starts_line = phrase.ends_with([';', '[']) || phrase.contains(']');
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cases_start_lines_and_inner_chains_stand_further_in() {
        let laid_out = lay_out("if a, then b [if c, then d; no], e; if f, then e, so e.", 0);
        let lines =
            ["if a, then b [", "    if c, then d;", "    no],", "  e;", "  if f, then e, so e."];
        assert_eq!(laid_out, lines.join("\n"));
    }

    #[test]
    fn lines_fit_and_lose_no_word() {
        let text = "r1c1 is not 5 (the last place in row 1), ".repeat(9) + &"so it is ".repeat(20);
        for laid_out in [lay_out(&text, 5), wrap(&text, 5)] {
            assert!(format!("  1. {laid_out}").lines().all(|line| line.len() <= WIDTH));
            assert!(laid_out.split_whitespace().eq(text.split_whitespace()));
        }
    }
}

//! Long reasoning, laid out for a terminal.

const WIDTH: usize = 80;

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
        lines += phrase;
        column += phrase.len();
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
        let text = "r1c1 is not 5 (the last place in row 1), ".repeat(9) + "so it is.";
        let laid_out = lay_out(&text, 5);
        assert!(format!("  1. {laid_out}").lines().all(|line| line.len() <= WIDTH));
        assert!(laid_out.split_whitespace().eq(text.split_whitespace()));
    }
}

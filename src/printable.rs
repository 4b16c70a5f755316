//! Escapes text from users, such as file names, so that it is safe to print on a terminal.

use std::borrow::Cow;

/// Escapes the characters that a terminal would act on rather than show. For example, the escape
/// character becomes `\u{1b}`.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(controls_terminal) {
        return Cow::Borrowed(text);
    }
    let escape =
        |c: char| if controls_terminal(c) { c.escape_default().collect() } else { vec![c] };
    text.chars().flat_map(escape).collect()
}

/// Whether `c` is a control character, a Unicode line or paragraph separator, or a character that
/// changes the direction of writing.
fn controls_terminal(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_characters_are_escaped_and_accents_are_not() {
        assert_eq!(printable("é\x1b[2J\n\u{202e}"), "é\\u{1b}[2J\\n\\u{202e}");
    }
}

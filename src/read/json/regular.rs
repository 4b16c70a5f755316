//! Arrays of 81 digits as programs write them, which need no parser: flat or in nine rows, with or
//! without a space after each comma.

use std::sync::LazyLock;

use crate::grid::Puzzle;

/// The array of an empty grid, and the places of its zeros.
struct Template {
    text: Vec<u8>,
    places: [usize; 81],
}

static TEMPLATES: LazyLock<[Template; 4]> = LazyLock::new(|| {
    let list = |item: &str, count, comma| format!("[{}]", vec![item; count].join(comma));
    let (flat, rows) = (|comma| list("0", 81, comma), |comma| list(&list("0", 9, comma), 9, comma));
    [rows(", "), rows(","), flat(", "), flat(",")].map(Template::new)
});

impl Template {
    fn new(text: String) -> Template {
        let places: Vec<usize> = text.match_indices('0').map(|(place, _)| place).collect();
        Template { text: text.into(), places: places.try_into().expect("it has 81 zeros") }
    }

    /// Without a branch for each byte, so that it takes whole vectors.
    fn starts(&self, bytes: &[u8]) -> bool {
        let zeroed = |byte: u8| if byte.is_ascii_digit() { b'0' } else { byte };
        let pairs = bytes.iter().zip(&self.text);
        bytes.get(self.text.len() - 1) == Some(&b']')
            && pairs.fold(true, |all, (&byte, &wanted)| all & (zeroed(byte) == wanted))
    }
}

/// The length of such an array, if `bytes` start with one.
pub(super) fn length(bytes: &[u8]) -> Option<usize> {
    TEMPLATES.iter().find(|it| it.starts(bytes)).map(|it| it.text.len())
}

/// The grid that `array` is.
pub(super) fn grid(array: &[u8]) -> Option<Puzzle> {
    let template = TEMPLATES.iter().find(|it| it.text.len() == array.len() && it.starts(array))?;
    Some(Puzzle::from_trusted(template.places.map(|place| array[place] - b'0')))
}

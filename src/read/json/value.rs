//! A JSON value, kept as its source text. Its parts are parsed only when they are asked for.

use std::borrow::Cow;
use std::ops::Range;

use jiter::{Jiter, JiterError, Peek};

use crate::grid::Notation;
use crate::read::damage::fewest_cells;
use crate::read::decode::{Speaker, Value};

/// The text of one valid value. `NaN` and `Infinity` are numbers, as Python writes them.
#[derive(Clone, Copy, Debug)]
pub struct Json<'a>(pub &'a str);

/// The members of an object with their keys, or of an array with their numbers from 1.
pub type Members<'a> = Vec<(Cow<'a, str>, Json<'a>)>;

/// The length of the value that `bytes` start with.
pub fn value_length(bytes: &[u8]) -> Result<usize, JiterError> {
    with_parser(bytes, |parser, _| parser.next_skip().map(|()| parser.current_index()))
}

/// Runs `parse` on `bytes`. JSON allows a lone surrogate such as `\ud83d`, which a reply that was
/// cut off may end in, but the parser rejects it. So after an error near an escape, `parse` runs
/// again on a copy in which lone surrogates are replaced.
fn with_parser<T>(
    bytes: &[u8],
    parse: impl Fn(&mut Jiter, &[u8]) -> Result<T, JiterError>,
) -> Result<T, JiterError> {
    let run = |bytes: &[u8]| parse(&mut Jiter::new(bytes).with_allow_inf_nan(), bytes);
    run(bytes).or_else(|error| {
        let before =
            &bytes[error.index.saturating_sub(12).min(bytes.len())..error.index.min(bytes.len())];
        if before.contains(&b'\\') { run(&without_lone_surrogates(bytes)) } else { Err(error) }
    })
}

/// Replaces each escape of a lone surrogate with `\ufffd`. That has the same length, so offsets
/// stay valid.
fn without_lone_surrogates(bytes: &[u8]) -> Vec<u8> {
    replace_surrogates(bytes, |escapes, _| escapes.to_vec())
}

/// Removes all escapes of surrogates from the JSON in `bytes`. A pair becomes its character, and a
/// lone one becomes `\ufffd`.
#[cfg(feature = "parquet")]
pub fn without_surrogates(bytes: &[u8]) -> Vec<u8> {
    replace_surrogates(bytes, |_, character| character.to_string().into_bytes())
}

/// Replaces each lone surrogate with `\ufffd`, and each pair with what `of_pair` returns for its
/// two escapes and its character.
fn replace_surrogates(bytes: &[u8], of_pair: fn(&[u8], char) -> Vec<u8>) -> Vec<u8> {
    let unit = |rest: &[u8], at: usize| {
        let digits = rest.get(at..at + 6)?.strip_prefix(b"\\u")?;
        u16::from_str_radix(str::from_utf8(digits).ok()?, 16).ok()
    };
    let (mut copy, mut rest) = (Vec::with_capacity(bytes.len()), bytes);
    while let Some(at) = memchr::memchr(b'\\', rest) {
        copy.extend_from_slice(&rest[..at]);
        rest = &rest[at..];
        let (replacement, length) =
            match char::decode_utf16([0, 6].into_iter().map_while(|at| unit(rest, at))).next() {
                Some(Ok(character)) if character.len_utf16() == 2 => {
                    (of_pair(&rest[..12], character), 12)
                }
                Some(Err(_)) => (b"\\ufffd".to_vec(), 6),
                _ => (rest[..rest.len().min(2)].to_vec(), rest.len().min(2)),
            };
        copy.extend(replacement);
        rest = &rest[length..];
    }
    [&copy, rest].concat()
}

/// Returns the byte ranges of the key and the value of each member. In an array, keys are empty.
fn member_places(parser: &mut Jiter, bytes: &[u8]) -> Result<Vec<[Range<usize>; 2]>, JiterError> {
    let mut places = Vec::new();
    let mut take = |parser: &mut Jiter, key: Range<usize>| {
        let (peek, start) = (parser.peek()?, parser.current_index());
        parser.known_skip(peek).map(|()| places.push([key, start..parser.current_index()]))
    };
    let place = |key: &[u8]| {
        let start = key.as_ptr().addr() - bytes.as_ptr().addr();
        start..start + key.len()
    };
    match parser.peek()? {
        Peek::Object => {
            let mut next = parser.next_object_bytes()?.map(place);
            while let Some(key) = next {
                take(parser, key)?;
                next = parser.next_key_bytes()?.map(place);
            }
        }
        Peek::Array => {
            let mut next = parser.known_array()?;
            while next.is_some() {
                take(parser, 0..0)?;
                next = parser.array_step()?;
            }
        }
        _ => {}
    }
    Ok(places)
}

impl<'a> Json<'a> {
    /// Returns `text` without the white space around it, if it is exactly one valid value.
    pub fn parse(text: &'a str) -> Option<Json<'a>> {
        let text = text.trim_ascii();
        (value_length(text.as_bytes()).ok()? == text.len()).then_some(Json(text))
    }

    fn parts(self) -> impl Iterator<Item = (&'a str, Json<'a>)> {
        let places = with_parser(self.0.as_bytes(), member_places).unwrap_or_default();
        places.into_iter().map(move |[key, value]| (&self.0[key], Json(&self.0[value])))
    }

    pub fn members(self) -> Members<'a> {
        let name = |key, number: usize| {
            if self.is_array() { number.to_string().into() } else { unescaped(key) }
        };
        self.parts().zip(1..).map(|((key, value), number)| (name(key, number), value)).collect()
    }

    pub fn elements(self) -> Vec<Json<'a>> {
        self.parts().map(|(_, value)| value).collect()
    }

    /// Returns the nested value that the keys of `path` lead to. If a key is duplicated, its last
    /// member counts.
    pub fn get(self, path: &[String]) -> Option<Json<'a>> {
        path.iter().try_fold(self, |value, wanted| {
            Some(value.members().into_iter().rfind(|(key, _)| key == wanted)?.1)
        })
    }

    pub fn is_array(self) -> bool {
        self.0.starts_with('[')
    }

    pub fn is_object(self) -> bool {
        self.0.starts_with('{')
    }

    pub fn is_list_of_objects(self) -> bool {
        self.0.strip_prefix('[').is_some_and(|rest| rest.trim_ascii_start().starts_with('{'))
    }

    /// Returns the source text, without the quotes if it is a string. Escapes stay as they are.
    pub fn typed(self) -> &'a str {
        self.0.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(self.0)
    }

    /// Returns the contents of a string with its escapes resolved, or the source text of any other
    /// value.
    pub fn text(self) -> Cow<'a, str> {
        if self.0.starts_with('"') { unescaped(self.typed()) } else { self.0.into() }
    }

    /// Whether it is read as one grid rather than searched for grids: a string, a number, a
    /// chat, or an array of cells or of rows.
    pub(in crate::read) fn is_leaf(self, notation: Notation) -> bool {
        let longest = fewest_cells(notation.shape());
        let is_cell = |item: &Json| match item.0.as_bytes()[0] {
            b'[' | b'{' => false,
            b'"' => {
                item.typed().len() < longest.max(2 * notation.side())
                    || item.0.contains([' ', ',']) && item.0.len() < 3 * notation.side()
            }
            _ => true,
        };
        let is_row = |item: &Json| {
            let cells = if item.is_array() { item.elements() } else { return is_cell(item) };
            cells.len() < longest && cells.iter().all(is_cell)
        };
        !self.is_object()
            && (!self.is_array()
                || small_numbers(self.0).is_some_and(|numbers| numbers.len() <= notation.cells())
                || self.elements().iter().all(is_row)
                || self.messages().is_some())
    }

    pub(in crate::read) fn value(self) -> Value<'a> {
        match self.0.as_bytes() {
            [b'"', ..] => Value::Text(self.text()),
            [] | b"null" => Value::Missing,
            b"true" | b"false" => Value::Flag,
            [b'[' | b'{', ..] => match (small_numbers(self.0), self.messages()) {
                (Some(numbers), _) => Value::Numbers(numbers, None),
                (_, Some(messages)) => Value::Chat(
                    messages.into_iter().map(|(speaker, text)| (speaker, text.value())).collect(),
                ),
                _ => Value::List(self.elements().into_iter().map(Json::value).collect()),
            },
            _ => Value::Number(self.0),
        }
    }

    /// If this is a chat, returns the speaker and the text of each message:
    /// `[{"role": "user", "content": "Solve 53..7..."}, ...]`. ShareGPT's files use the keys `from`
    /// and `value`.
    pub(in crate::read) fn messages(self) -> Option<Vec<(Speaker, Json<'a>)>> {
        let message = |object: Json<'a>| {
            let members = object.members();
            let get = |wanted: &str| Some(members.iter().find(|(key, _)| key == wanted)?.1);
            let (role, text) = get("role").zip(get("content")).or(get("from").zip(get("value")))?;
            Some((Speaker::of(role.typed())?, text))
        };
        self.is_list_of_objects().then(|| self.elements().into_iter().map(message).collect())?
    }
}

/// The strings, the chats and the arrays of cells in `text`, which may be cut short.
pub fn leaves(mut text: &str, notation: Notation) -> Vec<Json<'_>> {
    let mut leaves = Vec::new();
    while let Some(start) = text.find(['"', '[']) {
        let rest = &text[start..];
        let value = value_length(rest.as_bytes()).ok().map(|length| Json(&rest[..length]));
        let leaf = value.filter(|value| value.is_leaf(notation));
        text = &rest[leaf.map_or(1, |leaf| leaf.0.len())..];
        leaves.extend(leaf);
    }
    leaves
}

fn unescaped(typed: &str) -> Cow<'_, str> {
    if !typed.contains('\\') {
        return typed.into();
    }
    let quoted = without_lone_surrogates(format!("\"{typed}\"").as_bytes());
    serde_json::from_slice::<String>(&quoted).map_or(typed.into(), Cow::Owned)
}

/// Returns the numbers of a flat or square array, if all are integers from 0 to 25. Most grids are
/// stored that way, and this is ten times as fast as parsing the numbers one by one.
fn small_numbers(array: &str) -> Option<Vec<f64>> {
    let (mut numbers, mut ends, mut number) = (Vec::with_capacity(81), Vec::new(), None::<u16>);
    for byte in array.bytes() {
        match byte {
            b'0'..=b'9' => {
                let longer = number.unwrap_or(0) * 10 + u16::from(byte - b'0');
                number = Some((longer <= 25).then_some(longer)?);
            }
            b',' | b']' => {
                numbers.extend(number.take().map(f64::from));
                if byte == b']' {
                    ends.push(numbers.len());
                }
            }
            b'[' | b' ' | b'\n' | b'\r' | b'\t' => {}
            _ => return None,
        }
    }
    let rows = ends.len().checked_sub(1)?;
    let is_square =
        numbers.len() == rows * rows && (1..=rows).all(|row| ends[row - 1] == row * rows);
    (rows == 0 || is_square).then_some(numbers)
}

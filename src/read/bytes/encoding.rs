//! The encoding that a user names for a text.

use std::str::FromStr;

/// A text encoding, parsed from its [WHATWG label], such as `windows-1251`, `latin1` or `utf-16le`.
///
/// [WHATWG label]: https://encoding.spec.whatwg.org/#names-and-labels
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(pub(super) &'static encoding_rs::Encoding);

/// The error for a label that names no [`Encoding`].
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0:?} is no known encoding; try windows-1252, windows-1251, shift_jis or utf-16le")]
pub struct UnknownEncoding(String);

impl Encoding {
    pub(crate) fn name(self) -> &'static str {
        self.0.name()
    }
}

impl FromStr for Encoding {
    type Err = UnknownEncoding;

    fn from_str(label: &str) -> Result<Encoding, UnknownEncoding> {
        let encoding = encoding_rs::Encoding::for_label_no_replacement(label.as_bytes());
        encoding.map(Encoding).ok_or_else(|| UnknownEncoding(label.to_owned()))
    }
}

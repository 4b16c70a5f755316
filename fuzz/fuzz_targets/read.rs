//! Checks that any bytes are read without a panic, and give the same records whatever the read size
//! and the batch size, with or without the fast path. Grids of every size are accepted.
//!
//! Run it with `cargo +nightly fuzz run read`. The first byte of a case picks the options, the
//! second the size of a read, and the rest is the file.

#![no_main]

use gridlane::files::{Batch, Record};
use gridlane::internal::{Accepted, GridOptions, ReadOptions, Reader};

libfuzzer_sys::fuzz_target!(|case: &[u8]| {
    let [flags, read_size, file @ ..] = case else { return };
    let options = options(*flags);
    let whole = read(file, usize::MAX, 1000, &options);
    assert_eq!(whole, read(file, usize::from(*read_size) + 1, 1, &options));
    let general = ReadOptions { no_fast_path: true, ..options };
    assert_eq!(whole, read(file, usize::MAX, 1000, &general));
});

fn options(flags: u8) -> ReadOptions {
    let columns = [None, None, Some("2"), Some("puzzle")];
    let formats = ["", "", "", "lines", "boards", "json", "jsonl", "xml"];
    ReadOptions {
        format: formats[usize::from(flags & 7)].parse().ok(),
        column: columns[usize::from(flags >> 3 & 3)].map(str::to_owned),
        keep_text: flags & 0x20 == 0,
        keep_columns: flags & 0x20 == 0,
        keep_solutions: flags & 0x40 == 0,
        answers: flags & 0x80 != 0,
        grids: GridOptions { accepted: Accepted::All, ..GridOptions::default() },
        ..ReadOptions::default()
    }
}

/// Describes each record of `file`, followed by the warnings or the error. Returns `None` after an
/// I/O error, such as a decompressor's, since the number of records before it depends on the read
/// size.
fn read(file: &[u8], read_size: usize, most: usize, options: &ReadOptions) -> Option<Vec<String>> {
    let mut reader = match Reader::from_bytes("case", file.into(), read_size, options) {
        Ok(reader) => reader,
        Err(error) => return error.io_error().is_none().then(|| vec![error.to_string()]),
    };
    let (mut batch, mut seen) = (Batch::default(), Vec::new());
    loop {
        match reader.read(&mut batch, most) {
            Ok(true) => seen.extend(batch.records().map(describe)),
            Ok(false) => return Some([seen, reader.remarks().warnings].concat()),
            Err(error) if error.io_error().is_some() => return None,
            Err(error) => return Some([seen, vec![error.to_string()]].concat()),
        }
    }
}

fn describe(record: Record) -> String {
    format!("{} {:?} {:?} {}", record.line(), record.grid(), record.stored_grid(), record.text())
}

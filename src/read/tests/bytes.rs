//! Tests of files, pipes, compression and encodings.

use std::io::{self, Cursor, Write};

use super::*;
use crate::read::InputFormat;
use crate::read::bytes::Source;

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn bzip2(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = bzip2::write::BzEncoder::new(Vec::new(), bzip2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn xz(bytes: &[u8]) -> Vec<u8> {
    let options = lzma_rust2::XzOptions::with_preset(0);
    let mut encoder = lzma_rust2::XzWriter::new(Vec::new(), options).unwrap();
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn zstd(bytes: &[u8]) -> Vec<u8> {
    zstd::encode_all(bytes, 1).unwrap()
}

fn zip(names: &[&str], bytes: &[u8]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for name in names {
        archive.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

type Pack = fn(&[u8]) -> Vec<u8>;

const PACKERS: [(&str, Pack); 4] = [("gzip", gzip), ("bzip2", bzip2), ("xz", xz), ("zstd", zstd)];

/// Reads `bytes` from a mapped file, a plain file and a pipe, which must all agree.
#[track_caller]
fn read_every_way(bytes: &[u8]) -> Outcome {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(bytes).unwrap();
    let source = Source::File(file.path().to_owned());
    let pipe =
        Reader::from_read(&source.name(), Box::new(Cursor::new(bytes.to_vec())), &keeping_all());
    let piped = Outcome::of(pipe, 1000);
    for no_mmap in [false, true] {
        let reader = Reader::open(&source, &ReadOptions { no_mmap, ..keeping_all() });
        assert_eq!(Outcome::of(reader, 1000), piped);
    }
    piped
}

#[track_caller]
fn assert_refused(bytes: &[u8], cause: &str) {
    let error = read_every_way(bytes).error.unwrap();
    assert!(error.contains(cause), "{error}");
}

#[test]
fn lines_may_straddle_any_window() {
    let outcome = read_every_way(fill("{A}\r\n{B}\r\n").repeat(14_000).as_bytes());
    assert_eq!(outcome.records, ["A", "B"].repeat(14_000));
    assert_eq!(outcome.lines.last(), Some(&28_000));
}

#[test]
fn every_member_of_compressed_input_is_read() {
    for (name, pack) in PACKERS {
        let joined = [pack(fill("{A}\n").as_bytes()), pack(b""), pack(B.as_bytes())].concat();
        let outcome = read_every_way(&joined);
        assert_eq!(
            (outcome.records, outcome.error),
            (vec!["A".into(), "B".into()], None),
            "{name}"
        );
    }
}

#[test]
fn compressed_input_that_is_cut_short_is_an_error() {
    let text = fill("{A}\n{B}\n");
    for (name, pack) in PACKERS {
        let packed = pack(text.as_bytes());
        for length in 6..packed.len() {
            let error = Outcome::of(reader(&packed[..length], 1000, &keeping_all()), 9).error;
            assert!(error.is_some_and(|error| error.contains(name)), "{name} at {length}");
        }
    }
    assert_refused(&zip(&["a"], text.as_bytes())[..100], "zip");
}

#[test]
fn a_decoder_may_not_ask_for_too_much_memory() {
    // A zstd frame whose header asks for a window of 2^31 bytes.
    assert_refused(&[0x28, 0xb5, 0x2f, 0xfd, 0, 21 << 3, 1, 0, 0], "memory");
    let nested = (0..5).fold(A.as_bytes().to_vec(), |bytes, _| gzip(&bytes));
    assert_refused(&nested, "packed more than 4 times");
}

/// Without long matches, a deflate stream is a deflate64 one too, so only the method must change.
#[test]
fn a_deflate64_archive_is_read() {
    let mut archive = zip(&["a.txt"], A.as_bytes());
    let directory = memchr::memmem::rfind(&archive, b"PK\x01\x02").unwrap();
    for method in [8, directory + 10] {
        assert_eq!(std::mem::replace(&mut archive[method], 9), 8);
    }
    assert_eq!(read_bytes(&archive, &ReadOptions::default()).records, ["A"]);
}

#[test]
fn a_zip_archive_must_hold_one_data_file() {
    let with_extras = zip(&["README.md", "__MACOSX/._a.csv", "data/a.csv.gz"], &gzip(A.as_bytes()));
    assert_eq!(read_every_way(&with_extras).records, ["A"]);
    assert_refused(&zip(&["train.csv", "test.csv"], A.as_bytes()), "holds 2 files");
    assert_refused(&zip(&["[Content_Types].xml", "xl/workbook.xml"], b""), "workbook");
}

#[test]
fn gzip_may_be_padded_with_zeros() {
    let padded = [gzip(fill("{A}\n").as_bytes()), vec![0; 70_000], gzip(B.as_bytes()), vec![0; 9]];
    let outcome = read_every_way(&padded.concat());
    assert_eq!((outcome.records, outcome.error), (vec!["A".into(), "B".into()], None));
    assert_refused(&[&padded[0], &padded[3], &b"and then some words"[..]].concat(), "gzip");
}

fn decoding(label: &str) -> ReadOptions {
    ReadOptions { encoding: Some(label.parse().unwrap()), ..keeping_all() }
}

#[test]
fn utf16_needs_a_bom_or_its_name() {
    let orders = [("utf-16le", u16::to_le_bytes as fn(_) -> _), ("utf-16be", u16::to_be_bytes)];
    for (label, encode) in orders {
        let text = fill("\u{feff}{A} é\r\n{B}");
        let bytes: Vec<u8> = text.encode_utf16().flat_map(encode).collect();
        let texts = [fill("{A} é"), B.into()];
        assert_eq!(read_every_way(&bytes).texts, texts);
        assert_eq!(read_bytes(&bytes, &decoding("latin1")).texts, texts, "the mark wins");
        assert_eq!(read_every_way(&bytes[2..]).remedy, Some(Remedy::Encoding));
        assert_eq!(read_bytes(&bytes[2..], &decoding(label)).texts, texts);
    }
}

#[test]
fn half_a_utf16_character_at_the_end_is_replaced_at_any_read_size() {
    let bytes: Vec<u8> =
        fill("\u{feff}{A} é").encode_utf16().flat_map(u16::to_le_bytes).chain([0]).collect();
    assert_eq!(Outcome::of(reader(&bytes, 1, &keeping_all()), 1).texts, [fill("{A} é\u{fffd}")]);
}

#[test]
fn an_8_bit_encoding_is_decoded_only_by_its_name() {
    let row = [A.as_bytes(), b",\xcc\xee\xf1\xea\xe2\xe0"].concat();
    let mut batch = Batch::default();
    reader(&row, 999, &keeping_all()).unwrap().read(&mut batch, 1).unwrap();
    assert_eq!(batch.records().next().unwrap().bytes(), row);
    assert_eq!(read_bytes(&gzip(&row), &decoding("windows-1251")).texts, [fill("{A},Москва")]);
}

#[test]
fn binary_input_is_named() {
    assert_refused(b"\x7fELF\x02\x01\x01\0\0\0\0\0\0\n", "binary");
    assert_refused(&vec![0; 3 << 20], "binary");
    let tar =
        [&b"a.txt"[..], &[0; 252], b"ustar", &[0; 250], fill("{A}\n{B}\n").as_bytes()].concat();
    assert_refused(&tar, "tar archive");
    assert_refused(&gzip(&tar), "tar archive");
    assert_refused(b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "workbook");
}

#[test]
fn an_endless_line_is_refused_after_the_records_before_it() {
    let endless = io::Read::chain(Cursor::new(fill("{A}\n")), io::repeat(b'1'));
    let outcome = Outcome::of(Reader::from_read("in", Box::new(endless), &keeping_all()), 9);
    assert_eq!(outcome.records, ["A"]);
    assert_eq!(outcome.error.unwrap(), "in:2: a record is longer than the limit of 1 MB");
}

#[test]
fn a_long_record_may_arrive_in_tiny_pieces() {
    for start in ["", "[\n\"{A}\",\n\"", "<opensudoku>\n<game data=\""] {
        let text = fill(start) + &"1".repeat(2 << 20);
        let error = Outcome::of(reader(text.as_bytes(), 8, &keeping_all()), 9).error;
        assert!(error.unwrap().ends_with("the limit of 1 MB"));
    }
    let long = fill("{A},") + &"x".repeat(9000);
    check(&format!("{long}\n{B}\n{long}"), &["A", "B", "A"]);
}

#[test]
fn a_missing_file_and_a_directory_are_named() {
    let folder = tempfile::tempdir().unwrap();
    let open = |path| Reader::open(&Source::File(path), &keeping_all()).err().unwrap();
    let missing = open(folder.path().join("absent"));
    assert_eq!(missing.io_error().unwrap().kind(), io::ErrorKind::NotFound);
    assert!(missing.to_string().contains("absent: "));
    #[cfg(unix)]
    assert!(open(folder.path().to_owned()).to_string().ends_with(": is a directory"));
}

#[test]
#[cfg(unix)]
fn a_file_that_shrinks_is_an_error() {
    for (no_mmap, length) in [(false, 0), (false, 82 * 20_000 - 9), (true, 0)] {
        let mut file = tempfile::NamedTempFile::new().unwrap();
        file.write_all(fill("{A}\n").repeat(20_000).as_bytes()).unwrap();
        let options = ReadOptions { no_mmap, ..ReadOptions::default() };
        let mut reader = Reader::open(&Source::File(file.path().to_owned()), &options).unwrap();
        assert!(reader.read(&mut Batch::default(), 10).unwrap());
        file.as_file().set_len(length).unwrap();
        let outcome = Outcome::of(Ok(reader), 1000);
        assert!(outcome.records.iter().all(|record| record == "A"));
        assert!(outcome.error.unwrap().ends_with("the file shrank while it was being read"));
    }
}

#[test]
fn a_record_is_delivered_while_its_writer_waits() {
    for (record, format) in [
        ("{A}\n", None),
        ("{A}\r", None),
        ("{\"puzzle\": \"{A}\"}\n", None),
        ("7,{A},{S}\r\n", Some(InputFormat::Lines)),
        (&board(A), Some(InputFormat::Boards)),
    ] {
        let options = ReadOptions { format, ..keeping_all() };
        let (pipe, mut writer) = io::pipe().unwrap();
        let (mut pipe, mut reader, mut batch) = (Some(pipe), None, Batch::default());
        for _ in 0..3 {
            writer.write_all(fill(record).as_bytes()).unwrap();
            let reader = reader.get_or_insert_with(|| {
                Reader::from_read("in", Box::new(pipe.take().unwrap()), &options).unwrap()
            });
            assert!(reader.read(&mut batch, 1000).unwrap());
            assert_eq!(batch.puzzles(), [A.parse().unwrap()]);
        }
        drop(writer);
        assert!(!reader.unwrap().read(&mut batch, 1000).unwrap());
    }
}

#[test]
fn a_damaged_first_line_is_delivered_while_its_writer_waits() {
    let (pipe, mut writer) = io::pipe().unwrap();
    writer.write_all(fill("{a}\n").as_bytes()).unwrap();
    let mut reader = Reader::from_read("in", Box::new(pipe), &keeping_all()).unwrap();
    let mut batch = Batch::default();
    assert!(reader.read(&mut batch, 1000).unwrap());
    assert_eq!((batch.len(), batch.puzzles().len()), (1, 0));
}

/// A pipe that pauses after each line.
struct Slow(std::vec::IntoIter<String>);

impl io::Read for Slow {
    fn read(&mut self, mut buffer: &mut [u8]) -> io::Result<usize> {
        std::thread::sleep(std::time::Duration::from_millis(4));
        // The reader first asks for only a few bytes, so a line may take several reads.
        let Some(line) = self.0.as_mut_slice().first_mut() else { return Ok(0) };
        let count = buffer.write(line.as_bytes())?;
        if line.drain(..count).count() > 0 && line.is_empty() {
            self.0.next();
        }
        Ok(count)
    }
}

#[test]
fn a_slow_pipe_gives_the_records_of_the_file_or_stops() {
    let through_a_pipe = |template: &str| {
        let lines = Vec::from_iter(fill(template).split_inclusive('\n').map(str::to_owned));
        Outcome::of(Reader::from_read("in", Box::new(Slow(lines.into_iter())), &keeping_all()), 9)
    };
    for template in [
        "{A}\n{B}\n{a}\n{A}\n",
        "{S},{A}\n{S},{A}\n",
        "puzzle,solution\n,{S}\n{A},{S}\n",
        "Puzzle: {A}\nSolution: {S}\nPuzzle: {B}\n",
        &format!("{}\n{}", board(A), board(B)),
    ] {
        let (piped, stored) = (through_a_pipe(template), read(template));
        assert_eq!((piped.records, piped.error), (stored.records, None), "{template}");
    }
    // The first line may have been answered by the time that its solution comes.
    let pairs = through_a_pipe("{A}\n{S}\n{A}\n{S}\n");
    let has_stopped = pairs.error.is_some_and(|error| error.contains("while the pipe paused"));
    assert!(has_stopped || pairs.records == ["A+S", "A+S"]);
}

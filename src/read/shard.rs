//! Opens one shard of a file, so that several runs can share the file between them.
//!
//! Each end of a shard's range moves to a place nearby where the file may be cut, and neighbouring
//! shards choose the same place. The bytes before a shard are not parsed: only their line ends are
//! counted.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;

use super::bytes::{self, Input, Source};
use super::cut::any_cut;
use super::error::{Cause, Refusal};
use super::layout::{LayoutKind, Origin};
use super::lines::{RECORD_LIMIT, count_lines, line_above, line_at, line_start};
use super::options::Shard;

/// How far to look on each side of a cut: further than any record reaches.
const REACH: u64 = 3 * RECORD_LIMIT as u64;

/// Returns the bytes of `shard`, and the number of lines before them. `body` reaches from the end
/// of the preamble into the first record, and always goes to the first shard.
pub fn open(
    source: &Source,
    shard: Shard,
    body: Range<u64>,
    origin: &Origin,
) -> Result<(Input, u64), Refusal> {
    let Origin { layout, options, .. } = origin;
    if !matches!(layout.kind, LayoutKind::List | LayoutKind::Table | LayoutKind::JsonLines) {
        return Err(Cause::Unshardable(layout.kind.name()).into());
    }
    let mut file = source.plain_file(options.encoding)?.map_err(Cause::Unshardable)?;
    let size = file.metadata()?.len();
    let mut cut = |target: u64| -> io::Result<u64> {
        let from = target.saturating_sub(REACH).max(body.start);
        let window = read_range(&mut file, from..size.min(target + REACH))?;
        let skipped = if from > body.start { line_at(&window, 0).1 } else { 0 };
        let offset = ((target - from) as usize).saturating_sub(skipped).max(1);
        let found =
            (skipped + offset < window.len()).then(|| cut_near(&window[skipped..], offset, origin));
        Ok(from + found.map_or(window.len(), |cut| skipped + cut) as u64)
    };
    let range = shard.range(size);
    let start = if shard.is_first() { body.start } else { cut(range.start.max(body.end))? };
    let end = cut(range.end.max(body.end))?.max(start);
    let lines = lines_before(&mut file, start)?;
    Ok((bytes::from_range(file, start..end, !options.no_mmap)?, lines))
}

/// Returns a cut near `offset`, such that a line belongs to the shard that it ends in. In a list,
/// the search for a cut reads two records before it trusts any, so it starts two lines earlier.
fn cut_near(window: &[u8], offset: usize, origin: &Origin) -> usize {
    let lines_early = if origin.layout.kind == LayoutKind::List { 2 } else { 0 };
    let start =
        (0..lines_early).fold(line_start(window, offset), |at, _| line_above(window, at).start);
    any_cut(window, start.max(1), origin)
}

fn read_range(file: &mut File, range: Range<u64>) -> io::Result<Vec<u8>> {
    let mut bytes = vec![0; (range.end - file.seek(SeekFrom::Start(range.start))?) as usize];
    file.read_exact(&mut bytes).map(|()| bytes)
}

/// Counts the line ends in the first `end` bytes of `file`.
fn lines_before(file: &mut File, end: u64) -> io::Result<u64> {
    let (mut lines, mut last, mut buffer) = (0, 0, vec![0; 1 << 17]);
    file.rewind()?;
    for start in (0..end).step_by(buffer.len()) {
        buffer.truncate((end - start).min(1 << 17) as usize);
        file.read_exact(&mut buffer)?;
        lines += count_lines(&buffer) - u64::from(last == b'\r' && buffer[0] == b'\n');
        last = buffer[buffer.len() - 1];
    }
    Ok(lines)
}

//! Reads the head of a text, up to its first readable record, and decides its layout.

use std::ops::Range;
use std::sync::Arc;

use super::batch::{Batch, Origin};
use super::damage;
use super::error::{Cause, Refusal};
use super::layout::{Layout, LayoutKind};
use super::lines::{self, count_lines, line_at, whole_lines};
use super::notation::Notation;
use super::options::{InputFormat, ReadOptions};
use super::other;
use super::{json, names, text};
use crate::read::bytes::{Fill, Input};

/// The head starts with this many bytes, and doubles until it has a readable record.
const FIRST_HEAD: usize = 16 << 10;

/// How much may come before that record, not counting comments at the very top.
const MOST_BYTES: usize = 4 << 20;
const MOST_LINES: usize = 10_000;

pub(super) struct Head {
    pub layout: Layout,
    /// About how long a record is.
    pub record_bytes: usize,
    /// The bytes of the source from the end of the preamble to the end of the first record.
    pub body: Range<u64>,
    /// That of its grids, unless they are 9x9 clues.
    pub notation: Option<Notation>,
    /// Whether so few of its records are sound that they may be in another notation.
    is_doubtful: bool,
}

impl Head {
    /// That of a format whose records are not looked at beforehand.
    pub fn unread(kind: LayoutKind, options: &ReadOptions) -> Head {
        let (layout, is_doubtful) = (Layout::of(kind), kind == LayoutKind::JsonDocument);
        Head { layout, record_bytes: 1, body: 0..0, notation: options.notation, is_doubtful }
    }
}

/// Leaves `input` at the end of the preamble.
pub(super) fn sniff(input: &mut Input, options: &ReadOptions) -> Result<Head, Refusal> {
    let (mut wanted, mut passed_bytes, mut passed_lines) = (FIRST_HEAD, 0, 0);
    loop {
        let fill = input.fill(wanted)?;
        let head = input.look(wanted, <[u8]>::to_vec)?;
        let whole = if fill == Fill::Ended { &head } else { whole_lines(&head) };
        let text = lines::decoded(whole);
        let is_remark = |line: &str| lines::is_blank(line) || names::is_comment(line);
        let lines = lines::lines(&text).filter(|(_, line)| !is_remark(line)).count();
        if lines == 0 && fill == Fill::Enough && whole.ends_with(b"\n") && !options.answers {
            passed_bytes += whole.len() as u64;
            passed_lines += count_lines(whole);
            input.take(whole.len());
            continue;
        }
        // One quoted field may have any number of lines.
        let has_many_lines = lines > MOST_LINES && !text.contains('"');
        let is_last = fill == Fill::Ended || wanted >= MOST_BYTES || has_many_lines;
        let shift = |it: Refusal| Refusal { line: it.line.map(|line| line + passed_lines), ..it };
        if let Some(mut found) = decide(&head, &text, fill, is_last, options).map_err(shift)? {
            let preamble = &mut found.layout.preamble;
            let after = |lines: u64| (0..lines).fold(0, |at, _| line_at(whole, at).1) as u64;
            let (start, first_end) =
                (after(preamble.lines), after(preamble.lines + found.body.end));
            input.take(start as usize);
            preamble.lines += passed_lines;
            preamble.titles.iter_mut().for_each(|(line, _)| *line += passed_lines);
            preamble.count.iter_mut().for_each(|(line, _)| *line += passed_lines);
            return Ok(Head { body: passed_bytes + start..passed_bytes + first_end, ..found });
        }
        if fill == Fill::Paused { input.wait()? } else { wanted *= 2 }
    }
}

/// `text` is the whole lines of `head`. `None` if it takes more to tell, which it never does if
/// the head `is_last`. The `body` is in lines.
fn decide(
    head: &[u8],
    text: &str,
    fill: Fill,
    is_last: bool,
    options: &ReadOptions,
) -> Result<Option<Head>, Refusal> {
    ensure_text(head)?;
    let kind = match options.format {
        Some(InputFormat::Xml) => Some(LayoutKind::Xml),
        Some(InputFormat::Json) => Some(LayoutKind::JsonDocument),
        Some(InputFormat::JsonLines) => Some(LayoutKind::JsonLines),
        Some(InputFormat::Lines | InputFormat::Boards) => None,
        None if is_xml(head) => Some(LayoutKind::Xml),
        None => match json::kind_of(head, fill) {
            json::Guess::Is(kind) => Some(kind),
            json::Guess::Unsure if !is_last => return Ok(None),
            _ => None,
        },
    };
    let read_as = |options: &ReadOptions| read_head(kind, head, text, fill, is_last, options);
    if !options.seeks_notation() || kind == Some(LayoutKind::Xml) {
        return read_as(options);
    }
    let classic = if options.grids.other_shape().is_some() { Ok(None) } else { read_as(options) };
    let notation = match kind {
        _ if matches!(&classic, Ok(Some(found)) if !found.is_doubtful) => None,
        Some(_) => other::census_of_json(&lines::decoded(head), &options.grids),
        None => other::census(text, &options.grids),
    };
    if notation.is_some() { read_as(&ReadOptions { notation, ..options.clone() }) } else { classic }
}

/// As [`decide`], once it is known whether the head is JSON or XML.
fn read_head(
    kind: Option<LayoutKind>,
    head: &[u8],
    text: &str,
    fill: Fill,
    is_last: bool,
    options: &ReadOptions,
) -> Result<Option<Head>, Refusal> {
    let (layout, parse): (Layout, text::ParseFn) = match kind {
        Some(LayoutKind::JsonLines) => (json::layout_of_lines(text, options)?, json::parse_lines),
        Some(kind) => return Ok(Some(Head::unread(kind, options))),
        None => (text::layout_of(text, is_last, options)?, text::parse),
    };
    let start = (0..layout.preamble.lines).fold(0, |at, _| line_at(text.as_bytes(), at).1);
    let body = if is_last && fill != Fill::Ended && text.is_empty() {
        head
    } else {
        &text.as_bytes()[start..]
    };
    let mut batch = Batch::default();
    let options = &options.for_notation(options.notation, layout.kind);
    batch.reset(&Arc::new(Origin { file: String::new(), layout, options: options.clone() }));
    let refusal = parse(body, &mut batch).err();
    let is_doubtful = 2 * (batch.puzzles().len() + batch.grids().len()) <= batch.len()
        || batch.puzzles().iter().all(|it| it.clash().is_some());
    batch.settle_grids();
    let is_known = batch.readable().len() > 0 || fill == Fill::Paused && !batch.is_empty();
    let is_refused = refusal
        .as_ref()
        .is_some_and(|it| !matches!(it.cause, Cause::UnevenRows | Cause::UnevenGridRows(_)));
    if !is_known && !is_last && !is_refused {
        return Ok(None);
    } else if !is_known && refusal.is_none() {
        ensure_puzzles(&batch, text, head.len() - text.len().min(head.len()), fill)?;
    }
    let first_line = batch.records().next().map_or(0, |record| record.line());
    let record_bytes = (body.len() / batch.len().max(1)).max(1);
    let (layout, notation) = (batch.layout().clone(), options.notation);
    Ok(Some(Head { layout, record_bytes, body: 0..first_line, notation, is_doubtful }))
}

/// Refuses a head without a readable record, unless it is all there is and has damaged ones or
/// nothing at all. `rest` bytes of a line follow it.
fn ensure_puzzles(batch: &Batch, text: &str, rest: usize, fill: Fill) -> Result<(), Refusal> {
    let (layout, options, lines) = (batch.layout(), batch.options(), count_lines(text.as_bytes()));
    let mut damages = batch.records().filter_map(|it| Some((it.line(), *it.view().err()?)));
    if options.answers && !batch.is_empty() {
        Ok(())
    } else if let Some((line, damage)) = damages.find(|(_, damage)| damage.is_foreign()) {
        Err(Cause::Foreign(damage).at(layout.preamble.lines + line))
    } else if rest > lines::RECORD_LIMIT {
        Err(Cause::LongRecord.at(lines + 1))
    } else if fill != Fill::Ended {
        Err(Cause::LongPreamble.at(lines))
    } else if let Some(refusal) = json::lines_without_puzzles(batch, text) {
        Err(refusal.into())
    } else if batch.is_empty()
        && layout.header.is_none()
        && (batch.notes.skipped > 0 || !layout.preamble.titles.is_empty())
    {
        Err(Cause::NoPuzzle("plain text").into())
    } else {
        Ok(())
    }
}

fn ensure_text(head: &[u8]) -> Result<(), Refusal> {
    let start = lines::decoded(&head[..head.len().min(1000)]);
    let first = lines::lines(&start).next().map_or("", |(_, line)| line);
    match damage::is_binary(first) && !names::is_comment(lines::without_bom(first)) {
        // The mark of a tar header follows an empty field.
        true if first.contains("\0ustar") => Err(Cause::Tar.at(1)),
        true => Err(Cause::Binary.at(1)),
        false => Ok(()),
    }
}

fn is_xml(head: &[u8]) -> bool {
    let head = lines::without_bom_bytes(head).trim_ascii_start();
    ["<?xml", "<!--", "<opensudoku", "<game"].iter().any(|start| head.starts_with(start.as_bytes()))
}

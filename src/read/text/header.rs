//! Finds the header of a table, among the lines above its first grid.

use super::fields::{Field, Splitter};
use super::sample::{choose, first_rows};
use crate::read::cells::{self, Mark};
use crate::read::error::Cause;
use crate::read::layout::{Layout, LayoutKind};
use crate::read::lines::{self, without_bom};
use crate::read::options::ReadOptions;
use crate::read::{damage, names};

/// A header is looked for among so many lines with words in them.
const MOST_LINES: usize = 30;

/// A table whose header starts at an offset. Its columns may be in doubt.
pub(super) struct Table {
    pub start: usize,
    pub layout: Result<Layout, Cause>,
    pub width: usize,
    /// Whether the puzzles' column is named as such, whether any is, and how many have a name.
    rank: (bool, bool, usize),
}

/// The likeliest header before `first_grid`; of equals, the first.
pub(super) fn find(head: &str, first_grid: Option<usize>, options: &ReadOptions) -> Option<Table> {
    let has_words = |line: &str| !names::is_comment(line) && line.contains(char::is_alphanumeric);
    let above = lines::lines(&head[..first_grid.unwrap_or(head.len())])
        .filter(|(_, line)| has_words(without_bom(line)));
    let tables = above.take(MOST_LINES).flat_map(|(range, line)| {
        let present = b",;\t|: ".iter().filter(|it| line.as_bytes().contains(it));
        let separators = present.chain((!line.contains([',', ';', '\t'])).then_some(&b','));
        separators.filter_map(move |&it| {
            try_header(head, range.clone(), it, first_grid.is_some(), options)
        })
    });
    tables.reduce(|best, next| if next.rank > best.rank { next } else { best })
}

fn try_header(
    head: &str,
    line: std::ops::Range<usize>,
    separator: u8,
    has_grids: bool,
    options: &ReadOptions,
) -> Option<Table> {
    let header = without_bom(&head[line.clone()]);
    let fields = Splitter::new(separator).split(header);
    let mut names: Vec<String> = fields.iter().map(|it| it.value.trim().to_owned()).collect();
    let is_known = |name: &str| is_known_name(name, options);
    let has_known = names.iter().any(|name| is_known(name));
    // With no grid under it, `no puzzle here` is a sentence.
    let may_be_prose = b" :".contains(&separator);
    if names.iter().any(|name| damage::is_gridlike(name))
        || may_be_prose && !has_grids
        || !has_known && !are_plausible(&names, separator)
    {
        return None;
    }
    let rows = first_rows(&head[line.end..], separator);
    let first = rows
        .iter()
        .find(|row| row.iter().map(|it| it.typed.len() + 1).sum::<usize>() > options.cells());
    // R leaves out the name of its row numbers.
    if first.is_some_and(|row| row.len() == names.len() + 1) && header.starts_with('"') {
        names.insert(0, String::new());
    }
    let (width, named) = (names.len(), names.iter().filter(|name| !name.is_empty()).count());
    let fits = first.is_none_or(|row| row.len() == width)
        || has_known && width > 1 && b",;\t".contains(&separator);
    if !fits || width == 1 && !is_single_column(header, first, &rows, options) {
        return None;
    }
    let header = Some(header.to_owned());
    let mut layout = Layout {
        separator: Some(separator),
        header,
        names,
        width,
        is_quoted: true,
        ..Layout::of(LayoutKind::Table)
    };
    let (is_own, layout) = match choose(&mut layout, &rows, options) {
        Ok(is_readable) => {
            let column = &layout.puzzle.as_ref()?.fields;
            let name = &layout.names[column.start];
            let is_own = is_known(name);
            let is_sure = is_own || !may_be_prose && !names::is_stand_in(name);
            let is_filled = is_readable
                || is_own
                    && (!has_grids || width > 1 && first.is_some_and(|row| row.len() == width));
            (is_sure && is_filled).then_some((is_own, Ok(layout)))?
        }
        Err(Cause::NoPuzzle(_)) => return None,
        Err(_) if may_be_prose || !has_grids && !has_known => return None,
        Err(cause) => (false, Err(cause)),
    };
    Some(Table { start: line.start, layout, width, rank: (is_own, has_known, named) })
}

fn is_known_name(name: &str, options: &ReadOptions) -> bool {
    let is_chosen = options
        .column
        .as_ref()
        .is_some_and(|it| names::is_same(name, it) && it.parse::<usize>().is_err());
    let is_plain = !name.contains([':', '=', '[', '{', '#']);
    is_chosen
        || is_plain
            && (names::is_puzzle(name)
                || names::is_solution(name)
                || !names::claimants([name].into_iter()).is_empty())
}

/// Whether unknown names are those of columns: words, or numbers as pandas counts them. Nine of
/// those head a board.
fn are_plausible(names: &[String], separator: u8) -> bool {
    let given = || names.iter().filter(|name| !name.is_empty());
    let numbers: Vec<usize> = given().filter_map(|name| name.parse().ok()).collect();
    let counts_up = numbers.len() > 1
        && numbers.len() != 9
        && numbers[0] <= 1
        && numbers.windows(2).all(|it| it[1] == it[0] + 1);
    let is_word = |name: &String| {
        name.parse::<f64>().is_err() && !Mark::of(name).is_cell() || name.contains(['x', 'X'])
    };
    let is_code = |name: &String| name.contains(['=', '[', ']', '{', '}']);
    !b" :".contains(&separator)
        && given().count() > 1
        && !given().any(is_code)
        && (counts_up || given().all(is_word))
}

/// A word above a list is its header only if the lines are nothing but that column.
fn is_single_column(
    header: &str,
    first: Option<&Vec<Field>>,
    rows: &[Vec<Field>],
    options: &ReadOptions,
) -> bool {
    let is_quoted = |field: &Field| field.value.contains(['\n', '\r', ',']);
    let is_bare = |field: &Field| {
        cells::word_grid(field.typed).err().is_none_or(|it| it.is_of_a_grid())
            && !field.typed.contains(' ')
    };
    let has_boards = rows.iter().filter(|row| (9..40).contains(&row[0].typed.len())).count() >= 9;
    !header.contains('.')
        && first.map_or(!has_boards, |row| {
            is_quoted(&row[0]) || is_bare(&row[0]) || options.answers || options.notation.is_some()
        })
}

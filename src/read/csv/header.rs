//! Finds the header of a table, among the lines above its first grid.

use std::ops::Range;

use super::sample::{choose, first_rows};
use crate::grid::Notation;
use crate::read::cells::{self, Mark};
use crate::read::error::Cause;
use crate::read::layout::{Layout, LayoutKind};
use crate::read::lines::{self, without_bom};
use crate::read::names;
use crate::read::options::ReadOptions;
use crate::read::quoting::{Dialect, Field, split};

/// How many lines are tried as the header. Comments and lines without words don't count.
const MOST_LINES: usize = 30;

/// A line that may be a header, and the table that it would head.
pub struct Table {
    /// The offset of the header in the head.
    pub start: usize,
    /// The table's layout, or the reason why its columns can't be chosen.
    pub layout: Result<Layout, Cause>,
    pub width: usize,
    /// How likely the header is, compared in this order: whether the puzzles' column has a known
    /// name, whether any column has one, and how many columns are named at all.
    rank: (bool, bool, usize),
}

struct Search<'a> {
    head: &'a str,
    /// Whether the head has a readable grid anywhere.
    has_grids: bool,
    notation: Notation,
    options: &'a ReadOptions,
}

/// Returns the likeliest header above the offset `first_grid`. If several tie, the first one wins.
pub fn find(
    head: &str,
    first_grid: Option<usize>,
    notation: Notation,
    options: &ReadOptions,
) -> Option<Table> {
    let search = &Search { head, has_grids: first_grid.is_some(), notation, options };
    let above = lines::lines(&head[..first_grid.unwrap_or(head.len())])
        .filter(|(_, line)| !names::is_comment(without_bom(line)) && lines::has_words(line));
    let tables = above.take(MOST_LINES).flat_map(|(range, line)| {
        let present = b",;\t|: ".iter().filter(|separator| line.as_bytes().contains(separator));
        let separators = present.chain((!line.contains([',', ';', '\t'])).then_some(&b','));
        separators.filter_map(move |&separator| search.try_header(range.clone(), separator))
    });
    tables.reduce(|best, next| if next.rank > best.rank { next } else { best })
}

impl Search<'_> {
    /// Returns the table that `line` would head if it were split at `separator`, or `None` if it
    /// can't be a header.
    fn try_header(&self, line: Range<usize>, separator: u8) -> Option<Table> {
        let Search { head, has_grids, notation, options } = *self;
        let header = without_bom(&head[line.clone()]);
        let mut names = Vec::from_iter(
            split(header, separator).iter().map(|field| field.value().trim().to_owned()),
        );
        let has_known_name = names.iter().any(|name| self.is_known(name));
        let numbered = names::numbered_alike(
            &Vec::from_iter(names.iter().map(String::as_str)),
            notation.cells(),
        );
        // Words separated by spaces or colons may be a sentence, such as `no puzzle here`. They
        // count as a header only if a name is known and the head has a grid.
        let may_be_prose = b" :".contains(&separator) && numbered.is_empty();
        let is_plausible = if may_be_prose {
            has_known_name && has_grids
        } else {
            has_known_name || self.are_plausible(&names)
        };
        if !is_plausible || names.iter().any(|name| cells::is_gridlike(name, notation)) {
            return None;
        }
        let rows =
            first_rows(&head[line.end..], Dialect { separator, width: names.len() }, notation);
        let length =
            |row: &Vec<Field>| row.iter().map(|field| field.typed.len() + 1).sum::<usize>();
        let first = rows.iter().find(|row| length(row) > notation.cells());
        // R writes no name in the header for its column of row numbers.
        if first.is_some_and(|row| row.len() == names.len() + 1) && header.starts_with('"') {
            names.insert(0, String::new());
        }
        let (width, named) = (names.len(), names.iter().filter(|name| !name.is_empty()).count());
        let matches_first_row = first.is_some_and(|row| row.len() == width);
        let may_be_ragged = has_known_name && width > 1 && b",;\t".contains(&separator);
        let fits = first.is_none() || matches_first_row || may_be_ragged;
        if !fits || width == 1 && !self.is_single_column(header, first, &rows) {
            return None;
        }
        let (separator, header) = (Some(separator), Some(header.into()));
        let mut layout = Layout {
            separator,
            header,
            names,
            width,
            is_quoted: true,
            ..Layout::of(LayoutKind::Table)
        };
        let (is_named_puzzle, layout) = match choose(&mut layout, &rows, notation, options) {
            Ok(is_readable) => {
                let name = &layout.puzzle()?.name;
                let is_named_puzzle = self.is_known(name);
                let is_sure = is_named_puzzle || !may_be_prose && !names::is_stand_in(name);
                let may_be_empty =
                    is_named_puzzle && (!has_grids || width > 1 && matches_first_row);
                (is_sure && (is_readable || may_be_empty))
                    .then_some((is_named_puzzle, Ok(layout)))?
            }
            Err(Cause::NoPuzzle(_)) => return None,
            Err(_) if may_be_prose || !has_grids && !has_known_name => return None,
            Err(cause) => (false, Err(cause)),
        };
        Some(Table {
            start: line.start,
            layout,
            width,
            rank: (is_named_puzzle, has_known_name, named),
        })
    }

    /// Whether `name` is a usual name for a column of grids, or the name that the user has asked
    /// for.
    fn is_known(&self, name: &str) -> bool {
        let is_wanted =
            |wanted: &String| names::is_same(name, wanted) && wanted.parse::<usize>().is_err();
        let is_code = name.contains([':', '=', '[', '{', '#']);
        self.options.column.as_ref().is_some_and(is_wanted) || !is_code && names::is_known(name)
    }

    /// Whether names that are all unknown may still be those of columns. They must be words, or
    /// numbers that count up as pandas writes them: `0,1,2`. Exactly as many numbers as a row has
    /// cells are the column labels of a board instead.
    fn are_plausible(&self, names: &[String]) -> bool {
        let given = || names.iter().filter(|name| !name.is_empty());
        let numbers: Vec<usize> = given().filter_map(|name| name.parse().ok()).collect();
        let are_consecutive = numbers.len() > 1
            && numbers[0] <= 1
            && numbers.windows(2).all(|pair| pair[1] == pair[0] + 1);
        let counts_up = are_consecutive && numbers.len() != self.notation.side();
        let is_word = |name: &String| {
            let is_cell =
                Mark::of(name, self.notation).is_cell() && !name.chars().all(char::is_alphabetic);
            name.parse::<f64>().is_err() && !is_cell && !names::is_stand_in(name)
        };
        let is_code = |name: &String| name.contains(['=', '[', ']', '{', '}']);
        let are_names = counts_up || given().all(is_word);
        given().count() > 1 && !given().any(is_code) && are_names
    }

    /// Whether a single word above a list is its header, and not a title. It is a header only if
    /// the lines below hold nothing but that one column.
    fn is_single_column(
        &self,
        header: &str,
        first: Option<&Vec<Field>>,
        rows: &[Vec<Field>],
    ) -> bool {
        let (notation, side) = (self.notation, self.notation.side());
        let is_quoted = |field: &Field| field.whole.contains(['\n', '\r', ',']);
        let is_bare = |field: &Field| {
            cells::is_meant(&cells::word_grid(field.typed, notation)) && !field.typed.contains(' ')
        };
        let has_boards =
            rows.iter().filter(|row| (side..4 * side + 4).contains(&row[0].typed.len())).count()
                >= side;
        let holds_grids =
            |row: &Vec<Field>| is_quoted(&row[0]) || is_bare(&row[0]) || self.options.answers;
        !header.contains('.') && first.map_or(!has_boards, holds_grids)
    }
}

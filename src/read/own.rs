//! The own fields of a record of plain text, XML or an array, by name.

use std::borrow::Cow;

use quick_xml::events::attributes::Attributes;

use super::batch::Record;
use super::layout::{Column, Layout, LayoutKind};
use super::text::Splitter;
use crate::grid::GridRef;

type Fields<'a> = Vec<(Cow<'a, str>, String)>;

/// Reads those of the records of one input.
pub(crate) struct OwnFields {
    splitter: Splitter,
    /// Those of a header, made distinct; or without one, `puzzle`, `solution` and `column_3`.
    names: Vec<String>,
}

impl OwnFields {
    pub fn new(layout: &Layout) -> OwnFields {
        let is_at = |column: &Option<Column>, at: usize| {
            column.as_ref().is_some_and(|it| it.fields == (at..at + 1))
        };
        let mut names: Vec<String> = Vec::new();
        for at in 0..layout.width {
            names.push(match layout.names.get(at) {
                Some(name) if names.contains(name) => format!("{name}_{}", at + 1),
                Some(name) => name.clone(),
                None if is_at(&layout.puzzle, at) => "puzzle".to_owned(),
                None if is_at(&layout.solution, at) => "solution".to_owned(),
                None => unnamed(at),
            });
        }
        OwnFields { splitter: Splitter::new(layout.separator.unwrap_or(b',')), names }
    }

    /// With other `grids` in the places of its puzzle and its solution, if they are given.
    pub fn of(&mut self, record: Record, grids: Option<(GridRef, Option<GridRef>)>) -> Fields<'_> {
        let layout = record.layout();
        let is_delimited =
            layout.width > 1 && layout.separator != Some(b' ') && !record.text().is_empty();
        if layout.kind == LayoutKind::Table || is_delimited {
            let mut rewritten = Vec::new();
            grids
                .into_iter()
                .for_each(|(puzzle, solution)| record.with_grids(puzzle, solution, &mut rewritten));
            let text = if grids.is_some() {
                String::from_utf8_lossy(&rewritten)
            } else {
                record.text().into()
            };
            let name = |at: usize| {
                self.names
                    .get(at)
                    .map_or_else(|| unnamed(at).into(), |name| Cow::from(name.as_str()))
            };
            let fields = self.splitter.split(&text).into_iter().enumerate();
            return fields.map(|(at, field)| (name(at), field.value.into_owned())).collect();
        }
        let own_solution = record
            .solution_view()
            .map(|it| it.map_or_else(|_| "invalid".to_owned(), |it| it.to_string()));
        let own_puzzle =
            || record.typed().map(str::to_owned).or(record.view().ok().map(|it| it.to_string()));
        let (puzzle, solution) = grids.map_or_else(
            || (own_puzzle(), own_solution),
            |it| (Some(it.0.to_string()), it.1.map(|it| it.to_string())),
        );
        let (label, remark) =
            if layout.kind == LayoutKind::Xml { Default::default() } else { record.words_around() };
        let named =
            [("label", label), ("puzzle", puzzle), ("solution", solution), ("remark", remark)];
        let mut fields: Fields =
            named.into_iter().filter_map(|(name, value)| Some((name.into(), value?))).collect();
        if layout.kind == LayoutKind::Xml {
            fields.extend(attributes(record.text()));
        }
        fields
    }
}

impl Record<'_> {
    /// The text before its puzzle, and that after its grids, where they have a word.
    fn words_around(&self) -> (Option<String>, Option<String>) {
        let Some(spans) = self.spans().filter(|it| it.text.contains(&it.puzzle.start)) else {
            return Default::default();
        };
        let words = |range| {
            let text: &str = self.batch.text.get(range)?;
            text.contains(char::is_alphanumeric).then(|| text.trim().to_owned())
        };
        let first = if spans.solution.is_empty() {
            spans.puzzle.start
        } else {
            spans.puzzle.start.min(spans.solution.start)
        };
        let has_solution_below = self.solution_view().is_some() && spans.solution.is_empty();
        let remark = words(spans.puzzle.end.max(spans.solution.end)..spans.text.end)
            .filter(|_| !has_solution_below && self.view().is_ok());
        (words(spans.text.start..first), remark)
    }
}

fn unnamed(index: usize) -> String {
    format!("column_{}", index + 1)
}

/// Those of `<game data="..." note="..."/>`, but for its data.
fn attributes(tag: &str) -> Fields<'static> {
    let inner = tag.trim_start_matches('<').trim_end_matches(['/', '>']);
    let others = Attributes::html(inner, "game".len()).flatten().filter(|it| it.key.0 != "data");
    others
        .map(|it| {
            (
                it.key.0.to_owned().into(),
                quick_xml::escape::unescape(&it.value).unwrap_or(it.value.clone()).into_owned(),
            )
        })
        .collect()
}
